//! The transparent parameters: points hashed to the curve by RFC 9380.

use std::ops::Range;

use group::Group;

use crate::algebra::{G1, G2};

const G1_DOMAIN: &[u8] = b"RINGSEAL-V01-DUALDORY-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
const G2_DOMAIN: &[u8] = b"RINGSEAL-V01-DUALDORY-with-BLS12381G2_XMD:SHA-256_SSWU_RO_";

fn hash_to_g1(label: &str, detail: &[u8]) -> G1 {
    G1::hash_to_curve(&[label.as_bytes(), detail].concat(), G1_DOMAIN, &[])
}

fn index(slot: usize) -> [u8; 8] {
    (slot as u64).to_le_bytes()
}

/// `Q`, the base of blinding factors.
pub fn blinding_base() -> G1 {
    hash_to_g1("blinding:", &[])
}

/// `P` and `Q`, the bases of the commitment to a secret key.
pub fn pedersen_bases() -> [G1; 2] {
    [G1::generator(), blinding_base()]
}

/// The paper's `H'(prfx)`.
pub fn tag_base(scope: &[u8]) -> G1 {
    hash_to_g1("tag:", scope)
}

/// What stands in a slot without a member: a key whose secret nobody knows.
pub fn padding(slot: usize) -> G1 {
    hash_to_g1("padding:", &index(slot))
}

/// A stretch of `Γ̃`.
pub fn gamma2(slots: Range<usize>) -> Vec<G2> {
    let message = |slot| [&b"gamma:"[..], &index(slot)].concat();
    slots
        .map(|slot| G2::hash_to_curve(&message(slot), G2_DOMAIN, &[]))
        .collect()
}

/// Dory's commitment keys `Γ` and `Γ̃`. Those for a shorter vector are a prefix of these.
pub struct Generators {
    pub g1: Vec<G1>,
    pub g2: Vec<G2>,
}

impl Generators {
    pub fn new(slots: usize) -> Self {
        Self {
            g1: Vec::from_iter((0..slots).map(|slot| hash_to_g1("gamma:", &index(slot)))),
            g2: gamma2(0..slots),
        }
    }
}
