//! All the inner products between two sets of long vectors, which is most of the prover's work.
//!
//! Three levels of Karatsuba's method turn a product within a slot into 27 products of integers,
//! not 64. Each factor is expanded once for all its partners, and each sum recomposed once at the end.

use std::array;

use rayon::prelude::*;

use ringseal_scheme::internal::vectorised;

use crate::{
    field::Zq,
    parallel,
    ring::{Element, PRODUCT_LEN, SLOT_DEGREE, SLOTS, reduce_in_slot},
};

const TERMS: usize = 27;
/// Columns are taken this many at a time, so that one term of every vector fits the fastest cache.
const RUN: usize = 64;

/// A run of columns of some vectors, in one slot, term by term. Values are below `2^51`.
struct Expanded([Vec<[u64; RUN]>; TERMS]);

impl Expanded {
    fn new(vectors: usize) -> Self {
        Self(array::from_fn(|_| vec![[0; RUN]; vectors]))
    }

    fn load(&mut self, vectors: &[&[Element]], slot: usize, start: usize) {
        for (index, vector) in vectors.iter().enumerate() {
            let mut run = [[0; TERMS]; RUN];
            for (terms, element) in run.iter_mut().zip(&vector[start..]) {
                *terms = expand(&element.0[slot]);
            }
            for (term, runs) in self.0.iter_mut().enumerate() {
                runs[index] = array::from_fn(|column| run[column][term]);
            }
        }
    }
}

/// `⟨left[i], right[j]⟩` at `i·right.len() + j`, for vectors of one length, below `2^26`.
pub fn inner_products(left: &[&[Element]], right: &[&[Element]]) -> Vec<Element> {
    let by_slot = parallel::map(SLOTS, &|slot| sums_in_slot(left, right, slot));
    let count = left.len() * right.len();
    let product = |pair: usize| {
        Element(array::from_fn(|slot| {
            let mut product = [0; PRODUCT_LEN];
            recompose(
                &array::from_fn::<_, TERMS, _>(|term| by_slot[slot][term * count + pair]),
                &mut product,
            );
            reduce_in_slot(slot, &product)
        }))
    };
    parallel::map(count, &product)
}

/// For each term in turn, its sum over the columns for every pair of vectors.
fn sums_in_slot(left: &[&[Element]], right: &[&[Element]], slot: usize) -> Vec<u128> {
    let count = left.len() * right.len();
    let starts = (0..left[0].len())
        .into_par_iter()
        .step_by(RUN)
        .with_min_len(16);
    let buffers = || {
        (
            vec![0; TERMS * count],
            Expanded::new(left.len()),
            Expanded::new(right.len()),
        )
    };
    let partial = starts.fold(buffers, |(mut sums, mut lefts, mut rights), start| {
        lefts.load(left, slot, start);
        rights.load(right, slot, start);
        for (term, sums) in sums.chunks_mut(count).enumerate() {
            vectorised(
                #[inline(always)]
                || add_dot_products(sums, &lefts.0[term], &rights.0[term]),
            );
        }
        (sums, lefts, rights)
    });
    let add = |a: Vec<u128>, b: Vec<u128>| a.iter().zip(b).map(|(a, b)| a + b).collect();
    partial
        .map(|(sums, ..)| sums)
        .reduce(|| vec![0; TERMS * count], add)
}

#[inline(always)]
fn add_dot_products(sums: &mut [u128], lefts: &[[u64; RUN]], rights: &[[u64; RUN]]) {
    for (sums, left) in sums.chunks_mut(rights.len()).zip(lefts) {
        for (sum, right) in sums.iter_mut().zip(rights) {
            let products = left
                .iter()
                .zip(right)
                .map(|(&a, &b)| u128::from(a) * u128::from(b));
            *sum += products.fold(0, u128::wrapping_add);
        }
    }
}

/// The terms of the low half, of the high half and of their sum, each likewise.
#[inline(always)]
fn expand(coefficients: &[Zq; SLOT_DEGREE]) -> [u64; TERMS] {
    let halves: [u64; 12] = halve::<4, _>(&coefficients.map(Zq::value));
    let quarters: [u64; 18] = halve::<2, _>(&halves);
    halve::<1, _>(&quarters)
}

#[inline(always)]
fn halve<const HALF: usize, const LEN: usize>(polynomials: &[u64]) -> [u64; LEN] {
    let mut terms = [0; LEN];
    for (terms, polynomial) in terms
        .chunks_exact_mut(3 * HALF)
        .zip(polynomials.chunks_exact(2 * HALF))
    {
        for i in 0..HALF {
            let (low, high) = (polynomial[i], polynomial[HALF + i]);
            (terms[i], terms[HALF + i], terms[2 * HALF + i]) = (low, high, low + high);
        }
    }
    terms
}

/// Writes the product that has these products of [expanded](expand) terms over zeros.
fn recompose(terms: &[u128], product: &mut [u128]) {
    if let [term] = terms {
        product[0] = *term;
        return;
    }
    let (len, half) = (product.len() / 2, product.len().div_ceil(4));
    let [low, high, both] = array::from_fn(|part| {
        let mut product = [0; PRODUCT_LEN / 2];
        recompose(
            &terms[part * terms.len() / 3..][..terms.len() / 3],
            &mut product[..len],
        );
        product
    });
    for i in 0..len {
        product[i] += low[i];
        product[half + i] += both[i] - low[i] - high[i];
        product[2 * half + i] += high[i];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{coins::Coins, ring::dot};

    #[test]
    fn karatsuba_agrees_with_the_schoolbook() {
        for len in [1, RUN, 40 * RUN + 1] {
            let mut values = Coins::new([5; 32]).elements(4 * len);
            values.resize(5 * len, Element([[-Zq::ONE; SLOT_DEGREE]; SLOTS]));
            let vectors: Vec<_> = values.chunks(len).collect();
            let right = &vectors[2..];
            let expected = vectors
                .iter()
                .flat_map(|left| right.iter().map(|right| dot(left, right)));
            assert_eq!(
                inner_products(&vectors, right),
                expected.collect::<Vec<_>>()
            );
        }
    }
}
