//! Tests that need a signer who departs from the protocol, or a look at her secrets.

mod cheating;
mod encodings;
mod late_values;
mod secrets;
mod vectors;

use blstrs::{G1Affine, Scalar};
use ff::Field;
use group::{Curve, Group};
use ringseal_scheme::internal::{NO_PROGRESS, Seed, Verdict};

use super::{
    bases::{commitment_bases, tag_base},
    key_sum::{KeySum, tensor},
    one_of_many::{Bits, Coefficient, Commitment, OneOfMany, Response, powers, start_transcript},
    proof::{Check, Proof},
    seam::DORY,
    sign::sign,
};
use crate::{
    Error, Invalid, MessageDigest, Scope,
    algebra::G1,
    generators::Generators,
    secret::secret_key,
    signing_ring::SigningRing,
    slots::{Slots, digest_of},
    subject::Subject,
    summary::Summary,
    transcript::Transcript,
    wire::Wire,
    work::Work,
};

fn seed(i: u8) -> Seed {
    Seed::from_bytes(&[i; 32])
}

fn public(secret: Scalar) -> G1 {
    G1::generator() * secret
}

fn inverse(scalar: Scalar) -> Scalar {
    scalar.invert().unwrap()
}

struct Setting {
    ring: SigningRing,
    keys: Vec<G1>,
    summary: Summary,
    generators: Generators,
    scope: Scope,
    message: MessageDigest,
}

impl Setting {
    /// The keys of the seeds 0, 1 and 2, in that order, and a free slot.
    fn new() -> Self {
        Self::of((0..3).map(|i| public(*secret_key(&seed(i)))))
    }

    /// A ring with the keys in this order, which updates can give.
    fn of(keys: impl IntoIterator<Item = G1>) -> Self {
        let keys = Vec::from_iter(keys.into_iter().map(|key| key.to_compressed()));
        let slots = Slots::of_members(&keys).unwrap();
        let (digest, work) = (digest_of(&DORY, slots.occupied()).unwrap(), &Work::serial());
        Self {
            keys: slots.decode(work).unwrap(),
            summary: slots.summarise(digest, work).unwrap(),
            generators: Generators::new(slots.len(), work),
            ring: SigningRing {
                scheme: &DORY,
                digest,
                slots,
                prepared: None,
            },
            scope: Scope::text("board-2027").unwrap(),
            message: MessageDigest::of(b"yes"),
        }
    }

    fn subject(&self) -> Subject {
        Subject::new(&self.ring.digest, &self.scope, &self.message)
    }

    fn transcript(&self) -> Transcript {
        start_transcript(&self.summary, &self.subject())
    }

    /// The real signer, always with the same fresh bytes.
    fn sign(&self, signer: u8) -> Result<Vec<u8>, Error> {
        let subject = (&self.scope, &self.message);
        sign(&seed(signer), &self.ring, subject, &[7; 32], NO_PROGRESS)
    }

    fn verify(&self, proof: &[u8]) -> Verdict {
        DORY.verify(&self.summary, &self.subject(), proof)
    }

    fn failures(&self, proof: &Proof) -> Vec<Check> {
        proof.failures(&self.summary, &self.subject()).collect()
    }

    /// The verifier refuses `proof`, and only `check` stands in its way.
    #[track_caller]
    fn assert_fails_only(&self, check: Check, proof: &Proof) {
        assert_eq!(self.verify(&proof.encode()), Err(Invalid::Challenge));
        assert_eq!(self.failures(proof), [check]);
    }

    /// A forger who selects with `bits`, and answers with `secret`.
    fn forger(&self, bits: &[Scalar], secret: Scalar) -> Forger<'_> {
        Forger {
            setting: self,
            keys: self.keys.clone(),
            bits: bits.to_vec(),
            secret,
            tag: tag_base(&self.subject().scope) * secret,
            attempt: 0,
        }
    }

    /// A forger who holds the key in slot 1 of four. Left alone, she makes valid proofs.
    fn member(&self) -> Forger<'_> {
        self.forger(&[Scalar::ZERO, Scalar::ONE], *secret_key(&seed(1)))
    }

    /// She claims slot 1 too, but holds no key of the ring.
    fn outsider(&self) -> Forger<'_> {
        self.forger(&[Scalar::ZERO, Scalar::ONE], Scalar::from(0xbad))
    }
}

