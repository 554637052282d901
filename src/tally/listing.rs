//! What is in the ballot box, and which shard examines it.

use std::{
    collections::BTreeMap,
    fs, io,
    path::{Path, PathBuf},
    str::FromStr,
    sync::Arc,
};

use super::{
    folder::{EntryKind, Folder},
    part::Hash,
};
use crate::{
    check::Reason,
    files::{is_hidden, signature_of, signed_by},
    ui::{At, Code, PathText, Result},
};

/// Bounds the open directories and the length of a path.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy)]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub of: u32,
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, of: 1 };
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .map(|(index, of)| (index.parse(), of.parse()));
        match numbers {
            Some((Ok(index), Ok(of))) if (1..=of).contains(&index) => Ok(Self { index, of }),
            _ => Err("expected I/N, with I from 1 to N"),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// The entry is a message, and its signature lies beside it.
    Pair,
    /// The entry is a signature.
    Signature,
    Refused(Reason),
}

/// One ballot.
pub struct Entry {
    pub file: PathText,
    /// The directory that the user named.
    pub root: Arc<Path>,
    pub below: PathBuf,
    pub shape: Shape,
}

impl Entry {
    /// The same wherever the box is mounted.
    fn hash(&self) -> [u8; 32] {
        blake3::derive_key(
            "ringseal-1 tally ballot",
            PathText::new(&self.below).as_str().as_bytes(),
        )
    }
}

/// The entries of one directory, by their paths below the root.
type Names = BTreeMap<PathBuf, EntryKind>;

pub struct Listing {
    entries: Vec<Entry>,
    /// Whether a ballot is a file with its signature, or a signature alone.
    paired: bool,
    /// Files that the user named, and that are no ballots.
    pub passed_over: Vec<PathText>,
}

impl Listing {
    /// Fails for a path that the user gave or a fault of the machine, never for what is found below it.
    pub fn read(paths: &[PathBuf], paired: bool) -> Result<Self> {
        let mut listing = Self {
            entries: Vec::new(),
            paired,
            passed_over: Vec::new(),
        };
        for path in paths {
            if path.is_dir() {
                let folder = Folder::open(path).at(path)?;
                listing
                    .walk(&path.as_path().into(), &folder, Path::new(""), 0)
                    .at(path)?;
            } else {
                listing.add_named(path).at(path)?;
            }
        }
        listing
            .entries
            .sort_unstable_by(|a, b| (&a.file, &a.below).cmp(&(&b.file, &b.below)));
        listing.entries.dedup_by(|a, b| a.file == b.file);
        Ok(listing)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn digest(&self) -> Hash {
        let mut hashes: Vec<_> = self.entries.iter().map(Entry::hash).collect();
        hashes.sort_unstable();
        Hash(blake3::derive_key(
            "ringseal-1 tally listing",
            hashes.as_flattened(),
        ))
    }

    pub fn share(mut self, shard: Shard) -> Vec<Entry> {
        self.entries.retain(|entry| {
            let number = u64::from_le_bytes(entry.hash().as_chunks().0[0]);
            number % u64::from(shard.of) + 1 == u64::from(shard.index)
        });
        self.entries
    }

    /// Either half of a pair names the ballot.
    fn add_named(&mut self, path: &Path) -> io::Result<()> {
        let root = path.parent().unwrap_or(Path::new(""));
        let name = Path::new(path.file_name().ok_or(io::ErrorKind::NotFound)?);
        let kind = |name: &Path| {
            fs::symlink_metadata(root.join(name)).map(|found| found.file_type().into())
        };
        let mut names = Names::from([(name.into(), kind(name)?)]);
        let other = signed_by(name).unwrap_or_else(|| signature_of(name));
        if let Ok(kind @ (EntryKind::File | EntryKind::Other)) = kind(&other) {
            names.insert(other, kind);
        }
        let before = self.entries.len();
        self.add_files(&root.into(), &names);
        if self.entries.len() == before {
            self.passed_over.push(PathText::new(path));
        }
        Ok(())
    }

    fn walk(
        &mut self,
        root: &Arc<Path>,
        folder: &Folder,
        below: &Path,
        depth: usize,
    ) -> Result<()> {
        let mut names = Names::new();
        for (name, kind) in folder
            .entries()?
            .into_iter()
            .filter(|(name, _)| !is_hidden(name))
        {
            let path = below.join(&name);
            if kind != EntryKind::Directory {
                names.insert(path, kind);
            } else if depth == MAX_DEPTH {
                self.push(root, &path, Shape::Refused(Reason::TooDeep));
            } else if let Err(failure) = (folder.child(&name).at(&root.join(&path)))
                .and_then(|child| self.walk(root, &child, &path, depth + 1))
            {
                if failure.code == Code::System {
                    return Err(failure);
                }
                self.push(root, &path, Shape::Refused(Reason::Unreadable));
            }
        }
        self.add_files(root, &names);
        Ok(())
    }

    /// Every `*.sig` beside its file is a ballot whatever else lies there, so that nobody can spoil
    /// a ballot by adding files.
    fn add_files(&mut self, root: &Arc<Path>, names: &Names) {
        for (path, &kind) in names {
            let regular = kind == EntryKind::File;
            let or_refused = |regular, shape| {
                if regular {
                    shape
                } else {
                    Shape::Refused(Reason::NotAFile)
                }
            };
            let half = |reason| or_refused(regular, Shape::Refused(reason));
            let signed = signed_by(path);
            if !self.paired {
                if signed.is_some() {
                    self.push(root, path, or_refused(regular, Shape::Signature));
                }
            } else if let Some((file, &file_kind)) =
                signed.as_ref().and_then(|file| names.get_key_value(file))
            {
                self.push(
                    root,
                    file,
                    or_refused(regular && file_kind == EntryKind::File, Shape::Pair),
                );
            } else if !names.contains_key(&signature_of(path)) {
                self.push(
                    root,
                    path,
                    half(signed.map_or(Reason::NoSignature, |_| Reason::NoMessage)),
                );
            }
        }
    }

    fn push(&mut self, root: &Arc<Path>, below: &Path, shape: Shape) {
        let file = PathText::new(&root.join(below));
        self.entries.push(Entry {
            file,
            root: root.clone(),
            below: below.into(),
            shape,
        });
    }
}
