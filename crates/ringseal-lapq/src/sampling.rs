//! Hashing, and Dilithium's samplers (FIPS 204, section 7.3).

use std::array;

use ringseal_scheme::internal::declassified;
use shake::{ExtendableOutput, Shake, Shake256, Update, XofReader};
use zeroize::Zeroizing;

use crate::{
    algebra::{Matrix, NttPoly, NttVector, Vector, subtract},
    ntt,
    packing::{MASK_BITS, from_gamma_1, unpack},
    params::{DEGREE, ETA, Q, TAU},
};

const SHAKE_128: usize = 168;
const SHAKE_256: usize = 136;

/// What the samplers of secrets start from.
pub type SecretSeed = Zeroizing<[u8; 64]>;

fn absorb<const RATE: usize>(parts: &[&[u8]]) -> Shake<RATE> {
    let mut hash = Shake::default();
    parts.iter().for_each(|part| hash.update(part));
    hash
}

/// SHAKE256 of this scheme's label, `purpose` and `parts`. No purpose is a prefix of another.
pub fn hash(purpose: &str, parts: &[&[u8]]) -> Shake256 {
    absorb(&[&[b"ringseal-1 lapq ", purpose.as_bytes()], parts].concat())
}

pub fn read<const LEN: usize>(stream: &mut impl XofReader) -> [u8; LEN] {
    let mut bytes = [0; LEN];
    stream.read(&mut bytes);
    bytes
}

/// The first bytes of `hash`.
pub fn finish<const LEN: usize>(hash: Shake256) -> [u8; LEN] {
    read(&mut hash.finalize_xof())
}

/// `ExpandA`: a uniform matrix. `rho` is public.
pub fn expand_a(rho: &[u8; 32]) -> Matrix {
    Matrix(array::from_fn(|row| {
        NttVector(Vector::from_polys(|column, poly| {
            let mut stream = absorb::<SHAKE_128>(&[rho, &[column as u8, row as u8]]).finalize_xof();
            let mut filled = 0;
            while filled < DEGREE {
                for &[low, middle, high] in read::<SHAKE_128>(&mut stream).as_chunks().0 {
                    let candidate = u32::from_le_bytes([low, middle, high & 0x7f, 0]);
                    if candidate < Q && filled < DEGREE {
                        poly[filled] = candidate;
                        filled += 1;
                    }
                }
            }
        }))
    }))
}

fn secret_stream(seed: &SecretSeed, nonce: usize) -> impl XofReader {
    absorb::<SHAKE_256>(&[&seed[..], &(nonce as u16).to_le_bytes()]).finalize_xof()
}

/// A vector in `S_η`, as in `ExpandS`, from four nonces that start at `first`.
pub fn expand_s(seed: &SecretSeed, first: usize) -> Vector {
    Vector::from_polys(|index, poly| {
        let mut stream = secret_stream(seed, first + index);
        let mut filled = 0;
        while filled < DEGREE {
            let block = Zeroizing::new(read::<SHAKE_256>(&mut stream));
            for nibble in block.iter().flat_map(|byte| [byte & 15, byte >> 4]) {
                // Public: which draws are thrown away says nothing about those that are kept.
                if filled < DEGREE && declassified((nibble + 1) >> 4) == 0 {
                    poly[filled] = nibble.into();
                    filled += 1;
                }
            }
        }
        for x in poly {
            // `13·x >> 6` is `x / 5` below 15.
            *x = subtract(ETA, *x - 5 * ((13 * *x) >> 6));
        }
    })
}

/// `ExpandMask`: a vector in `(−γ1, γ1]`, from four nonces that start at `kappa`.
pub fn expand_mask(seed: &SecretSeed, kappa: usize) -> Vector {
    Vector::from_polys(|index, poly| {
        let mut stream = secret_stream(seed, kappa + index);
        let bytes = Zeroizing::new(read::<{ DEGREE / 8 * MASK_BITS }>(&mut stream));
        unpack::<MASK_BITS>(&*bytes, poly);
        poly.iter_mut().for_each(|x| *x = from_gamma_1(*x));
    })
}

/// `SampleInBall`: the challenge polynomial, with `τ` coefficients of `±1`.
pub fn sample_in_ball_vartime(c: &[u8; 32]) -> NttPoly {
    let mut stream = absorb::<SHAKE_256>(&[c]).finalize_xof();
    let mut signs = u64::from_le_bytes(read(&mut stream));
    let mut poly = [0; DEGREE];
    for last in DEGREE - TAU..DEGREE {
        let place = loop {
            let [candidate] = read(&mut stream).map(usize::from);
            if candidate <= last {
                break candidate;
            }
        };
        poly[last] = poly[place];
        poly[place] = if signs & 1 == 0 { 1 } else { Q - 1 };
        signs >>= 1;
    }
    ntt::forward(&mut poly);
    NttPoly(poly)
}
