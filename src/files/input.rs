//! One open file.

use std::{
    fs::{File, Metadata},
    io::{self, Read},
    time::SystemTime,
};

use anyhow::Result;
use ringseal_core::{Message, Source, Warning, WarningCode, check_unchanged};

use super::platform;
use crate::{
    threads,
    ui::{At, Console, Label},
};

pub struct Input {
    label: Label,
    file: File,
    pub(super) metadata: Option<Metadata>,
    /// Known only for a file that can be read at any offset.
    len: Option<u64>,
}

impl Input {
    pub fn new(file: File, label: Label) -> Result<Self> {
        let metadata = file.metadata().at(&label)?;
        Ok(Self {
            len: metadata.is_file().then_some(metadata.len()),
            label,
            file,
            metadata: Some(metadata),
        })
    }

    /// Standard input. Even if it is a regular file, it may not stand at its start.
    pub fn stdin(label: Label) -> Result<Self> {
        let file = platform::unbuffered(io::stdin()).at(&label)?;
        Ok(Self {
            metadata: platform::stream_metadata(&file).at(&label)?,
            len: None,
            label,
            file,
        })
    }

    /// Whether it can be opened again.
    pub fn is_regular(&self) -> bool {
        self.len.is_some()
    }

    /// When a regular file was last changed.
    pub fn modified(&self) -> Result<Option<SystemTime>> {
        let found = self.metadata.as_ref().filter(|_| self.is_regular());
        found.map(Metadata::modified).transpose().at(&self.label)
    }

    /// Gives the file to one of the library's readers, and names it in any error.
    pub fn read<T, E: Into<anyhow::Error>>(
        self,
        read: impl FnOnce(Source<'static>) -> Result<T, E>,
    ) -> Result<T> {
        let source = match self.len {
            Some(len) => Source::regular_file(self.file, len),
            None => Source::reader(self.file),
        };
        read(source.at(&self.label)?.spooled_to(tempfile::tempfile)).at(self.label)
    }

    /// [`Input::read`] for a secret key, with a warning if other users can read it.
    pub fn read_secret<T, E: Into<anyhow::Error>>(
        self,
        console: &Console,
        read: impl FnOnce(Source) -> Result<T, E>,
    ) -> Result<T> {
        let label = self.label.clone();
        let is_exposed = (self.metadata.as_ref()).is_some_and(platform::others_can_read);
        let key = self.read(read)?;
        if is_exposed {
            let detail =
                format!("{label} can be read by other users: restrict it with `chmod 600`");
            console.warn(Warning::new(WarningCode::ExposedKey, detail));
        }
        Ok(key)
    }

    /// Gives `consume` a message of any size. It fails if the file changed meanwhile.
    pub fn stream<T, E: Into<anyhow::Error>>(
        &self,
        consume: impl FnOnce(&mut dyn Read) -> Result<T, E>,
    ) -> Result<T> {
        let outcome = consume(&mut &self.file).at(&self.label);
        if let Some(before) = &self.metadata {
            check_unchanged(&self.file, before).at(&self.label)?;
        }
        outcome
    }

    /// The file's digest and, if it is small, its bytes.
    pub fn message(&self, console: &Console) -> Result<Message> {
        let Some(len @ Message::LARGE_LEN..) = self.len else {
            let _progress = self.len.is_none().then(|| console.progress("reading", 0));
            return self.stream(|reader| Message::read(reader, self.len));
        };
        let progress = console.progress("hashing", len);
        let hash = || Message::of_file(self.file.try_clone()?, &|done| progress.advance(done));
        self.stream(|_| threads::pool().install(hash))
    }
}
