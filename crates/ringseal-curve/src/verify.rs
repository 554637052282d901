//! Verification. Everything here is public, so it runs in variable time.

use std::{collections::BTreeMap, sync::LazyLock};

use curve25519_dalek::{
    EdwardsPoint,
    constants::ED25519_BASEPOINT_POINT,
    edwards::VartimeEdwardsPrecomputation as Table,
    traits::{VartimeMultiscalarMul, VartimePrecomputedMultiscalarMul},
};
use ringseal_scheme::internal::{Statement, Verdict, Verifier, link_tag};

use crate::{
    Error, Invalid, MessageDigest, members::Members, proof::Proof, transcript::Transcript,
};

static GENERATOR: LazyLock<Table> = LazyLock::new(|| Table::new([ED25519_BASEPOINT_POINT]));

impl Verifier for Members {
    /// The tag bases are hashed once a scope, and one set is held at a time.
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        let mut by_scope = BTreeMap::<_, Vec<_>>::new();
        for (index, (statement, _)) in batch.iter().enumerate() {
            let scope = statement.scope_bytes(&self.digest);
            by_scope.entry(scope).or_default().push(index);
        }

        let mut verdicts = vec![Err(Invalid::Format); batch.len()];
        for (scope, indices) in by_scope {
            // Lazy, so that a malformed proof costs nothing.
            let bases = LazyLock::new(|| self.tag_bases(&scope));
            for index in indices {
                let (statement, bytes) = &batch[index];
                verdicts[index] = Proof::decode(bytes, self.count(), self.dimension())
                    .and_then(|proof| check(self, &bases, &scope, &statement.message, &proof));
            }
        }
        Ok(verdicts)
    }
}

/// Follows the chain of challenges once around the ring. `bases` are its tag bases in `scope`.
pub fn check(
    ring: &Members,
    bases: &[EdwardsPoint],
    scope: &[u8],
    message: &MessageDigest,
    proof: &Proof,
) -> Verdict {
    let transcript = Transcript::new(ring, scope, message, proof.encoded_tags);
    let weights = &transcript.weights;
    let folded_tag = Table::new([EdwardsPoint::vartime_multiscalar_mul(weights, &proof.tags)]);

    let mut challenge = proof.first_challenge;
    for (member, response) in proof.responses.iter().enumerate() {
        let left = GENERATOR.vartime_mixed_multiscalar_mul(
            [response],
            weights.iter().map(|weight| weight * challenge),
            ring.columns.iter().map(|column| &column[member]),
        );
        let right =
            folded_tag.vartime_mixed_multiscalar_mul([challenge], [response], [&bases[member]]);
        let commitments = EdwardsPoint::compress_batch(&[left, right]);
        challenge = transcript.challenge(&commitments.map(|point| point.0));
    }
    if challenge != proof.first_challenge {
        return Err(Invalid::Challenge);
    }
    Ok(link_tag(proof.encoded_tags[0]))
}
