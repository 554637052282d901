//! A signature as checked values, and its verification.

use ringseal_scheme::{Invalid, internal::Verdict};

use super::{
    dualring::start_transcript,
    membership::Membership,
    tag::{TagProof, hash_tag},
};
use crate::{subject::Subject, summary::Summary, wire::Wire};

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
