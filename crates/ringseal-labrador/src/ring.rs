//! The ring `Z_q[X]/(X^64 + 1)`, held as its eight slots.
//!
//! Three levels of the number-theoretic transform leave remainders modulo `X^8 − ω`, one for each
//! primitive 16th root of unity `ω`. Each is a field, and products are taken slot by slot.

use std::{
    array,
    iter::Sum,
    ops::{Add, AddAssign, Mul, Neg},
};

use crate::field::{MODULUS, Zq};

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

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Element(pub [[Zq; SLOT_DEGREE]; SLOTS]);

impl Element {
    pub const ZERO: Self = Self::constant(Zq::ZERO);
    pub const BYTES: usize = DEGREE * Zq::BYTES;

    pub const fn constant(value: Zq) -> Self {
        let mut slot = [Zq::ZERO; SLOT_DEGREE];
        slot[0] = value;
        Self([slot; SLOTS])
    }

    pub fn from_coefficients(mut values: [Zq; DEGREE]) -> Self {
        split::<32>(&mut values);
        split::<16>(&mut values);
        split::<8>(&mut values);
        let slots = values.as_chunks().0;
        Self(array::from_fn(|slot| slots[slot]))
    }

    pub fn from_short(short: &Short) -> Self {
        Self::from_coefficients(array::from_fn(|i| Zq::from_signed(short[i].into())))
    }

    /// The element whose product with any `s` has the constant term `Σ weight(i)·s[i]`.
    #[inline]
    pub fn functional(weight: impl Fn(usize) -> Zq) -> Self {
        Self::from_coefficients(array::from_fn(|i| match i {
            0 => weight(0),
            _ => -weight(DEGREE - i),
        }))
    }

    pub fn coefficients(&self) -> [Zq; DEGREE] {
        let mut values = array::from_fn(|i| self.0.as_flattened()[i] * ONE_EIGHTH);
        merge::<8>(&mut values);
        merge::<16>(&mut values);
        merge::<32>(&mut values);
        values
    }

    pub fn scaled(&self, factor: Zq) -> Self {
        Self(self.0.map(|slot| slot.map(|value| value * factor)))
    }
}

#[inline(always)]
fn split<const HALF: usize>(values: &mut [Zq; DEGREE]) {
    let twiddles = &TWIDDLES[DEGREE / 2 / HALF..];
    for (node, &twiddle) in values.chunks_exact_mut(2 * HALF).zip(twiddles) {
        let (low, high) = node.split_at_mut(HALF);
        for (low, high) in low.iter_mut().zip(high) {
            let twisted = *high * twiddle;
            (*low, *high) = (*low + twisted, *low - twisted);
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

/// Reduces a product modulo the polynomial of `slot`.
#[inline(always)]
pub fn reduce_in_slot(slot: usize, product: &[u128; PRODUCT_LEN]) -> [Zq; SLOT_DEGREE] {
    let twiddle = TWIDDLES[(SLOTS + slot) / 2];
    let root = if slot % 2 == 1 { -twiddle } else { twiddle };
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
            add_product(sum, left, right);
        }
    }
    Element(array::from_fn(|slot| reduce_in_slot(slot, &sums[slot])))
}

#[inline(always)]
fn add_product(sum: &mut [u128; PRODUCT_LEN], left: &[Zq; SLOT_DEGREE], right: &[Zq; SLOT_DEGREE]) {
    for (i, left) in left.iter().enumerate() {
        for (j, &right) in right.iter().enumerate() {
            sum[i + j] += left.wide_mul(right);
        }
    }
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
        let values = self.0.as_flattened_mut().iter_mut();
        values
            .zip(other.0.as_flattened())
            .for_each(|(sum, &term)| *sum += term);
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

    #[test]
    fn a_functional_weighs_coefficients() {
        let [weights, values] = two_polynomials();
        let product = Element::functional(|i| weights[i]) * Element::from_coefficients(values);
        let expected = weights.into_iter().zip(values).map(|(w, v)| w * v).sum();
        assert_eq!(product.coefficients()[0], expected);
    }
}
