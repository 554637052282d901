//! The signer, one file for each step of "Signing" in `docs/spec/lattice.md`.
//!
//! Nothing here branches on, indexes by or divides a secret. Each `declassify` marks the point at
//! which a value becomes public, and says why. Each `strike` marks a value that a test damages.

mod coins;
mod commit;
mod exp;
mod gaussian;
mod parents;
mod path;
mod project;
mod rejection;
mod respond;
mod stream;
mod sum;
mod tables;
mod tails;
#[cfg(test)]
mod tests;
mod witness;

use ringseal_scheme::{
    Error,
    internal::{Ring, Seed, Statement, declassified},
};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

#[cfg(test)]
pub use self::gaussian::{BATCH, MAX_TAILS, OWN_BITS};
use self::{coins::Source, commit::Commitment, parents::Parents, witness::Witness};
use crate::{
    algebra::Spectrum,
    key,
    params::Shape,
    tag::tag_row,
    transcript::Stated,
    verify::{verify_batch, verify_folding},
    wiped::Wiped,
};

/// About one try in four is accepted, so only a fault can use these up.
pub const MAX_TRIES: usize = 1024;

const NOT_REPEATED: Error = Error::Signing("a step gave another result when it was repeated");
const NOT_VALID: Error = Error::Signing("the new proof does not verify");

/// Signing: works out the witness, and proves it.
pub fn sign_with(
    seed: &Seed,
    fresh: &[u8; 32],
    ring: &Ring,
    statement: &Statement,
) -> Result<Vec<u8>, Error> {
    let tag_row = tag_row(&statement.scope_bytes(&ring.header().digest));
    let secret = key::secret(seed);
    // A key damaged in memory must give its owner the error that it gives everyone else.
    let position = witness::find(ring, &key::public_key(&secret))
        .or_else(|error| ring.check_memory().and(Err(error)))?;
    let witness = Witness::new(
        Shape::of(ring.header().members),
        &secret,
        position,
        &tag_row,
    );
    prove(seed, fresh, ring, statement, witness, tag_row)
}

/// Steps 1 to 6.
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
    let projected = prover.project()?;
    let path = prover.fold(ring, &projected)?;
    let proof = prover.sum(&projected, &path).respond()?;
    prover.check_commitment(seed, fresh)?;
    // Masks from a damaged table are not Gaussian, and would not hide the key under any coins.
    if tables::damage() != 0 {
        return Err(Error::Signing(
            "the program is damaged, in memory or on disk",
        ));
    }
    release(ring, path.parents.as_ref(), statement, proof)
}

/// What all steps share.
struct Prover {
    shape: Shape,
    witness: Witness,
    tag_row: Wiped<Spectrum>,
    stated: Stated,
    coins: Source,
    commitment: Commitment,
}

impl Prover {
    /// Step 1.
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
        let coins = Source::new(seed, fresh, &stated, &witness.polys);
        Self {
            commitment: Commitment::draw(shape, &witness.polys, &coins),
            shape,
            witness,
            tag_row,
            stated,
            coins,
        }
    }

    /// Step 6: a damaged `r` still gives a valid proof, under nearly the `r` of the undamaged one.
    /// So do damaged coins, which may also be guessable.
    fn check_commitment(&self, seed: &Seed, fresh: &[u8; 32]) -> Result<(), Error> {
        let coins = Source::new(seed, fresh, &self.stated, &self.witness.polys);
        let again = Commitment::draw(self.shape, &self.witness.polys, &coins);
        let pairs = (again.opening.iter().zip(&*self.commitment.opening))
            .chain(again.dropped.iter().zip(&*self.commitment.dropped));
        let difference = pairs.fold(0, |bits, (a, b)| {
            bits | witness::difference(&a.to_bytes(), &b.to_bytes())
        });
        // Public: it is true but under a fault.
        let same = declassified((coins.ct_eq(&self.coins) & difference.ct_eq(&0)).unwrap_u8());
        (same == 1 && again.high == self.commitment.high)
            .then_some(())
            .ok_or(NOT_REPEATED)
    }
}

/// Runs the accepted try twice. A damaged mask still gives a valid proof, and beside the undamaged
/// one from the same fresh bytes that is one mask under two challenges. The second run is shown
/// the result of the first.
fn first_accepted<T: PartialEq>(
    mut attempt: impl FnMut(usize, Option<&T>) -> Option<T>,
) -> Result<T, Error> {
    let (number, accepted) = (0..MAX_TRIES)
        .find_map(|number| Some((number, attempt(number, None)?)))
        .ok_or(Error::Signing("every try was rejected"))?;
    attempt(std::hint::black_box(number), Some(&accepted))
        .filter(|again| *again == accepted)
        .ok_or(NOT_REPEATED)
}

/// Step 6: the verifier, which takes nothing that the signer worked out but `parents`, and tests those.
fn release(
    ring: &Ring,
    parents: Option<&Parents>,
    statement: &Statement,
    mut proof: Zeroizing<Vec<u8>>,
) -> Result<Vec<u8>, Error> {
    let batch = [(statement.clone(), &proof[..])];
    let verdicts = match parents {
        None => verify_batch(ring, &batch).and_then(|all| ring.check_memory().map(|()| all)),
        Some(parents) => verify_folding(ring.header(), &batch, |folders| {
            let are_right = (folders.iter_mut()).all(|folder| parents.stand_in_for_keys(folder));
            are_right.then_some(()).ok_or(NOT_VALID)
        }),
    };
    match verdicts?[..] {
        [Ok(_)] => Ok(std::mem::take(&mut proof)),
        _ => Err(NOT_VALID),
    }
}
