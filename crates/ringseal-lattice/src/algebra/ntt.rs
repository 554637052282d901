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
    /// `σ`. It inverts each root, and the roots are stored so that this reverses them.
    pub fn conjugate(&self) -> Self {
        let mut conjugate = *self;
        for residues in &mut conjugate.0 {
            residues.as_flattened_mut().reverse();
        }
        conjugate
    }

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

    /// Pairs vectors that are `GAP` apart. A constant `GAP` lets the loop unroll into registers.
    #[inline(always)]
    fn layer<const GAP: usize, const FORWARD: bool>(
        self,
        v: &mut [S::Narrow; LANES],
        twiddles: &ThreeLayers,
    ) {
        for pair in 0..LANES / 2 {
            let (group, offset) = (pair / GAP, pair % GAP);
            let (i, twiddle) = (
                2 * GAP * group + offset,
                twiddles[LANES / 2 / GAP - 1 + group],
            );
            (v[i], v[i + GAP]) = match FORWARD {
                true => self.split(v[i], v[i + GAP], twiddle),
                false => self.merge(v[i], v[i + GAP], twiddle),
            };
        }
    }

    #[inline(always)]
    fn split_three_layers(self, v: &mut [S::Narrow; LANES], twiddles: &ThreeLayers) {
        self.layer::<4, true>(v, twiddles);
        self.layer::<2, true>(v, twiddles);
        self.layer::<1, true>(v, twiddles);
    }

    /// Multiplies by `factor`, which leaves at most 0.7, so the layers leave at most 5.6.
    #[inline(always)]
    fn merge_three_layers(self, v: &mut [S::Narrow; LANES], factor: i32, twiddles: &ThreeLayers) {
        for x in &mut *v {
            *x = self.mul(*x, [factor; LANES]);
        }
        self.layer::<1, false>(v, twiddles);
        self.layer::<2, false>(v, twiddles);
        self.layer::<4, false>(v, twiddles);
    }

    /// The top layer leaves at most 1.5, and each of the other six adds at most 0.54.
    #[inline(always)]
    fn forward(self, poly: &Poly, out: &mut Residues) {
        let (simd, twiddles, one) = (self.simd, &self.prime.forward, [self.prime.one; LANES]);
        let input = poly.0.as_chunks().0;
        for i in 0..LANES {
            let low = self.mul(simd.load_signed(input[i]), one);
            let high = simd.load_signed(input[i + LANES]);
            let (low, high) = self.split(low, high, [twiddles.top; LANES]);
            (out[i], out[i + LANES]) = (simd.store(low), simd.store(high));
        }
        for (half, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let mut v = self.load_half(out);
            self.split_three_layers(&mut v, &twiddles.outer[half]);
            v = simd.transpose(v);
            self.split_three_layers(&mut v, &twiddles.inner[half]);
            self.store_half(v, out);
        }
    }

    #[inline(always)]
    fn load_half(self, half: &[[i32; LANES]; LANES]) -> [S::Narrow; LANES] {
        let mut v = [self.simd.load(half[0]); LANES];
        for i in 1..LANES {
            v[i] = self.simd.load(half[i]);
        }
        v
    }

    #[inline(always)]
    fn store_half(self, v: [S::Narrow; LANES], half: &mut [[i32; LANES]; LANES]) {
        for i in 0..LANES {
            half[i] = self.simd.store(v[i]);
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
        for (half, residues) in residues.as_chunks_mut().0.iter_mut().enumerate() {
            let mut v = self.load_half(residues);
            self.merge_three_layers(&mut v, prime.unscale, &twiddles.inner[half]);
            v = simd.transpose(v);
            self.merge_three_layers(&mut v, prime.one, &twiddles.outer[half]);
            self.store_half(v, residues);
        }
        for i in 0..LANES {
            let (low, high) = (simd.load(residues[i]), simd.load(residues[i + LANES]));
            let (low, high) = self.merge(low, high, [twiddles.top; LANES]);
            (residues[i], residues[i + LANES]) = (simd.store(low), simd.store(high));
        }
    }
}
