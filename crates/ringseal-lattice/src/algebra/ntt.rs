//! Products in `R_q`.
//!
//! `q` has no NTT, so products are taken over the integers, modulo three helper primes. A sum of
//! 64 products of any polynomials is below 2^75, an eighth of the primes' product, so nothing
//! here depends on an input being short. The primes have 26 bits, which leaves an `i32` room to
//! skip most reductions. Sizes in comments are multiples of the prime.

use super::{
    Poly, field,
    primes::{PRIME_BITS, PRIMES, PRODUCT_MOD_Q, Prime, ThreeLayers},
};
use crate::{
    params::DEGREE,
    simd::{Backend, LANES, Simd, dispatch},
    wiped::Wiped,
};

const VECTORS: usize = DEGREE / LANES;
/// The longest [`dot`].
pub const MAX_TERMS: usize = 64;

type Residues = [[i32; LANES]; VECTORS];

/// A polynomial's values at the roots of `X^128 + 1` modulo each prime, each below 4.75.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Spectrum([Residues; 3]);

impl Poly {
    pub fn transform(&self) -> Spectrum {
        transform_on(Backend::active(), self)
    }
}

pub fn transform_all(polys: &[Poly]) -> Wiped<Spectrum> {
    Wiped::from_fn(polys.len(), |i| polys[i].transform())
}

impl Spectrum {
    pub fn times(&self, other: &Self) -> Poly {
        dot(std::slice::from_ref(self), std::slice::from_ref(other))
    }
}

/// `Σ a_i·b_i`.
pub fn dot(a: &[Spectrum], b: &[Spectrum]) -> Poly {
    dot_on(Backend::active(), a, b)
}

pub(super) fn transform_on(backend: Backend, poly: &Poly) -> Spectrum {
    dispatch!(backend, |simd| {
        let mut spectrum = Spectrum::default();
        for (residues, prime) in spectrum.0.iter_mut().zip(&PRIMES) {
            Modulo { simd, prime }.forward(poly, residues);
        }
        spectrum
    })
}

pub(super) fn dot_on(backend: Backend, a: &[Spectrum], b: &[Spectrum]) -> Poly {
    assert!(a.len() == b.len() && a.len() <= MAX_TERMS);
    dispatch!(backend, |simd| {
        let mut sum = Spectrum::default();
        for (index, prime) in PRIMES.iter().enumerate() {
            let modulo = Modulo { simd, prime };
            modulo.accumulate(a, b, index, &mut sum.0[index]);
            modulo.inverse(&mut sum.0[index]);
        }
        recombine(&sum.0)
    })
}

/// The integer is `Σ y_i·P/p_i − k·P`, where `k` is the nearest integer to `Σ y_i/p_i`. That sum
/// is within an eighth of `k`, so 2^26 can stand in for each `p_i`.
#[inline(always)]
fn recombine(residues: &[Residues; 3]) -> Poly {
    let mut poly = Poly::ZERO;
    for (k, coefficient) in poly.0.iter_mut().enumerate() {
        let (mut plain, mut weighted) = (1 << (PRIME_BITS - 1), 0);
        for (residues, prime) in residues.iter().zip(&PRIMES) {
            let y = residues.as_flattened()[k];
            plain += y;
            weighted += i64::from(y) * i64::from(prime.cofactor);
        }
        let wraps = i64::from(plain >> PRIME_BITS);
        *coefficient = field::reduce_signed(weighted - wraps * i64::from(PRODUCT_MOD_Q));
    }
    poly
}

/// The pairs of vectors, and the twiddle for each, of three forward layers.
#[rustfmt::skip]
const BUTTERFLIES: [(usize, usize, usize); 12] = [
    (0, 4, 0), (1, 5, 0), (2, 6, 0), (3, 7, 0),
    (0, 2, 1), (1, 3, 1), (4, 6, 2), (5, 7, 2),
    (0, 1, 3), (2, 3, 4), (4, 5, 5), (6, 7, 6),
];

#[derive(Clone, Copy)]
struct Modulo<S> {
    simd: S,
    prime: &'static Prime,
}

impl<S: Simd> Modulo<S> {
    #[inline(always)]
    fn reduce(self, a: S::Wide) -> S::Narrow {
        self.simd.montgomery(a, self.prime.p, self.prime.p_inverse)
    }

