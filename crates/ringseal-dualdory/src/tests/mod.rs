//! Tests that need a signer who departs from the protocol, or fixed randomness.

mod cheating;
mod encodings;
mod two_keys;
mod vectors;

use blstrs::{G1Affine, Scalar};
use ff::Field;
use group::Curve;
use ringseal_scheme::internal::Verdict;
use zeroize::Zeroizing;

use crate::{
    Invalid, MessageDigest, Ring, Scope, SecretKey, Signature,
    algebra::{G1, sum_published},
    dualring::{Announcement, DualRing, Opening},
    generators::{Generators, blinding_base, pedersen_bases},
    membership::{Head, Membership},
    signature::Proof,
    summary::Summary,
    tag::{Subject, TagProof, tag_point},
    transcript::Transcript,
    wire::Wire,
};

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
            secrets: keys.iter().map(|key| *key.scalar()).collect(),
            summary: ring.prepare().summary().clone(),
            ring,
            generators: Generators::new(SLOTS),
            scope: Scope::text("board-2027").unwrap(),
            message: MessageDigest::of(b"yes"),
        }
    }

    fn subject(&self) -> Subject {
        Subject::new(&self.ring.digest(), &self.scope, &self.message)
    }

    /// The public verifier's answer to the proof's bytes.
    fn verify(&self, proof: &Proof) -> Verdict {
        self.verify_bytes(&encode(proof))
    }

    fn verify_bytes(&self, bytes: &[u8]) -> Verdict {
        let signature = Signature::from_bytes(bytes);
        let verified = self.ring.verify(&self.scope, &self.message, &signature)?;
        Ok(verified.broken_link_tag())
    }

    #[track_caller]
    fn assert_refused(&self, proof: &Proof) {
        assert_eq!(self.verify(proof), Err(Invalid::Challenge));
    }

    /// Commits to `secret`, with `X = x·Q`.
    fn forger(&self, secret: Scalar, attempt: u64) -> Forger<'_> {
        let mut random = Transcript::new("test");
        random.absorb("attempt", &Scalar::from(attempt));
        let opening = Zeroizing::new([secret, random.scalar("r")]);
        let nonce = random.scalar("x");
        Forger {
            setting: self,
            announcement: Announcement {
                commitment: sum_published(&pedersen_bases(), &*opening),
                mask: (blinding_base() * nonce).to_affine(),
            },
            keys: self.ring.slots(),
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
        let mut transcript = self.setting.summary.transcript();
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
        let mut head = Head::new(generators, long);
        alter(&mut head);
        let transcript = summary.transcript();
        Membership::prove(transcript, generators, &self.keys, head, &long.challenges)
    }

    /// Puts the whole total on slot 0.
    fn membership(&self) -> Membership {
        self.shorten(&self.respond(&[self.total()]), |_| ())
    }

    fn transcript_after(&self, membership: &Membership) -> Transcript {
        let mut transcript = self.setting.summary.transcript();
        membership.verify(&mut transcript, &self.setting.summary);
        transcript
    }

    fn tag(&self) -> G1Affine {
        tag_point(&self.opening[0], &self.setting.subject().scope)
    }

    fn finish_with_tag(&self, membership: Membership, tag: G1Affine) -> Proof {
        let (transcript, subject) = (self.transcript_after(&membership), self.setting.subject());
        let nonces = self.random.clone();
        let tag = TagProof::prove(transcript, &subject, tag, &self.opening, nonces);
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

fn encode(proof: &Proof) -> Vec<u8> {
    [proof.membership.encode(), proof.tag.encode()].concat()
}

#[test]
fn a_stuck_random_source_repeats_no_commitment_across_scopes() {
    let (Setting { ring, message, .. }, key) = (Setting::new(), SecretKey::from_seed(&[1; 32]));
    let [first, second] = [Scope::ring(), Scope::key()].map(|scope| {
        let subject = (&scope, &message);
        crate::sign::sign(&key, ring.digest(), &ring.slots(), None, subject, &[7; 32]).unwrap()
    });
    assert_ne!(first.as_bytes()[..48], second.as_bytes()[..48]);
}
