//! The ring `Z_q[X]/(X^64 + 1)`, held as its eight slots.
//!
//! Three levels of the number-theoretic transform leave remainders modulo `X^8 − ω`, one for each
//! primitive 16th root of unity `ω`. Each is a field, and products are taken slot by slot.

use std::{
    array,
    iter::Sum,
    ops::{Add, AddAssign, Mul, Neg},
};

use crate::{
    factor::Factor,
    field::{MODULUS, Zq, load, reduce_below_twice, store},
    quad::{Quad, with_quads},
};

/// The number of coefficients of a ring element.
pub const DEGREE: usize = 64;
pub const SLOTS: usize = 8;
pub const SLOT_DEGREE: usize = DEGREE / SLOTS;
/// The number of coefficients of a product within a slot, before it is reduced.
pub const PRODUCT_LEN: usize = 2 * SLOT_DEGREE - 1;

/// A ring element with small coefficients, lowest first.
pub type Short = [i32; DEGREE];

const ZETA: Zq = Zq::new(182_996_564_509);
const ONE_EIGHTH: Zq = Zq::new(SLOTS as u64).pow(MODULUS - 2);

/// Node `k` of the transform's tree splits by `TWIDDLES[k]`, and node 1 is the root.
const TWIDDLES: [Zq; SLOTS] = twiddles(ZETA);
const INVERSE_TWIDDLES: [Zq; SLOTS] = twiddles(ZETA.pow(15));

const fn twiddles(root: Zq) -> [Zq; SLOTS] {
    let mut powers = [Zq::ZERO; SLOTS];
    let mut node = 0;
    while node < SLOTS {
        powers[node] = root.pow(((node as u8).reverse_bits() >> 5) as u64);
        node += 1;
    }
    powers
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Element(pub [[Zq; SLOT_DEGREE]; SLOTS]);

impl Element {
    pub const ZERO: Self = Self([[Zq::ZERO; SLOT_DEGREE]; SLOTS]);
    pub const BYTES: usize = DEGREE * Zq::BYTES;

    pub fn from_coefficients(values: [Zq; DEGREE]) -> Self {
        let mut element = Self::ZERO;
        element.0.as_flattened_mut().copy_from_slice(&values);
        element.transform();
        element
    }

    /// Takes the 64 residues for coefficients, and turns them into slots.
    pub fn transform(&mut self) {
        with_quads!(|zero| {
            split::<8>(zero, self.quads_mut());
            split::<4>(zero, self.quads_mut());
            split::<2>(zero, self.quads_mut());
        });
    }

    /// The polynomial with these coefficients, which are no more than a slot has.
    pub fn of_low_degree(coefficients: &[Zq]) -> Self {
        let slot = array::from_fn(|k| coefficients.get(k).copied().unwrap_or_default());
        Self([slot; SLOTS])
    }

    #[inline(always)]
    pub fn quads(&self) -> &[[Zq; 4]] {
        self.0.as_flattened().as_chunks().0
    }

    #[inline(always)]
    pub fn quads_mut(&mut self) -> &mut [[Zq; 4]] {
        self.0.as_flattened_mut().as_chunks_mut().0
    }

    pub fn from_short(short: &Short) -> Self {
        Self::from_coefficients(array::from_fn(|i| Zq::from_signed(short[i].into())))
    }

    pub fn coefficients(&self) -> [Zq; DEGREE] {
        let mut values = array::from_fn(|i| self.0.as_flattened()[i] * ONE_EIGHTH);
        merge::<8>(&mut values);
        merge::<16>(&mut values);
        merge::<32>(&mut values);
        values
    }

    pub fn scale(&mut self, factor: Zq) {
        let factor = Factor::new(factor);
        with_quads!(|zero| {
            for quad in self.quads_mut() {
                store(factor.times(load(zero, quad)), quad);
            }
        });
    }

    pub fn scaled(mut self, factor: Zq) -> Self {
        self.scale(factor);
        self
    }
}

/// One level of the transform, whose nodes have `HALF` quads in each half.
#[inline(always)]
fn split<const HALF: usize>(zero: impl Quad, quads: &mut [[Zq; 4]]) {
    let twiddles = &TWIDDLES[SLOTS / HALF..];
    for (node, &twiddle) in quads.chunks_exact_mut(2 * HALF).zip(twiddles) {
        let (twiddle, (low, high)) = (Factor::new(twiddle), node.split_at_mut(HALF));
        for (low, high) in low.iter_mut().zip(high) {
            let (plain, twisted) = (load(zero, low), twiddle.times(load(zero, high)));
            store(reduce_below_twice(plain + twisted), low);
            store(
                reduce_below_twice(plain + zero.splat(MODULUS) - twisted),
                high,
            );
        }
    }
}

/// Undoes [`split`], but for a factor of two.
fn merge<const HALF: usize>(values: &mut [Zq; DEGREE]) {
    let twiddles = &INVERSE_TWIDDLES[DEGREE / 2 / HALF..];
    for (node, &twiddle) in values.chunks_exact_mut(2 * HALF).zip(twiddles) {
        let (low, high) = node.split_at_mut(HALF);
        for (low, high) in low.iter_mut().zip(high) {
            (*low, *high) = (*low + *high, (*low - *high) * twiddle);
        }
    }
}

/// What `X^8` is in `slot`.
#[inline(always)]
pub fn slot_root(slot: usize) -> Zq {
    let twiddle = TWIDDLES[(SLOTS + slot) / 2];
    if slot % 2 == 1 { -twiddle } else { twiddle }
}

/// Reduces a product modulo the polynomial of `slot`.
#[inline(always)]
pub fn reduce_in_slot(slot: usize, product: &[u128; PRODUCT_LEN]) -> [Zq; SLOT_DEGREE] {
    let root = slot_root(slot);
    array::from_fn(|i| {
        let high = product.get(SLOT_DEGREE + i);
        Zq::from_wide(product[i] + high.map_or(0, |&high| Zq::from_wide(high).wide_mul(root)))
    })
}

/// The sum of up to `2^28` products, with one reduction at the end.
pub fn sum_of_products<'a>(pairs: impl IntoIterator<Item = (&'a Element, &'a Element)>) -> Element {
    let mut sums = [[0u128; PRODUCT_LEN]; SLOTS];
    for (left, right) in pairs {
        for ((sum, left), right) in sums.iter_mut().zip(&left.0).zip(&right.0) {
            for (i, left) in left.iter().enumerate() {
                for (j, &right) in right.iter().enumerate() {
                    sum[i + j] += left.wide_mul(right);
                }
            }
        }
    }
    Element(array::from_fn(|slot| reduce_in_slot(slot, &sums[slot])))
}

