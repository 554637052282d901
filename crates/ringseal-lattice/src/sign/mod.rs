//! The signer, one stage a file.
//!
//! Nothing here branches on, indexes by or divides a secret. Each `declassify` marks the point at
//! which a value becomes public, and says why.

mod coins;
mod commit;
mod exp;
mod gaussian;
mod path;
mod project;
mod rejection;
mod respond;
mod tails;
#[cfg(test)]
mod tests;
mod witness;

use ringseal_scheme::{
    Error,
    internal::{Ring, Seed, Statement},
};

use self::{coins::Coins, commit::Commitment, path::Path, witness::Witness};
use crate::{
    algebra::Spectrum, key, params::Shape, tag::tag_row, transcript::Stated, verify::Pending,
    wiped::Wiped,
};

/// All tries of a step fail with probability below 2^-200, so only a fault can exhaust them.
const MAX_TRIES: usize = 1024;

pub fn sign_with(
    seed: &Seed,
    fresh: &[u8; 32],
    ring: &Ring,
    statement: &Statement,
) -> Result<Vec<u8>, Error> {
    let tag_row = tag_row(&statement.scope_bytes(&ring.header().digest));
    let secret = key::secret(seed);
    let position = witness::find(ring, &key::public_key(&secret))?;
    let witness = Witness::new(
        Shape::of(ring.header().members),
        &secret,
        position,
        &tag_row,
    );
    prove(seed, fresh, ring, statement, witness, tag_row)
}

fn prove(
    seed: &Seed,
    fresh: &[u8; 32],
    ring: &Ring,
    statement: &Statement,
    witness: Witness,
    tag_row: Wiped<Spectrum>,
) -> Result<Vec<u8>, Error> {
    witness.check_weight()?;
    let mut prover = Prover::commit(seed, fresh, ring, statement, witness, tag_row);
    let projected = first_accepted(|attempt| prover.try_to_project(attempt))?;
    let path = prover.fold(ring, &projected)?;
    let responder = prover.sum(&projected, &path);
    let proof = first_accepted(|attempt| responder.try_to_respond(attempt))?;
    check_own_proof(ring, statement, &proof, &path)?;
    Ok(proof)
}

/// What all stages share.
struct Prover {
    shape: Shape,
    witness: Witness,
    tag_row: Wiped<Spectrum>,
    stated: Stated,
    coins: Coins,
    commitment: Commitment,
}

impl Prover {
    fn commit(
        seed: &Seed,
        fresh: &[u8; 32],
        ring: &Ring,
        statement: &Statement,
        witness: Witness,
        tag_row: Wiped<Spectrum>,
    ) -> Self {
        let header = ring.header();
        let (shape, scope) = (
            Shape::of(header.members),
            statement.scope_bytes(&header.digest),
        );
        let stated = Stated::new(header, &scope, &statement.message, &witness.tag);
        let coins = Coins::new(seed, fresh, &stated);
        Self {
            commitment: Commitment::draw(shape, &witness.polys, &coins),
            shape,
            witness,
            tag_row,
            stated,
            coins,
        }
    }
}

fn first_accepted<T>(attempt: impl FnMut(usize) -> Option<T>) -> Result<T, Error> {
    let accepted = (0..MAX_TRIES).find_map(attempt);
    accepted.ok_or(Error::Signing("every try was rejected"))
}

/// A faulty proof can give the key away, so none leaves unverified. The root comes from a checked
/// pass over the ring, and is the verifier's own if the `Γ`s are.
fn check_own_proof(
    ring: &Ring,
    statement: &Statement,
    proof: &[u8],
    path: &Path,
) -> Result<(), Error> {
    match Pending::new(ring.header(), statement, proof) {
        Ok(pending) if pending.checks == path.checks && pending.finish(&path.root).is_ok() => {
            Ok(())
        }
        _ => Err(Error::Signing("the new proof does not verify")),
    }
}
