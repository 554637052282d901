//! The statement "each of these keys signed its message", proved and verified with LaBRADOR.

use rayon::prelude::*;
use ringseal_labrador::{
    self as labrador,
    internal::{FIRST_PROJECTION_FACTOR, HONEST, PROJECTION_FLOOR, Plan, Receiver, Sender, Shape},
};

use crate::{
    Aggregate, DEGREE, Error, HashedMessage, Invalid, MODULUS, NORM_BOUND, PublicKey,
    constraints::Constraints,
    equations, sumcheck,
    witness::{ROW_LEN, Witness},
};

// Nothing wraps around the proof's modulus, even at the largest count.
const _: () = {
    let (q, count) = (labrador::MODULUS as u128, Aggregate::MAX_SIGNATURES as u128);
    // What the projection proves of the whole witness is below q, and so is any row's squared norm.
    assert!(FIRST_PROJECTION_FACTOR * count * (NORM_BOUND as u128) < PROJECTION_FLOOR * q);
    // Each row then has norm β, so a combination of the equations lies within ±q/2.
    let coefficients = 2 * DEGREE as u128 * (MODULUS as u128 / 2).pow(2);
    assert!(count.pow(2) * coefficients * (NORM_BOUND as u128) < (q / 2).pow(2));
};

pub type Claim<'a> = (&'a PublicKey, &'a HashedMessage);

pub struct Statement<'a> {
    claims: Vec<Claim<'a>>,
    plan: Plan,
    digest: [u8; 32],
}

/// The count rounded up to five significant bits, which leaves few enough plans to test them all.
fn capacity(count: usize) -> usize {
    count.next_multiple_of(1 << count.ilog2().saturating_sub(4))
}

fn plan(capacity: usize) -> Plan {
    let len = (capacity * ROW_LEN).div_ceil(labrador::DEGREE);
    let shape = Shape::new(1, len, false, capacity as u128 * u128::from(NORM_BOUND));
    Plan::new(shape).expect("every count in range has a plan")
}

fn digest(claims: &[Claim<'_>]) -> [u8; 32] {
    let each = claims.par_iter().map(|(key, message)| {
        let mut hasher = blake3::Hasher::new();
        hasher
            .update(key.as_bytes())
            .update(message.salt.as_bytes());
        hasher
            .update(message.point.map(u16::to_le_bytes).as_flattened())
            .finalize()
            .into()
    });
    let mut hasher = blake3::Hasher::new_derive_key("ringseal falcon aggregate v1 statement");
    hasher.update(&(claims.len() as u64).to_le_bytes());
    hasher
        .update(each.collect::<Vec<[u8; 32]>>().as_flattened())
        .finalize()
        .into()
}

impl<'a> Statement<'a> {
    /// There must be 1 to [`Aggregate::MAX_SIGNATURES`] claims.
    pub fn new(claims: Vec<Claim<'a>>) -> Self {
        let (plan, digest) = rayon::join(|| plan(capacity(claims.len())), || digest(&claims));
        Self {
            claims,
            plan,
            digest,
        }
    }

    /// The witness's length in ring elements.
    pub fn witness_len(&self) -> usize {
        self.plan.rounds()[0].shape.elements()
    }

    fn proof_len(&self) -> usize {
        self.plan.proof_len() + sumcheck::proof_len(self.claims.len()) + equations::PROOF_LEN
    }

    pub fn prove(&self, witness: &Witness) -> Result<Vec<u8>, Error> {
        let constrain = |sender: &mut Sender| Constraints {
            claims: &self.claims,
            evaluation: sumcheck::prove(witness.rows(), sender),
            sums: equations::prove(&self.claims, witness.rows(), sender),
        };
        labrador::internal::prove(
            &self.plan,
            &self.digest,
            witness.elements(),
            constrain,
            HONEST,
        )
        .map_err(|_| Error::Proving)
    }

    pub fn verify(&self, proof: &[u8]) -> Result<(), Invalid> {
        if proof.len() != self.proof_len() {
            return Err(Invalid::ProofFormat);
        }
        let constrain = |receiver: &mut Receiver<'_>| {
            Ok(Constraints {
                claims: &self.claims,
                evaluation: sumcheck::verify(self.claims.len(), receiver)?,
                sums: equations::verify(&self.claims, receiver)?,
            })
        };
        labrador::internal::verify(&self.plan, &self.digest, proof, constrain).map_err(|cause| {
            match cause {
                labrador::Invalid::Format => Invalid::ProofFormat,
                _ => Invalid::Proof,
            }
        })
    }
}

#[cfg(test)]
mod cheats;
#[cfg(test)]
mod plans;
