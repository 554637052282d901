//! Sums of many public terms in BLS12-381's groups. All three groups are written additively.

use std::ops::Mul;

use blst::{blst_fp12, p1_affines, p2_affines};
use blstrs::{Fp12, G1Projective, G2Projective, Gt, Scalar};
use group::Group;

use crate::work::{PIECE, Work};

pub type G1 = G1Projective;
pub type G2 = G2Projective;

/// The terms of one run of Pippenger's method, which gains from long runs.
const PIPPENGER_TERMS: usize = 1024;

/// `Σ e(left[i], right[i])`, with one final exponentiation. Each term is a step of `work`.
pub fn pair_vartime(left: &[G1], right: &[G2], work: &Work) -> Gt {
    assert_eq!(left.len(), right.len());
    let loops = work.pieces(left.len(), PIECE, |range| {
        let product = miller_loop(&left[range.clone()], &right[range.clone()]);
        work.advance(range.len());
        product
    });
    match loops.into_iter().flatten().reduce(Mul::mul) {
        Some(product) => Fp12::from(product.final_exp()).into(),
        None => Gt::identity(),
    }
}

/// `None` if every term is the identity.
fn miller_loop(left: &[G1], right: &[G2]) -> Option<blst_fp12> {
    // A run of equal points on the left costs one term.
    let mut right = right.iter();
    let (left, right): (Vec<_>, Vec<_>) = left
        .chunk_by(G1::eq)
        .map(|run| (run[0], right.by_ref().take(run.len()).sum::<G2>()))
        // blst's batched loop is not defined on the identity, which adds nothing.
        .filter(|(p, q)| !bool::from(p.is_identity() | q.is_identity()))
        .map(|(p, q)| (*p.as_ref(), *q.as_ref()))
        .unzip();
    if left.is_empty() {
        return None;
    }
    let (left, right) = (p1_affines::from(&left), p2_affines::from(&right));
    Some(blst_fp12::miller_loop_n(right.as_slice(), left.as_slice()))
}

/// `Σ scalars[i]·points[i]`. It is cheap beside the rest, and counts no steps.
pub fn sum_vartime(points: &[G1], scalars: &[Scalar], work: &Work) -> G1 {
    assert_eq!(points.len(), scalars.len());
    let sums = work.pieces(points.len(), PIPPENGER_TERMS, |range| {
        G1::multi_exp(&points[range.clone()], &scalars[range])
    });
    sums.iter().sum()
}

/// `Σ e(left[i], scalars[i]·P̃)`, with one pairing. It counts no steps.
pub fn pair_with_multiples_vartime(left: &[G1], scalars: &[Scalar], work: &Work) -> Gt {
    let sum = sum_vartime(left, scalars, work);
    pair_vartime(&[sum], &[G2::generator()], &Work::serial())
}

/// A sum in the target group that is not yet computed, so that a verifier can do all its
/// exponentiations at once and all its pairings at once.
#[derive(Default)]
pub struct Deferred {
    elements: Vec<Gt>,
    weights: Vec<Scalar>,
    left: Vec<G1>,
    right: Vec<G2>,
}

impl Deferred {
    /// `e(left, right)`.
    pub fn pairing(left: G1, right: G2) -> Self {
        let mut sum = Self::default();
        sum.add_pairing(left, right);
        sum
    }

    pub fn add_pairing(&mut self, left: G1, right: G2) {
        self.left.push(left);
        self.right.push(right);
    }

    pub fn add_element(&mut self, element: Gt, weight: Scalar) {
        self.elements.push(element);
        self.weights.push(weight);
    }

    pub fn add_scaled(&mut self, other: &Self, factor: Scalar) {
        self.elements.extend(&other.elements);
        self.weights
            .extend(other.weights.iter().map(|weight| weight * factor));
        self.left.extend(other.left.iter().map(|p| p * factor));
        self.right.extend(&other.right);
    }

    pub fn is_identity_vartime(&self) -> bool {
        let pairings = pair_vartime(&self.left, &self.right, &Work::serial());
        sum_targets_vartime(&self.elements, &self.weights) == -pairings
    }
}

