//! The files in the folders that were handed in.

use std::{
    collections::HashMap,
    ffi::OsStr,
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use ringseal_scheme::MessageDigest;

use super::{
    open::{OpenFile, open, unless_machine},
    piece::{Flaw, Piece},
    share::places_in,
    source::{BallotSource, Fault},
};
use crate::{
    error::{Error, Result},
    format::{Code, Source},
    kind::{Kind, other_kinds},
    message::Message,
    paths,
    reason::Reason,
    shown::FileName,
};

/// A longer message's digest is remembered, since hard links to it cost their maker nothing.
const REMEMBERED_LEN: u64 = 64 << 10;
/// A larger hidden file is judged by its start.
const MAX_HIDDEN_LEN: u64 = 256 << 10;

/// A file, or a folder that was not entered.
pub struct ListedFile {
    pub(crate) name: FileName,
    root: Arc<Path>,
    below: Box<Path>,
    /// Why it must not be opened.
    pub(crate) refusal: Option<Reason>,
    is_hidden: bool,
    is_named: bool,
}

impl ListedFile {
    /// One that was found in `root`, a folder that the user named.
    pub(super) fn found(root: Arc<Path>, below: &Path, refusal: Option<Reason>) -> Self {
        Self {
            name: FileName::new(root.join(below)),
            root,
            below: below.into(),
            refusal,
            is_hidden: below.iter().any(is_hidden),
            is_named: false,
        }
    }

    /// One that the user named. It is never taken for hidden.
    pub(super) fn named(path: &Path, refusal: Option<Reason>) -> Self {
        let root = path.parent().unwrap_or(Path::new(""));
        let name = Path::new(path.file_name().unwrap_or_default());
        Self {
            is_hidden: false,
            is_named: true,
            ..Self::found(root.into(), name, refusal)
        }
    }

    fn open(&self) -> Result<OpenFile, Fault> {
        match self.refusal {
            Some(reason) => Err(Fault::Ballot(reason)),
            None => open(&self.root, &self.below),
        }
    }

    /// Where it lies.
    pub fn path(&self) -> PathBuf {
        self.root.join(&self.below)
    }

    /// Whether its path leads to anything that may be looked at.
    pub fn is_there(&self) -> Result<bool> {
        Ok(unless_machine(self.path().metadata(), &self.path())?.is_ok())
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.refusal.is_some_and(|why| why != Reason::NotAFile)
    }
}

/// Windows hides its own two by an attribute, which a copy of the folder loses.
fn is_hidden(name: &OsStr) -> bool {
    let is_named = |known| name.eq_ignore_ascii_case(known);
    paths::is_hidden(name) || is_named("Thumbs.db") || is_named("desktop.ini")
}

/// All that hostile voters, and a hostile keeper, put into some folders.
pub struct Folders {
    /// Sorted by name, with each name once.
    files: Vec<ListedFile>,
    digests: Mutex<HashMap<[u64; 2], MessageDigest>>,
}

impl Folders {
    /// A file may be listed twice, as when it was named beside its folder.
    pub(super) fn new(mut files: Vec<ListedFile>) -> Self {
        files.sort_unstable_by(|a, b| {
            (&a.name, a.is_hidden, a.below.as_os_str()).cmp(&(
                &b.name,
                b.is_hidden,
                b.below.as_os_str(),
            ))
        });
        files.dedup_by(|later, kept| {
            let is_same = later.name == kept.name;
            kept.is_named |= is_same && later.is_named;
            is_same
        });
        let digests = Mutex::default();
        Self { files, digests }
    }

    /// Where each file lies.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.files.iter().map(ListedFile::path)
    }

    /// Every file that is not hidden, each standing alone, as an election takes them.
    pub fn ballots(&self) -> Vec<FolderBallot<'_>> {
        self.visible().map(|file| self.alone(file)).collect()
    }

    /// No hidden file counts. These are the ones that hold a signature or a ballot, or may.
    pub fn hidden_ballots(&self) -> Result<Vec<&ListedFile>> {
        let mut kinds = vec![Kind::Signature, Kind::SignedMessage];
        kinds.extend(other_kinds().filter(|kind| kind.is_cast).map(Kind::Other));
        let mut ballots = Vec::new();
        for listed in self.files.iter().filter(|file| file.is_hidden) {
            let file = &self.alone(listed);
            for place in places_in(file)? {
                let held = Piece { file, place }.read(&kinds, MAX_HIDDEN_LEN, |_| Ok(()))?;
                if matches!(held[0], Ok(()) | Err(Flaw::Lost(_))) {
                    ballots.push(listed);
                    break;
                }
            }
        }
        Ok(ballots)
    }

    /// A box among the files that the user named, whose ballots would be lost among the others. One
    /// that lies in a folder is only junk, or any voter could stop a count by sending it.
    pub fn named_box(&self, box_kind: Kind) -> crate::Result<Option<&ListedFile>> {
        for file in self.files.iter().filter(|file| file.is_named) {
            let stated = |source: Source| Code::peek(source.start()).map(Code::kind);
            match self.alone(file).signature().map(stated) {
                Ok(Some(kind)) if kind == box_kind => return Ok(Some(file)),
                Err(Fault::Machine(cause)) => return Err(cause.in_file(file.name.clone())),
                Ok(_) | Err(Fault::Ballot(_)) => {}
            }
        }
        Ok(None)
    }

    pub(crate) fn visible(&self) -> impl Iterator<Item = &ListedFile> {
        self.files.iter().filter(|file| !file.is_hidden)
    }

    /// The file with this name, unless it is hidden or a folder.
    pub(crate) fn find(&self, name: &str) -> Option<&ListedFile> {
        let at = (self.files).binary_search_by(|file| file.name.as_str().cmp(name));
        let file = &self.files[at.ok()?];
        (!file.is_hidden && !file.is_folder()).then_some(file)
    }

    pub(crate) fn alone<'a>(&'a self, file: &'a ListedFile) -> FolderBallot<'a> {
        FolderBallot {
            folders: self,
            goes_by: file,
            signature: Some(file),
            message: None,
        }
    }
}

