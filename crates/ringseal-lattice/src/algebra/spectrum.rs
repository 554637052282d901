//! Products in `R_q`.
//!
//! `q` has no NTT, so products are taken over the integers, modulo three helper primes. A sum of
//! 64 products of any polynomials is below 2^75, an eighth of the primes' product, so no
//! verifier depends on an input being short. The primes have 26 bits, which leaves an `i32` room to
//! skip most reductions. Sizes in comments are multiples of the prime.

use std::slice::from_ref;

use super::{
    Poly, field, joint,
    moduli::SLICE_VALUES,
    ntt::{Aligned, Modulo, Residues, Slice, signed},
    primes::{PRIMES, PRODUCT_MOD_Q, Prime},
};
use crate::{
    params::DEGREE,
    simd::{
        Backend, Constants, PRIME_BITS, Portable, Simd, dispatch, is_without_secrets, unrolled,
    },
    wiped::Wiped,
    zeroed::zeroed_vec,
};

/// The most products in one sum.
pub const MAX_TERMS: usize = 64;
/// Slices in a spectrum.
pub const SLICES: usize = 3 * DEGREE / SLICE_VALUES;

/// A polynomial's values at the roots of `X^128 + 1` modulo each prime, each below 4.75.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Spectrum([Residues; 3]);

impl Default for Spectrum {
    #[inline(always)]
    fn default() -> Self {
        Self([[0; DEGREE]; 3])
    }
}

impl Poly {
    pub fn transform(&self) -> Spectrum {
        let mut spectrum = Spectrum::default();
        transform_on(Backend::active(), self, &mut spectrum);
        spectrum
    }
}

pub fn transform_all(polys: &[Poly]) -> Wiped<Spectrum> {
    let mut spectra = Wiped::zeroed(polys.len());
    transform_into(&[polys], &mut spectra);
    spectra
}

/// All of `parts` in a row. The result is not wiped.
pub fn transform_public(parts: &[&[Poly]]) -> Vec<Spectrum> {
    let mut spectra = zeroed_vec(parts.iter().map(|part| part.len()).sum());
    transform_into(parts, &mut spectra);
    spectra
}

fn transform_into(parts: &[&[Poly]], spectra: &mut [Spectrum]) {
    for (poly, spectrum) in parts.iter().copied().flatten().zip(spectra) {
        transform_on(Backend::active(), poly, spectrum);
    }
}

impl Spectrum {
    /// That of a constant, which has one value at all roots.
    pub fn constant(value: u32) -> Self {
        let value = field::centre(value).into();
        Self(PRIMES.each_ref().map(|prime| {
            [Modulo {
                simd: Portable,
                prime,
            }
            .reduce(value) as i32; DEGREE]
        }))
    }

    #[inline(always)]
    fn slices(&self) -> &[Slice; SLICES] {
        bytemuck::cast_ref(self)
    }

    #[inline(always)]
    fn slices_mut(&mut self) -> &mut [Slice; SLICES] {
        bytemuck::cast_mut(self)
    }

    /// The polynomial of a sum of products, which this uses up.
    fn untransform(&mut self, backend: Backend) -> Poly {
        for (residues, prime) in self.0.iter_mut().zip(&PRIMES) {
            inverse_on(backend, prime, residues, &prime.unscale);
        }
        dispatch!(backend, |_simd| recombine(&self.0))
    }

    /// `σ`. It inverts each root, and the roots are stored so that this reverses them.
    pub fn conjugate(&self) -> Self {
        let mut conjugate = *self;
        for residues in &mut conjugate.0 {
            residues.reverse();
        }
        conjugate
    }

    /// Zero if the two are equal, in constant time.
    pub fn difference(&self, other: &Self) -> i32 {
        let [own, other] = [self, other].map(|all| all.0.as_flattened());
        own.iter().zip(other).fold(0, |bits, (a, b)| bits | a ^ b)
    }

    pub fn times(&self, other: &Self) -> Poly {
        dot(from_ref(self), from_ref(other))
    }

    /// For a product whose coefficients are below 2^24 in size, which one prime holds.
    pub fn times_short(&self, other: &Self) -> Poly {
        short_product_on(Backend::active(), self, other)
    }

    /// For polynomials whose coefficients are below 2^30 in size, so that the sum does not wrap.
    pub fn plus_short(&self, other: &Self) -> Self {
        sum_on(Backend::active(), self, other)
    }
}

/// `Σ a_i·b_i`.
pub fn dot(a: &[Spectrum], b: &[Spectrum]) -> Poly {
    dot_parts(&[[a, b]])
}

/// The sum of several [`dot`]s, for the cost of one.
pub fn dot_parts(parts: &[[&[Spectrum]; 2]]) -> Poly {
    dot_on(Backend::active(), parts)
}

pub(super) fn transform_on(backend: Backend, poly: &Poly, spectrum: &mut Spectrum) {
    // `joint` needs the high words of 64-bit products, whose time can depend on the values.
    if matches!(backend, Backend::Portable)
        && cfg!(target_pointer_width = "64")
        && is_without_secrets()
    {
        let (Aligned(poly), [first, second, third]) = (&signed(Portable, poly), &mut spectrum.0);
        joint::forward(poly, [first, second]);
        let last = Modulo {
            simd: Portable,
            prime: &PRIMES[2],
        };
        return last.forward(poly, &mut [0; DEGREE], third);
    }
    dispatch!(backend, |simd| {
        let (poly, mut between) = (signed(simd, poly), Aligned([0; DEGREE]));
        for (residues, prime) in spectrum.0.iter_mut().zip(&PRIMES) {
            Modulo { simd, prime }.forward(&poly.0, &mut between.0, residues);
        }
    })
}

