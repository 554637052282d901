//! The members' names, in the order of their keys.

use crate::{
    error::{Error, Result},
    format::{Cursor, check_name},
};

/// As in a binary ring: for each name, one byte of length and that many of UTF-8.
#[derive(Default)]
pub struct Names(Vec<u8>);

impl Names {
    pub fn from_binary(bytes: Vec<u8>, members: usize) -> Result<Self> {
        let mut cursor = Cursor(&bytes);
        for _ in 0..members {
            let &[len] = cursor.array()?;
            str::from_utf8(cursor.slice(len.into())?)
                .map_err(|_| Error::malformed("a member's name is not UTF-8"))?;
        }
        cursor.finish().map(|()| Self(bytes))
    }

    pub fn as_binary(&self) -> &[u8] {
        &self.0
    }

    pub fn push(&mut self, name: &str) -> Result<()> {
        check_name(name)?;
        self.0.try_reserve(1 + name.len())?;
        self.0.push(name.len() as u8);
        self.0.extend(name.as_bytes());
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        let mut cursor = Cursor(&self.0);
        std::iter::from_fn(move || {
            let &[len] = cursor.array().ok()?;
            str::from_utf8(cursor.slice(len.into()).ok()?).ok()
        })
    }
}
