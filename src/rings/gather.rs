//! Collecting members from key files, directories and rings.

use std::path::{Path, PathBuf};

use ringseal_format::internal::{Document, KeyType, Kind, NamedRing, check_name};
use ringseal_scheme::internal::Ring;

use super::{members::name_from, search::Search};
use crate::{
    context::{Context, Need},
    files::has_extension,
    threads,
    ui::{At, Code, Failure, PathText, Result, count, quote},
};

/// Fewer files are read faster than threads start.
const FILES_WORTH_THREADS: usize = 256;

/// The members that one file gave.
struct Source {
    path: PathBuf,
    key_type: KeyType,
    names: Vec<String>,
    /// Back to back, each one checked by its scheme.
    keys: Vec<u8>,
}

impl Source {
    fn read(cx: &Context, path: &Path) -> Result<Self> {
        let largest = if has_extension(path, "pub") {
            Kind::PublicKey
        } else {
            Kind::Ring
        };
        match cx.inputs.open(path)?.document(largest)?.0 {
            Document::PublicKey(public) => {
                let name = name_from(path.file_stem().unwrap_or_default());
                check_name(&name).at(path)?;
                Ok(Self {
                    path: path.into(),
                    key_type: public.key_type,
                    names: vec![name],
                    keys: public.key,
                })
            }
            Document::Ring(named) => Self::from_ring(path, &named, |_| true),
            other => Err(other.instead_of(Kind::PublicKey)).at(path),
        }
    }

    fn from_ring(path: &Path, named: &NamedRing, keep: impl Fn(usize) -> bool) -> Result<Self> {
        let key_type = KeyType::from(named.ring.header());
        let mut source = Self {
            path: path.into(),
            key_type,
            names: Vec::new(),
            keys: Vec::new(),
        };
        reserve(&mut source.keys, named.names.len() * key_type.key_len()).at(path)?;
        let mut indices = 0..;
        let copied = named.for_each_member(|name, key| {
            if indices.next().is_some_and(&keep) {
                key_type
                    .scheme
                    .check_key(key_type.parameters, key)
                    .map_err(|cause| {
                        Failure::new(Code::BadKey, format!("member {}: {cause}", quote(name)))
                    })?;
                source.names.push(name.into());
                source.keys.extend(key);
            }
            Ok::<_, Failure>(())
        });
        copied.at(path).map(|()| source)
    }
}

fn reserve(keys: &mut Vec<u8>, len: usize) -> Result<(), ringseal_format::internal::Error> {
    Ok(keys.try_reserve_exact(len)?)
}

#[derive(Clone, Copy)]
struct Member<'a> {
    key: &'a [u8],
    name: &'a str,
    source: &'a Source,
}

impl Member<'_> {
    /// Says which member is meant where the file holds several.
    fn within(&self) -> String {
        match self.source.names.len() {
            1 => String::new(),
            _ => format!(" (member {})", quote(self.name)),
        }
    }
}

/// A ring in the making. Every fault is kept, so that one run lists them all.
#[derive(Default)]
pub struct Gathering {
    sources: Vec<Source>,
    failures: Vec<Failure>,
}

impl Gathering {
    /// Starts from the members of a ring whose index passes `keep`.
    pub fn from_ring(path: &Path, named: &NamedRing, keep: impl Fn(usize) -> bool) -> Result<Self> {
        Ok(Self {
            sources: vec![Source::from_ring(path, named, keep)?],
            failures: Vec::new(),
        })
    }

    pub fn add(&mut self, cx: &Context, paths: &[PathBuf], recursive: bool) {
        let search = Search::run(paths, recursive);
        if let Some(example) = search.secret_keys.iter().min() {
            cx.console.warn(format!(
                "skipped {} such as {}: secret keys belong with their owners",
                count(search.secret_keys.len(), "*.key file"),
                PathText::new(example),
            ));
        }
        self.failures.extend(search.failures);
        let progress = cx
            .console
            .progress("reading keys", search.files.len() as u64);
        let read: Vec<_> = threads::map(&search.files, FILES_WORTH_THREADS, |path| {
            progress.advance(1);
            Source::read(cx, path)
        });
        for outcome in read {
            match outcome {
                Ok(source) => self.sources.push(source),
                Err(failure) => self.failures.push(failure),
            }
        }
    }

    /// Makes the ring, of the commonest type of key among those `wanted`.
    pub fn finish(
        mut self,
        cx: &Context,
        wanted: impl Fn(KeyType) -> bool,
        dedupe: bool,
    ) -> Result<NamedRing> {
        let types = self.sources.iter().map(|source| source.key_type);
        let Some(key_type) = commonest(types.clone().filter(|found| wanted(*found))) else {
            cx.console.fail_all(self.failures)?;
            let detail = match commonest(types) {
                Some(found) => format!("the keys are {found}, which is not the scheme asked for"),
                None => "no public key was found, and a ring needs at least 2".into(),
            };
            return Err(Failure::new(Code::BadRing, detail)
                .hint("from a directory come the files named *.pub; --recursive descends"));
        };
        cx.admit(key_type.scheme.info(), Need::Signatures)?;

        let mut members = Vec::new();
        for source in &self.sources {
            if source.key_type == key_type {
                let pairs = source
                    .keys
                    .chunks_exact(key_type.key_len())
                    .zip(&source.names);
                members.extend(pairs.map(|(key, name)| Member { key, name, source }));
            } else {
                let detail = format!(
                    "its scheme is {}, and the ring's is {key_type}",
                    source.key_type
                );
                self.failures
                    .push(Failure::new(Code::MixedKeys, detail).at(&source.path));
            }
        }
        let linking_len = key_type.scheme.linking_len(key_type.parameters);
        members.sort_by_key(|member| (&member.key[..linking_len], member.name, member.key));
        members.dedup_by(|later, kept| {
            let same = later.key[..linking_len] == kept.key[..linking_len];
            if same && !dedupe {
                self.failures.push(duplicate(later, kept));
            }
            same
        });
        cx.console.fail_all(self.failures)?;

        let mut keys = Vec::new();
        reserve(&mut keys, members.len() * key_type.key_len())?;
        members.iter().for_each(|member| keys.extend(member.key));
        Ok(NamedRing {
            ring: Ring::from_sorted(key_type.scheme, key_type.parameters, keys)?,
            names: members.iter().map(|member| member.name.into()).collect(),
        })
    }
}

/// Of equally common types, the first.
fn commonest(types: impl Iterator<Item = KeyType>) -> Option<KeyType> {
    let mut counts: Vec<(KeyType, usize)> = Vec::new();
    for key_type in types {
        match counts.iter_mut().find(|(counted, _)| *counted == key_type) {
            Some((_, count)) => *count += 1,
            None => counts.push((key_type, 1)),
        }
    }
    counts
        .into_iter()
        .rev()
        .max_by_key(|(_, count)| *count)
        .map(|(key_type, _)| key_type)
}

fn duplicate(later: &Member, kept: &Member) -> Failure {
    let other = PathText::new(&kept.source.path);
    let detail = format!(
        "its key{} is also in {other}{}",
        later.within(),
        kept.within()
    );
    Failure::new(Code::DuplicateKey, detail)
        .hint("remove one of them, or keep the least name with --dedupe")
        .at(&later.source.path)
}
