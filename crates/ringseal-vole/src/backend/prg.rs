//! FAEST's PRG, which is AES-128 in counter mode, under many keys at once.

use ringseal_scheme::internal::Wiped;

use crate::block::Block;

/// The first two blocks of a stream.
pub type Pair = [Block; 2];

pub const ROUND_CONSTANTS: [u8; 10] = [1, 2, 4, 8, 16, 32, 64, 128, 0x1b, 0x36];

pub trait Prg: Sync {
    /// A pair for each seed. The first seed's counter is `first`, and each has the next tweak.
    fn expand(&self, seeds: &[Block], first: Block, pairs: &mut [Pair]);

    /// Gives each seed its commitment. Returns, for each bit of a seed's index, the sum of the
    /// streams whose index has it, and then the sum of all.
    fn sum_streams(&self, leaves: Leaves, commitments: &mut [Pair]) -> Wiped<Block>;
}

/// The seeds of one instance, and the blocks that each of them encrypts.
#[derive(Clone, Copy)]
pub struct Leaves<'a> {
    /// Their number is a power of two, and at least 128.
    pub seeds: &'a [Block],
    pub commitment: Pair,
    pub stream: &'a [Block],
}

/// Block `index` of what PRG encrypts: `iv`, with `index` added to its first 32 bits and `tweak`
/// to its last.
#[inline(always)]
pub fn counter(iv: Block, tweak: u32, index: u32) -> Block {
    let [a, b, c, d] = iv.words();
    Block::from_words([a.wrapping_add(index), b, c, d.wrapping_add(tweak)])
}

/// The sums of the streams, while the seeds are taken in batches of one seed a lane.
///
/// The batches whose number has bit `k` are runs between multiples of `2^k`, so their sum is that of
/// the running totals at all those multiples. A running total is filed under the lowest bit of its count.
pub struct Totals<T: Copy + Default> {
    blocks: usize,
    lane_bits: usize,
    batch_bits: usize,
    batches: usize,
    running: Wiped<T>,
    filed: Wiped<T>,
}

impl<T: Copy + Default> Totals<T> {
    pub fn new(leaves: Leaves, lanes: usize) -> Self {
        let (blocks, lane_bits) = (leaves.stream.len(), lanes.ilog2() as usize);
        let batch_bits = leaves.seeds.len().ilog2() as usize - lane_bits;
        Self {
            blocks,
            lane_bits,
            batch_bits,
            batches: 0,
            running: Wiped::zeroed(blocks),
            filed: Wiped::zeroed((batch_bits + 1) * blocks),
        }
    }

    /// Add the next batch's streams to the first of these, and then the first to the second.
    #[inline(always)]
    pub fn next_batch(&mut self) -> (&mut [T], &mut [T]) {
        self.batches += 1;
        let file = self.batches.trailing_zeros() as usize * self.blocks;
        (&mut self.running, &mut self.filed[file..][..self.blocks])
    }

    /// What [`Prg::sum_streams`] returns. `lanes` shows the block in each lane.
    pub fn finish(mut self, lanes: impl Fn(&mut T) -> &mut [Block]) -> Wiped<Block> {
        let (blocks, first_filed) = (self.blocks, self.lane_bits * self.blocks);
        let mut sums = Wiped::zeroed(first_filed + self.filed.len());
        let first_total = self.batch_bits * blocks;
        for (at, filed) in self.filed.iter_mut().enumerate().rev() {
            let mut lanes = lanes(filed);
            for bit in (0..self.lane_bits).rev() {
                let (lower, upper) = lanes.split_at_mut(1 << bit);
                let mut with_bit = Block::ZERO;
                for (lower, &upper) in lower.iter_mut().zip(&*upper) {
                    *lower += upper;
                    with_bit += upper;
                }
                if at >= first_total {
                    sums[bit * blocks + at - first_total] = with_bit;
                }
                lanes = lower;
            }
            let higher = sums.get(first_filed + at + blocks).copied();
            sums[first_filed + at] = lanes[0] + higher.unwrap_or_default();
        }
        sums
    }
}
