//! The points that `dory` hashes to the curve in a domain of its own.

use std::sync::OnceLock;

use crate::{
    algebra::G1,
    constants::MAX_ROUNDS,
    fault,
    generators::{blinding_base, index},
};

const DOMAIN: &[u8] = b"RINGSEAL-V01-DORY-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";

fn hash(label: &str, detail: &[u8]) -> G1 {
    G1::hash_to_curve(&[label.as_bytes(), detail].concat(), DOMAIN, &[])
}

/// `U_j` for each of `rounds` bits, and then `Q`.
pub fn commitment_bases(rounds: usize) -> Vec<G1> {
    let mut bases = Vec::from_iter((0..rounds).map(|j| hash("bit:", &index(j))));
    bases.push(blinding_base());
    fault::site("commitment bases", bases)
}

/// The verifier's copy of [`commitment_bases`]. A signer hashes her own, or her check of her proof
/// would share a fault in them.
pub fn kept_commitment_bases(rounds: usize) -> &'static [G1] {
    static KEPT: [OnceLock<Vec<G1>>; MAX_ROUNDS + 1] = [const { OnceLock::new() }; _];
    KEPT[rounds].get_or_init(|| commitment_bases(rounds))
}

/// `T`.
pub fn tag_base(scope: &[u8]) -> G1 {
    hash("tag:", scope)
}

/// A key whose secret nobody knows.
pub fn unowned_key(uniform: &[u8; 32]) -> G1 {
    hash("unowned:", uniform)
}
