//! A file that is about to be read, from memory, a stream or the disk.

use std::{
    fs::File,
    io::{self, Cursor, Read, Seek, SeekFrom, Write},
    path::Path,
    sync::Arc,
};

use ringseal_scheme::internal::ReadAt;

use super::{
    armor,
    binary::{Code, is_binary},
    bytes::Bytes,
    mailbox::{Lines, is_mail, is_mailbox},
    sniff::foreign_file,
    stored_ring::StoredRing,
    text::{could_be_json, holds, squeezed},
};
use crate::{
    error::{Error, Result},
    kind::{ForeignFile, Kind, other_kinds},
};

/// A text of up to this many bytes may have its armoured block anywhere. A longer one must begin
/// its block within its start.
pub const MAX_SEARCHED_LEN: u64 = 16 << 20;

/// A file whose first 64 KiB have been read, so that its form can be told.
///
/// The rest is read within the limit for its kind. What could be a secret is wiped afterwards.
pub struct Source<'a> {
    start: Bytes,
    rest: Rest<'a>,
    len: Option<u64>,
    spool: Option<fn() -> io::Result<File>>,
}

enum Rest<'a> {
    /// Can be read at any offset.
    File(File),
    Memory(Cursor<&'a [u8]>),
    Stream(Box<dyn Read + 'a>),
}

impl Rest<'_> {
    fn reader(&mut self) -> &mut dyn Read {
        match self {
            Self::File(file) => file,
            Self::Memory(bytes) => bytes,
            Self::Stream(reader) => reader,
        }
    }
}

impl<'a> Source<'a> {
    /// A file in memory.
    pub fn bytes(bytes: &'a [u8]) -> Result<Self> {
        Self::new(Rest::Memory(Cursor::new(bytes)), Some(bytes.len() as u64))
    }

    /// All that `reader` yields.
    pub fn reader(reader: impl Read + 'a) -> Result<Self> {
        Self::new(Rest::Stream(Box::new(reader)), None)
    }

