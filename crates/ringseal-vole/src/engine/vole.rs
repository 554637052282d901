//! From the tree's leaves to the VOLE (FAEST's ConvertToVOLE), and from its columns to its rows.

use ringseal_scheme::internal::Wiped;

use super::{
    DEPTH, INSTANCE_LEAVES, INSTANCES, Shape,
    tree::{Tree, counter},
};
use crate::{
    backend::{KEYS_AT_ONCE, Vector, load_keys},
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

    fn add_lane<V: Vector>(&mut self, column: usize, vectors: &[V], lane: usize) {
        for (block, vector) in self.blocks[column * self.stride..].iter_mut().zip(vectors) {
            *block += vector.lane(lane);
        }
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

/// Swaps the off-diagonal quarters of ever smaller squares.
fn transpose(square: &mut [Block; 128]) {
    let (upper, lower) = square.split_at_mut(64);
    for (upper, lower) in upper.iter_mut().zip(lower) {
        upper.0[8..].swap_with_slice(&mut lower.0[..8]);
    }
    swap_quarters::<32>(square);
    swap_quarters::<16>(square);
    swap_quarters::<8>(square);
    swap_quarters::<4>(square);
    swap_quarters::<2>(square);
    swap_quarters::<1>(square);
}

/// In each square with a side of `2·SIZE` bits.
fn swap_quarters<const SIZE: usize>(square: &mut [Block; 128]) {
    let left_columns = const { u64::MAX / ((1 << SIZE) + 1) };
    for [upper, lower] in square.as_chunks_mut::<SIZE>().0.as_chunks_mut().0 {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let (above, below) = (upper.halves(), lower.halves());
            let difference = [0, 1].map(|half| (above[half] >> SIZE ^ below[half]) & left_columns);
            *upper += Block::from_halves(difference.map(|bits| bits << SIZE));
            *lower += Block::from_halves(difference);
        }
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
    pub fn of<V: Vector>(tree: &Tree, shape: Shape) -> Self {
        let mut u = Columns::zeroed(INSTANCES, shape.column_bytes());
        let mut v = Columns::zeroed(128, shape.column_bytes());
        let mut seeds = Wiped::zeroed(INSTANCE_LEAVES);
        // An index's lowest bits are its lane, and the rest are summed within each lane.
        let lane_bits = V::LANES.ilog2() as usize;
        for instance in 0..INSTANCES {
            tree.gather(instance, &mut seeds);
            let tweak = FIRST_TWEAK + instance as u32;
            let counters = (0..u.stride as u32).map(|i| V::splat(counter(tree.iv, tweak, i)));
            let sums = sum_streams(&seeds, &Vec::from_iter(counters));
            let sum = |bit: usize| &sums[bit * u.stride..][..u.stride];
            let total = sum(DEPTH - lane_bits);
            for lane in 0..V::LANES {
                for k in lane_bits..DEPTH {
                    v.add_lane(DEPTH * instance + k, sum(k - lane_bits), lane);
                }
                for k in (0..lane_bits).filter(|k| lane >> k & 1 == 1) {
                    v.add_lane(DEPTH * instance + k, total, lane);
                }
            }
            (0..V::LANES).for_each(|lane| u.add_lane(instance, total, lane));
        }
        Self { u, v }
    }
}

/// For each bit of a vector's index, the sum of the streams whose index has it, and then the total.
///
/// The indices with bit `k` are runs between multiples of `2^k`, so their sum is that of the running
/// totals at all those multiples. A running total is filed under the lowest bit of its count.
fn sum_streams<V: Vector>(seeds: &[Block], counters: &[V]) -> Wiped<V> {
    let (blocks, bits) = (counters.len(), (seeds.len() / V::LANES).ilog2() as usize);
    let (mut total, mut sums) = (Wiped::zeroed(blocks), Wiped::zeroed((bits + 1) * blocks));
    V::accelerated(
        #[inline(always)]
        || {
            let mut count = 0usize;
            for seeds in seeds.chunks_exact(KEYS_AT_ONCE * V::LANES) {
                V::with_schedules(
                    &load_keys(seeds),
                    #[inline(always)]
                    |schedule| {
                        count += 1;
                        let sum = &mut sums[count.trailing_zeros() as usize * blocks..][..blocks];
                        V::add_stream(schedule, counters, &mut total, sum);
                    },
                );
            }
            for at in (0..bits * blocks).rev() {
                sums[at] = sums[at] + sums[at + blocks];
            }
        },
    );
    sums
}
