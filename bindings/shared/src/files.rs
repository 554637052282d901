//! Named files, handed over one at a time for a call that takes many.

use std::io::Read;

use ringseal_core::{
    Kind, Message,
    tally::{Ballot, Tally},
};

use crate::failure::Result;

#[derive(Default)]
pub struct Files {
    pub(crate) ballots: Vec<Ballot>,
    pub(crate) choices: Vec<Message>,
}

impl Files {
    /// Reads one byte more than any ballot may have, so that the library finds it too large.
    pub fn add(&mut self, name: &str, file: impl Read, message: Option<impl Read>) -> Result<()> {
        let mut ballot = Ballot::new(name, read(file, Kind::Signature.max_file_len() + 1)?);
        if let Some(message) = message {
            ballot = ballot.with_message(read(message, Tally::DEFAULT_MAX_BALLOT_SIZE + 1)?);
        }
        self.ballots.push(ballot);
        Ok(())
    }

    pub fn add_choice(&mut self, message: impl Read) -> Result<()> {
        self.choices.push(Message::read(message, None)?);
        Ok(())
    }
}

pub fn read(reader: impl Read, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}