/// One file of some [`Folders`], or a message and its signature.
pub struct FolderBallot<'a> {
    folders: &'a Folders,
    pub(crate) goes_by: &'a ListedFile,
    pub(crate) signature: Option<&'a ListedFile>,
    pub(crate) message: Option<&'a ListedFile>,
}

impl FolderBallot<'_> {
    fn open_signature(&self) -> Result<OpenFile, Fault> {
        let listed = self.signature.ok_or(Fault::Ballot(Reason::NoSignature))?;
        listed.open()
    }
}

impl BallotSource for FolderBallot<'_> {
    fn name(&self) -> FileName {
        self.goes_by.name.clone()
    }

    /// The same wherever the folder is mounted.
    fn shard_key(&self) -> FileName {
        FileName::new(&self.goes_by.below)
    }

    fn signature(&self) -> Result<Source<'_>, Fault> {
        let OpenFile { file, len, .. } = self.open_signature()?;
        Ok(Source::regular_file(file, len)?)
    }

    /// Its first word settles it for nearly every file.
    fn is_mailbox(&self) -> Result<bool, Fault> {
        let (mut file, mut start) = (self.open_signature()?.file.take(8), Vec::new());
        file.read_to_end(&mut start).map_err(Error::from)?;
        Ok(start.windows(5).any(|word| word == b"From ") && self.signature()?.is_mailbox())
    }

    fn has_message(&self) -> bool {
        self.message.is_some()
    }

    fn message(&self, most: u64) -> Result<Message, Fault> {
        let listed = self.message.ok_or(Fault::Ballot(Reason::NoMessage))?;
        let OpenFile { file, len, id } = listed.open()?;
        if len > most {
            return Err(Fault::Ballot(Reason::TooLarge));
        }
        let id = (len > REMEMBERED_LEN).then_some(id);
        let digests = || self.folders.digests.lock().expect("never poisoned");
        if let Some(digest) = id.and_then(|id| digests().get(&id).copied()) {
            return Ok(digest.into());
        }
        // The file may grow while it is read.
        let mut reader = file.take(most.saturating_add(1));
        let message = Message::read(&mut reader, Some(len))?;
        if reader.limit() == 0 {
            return Err(Fault::Ballot(Reason::TooLarge));
        }
        id.map(|id| digests().insert(id, message.digest()));
        Ok(message)
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// A file of `/proc` states no length, and so seems to grow while it is read.
    #[test]
    fn a_message_that_grows_past_the_limit_is_too_large() {
        let path = Path::new("/proc/self/cmdline");
        let content = std::fs::read(path).unwrap();
        let folders = Folders::new(vec![ListedFile::named(path, None)]);
        let mut ballot = folders.alone(&folders.files[0]);
        ballot.message = ballot.signature;
        let len = content.len() as u64;
        let whole = ballot.message(len).ok().map(|message| message.digest());
        assert_eq!(whole, Some(MessageDigest::of(&content)));
        let cut = ballot.message(len - 1);
        assert!(matches!(cut, Err(Fault::Ballot(Reason::TooLarge))));
    }
}
