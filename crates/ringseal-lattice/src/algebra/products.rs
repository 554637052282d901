//! Inner products of fixed vectors with many polynomials. Everything here is public.

use super::{Packed, Poly, field};
use crate::{
    params::DEGREE,
    simd::{Backend, LANES, Simd, dispatch, unrolled},
};

const VECTORS: usize = DEGREE / LANES;

/// With these bits flipped, a coefficient's two halves are `i16`s, short of it by this much.
const HALVES_BIAS: u32 = 0x8000_8000;
const LIMBS: usize = 3;
const LIMB_BITS: usize = 11;
const JOIN_BIAS: u32 =
    field::reduce((LANES as u64) << 31) * (1 + (1 << LIMB_BITS) + (1 << (2 * LIMB_BITS)));

/// Up to four vectors, cut up to be multiplied.
#[derive(Clone)]
#[repr(C, align(32))]
pub struct Factors<const J: usize> {
    /// A lane's low half is a signed limb of a vector, and its high half that of 2^16 times it. Times
    /// a polynomial's halves that is at most 2^26, so its sixteen vectors add up in an `i32`.
    limbs: [[[[i32; LANES]; LIMBS]; J]; VECTORS],
    /// What [`HALVES_BIAS`] takes from each product, less what [`Simd::join`] adds.
    biases: [u32; J],
}

/// Limb `i` of a centred value, between `−2^10` and `2^10`.
#[inline(always)]
fn signed_limb(x: u32, i: usize) -> i32 {
    // Half a limb is added at each place, and taken off again once they are cut apart.
    const HALF: i64 = 1 << (LIMB_BITS - 1);
    let raised = i64::from(field::centre(x)) + HALF * (1 + 2 * HALF + 4 * HALF * HALF);
    ((raised >> (i * LIMB_BITS) & (2 * HALF - 1)) - HALF) as i32
}

impl<const J: usize> Factors<J> {
    pub fn new(vectors: &[Poly; J]) -> Self {
        const { assert!(J <= 4) };
        let mut limbs = [[[[0; LANES]; LIMBS]; J]; VECTORS];
        for (j, low) in vectors.iter().enumerate() {
            let high = low.scaled(1 << 16);
            unrolled!(i in [0, 1, 2] {
                let halves = low.zip(&high, |low, high| {
                    ((signed_limb(high, i) << 16) + (signed_limb(low, i) & 0xffff)) as u32
                });
                for (limbs, lanes) in limbs.iter_mut().zip(halves.0.as_chunks().0) {
                    limbs[j][i] = lanes.map(u32::cast_signed);
                }
            });
        }
        let biases = vectors.map(|v| field::sub(field::mul(v.total(), HALVES_BIAS), JOIN_BIAS));
        Self { limbs, biases }
    }

    /// `⟨vector_j, poly_k⟩`, for 1 to `N` polynomials. The last one fills the rest of each row.
    pub fn times<const N: usize>(&self, backend: Backend, polys: &[Packed]) -> [[u32; N]; J] {
        let mut products = dispatch!(backend, |simd| {
            let (mut lanes, mut products) = ([[[0; 4]; N]; J], [[0; N]; J]);
            for (k, poly) in (0..N).zip(polys) {
                let sums = self.limb_sums(simd, poly);
                unrolled!(j in [0, 1, 2, 3] {
                    if j < J {
                        lanes[j][k] = simd.join(sums[j], LIMB_BITS);
                    }
                });
            }
            for j in 0..J {
                let bias = u64::from(self.biases[j]);
                for (product, [a, b, c, d]) in products[j].iter_mut().zip(&lanes[j]) {
                    *product = field::reduce(a + b + c + d + bias);
                }
            }
            products
        });
        for row in &mut products {
            let last = row[polys.len() - 1];
            row[polys.len()..].fill(last);
        }
        products
    }

    #[inline(always)]
    fn limb_sums<S: Simd>(&self, simd: S, poly: &Packed) -> [[S::Narrow; LIMBS]; J] {
        let mut sums = [[simd.load([0; LANES]); LIMBS]; J];
        let words = poly.as_chunks().0;
        for (lanes, limbs) in words.as_chunks::<LANES>().0.iter().zip(&self.limbs) {
            let mut halves = [0; LANES];
            for i in 0..LANES {
                halves[i] = (u32::from_le_bytes(lanes[i]) ^ HALVES_BIAS) as i32;
            }
            unrolled!(j in [0, 1, 2, 3] {
                if j < J {
                    unrolled!(i in [0, 1, 2] {
                        let product = simd.mul_halves(simd.load(halves), simd.load(limbs[j][i]));
                        sums[j][i] = simd.add(sums[j][i], product);
                    });
                }
            });
        }
        sums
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
