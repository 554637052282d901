//! The tag proof (the paper's Construction 1): the tag and `com` hold one secret key.
//! It is also what signs the scope and the message.

use blstrs::{G1Affine, Scalar};
use ringseal_scheme::internal::declassified;
use zeroize::Zeroizing;

use super::dualring::{Opening, pedersen_bases};
use crate::{
    algebra::G1, fault, generators::hash_to_g1, secret::sum_published, subject::Subject,
    transcript::Transcript, wire::wire_struct,
};

#[derive(Clone)]
pub struct TagProof {
    pub tag: G1Affine,
    /// `A` and `B`.
    pub masks: [G1Affine; 2],
    /// `ā` and `b̄`.
    pub responses: [Scalar; 2],
}

wire_struct!(TagProof {
    tag,
    masks,
    responses
});

impl TagProof {
    /// The transcript must already hold `com`.
    pub fn prove(
        transcript: &Transcript,
        subject: &Subject,
        tag: G1Affine,
        opening: &Opening,
        source: &Transcript,
    ) -> Self {
        // If a copy of the process signs something else from this state, the nonces differ too,
        // and the key stays secret.
        let draw = || {
            let mut source = source.clone();
            source.absorb_bytes("transcript", &transcript.digest());
            subject.absorb(&mut source);
            let nonces = Zeroizing::new([source.scalar("a"), source.scalar("b")]);
            fault::site("tag nonces", nonces)
        };
        let nonces = draw();
        // The masks and the responses are in the signature.
        let masks = [
            sum_published(&[tag_base(&subject.scope)], &nonces[..1]),
            sum_published(&pedersen_bases(), &*nonces),
        ];
        let challenge = draw_challenge(transcript, subject, &tag, &masks);
        // Drawn again, so that a fault in either draw spoils the proof and cannot show the key.
        let nonces = draw();
        let responses = [0, 1].map(|i| declassified(nonces[i] + challenge * opening[i]));
        Self {
            tag,
            masks,
            responses,
        }
    }

    /// The transcript must already hold `commitment`.
    pub fn verify(&self, transcript: &Transcript, subject: &Subject, commitment: G1Affine) -> bool {
        let challenge = draw_challenge(transcript, subject, &self.tag, &self.masks);
        let ([p, q], [a, b]) = (pedersen_bases(), self.responses);
        tag_base(&subject.scope) * a == self.masks[0] + self.tag * challenge
            && p * a + q * b == self.masks[1] + commitment * challenge
    }
}

pub fn draw_challenge(
    transcript: &Transcript,
    subject: &Subject,
    tag: &G1Affine,
    masks: &[G1Affine; 2],
) -> Scalar {
    let mut transcript = transcript.clone();
    subject.absorb(&mut transcript);
    transcript.absorb("tag", tag);
    transcript.absorb("masks", masks);
    transcript.scalar("challenge")
}

/// `T`, the paper's `H'(prfx)`.
pub fn tag_base(scope: &[u8]) -> G1 {
    hash_to_g1("tag:", scope)
}

pub fn tag_point(secret: &Scalar, scope: &[u8]) -> G1Affine {
    // Every signature in this scope shows the tag.
    sum_published(&[tag_base(scope)], std::slice::from_ref(secret))
}
