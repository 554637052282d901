//! Secret seeds and the system's randomness.

use std::fmt;

use rand::{TryRng, rngs::SysRng};
use zeroize::Zeroizing;

use crate::Error;

/// 32 fresh bytes from the operating system.
pub fn entropy() -> Result<Zeroizing<[u8; 32]>, Error> {
    let mut bytes = Zeroizing::new([0; 32]);
    SysRng
        .try_fill_bytes(&mut *bytes)
        .map_err(|cause| Error::Randomness(cause.to_string()))?;
    Ok(bytes)
}

/// The secret key of every scheme. It is boxed so that a move leaves no copy, and wiped on drop.
pub struct Seed(Box<Zeroizing<[u8; 32]>>);

impl Seed {
    pub fn generate() -> Result<Self, Error> {
        Ok(Self::from_bytes(&*entropy()?))
    }

    pub fn from_bytes(bytes: &[u8; 32]) -> Self {
        let mut seed = Box::new(Zeroizing::new([0; 32]));
        seed.copy_from_slice(bytes);
        Self(seed)
    }

    pub fn expose(&self) -> &[u8; 32] {
        &self.0
    }
}

impl Clone for Seed {
    fn clone(&self) -> Self {
        Self::from_bytes(self.expose())
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}
