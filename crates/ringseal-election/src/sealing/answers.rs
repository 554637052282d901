//! Sealing a voter's marks until a threshold of trustees releases them.

use ringseal_core::Hash;
use ringseal_scheme::internal::{Seed, with_wiped_stack};

use super::{
    envelopes::{Envelopes, Opener, STACK_USED, are_same},
    shamir::Share,
};
use crate::{
    election::Election,
    trustee::PAPER_KEY,
    wire::{Coins, Version, xor},
};

/// Ties sealed marks to one voter's tag, so that nobody can cast another's as her own.
#[derive(Clone, Copy)]
pub struct Sealing<'a> {
    pub election: &'a Election,
    pub tag: Hash,
    /// 0 on a paper, which has none.
    pub revision: u32,
}

impl Sealing<'_> {
    /// The encrypted marks, and then an envelope for each trustee. The same marks give the same
    /// bytes, so voting twice alike makes a copy and not a conflict.
    pub fn seal(self, voter: &Seed, marks: &[u8]) -> Vec<u8> {
        with_wiped_stack::<STACK_USED, _>(|| {
            let (election, revision) = (self.election.digest().0, self.revision.to_le_bytes());
            let sigma =
                Version::One.secret("sigma", &[voter.expose(), &election, &revision, marks]);
            let mut coins = self.coins(&sigma);
            let envelopes = self.envelopes().make(&sigma, &mut coins);
            xor(marks, &coins.take(marks.len()))
                .chain(envelopes)
                .collect()
        })
    }

    /// The marks, unless they were not sealed by the rules. `sealed` has the right length.
    pub fn open(self, opener: &Opener, sealed: &[u8]) -> Option<Vec<u8>> {
        let (encrypted, envelopes) = sealed.split_at(self.election.marks_len());
        let sigma = self.envelopes().recover(opener, envelopes)?;
        let mut coins = self.coins(&sigma);
        are_same(&self.envelopes().make(&sigma, &mut coins), envelopes)
            .then(|| xor(encrypted, &coins.take(encrypted.len())).collect())
    }

    fn coins(self, sigma: &Share) -> Coins {
        let (election, revision) = (self.election.digest().0, self.revision.to_le_bytes());
        Version::One.coins("sealing", &[sigma, &election, &self.tag.0, &revision])
    }

    fn envelopes(&self) -> Envelopes<'_> {
        let (election, key) = (self.election, PAPER_KEY);
        Envelopes { election, key }
    }
}
