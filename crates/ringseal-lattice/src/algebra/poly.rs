//! Polynomials by their coefficients.

use std::{
    array::from_fn,
    ops::{Add, AddAssign, Neg, Sub, SubAssign},
};

use super::field;
use crate::{
    params::DEGREE,
    simd::{Backend, Simd, dispatch, steps},
};

/// Coefficients in `[0, q)`, lowest first.
///
/// `==` takes variable time, so it is for public values.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(test, derive(Debug))]
#[repr(align(32))]
pub struct Poly(pub [u32; DEGREE]);

/// A polynomial as little-endian words, which is how a ring holds its keys.
pub type Packed = [u8; 4 * DEGREE];

impl Poly {
    pub const ZERO: Self = Self([0; DEGREE]);
    pub const ONE: Self = Self::monomial(0, 1);

    pub fn from_fn(coefficient: impl FnMut(usize) -> u32) -> Self {
        Self(from_fn(coefficient))
    }

    /// `coefficient·X^power`, for a public `power`.
    pub const fn monomial(power: usize, coefficient: u32) -> Self {
        let mut poly = Self::ZERO;
        poly.0[power] = coefficient;
        poly
    }

    #[inline(always)]
    pub fn map(&self, f: impl Fn(u32) -> u32) -> Self {
        self.zip(self, move |x, _| f(x))
    }

    #[inline(always)]
    pub fn zip(&self, other: &Self, f: impl Fn(u32, u32) -> u32) -> Self {
        let mut result = *self;
        result.update(other, f);
        result
    }

    #[inline(never)]
    pub fn update(&mut self, other: &Self, f: impl Fn(u32, u32) -> u32) {
        dispatch!(Backend::active(), |_| update_words(
            &mut self.0,
            &other.0,
            f
        ));
    }

    pub fn scaled(&self, factor: u32) -> Self {
        self.map(move |x| field::mul(x, factor))
    }

    /// `σ`, which maps `X` to `X^-1`.
    pub fn conjugate(&self) -> Self {
        dispatch!(Backend::active(), |_| {
            let mut result = *self;
            for k in 1..DEGREE {
                result.0[k] = field::sub(0, self.0[DEGREE - k]);
            }
            result
        })
    }

    /// Times `X^64`.
    pub fn half_turned(&self) -> Self {
        let (mut result, negated) = (Self::ZERO, -*self);
        result.0[..DEGREE / 2].copy_from_slice(&negated.0[DEGREE / 2..]);
        result.0[DEGREE / 2..].copy_from_slice(&self.0[..DEGREE / 2]);
        result
    }

    /// The sum of the coefficients.
    pub fn total(&self) -> u32 {
        field::reduce(self.0.iter().map(|&x| u64::from(x)).sum())
    }

    /// `bytes` are reduced.
    pub fn from_bytes(bytes: &Packed) -> Self {
        Self::from_fn(|k| u32::from_le_bytes(bytes.as_chunks().0[k]))
    }

    pub fn to_bytes(self) -> Packed {
        let mut bytes = [0; 4 * DEGREE];
        for (word, x) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            *word = x.to_le_bytes();
        }
        bytes
    }
}

/// As arguments, the two are known not to overlap, which lets the loop be vectorised.
#[inline(always)]
fn update_words(a: &mut [u32; DEGREE], b: &[u32; DEGREE], f: impl Fn(u32, u32) -> u32) {
    for (a, &b) in a.iter_mut().zip(b) {
        *a = f(*a, b);
    }
}

impl Default for Poly {
    fn default() -> Self {
        Self::ZERO
    }
}

impl AsMut<[u32]> for Poly {
    fn as_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }
}

impl Add for Poly {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.zip(&other, field::add)
    }
}

impl AddAssign<&Self> for Poly {
    fn add_assign(&mut self, other: &Self) {
        self.update(other, field::add);
    }
}

impl Sub for Poly {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.zip(&other, field::sub)
    }
}

impl SubAssign<&Self> for Poly {
    fn sub_assign(&mut self, other: &Self) {
        self.update(other, field::sub);
    }
}

impl Neg for Poly {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// `Σ weights_i·vectors_i`.
pub fn combine(weights: &[u32], vectors: &[Poly]) -> Poly {
    let mut sum = Poly::ZERO;
    for (vector, &weight) in vectors.iter().zip(weights) {
        sum.update(vector, move |sum, x| {
            field::reduce(u64::from(sum) + u64::from(weight) * u64::from(x))
        });
    }
    sum
}

/// The inner product of the centred coefficients, over the integers.
pub fn inner_product(a: &[Poly], b: &[Poly]) -> i128 {
    assert_eq!(a.len(), b.len());
    // Products are made positive and summed in halves, which vector instructions can do.
    const BIAS: i64 = 1 << 62;
    let (low, high) = dispatch!(Backend::active(), |_| {
        let (mut low, mut high) = (0, 0);
        for (a, b) in a.iter().zip(b) {
            for k in 0..DEGREE {
                let product = i64::from(field::centre(a.0[k])) * i64::from(field::centre(b.0[k]));
                low += (product + BIAS) as u64 & u64::from(u32::MAX);
                high += (product + BIAS) as u64 >> 32;
            }
        }
        (low, high)
    });
    (i128::from(high) << 32) + i128::from(low) - i128::from(BIAS) * (a.len() * DEGREE) as i128
}

pub(super) const SHORT_POLYS: usize = 64;

/// [`inner_product`], faster, for at most [`SHORT_POLYS`] with coefficients below 2^24 in size.
pub fn short_inner_product(a: &[Poly], b: &[Poly]) -> i64 {
    assert!(a.len() == b.len() && a.len() <= SHORT_POLYS);
    dispatch!(Backend::active(), |simd| short_inner_product_on(simd, a, b))
}

#[inline(always)]
pub(super) fn short_inner_product_on<S: Simd>(simd: S, a: &[Poly], b: &[Poly]) -> i64 {
    let mut sum = simd.zero();
    for (a, b) in a.iter().zip(b) {
        for at in steps(DEGREE, S::LANES) {
            sum = simd.mul_add(
                simd.load_signed(&a.0[at..]),
                simd.load_signed(&b.0[at..]),
                sum,
            );
        }
    }
    simd.sum(sum)
}

pub fn squared_norm(a: &[Poly]) -> i128 {
    inner_product(a, a)
}