pub fn dot(left: &[Element], right: &[Element]) -> Element {
    sum_of_products(left.iter().zip(right))
}

pub fn squared_norm<T: Copy + Into<i64>>(values: &[T]) -> u128 {
    let magnitudes = values.iter().map(|&value| value.into().unsigned_abs());
    magnitudes.map(|size| u128::from(size).pow(2)).sum()
}

impl AddAssign for Element {
    fn add_assign(&mut self, other: Self) {
        with_quads!(|zero| {
            for (sum, term) in self.quads_mut().iter_mut().zip(other.quads()) {
                store(reduce_below_twice(load(zero, sum) + load(zero, term)), sum);
            }
        });
    }
}

impl Add for Element {
    type Output = Self;
    fn add(mut self, other: Self) -> Self {
        self += other;
        self
    }
}

impl Neg for Element {
    type Output = Self;
    fn neg(self) -> Self {
        Self(self.0.map(|slot| slot.map(Neg::neg)))
    }
}

impl Mul for Element {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        sum_of_products([(&self, &other)])
    }
}

impl Sum for Element {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::coins::Coins;

    fn two_polynomials() -> [[Zq; DEGREE]; 2] {
        let mut coins = Coins::new([1; 32]);
        [coins.residues(), coins.residues()]
    }

    #[test]
    fn slots_multiply_as_polynomials_do() {
        let [left, right] = two_polynomials();
        let mut expected = [Zq::ZERO; DEGREE];
        for i in 0..DEGREE {
            for j in 0..DEGREE {
                let term = left[i] * right[j];
                expected[(i + j) % DEGREE] += if i + j < DEGREE { term } else { -term };
            }
        }
        let product = Element::from_coefficients(left) * Element::from_coefficients(right);
        assert_eq!(product.coefficients(), expected);
    }
}