    /// A file on the disk. A large binary ring stays in it, and is streamed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let file = File::open(path)?;
        match file.metadata()? {
            found if found.is_file() => Self::regular_file(file, found.len()),
            _ => Self::reader(file),
        }
    }

    /// [`Source::open`], for a regular file of `len` bytes that stands at its start.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn regular_file(file: File, len: u64) -> Result<Self> {
        Self::new(Rest::File(file), Some(len))
    }

    fn new(mut rest: Rest<'a>, len: Option<u64>) -> Result<Self> {
        Ok(Self {
            start: Bytes::read_start(rest.reader(), len)?,
            rest,
            len,
            spool: None,
        })
    }

    /// Has a large binary ring that arrives as a stream copied to the temporary file that `create`
    /// makes, and not held in memory.
    pub fn spooled_to(self, create: fn() -> io::Result<File>) -> Self {
        let spool = Some(create);
        Self { spool, ..self }
    }

    /// The whole file if it has at most 64 KiB, or else that much and one byte more.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// Its first `len` bytes, or all if it has fewer. Little more of a stream is read.
    pub fn first(&mut self, len: usize) -> Result<&[u8]> {
        (self.start).read_rest(self.rest.reader(), len as u64, |_| Ok(()))?;
        Ok(&self.start[..len.min(self.start.len())])
    }

    /// Whether it starts as a saved mail or a mailbox does.
    pub fn is_mail(&self) -> bool {
        is_mail(&self.start)
    }

    /// Whether it starts as an mbox mailbox does.
    pub fn is_mailbox(&self) -> bool {
        is_mailbox(&self.start)
    }

    /// A mail or a mailbox, from `offset` on.
    pub(crate) fn into_lines(self, offset: u64) -> Result<Lines<'a>> {
        let reader: Box<dyn Read> = match self.rest {
            Rest::File(mut file) => file.seek(SeekFrom::Start(offset)).map(|_| Box::new(file))?,
            Rest::Memory(mut bytes) => {
                bytes.set_position(offset);
                Box::new(bytes)
            }
            Rest::Stream(rest) => {
                let mut all = Cursor::new(self.start.to_vec()).chain(rest);
                io::copy(&mut (&mut all).take(offset), &mut io::sink())?;
                Box::new(all)
            }
        };
        Lines::new(reader, offset)
    }

    /// Which other tool's key file it is, if any.
    pub fn foreign_file(&self) -> Result<Option<ForeignFile>> {
        foreign_file(&self.start)
    }

    /// Whether its start shows it to be a tally's part or report, which are read by their own readers.
    pub(crate) fn tally_file(&self) -> Option<Kind> {
        let text = squeezed(&self.start)
            .ok()
            .filter(|_| could_be_json(&self.start))?;
        let holds = |mark| holds(&text, mark);
        let has_ballots = holds("\"ballots\":[");
        // In a file whose fields were sorted, the ballots come first and may fill the start.
        match holds("\"signers\":") || holds("\"status\":\"") {
            _ if holds("\"type\":\"tally-part\"") => Some(Kind::TallyPart),
            true if has_ballots || holds("\"conflicts\":") => Some(Kind::TallyReport),
            _ => has_ballots.then_some(Kind::TallyPart),
        }
    }

    /// Which of the kinds that other crates define its start shows it to be, if any.
    pub fn other_kind(&self) -> Option<Kind> {
        if is_binary(&self.start) {
            let stated = Code::peek(&self.start).map(Code::kind);
            return stated.filter(|kind| matches!(kind, Kind::Other(_)));
        }
        let text = squeezed(&self.start).ok()?;
        let found = other_kinds().find(|other| {
            let label = armor::label(Kind::Other(other)).replace(' ', "");
            let mark = match other.codes {
                [] => format!("\"type\":\"{}\"", other.name),
                _ => format!("-BEGINRINGSEAL{label}-"),
            };
            holds(&text, mark)
        });
        found.map(Kind::Other)
    }

    /// The whole of a file that may have 64 KiB, such as a key. It is wiped on drop.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn small(self) -> Result<impl std::ops::Deref<Target = [u8]> + use<>> {
        let refusal = Error::Limit("the file is larger than the limit of 64 KiB");
        self.start.is_whole().then_some(self.start).ok_or(refusal)
    }

    /// The whole file, or `None` if it has more than `most` bytes.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn at_most(
        mut self,
        most: u64,
    ) -> Result<Option<impl std::ops::Deref<Target = [u8]> + use<>>> {
        if self.is_longer_than(most) {
            return Ok(None);
        }
        self.start.read_rest(self.rest.reader(), most, |_| Ok(()))?;
        Ok((self.start.len() as u64 <= most).then_some(self.start))
    }

    pub(crate) fn is_longer_than(&self, most: u64) -> bool {
        self.len.unwrap_or(0).max(self.start.len() as u64) > most
    }

    /// The start, and a reader of what follows it.
    pub(crate) fn split(&mut self) -> (&[u8], &mut dyn Read) {
        (&self.start, self.rest.reader())
    }

    /// The whole of one of ringseal's files, within the limit for `largest` and within `most` bytes.
    pub(super) fn whole(mut self, largest: Kind, most: u64) -> Result<Bytes> {
        let room_for_mail = if self.is_mail() { MAX_SEARCHED_LEN } else { 0 };
        let most = most.min(largest.max_file_len().max(room_for_mail));
        let stated = Code::peek(&self.start).map(Code::kind);
        match stated {
            Some(found) if !found.serves_as(largest) && self.is_longer_than(most) => {
                let wanted = largest;
                return Err(Error::WrongKind { found, wanted });
            }
            _ if self.is_longer_than(most) => return Err(Error::TooLarge(largest)),
            _ if self.start.is_whole() => return Ok(self.start),
            Some(found) if self.is_longer_than(found.max_file_len()) => {
                return Err(Error::TooLarge(found));
            }
            _ => {}
        }
        let is_text = !is_binary(&self.start);
        let is_prose = !self.start.iter().any(|byte| matches!(byte, 1..=8));
        let is_searched = most <= MAX_SEARCHED_LEN
            || is_prose && self.len.is_some_and(|len| len <= MAX_SEARCHED_LEN);
        let may_be_ours = !is_text || is_searched || could_be_json(&self.start);
        if !may_be_ours && !armor::may_be_in(&self.start) {
            return Err(self
                .foreign_file()?
                .map_or(Error::Unrecognised, Error::Foreign));
        }
        let most = stated.map_or(most, |found| most.min(found.max_file_len()));
        // A sparse file costs its maker nothing, and no text has a hole.
        let check = |piece: &[u8]| match is_text && holds(piece, [0; 4]) {
            true => Err(Error::Unrecognised),
            false => Ok(()),
        };
        self.start.read_rest(self.rest.reader(), most, check)?;
        match self.start.len() as u64 <= most {
            true => Ok(self.start),
            false => Err(Error::TooLarge(stated.unwrap_or(largest))),
        }
    }

    /// A binary ring, which is left in its file if it is large.
    pub(super) fn stored_ring(self) -> Result<StoredRing> {
        let most = StoredRing::max_len(&self.start)?;
        StoredRing::open(self.stored(most)?)
    }

    /// The file, left on the disk if it is large, and its length. Of a stream, little more than
    /// `most` bytes are read.
    pub(super) fn stored(self, most: u64) -> Result<(Arc<dyn ReadAt>, u64)> {
        let Self {
            mut start, rest, ..
        } = self;
        if start.is_whole() {
            return Ok(start.into_stored());
        }
        match (self.len, self.spool, rest) {
            (Some(len), _, Rest::File(file)) => Ok((Arc::new(OnDisk::new(file)), len)),
            (_, Some(create), mut rest) => {
                let (file, len) = spool(create, &start, rest.reader().take(most))?;
                Ok((Arc::new(OnDisk::new(file)), len))
            }
            (_, None, mut rest) => {
                start.read_rest(rest.reader(), most, |_| Ok(()))?;
                Ok(start.into_stored())
            }
        }
    }
}

fn spool(
    create: fn() -> io::Result<File>,
    start: &[u8],
    mut rest: impl Read,
) -> Result<(File, u64)> {
    let mut copy = || {
        let mut file = create()?;
        file.write_all(start)?;
        let len = start.len() as u64 + io::copy(&mut rest, &mut file)?;
        Ok((file, len))
    };
    // The full error would hold the temporary path, unescaped.
    copy().map_err(|cause: io::Error| {
        let detail = format!("cannot copy it to a temporary file: {}", cause.kind());
        io::Error::other(detail).into()
    })
}

/// Unix reads at an offset without moving the file's own, so threads need no lock there.
pub(crate) struct OnDisk(#[cfg(unix)] File, #[cfg(not(unix))] std::sync::Mutex<File>);

impl OnDisk {
    pub(crate) fn new(file: File) -> Self {
        #[cfg(not(unix))]
        let file = std::sync::Mutex::new(file);
        Self(file)
    }
}

impl ReadAt for OnDisk {
    #[cfg(unix)]
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        std::os::unix::fs::FileExt::read_exact_at(&self.0, buffer, offset)
    }

    #[cfg(not(unix))]
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        let mut file = self.0.lock().expect("never poisoned");
        file.seek(SeekFrom::Start(offset))?;
        file.read_exact(buffer)
    }
}
