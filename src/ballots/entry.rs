//! One ballot on the disk, as the library's tally reads it.

use std::{
    collections::HashMap,
    ffi::OsString,
    io::Read,
    sync::{Arc, Mutex},
};

use ringseal_core::{
    Error, FileName, Message, MessageDigest, Reason, Source,
    tally::{BallotSource, Fault},
};

use super::walk::Place;
use crate::files::FileId;

/// A longer message's digest is remembered, since hard links to it cost their maker nothing.
const REMEMBERED_LEN: u64 = 64 << 10;

pub type Digests = Mutex<HashMap<FileId, MessageDigest>>;

pub enum Shape {
    /// The entry is a message, and this is its signature.
    Message {
        signature: OsString,
        is_file: bool,
    },
    /// The entry is a signature, and this is the message beside it, if any.
    Signature {
        message: Option<OsString>,
    },
    Refused(Reason),
}

pub struct Entry {
    pub place: Arc<Place>,
    pub name: OsString,
    pub shape: Shape,
    pub digests: Arc<Digests>,
}

impl Entry {
    /// Whether it goes by its signature's name, and not by its message's.
    pub fn has_own_name(&self) -> bool {
        matches!(self.shape, Shape::Signature { .. })
    }

    fn message_name(&self) -> Option<&OsString> {
        match &self.shape {
            Shape::Message { .. } => Some(&self.name),
            Shape::Signature { message } => message.as_ref(),
            Shape::Refused(_) => None,
        }
    }
}

impl BallotSource for Entry {
    fn name(&self) -> FileName {
        FileName::new(self.place.path(&self.name))
    }

    fn shard_key(&self) -> FileName {
        self.place.shard_key(&self.name)
    }

    fn signature(&self) -> Result<Source<'_>, Fault> {
        Ok(Source::file(match &self.shape {
            Shape::Message { signature, .. } => self.place.open(signature)?,
            Shape::Signature { .. } => self.place.open(&self.name)?,
            Shape::Refused(reason) => return Err(Fault::Ballot(*reason)),
        })?)
    }

    fn has_message(&self) -> bool {
        self.message_name().is_some()
    }

    fn message(&self, most: u64) -> Result<Message, Fault> {
        let name = self
            .message_name()
            .ok_or(Fault::Ballot(Reason::NoMessage))?;
        if let Shape::Message { is_file: false, .. } = self.shape {
            return Err(Fault::Ballot(Reason::NotAFile));
        }
        let file = self.place.open(name)?;
        let metadata = file.metadata().map_err(Error::from)?;
        if metadata.len() > most {
            return Err(Fault::Ballot(Reason::TooLarge));
        }
        let id = (metadata.len() > REMEMBERED_LEN)
            .then(|| FileId::new(&self.place.path(name), &metadata));
        let digests = || self.digests.lock().expect("never poisoned");
        if let Some(digest) = id.as_ref().and_then(|id| digests().get(id).copied()) {
            return Ok(digest.into());
        }
        // The file may grow while it is read.
        let mut reader = file.take(most.saturating_add(1));
        let message = Message::read(&mut reader, Some(metadata.len()))?;
        if reader.limit() == 0 {
            return Err(Fault::Ballot(Reason::TooLarge));
        }
        id.map(|id| digests().insert(id, message.digest()));
        Ok(message)
    }
}
