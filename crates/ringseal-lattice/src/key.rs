//! Secret keys, public keys, and the keys of a ring as they stream past.

use std::sync::LazyLock;

use ringseal_scheme::{
    Error,
    internal::{ALL_LINK_KINDS, BLOCK_KEYS, Info, Ring, Seed},
};

use crate::{
    algebra::{Packed, Poly, Spectrum, dot, transform_all},
    expand::uniform_row,
    hash::digest,
    params::{ARITY, DEGREE, KEY_POLYS, MAX_MEMBERS, Q},
    simd::{Backend, dispatch, largest_half},
    wiped::Wiped,
};

pub static INFO: Info = Info {
    name: "lattice",
    id: 1,
    max_members: MAX_MEMBERS,
    max_dimension: None,
    links_by: ALL_LINK_KINDS,
    post_quantum: true,
    foreign_keys: None,
    prepares: false,
    flaw: None,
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
fn check_coefficients(key: &Packed) -> Result<(), Error> {
    const { assert!(Q >> 16 == 0xffff) };
    // Halves of words settle nearly every key, and more processors compare those side by side.
    if (1..u16::MAX).contains(&largest_half(key.as_chunks().0)) {
        return Ok(());
    }
    let mut largest = 0;
    for word in key.as_chunks().0 {
        largest = largest.max(u32::from_le_bytes(*word));
    }
    match largest {
        0 => Err(Error::BadKey(
            "it is all zero, so anyone could sign with it",
        )),
        1..Q => Ok(()),
        _ => Err(Error::BadKey("a coefficient is not below the modulus")),
    }
}

pub fn check(bytes: &[u8]) -> Result<&Packed, Error> {
    let key = (bytes.try_into()).map_err(|_| Error::BadKey("it is not 512 bytes long"))?;
    check_coefficients(key).map(|()| key)
}

/// One checked pass over `ring`. Each block but the last is a whole number of the tree's groups.
/// `each` sees a block before its keys are checked, so that its arithmetic hides the wait for memory.
pub fn pass(ring: &Ring, mut each: impl FnMut(&[Packed])) -> Result<(), Error> {
    const { assert!(BLOCK_KEYS.is_multiple_of(ARITY)) };
    ring.check_scheme(&INFO)?;
    ring.pass(&mut |block| {
        let keys = block.as_chunks().0;
        each(keys);
        dispatch!(Backend::active(), |_| {
            for key in keys {
                check_coefficients(key)?;
            }
            Ok(())
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_passes_exactly_when_it_is_reduced_and_not_zero() {
        for word in [
            0,
            1,
            0xffff,
            1 << 16,
            1 << 31,
            0xfffe_fffe,
            0xffff_0000,
            Q - 1,
            Q,
            u32::MAX,
        ] {
            for (at, others) in [(0, 0), (DEGREE - 1, 0), (77, 5)] {
                let key = Poly::from_fn(|k| if k == at { word } else { others });
                assert_eq!(
                    check(&key.to_bytes()).is_ok(),
                    word < Q && word | others != 0
                );
            }
        }
    }
}
