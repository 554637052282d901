//! The signer's randomness.

use ringseal_scheme::internal::Seed;
use subtle::{Choice, ConstantTimeEq};
use zeroize::Zeroizing;

use super::{stream::Stream, tables};
use crate::{algebra::Poly, hash::digest, projection::packed, transcript::Stated, wiped::Wiped};

/// What all of a signing's coins come from. It is unpredictable if the seed or the fresh bytes are.
pub struct Source(Zeroizing<[u8; 32]>);

impl Source {
    /// It takes `w` because a fault can turn that into another valid witness, which must not get
    /// the same `r`. Nor must a signing with damaged tables.
    pub fn new(seed: &Seed, fresh: &[u8; 32], statement: &Stated, witness: &[Poly]) -> Self {
        let bits = packed(witness);
        let bits = Wiped::from_fn(bits.len(), |i| bits[i].to_le_bytes());
        let mut fresh = Zeroizing::new(*fresh);
        for (byte, damage) in fresh.iter_mut().zip(tables::damage().to_le_bytes()) {
            *byte ^= damage;
        }
        let parts = [
            seed.expose(),
            &*fresh,
            statement.as_bytes(),
            bits.as_flattened(),
        ];
        let source = Zeroizing::new(digest("coins", &parts));
        #[cfg(test)]
        let source = crate::testing::struck("source", source);
        Self(source)
    }

    pub fn ct_eq(&self, other: &Self) -> Choice {
        self.0.ct_eq(&*other.0)
    }

    /// A stream that no other step or try shares.
    ///
    /// If the fresh bytes repeat and a fault changes the transcript so far, the masks change with
    /// it: one mask under two challenges would give away the key. Each run of a try derives its
    /// own copy of the cipher's key, so that no one fault makes both runs' masks guessable.
    pub fn stream(&self, transcript: &[u8], attempt: usize) -> Stream {
        let key = Zeroizing::new(digest("step coins", &[&*self.0, transcript]));
        #[cfg(test)]
        let key = crate::testing::struck("step key", key);
        Stream::new(&key, attempt)
    }
}
