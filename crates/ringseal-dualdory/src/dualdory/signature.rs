//! A signature as checked values, and its verification.

use blstrs::G1Affine;
use ringseal_scheme::Invalid;

use super::{dualring::start_transcript, membership::Membership, tag::TagProof};
use crate::{
    subject::Subject,
    summary::Summary,
    wire::{Wire, wire_struct},
};

/// A signature whose values are all in range and in their groups.
#[derive(Clone)]
pub struct Proof {
    pub membership: Membership,
    pub tag: TagProof,
}

wire_struct!(Proof { membership, tag });

impl Proof {
    pub fn verify(&self, ring: &Summary, subject: &Subject) -> Result<G1Affine, Invalid> {
        let Self { membership, tag } = self;
        let commitment = membership.head.announcement.commitment;
        let mut transcript = start_transcript(ring);
        if membership.verify(&mut transcript, ring) && tag.verify(&transcript, subject, commitment)
        {
            Ok(tag.tag)
        } else {
            Err(Invalid::Challenge)
        }
    }
}

pub fn verify(ring: &Summary, subject: &Subject, proof: &[u8]) -> Result<G1Affine, Invalid> {
    let proof = Proof::decode_rounds(proof, ring.rounds).ok_or(Invalid::Format)?;
    proof.verify(ring, subject)
}
