//! Signatures as bytes and as checked values, and the result of verifying one.

use std::fmt;

use ringseal_scheme::{Invalid, LinkTag, internal::Verdict};

use super::{
    membership::{Membership, start_transcript},
    tag::{TagProof, hash_tag},
};
use crate::{subject::Subject, summary::Summary, wire::Wire};

/// A signature's bytes. Nothing about them is known until they are verified.
#[derive(Clone, PartialEq, Eq)]
pub struct Signature(pub(super) Vec<u8>);

impl Signature {
    /// Wraps bytes. Verifying checks their length and encoding.
    pub fn from_bytes(bytes: &[u8]) -> Self {
        Self(bytes.to_vec())
    }

    /// Its bytes: 816, and 2,880 more for each doubling of the ring.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signature({} bytes)", self.0.len())
    }
}

/// Says that a signature comes from within the ring. It cannot be compared, hashed or printed as a
/// tag, because DualDory's tags do not count signers:
///
/// ```compile_fail,E0369
/// fn linked(a: ringseal_dualdory::Verified, b: ringseal_dualdory::Verified) -> bool {
///     a == b
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Verified(pub(super) LinkTag);

impl Verified {
    /// The signature's tag. Nobody else can produce an honest member's, but **different tags prove
    /// nothing**: whoever holds two keys of the ring, or two members together, can make any
    /// number of them.
    pub const fn broken_link_tag(self) -> LinkTag {
        self.0
    }
}

impl fmt::Debug for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Verified")
    }
}

/// A signature whose values are all in range and in their groups.
#[derive(Clone)]
pub struct Proof {
    pub membership: Membership,
    pub tag: TagProof,
}

impl Proof {
    pub fn decode(mut input: &[u8], rounds: usize) -> Option<Self> {
        Some(Self {
            membership: Membership::read(&mut input, rounds)?,
            tag: TagProof::decode(input)?,
        })
    }

    pub fn verify(&self, ring: &Summary, subject: &Subject) -> Verdict {
        let Self { membership, tag } = self;
        let commitment = membership.head.announcement.commitment;
        let mut transcript = start_transcript(ring);
        if membership.verify(&mut transcript, ring) && tag.verify(&transcript, subject, commitment)
        {
            Ok(hash_tag(&tag.tag))
        } else {
            Err(Invalid::Challenge)
        }
    }
}

pub fn verify(ring: &Summary, subject: &Subject, proof: &[u8]) -> Verdict {
    let proof = Proof::decode(proof, ring.rounds).ok_or(Invalid::Format)?;
    proof.verify(ring, subject)
}
