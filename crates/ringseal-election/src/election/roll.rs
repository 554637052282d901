//! The members' names. The election's digest covers them, so that everyone sees one roll.

use std::{iter, sync::Arc};

use ringseal_core::{
    Fingerprint, Ring,
    extend::{Cursor, ensure_room},
};
use serde::Serialize;

use crate::{error::malformed, wire::put_counted};

/// One ring's names in the order of its keys, each after its length. Version 1 has none.
#[derive(Debug, Clone, Default)]
pub(crate) struct Roll(Arc<[u8]>);

/// One line of the roll.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Voter<'a> {
    /// Her ring's place in the election, from 1.
    pub ring: usize,
    /// What the organiser calls her. An election of version 1 has no names. Escape it before showing it.
    pub name: Option<&'a str>,
    /// Her key's, which she can compare with her own.
    pub fingerprint: Fingerprint,
}

impl Roll {
    pub fn of(ring: &Ring) -> ringseal_core::Result<Self> {
        let mut bytes = Vec::new();
        ring.for_each_member(|member| -> ringseal_core::Result<()> {
            bytes.try_reserve(4 + member.name.len())?;
            put_counted(&mut bytes, member.name);
            Ok(())
        })?;
        Self::from_bytes(&bytes, ring.members())
    }

    pub fn from_bytes(bytes: &[u8], members: usize) -> ringseal_core::Result<Self> {
        ensure_room(bytes.len())?;
        let roll = Self(bytes.into());
        let (count, len) = (roll.names()).fold((0, 0), |(count, len), name| {
            (count + 1, len + 4 + name.len())
        });
        match (count, len) == (members, bytes.len()) {
            true => Ok(roll),
            false => Err(malformed("the roll does not have one name for each key")),
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let mut cursor = Cursor(&self.0);
        iter::from_fn(move || str::from_utf8(cursor.counted().ok()?).ok())
    }
}