/// `Σ weights[i]·elements[i]` by Straus's method, with signed digits since negation is free.
fn sum_targets_vartime(elements: &[Gt], weights: &[Scalar]) -> Gt {
    let tables = Vec::from_iter(elements.iter().map(|element| {
        let (mut odd_multiples, double) = ([*element; 8], element.double());
        for i in 1..odd_multiples.len() {
            odd_multiples[i] = odd_multiples[i - 1] + double;
        }
        odd_multiples
    }));
    let digits = Vec::from_iter(weights.iter().map(signed_digits));
    let mut sum = Gt::identity();
    for place in (0..256).rev() {
        sum = sum.double();
        for (table, digits) in tables.iter().zip(&digits) {
            let multiple = &table[usize::from(digits[place].unsigned_abs() / 2)];
            match digits[place] {
                0 => {}
                1.. => sum += multiple,
                _ => sum -= multiple,
            }
        }
    }
    sum
}

/// The non-adjacent form of width 5: digits in base 2, lowest first, each zero or odd and
/// within ±15. A scalar has 255 bits, so the last carry fits.
fn signed_digits(scalar: &Scalar) -> [i8; 256] {
    let bytes = scalar.to_bytes_le();
    let bit = |place: usize| bytes.get(place / 8).map_or(0, |b| b >> (place % 8) & 1) as i8;
    let (mut digits, mut place, mut carry) = ([0; 256], 0, 0);
    while place < digits.len() {
        if bit(place) == carry {
            place += 1;
        } else {
            let window = carry + (0..5).map(|i| bit(place + i) << i).sum::<i8>();
            carry = window >> 4;
            digits[place] = window - 32 * carry;
            place += 5;
        }
    }
    digits
}

#[cfg(test)]
mod tests {
    use ff::Field;

    use super::*;
    use crate::transcript::Transcript;

    #[test]
    fn a_sum_of_targets_agrees_with_plain_multiplication() {
        let mut random = Transcript::new("dory test");
        let powers = (0..255).map(|bit| Scalar::from(2).pow_vartime([bit]));
        let mut weights = Vec::from_iter(powers.flat_map(|power| [power - Scalar::ONE, -power]));
        weights.extend((0..100).map(|_| random.scalar("weight")));
        for weight in &weights {
            let digits = signed_digits(weight).into_iter().rev();
            let value = digits.fold(Scalar::ZERO, |high, digit| {
                high.double() + Scalar::from((digit + 15) as u64) - Scalar::from(15)
            });
            assert_eq!(value, *weight);
        }
        let weights = [Scalar::ZERO, -Scalar::ONE, random.scalar("weight")];
        let elements = [2, 3, 5].map(|k| Gt::generator() * Scalar::from(k));
        let expected: Gt = elements.iter().zip(weights).map(|(e, w)| e * w).sum();
        assert_eq!(sum_targets_vartime(&elements, &weights), expected);
    }

    #[test]
    fn a_public_sum_takes_in_every_run() {
        let scalars = Vec::from_iter((0..=PIPPENGER_TERMS as u64).map(Scalar::from));
        let points = vec![G1::generator(); scalars.len()];
        let expected = G1::generator() * scalars.iter().sum::<Scalar>();
        assert_eq!(sum_vartime(&points, &scalars, &Work::serial()), expected);
    }

    #[test]
    fn a_pairing_product_handles_runs_and_the_identity() {
        let product = |terms: &[(u64, u64)]| {
            let (left, right): (Vec<_>, Vec<_>) = terms
                .iter()
                .map(|&(a, b)| (Scalar::from(a), Scalar::from(b)))
                .map(|(a, b)| (G1::generator() * a, G2::generator() * b))
                .unzip();
            pair_vartime(&left, &right, &Work::serial())
        };
        let terms = [(2, 3), (2, 5), (0, 7), (4, 0), (3, 1), (2, 1)];
        assert_eq!(product(&terms), Gt::generator() * Scalar::from(21));
        assert_eq!(product(&[(0, 1)]), Gt::identity());
    }
}
