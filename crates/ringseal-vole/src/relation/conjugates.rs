//! Rijndael's steps on wires.
//!
//! A byte `x` is held as its eight conjugates `x, x², … x^128`. Each is linear in the byte's bits,
//! so the S-box's affine map is linear in them, and its inversion is a product of seven.

use crate::{backend::Vector, gf256::conjugate};

/// Conjugate `j` is `x^(2^j)`.
pub type Byte<V> = [V; 8];

/// The map `x ↦ Σ factors[i]·x^(2^i) + constant`.
pub struct Affine {
    factors: [u8; 8],
    constant: u8,
}

/// What the S-box does after inverting.
pub const AFFINE: Affine = Affine {
    factors: [0x05, 0x09, 0xf9, 0x25, 0xf4, 0x01, 0xb5, 0x8f],
    constant: 0x63,
};

pub const INVERSE_AFFINE: Affine = Affine {
    factors: [0x05, 0xfe, 0x7f, 0x5a, 0x78, 0x59, 0xdb, 0x6e],
    constant: 0x05,
};

/// Conjugate `j` of a public byte.
#[inline(always)]
pub fn constant<V: Vector>(byte: u8, j: usize) -> V {
    V::splat(conjugate(byte, j))
}

impl Affine {
    /// Conjugate `j` of the image of `x`.
    #[inline(always)]
    pub fn apply<V: Vector>(&self, x: &Byte<V>, j: usize) -> V {
        let terms = (0..8).map(|i| (constant(self.factors[i], j), x[(i + j) % 8]));
        V::dot(terms) + constant(self.constant, j)
    }
}

#[inline(always)]
pub fn from_bits<V: Vector>(bits: &[V; 8]) -> Byte<V> {
    let mut byte = [bits[0]; 8];
    for (j, wire) in byte.iter_mut().enumerate() {
        *wire = *wire + V::dot((1..8).map(|i| (constant(1 << i, j), bits[i])));
    }
    byte
}

/// `x^254`. Each of its conjugates is the product of all the other conjugates of `x`.
#[inline(always)]
pub fn invert<V: Vector>(x: &Byte<V>) -> Byte<V> {
    let pairs = [x[0] * x[1], x[2] * x[3], x[4] * x[5], x[6] * x[7]];
    let halves = [pairs[0] * pairs[1], pairs[2] * pairs[3]];
    let mut inverse = *x;
    for pair in 0..4 {
        let other_pairs = pairs[pair ^ 1] * halves[(pair / 2) ^ 1];
        inverse[2 * pair] = x[2 * pair + 1] * other_pairs;
        inverse[2 * pair + 1] = x[2 * pair] * other_pairs;
    }
    inverse
}

/// MixColumns, on conjugate `j` of a column's bytes.
#[inline(always)]
pub fn mix<V: Vector>([a, b, c, d]: [V; 4], j: usize) -> [V; 4] {
    let (two, sum) = (constant::<V>(2, j), a + b + c + d);
    let (ab, bc, cd) = (two * (a + b), two * (b + c), two * (c + d));
    [
        a + sum + ab,
        b + sum + bc,
        c + sum + cd,
        d + sum + ab + bc + cd,
    ]
}

/// Its inverse, which is MixColumns after the circulant matrix (5, 0, 4, 0).
#[inline(always)]
pub fn unmix<V: Vector>([a, b, c, d]: [V; 4], j: usize) -> [V; 4] {
    let four = constant::<V>(4, j);
    let (even, odd) = (four * (a + c), four * (b + d));
    mix([a + even, b + odd, c + even, d + odd], j)
}
