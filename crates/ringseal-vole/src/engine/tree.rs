//! The all-but-one commitment (FAEST's BAVC): a tree of seeds, opened but for one leaf an instance.
//!
//! Node `a` has the children `2a + 1` and `2a + 2`, and the instances' leaves take turns.

use std::{array, collections::BTreeSet};

use ringseal_scheme::internal::Wiped;

use super::{
    INSTANCE_LEAVES, INSTANCES,
    hash::{Oracle, Sponges, WAYS},
};
use crate::{
    backend::{KEYS_AT_ONCE, MAX_LANES, Vector},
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
    let first = (iv.bits() as u32).wrapping_add(index);
    let sum = iv.bits().wrapping_add(u128::from(tweak) << 96);
    Block::new(sum >> 32 << 32 | u128::from(first))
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
            if first < FIRST_LEAF {
                let (above, below) = nodes.split_at_mut(next);
                let parents = &above[first..next.min(FIRST_LEAF)];
                let children = below[..2 * parents.len()].as_chunks_mut().0;
                expand::<V>(parents, iv, |i| first + i, children);
            }
            first = next;
        }
        Self { iv, nodes }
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
        expand::<V>(seeds, self.iv, |_| FIRST_LEAF + instance, to);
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

/// The first two blocks of PRG for each seed, under the `tweak` of its index.
fn expand<V: Vector>(
    seeds: &[Block],
    iv: Block,
    tweak: impl Fn(usize) -> usize,
    pairs: &mut [[Block; 2]],
) {
    let batch = KEYS_AT_ONCE * V::LANES;
    let whole = seeds.len() - seeds.len() % batch;
    let mut last_seeds = [Block::ZERO; KEYS_AT_ONCE * MAX_LANES];
    let mut last_pairs = [[Block::ZERO; 2]; KEYS_AT_ONCE * MAX_LANES];
    last_seeds[..seeds.len() - whole].copy_from_slice(&seeds[whole..]);
    let (pairs, rest) = pairs.split_at_mut(whole);
    expand_batches::<V>(&seeds[..whole], iv, 0, &tweak, pairs);
    expand_batches::<V>(&last_seeds[..batch], iv, whole, &tweak, &mut last_pairs);
    rest.copy_from_slice(&last_pairs[..rest.len()]);
}

fn expand_batches<V: Vector>(
    seeds: &[Block],
    iv: Block,
    mut index: usize,
    tweak: &impl Fn(usize) -> usize,
    pairs: &mut [[Block; 2]],
) {
    let batch = KEYS_AT_ONCE * V::LANES;
    let to_second = V::splat(counter(iv, 0, 0) + counter(iv, 0, 1));
    V::accelerated(
        #[inline(always)]
        || {
            for (seeds, pairs) in seeds.chunks_exact(batch).zip(pairs.chunks_exact_mut(batch)) {
                let mut keys = [V::default(); KEYS_AT_ONCE];
                let mut blocks = [[V::default(); 2]; KEYS_AT_ONCE];
                for k in 0..KEYS_AT_ONCE {
                    let mut counters = [Block::ZERO; MAX_LANES];
                    for slot in &mut counters[..V::LANES] {
                        *slot = counter(iv, tweak(index) as u32, 0);
                        index += 1;
                    }
                    keys[k] = V::load(&seeds[k * V::LANES..]);
                    blocks[k] = [V::load(&counters), V::load(&counters) + to_second];
                }
                V::encrypt_pairs(&keys, &mut blocks);
                for (k, [a, b]) in blocks.into_iter().enumerate() {
                    for lane in 0..V::LANES {
                        pairs[k * V::LANES + lane] = [a.lane(lane), b.lane(lane)];
                    }
                }
            }
        },
    );
}
