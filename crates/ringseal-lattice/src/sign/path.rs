//! Step 3: fold the ring level by level, committing to the signer's node on each.

use ringseal_scheme::{
    Error,
    internal::{Ring, declassified},
};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use super::{Prover, project::Projected, witness::ancestor};
use crate::{
    algebra::Poly,
    key,
    params::{ARITY, FIRST_NODE},
    transcript::Folding,
    tree::{Checks, Root},
};

/// The public outcome of the folding.
pub struct Path {
    pub transcript: Folding,
    pub checks: Vec<Checks>,
    pub root: Root,
}

impl Prover {
    /// Step 3. Only the first level reads the ring. The second, a 32nd of its size, is kept in
    /// memory, because its `Γ` is not known until the signer's node on it has been found.
    pub(super) fn fold(&mut self, ring: &Ring, projected: &Projected) -> Result<Path, Error> {
        let mut transcript = projected.transcript.project(&projected.values);
        let mut checks = vec![transcript.checks()];
        let mut nodes = Vec::new();
        key::pass(ring, |keys| match self.shape.levels {
            1 => nodes.extend(keys),
            _ => checks[0].fold(keys, &mut nodes),
        })?;
        for level in 1..self.shape.levels {
            let slot = FIRST_NODE + level - 1;
            self.commitment.slots[slot] = pick(&nodes, ancestor(self.witness.position, level));
            // Public: the slot's commitment is sent.
            transcript.commit_to_node(&declassified(self.commitment.sealed_slots()[slot]));
            checks.push(transcript.checks());
            if level + 1 < self.shape.levels {
                let mut parents = Vec::with_capacity(nodes.len().div_ceil(ARITY));
                checks[level].fold(&nodes, &mut parents);
                nodes = parents;
            }
        }
        Ok(Path {
            root: checks[self.shape.levels - 1].root(&nodes),
            transcript,
            checks,
        })
    }
}

/// `nodes[wanted]`, reading every node.
fn pick(nodes: &[Poly], wanted: u32) -> Poly {
    let mut picked = Poly::ZERO;
    for (index, node) in (0..).zip(nodes) {
        let is_wanted = wanted.ct_eq(&index);
        for (picked, coefficient) in picked.0.iter_mut().zip(&node.0) {
            picked.conditional_assign(coefficient, is_wanted);
        }
    }
    picked
}
