//! Step 3: fold the ring level by level, committing to the signer's node on each.

use std::borrow::Cow;

use ringseal_scheme::{
    Error,
    internal::{Ring, declassified},
};
use subtle::{ConditionallySelectable, ConstantTimeEq};

use super::{Prover, parents::Parents, project::Projected, witness::ancestor};
use crate::{
    algebra::{Packed, Poly},
    params::{ARITY, FIRST_NODE},
    transcript::Folding,
    tree::{Checks, Root},
};

/// The public outcome of the folding.
pub struct Path {
    pub transcript: Folding,
    pub checks: Vec<Checks>,
    pub root: Root,
    /// `None` where the keys are the root's children.
    pub parents: Option<Parents>,
}

impl Prover {
    /// Step 3. Only the first level reads the ring.
    pub(super) fn fold(&mut self, ring: &Ring, projected: &Projected) -> Result<Path, Error> {
        let mut transcript = projected.transcript.project(&projected.values);
        let mut checks = vec![transcript.checks()];
        let parents = (self.shape.levels > 1)
            .then(|| Parents::of(ring, &checks[0], transcript.own_weights()))
            .transpose()?;
        let mut nodes = match &parents {
            Some(parents) => Cow::from(&parents.nodes),
            None => Cow::from(ring.read_keys()?.as_chunks().0.to_vec()),
        };
        for level in 1..self.shape.levels {
            let slot = FIRST_NODE + level - 1;
            self.commitment.slots[slot] = pick(&nodes, ancestor(self.witness.position, level));
            // Public: the slot's commitment is sent.
            transcript.commit_to_node(&declassified(self.commitment.sealed_slots()[slot]));
            checks.push(transcript.checks());
            if level + 1 < self.shape.levels {
                let mut above = Vec::with_capacity(nodes.len().div_ceil(ARITY));
                checks[level].fold(&nodes, &mut above);
                nodes = above.into();
            }
        }
        Ok(Path {
            root: checks[self.shape.levels - 1].root(&nodes),
            transcript,
            checks,
            parents,
        })
    }
}

/// `nodes[wanted]`, reading every node.
fn pick(nodes: &[Packed], wanted: u32) -> Poly {
    let mut picked = Poly::ZERO;
    for (index, node) in (0..).zip(nodes) {
        let is_wanted = wanted.ct_eq(&index);
        for (picked, word) in picked.0.iter_mut().zip(node.as_chunks().0) {
            picked.conditional_assign(&u32::from_le_bytes(*word), is_wanted);
        }
    }
    picked
}
