//! The statement "each of these keys signed its message", proved and verified with LaBRADOR.

use ringseal_labrador::{
    self as labrador,
    internal::{FIRST_PROJECTION_FACTOR, HONEST, Plan, Receiver, Sender, map_in_parallel},
};

use crate::{
    DEGREE, Error, Invalid, MAX_SIGNATURES, MODULUS, NORM_BOUND, PublicKey, Salt, Version,
    constraints::Constraints,
    equations::{Instance, Sums, combinations, sumcheck},
    norms,
    plan::{exchanges_len, plan},
    witness::{Layout, Witness},
};

// Nothing wraps around the proof's modulus, even at the largest count, which is its own capacity.
const _: () = {
    use labrador::internal::Version::{One, Two};
    let (q, count) = (labrador::MODULUS as u128, MAX_SIGNATURES as u128);
    // What the projection proves of the whole witness is below q, and so is any row's squared norm.
    let projection = FIRST_PROJECTION_FACTOR * count * NORM_BOUND as u128;
    assert!(projection < One.projection_floor() * q && projection < Two.projection_floor() * q);
    // Each row that enters a sum then has norm β or none, so the sum lies within ±q/2.
    let coefficients = 2 * DEGREE as u128 * (MODULUS as u128 / 2).pow(2);
    assert!(count.pow(2) * coefficients * (NORM_BOUND as u128) < (q / 2).pow(2));
};

pub struct Statement<'a> {
    version: Version,
    instances: Vec<Instance<'a>>,
    pub layout: Layout,
    plan: Plan,
    digest: [u8; 32],
}

fn digest(version: Version, instances: &[Instance<'_>]) -> [u8; 32] {
    // BLAKE3 is several times faster on a long input than on one instance.
    let (context, group_len) = match version {
        Version::V1 => ("ringseal falcon aggregate v1 statement", 1),
        Version::V2 => ("ringseal falcon aggregate v2 statement", 32),
    };
    let hashes: Vec<[u8; 32]> = map_in_parallel(instances.len().div_ceil(group_len), &|group| {
        let mut bytes = Vec::with_capacity(group_len * (PublicKey::LEN + Salt::LEN + 2 * DEGREE));
        for (key, message) in instances[group * group_len..].iter().take(group_len) {
            bytes.extend(key.as_bytes());
            bytes.extend(message.salt.as_bytes());
            bytes.extend(message.point.map(u16::to_le_bytes).as_flattened());
        }
        blake3::hash(&bytes).into()
    });
    blake3::Hasher::new_derive_key(context)
        .update(&(instances.len() as u64).to_le_bytes())
        .update(hashes.as_flattened())
        .finalize()
        .into()
}

impl<'a> Statement<'a> {
    /// There must be 1 to [`MAX_SIGNATURES`] instances.
    pub fn new(version: Version, instances: Vec<Instance<'a>>) -> Self {
        let ((layout, plan), digest) = rayon::join(
            || plan(version, instances.len()),
            || digest(version, &instances),
        );
        Self {
            version,
            instances,
            layout,
            plan,
            digest,
        }
    }

    fn prove_equations(&self, witness: &Witness, sender: &mut Sender) -> Sums<'_> {
        #[cfg(test)]
        if self.version == Version::V1 {
            return combinations::prove(&self.instances, witness, sender);
        }
        sumcheck::prove(&self.instances, witness, sender)
    }

    fn verify_equations(&self, receiver: &mut Receiver<'_>) -> Result<Sums<'_>, labrador::Invalid> {
        match self.version {
            Version::V1 => combinations::verify(&self.instances, self.layout, receiver),
            Version::V2 => sumcheck::verify(&self.instances, self.layout, receiver),
        }
    }

    pub fn prove(&self, witness: &Witness) -> Result<Vec<u8>, Error> {
        let constrain = |sender: &mut Sender| Constraints {
            evaluation: norms::prove(witness, sender),
            sums: self.prove_equations(witness, sender).send(sender),
        };
        let elements = &witness.elements;
        labrador::internal::prove(&self.plan, &self.digest, elements, constrain, HONEST)
            .ok_or(Error::Proving)
    }

    pub fn verify(&self, proof: &[u8]) -> Result<(), Invalid> {
        if proof.len() != self.plan.proof_len() + exchanges_len(self.version, self.layout) {
            return Err(Invalid::ProofFormat);
        }
        let constrain = |receiver: &mut Receiver<'_>| {
            Ok(Constraints {
                evaluation: norms::verify(self.layout, receiver)?,
                sums: self.verify_equations(receiver)?,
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
mod solutions;
