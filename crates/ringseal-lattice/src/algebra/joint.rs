//! The transform modulo the first two primes at once. Their product fits a word of 64 bits, so without
//! vectors this takes little more than one of them alone.

use std::{array::from_fn, hint::black_box};

use super::{
    moduli::{MODULI, ROOTS, power},
    ntt::Residues,
    primes::twiddle,
};
use crate::{
    params::DEGREE,
    simd::{SIDE, SQUARE, unrolled},
};

pub const BOTH: i64 = (MODULI[0] * MODULI[1]) as i64;

/// A centred constant, and its fraction of the modulus in units of 2^-64.
#[derive(Clone, Copy)]
struct Factor {
    value: i64,
    fraction: i64,
}

impl Factor {
    const fn new(value: i64, modulus: i64) -> Self {
        let value = (value + modulus / 2) % modulus - modulus / 2;
        let fraction = (((value as i128) << 64) / modulus as i128) as i64;
        Self { value, fraction }
    }

    /// By Shoup's method, which leaves at most `1 + |a| / 2^64` times the modulus.
    #[inline(always)]
    fn times(self, a: i64, modulus: i64) -> i64 {
        let quotient = (i128::from(a).wrapping_mul(self.fraction.into()) >> 64) as i64;
        (a.wrapping_mul(self.value)).wrapping_sub(quotient.wrapping_mul(modulus))
    }
}

/// For each node of the splitting tree, the one number that is its twiddle modulo both primes.
static TWIDDLES: [Factor; DEGREE] = {
    let ([p, q, _], mut all, mut node) = (MODULI, [Factor::new(0, BOTH); DEGREE], 1);
    while node < DEGREE {
        let (a, b) = (
            twiddle(node as u8, ROOTS[0], p),
            twiddle(node as u8, ROOTS[1], q),
        );
        let multiple = (b + q - a % q) * power(p, q - 2, q) % q;
        all[node] = Factor::new((a + multiple * p) as i64, BOTH);
        node += 1;
    }
    all
};

#[inline(always)]
fn split(a: i64, b: i64, node: usize) -> (i64, i64) {
    let twisted = TWIDDLES[node].times(b, BOTH);
    (a + twisted, a - twisted)
}

#[inline(always)]
fn split_three_layers(mut v: [i64; SIDE], node: usize) -> [i64; SIDE] {
    unrolled!(depth in [0, 1, 2] {
        unrolled!(pair in [0, 1, 2, 3] {
            let gap = 4 >> depth;
            let i = pair + pair / gap * gap;
            (v[i], v[i + gap]) = split(v[i], v[i + gap], (node << depth) + pair / gap);
        });
    });
    v
}

/// Congruent to [`Modulo::forward`](super::ntt::Modulo::forward) for each of the two.
pub fn forward(poly: &Residues, out: [&mut Residues; 2]) {
    let mut values = [0; DEGREE];
    for low in 0..SQUARE {
        let high = low + SQUARE;
        (values[low], values[high]) = split(poly[low].into(), poly[high].into(), 1);
    }
    for (square, values) in values.as_chunks_mut::<SQUARE>().0.iter_mut().enumerate() {
        // Seeing a negative twiddle, the compiler would take three products for the high word of one.
        let node = 2 + black_box(square) % 2;
        for column in 0..SIDE {
            let v = split_three_layers(from_fn(|row| values[SIDE * row + column]), node);
            unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] { values[SIDE * row + column] = v[row] });
        }
        for (row, &v) in values.as_chunks().0.iter().enumerate() {
            let v = split_three_layers(v, SIDE * (2 + square) + row);
            unrolled!(column in [0, 1, 2, 3, 4, 5, 6, 7] {
                let at = SQUARE * square + SIDE * column + row;
                (out[0][at], out[1][at]) = (residue::<0>(v[column]), residue::<1>(v[column]));
            });
        }
    }
}

#[inline(always)]
fn residue<const PRIME: usize>(a: i64) -> i32 {
    const { Factor::new(1, MODULI[PRIME] as i64) }.times(a, MODULI[PRIME] as i64) as i32
}
