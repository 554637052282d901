//! What a trustee's key remembers, so that it serves for one box of one election.

use ringseal_core::{Hash, extend::Cursor};

use super::public::MAX_LAYERS;
use crate::{
    error::{Error, Result},
    wire::{put_list, take_hash, take_list},
};

/// The close, and at most two steps for each layer.
const MAX_HISTORY: usize = 1 + 2 * MAX_LAYERS;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Record {
    pub election: Hash,
    /// The box's digest after the close and after each step, as far as the key has acted.
    pub history: Vec<Hash>,
    pub has_released: bool,
}

impl Record {
    /// The record after one more act, unless that act is on another election or another history.
    /// Two shuffles of lists that differ by one ballot would show whose it is.
    pub fn joined(earlier: Option<&Self>, act: Self) -> Result<Self> {
        let Some(earlier) = earlier else {
            return Ok(act);
        };
        if earlier.election != act.election {
            return Err(Error::ReleasedKey(format!(
                "this key has served in another election, {}, so it keeps no secret in this one: hold the vote again with new keys",
                earlier.election
            )));
        }
        let mut pairs = earlier.history.iter().zip(&act.history);
        if let Some((recorded, _)) = pairs.find(|(recorded, given)| recorded != given) {
            return Err(Error::ReleasedKey(match earlier.has_released {
                true => format!(
                    "this key has released the box {}, and releases no other: whoever made a second box may have read the ballots first",
                    earlier.history.last().unwrap_or(recorded)
                ),
                false => format!(
                    "this key has acted on the box {recorded}, and this box has another history: acting on both could show how someone voted"
                ),
            }));
        }
        let has_released = earlier.has_released || act.has_released;
        let longer = std::cmp::max_by_key(earlier.clone(), act, |it| it.history.len());
        Ok(Self {
            has_released,
            ..longer
        })
    }

    /// The record once a box with this `history` has gone on by `step`, unless this key has seen it go another way.
    pub fn with_step(&self, mut history: Vec<Hash>, step: Hash) -> Result<Self> {
        history.push(step);
        Self::joined(Some(self), Self { history, ..*self })
    }

    pub fn put(&self, out: &mut Vec<u8>) {
        out.extend(self.election.0);
        put_list(out, &self.history, |digest, out| out.extend(digest.0));
        out.push(self.has_released.into());
    }

    pub fn take(cursor: &mut Cursor) -> ringseal_core::Result<Self> {
        Ok(Self {
            election: take_hash(cursor)?,
            history: take_list(cursor, MAX_HISTORY, take_hash)?,
            has_released: *cursor.array()? != [0],
        })
    }
}
