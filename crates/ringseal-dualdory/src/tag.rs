//! The tag proof (the paper's Construction 1): the tag and `com` hold one secret key.
//! It is also what signs the scope and the message.

use blstrs::{G1Affine, Scalar};
use ringseal_scheme::{
    LinkTag, MessageDigest, RingDigest, Scope,
    internal::{Statement, declassified, link_tag},
};
use zeroize::Zeroizing;

use crate::{
    algebra::sum_published,
    dualring::Opening,
    generators::{pedersen_bases, tag_base},
    transcript::Transcript,
    wire::wire_struct,
};

/// What is signed, with the scope as its bytes.
pub struct Subject {
    pub scope: Vec<u8>,
    pub message: MessageDigest,
}

impl Subject {
    pub fn new(ring: &RingDigest, scope: &Scope, message: &MessageDigest) -> Self {
        let (scope, message) = (scope.clone(), *message);
        Self {
            scope: Statement { scope, message }.scope_bytes(ring),
            message,
        }
    }

    pub fn absorb(&self, transcript: &mut Transcript) {
        transcript.absorb_bytes("scope", &self.scope);
        transcript.absorb_bytes("message", self.message.as_bytes());
    }
}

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
        transcript: Transcript,
        subject: &Subject,
        tag: G1Affine,
        opening: &Opening,
        mut nonces: Transcript,
    ) -> Self {
        // If a copy of the process signs something else from this state, the nonces differ too,
        // and the key stays secret.
        nonces.absorb_bytes("transcript", &transcript.digest());
        subject.absorb(&mut nonces);
        let nonces = Zeroizing::new([nonces.scalar("a"), nonces.scalar("b")]);
        // The masks and the responses are in the signature.
        let masks = [
            sum_published(&[tag_base(&subject.scope)], &nonces[..1]),
            sum_published(&pedersen_bases(), &*nonces),
        ];
        let challenge = draw_challenge(transcript, subject, &tag, &masks);
        let responses = [0, 1].map(|i| declassified(nonces[i] + challenge * opening[i]));
        Self {
            tag,
            masks,
            responses,
        }
    }

    /// The transcript must already hold `commitment`.
    pub fn verify(&self, transcript: Transcript, subject: &Subject, commitment: G1Affine) -> bool {
        let challenge = draw_challenge(transcript, subject, &self.tag, &self.masks);
        let ([p, q], [a, b]) = (pedersen_bases(), self.responses);
        tag_base(&subject.scope) * a == self.masks[0] + self.tag * challenge
            && p * a + q * b == self.masks[1] + commitment * challenge
    }
}

pub fn draw_challenge(
    mut transcript: Transcript,
    subject: &Subject,
    tag: &G1Affine,
    masks: &[G1Affine; 2],
) -> Scalar {
    subject.absorb(&mut transcript);
    transcript.absorb("tag", tag);
    transcript.absorb("masks", masks);
    transcript.scalar("challenge")
}

pub fn tag_point(secret: &Scalar, scope: &[u8]) -> G1Affine {
    // Every signature in this scope shows the tag.
    sum_published(&[tag_base(scope)], std::slice::from_ref(secret))
}

pub fn hash_tag(tag: &G1Affine) -> LinkTag {
    let context = "ringseal-1 dualdory link tag";
    link_tag(blake3::derive_key(context, &tag.to_compressed()))
}