/// The specification's steps, done the plain way and with nothing checked in between.
struct Forger<'s> {
    setting: &'s Setting,
    keys: Vec<G1>,
    bits: Vec<Scalar>,
    secret: Scalar,
    tag: G1,
    attempt: u64,
}

impl Forger<'_> {
    fn coins(&self, name: &str, count: usize) -> Vec<Scalar> {
        let mut random = Transcript::new("dory test");
        random.absorb("attempt", &Scalar::from(self.attempt));
        Vec::from_iter((0..count).map(|_| random.scalar(name)))
    }

    /// The coefficients of `p_slot`, lowest first.
    fn polynomial(&self, slot: usize) -> Vec<Scalar> {
        let rounds = self.bits.len();
        let mut product = vec![Scalar::ONE];
        for (j, (&b, a)) in self.bits.iter().zip(self.coins("a", rounds)).enumerate() {
            let is_right = slot >> (rounds - 1 - j) & 1 == 1;
            let (constant, linear) = if is_right {
                (a, b)
            } else {
                (-a, Scalar::ONE - b)
            };
            let mut next = vec![Scalar::ZERO; product.len() + 1];
            for (k, coefficient) in product.iter().enumerate() {
                next[k] += coefficient * constant;
                next[k + 1] += coefficient * linear;
            }
            product = next;
        }
        product
    }

    fn commit(&self) -> Commitment {
        let rounds = self.bits.len();
        let (a, r) = (self.coins("a", rounds), self.coins("r", 4));
        let commit = |value: fn(Scalar, Scalar) -> Scalar, blinding: Scalar| {
            let values = a.iter().zip(&self.bits).map(|(&a, &b)| value(a, b));
            let terms = values.chain([blinding]).zip(commitment_bases(rounds));
            terms
                .map(|(value, base)| base * value)
                .sum::<G1>()
                .to_affine()
        };
        let coefficient = |(k, rho): (usize, Scalar)| {
            let terms = self.keys.iter().enumerate();
            let sum: G1 = terms.map(|(i, key)| key * self.polynomial(i)[k]).sum();
            Coefficient {
                keys: (sum + public(rho)).to_affine(),
                tag: (tag_base(&self.setting.subject().scope) * rho).to_affine(),
            }
        };
        let blindings = self.coins("rho", rounds).into_iter();
        Commitment {
            tag: self.tag.to_affine(),
            bits: Bits {
                masks: commit(|a, _| a, r[0]),
                bits: commit(|_, b| b, r[1]),
                products: commit(|a, b| a - a * b.double(), r[2]),
                squares: commit(|a, _| -a * a, r[3]),
            },
            coefficients: blindings.enumerate().map(coefficient).collect(),
        }
    }

    fn challenge(&self, commitment: &Commitment) -> Scalar {
        commitment.draw_challenge(&mut self.setting.transcript())
    }

    fn respond(&self, commitment: Commitment) -> OneOfMany {
        let (x, rounds) = (self.challenge(&commitment), self.bits.len());
        let (a, r, powers) = (
            self.coins("a", rounds),
            self.coins("r", 4),
            powers(x, rounds),
        );
        let blindings = self.coins("rho", rounds).into_iter().zip(&powers);
        let mask: Scalar = blindings.map(|(rho, power)| rho * power).sum();
        let response = Response {
            masked_bits: self.bits.iter().zip(a).map(|(b, a)| b * x + a).collect(),
            openings: [r[1] * x + r[0], r[2] * x + r[3]],
            masked_key: self.secret * powers[rounds] - mask,
        };
        OneOfMany {
            commitment,
            response,
        }
    }

    fn one_of_many(&self) -> OneOfMany {
        self.respond(self.commit())
    }

    /// Step 4 on any scalars.
    fn argue(&self, one_of_many: OneOfMany, scalars: Vec<Scalar>) -> Proof {
        let (mut transcript, work) = (self.setting.transcript(), &Work::serial());
        one_of_many.absorb(&mut transcript);
        let (generators, keys) = (&self.setting.generators, self.keys.clone());
        Proof {
            one_of_many,
            key_sum: KeySum::prove(transcript, generators, keys, scalars, work),
        }
    }

    fn finish(&self, one_of_many: OneOfMany) -> Proof {
        let x = self.challenge(&one_of_many.commitment);
        let scalars = tensor(&one_of_many.factors(x));
        self.argue(one_of_many, scalars)
    }

    fn sign(&self) -> Proof {
        self.finish(self.one_of_many())
    }
}

fn add(point: &mut G1Affine, change: G1) {
    *point = (change + *point).to_affine();
}