    /// At most `1/2 + |a|/128`, since constants are centred.
    #[inline(always)]
    fn mul(self, a: S::Narrow, constant: [i32; LANES]) -> S::Narrow {
        let simd = self.simd;
        self.reduce(simd.mul_add(a, simd.load(constant), simd.zero()))
    }

    #[inline(always)]
    fn split(self, a: S::Narrow, b: S::Narrow, twiddle: [i32; LANES]) -> (S::Narrow, S::Narrow) {
        let twisted = self.mul(b, twiddle);
        (self.simd.add(a, twisted), self.simd.sub(a, twisted))
    }

    #[inline(always)]
    fn merge(self, a: S::Narrow, b: S::Narrow, twiddle: [i32; LANES]) -> (S::Narrow, S::Narrow) {
        (self.simd.add(a, b), self.mul(self.simd.sub(a, b), twiddle))
    }

    #[inline(always)]
    fn split_three_layers(self, v: &mut [S::Narrow; LANES], twiddles: &ThreeLayers) {
        for &(i, j, twiddle) in &BUTTERFLIES {
            (v[i], v[j]) = self.split(v[i], v[j], twiddles[twiddle]);
        }
    }

    /// Multiplies by `factor`, which leaves at most 0.7, so the layers leave at most 5.6.
    #[inline(always)]
    fn merge_three_layers(self, v: &mut [S::Narrow; LANES], factor: i32, twiddles: &ThreeLayers) {
        for x in &mut *v {
            *x = self.mul(*x, [factor; LANES]);
        }
        for &(i, j, twiddle) in BUTTERFLIES.iter().rev() {
            (v[i], v[j]) = self.merge(v[i], v[j], twiddles[twiddle]);
        }
    }

    /// The top layer leaves at most 1.5, and each of the other six adds at most 0.54.
    #[inline(always)]
    fn forward(self, poly: &Poly, out: &mut Residues) {
        let (simd, twiddles, one) = (self.simd, &self.prime.forward, [self.prime.one; LANES]);
        let input = poly.0.as_chunks().0;
        let mut halves = [[simd.load([0; LANES]); LANES]; 2];
        for i in 0..LANES {
            let low = self.mul(simd.load_signed(input[i]), one);
            let high = simd.load_signed(input[i + LANES]);
            (halves[0][i], halves[1][i]) = self.split(low, high, [twiddles.top; LANES]);
        }
        for (half, mut v) in halves.into_iter().enumerate() {
            self.split_three_layers(&mut v, &twiddles.outer[half]);
            v = simd.transpose(v);
            self.split_three_layers(&mut v, &twiddles.inner[half]);
            for i in 0..LANES {
                out[half * LANES + i] = simd.store(v[i]);
            }
        }
    }

    /// The sum is below `64·(4.75·2^26)² < 2^62.5`, and its reduction below 24.
    #[inline(always)]
    fn accumulate(self, a: &[Spectrum], b: &[Spectrum], index: usize, out: &mut Residues) {
        const AT_ONCE: usize = 4;
        let simd = self.simd;
        for first in (0..VECTORS).step_by(AT_ONCE) {
            let mut sums = [simd.zero(); AT_ONCE];
            for (a, b) in a.iter().zip(b) {
                for (i, sum) in sums.iter_mut().enumerate() {
                    let (a, b) = (a.0[index][first + i], b.0[index][first + i]);
                    *sum = simd.mul_add(simd.load(a), simd.load(b), *sum);
                }
            }
            for (i, sum) in sums.into_iter().enumerate() {
                out[first + i] = simd.store(self.reduce(sum));
            }
        }
    }

    /// Gives the `y_i` of [`recombine`], each below `16·0.55`.
    #[inline(always)]
    fn inverse(self, residues: &mut Residues) {
        let (simd, prime, twiddles) = (self.simd, self.prime, &self.prime.inverse);
        let mut halves = [[simd.load([0; LANES]); LANES]; 2];
        for (half, v) in halves.iter_mut().enumerate() {
            for i in 0..LANES {
                v[i] = simd.load(residues[half * LANES + i]);
            }
            self.merge_three_layers(v, prime.unscale, &twiddles.inner[half]);
            *v = simd.transpose(*v);
            self.merge_three_layers(v, prime.one, &twiddles.outer[half]);
        }
        for i in 0..LANES {
            let (low, high) = self.merge(halves[0][i], halves[1][i], [twiddles.top; LANES]);
            (residues[i], residues[i + LANES]) = (simd.store(low), simd.store(high));
        }
    }
}
