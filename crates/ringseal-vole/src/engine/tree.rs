//! The all-but-one commitment (FAEST's BAVC): a tree of seeds, opened but for one leaf an instance.
//!
//! Node `a` has the children `2a + 1` and `2a + 2`, and the instances' leaves take turns.

use std::{array, collections::BTreeSet};

use ringseal_scheme::internal::{Wiped, declassified};
use subtle::ConstantTimeEq;

use super::{
    INSTANCE_LEAVES, INSTANCES,
    hash::{Oracle, Sponges, WAYS},
};
use crate::{
    backend::{KEYS_AT_ONCE, MAX_LANES, Vector, load_keys},
    block::{Block, bytes_of},
};

const LEAVES: usize = INSTANCES * INSTANCE_LEAVES;
const FIRST_LEAF: usize = LEAVES - 1;

pub type LeafCommitment = [Block; 2];

/// The index of the hidden leaf in each instance.
pub type Hidden = [usize; INSTANCES];

pub const fn leaf(instance: usize, index: usize) -> usize {
    FIRST_LEAF + INSTANCES * index + instance
}

/// Block `index` of what PRG encrypts: `iv`, with `index` added to its first 32 bits and `tweak`
/// to its last.
#[inline(always)]
pub fn counter(iv: Block, tweak: u32, index: u32) -> Block {
    let [a, b, c, d] = bytemuck::cast::<_, [u32; 4]>(iv).map(u32::from_le);
    bytemuck::cast([a.wrapping_add(index), b, c, d.wrapping_add(tweak)].map(u32::to_le))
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
    pub fn grow<V: Vector>(iv: Block, known: &[(usize, Block)]) -> Self {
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
                expand::<V>(parents, iv, first, 1, children);
            }
            first = next;
        }
        Self { iv, nodes }
    }

    /// Whether the nodes above the hidden leaves, which no verifier sees, still follow from `root`.
    pub fn follows_from<V: Vector>(&self, root: Block, hidden: &Hidden) -> bool {
        let mut same = root.0.ct_eq(&self.nodes[0].0);
        for (instance, &index) in hidden.iter().enumerate() {
            let mut node = leaf(instance, index);
            while node > 0 {
                node = (node - 1) / 2;
                let mut children = [[Block::ZERO; 2]];
                expand::<V>(&[self.nodes[node]], self.iv, node, 1, &mut children);
                same &= bytes_of(&children[0]).ct_eq(bytes_of(&self.nodes[2 * node + 1..][..2]));
            }
        }
        // Public: it is true but under a fault.
        declassified(same.unwrap_u8()) == 1
    }

    /// Copies out the seeds of an instance's leaves.
    pub fn gather(&self, instance: usize, seeds: &mut [Block]) {
        let leaves = self.nodes[leaf(instance, 0)..].iter().step_by(INSTANCES);
        for (seed, leaf) in seeds.iter_mut().zip(leaves) {
            *seed = *leaf;
        }
    }

    fn commit_leaves<V: Vector>(
        &self,
        instance: usize,
        seeds: &[Block],
        to: &mut [LeafCommitment],
    ) {
        expand::<V>(seeds, self.iv, FIRST_LEAF + instance, 0, to);
    }

    pub fn leaf_commitment<V: Vector>(&self, instance: usize, index: usize) -> LeafCommitment {
        let mut commitment = [LeafCommitment::default()];
        self.commit_leaves::<V>(
            instance,
            &[self.nodes[leaf(instance, index)]],
            &mut commitment,
        );
        commitment[0]
    }

    /// The hash of all leaves' commitments. A verifier is `given` those of the hidden leaves.
    pub fn commitment<V: Vector>(&self, given: Option<(&Hidden, &[LeafCommitment])>) -> [u8; 32] {
        let mut seeds = Wiped::zeroed(INSTANCE_LEAVES);
        let mut commitments = vec![LeafCommitment::default(); WAYS * INSTANCE_LEAVES];
        let commitments = commitments.as_chunks_mut::<INSTANCE_LEAVES>().0;
        let mut hashes = Vec::with_capacity(INSTANCES.next_multiple_of(WAYS));
        for first in (0..INSTANCES).step_by(WAYS) {
            for (instance, commitments) in (first..INSTANCES).zip(&mut *commitments) {
                self.gather(instance, &mut seeds);
                self.commit_leaves::<V>(instance, &seeds, commitments);
                if let Some((hidden, given)) = given {
                    commitments[hidden[instance]] = given[instance];
                }
            }
            let mut sponges = Sponges::default();
            sponges.absorb(array::from_fn(|way| {
                bytes_of(commitments[way].as_flattened())
            }));
            hashes.extend(sponges.finish(Oracle::Commitment, [[]; WAYS]));
        }
        Oracle::Commitment.hash(&[hashes[..INSTANCES].as_flattened()])
    }
}

/// The first two blocks of PRG for each seed. Each has the tweak `step` above the one before.
fn expand<V: Vector>(
    seeds: &[Block],
    iv: Block,
    tweak: usize,
    step: usize,
    pairs: &mut [[Block; 2]],
) {
    const MOST: usize = KEYS_AT_ONCE * MAX_LANES;
    let rest = seeds.len() % (KEYS_AT_ONCE * V::LANES);
    let whole = seeds.len() - rest;
    if rest > 0 {
        let (mut padded, mut outputs) = ([Block::ZERO; MOST], [[Block::ZERO; 2]; MOST]);
        padded[..rest].copy_from_slice(&seeds[whole..]);
        expand::<V>(&padded, iv, tweak + whole * step, step, &mut outputs);
        pairs[whole..].copy_from_slice(&outputs[..rest]);
    }
    let to_second = V::splat(counter(iv, 0, 0) + counter(iv, 0, 1));
    let mut counters: [_; MOST] = array::from_fn(|i| counter(iv, (tweak + i * step) as u32, 0));
    V::accelerated(
        #[inline(always)]
        move || {
            let batch = KEYS_AT_ONCE * V::LANES;
            for (seeds, pairs) in seeds.chunks_exact(batch).zip(pairs.chunks_exact_mut(batch)) {
                let mut blocks = [[V::default(); 2]; KEYS_AT_ONCE];
                for (pair, first) in blocks.iter_mut().zip(load_keys::<V>(&counters)) {
                    *pair = [first, first + to_second];
                }
                for next in &mut counters {
                    *next = counter(*next, (batch * step) as u32, 0);
                }
                V::encrypt_pairs(&load_keys(seeds), &mut blocks);
                for (k, [a, b]) in blocks.into_iter().enumerate() {
                    for lane in 0..V::LANES {
                        pairs[k * V::LANES + lane] = [a.lane(lane), b.lane(lane)];
                    }
                }
            }
        },
    );
}
