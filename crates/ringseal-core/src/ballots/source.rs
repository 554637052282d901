//! Where a count gets its ballots.

use crate::{error::Error, format::Source, message::Message, reason::Reason, shown::FileName};

/// Why a ballot was not read.
#[derive(Debug)]
pub enum Fault {
    /// Its maker or the box's keeper could have caused this, so it is one invalid ballot.
    Ballot(Reason),
    /// To leave the ballot out would change the answer, so there is none.
    Machine(Error),
}

/// A failure to read is the machine's. A [`BallotSource`] that knows better says so itself.
impl From<Error> for Fault {
    fn from(cause: Error) -> Self {
        match cause.root() {
            Error::Io(_) => Self::Machine(cause),
            _ if cause.is_system() => Self::Machine(cause),
            _ if cause.is_over_limit() => Self::Ballot(Reason::TooLarge),
            _ => Self::Ballot(Reason::Malformed),
        }
    }
}

/// A file that is opened only when its turn comes, on any thread, and perhaps more than once.
///
/// It may hold several ballots, or be a saved mail or a mailbox.
pub trait BallotSource: Send + Sync {
    /// What the report calls it.
    fn name(&self) -> FileName;

    /// What assigns it to a shard. It must be the same on every machine.
    fn shard_key(&self) -> FileName {
        self.name()
    }

    /// Its signature's file.
    fn signature(&self) -> Result<Source<'_>, Fault>;

    /// Whether that file is a mailbox. Every shard asks this of every file, so answer without
    /// opening it if you can.
    fn is_mailbox(&self) -> Result<bool, Fault> {
        Ok(self.signature()?.is_mailbox())
    }

    /// Whether a message lies beside the signature.
    fn has_message(&self) -> bool;

    /// That message. One of more than `most` bytes is [`Reason::TooLarge`].
    fn message(&self, most: u64) -> Result<Message, Fault>;
}

/// A ballot in memory.
#[derive(Debug, Clone)]
pub struct BallotFile {
    name: FileName,
    signature: Vec<u8>,
    message: Option<Vec<u8>>,
}

impl BallotFile {
    /// Takes an election's ballot, or a signature's file. A signature is a whole ballot if its
    /// message is attached, or if the tally has [choices](crate::tally::Tally::choice).
    pub fn new(name: impl Into<FileName>, signature: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            signature: signature.into(),
            message: None,
        }
    }

    /// Adds the message that it should sign.
    pub fn with_message(self, message: impl Into<Vec<u8>>) -> Self {
        let message = Some(message.into());
        Self { message, ..self }
    }
}

impl BallotSource for BallotFile {
    fn name(&self) -> FileName {
        self.name.clone()
    }

    fn signature(&self) -> Result<Source<'_>, Fault> {
        Ok(Source::bytes(&self.signature)?)
    }

    fn has_message(&self) -> bool {
        self.message.is_some()
    }

    fn message(&self, most: u64) -> Result<Message, Fault> {
        match self.message.as_deref() {
            Some(message) if message.len() as u64 <= most => Ok(message.into()),
            Some(_) => Err(Fault::Ballot(Reason::TooLarge)),
            None => Err(Fault::Ballot(Reason::NoMessage)),
        }
    }
}
