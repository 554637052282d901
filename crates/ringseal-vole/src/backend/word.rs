//! GF(2^128) on a processor that has only logic, shifts and integer products.

use std::ops::{Add, BitAnd};

use super::field::Vector;
use crate::block::Block;

/// Ones in every fourth bit. An integer product of two such numbers is a carry-less one in those
/// bits, if no column sums to sixteen: the bits between take the carries.
pub const SPACED: u64 = 0x1111_1111_1111_1111;

/// 128 bits, as a low and a high half. `+` is XOR.
pub trait Word: Copy + Add<Output = Self> + BitAnd<Output = Self> + 'static {
    fn new(block: Block) -> Self;

    fn block(self) -> Block;

    /// Shifts each half toward its higher bits.
    fn left(self, bits: u32) -> Self;

    /// Shifts each half toward its lower bits.
    fn right(self, bits: u32) -> Self;

    /// The low half in the place of the high, and zeros below.
    fn up(self) -> Self;

    /// The high half in the place of the low, and zeros above.
    fn down(self) -> Self;

    /// The carry-less product of the low halves.
    fn low_product(self, other: Self) -> Self;

    /// That, and the product of the high halves.
    fn both_products(self, other: Self) -> [Self; 2];
}

impl<W: Word> Vector for W {
    const LANES: usize = 1;
    type Blocks = [Block; 1];
    type Single = Self;

    #[inline(always)]
    fn accelerated<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(block: Block) -> Self {
        Self::new(block)
    }

    #[inline(always)]
    fn load([block]: [Block; 1]) -> Self {
        Self::new(block)
    }

    #[inline(always)]
    fn store(self) -> [Block; 1] {
        [self.block()]
    }

    #[inline(always)]
    fn half_products(self, other: Self) -> [Self; 2] {
        self.both_products(other)
    }

    /// By Karatsuba's method.
    #[inline(always)]
    fn product(self, other: Self) -> [Self; 3] {
        let [low, high] = self.both_products(other);
        let sums = (self + self.down()).low_product(other + other.down());
        [low, low + sums + high, high]
    }

    #[inline(always)]
    fn times_x_64(self) -> Self {
        let high = self.down();
        let spilt = high.right(63) + high.right(62) + high.right(57);
        (self + spilt).up() + times_x_128(high)
    }

    #[inline(always)]
    fn times_small(self, mut factor: u16) -> Self {
        let (mut kept, mut spilt) = (Self::new(Block::ZERO), Self::new(Block::ZERO));
        let halved = self.right(1);
        while factor != 0 {
            let power = factor.trailing_zeros();
            (kept, spilt) = (kept + self.left(power), spilt + halved.right(63 - power));
            factor &= factor - 1;
        }
        kept + spilt.up() + times_x_128(spilt.down())
    }
}

/// The low 64 bits of each half times `x^7 + x^2 + x + 1`, which is what `x^128` reduces to.
#[inline(always)]
fn times_x_128<W: Word>(word: W) -> W {
    word + word.left(1) + word.left(2) + word.left(7)
}

/// Swaps the off-diagonal quarters of ever smaller squares.
#[inline(never)]
pub fn transpose<W: Word>(square: &mut [Block; 128]) {
    let (upper, lower) = square.split_at_mut(64);
    for (upper, lower) in upper.iter_mut().zip(lower) {
        let (above, below) = (W::new(*upper), W::new(*lower));
        let difference = (above.down() + below).up();
        (*upper, *lower) = (
            (above + difference).block(),
            (below + difference.down()).block(),
        );
    }
    swap_quarters::<W, 32>(square);
    swap_quarters::<W, 16>(square);
    swap_quarters::<W, 8>(square);
    swap_quarters::<W, 4>(square);
    swap_quarters::<W, 2>(square);
    swap_quarters::<W, 1>(square);
}

/// In each square with a side of `2·SIZE` bits.
#[inline(always)]
fn swap_quarters<W: Word, const SIZE: usize>(square: &mut [Block; 128]) {
    let left_columns = W::new(Block::new(const { u128::MAX / ((1 << SIZE) + 1) }));
    for [upper, lower] in square.as_chunks_mut::<SIZE>().0.as_chunks_mut().0 {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let (above, below) = (W::new(*upper), W::new(*lower));
            let difference = (above.right(SIZE as u32) + below) & left_columns;
            *upper = (above + difference.left(SIZE as u32)).block();
            *lower = (below + difference).block();
        }
    }
}
