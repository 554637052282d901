//! Opening the files that a command reads.

use std::{
    fs::{File, Metadata},
    io::{self, Read, Write},
    path::Path,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use ringseal_format::internal::{
    Bytes, Document, Error as FormatError, Form, Kind, NamedRing, Signature, StoredRing,
    detect_openssh,
};
use ringseal_scheme::internal::ReadAt;

use super::{
    is_dash,
    platform::{self, FileId},
};
use crate::{
    falcon,
    schemes::SCHEMES,
    ui::{At, Failure, Label, Result},
};

/// Remembers what was opened, so that no output replaces it.
#[derive(Default)]
pub struct Inputs {
    opened: Mutex<Vec<(FileId, Option<&'static str>)>>,
    stdin_taken: AtomicBool,
}

impl Inputs {
    /// Opens a file, or standard input for `-`.
    pub fn open(&self, path: &Path) -> Result<Input> {
        self.open_as(path, None)
    }

    /// With a `role`, messages use that in place of the path.
    pub fn open_as(&self, path: &Path, role: Option<&'static str>) -> Result<Input> {
        let label = role.map_or_else(|| path.into(), Label::Role);
        let stdin = is_dash(path);
        if stdin && self.stdin_taken.swap(true, Relaxed) {
            return Err(Failure::usage("only one input can be standard input"));
        }
        let file = if stdin {
            platform::unbuffered(io::stdin())
        } else {
            File::open(path)
        };
        let mut input = Input::new(file.at(&label)?, label)?;
        if input.metadata.is_file() {
            let id = FileId::new(path, &input.metadata);
            self.opened.lock().expect("never poisoned").push((id, role));
        }
        if stdin {
            // Even if it is a regular file, it may not stand at its start.
            input.len = None;
        }
        Ok(input)
    }

    /// If `file` was opened, how a message may refer to it, given that it is at `path`.
    pub(super) fn find(&self, file: &FileId, path: &Path) -> Option<Label> {
        let opened = self.opened.lock().expect("never poisoned");
        let role = opened
            .iter()
            .filter(|(id, _)| id == file)
            .map(|(_, role)| *role)
            .max()?;
        Some(role.map_or_else(|| path.into(), Label::Role))
    }
}

pub struct Input {
    pub label: Label,
    pub(super) file: File,
    metadata: Metadata,
    /// Known only for a file that can be read at any offset.
    pub(super) len: Option<u64>,
}

/// One of the tool's files, opened but not yet parsed.
pub enum Contents {
    BinaryRing(StoredRing),
    Bytes(Bytes),
}

impl Contents {
    pub fn form(&self) -> Form {
        match self {
            Self::BinaryRing(_) => Form::Binary,
            Self::Bytes(bytes) => Form::of(bytes),
        }
    }

    pub fn parse(self) -> Result<Document, FormatError> {
        match self {
            Self::BinaryRing(stored) => stored.with_names().map(Document::Ring),
            Self::Bytes(bytes) => Document::parse(&bytes, SCHEMES),
        }
    }
}

/// A file that was given as a source of public keys.
pub enum PublicKeys {
    Own(Document),
    OpenSsh(Bytes),
}

/// Defines a method that reads a file of one kind and refuses any other.
macro_rules! reader {
    ($name:ident, $kind:ident, $type:ty) => {
        pub fn $name(self) -> Result<$type> {
            let label = self.label.clone();
            match self.document(Kind::$kind)?.0 {
                Document::$kind(found) => Ok(found),
                other => Err(other.instead_of(Kind::$kind)).at(label),
            }
        }
    };
}

impl Input {
    pub fn new(file: File, label: Label) -> Result<Self> {
        let metadata = file.metadata().at(&label)?;
        let len = metadata.is_file().then_some(metadata.len());
        Ok(Self {
            label,
            file,
            metadata,
            len,
        })
    }

    pub fn into_file(self) -> File {
        self.file
    }

    pub fn others_can_read(&self) -> bool {
        platform::others_can_read(&self.metadata)
    }

    /// The whole of a seed or passphrase file.
    pub fn secret_text(mut self) -> Result<Bytes> {
        match self.start()? {
            bytes if bytes.is_whole() => Ok(bytes),
            _ => Err(FormatError::Limit(
                "the file is larger than the limit of 64 KiB",
            ))
            .at(self.label),
        }
    }

    /// Reads within the limit for `largest`, the largest kind of file that the caller wants.
    pub fn contents(mut self, largest: Kind) -> Result<Contents> {
        let start = self.start()?;
        self.contents_from(start, largest)
    }

    /// Any of the tool's files, an aggregate included.
    pub fn any_contents(mut self) -> Result<Contents> {
        let start = self.start()?;
        if !falcon::starts_aggregate(&start) {
            return self.contents_from(start, Kind::Ring);
        }
        let whole = start.read_at_most(&mut self.file, 4 << 20, "no aggregate is this large");
        whole.map(Contents::Bytes).at(self.label)
    }

    /// The whole of a file, within the limit for `kind`.
    pub fn bytes(mut self, kind: Kind) -> Result<Bytes> {
        let start = self.start()?;
        start
            .read_rest(&mut self.file, self.len, kind)
            .at(self.label)
    }

    fn start(&mut self) -> Result<Bytes> {
        Bytes::read_start(&mut self.file, self.len).at(&self.label)
    }

    fn contents_from(self, start: Bytes, largest: Kind) -> Result<Contents> {
        let Self {
            label,
            mut file,
            len,
            ..
        } = self;
        if largest != Kind::Ring || !StoredRing::detect(&start) {
            return start
                .read_rest(&mut file, len, largest)
                .map(Contents::Bytes)
                .at(label);
        }
        let stored = match len {
            _ if start.is_whole() => StoredRing::from_bytes(&start, SCHEMES),
            Some(len) => StoredRing::open(Arc::new(RingFile(file)), len, SCHEMES),
            None => spool(&start, file),
        };
        stored.map(Contents::BinaryRing).at(label)
    }

    pub fn document(self, largest: Kind) -> Result<(Document, Form)> {
        let label = self.label.clone();
        let contents = self.contents(largest)?;
        let form = contents.form();
        Ok((contents.parse().at(label)?, form))
    }

    /// Reads one of the tool's files, no larger than `largest`, or a list of OpenSSH keys.
    pub fn public_keys(mut self, largest: Kind) -> Result<PublicKeys> {
        let (start, label) = (self.start()?, self.label.clone());
        match detect_openssh(&start) {
            Some(Kind::PublicKey) => start.read_key_list(&mut self.file).map(PublicKeys::OpenSsh),
            _ => self
                .contents_from(start, largest)?
                .parse()
                .map(PublicKeys::Own),
        }
        .at(label)
    }

    reader!(signature, Signature, Signature);
    reader!(named_ring, Ring, NamedRing);
}

/// Copies a ring that cannot be read twice to a file with no name, no further than its header allows.
fn spool(start: &[u8], rest: File) -> Result<StoredRing, FormatError> {
    let most = StoredRing::max_len(start, SCHEMES)?;
    let copy = || {
        let mut copy = tempfile::tempfile()?;
        copy.write_all(start)?;
        let rest_len = io::copy(&mut rest.take(most), &mut copy)?;
        Ok((copy, start.len() as u64 + rest_len))
    };
    let (copy, len) = copy().map_err(|cause: io::Error| {
        io::Error::other(format!(
            "cannot copy the ring to a temporary file: {}",
            cause.kind()
        ))
    })?;
    StoredRing::open(Arc::new(RingFile(copy)), len, SCHEMES)
}

struct RingFile(File);

impl ReadAt for RingFile {
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()> {
        platform::read_exact_at(&self.0, buffer, offset)
    }
}
