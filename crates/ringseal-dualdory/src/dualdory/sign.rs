//! Signing, in an offline and an online part. Each verifies the bytes that it made.

use std::fmt;

use blstrs::G1Affine;
use ringseal_scheme::{
    Error, MessageDigest, RingDigest, Scope,
    internal::{Progress, Seed},
};
use zeroize::Zeroizing;

use super::{
    dualring::{DualRing, Opening, start_transcript},
    membership::{Head, Membership},
    tag::{TagProof, tag_point},
};
use crate::{
    argument::Prover,
    secret::with_wiped_stack,
    signing_ring::{FAULT, SigningRing},
    subject::Subject,
    transcript::Transcript,
    wire::Wire,
    work::Work,
};

/// Both parts at once. What is signed then goes into the membership proof's nonces too, so that a
/// stuck random source cannot repeat that proof in another scope, where it would link.
pub fn sign(
    seed: &Seed,
    ring: &SigningRing,
    (scope, message): (&Scope, &MessageDigest),
    entropy: &[u8; 32],
    progress: Progress,
) -> Result<Vec<u8>, Error> {
    let steps = ring.opening_steps() + Prover::<2>::steps(ring.slots.len());
    let work = &Work::in_pool(progress, steps);
    let hedged = with_wiped_stack(|| {
        let mut hedge = Transcript::new("dualdory hedge");
        hedge.absorb_bytes("entropy", entropy);
        Subject::new(&ring.digest, scope, message).absorb(&mut hedge);
        Box::new(Zeroizing::new(hedge.digest()))
    });
    Presignature::new(seed, ring, &hedged, work)?.sign(scope, message)
}

/// A signature that lacks only its scope and message, from
/// [`SecretKey::presign`](crate::SecretKey::presign).
///
/// It holds the secret key, and is wiped on drop. Two signatures from one presignature would link
/// in any scopes, so it cannot be copied or stored, and signing consumes it.
#[must_use]
pub struct Presignature {
    ring: RingDigest,
    /// The encoded membership proof.
    bytes: Vec<u8>,
    /// Holds the ring and all of the membership proof.
    transcript: Transcript,
    commitment: G1Affine,
    /// Boxed, so that a move leaves no copy.
    opening: Box<Opening>,
    nonces: Transcript,
}

impl Presignature {
    pub(super) fn new(
        seed: &Seed,
        ring: &SigningRing,
        entropy: &[u8; 32],
        work: &Work,
    ) -> Result<Self, Error> {
        let opened = ring.open(seed, work)?;
        let (generators, summary) = (&opened.generators, &opened.summary);
        let (long, coins) = DualRing::prove(&opened, seed, entropy);
        let head = Head::new(generators, &long, work);
        let short = Membership::prove(
            start_transcript(summary),
            generators,
            &opened.keys,
            head,
            &long.challenges,
            work,
        );

        let (bytes, mut transcript) = (short.encode(), start_transcript(summary));
        Membership::decode_rounds(&bytes, summary.rounds)
            .filter(|decoded| decoded.verify(&mut transcript, summary))
            .ok_or_else(|| ring.explain_failure())?;
        Ok(Self {
            ring: ring.digest,
            bytes,
            transcript,
            commitment: long.announcement.commitment,
            opening: coins.opening,
            nonces: coins.rest,
        })
    }

    /// Finishes the signature, with a few curve operations whatever the ring's size.
    pub fn sign(self, scope: &Scope, message: &MessageDigest) -> Result<Vec<u8>, Error> {
        let subject = || Subject::new(&self.ring, scope, message);
        let proof = self.prove_tag(&subject()).encode();
        TagProof::decode(&proof)
            .filter(|decoded| decoded.verify(&self.transcript, &subject(), self.commitment))
            .ok_or(FAULT)?;
        Ok([self.bytes, proof].concat())
    }

    pub(super) fn prove_tag(&self, subject: &Subject) -> TagProof {
        with_wiped_stack(|| {
            let tag = tag_point(&self.opening[0], &subject.scope);
            TagProof::prove(&self.transcript, subject, tag, &self.opening, &self.nonces)
        })
    }
}

impl fmt::Debug for Presignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Presignature(..)")
    }
}
