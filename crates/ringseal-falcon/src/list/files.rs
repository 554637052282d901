//! Reading the files that a list names, on all the threads of the current `rayon` pool.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use ringseal_core::{Source, check_unchanged};
use ringseal_labrador::internal::map_in_parallel;

use super::text::{Entry, entries};
use crate::{FileError, HashedMessage, Invalid, MessageHasher, PublicKey, Salt, Signature};

/// One task reads the files of this many entries.
const GROUP_LEN: usize = 16;
/// The results of this many entries are held apart from the rest.
const WINDOW_LEN: usize = 64 * GROUP_LEN;
const SHORT_FILE_LEN: usize = 16 << 10;

/// The keys, files and signatures of an aggregate, in order.
#[derive(Debug)]
pub struct List {
    directory: PathBuf,
    entries: Vec<Entry>,
}

/// One of an entry's files, and why it could not be used.
#[derive(Debug)]
pub struct Unusable {
    /// Where it was looked for.
    pub path: PathBuf,
    /// What is wrong.
    pub cause: FileError,
}

/// Why an entry cannot be aggregated.
#[derive(Debug)]
pub enum LineFault {
    /// Its signature does not hold.
    Invalid(Invalid),
    /// One of its files is missing or malformed.
    File(Unusable),
}

impl From<Unusable> for LineFault {
    fn from(file: Unusable) -> Self {
        Self::File(file)
    }
}

/// A value for each entry, or else every entry that is bad, with its fault.
pub type AllOrFaults<'a, T, E> = Result<Vec<T>, Vec<(&'a Entry, E)>>;

impl List {
    /// Reads JSON Lines of `key`, `file` and `signature`: paths, which start from `directory`.
    pub fn read(source: Source, directory: &Path) -> Result<Self, FileError> {
        let (entries, directory) = (entries(source)?, directory.into());
        Ok(Self { directory, entries })
    }

    /// There is at least one.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Every file that it names.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let named = |entry: &Entry| [entry.key.clone(), entry.file.clone(), entry.signature()];
        (self.entries.iter().flat_map(named)).map(|path| self.directory.join(path))
    }

    /// What [`Aggregate::prove`](crate::Aggregate::prove) takes.
    /// `progress` is told how many more entries were read.
    pub fn signed(
        &self,
        progress: &(dyn Fn(usize) + Sync),
    ) -> AllOrFaults<'_, (PublicKey, HashedMessage, Signature), LineFault> {
        self.read_groups(progress, |_, entries, buffer| {
            let read = |entry: &Entry| {
                let key = self.key(entry, buffer)?;
                let signature = self.open(&entry.signature(), buffer, Signature::read)?;
                let signature = signature.map_err(LineFault::Invalid)?;
                let message = self.hasher(entry, signature.salt(), buffer)?.finish();
                let signature = key.verify_imported(&message, signature);
                Ok((key, message, signature.map_err(LineFault::Invalid)?))
            };
            entries.iter().map(read).collect()
        })
    }

    /// The same for [`Aggregate::verify`](crate::Aggregate::verify), which needs no signatures.
    ///
    /// # Panics
    ///
    /// Unless there is one salt for each entry.
    pub fn hashed(
        &self,
        salts: &[Salt],
        progress: &(dyn Fn(usize) + Sync),
    ) -> AllOrFaults<'_, (PublicKey, HashedMessage), Unusable> {
        assert_eq!(salts.len(), self.entries.len());
        self.read_groups(progress, |first, entries, buffer| {
            let start =
                |(entry, salt)| Ok((self.key(entry, buffer)?, self.hasher(entry, salt, buffer)?));
            let started: Vec<_> = entries.iter().zip(&salts[first..]).map(start).collect();
            let hashers = started.iter().flatten().map(|(_, hasher)| hasher.clone());
            let mut messages = MessageHasher::finish_all(hashers.collect::<Vec<_>>());
            let mut finish = |(key, _)| (key, messages.next().expect("one for each hasher"));
            started
                .into_iter()
                .map(|pair| pair.map(&mut finish))
                .collect()
        })
    }

    /// `each` gives the outcomes of a group of entries, and is told the index of the first.
    fn read_groups<T: Send, E: Send>(
        &self,
        progress: &(dyn Fn(usize) + Sync),
        each: impl Fn(usize, &[Entry], &mut [u8]) -> Vec<Result<T, E>> + Sync,
    ) -> AllOrFaults<'_, T, E> {
        let (mut good, mut bad) = (Vec::with_capacity(self.entries.len()), Vec::new());
        for (at, window) in self.entries.chunks(WINDOW_LEN).enumerate() {
            let groups: Vec<_> = window.chunks(GROUP_LEN).collect();
            let outcomes = map_in_parallel(groups.len(), &|group| {
                progress(groups[group].len());
                let first = at * WINDOW_LEN + group * GROUP_LEN;
                each(first, groups[group], &mut [0; SHORT_FILE_LEN])
            });
            for (entry, outcome) in window.iter().zip(outcomes.into_iter().flatten()) {
                match outcome {
                    Ok(read) => good.push(read),
                    Err(fault) => bad.push((entry, fault)),
                }
            }
        }
        bad.is_empty().then_some(good).ok_or(bad)
    }

    fn key(&self, entry: &Entry, buffer: &mut [u8]) -> Result<PublicKey, Unusable> {
        self.open(&entry.key, buffer, PublicKey::read)
    }

    fn hasher(
        &self,
        entry: &Entry,
        salt: &Salt,
        buffer: &mut [u8],
    ) -> Result<MessageHasher, Unusable> {
        let mut hasher = MessageHasher::new(salt);
        self.visit(&entry.file, buffer, |start, rest| {
            hasher.update(start);
            Ok(rest
                .map(|mut rest| io::copy(&mut rest, &mut hasher))
                .transpose()?)
        })?;
        Ok(hasher)
    }

    fn open<T>(
        &self,
        path: &Path,
        buffer: &mut [u8],
        read: fn(Source) -> Result<T, FileError>,
    ) -> Result<T, Unusable> {
        self.visit(path, buffer, |start, rest| match rest {
            Some(rest) => read(Source::reader(start.chain(rest))?),
            None => read(Source::bytes(start)?),
        })
    }

    /// Gives `consume` the start of a file, and the rest if there is any. A short file takes the
    /// fewest calls to the system, which are half the time of a verification.
    fn visit<T>(
        &self,
        path: &Path,
        buffer: &mut [u8],
        consume: impl FnOnce(&[u8], Option<&File>) -> Result<T, FileError>,
    ) -> Result<T, Unusable> {
        let path = self.directory.join(path);
        let read = || {
            // A list may be a stranger's, and a pipe or a device may never end.
            let found = path.metadata()?;
            if !found.is_file() {
                return Err(io::Error::other("not a regular file").into());
            }
            let mut file = File::open(&path)?;
            let len = file.read(buffer)?;
            if len < buffer.len() && len as u64 == found.len() {
                return consume(&buffer[..len], None);
            }
            let outcome = consume(&buffer[..len], Some(&file));
            check_unchanged(&file, &found)?;
            outcome
        };
        read().map_err(|cause| Unusable { path, cause })
    }
}
