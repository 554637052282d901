//! The signer's coins. Each set is hashed from her seed, her fresh bytes and the transcript so far.

use blstrs::Scalar;
use ringseal_scheme::internal::{Seed, Wiped};

use crate::{fault, slots::Slots, transcript::Transcript};

/// All that the coins depend on besides the transcript.
pub struct Source<'a> {
    pub seed: &'a Seed,
    pub fresh: &'a [u8; 32],
    /// The transcript binds the keys' arrangement only if the ring's prepared data is true.
    pub slots: &'a Slots,
}

pub struct BitCoins {
    /// `a`.
    pub masks: Wiped<Scalar>,
    /// `r_A`, `r_B`, `r_C` and `r_D`.
    pub blindings: Wiped<Scalar>,
}

impl Source<'_> {
    /// The transcript holds the ring and the subject.
    pub fn bit_coins(&self, transcript: &Transcript, rounds: usize) -> BitCoins {
        let mut coins = self.keyed_with(transcript);
        let coins = BitCoins {
            masks: Wiped::from_fn(rounds, |_| coins.scalar("a")),
            blindings: Wiped::from_fn(4, |_| coins.scalar("r")),
        };
        fault::site("bit coins", coins)
    }

    /// `ρ`. The transcript holds the tag and the commitments to the bits too.
    pub fn sum_coins(&self, transcript: &Transcript, rounds: usize) -> Wiped<Scalar> {
        let mut coins = self.keyed_with(transcript);
        fault::site("sum coins", Wiped::from_fn(rounds, |_| coins.scalar("rho")))
    }

    fn keyed_with(&self, transcript: &Transcript) -> Transcript {
        let mut coins = Transcript::new("dory coins");
        coins.absorb_bytes("seed", self.seed.expose());
        coins.absorb_bytes("fresh", self.fresh);
        coins.absorb_bytes("slots", self.slots.0.as_flattened());
        coins.absorb_bytes("transcript", &transcript.digest());
        coins
    }
}
