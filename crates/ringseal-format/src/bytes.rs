//! Reading a file into memory, within its limit and without leaving copies of a secret.

use std::{
    io::{self, Read},
    ops::Deref,
};

use zeroize::Zeroize;

use crate::{
    binary,
    document::{Form, Kind, MAX_KEY_FILE_LEN},
    error::Error,
    openssh::KeyList,
    text,
};

const STEP: usize = 1 << 20;

/// A file's content. If it is small enough to be a key it is never reallocated, and wiped on drop.
pub struct Bytes(Vec<u8>);

impl Bytes {
    /// Reads all of a file no larger than a key file, or else one byte more than that.
    /// `len` is the file's length, where that is known.
    pub fn read_start(reader: &mut dyn Read, len: Option<u64>) -> io::Result<Self> {
        let most = MAX_KEY_FILE_LEN + 1;
        let expected = len.map_or(most, |len| len.min(MAX_KEY_FILE_LEN as u64) as usize + 1);
        let mut bytes = Self(vec![0; expected]);
        let mut filled = 0;
        while filled < most {
            if filled == bytes.len() {
                // The file is longer than it said.
                let mut larger = Self(vec![0; most]);
                larger.0[..filled].copy_from_slice(&bytes);
                bytes = larger;
            }
            match reader.read(&mut bytes.0[filled..]) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                Err(cause) => return Err(cause),
            }
        }
        bytes.0.truncate(filled);
        Ok(bytes)
    }

    /// Whether [`Bytes::read_start`] reached the end of the file.
    pub fn is_whole(&self) -> bool {
        self.len() <= MAX_KEY_FILE_LEN
    }

    /// Reads on to the end, within the limit for `kind`.
    pub fn read_rest(
        self,
        reader: &mut dyn Read,
        len: Option<u64>,
        kind: Kind,
    ) -> Result<Self, Error> {
        if self.is_whole() {
            return Ok(self);
        }
        if let Err(too_large) = kind.check_len(len.unwrap_or(0).max(self.len() as u64)) {
            return Err(match binary::peek_kind(&self) {
                Some(found) if found != kind => Error::WrongKind {
                    found,
                    wanted: kind,
                },
                _ => too_large,
            });
        }
        let form = Form::of(&self);
        match binary::peek_kind(&self) {
            Some(found) => found.check_len(len.unwrap_or(0))?,
            None if form == Form::Json && !text::could_be_json(&self) => {
                return Err(Error::Foreign);
            }
            None => {}
        }
        self.read_while(reader, |bytes| {
            kind.check_len(bytes.len() as u64)?;
            // A sparse file costs its maker nothing, so stop at the first hole.
            if form == Form::Json && bytes.ends_with(&[0; 4]) {
                return Err(Error::Foreign);
            }
            Ok(())
        })
    }

    /// Reads on to the end of a list of OpenSSH keys.
    pub fn read_key_list(self, reader: &mut dyn Read) -> Result<Self, Error> {
        let refusal = "the file is larger than the limit of 16 MiB for a list of OpenSSH keys";
        self.read_at_most(reader, KeyList::MAX_LEN, refusal)
    }

    /// Reads on to the end, whatever the bytes are.
    pub fn read_at_most(
        self,
        reader: &mut dyn Read,
        most: u64,
        refusal: &'static str,
    ) -> Result<Self, Error> {
        if self.is_whole() {
            return Ok(self);
        }
        let fits = |bytes: &[u8]| match bytes.len() as u64 <= most {
            true => Ok(()),
            false => Err(Error::Limit(refusal)),
        };
        let whole = self.read_while(reader, fits)?;
        fits(&whole).map(|()| whole)
    }

    /// Asks `check` after each step that does not reach the end.
    fn read_while(
        mut self,
        reader: &mut dyn Read,
        check: impl Fn(&[u8]) -> Result<(), Error>,
    ) -> Result<Self, Error> {
        loop {
            self.0.try_reserve(STEP)?;
            if reader.take(STEP as u64).read_to_end(&mut self.0)? < STEP {
                return Ok(self);
            }
            check(&self)?;
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Drop for Bytes {
    fn drop(&mut self) {
        let len = self.len().min(MAX_KEY_FILE_LEN + 1);
        self.0[..len].zeroize();
    }
}
