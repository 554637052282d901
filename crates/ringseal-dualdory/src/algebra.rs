//! Sums of many terms in BLS12-381's groups. All three groups are written additively.

use blst::{blst_fp12, p1_affines, p2_affines};
use blstrs::{Fp12, G1Affine, G1Projective, G2Projective, Gt, Scalar};
use group::{Curve, Group};
use ringseal_scheme::internal::declassified;
use subtle::{ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

pub type G1 = G1Projective;
pub type G2 = G2Projective;

/// The terms of a sum that share one chain of doublings. It bounds the tables' memory.
const TERMS_AT_ONCE: usize = 256;

/// `Σ e(left[i], right[i])`, with shared squarings and one final exponentiation.
pub fn pair_vartime(left: &[G1], right: &[G2]) -> Gt {
    debug_assert_eq!(left.len(), right.len());
    // A run of equal points on the left costs one Miller loop.
    let mut right = right.iter();
    let (left, right): (Vec<_>, Vec<_>) = left
        .chunk_by(G1::eq)
        .map(|run| (run[0], right.by_ref().take(run.len()).sum::<G2>()))
        // blst's batched loop is not defined on the identity, which adds nothing.
        .filter(|(p, q)| !bool::from(p.is_identity() | q.is_identity()))
        .map(|(p, q)| (*p.as_ref(), *q.as_ref()))
        .unzip();
    if left.is_empty() {
        return Gt::identity();
    }
    let (left, right) = (p1_affines::from(&left), p2_affines::from(&right));
    let product = blst_fp12::miller_loop_n(right.as_slice(), left.as_slice());
    Fp12::from(product.final_exp()).into()
}

/// `Σ e(left[i], scalars[i]·P̃)`, with one pairing.
pub fn pair_with_multiples_vartime(left: &[G1], scalars: &[Scalar]) -> Gt {
    pair_vartime(&[G1::multi_exp(left, scalars)], &[G2::generator()])
}

/// `Σ scalars[i]·points[i]`, with no branch or address that depends on a scalar or a point.
///
/// blst's own multiplication branches on whether the scalar is reduced. That leaks nothing, but
/// the leak check could not tell.
pub fn sum_secret(points: &[G1], scalars: &[Scalar]) -> G1 {
    windowed_sum(points, scalars, |multiples, digit| {
        let mut chosen = G1::identity();
        for (candidate, multiple) in (0..).zip(multiples) {
            chosen.conditional_assign(multiple, digit.ct_eq(&candidate));
        }
        chosen
    })
}

/// [`sum_secret`] for a result that is about to be published. Each caller says where.
pub fn sum_published(points: &[G1], scalars: &[Scalar]) -> G1Affine {
    // The projective coordinates say more than the point does, but they reach only blst's
    // constant-time inversion, and its test of whether `Z` is already 1.
    declassified(sum_secret(points, scalars)).to_affine()
}

/// Straus's method, four bits at a time. `pick` returns `multiples[digit]`.
fn windowed_sum<G: Group>(points: &[G], scalars: &[Scalar], pick: impl Fn(&[G; 16], u8) -> G) -> G {
    debug_assert_eq!(points.len(), scalars.len());
    let sum_chunk = |(points, scalars): (&[G], &[Scalar])| {
        let tables: Vec<_> = points.iter().map(multiples).collect();
        let digits = Zeroizing::new(Vec::from_iter(scalars.iter().map(Scalar::to_bytes_le)));
        let mut sum = G::identity();
        for place in (0..64).rev() {
            sum = sum.double().double().double().double();
            for (table, bytes) in tables.iter().zip(digits.iter()) {
                sum += pick(table, (bytes[place / 2] >> (place % 2 * 4)) & 15);
            }
        }
        sum
    };
    let chunks = points.chunks(TERMS_AT_ONCE);
    chunks
        .zip(scalars.chunks(TERMS_AT_ONCE))
        .map(sum_chunk)
        .sum()
}

fn multiples<G: Group>(point: &G) -> [G; 16] {
    let mut table = [G::identity(); 16];
    for i in 1..table.len() {
        table[i] = table[i - 1] + point;
    }
    table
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
        let elements = windowed_sum(&self.elements, &self.weights, |multiples, digit| {
            multiples[usize::from(digit)]
        });
        elements == -pair_vartime(&self.left, &self.right)
    }
}

#[cfg(test)]
mod tests {
    use ff::Field;

    use super::*;
    use crate::transcript::Transcript;

    #[test]
    fn a_secret_sum_agrees_with_blst_across_chunks() {
        let mut random = Transcript::new("test");
        let mut scalars = vec![Scalar::ZERO, Scalar::ONE, -Scalar::ONE];
        scalars.resize_with(TERMS_AT_ONCE + 3, || random.scalar("scalar"));
        let points = Vec::from_iter(scalars.iter().rev().map(|s| G1::generator() * s));
        let expected: G1 = points.iter().zip(&scalars).map(|(p, s)| p * s).sum();
        assert_eq!(sum_secret(&points, &scalars), expected);
    }

    #[test]
    fn a_pairing_product_handles_runs_and_the_identity() {
        let product = |terms: &[(u64, u64)]| {
            let (left, right): (Vec<_>, Vec<_>) = terms
                .iter()
                .map(|&(a, b)| (Scalar::from(a), Scalar::from(b)))
                .map(|(a, b)| (G1::generator() * a, G2::generator() * b))
                .unzip();
            pair_vartime(&left, &right)
        };
        let terms = [(2, 3), (2, 5), (0, 7), (4, 0), (3, 1), (2, 1)];
        assert_eq!(product(&terms), Gt::generator() * Scalar::from(21));
        assert_eq!(product(&[(0, 1)]), Gt::identity());
    }
}