pub(super) fn dot_on(backend: Backend, parts: &[[&[Spectrum]; 2]]) -> Poly {
    assert!(parts.iter().all(|[a, b]| a.len() == b.len()));
    assert!(parts.iter().map(|[a, _]| a.len()).sum::<usize>() <= MAX_TERMS);
    let mut sum = Spectrum::default();
    dispatch!(backend, |simd| {
        for (at, out) in sum.slices_mut().iter_mut().enumerate() {
            let parts = parts.iter().map(|[a, b]| {
                (a.iter().zip(*b)).map(move |(a, b)| [&a.slices()[at], &b.slices()[at]])
            });
            modulo_of_slice(simd, at).accumulate(parts, out);
        }
    });
    sum.untransform(backend)
}

/// A matrix of spectra, slice by slice and then row by row, so that a product reads it in order.
/// The fixed matrices are larger than a core's own cache.
#[derive(Clone, Copy)]
pub struct Matrix {
    pub slices: &'static [Slice],
    pub rows: usize,
    pub columns: usize,
}

/// A polynomial times a vector.
pub type Multiple<'a> = (&'a Spectrum, &'a [Spectrum]);

/// The first `rows` of `Σ matrix·vector`, where a short vector meets its matrix's first columns.
/// Adding `offset` here spares a transform back for each row.
pub fn multiply(
    rows: usize,
    parts: &[(Matrix, &[Spectrum])],
    offset: Option<Multiple>,
) -> Wiped<Poly> {
    let fits = |(matrix, vector): &(Matrix, &[Spectrum])| {
        rows <= matrix.rows && vector.len() <= matrix.columns
    };
    assert!(parts.iter().all(fits));
    assert!(parts.iter().map(|(_, vector)| vector.len()).sum::<usize>() < MAX_TERMS);
    let (mut sums, mut polys) = (Wiped::<Spectrum>::zeroed(rows), Wiped::zeroed(rows));
    let backend = Backend::active();
    dispatch!(backend, |simd| {
        for at in 0..SLICES {
            for (row, sum) in sums.iter_mut().enumerate() {
                let parts = parts.iter().map(|&(matrix, vector)| {
                    (
                        &matrix.slices[(at * matrix.rows + row) * matrix.columns..],
                        vector,
                    )
                });
                let offset = offset
                    .map(|(factor, vector)| (from_ref(&factor.slices()[at]), &vector[row..=row]));
                let parts = parts.chain(offset).map(|(entries, vector)| {
                    (entries.iter().zip(vector)).map(move |(a, b)| [a, &b.slices()[at]])
                });
                modulo_of_slice(simd, at).accumulate(parts, &mut sum.slices_mut()[at]);
            }
        }
    });
    for (poly, sum) in polys.iter_mut().zip(&mut *sums) {
        *poly = sum.untransform(backend);
    }
    polys
}

#[inline(always)]
fn modulo_of_slice<S: Simd>(simd: S, at: usize) -> Modulo<S> {
    let prime = &PRIMES[at / (DEGREE / SLICE_VALUES)];
    Modulo { simd, prime }
}

/// Never inlined, so that it is compiled once.
#[inline(never)]
fn inverse_on(
    backend: Backend,
    prime: &'static Prime,
    residues: &mut Residues,
    factor: &Constants,
) {
    dispatch!(backend, |simd| Modulo { simd, prime }
        .inverse(residues, factor))
}

pub(super) fn short_product_on(backend: Backend, a: &Spectrum, b: &Spectrum) -> Poly {
    let (prime, Aligned(residues)) = (&PRIMES[0], &mut Aligned(a.0[0]));
    dispatch!(backend, |simd| Modulo { simd, prime }
        .multiply(residues, &b.0[0]));
    inverse_on(backend, prime, residues, &prime.unscale_alone);
    dispatch!(backend, |simd| {
        // This leaves below 0.57, and the product is below 0.25, so the two are equal.
        Modulo { simd, prime }.add_and_reduce(residues, &[0; DEGREE]);
    });
    Poly(bytemuck::cast(*residues)).map(|value| field::from_signed(value as i32))
}

pub(super) fn sum_on(backend: Backend, a: &Spectrum, b: &Spectrum) -> Spectrum {
    dispatch!(backend, |simd| {
        let mut sum = *a;
        for ((sum, b), prime) in sum.0.iter_mut().zip(&b.0).zip(&PRIMES) {
            Modulo { simd, prime }.add_and_reduce(sum, b);
        }
        sum
    })
}

/// The integer is `Σ y_i·P/p_i − k·P`, where `k` is the nearest integer to `Σ y_i/p_i`. That sum
/// is within an eighth of `k`, so 2^26 can stand in for each `p_i`.
#[inline(always)]
pub(super) fn recombine(residues: &[Residues; 3]) -> Poly {
    let mut poly = Poly::ZERO;
    for (k, coefficient) in poly.0.iter_mut().enumerate() {
        let (mut plain, mut weighted) = (1 << (PRIME_BITS - 1), 0);
        unrolled!(i in [0, 1, 2] {
            plain += residues[i][k];
            weighted += i64::from(residues[i][k]) * i64::from(PRIMES[i].cofactor);
        });
        let wraps = i64::from(plain >> PRIME_BITS);
        *coefficient = field::reduce_signed(weighted - wraps * i64::from(PRODUCT_MOD_Q));
    }
    poly
}
