//! All that a verifier needs of a ring, and verification against it.

use std::io;

use blstrs::Gt;
use ringseal_scheme::{Error, Invalid, RingDigest, internal::Verdict};

use crate::{
    algebra::{G1, G2, pair_vartime},
    constants::MAX_ROUNDS,
    generators::padding,
    signature::Proof,
    tag::{Subject, hash_tag},
    transcript::Transcript,
    wire::{Wire, take},
};

const VERSION: u8 = 1;

/// Its size does not depend on the ring's.
#[derive(Clone)]
pub struct Summary {
    /// The ring has `2^rounds` slots.
    pub rounds: usize,
    pub digest: RingDigest,
    /// The paper's `A₀ = ⟨keys, Γ̃⟩`, padding included.
    pub keys: Gt,
}

impl Summary {
    /// `keys` are [padded](pad), and as many as the generators.
    pub fn new(digest: RingDigest, keys: &[G1], generators: &[G2]) -> Self {
        Self {
            rounds: keys.len().ilog2() as usize,
            digest,
            keys: pair_vartime(keys, generators),
        }
    }

    pub fn slots(&self) -> usize {
        1 << self.rounds
    }

    /// The start of every proof's transcript.
    pub fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::new("proof");
        transcript.absorb("ring", self);
        transcript
    }

    pub fn verify(&self, subject: &Subject, proof: &[u8]) -> Verdict {
        let proof = Proof::decode(proof, self.rounds).ok_or(Invalid::Format)?;
        self.verify_decoded(subject, &proof)
    }

    pub fn verify_decoded(&self, subject: &Subject, proof: &Proof) -> Verdict {
        let Proof { membership, tag } = proof;
        let commitment = membership.head.announcement.commitment;
        let mut transcript = self.transcript();
        if membership.verify(&mut transcript, self) && tag.verify(transcript, subject, commitment) {
            Ok(hash_tag(&tag.tag))
        } else {
            Err(Invalid::Challenge)
        }
    }

    /// Reads a summary from the front of stored prepared data.
    pub fn load(input: &mut &[u8]) -> Result<Self, Error> {
        if input.first().is_some_and(|&version| version > VERSION) {
            return Err(bad_prepared("is of a newer version"));
        }
        Self::read(input).ok_or_else(|| bad_prepared("is damaged"))
    }
}

impl Wire for Summary {
    fn write(&self, output: &mut Vec<u8>) {
        output.extend([VERSION, self.rounds as u8]);
        output.extend(self.digest.as_bytes());
        self.keys.write(output);
    }

    fn read(input: &mut &[u8]) -> Option<Self> {
        let &[VERSION, rounds] = take(input)? else {
            return None;
        };
        Some(Self {
            rounds: Some(rounds.into()).filter(|rounds| (1..=MAX_ROUNDS).contains(rounds))?,
            digest: RingDigest::from_bytes(*take(input)?),
            keys: Gt::read(input)?,
        })
    }
}

pub fn bad_prepared(cause: &str) -> Error {
    let cause = format!("its prepared data {cause}");
    Error::RingRead(io::Error::new(io::ErrorKind::InvalidData, cause))
}

/// Fills the slots after the last key, up to a power of two.
pub fn pad(mut keys: Vec<G1>) -> Vec<G1> {
    keys.extend((keys.len()..keys.len().next_power_of_two()).map(padding));
    keys
}
