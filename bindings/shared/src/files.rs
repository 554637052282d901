//! Named files, handed over one at a time for a call that takes many.

use std::io::Read;

use ringseal_core::{FileName, Kind, Message, Source, ballots::BallotFile, tally::Tally};

use crate::failure::Result;

#[derive(Default)]
pub struct Files {
    pub(crate) named: Vec<(FileName, Vec<u8>)>,
    /// For each of those, the message beside it.
    messages: Vec<Option<Vec<u8>>>,
    pub(crate) choices: Vec<Message>,
}

impl Files {
    /// Reads one byte more than any ballot may have, so that the library finds it too large. Only a
    /// mailbox, which holds any number of them, is read to its end.
    pub fn add(
        &mut self,
        name: &str,
        mut file: impl Read,
        message: Option<impl Read>,
    ) -> Result<()> {
        let mut bytes = read(&mut file, Kind::Signature.max_file_len() + 1)?;
        if Source::bytes(&bytes)?.is_mail() {
            file.read_to_end(&mut bytes)?;
        }
        let message = message.map(|message| read(message, Tally::DEFAULT_MAX_BALLOT_SIZE + 1));
        self.messages.push(message.transpose()?);
        self.named.push((String::from(name).into(), bytes));
        Ok(())
    }

    pub fn add_choice(&mut self, message: impl Read) -> Result<()> {
        self.choices.push(Message::read(message, None)?);
        Ok(())
    }

    pub(crate) fn into_ballots(self) -> Vec<BallotFile> {
        let ballot = |((name, file), message)| match message {
            Some(message) => BallotFile::new(name, file).with_message(message),
            None => BallotFile::new(name, file),
        };
        (self.named.into_iter().zip(self.messages))
            .map(ballot)
            .collect()
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = Result<(FileName, Source<'_>)>> {
        (self.named.iter()).map(|(name, bytes)| Ok((name.clone(), Source::bytes(bytes)?)))
    }
}

pub fn read(reader: impl Read, most: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(most).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}
