//! The all-but-one commitment (FAEST's BAVC): a tree of seeds, opened but for one leaf an instance.
//!
//! Node `a` has the children `2a + 1` and `2a + 2`, and the instances' leaves take turns.

use std::{collections::BTreeSet, slice};

use ringseal_scheme::internal::{Wiped, declassified};
use subtle::ConstantTimeEq;

use super::{INSTANCE_LEAVES, INSTANCES};
use crate::{
    backend::{Pair, Prg, counter},
    block::{Block, bytes_of},
};

const LEAVES: usize = INSTANCES * INSTANCE_LEAVES;
const FIRST_LEAF: usize = LEAVES - 1;

pub type LeafCommitment = Pair;

/// The index of the hidden leaf in each instance.
pub type Hidden = [usize; INSTANCES];

pub const fn leaf(instance: usize, index: usize) -> usize {
    FIRST_LEAF + INSTANCES * index + instance
}

/// The nodes from which all leaves but the hidden follow, and no hidden one: from the last to the first.
pub fn opened_nodes(hidden: &Hidden) -> Vec<usize> {
    let mut closed = BTreeSet::new();
    for (instance, &index) in hidden.iter().enumerate() {
        let mut node = leaf(instance, index);
        while node > 0 && closed.insert(node) {
            node = (node - 1) / 2;
        }
    }
    let siblings = closed.iter().rev().map(|node| ((node - 1) ^ 1) + 1);
    siblings.filter(|node| !closed.contains(node)).collect()
}

pub struct Tree {
    pub iv: Block,
    pub nodes: Wiped<Block>,
}

impl Tree {
    /// Grows the tree below the `known` nodes. The others get seeds that mean nothing.
    pub fn grow(prg: &dyn Prg, iv: Block, known: &[(usize, Block)]) -> Self {
        let mut nodes = Wiped::zeroed(FIRST_LEAF + LEAVES);
        let mut first = 0;
        while first < nodes.len() {
            let next = 2 * first + 1;
            for &(node, seed) in known.iter().filter(|(at, _)| (first..next).contains(at)) {
                nodes[node] = seed;
            }
            #[cfg(test)]
            ringseal_scheme::internal::testing::strike("level of the tree", &mut nodes);
            if first < FIRST_LEAF {
                let (above, below) = nodes.split_at_mut(next);
                let parents = &above[first..next.min(FIRST_LEAF)];
                let children = below[..2 * parents.len()].as_chunks_mut().0;
                prg.expand(parents, counter(iv, first as u32, 0), children);
            }
            first = next;
        }
        Self { iv, nodes }
    }

    /// Whether the nodes above the hidden leaves, which no verifier sees, still follow from `root`.
    pub fn follows_from(&self, prg: &dyn Prg, root: Block, hidden: &Hidden) -> bool {
        let mut same = root.0.ct_eq(&self.nodes[0].0);
        for (instance, &index) in hidden.iter().enumerate() {
            let mut node = leaf(instance, index);
            while node > 0 {
                node = (node - 1) / 2;
                let children = pair(prg, self.nodes[node], counter(self.iv, node as u32, 0));
                same &= bytes_of(&children).ct_eq(bytes_of(&self.nodes[2 * node + 1..][..2]));
            }
        }
        // Public: it is true but under a fault.
        declassified(same.unwrap_u8()) == 1
    }

    /// The seeds of an instance's leaves.
    pub fn leaves(&self, instance: usize) -> Wiped<Block> {
        Wiped::from_fn(INSTANCE_LEAVES, |index| self.nodes[leaf(instance, index)])
    }

    /// The first block that an instance's leaves encrypt for their commitments.
    pub fn commitment_counter(&self, instance: usize) -> Block {
        counter(self.iv, (FIRST_LEAF + instance) as u32, 0)
    }

    pub fn leaf_commitment(&self, prg: &dyn Prg, instance: usize, index: usize) -> LeafCommitment {
        let seed = self.nodes[leaf(instance, index)];
        pair(prg, seed, self.commitment_counter(instance))
    }
}

fn pair(prg: &dyn Prg, seed: Block, first: Block) -> Pair {
    let mut pair = Pair::default();
    prg.expand(&[seed], first, slice::from_mut(&mut pair));
    pair
}
