//! Signing, in constant time.
//!
//! The chain of challenges has to start at the signer. So the ring is rotated obliviously until she
//! comes first, the chain runs from index 0, and the result is rotated back. In between, the
//! *order* of all values is secret, even of those that the proof will show, so none of them may
//! reach variable-time code.

use std::{hint::black_box, iter, mem};

use curve25519_dalek::{
    EdwardsPoint, Scalar, constants::ED25519_BASEPOINT_POINT, traits::MultiscalarMul,
};
use ringseal_scheme::internal::{Ring, Statement, declassify};
use zeroize::Zeroizing;

use crate::{
    Error,
    members::Members,
    oblivious::rotated,
    own_check::{Commitments, would_verify},
    proof,
    secret::Secret,
    transcript::Transcript,
};

/// Makes a proof, and releases it only if it verifies.
pub fn sign(
    secret: &Secret,
    ring: &Ring,
    statement: &Statement,
    entropy: &[u8; 32],
) -> Result<Vec<u8>, Error> {
    let (mut proof, commitments) = prove(
        secret,
        &*Members::of(secret.kind, ring)?,
        statement,
        entropy,
    )?;
    // If the fresh bytes repeat, a faulty proof and a good one give away the key. So the check
    // shares no point with the signer.
    let members = Members::decode_again(secret.kind, ring)?;
    match would_verify(&members, statement, &proof, &commitments) {
        true => Ok(mem::take(&mut proof)),
        false => Err(Error::Signing("the proof did not verify")),
    }
}

/// A proof, and each member's commitments.
type Unchecked = (Zeroizing<Vec<u8>>, Zeroizing<Vec<Commitments>>);

pub fn prove(
    secret: &Secret,
    ring: &Members,
    statement: &Statement,
    entropy: &[u8; 32],
) -> Result<Unchecked, Error> {
    let scope = statement.scope_bytes(&ring.digest);
    let position = ring.position(secret.public_key())?;
    let bases = ring.tag_bases(&scope);

    let tags = secret.tags(&scope);
    let encoded_tags: Vec<_> = tags.iter().map(|tag| tag.compress().0).collect();
    let transcript = Transcript::new(ring, &scope, &statement.message, &encoded_tags);

    let count = ring.count() as u32;
    let nonces = || {
        let nonce = |index| transcript.nonce(secret.seed.expose(), black_box(entropy), index);
        let nonces = Zeroizing::new((0..count).map(nonce).collect::<Vec<_>>());
        #[cfg(test)]
        let nonces = ringseal_scheme::internal::testing::struck("nonces", nonces);
        nonces
    };
    let (challenges, commitments) = chain(ring, &bases, *position, &transcript, &tags, &nonces());
    // They are derived twice, so that a fault in either copy gives a proof that does not verify.
    let mut responses = nonces();

    // The signer's nonce becomes her response, which closes the chain.
    let weighted = iter::zip(&transcript.weights, secret.scalars.iter());
    let folded_key = Zeroizing::new(weighted.map(|(weight, key)| weight * key).sum::<Scalar>());
    responses[0] -= challenges[0] * *folded_key;

    // `position < count`; an overflow check would be a branch on it.
    let first_member = Zeroizing::new(count.wrapping_sub(*position));
    let mut bytes = Zeroizing::new(proof::encode(
        &rotated(&challenges, *first_member)[0],
        &rotated(&responses, *first_member),
        &encoded_tags,
    ));
    let mut commitments = rotated(&commitments, *first_member);
    // Public: this is the signature and what a verifier works out from it, back in the ring's order.
    declassify(&mut bytes[..]);
    declassify(&mut commitments[..]);
    Ok((bytes, commitments))
}

/// Each member's challenge and commitments, from the signer's at `position` onwards, given her nonce
/// and then the other members' responses.
fn chain(
    ring: &Members,
    bases: &[EdwardsPoint],
    position: u32,
    transcript: &Transcript,
    tags: &[EdwardsPoint],
    nonces: &[Scalar],
) -> (Zeroizing<Vec<Scalar>>, Zeroizing<Vec<Commitments>>) {
    let columns = Vec::from_iter(ring.columns.iter().map(|column| rotated(column, position)));
    let bases = rotated(bases, position);

    let folded_tag = EdwardsPoint::multiscalar_mul(&transcript.weights, tags);
    let mut all = Zeroizing::new(Vec::with_capacity(nonces.len()));
    let mut next = |points: [EdwardsPoint; 2]| {
        #[cfg(test)]
        let points = ringseal_scheme::internal::testing::struck("commitments", points);
        // Not `compress_batch`, in which an assertion branches on the points.
        let commitments = points.map(|point| point.compress().0);
        all.push(commitments);
        transcript.challenge(&commitments)
    };

    let mut challenges = Zeroizing::new(vec![Scalar::ZERO; nonces.len()]);
    let mut challenge = next([EdwardsPoint::mul_base(&nonces[0]), bases[0] * nonces[0]]);
    for (member, &response) in nonces.iter().enumerate().skip(1) {
        challenges[member] = challenge;
        let weighted = transcript.weights.iter().map(|weight| weight * challenge);
        let points = columns.iter().map(|column| &column[member]);
        challenge = next([
            EdwardsPoint::multiscalar_mul(
                iter::once(response).chain(weighted),
                iter::once(&ED25519_BASEPOINT_POINT).chain(points),
            ),
            EdwardsPoint::multiscalar_mul([response, challenge], [&bases[member], &folded_tag]),
        ]);
    }
    challenges[0] = challenge;
    (challenges, all)
}
