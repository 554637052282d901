//! The public face of the proof system.

use crate::{
    Error, Invalid,
    constraint::{Constraint, Constraints},
    matrix::to_elements,
    plan::{MAX_PIECES, Plan},
    prover::{self, Conduct, HONEST},
    ring::{DEGREE, squared_norm},
    round::Shape,
    search::Cuts,
    verifier,
};

const MAX_ELEMENTS: usize = 1 << 22;
const MAX_SQUARED_NORM: u64 = 1 << 48;

/// "I know short vectors of ring elements that satisfy these constraints."
#[derive(Debug, Clone)]
pub struct Statement {
    constraints: Vec<Constraint>,
    plan: Plan,
    /// The longer plan of the first release, where that is another.
    released_plan: Option<Plan>,
    digest: [u8; 32],
}

impl Statement {
    /// A statement about `vectors` vectors of `rank` elements each, all of whose coefficients
    /// together have at most `squared_norm` as the sum of their squares.
    ///
    /// The limits are 32 vectors, `2^22` elements in all, and a squared norm of `2^48`. Proving and
    /// verifying take a few kilobytes of memory for each element, however few the constraints. A
    /// proof holds only for the same `context`, which should name the application.
    pub fn new(
        context: &[u8],
        vectors: usize,
        rank: usize,
        squared_norm: u64,
        constraints: Vec<Constraint>,
    ) -> Result<Self, Error> {
        let in_range = (1..=MAX_PIECES).contains(&vectors)
            && (1..=MAX_ELEMENTS / vectors).contains(&rank)
            && (1..=MAX_SQUARED_NORM).contains(&squared_norm);
        if !in_range {
            return Err(Error::Size);
        }
        let quadratic = constraints.iter().any(Constraint::is_quadratic);
        let shape = Shape::new(vectors, rank, quadratic, squared_norm.into());
        if !constraints.iter().all(|constraint| constraint.fits(&shape)) {
            return Err(Error::Dimensions);
        }
        let mut hasher = blake3::Hasher::new_derive_key("ringseal labrador v1 statement");
        hasher.update(blake3::hash(context).as_bytes());
        constraints
            .iter()
            .for_each(|constraint| constraint.hash_into(&mut hasher));
        // A released verifier knows only narrow cuts, so they stay unless much is lost by them.
        let narrow = Plan::search(shape, Cuts::Narrow).ok_or(Error::Size)?;
        let wide = quadratic.then(|| Plan::search(shape, Cuts::Wide)).flatten();
        let (plan, released_plan) = match wide {
            Some(wide) if 5 * wide.proof_len() < 4 * narrow.proof_len() => (wide, Some(narrow)),
            _ => (narrow, None),
        };
        Ok(Self {
            constraints,
            plan,
            released_plan,
            digest: hasher.finalize().into(),
        })
    }

    /// The norm check is approximate. This is the squared norm that a valid proof does establish:
    /// 6.4 times the one that an honest prover keeps to.
    pub fn proven_squared_norm(&self) -> u64 {
        self.relation().shape.proven_norm() as u64
    }

    /// The length in bytes of every proof that [`prove`](Self::prove) makes.
    pub fn proof_len(&self) -> usize {
        self.plan.proof_len()
    }

    /// Proves the statement for `witness`: its vectors, one after another. The proof does not hide it.
    pub fn prove(&self, witness: &[[i32; DEGREE]]) -> Result<Vec<u8>, Error> {
        let shape = self.relation().shape;
        if witness.len() != shape.elements() {
            return Err(Error::Dimensions);
        }
        if squared_norm(witness.as_flattened()) > shape.norm {
            return Err(Error::Norm);
        }
        let elements = to_elements(witness);
        let vectors: Vec<_> = elements.chunks(shape.rank).collect();
        match self
            .constraints
            .iter()
            .position(|constraint| !constraint.holds(&vectors))
        {
            Some(index) => Err(Error::Unsatisfied(index)),
            None => self.prove_unchecked(witness, HONEST),
        }
    }

    /// Checks a proof.
    ///
    /// For many short vectors with a product among their constraints, the first release made
    /// proofs longer than [`proof_len`](Self::proof_len). They verify here, but that release
    /// refuses the shorter ones.
    pub fn verify(&self, proof: &[u8]) -> Result<(), Invalid> {
        let released = self.released_plan.as_ref();
        let plan = released.filter(|plan| plan.proof_len() == proof.len());
        let plan = plan.unwrap_or(&self.plan);
        verifier::verify(plan, &self.digest, proof, |_| Ok(self.relation()))
    }

    fn prove_unchecked(
        &self,
        witness: &[[i32; DEGREE]],
        conduct: Conduct<'_>,
    ) -> Result<Vec<u8>, Error> {
        prover::prove(
            &self.plan,
            &self.digest,
            witness,
            |_| self.relation(),
            conduct,
        )
    }

    fn relation(&self) -> Constraints<'_> {
        Constraints {
            shape: self.plan.rounds()[0].shape,
            list: &self.constraints,
        }
    }
}

#[cfg(test)]
mod tests;
