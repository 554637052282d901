//! The system's randomness.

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
