//! Secret keys, public keys, and the keys of a ring as they stream past.

use std::sync::LazyLock;

use ringseal_scheme::{
    Error,
    internal::{Ring, Scheme, Seed},
};

use crate::{
    algebra::{Poly, Spectrum, dot, transform_all},
    expand::uniform_row,
    hash::digest,
    internal::Lattice,
    params::{ARITY, DEGREE, KEY_BYTES, KEY_POLYS, Q},
    simd::{Backend, dispatch},
    wiped::Wiped,
};

/// `a`, under which every public key is made.
pub static KEY_ROW: LazyLock<Wiped<Spectrum>> =
    LazyLock::new(|| transform_all(&uniform_row("key", b"", 0, KEY_POLYS)));

/// The binary vector `s`.
pub fn secret(seed: &Seed) -> Wiped<Poly> {
    let bits: [u8; KEY_POLYS * DEGREE / 8] = digest("secret", &[seed.expose()]);
    Wiped::from_fn(KEY_POLYS, |i| {
        Poly::from_fn(|k| u32::from(bits[(i * DEGREE + k) / 8] >> (k % 8) & 1))
    })
}

/// `a·s`.
pub fn public_key(secret: &[Poly]) -> Poly {
    dot(&KEY_ROW, &transform_all(secret))
}

#[inline(always)]
fn decode(bytes: &[u8; KEY_BYTES], key: &mut Poly) -> Result<(), Error> {
    let mut largest = 0;
    for (coefficient, word) in key.0.iter_mut().zip(bytes.as_chunks().0) {
        *coefficient = u32::from_le_bytes(*word);
        largest = largest.max(*coefficient);
    }
    match largest {
        0 => Err(Error::BadKey(
            "it is all zero, so anyone could sign with it",
        )),
        1..Q => Ok(()),
        _ => Err(Error::BadKey("a coefficient is not below the modulus")),
    }
}

pub fn check(bytes: &[u8]) -> Result<&[u8; KEY_BYTES], Error> {
    let bytes = (bytes.try_into()).map_err(|_| Error::BadKey("it is not 512 bytes long"))?;
    decode(bytes, &mut Poly::default())?;
    Ok(bytes)
}

/// One checked pass over `ring`, a group of the tree at a time, which stays in the nearest cache.
pub fn pass(ring: &Ring, mut each: impl FnMut(&[Poly])) -> Result<(), Error> {
    ring.check_scheme(Lattice.info())?;
    let mut keys = vec![Poly::ZERO; ARITY];
    ring.pass(&mut |block| {
        for group in block.as_chunks().0.chunks(ARITY) {
            for (bytes, key) in group.iter().zip(&mut keys) {
                dispatch!(Backend::active(), |_| decode(bytes, key))?;
            }
            #[cfg(test)]
            crate::testing::strike("group of keys", &mut keys);
            each(&keys[..group.len()]);
        }
        Ok(())
    })
}
