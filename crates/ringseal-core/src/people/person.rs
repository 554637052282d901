//! One entry of a list, and where something was found.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use crate::{
    error::{Breach, Error, Result},
    format::check_name,
    shown::{FileName, quote},
};

pub struct Person {
    /// What the ring calls her.
    pub name: String,
    /// Her mail addresses, or her principals.
    pub addresses: Vec<String>,
    pub weight: u64,
    pub origin: Origin,
}

impl Person {
    /// Her name gets single spaces, straight apostrophes and Unicode's composed form, so that every way
    /// of typing and saving a list gives the same ring.
    pub fn new(name: &str, origin: Origin) -> Result<Self> {
        let words: Vec<_> = name.split_whitespace().collect();
        let name: String = words.join(" ").replace(['‘', '’'], "'").nfc().collect();
        check_name(&name)?;
        if name.is_empty() {
            return Err(Error::malformed("it has no name"));
        }
        if name.contains(char::is_control) {
            let detail = format!("the name {} holds a control character", quote(&name));
            return Err(Error::Malformed(detail));
        }
        Ok(Self {
            name,
            addresses: Vec::new(),
            weight: 1,
            origin,
        })
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quote(&self.name))
    }
}

/// A file, or a line, row or mail in it.
#[derive(Clone)]
pub struct Origin {
    pub file: FileName,
    pub place: Option<(&'static str, u64)>,
}

impl Origin {
    pub fn whole(file: FileName) -> Self {
        Self { file, place: None }
    }

    pub fn at(file: &FileName, unit: &'static str, number: u64) -> Self {
        Self {
            file: file.clone(),
            place: Some((unit, number)),
        }
    }

    pub fn blame(&self, cause: Error) -> Error {
        match self.place {
            Some((unit, number)) => cause.within(format!("{unit} {number}")),
            None => cause,
        }
        .in_file(self.file.clone())
    }

    pub fn breach(&self, breach: Breach, detail: String) -> Error {
        self.blame(Error::People(breach, detail))
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Some((unit, number)) => write!(f, "{unit} {number} of {}", self.file),
            None => self.file.fmt(f),
        }
    }
}
