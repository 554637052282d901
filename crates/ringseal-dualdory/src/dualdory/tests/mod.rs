//! Tests that need a signer who departs from the protocol, or fixed randomness.

mod cheating;
mod encodings;
mod secrets;
mod two_keys;
mod vectors;

use blstrs::{G1Affine, Scalar};
use ff::Field;
use group::Curve;
use ringseal_scheme::internal::Verdict;
use zeroize::Zeroizing;

use super::{
    dualring::{Announcement, DualRing, Opening, pedersen_bases, start_transcript},
    membership::{Head, Membership},
    signature::Proof,
    tag::{TagProof, tag_point},
};
use crate::{
    DualDory, Invalid, MessageDigest, Scope, SecretKey,
    algebra::G1,
    generators::{Generators, blinding_base},
    secret::{secret_key, sum_published},
    signing_ring::SigningRing,
    subject::Subject,
    summary::Summary,
    transcript::Transcript,
    wire::Wire,
    work::Work,
};

type Ring = crate::PreparedRing<DualDory>;

const MEMBERS: u8 = 3;
const SLOTS: usize = 4;

/// A ring of three, in four slots.
struct Setting {
    /// By slot.
    secrets: Vec<Scalar>,
    ring: Ring,
    summary: Summary,
    generators: Generators,
    scope: Scope,
    message: MessageDigest,
}

impl Setting {
    fn new() -> Self {
        let mut keys = Vec::from_iter((0..MEMBERS).map(|i| SecretKey::from_seed(&[i; 32])));
        keys.sort_by_key(SecretKey::public_key);
        let ring = Ring::new(keys.iter().map(SecretKey::public_key)).unwrap();
        Self {
            secrets: keys.iter().map(|key| *secret_key(&key.0)).collect(),
            summary: ring.summary.clone(),
            ring,
            generators: Generators::new(SLOTS, &Work::serial()),
            scope: Scope::text("board-2027").unwrap(),
            message: MessageDigest::of(b"yes"),
        }
    }

    fn unprepared(&self) -> SigningRing {
        SigningRing {
            prepared: None,
            ..self.ring.for_signing()
        }
    }

    fn keys(&self) -> Vec<G1> {
        let slots = self.ring.for_signing().slots;
        slots.decode(&Work::serial()).unwrap()
    }

    fn subject(&self) -> Subject {
        Subject::new(&self.ring.digest(), &self.scope, &self.message)
    }

    /// The public verifier's answer to the proof's bytes.
    fn verify(&self, proof: &Proof) -> Verdict {
        self.verify_bytes(&proof.encode())
    }

    fn verify_bytes(&self, bytes: &[u8]) -> Verdict {
        let verified = self.ring.verify(&self.scope, &self.message, bytes)?;
        Ok(verified.broken_link_tag())
    }

    #[track_caller]
    fn assert_refused(&self, proof: &Proof) {
        assert_eq!(self.verify(proof), Err(Invalid::Challenge));
    }

    /// Commits to `secret`, with `X = x·Q`.
    fn forger(&self, secret: Scalar, attempt: u64) -> Forger<'_> {
        let mut random = Transcript::new("dualdory test");
        random.absorb("attempt", &Scalar::from(attempt));
        let opening = Zeroizing::new([secret, random.scalar("r")]);
        let nonce = random.scalar("x");
        Forger {
            setting: self,
            announcement: Announcement {
                commitment: sum_published(&pedersen_bases(), &*opening),
                mask: (blinding_base() * nonce).to_affine(),
            },
            keys: self.keys(),
            opening,
            nonce,
            random,
        }
    }

    /// A forger who holds the key in slot 0. Left alone, she makes valid proofs.
    fn member(&self, attempt: u64) -> Forger<'_> {
        self.forger(self.secrets[0], attempt)
    }

    fn outsider(&self) -> Forger<'_> {
        self.forger(Scalar::from(0xbad), 0)
    }
}

/// The signer's steps, one at a time, with nothing checked in between.
struct Forger<'s> {
    setting: &'s Setting,
    keys: Vec<G1>,
    announcement: Announcement,
    opening: Opening,
    nonce: Scalar,
    random: Transcript,
}

impl Forger<'_> {
    fn total(&self) -> Scalar {
        let mut transcript = start_transcript(&self.setting.summary);
        self.announcement.draw_total(&mut transcript)
    }

    /// The first challenges as given, the rest zero, and the response that fits their sum.
    fn respond(&self, first: &[Scalar]) -> DualRing {
        let mut challenges = first.to_vec();
        challenges.resize(SLOTS, Scalar::ZERO);
        DualRing {
            announcement: self.announcement.clone(),
            response: self.nonce + self.opening[1] * challenges.iter().sum::<Scalar>(),
            challenges,
        }
    }

    fn shorten(&self, long: &DualRing, alter: impl FnOnce(&mut Head)) -> Membership {
        let Setting {
            summary,
            generators,
            ..
        } = self.setting;
        let mut head = Head::new(generators, long, &Work::serial());
        alter(&mut head);
        let transcript = start_transcript(summary);
        Membership::prove(
            transcript,
            generators,
            &self.keys,
            head,
            &long.challenges,
            &Work::serial(),
        )
    }

    /// Puts the whole total on slot 0.
    fn membership(&self) -> Membership {
        self.shorten(&self.respond(&[self.total()]), |_| ())
    }

    fn transcript_after(&self, membership: &Membership) -> Transcript {
        let mut transcript = start_transcript(&self.setting.summary);
        membership.verify(&mut transcript, &self.setting.summary);
        transcript
    }

    fn tag(&self) -> G1Affine {
        tag_point(&self.opening[0], &self.setting.subject().scope)
    }

    fn finish_with_tag(&self, membership: Membership, tag: G1Affine) -> Proof {
        let (transcript, subject) = (self.transcript_after(&membership), self.setting.subject());
        let tag = TagProof::prove(&transcript, &subject, tag, &self.opening, &self.random);
        Proof { membership, tag }
    }

    fn finish(&self, membership: Membership) -> Proof {
        self.finish_with_tag(membership, self.tag())
    }

    fn sign(&self) -> Proof {
        self.finish(self.membership())
    }

    fn sign_with(&self, first_challenges: &[Scalar]) -> Proof {
        self.finish(self.shorten(&self.respond(first_challenges), |_| ()))
    }
}
