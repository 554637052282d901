//! Inner products of fixed vectors with many polynomials. Everything here is public.

use std::hint::black_box;

use super::{Packed, Poly, field};
use crate::{
    params::{ARITY, DEGREE},
    simd::{Backend, HALVES_BIAS, HalfProducts, Portable, dispatch, steps, unrolled},
};

const LIMBS: usize = 3;
const LIMB_BITS: u32 = 11;
/// Two halves times their limbs come to at most 2^26, so this many such add up in an `i32`.
const STEPS: usize = 16;

/// Up to four vectors, cut up to be multiplied.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Factors<const J: usize> {
    /// For a word's low half, a signed limb of a vector. For its high half, that of 2^16 times it.
    pub(super) limbs: [[[[i16; 2]; DEGREE]; LIMBS]; J],
    /// What [`HALVES_BIAS`] takes from each product.
    biases: [u32; J],
    /// Uncut, for [`Portable`].
    pub vectors: [Poly; J],
    /// The high word of each of their [`pairs`].
    highs: [[u64; DEGREE / 2]; J],
    /// Their [`tops`].
    tops: [[u16; DEGREE]; J],
}

/// The bits that an estimate has of each product.
pub(super) const ESTIMATE_BITS: u32 = 9;

#[inline(always)]
fn pairs(poly: &Poly) -> &[u64; DEGREE / 2] {
    bytemuck::cast_ref(&poly.0)
}

/// The highest `bits` of each word.
#[inline(always)]
fn tops(poly: &Poly, bits: u32) -> [u16; DEGREE] {
    let mut tops = [0; DEGREE];
    for (top, word) in tops.iter_mut().zip(&poly.0) {
        *top = (word >> (32 - bits)) as u16;
    }
    tops
}

/// Limb `i` of a centred value, between `−2^10` and `2^10`.
#[inline(always)]
pub(super) fn signed_limb(x: u32, i: usize) -> i16 {
    // Half a limb is added at each place, and taken off again once they are cut apart.
    const HALF: i64 = 1 << (LIMB_BITS - 1);
    let raised = i64::from(field::centre(x)) + HALF * (1 + 2 * HALF + 4 * HALF * HALF);
    ((raised >> (i as u32 * LIMB_BITS) & (2 * HALF - 1)) - HALF) as i16
}

impl<const J: usize> Factors<J> {
    pub fn new(vectors: &[Poly; J]) -> Self {
        const { assert!(J <= 4) };
        let mut limbs = [[[[0; 2]; DEGREE]; LIMBS]; J];
        for (limbs, low) in limbs.iter_mut().zip(vectors) {
            let high = low.scaled(1 << 16);
            unrolled!(i in [0, 1, 2] {
                let pairs = low.zip(&high, |low, high| {
                    bytemuck::cast([signed_limb(low, i), signed_limb(high, i)])
                });
                limbs[i] = bytemuck::cast(pairs.0);
            });
        }
        let biases = vectors.map(|v| field::mul(v.total(), HALVES_BIAS));
        Self {
            limbs,
            biases,
            vectors: *vectors,
            highs: vectors
                .each_ref()
                .map(|vector| pairs(vector).map(|pair| pair >> 32)),
            tops: vectors.each_ref().map(|vector| tops(vector, ESTIMATE_BITS)),
        }
    }

    /// `⟨vector_j, poly_k⟩`, for 1 to `N` polynomials. The last one fills the rest of each row.
    pub fn times<const N: usize>(&self, backend: Backend, polys: &[Packed]) -> [[u32; N]; J] {
        let mut products = [[0; N]; J];
        for (start, group) in (0..N).step_by(ARITY).zip(polys.chunks(ARITY)) {
            for (row, own) in products.iter_mut().zip(&self.times_group(backend, group)) {
                row[start..][..group.len()].copy_from_slice(&own[..group.len()]);
            }
        }
        for row in &mut products {
            let last = row[polys.len() - 1];
            row[polys.len()..].fill(last);
        }
        products
    }

    #[inline(never)]
    fn times_group(&self, backend: Backend, polys: &[Packed]) -> [[u32; ARITY]; J] {
        dispatch!(backend, |simd| {
            let (mut lanes, mut products) = ([[[0; 4]; ARITY]; J], [[0; ARITY]; J]);
            for (k, poly) in polys.iter().take(ARITY).enumerate() {
                // Seeing the same limbs each time, the compiler would copy them all to the stack.
                let quarters = simd.quarters(black_box(self), poly);
                for j in 0..J {
                    lanes[j][k] = quarters[j];
                }
            }
            for j in 0..J {
                let bias = i64::from(self.biases[j]);
                for k in 0..ARITY {
                    let [a, b, c, d] = lanes[j][k];
                    products[j][k] = field::reduce_signed(a + b + c + d + bias);
                }
            }
            products
        })
    }
}

