//! From the tree's leaves to the VOLE (FAEST's ConvertToVOLE), and from its columns to its rows.

use std::array;

use ringseal_scheme::internal::Wiped;

use super::{
    DEPTH, INSTANCE_LEAVES, INSTANCES, Shape,
    hash::{Oracle, Sponges},
    tree::{Hidden, LeafCommitment, Tree},
};
use crate::{
    backend::{Backend, Leaves, counter, transpose},
    block::{Block, bytes_of, bytes_of_mut},
};

/// The tweak of the first instance's streams.
pub const FIRST_TWEAK: u32 = 1 << 31;

/// Bit strings of one length, each starting at a whole block.
pub struct Columns {
    blocks: Wiped<Block>,
    bytes: usize,
    stride: usize,
}

impl Columns {
    fn zeroed(count: usize, bytes: usize) -> Self {
        let stride = bytes.div_ceil(16);
        Self {
            blocks: Wiped::zeroed(count * stride),
            bytes,
            stride,
        }
    }

    pub fn get(&self, column: usize) -> &[u8] {
        &bytes_of(&self.blocks[column * self.stride..])[..self.bytes]
    }

    pub fn get_mut(&mut self, column: usize) -> &mut [u8] {
        &mut bytes_of_mut(&mut self.blocks[column * self.stride..])[..self.bytes]
    }

    /// Fills one or more columns, from `first` on.
    fn set(&mut self, first: usize, blocks: &[Block]) {
        self.blocks[first * self.stride..][..blocks.len()].copy_from_slice(blocks);
    }

    /// The rows of 128 columns, as field elements.
    pub fn rows(&self) -> Wiped<Block> {
        let mut rows = Wiped::zeroed(128 * self.stride);
        for (index, square) in rows.as_chunks_mut::<128>().0.iter_mut().enumerate() {
            for (column, block) in square.iter_mut().enumerate() {
                *block = self.blocks[column * self.stride + index];
            }
            transpose(square);
        }
        rows
    }
}

/// Sums of the streams that the leaves' seeds expand to.
pub struct Vole {
    /// For each instance, the sum of all its streams.
    pub u: Columns,
    /// 128 columns. Column `DEPTH·i + k` sums the streams of instance `i` whose index has bit `k`.
    pub v: Columns,
}

impl Vole {
    /// Also gives the hash of all leaves' commitments, which share their key schedules with the
    /// streams. A verifier is `given` those of the hidden leaves.
    pub fn of(
        backend: Backend,
        tree: &Tree,
        shape: Shape,
        given: Option<(&Hidden, &[LeafCommitment])>,
    ) -> (Self, [u8; 32]) {
        let mut vole = Self {
            u: Columns::zeroed(INSTANCES, shape.column_bytes()),
            v: Columns::zeroed(128, shape.column_bytes()),
        };
        let ways = Sponges::ways(backend.level);
        let mut commitments = vec![LeafCommitment::default(); ways * INSTANCE_LEAVES];
        let commitments = commitments.as_chunks_mut::<INSTANCE_LEAVES>().0;
        let mut hashes = Vec::with_capacity(INSTANCES + ways);
        while hashes.len() < INSTANCES {
            let instances = hashes.len()..INSTANCES.min(hashes.len() + ways);
            // A spare way costs less than a short group of them.
            let mut sponges = Sponges::new(backend.level, instances.len().next_multiple_of(4));
            for (instance, commitments) in instances.zip(&mut *commitments) {
                vole.set_instance(backend, tree, instance, commitments);
                if let Some((hidden, given)) = given {
                    commitments[hidden[instance]] = given[instance];
                }
            }
            sponges.absorb(&|way| bytes_of(commitments[way].as_flattened()));
            hashes.extend(sponges.finish(Oracle::Commitment, |_| []));
        }
        (
            vole,
            Oracle::Commitment.hash(&[hashes[..INSTANCES].as_flattened()]),
        )
    }

    fn set_instance(
        &mut self,
        backend: Backend,
        tree: &Tree,
        instance: usize,
        commitments: &mut [LeafCommitment],
    ) {
        let (tweak, blocks) = (FIRST_TWEAK + instance as u32, self.u.stride);
        let first = tree.commitment_counter(instance);
        let leaves = Leaves {
            seeds: &tree.leaves(instance),
            commitment: array::from_fn(|i| counter(first, 0, i as u32)),
            stream: &Vec::from_iter((0..blocks as u32).map(|i| counter(tree.iv, tweak, i))),
        };
        let sums = backend.prg.sum_streams(leaves, commitments);
        let (by_bit, total) = sums.split_at(DEPTH * blocks);
        self.v.set(DEPTH * instance, by_bit);
        self.u.set(instance, total);
    }
}
