//! Arithmetic on secrets, with no branch or address that depends on one.

use blstrs::{G1Affine, Scalar};
use group::{Curve, Group};
use ringseal_scheme::{
    Error,
    internal::{Seed, Wiped, declassified},
};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

use crate::{algebra::G1, transcript::Transcript};

/// More than any step on secrets uses, as a test shows.
pub const WIPED_STACK: usize = 64 * 1024;

/// The terms of a sum that share one chain of doublings. It bounds the tables' memory.
const TERMS_AT_ONCE: usize = 256;

/// Every step on secrets runs in this, on the calling thread, and returns secrets only in boxes.
pub fn with_wiped_stack<T>(work: impl FnOnce() -> T) -> T {
    ringseal_scheme::internal::with_wiped_stack::<WIPED_STACK, T>(work)
}

/// A point that [`Wiped`] can hold.
#[derive(Clone, Copy)]
pub struct SecretPoint(pub G1);

impl Default for SecretPoint {
    fn default() -> Self {
        Self(G1::identity())
    }
}

/// `sk`, which is the same in both schemes.
pub fn secret_key(seed: &Seed) -> Zeroizing<Scalar> {
    let mut hash = Transcript::new("dualdory key");
    hash.absorb_bytes("seed", seed.expose());
    Zeroizing::new(hash.scalar("secret"))
}

/// `sk·base`, for a caller who publishes it: a public key or a tag.
pub fn key_times(seed: &Seed, base: G1) -> G1Affine {
    with_wiped_stack(|| sum_published(&[base], std::slice::from_ref(&secret_key(seed))))
}

/// The signer's slot.
pub struct Position(Box<Zeroizing<u32>>);

impl Position {
    pub fn find(keys: &[G1], seed: &Seed) -> Result<Self, Error> {
        with_wiped_stack(|| {
            // The signer's public key names her, so it stays projective and is never encoded here.
            let own = sum_secret(&[G1::generator()], std::slice::from_ref(&secret_key(seed)));
            let (mut position, mut found) = (Self(Box::default()), Choice::from(0));
            for (slot, key) in (0..).zip(keys) {
                let here = (own - key).is_identity();
                position.0.conditional_assign(&slot, here);
                found |= here;
            }
            // Whether there is a signature at all is public.
            if declassified(found).into() {
                Ok(position)
            } else {
                Err(Error::NotMember)
            }
        })
    }

    pub fn is(&self, slot: usize) -> Choice {
        self.0.ct_eq(&(slot as u32))
    }

    /// The bit of weight `2^place`.
    pub fn bit(&self, place: usize) -> Choice {
        Choice::from((**self.0 >> place & 1) as u8)
    }
}

/// `Σ scalars[i]·points[i]`, where both may be secret.
///
/// blst's own multiplication branches on whether the scalar is reduced. That leaks nothing, but
/// the leak check could not tell.
pub fn sum_secret(points: &[G1], scalars: &[Scalar]) -> G1 {
    assert_eq!(points.len(), scalars.len());
    sum_secret_terms(points.len(), |i| (&points[i], &scalars[i]), |_| ())
}

/// [`sum_secret`] of the terms `0..len`, by Straus's method with four bits at a time.
/// `advance` is told how many more terms are done.
pub fn sum_secret_terms<'t>(
    len: usize,
    term: impl Fn(usize) -> (&'t G1, &'t Scalar),
    advance: impl Fn(usize),
) -> G1 {
    let sum_from = |first: usize| {
        let count = TERMS_AT_ONCE.min(len - first);
        let tables = Wiped::from_fn(count, |i| multiples(term(first + i).0));
        let digits = Wiped::from_fn(count, |i| term(first + i).1.to_bytes_le());
        let mut sum = G1::identity();
        for place in (0..64).rev() {
            sum = sum.double().double().double().double();
            for (table, bytes) in tables.iter().zip(digits.iter()) {
                sum += look_up(table, (bytes[place / 2] >> (place % 2 * 4)) & 15);
            }
        }
        advance(count);
        sum
    };
    (0..len).step_by(TERMS_AT_ONCE).map(sum_from).sum()
}

/// [`sum_secret`] for a result that is about to be published. Each caller says where.
pub fn sum_published(points: &[G1], scalars: &[Scalar]) -> G1Affine {
    published(sum_secret(points, scalars))
}

pub fn published(point: G1) -> G1Affine {
    // The projective coordinates say more than the point does, but they reach only blst's
    // constant-time inversion, and its test of whether `Z` is already 1.
    declassified(point).to_affine()
}

fn multiples(point: &G1) -> [SecretPoint; 16] {
    let mut table = [SecretPoint::default(); 16];
    for i in 1..table.len() {
        table[i].0 = table[i - 1].0 + point;
    }
    table
}

/// Reads the whole table.
fn look_up(table: &[SecretPoint; 16], digit: u8) -> G1 {
    let mut chosen = G1::identity();
    for (candidate, multiple) in (0..).zip(table) {
        chosen.conditional_assign(&multiple.0, digit.ct_eq(&candidate));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use ff::Field;

    use super::*;

    #[test]
    fn a_secret_sum_agrees_with_blst_across_chunks() {
        let mut random = Transcript::new("dory test");
        let mut scalars = vec![Scalar::ZERO, Scalar::ONE, -Scalar::ONE];
        scalars.resize_with(TERMS_AT_ONCE + 3, || random.scalar("scalar"));
        let points = Vec::from_iter(scalars.iter().rev().map(|s| G1::generator() * s));
        let expected: G1 = points.iter().zip(&scalars).map(|(p, s)| p * s).sum();
        assert_eq!(sum_secret(&points, &scalars), expected);
    }
}
