//! The part of a signature that needs no scope or message: DualRing, shortened by Dory
//! (step 3 of the paper's Figure 1).

use blstrs::{Gt, Scalar};
use ff::Field;
use group::Group;

use super::{
    arguments::Arguments,
    dualring::{Announcement, DualRing},
};
use crate::{
    algebra::{Deferred, G1, G2, pair_with_multiples_vartime},
    argument::InnerProduct,
    constants::level,
    generators::{Generators, blinding_base},
    summary::Summary,
    transcript::Transcript,
    wire::wire_struct,
    work::Work,
};

/// What stands in for a DualRing proof. With the ring, it fixes both of Dory's claims.
#[derive(Clone)]
pub struct Head {
    pub announcement: Announcement,
    /// `y`.
    pub response: Scalar,
    /// `B`, a commitment to the challenges.
    pub challenges: Gt,
}

wire_struct!(Head {
    announcement,
    response,
    challenges
});

impl Head {
    pub fn new(generators: &Generators, proof: &DualRing, work: &Work) -> Self {
        Self {
            announcement: proof.announcement.clone(),
            response: proof.response,
            challenges: pair_with_multiples_vartime(&generators.g1, &proof.challenges, work),
        }
    }

    /// Takes all of the head into the transcript, and returns DualRing's `h`.
    pub fn absorb(&self, transcript: &mut Transcript) -> Scalar {
        let total = self.announcement.draw_total(transcript);
        transcript.absorb("response", &self.response);
        transcript.absorb("challenges", &self.challenges);
        total
    }
}

#[derive(Clone)]
pub struct Membership {
    pub head: Head,
    pub argument: Arguments,
}

wire_struct!(Membership { head, argument });

impl Membership {
    pub fn prove(
        mut transcript: Transcript,
        generators: &Generators,
        keys: &[G1],
        head: Head,
        challenges: &[Scalar],
        work: &Work,
    ) -> Self {
        head.absorb(&mut transcript);
        let commitment = head.announcement.commitment;
        let vectors = [
            keys.iter().map(|key| commitment - key).collect(),
            vec![G1::generator(); keys.len()],
        ];
        let argument = Arguments::prove(transcript, generators, vectors, challenges, work);
        Self { head, argument }
    }

    /// Leaves all of `self` in the transcript, for the tag proof to sign.
    pub fn verify(&self, transcript: &mut Transcript, ring: &Summary) -> bool {
        let head = &self.head;
        let total = head.absorb(transcript);
        let Announcement { commitment, mask } = head.announcement;
        let g2_sum = G2::from(level(ring.rounds).g2_sum);

        // The paper's equation 6, on its `A` and `C`.
        let mut opens = InnerProduct {
            commitment: Deferred::pairing(commitment.into(), g2_sum),
            product: Deferred::pairing(blinding_base() * head.response - mask, G2::generator()),
        };
        opens.commitment.add_element(ring.keys, -Scalar::ONE);
        // Its equation 5, on `D` and `E`.
        let adds_up = InnerProduct {
            commitment: Deferred::pairing(G1::generator(), g2_sum),
            product: Deferred::pairing(G1::generator() * total, G2::generator()),
        };
        let claims = [opens, adds_up];
        self.argument.verify(transcript, &claims, head.challenges)
    }
}
