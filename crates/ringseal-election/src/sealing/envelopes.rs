//! Sharing σ among the trustees, with one X-Wing encapsulation to each.

use x_wing::{CIPHERTEXT_SIZE, ENCAPSULATION_RANDOMNESS_SIZE, KeyInit, TryDecapsulate};
use zeroize::Zeroizing;

use super::shamir::{self, Share};
use crate::{
    election::Election,
    trustee::{OpeningKey, PAPER_KEY},
    wire::{Coins, Secret, xor},
};

/// An encapsulation, and one trustee's share under its key.
pub const ENVELOPE_LEN: usize = CIPHERTEXT_SIZE + size_of::<Share>();
/// More than sealing or opening takes.
pub const STACK_USED: usize = 128 << 10;

/// The envelopes under the trustees' keys with one number. Those of a layer give its own trustee
/// σ itself, and are shares for the others only if enough others exist to skip her.
#[derive(Clone, Copy)]
pub struct Envelopes<'a> {
    pub election: &'a Election,
    pub key: usize,
}

impl Envelopes<'_> {
    fn threshold(self) -> usize {
        self.election.threshold().expect("the election is sealed")
    }

    /// The places of the trustees who get one.
    fn holders(self) -> std::ops::Range<usize> {
        match self.election.trustees().len() {
            all if self.key == PAPER_KEY || self.threshold() < all => 0..all,
            _ => self.key - 1..self.key,
        }
    }

    pub fn len(self) -> usize {
        self.holders().len() * ENVELOPE_LEN
    }

    pub fn make(self, sigma: &Share, coins: &mut Coins) -> Vec<u8> {
        let coefficients = coins.take((self.threshold() - 1) * size_of::<Share>());
        let mut envelopes = Vec::with_capacity(self.len());
        for holder in self.holders() {
            let own = coins.array::<ENCAPSULATION_RANDOMNESS_SIZE>();
            let public = self.election.trustees()[holder].encapsulation_key(self.key);
            let (encapsulation, pad) = public.encapsulate_deterministic((&*own).into());
            let share = match holder + 1 == self.key {
                true => Zeroizing::new(*sigma),
                false => shamir::share(sigma, coefficients.as_chunks().0, holder),
            };
            envelopes.extend_from_slice(&encapsulation);
            envelopes.extend(xor(&*share, &pad));
        }
        envelopes
    }

    /// What σ is if the envelopes are honest, which only making them again can show.
    pub fn recover(self, opener: &Opener, envelopes: &[u8]) -> Option<Secret> {
        let (envelopes, mut sigma) = (envelopes.as_chunks::<ENVELOPE_LEN>().0, Secret::default());
        for (trustee, key, factor) in &opener.0 {
            let (encapsulation, hidden) =
                envelopes[trustee - self.holders().start].split_first_chunk()?;
            let pad = key.try_decapsulate(encapsulation.into()).ok()?;
            let share = Zeroizing::new(Vec::from_iter(xor(hidden, &pad)));
            shamir::add(&mut sigma, share.as_array()?, *factor);
        }
        Some(sigma)
    }
}

/// Compares in constant time, since envelopes that were made again depend on a secret σ.
pub fn are_same(made: &[u8], found: &[u8]) -> bool {
    blake3::hash(made) == blake3::hash(found)
}

/// The keys of a threshold of trustees, or of a layer's own, each with its place and its Lagrange factor.
pub struct Opener(Vec<(usize, OpeningKey, u8)>);

impl Opener {
    /// Takes each trustee's place, and the seed of her key.
    pub fn new(seeds: &[(usize, Secret)]) -> Self {
        let trustees: Vec<_> = seeds.iter().map(|(trustee, _)| *trustee).collect();
        let with_factors = seeds.iter().zip(shamir::factors(&trustees));
        let key = |((trustee, seed), factor): (&(usize, Secret), u8)| {
            (*trustee, OpeningKey::new((&**seed).into()), factor)
        };
        Self(with_factors.map(key).collect())
    }
}

impl std::fmt::Debug for Opener {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Opener(..)")
    }
}
