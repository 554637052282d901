//! Signing, in an offline and an online part. Each verifies the bytes that it made.

use std::fmt;

use blstrs::G1Affine;
use ringseal_scheme::{Error, MessageDigest, RingDigest, Scope};
use zeroize::Zeroizing;

use crate::{
    SecretKey, Signature,
    algebra::G1,
    dualring::{DualRing, Opening, locate},
    generators::Generators,
    membership::{Head, Membership},
    summary::Summary,
    tag::{Subject, TagProof, tag_point},
    transcript::Transcript,
    wire::Wire,
};

/// Both parts at once. What is signed then goes into the membership proof's nonces too, so that a
/// stuck random source cannot repeat that proof in another scope, where it would link.
pub(crate) fn sign(
    key: &SecretKey,
    digest: RingDigest,
    keys: &[G1],
    prepared: Option<&Summary>,
    (scope, message): (&Scope, &MessageDigest),
    entropy: &[u8; 32],
) -> Result<Signature, Error> {
    let mut hedge = Transcript::new("hedge");
    hedge.absorb_bytes("entropy", entropy);
    Subject::new(&digest, scope, message).absorb(&mut hedge);
    Presignature::new(key, digest, keys, prepared, &Zeroizing::new(hedge.digest()))?
        .sign(scope, message)
}

/// A signature that lacks only its scope and message, from [`SecretKey::presign`].
///
/// It holds the secret key, and is wiped on drop. Two signatures from one presignature would link
/// in any scopes, so it cannot be copied or stored, and signing consumes it:
///
/// ```compile_fail,E0382
/// use ringseal_dualdory::{MessageDigest, Presignature, Scope};
///
/// fn twice(presignature: Presignature, message: &MessageDigest) {
///     presignature.sign(&Scope::ring(), message);
///     presignature.sign(&Scope::key(), message);
/// }
/// ```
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
    /// `keys` fill the ring's slots. Without a `prepared` summary, one is computed.
    pub(crate) fn new(
        key: &SecretKey,
        digest: RingDigest,
        keys: &[G1],
        prepared: Option<&Summary>,
        entropy: &[u8; 32],
    ) -> Result<Self, Error> {
        let is_signer = locate(keys, &key.scalar())?;
        let generators = Generators::new(keys.len());
        let ring = match prepared {
            Some(summary) => summary,
            None => &Summary::new(digest, keys, &generators.g2),
        };
        let mut transcript = ring.transcript();

        let mut nonces = Transcript::new("nonces");
        nonces.absorb_bytes("seed", key.seed());
        nonces.absorb_bytes("entropy", entropy);
        nonces.absorb("ring", ring);
        let opening = Box::new(Zeroizing::new([*key.scalar(), nonces.scalar("r")]));

        let long = DualRing::prove(transcript.clone(), keys, &is_signer, &opening, &mut nonces);
        let head = Head::new(&generators, &long);
        let short = Membership::prove(
            transcript.clone(),
            &generators,
            keys,
            head,
            &long.challenges,
        );

        let bytes = short.encode();
        Membership::read(&mut &bytes[..], ring.rounds)
            .filter(|decoded| decoded.verify(&mut transcript, ring))
            .ok_or(Error::Signing(match prepared {
                Some(_) => "the ring's prepared data does not fit its keys",
                None => "the membership proof did not verify",
            }))?;
        Ok(Self {
            ring: digest,
            bytes,
            transcript,
            commitment: long.announcement.commitment,
            opening,
            nonces,
        })
    }

    /// Finishes the signature, with a few curve operations whatever the ring's size.
    pub fn sign(self, scope: &Scope, message: &MessageDigest) -> Result<Signature, Error> {
        let subject = Subject::new(&self.ring, scope, message);
        let tag = tag_point(&self.opening[0], &subject.scope);
        let transcript = self.transcript.clone();
        let proof = TagProof::prove(transcript, &subject, tag, &self.opening, self.nonces).encode();
        TagProof::decode(&proof)
            .filter(|decoded| decoded.verify(self.transcript, &subject, self.commitment))
            .ok_or(Error::Signing("the tag proof did not verify"))?;
        let mut bytes = self.bytes;
        bytes.extend(proof);
        Ok(Signature(bytes))
    }
}

impl fmt::Debug for Presignature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Presignature(..)")
    }
}
