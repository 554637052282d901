//! The signer: steps 1 and 2 on secrets, step 4 in public, and then her own check of the bytes.

use blstrs::Scalar;
use ff::Field;
use group::Group;
use ringseal_scheme::{
    Error, MessageDigest, Scope,
    internal::{Progress, Seed, Wiped, declassified},
};
use subtle::ConditionallySelectable;

use super::{
    bases::{commitment_bases, tag_base},
    coins::{BitCoins, Source},
    key_sum::{KeySum, tensor},
    one_of_many::{
        Bits, Coefficient, Commitment, OneOfMany, Response, absorb_bits, powers, start_transcript,
    },
    proof::{Proof, verify},
    selection::lower_coefficients,
};
use crate::{
    algebra::G1,
    argument::Prover,
    fault,
    secret::{published, secret_key, sum_published, sum_secret, with_wiped_stack},
    signing_ring::{Opened, SigningRing},
    subject::Subject,
    transcript::Transcript,
    wire::Wire,
    work::Work,
};

pub fn sign(
    seed: &Seed,
    ring: &SigningRing,
    (scope, message): (&Scope, &MessageDigest),
    fresh: &[u8; 32],
    progress: Progress,
) -> Result<Vec<u8>, Error> {
    let slots = &ring.slots;
    let steps = ring.opening_steps() + (slots.len() - 1) + Prover::<1>::steps(slots.len());
    let work = &Work::in_pool(progress, steps);
    let opened = ring.open(seed, work)?;
    let subject = || Subject::new(&ring.digest, scope, message);
    let witness = Witness {
        ring: &opened,
        subject: subject(),
        coins: Source { seed, fresh, slots },
    };
    let one_of_many = witness.prove(work);

    let mut transcript = witness.start_transcript();
    let x = one_of_many.absorb(&mut transcript);
    let scalars = tensor(&one_of_many.factors(x));
    let key_sum = KeySum::prove(transcript, &opened.generators, opened.keys, scalars, work);
    let proof = Proof {
        one_of_many,
        key_sum,
    };

    // The check shares only generators and constants with the signer.
    let bytes = proof.encode();
    match verify(&opened.summary, &subject(), &bytes) {
        Ok(_) => Ok(bytes),
        Err(_) => Err(ring.explain_failure()),
    }
}

/// What steps 1 and 2 work from. All points and scalars that they release are in the signature.
pub struct Witness<'a> {
    pub ring: &'a Opened,
    pub subject: Subject,
    pub coins: Source<'a>,
}

impl Witness<'_> {
    /// The two steps draw the same coins, each for itself. A fault in either draw then spoils the
    /// proof, where it would otherwise answer a new `x` with the other coins unchanged.
    pub fn prove(&self, work: &Work) -> OneOfMany {
        with_wiped_stack(|| {
            let commitment = self.commit(work);
            let response = self.respond(&commitment);
            OneOfMany {
                commitment,
                response,
            }
        })
    }

    /// Step 1.
    fn commit(&self, work: &Work) -> Commitment {
        let (mut transcript, rounds) = (self.start_transcript(), self.ring.summary.rounds);
        let base = tag_base(&self.subject.scope);
        let tag = sum_published(&[base], &[*secret_key(self.coins.seed)]);
        let coins = self.coins.bit_coins(&transcript, rounds);
        let bits = self.commit_to_bits(&coins);

        absorb_bits(&mut transcript, &tag, &bits);
        let blindings = self.coins.sum_coins(&transcript, rounds);
        let sums = lower_coefficients(&self.ring.keys, &self.ring.position, &coins.masks, work);
        let coefficients = (0..rounds).map(|k| Coefficient {
            keys: published(sums[k].0 + sum_secret(&[G1::generator()], &blindings[k..=k])),
            tag: sum_published(&[base], &blindings[k..=k]),
        });
        Commitment {
            tag,
            bits,
            coefficients: coefficients.collect(),
        }
    }

    fn commit_to_bits(&self, BitCoins { masks, blindings }: &BitCoins) -> Bits {
        let bases = commitment_bases(masks.len());
        let commit = |blinding: usize, value: fn(Scalar, Scalar) -> Scalar| {
            let values = Wiped::from_fn(masks.len(), |j| value(masks[j], self.bit(j)));
            let blinding = &blindings[blinding..=blinding];
            sum_published(&bases, &Wiped::concat(&[&values, blinding]))
        };
        Bits {
            masks: commit(0, |a, _| a),
            bits: commit(1, |_, b| b),
            products: commit(2, |a, b| a * (Scalar::ONE - b.double())),
            squares: commit(3, |a, _| -a.square()),
        }
    }

    /// Step 2.
    fn respond(&self, commitment: &Commitment) -> Response {
        let (mut transcript, rounds) = (self.start_transcript(), self.ring.summary.rounds);
        let x = fault::site("x", commitment.draw_challenge(&mut transcript.clone()));
        let BitCoins { masks, blindings } = self.coins.bit_coins(&transcript, rounds);
        absorb_bits(&mut transcript, &commitment.tag, &commitment.bits);
        let sum_coins = self.coins.sum_coins(&transcript, rounds);

        let powers = powers(x, rounds);
        let mask: Scalar = sum_coins.iter().zip(&powers).map(|(rho, x)| rho * x).sum();
        Response {
            masked_bits: Vec::from_iter(
                (0..rounds).map(|j| declassified(self.bit(j) * x + masks[j])),
            ),
            openings: declassified([
                blindings[1] * x + blindings[0],
                blindings[2] * x + blindings[3],
            ]),
            masked_key: declassified(*secret_key(self.coins.seed) * powers[rounds] - mask),
        }
    }

    /// `b_j`, where `b_0` is the highest bit of the signer's slot.
    fn bit(&self, j: usize) -> Scalar {
        let bit = self.ring.position.bit(self.ring.summary.rounds - 1 - j);
        Scalar::conditional_select(&Scalar::ZERO, &Scalar::ONE, bit)
    }

    fn start_transcript(&self) -> Transcript {
        start_transcript(&self.ring.summary, &self.subject)
    }
}
