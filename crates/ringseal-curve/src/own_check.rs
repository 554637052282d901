//! The signer's check of her proof. Everything here is public, so it runs in variable time.
//!
//! A verifier works out each member's `L` and `R` in turn. The signer hands them in, so the chain is
//! only hashed, and one random sum tests that they are what a verifier would get.

use std::iter;

use curve25519_dalek::{
    EdwardsPoint, Scalar,
    constants::ED25519_BASEPOINT_POINT,
    edwards::CompressedEdwardsY,
    traits::{IsIdentity, VartimeMultiscalarMul},
};
use ringseal_scheme::internal::Statement;
use subtle::{Choice, ConditionallySelectable};

use crate::{
    group::{Encoding, decompress_vartime},
    members::Members,
    proof::Proof,
    transcript::Transcript,
};

/// A larger sum would take more memory, and little less time. The tests' rings take several too.
const TERMS_AT_ONCE: usize = if cfg!(test) { 8 } else { 4096 };

/// One member's `L` and `R`.
#[derive(Clone, Copy, Default)]
pub struct Commitments(pub [Encoding; 2]);

impl Commitments {
    pub fn challenge(&self, transcript: &Transcript) -> Scalar {
        transcript.challenge(self.0.map(CompressedEdwardsY))
    }
}

impl ConditionallySelectable for Commitments {
    fn conditional_select(a: &Self, b: &Self, choice: Choice) -> Self {
        let mut selected = *a;
        for (byte, other) in iter::zip(selected.0.as_flattened_mut(), b.0.as_flattened()) {
            byte.conditional_assign(other, choice);
        }
        selected
    }
}

impl zeroize::DefaultIsZeroes for Commitments {}

/// Whether a verifier would accept `proof`. Nothing in `claimed` is taken on trust.
pub fn would_verify(
    ring: &Members,
    statement: &Statement,
    proof: &[u8],
    claimed: &[Commitments],
) -> bool {
    let Ok(proof) = Proof::decode(proof, ring.count(), ring.dimension()) else {
        return false;
    };
    let scope = statement.scope_bytes(&ring.digest);
    let transcript = Transcript::new(ring, &scope, &statement.message, proof.encoded_tags);
    let folded_tag = EdwardsPoint::vartime_multiscalar_mul(&transcript.weights, &proof.tags);
    let bases = ring.tag_bases(&scope);

    let (mut challenge, mut total) = (proof.first_challenge, EdwardsPoint::default());
    let (mut terms, mut on_generator, mut on_tag) = (Vec::new(), Scalar::ZERO, Scalar::ZERO);
    for (member, response) in proof.responses.iter().enumerate() {
        let [Ok(left), Ok(right)] = claimed[member].0.each_ref().map(decompress_vartime) else {
            return false;
        };
        let next = claimed[member].challenge(&transcript);
        let [on_left, on_right] = odd_halves(&next);
        terms.extend([(on_left, left), (on_right, right)]);
        on_generator -= on_left * response;
        for (weight, column) in iter::zip(&transcript.weights, &ring.columns) {
            terms.push((-(on_left * challenge * weight), column[member]));
        }
        terms.push((-(on_right * response), bases[member]));
        on_tag -= on_right * challenge;
        challenge = next;
        if terms.len() >= TERMS_AT_ONCE {
            total += take_sum(&mut terms);
        }
    }
    terms.extend([
        (on_generator, ED25519_BASEPOINT_POINT),
        (on_tag, folded_tag),
    ]);
    challenge == proof.first_challenge && (total + take_sum(&mut terms)).is_identity()
}

/// The sum's weights, from a hash. An odd one does not cancel an error of small order.
fn odd_halves(hash: &Scalar) -> [Scalar; 2] {
    let halves = hash.as_bytes().as_chunks().0;
    [0, 1].map(|half| Scalar::from(u128::from_le_bytes(halves[half]) | 1))
}

fn take_sum(terms: &mut Vec<(Scalar, EdwardsPoint)>) -> EdwardsPoint {
    let (scalars, points): (Vec<_>, Vec<_>) = terms.drain(..).unzip();
    EdwardsPoint::vartime_multiscalar_mul(scalars, points)
}
