//! Secret seeds.

use std::fmt;

use zeroize::Zeroizing;

use crate::{Error, entropy::entropy};

/// The secret key of every scheme. It is boxed so that a move leaves no copy, and wiped on drop.
pub struct Seed(Box<Zeroizing<([u8; 32], u8)>>);

impl Seed {
    pub fn generate() -> Result<Self, Error> {
        Ok(Self::from_bytes(&*entropy()?))
    }

    /// A seed of the scheme's first parameter set.
    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        let mut seed = Box::new(Zeroizing::new(([0; 32], 0)));
        seed.0.copy_from_slice(bytes);
        Self(seed)
    }

    pub fn in_parameter_set(mut self, index: u8) -> Self {
        self.0.1 = index;
        self
    }

    pub fn expose(&self) -> &[u8; 32] {
        &self.0.0
    }

    /// Which of the scheme's parameter sets expands it. Keys of all sets share a ring, so while
    /// signing this is a secret.
    pub fn parameter_set(&self) -> u8 {
        self.0.1
    }
}

impl Clone for Seed {
    fn clone(&self) -> Self {
        Self::from_bytes(self.expose()).in_parameter_set(self.parameter_set())
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}