pub(super) trait Multiplier {
    /// For each vector, four values whose sum is congruent to its product with `poly`, less its bias.
    fn quarters<const J: usize>(self, factors: &Factors<J>, poly: &Packed) -> [[i64; 4]; J];
}

/// Sums wrap at 2^64, and an estimate from the [`tops`] restores what they lose. Compilers vectorise
/// both loops, which they cannot do with carries.
impl Multiplier for Portable {
    #[inline(always)]
    fn quarters<const J: usize>(self, factors: &Factors<J>, poly: &Packed) -> [[i64; 4]; J] {
        let poly = Poly::from_bytes(poly);
        let (mut wrapped, mut estimates) = ([0u64; J], [0u16; J]);
        let times = |a: u64, b: u64| u64::from(a as u32) * u64::from(b as u32);
        for (at, &a) in pairs(&poly).iter().enumerate() {
            for (j, sum) in wrapped.iter_mut().enumerate() {
                *sum = sum.wrapping_add(times(a, pairs(&factors.vectors[j])[at]));
                *sum = sum.wrapping_add(times(a >> 32, factors.highs[j][at]));
            }
        }
        for (at, a) in tops(&poly, 16).into_iter().enumerate() {
            for (estimate, tops) in estimates.iter_mut().zip(&factors.tops) {
                *estimate += ((u32::from(a) * u32::from(tops[at])) >> 16) as u16;
            }
        }
        std::array::from_fn(|j| {
            let estimate = u64::from(estimates[j]) << (32 - ESTIMATE_BITS);
            let rest = wrapped[j].wrapping_sub(estimate << 32);
            let (low, high) = (i64::from(rest as u32), (estimate + (rest >> 32)) as i64);
            [
                low,
                high * i64::from(field::GAP),
                -i64::from(factors.biases[j]),
                0,
            ]
        })
    }
}

impl<S: HalfProducts> Multiplier for S {
    #[inline(always)]
    fn quarters<const J: usize>(self, factors: &Factors<J>, poly: &Packed) -> [[i64; 4]; J] {
        let (mut quarters, run) = ([[0; 4]; J], DEGREE.min(STEPS * S::WORDS));
        for start in steps(DEGREE, run) {
            let mut sums = [[self.no_sums(); LIMBS]; J];
            for step in steps(run, S::WORDS) {
                let halves = self.load_halves(&poly.as_chunks().0[start + step..]);
                unrolled!(j in [0, 1, 2, 3] {
                    if j < J {
                        unrolled!(i in [0, 1, 2] {
                            let limbs = &factors.limbs[j][i][start + step..];
                            sums[j][i] = self.add_products(halves, limbs, sums[j][i]);
                        });
                    }
                });
            }
            unrolled!(j in [0, 1, 2, 3] {
                if j < J {
                    let joined = self.join(sums[j], LIMB_BITS);
                    unrolled!(i in [0, 1, 2, 3] { quarters[j][i] += joined[i] });
                }
            });
        }
        quarters
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::{
        params::Q,
        testing::{backends, cases},
    };

    #[test]
    fn products_are_schoolbook_and_the_last_polynomial_fills_the_row() {
        for mut case in cases(200) {
            let vectors = [(); 4].map(|()| case.extreme_poly());
            let polys: Vec<_> = (0..case.within(1..5))
                .map(|_| case.extreme_poly())
                .collect();
            let expected: [[u32; 4]; 4] = std::array::from_fn(|j| {
                std::array::from_fn(|k| {
                    let pairs = vectors[j].0.iter().zip(polys[k.min(polys.len() - 1)].0);
                    let sum: u128 = pairs.map(|(&a, b)| u128::from(a) * u128::from(b)).sum();
                    (sum % u128::from(Q)) as u32
                })
            });
            let polys: Vec<_> = polys.iter().map(|poly| poly.to_bytes()).collect();
            for backend in backends() {
                assert_eq!(Factors::new(&vectors).times(backend, &polys), expected);
                assert_eq!(
                    Factors::new(&[vectors[0]]).times(backend, &polys),
                    [expected[0]]
                );
            }
        }
    }
}
