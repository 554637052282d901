//! Products with a ring element that is used many times, held as [`Factor`]s.

use crate::{
    factor::{Factor, limbs},
    field::{Zq, load, reduce_limbs, store},
    quad::{Quad, with_quads},
    ring::{Element, SLOT_DEGREE, SLOTS, slot_root},
};

/// The coefficients of a [`Sparse`] element.
pub const SPARSE_TERMS: usize = 3;

/// A polynomial of degree 2, which is the same in every slot.
pub struct Sparse([Factor; SPARSE_TERMS]);

impl Sparse {
    pub fn new(coefficients: [Zq; SPARSE_TERMS]) -> Self {
        Self(coefficients.map(Factor::new))
    }
}

/// Adds up to 2,048 products to `sum`.
pub fn add_sparse_products(sum: &mut Element, weights: &[Sparse], elements: &[Element]) {
    // For each term, the sum of the elements with that term's coefficients for weights.
    let mut by_term = [Element::ZERO; SPARSE_TERMS];
    with_quads!(|zero| {
        for quad in 0..2 * SLOTS {
            let mut sums = [[zero; 2]; SPARSE_TERMS];
            for (weight, element) in weights.iter().zip(elements) {
                let limbs = limbs(load(zero, &element.quads()[quad]));
                for (factor, sums) in weight.0.iter().zip(&mut sums) {
                    factor.add_product(sums, limbs);
                }
            }
            for (element, sums) in by_term.iter_mut().zip(sums) {
                store(reduce_limbs(sums), &mut element.quads_mut()[quad]);
            }
        }
    });
    for (slot, sum) in sum.0.iter_mut().enumerate() {
        let ([one, x, square], root) = (by_term.each_ref().map(|e| &e.0[slot]), slot_root(slot));
        sum[0] += one[0] + root * (x[7] + square[6]);
        sum[1] += one[1] + x[0] + root * square[7];
        for k in 2..SLOT_DEGREE {
            let terms = [sum[k], one[k], x[k - 1], square[k - 2]];
            sum[k] = Zq::new(terms.into_iter().map(Zq::value).sum());
        }
    }
}

/// A ring element as a factor. For each slot, each of a [`Factor`]'s four numbers has a row, in which
/// the eight entries from `7 − j` on are those of `X^j` times the element.
#[repr(align(32))]
pub struct Multiplier([[[[u64; 2 * SLOT_DEGREE]; 2]; 2]; SLOTS]);

impl Multiplier {
    pub fn new(element: &Element) -> Self {
        let mut rows = [[[[0; _]; 2]; 2]; SLOTS];
        for (slot, (rows, coefficients)) in rows.iter_mut().zip(&element.0).enumerate() {
            let wrapped = coefficients[1..].iter().map(|&c| c * slot_root(slot));
            for (index, entry) in wrapped.chain(*coefficients).enumerate() {
                let numbers = Factor::new(entry).0;
                for (row, &number) in rows
                    .as_flattened_mut()
                    .iter_mut()
                    .zip(numbers.as_flattened())
                {
                    row[index] = number.into();
                }
            }
        }
        Self(rows)
    }

    pub fn all(elements: &[Element]) -> Vec<Self> {
        elements.iter().map(Self::new).collect()
    }
}

/// Adds up to 2,048 products to `sum`.
pub fn add_products<'a>(
    sum: &mut Element,
    pairs: impl IntoIterator<Item = (&'a Multiplier, &'a Element)>,
) {
    let mut sums = [[[[0; 4]; 2]; 2]; SLOTS];
    for (multiplier, element) in pairs {
        add_product(&mut sums, multiplier, element);
    }
    with_quads!(|zero| {
        for (sum, &[low, high]) in sum.quads_mut().iter_mut().zip(sums.as_flattened()) {
            let limbs = [load(zero, sum) + zero.load(low), zero.load(high)];
            store(reduce_limbs(limbs), sum);
        }
    });
}

/// `sums` has two limbs for each half of each slot.
fn add_product(sums: &mut [[[[u64; 4]; 2]; 2]; SLOTS], multiplier: &Multiplier, element: &Element) {
    let mut limbs_of_element = [[[0; 4]; 2 * SLOTS]; 2];
    with_quads!(|zero| {
        for (quad, residues) in element.quads().iter().enumerate() {
            let [low, high] = limbs(load(zero, residues));
            (limbs_of_element[0][quad], limbs_of_element[1][quad]) = (low.lanes(), high.lanes());
        }
        for (slot, (sums, rows)) in sums.iter_mut().zip(&multiplier.0).enumerate() {
            let mut new = [[zero; 2]; 2];
            for (rows, limbs) in rows.iter().zip(&limbs_of_element) {
                for j in 0..SLOT_DEGREE {
                    let limb = zero.splat(limbs.as_flattened()[slot * SLOT_DEGREE + j]);
                    for (half, new) in new.iter_mut().enumerate() {
                        let at = SLOT_DEGREE - 1 - j + 4 * half;
                        for (new, row) in new.iter_mut().zip(rows) {
                            let entries = [row[at], row[at + 1], row[at + 2], row[at + 3]];
                            *new = *new + limb.narrow_mul(zero.load(entries));
                        }
                    }
                }
            }
            for (sum, &new) in sums.as_flattened_mut().iter_mut().zip(new.as_flattened()) {
                *sum = (zero.load(*sum) + new).lanes();
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;
    use crate::{coins::Coins, ring::dot};

    #[test]
    fn products_by_limbs_agree_with_the_schoolbook_up_to_the_longest_sums() {
        let largest = Element([[-Zq::ONE; SLOT_DEGREE]; SLOTS]);
        for elements in [Coins::new([1; 32]).elements(2049), vec![largest; 2049]] {
            let (left, right) = (&elements[..2048], &elements[1..]);
            let mut sum = largest;
            add_products(&mut sum, Multiplier::all(left).iter().zip(right));
            assert_eq!(sum, largest + dot(left, right));

            let terms = left.iter().map(|e| array::from_fn(|term| e.0[5][term]));
            let weights: Vec<_> = terms.clone().map(Sparse::new).collect();
            let as_elements: Vec<_> = terms.map(|terms| Element::of_low_degree(&terms)).collect();
            let mut sum = largest;
            add_sparse_products(&mut sum, &weights, &elements);
            assert_eq!(sum, largest + dot(&as_elements, &elements));
        }
    }
}
