//! The transparent parameters that both schemes use: points hashed to the curve by RFC 9380.

use std::ops::Range;

use crate::{
    algebra::{G1, G2},
    work::Work,
};

const G1_DOMAIN: &[u8] = b"RINGSEAL-V01-DUALDORY-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
const G2_DOMAIN: &[u8] = b"RINGSEAL-V01-DUALDORY-with-BLS12381G2_XMD:SHA-256_SSWU_RO_";

pub fn hash_to_g1(label: &str, detail: &[u8]) -> G1 {
    G1::hash_to_curve(&[label.as_bytes(), detail].concat(), G1_DOMAIN, &[])
}

pub fn index(slot: usize) -> [u8; 8] {
    (slot as u64).to_le_bytes()
}

/// `Q`, the base of blinding factors.
pub fn blinding_base() -> G1 {
    hash_to_g1("blinding:", &[])
}

/// What stands in a slot without a member: a key whose secret nobody knows.
pub fn padding(slot: usize) -> G1 {
    hash_to_g1("padding:", &index(slot))
}

/// A stretch of `Γ̃`, at one step a slot.
pub fn gamma2(slots: Range<usize>, work: &Work) -> Vec<G2> {
    work.map(slots.len(), |i| {
        let message = [&b"gamma:"[..], &index(slots.start + i)].concat();
        G2::hash_to_curve(&message, G2_DOMAIN, &[])
    })
}

/// Dory's commitment keys `Γ` and `Γ̃`. Those for a shorter vector are a prefix of these.
pub struct Generators {
    pub g1: Vec<G1>,
    pub g2: Vec<G2>,
}

impl Generators {
    /// Takes two steps a slot.
    pub fn new(slots: usize, work: &Work) -> Self {
        Self {
            g1: work.map(slots, |slot| hash_to_g1("gamma:", &index(slot))),
            g2: gamma2(0..slots, work),
        }
    }
}
