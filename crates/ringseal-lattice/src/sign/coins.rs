//! The signer's randomness.

use ringseal_scheme::internal::Seed;
use zeroize::Zeroizing;

use crate::{
    hash::{Streams256, digest},
    transcript::Stated,
};

/// Hedged: it is unpredictable if either the key or the system's randomness is, and a stuck
/// random source can only repeat a whole proof, never a mask under another challenge.
pub struct Coins(Zeroizing<[u8; 32]>);

#[derive(Clone, Copy)]
pub enum Use {
    Commitment,
    ProjectionMask,
    ProjectionTest,
    ResponseMask,
    ResponseTest,
}

impl Coins {
    pub fn new(seed: &Seed, fresh: &[u8; 32], statement: &Stated) -> Self {
        let parts: [&[u8]; 3] = [seed.expose(), fresh, statement.as_bytes()];
        Self(Zeroizing::new(digest("coins", &parts)))
    }

    /// Streams that no other use or try shares.
    pub fn streams(&self, purpose: Use, attempt: usize) -> Streams256 {
        let label = match purpose {
            Use::Commitment => "coins: commitment",
            Use::ProjectionMask => "coins: projection mask",
            Use::ProjectionTest => "coins: projection test",
            Use::ResponseMask => "coins: response mask",
            Use::ResponseTest => "coins: response test",
        };
        Streams256::new(label, &*self.0, |way| (attempt, way))
    }

    pub fn word(&self, purpose: Use, attempt: usize) -> u64 {
        self.streams(purpose, attempt).squeeze()[0][0]
    }
}
