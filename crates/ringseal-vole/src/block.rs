//! The unit of all storage.

use std::ops::{Add, AddAssign};

use bytemuck::{Pod, Zeroable};

/// 128 bits: an AES key or block, or an element of GF(2^128) modulo `x^128 + x^7 + x^2 + x + 1`,
/// whose bit `i` is the coefficient of `x^i`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(transparent)]
pub struct Block(pub [u8; 16]);

impl Block {
    pub const ZERO: Self = Self::new(0);
    pub const ONE: Self = Self::new(1);

    #[inline(always)]
    pub const fn new(bits: u128) -> Self {
        Self(bits.to_le_bytes())
    }

    #[inline(always)]
    pub const fn bits(self) -> u128 {
        u128::from_le_bytes(self.0)
    }

    /// The low and the high 64 bits. Compilers turn work on both into vector instructions.
    #[inline(always)]
    pub fn halves(self) -> [u64; 2] {
        // In a build for size, `map` would be a call.
        let [low, high] = bytemuck::cast(self);
        [u64::from_le(low), u64::from_le(high)]
    }

    #[inline(always)]
    pub fn from_halves([low, high]: [u64; 2]) -> Self {
        bytemuck::cast([low.to_le(), high.to_le()])
    }

    /// The columns of an AES state.
    #[inline(always)]
    pub fn words(self) -> [u32; 4] {
        let ([a, b, c, d], word) = (bytemuck::cast(self), u32::from_le);
        [word(a), word(b), word(c), word(d)]
    }

    #[inline(always)]
    pub fn from_words([a, b, c, d]: [u32; 4]) -> Self {
        bytemuck::cast([a.to_le(), b.to_le(), c.to_le(), d.to_le()])
    }

    /// Up to 16 bytes, and zeros after them.
    pub fn padded(bytes: &[u8]) -> Self {
        let mut block = Self::ZERO;
        block.0[..bytes.len()].copy_from_slice(bytes);
        block
    }

    /// `Σ x^i·terms[i]`: the commitment to a field element, from those to its bits.
    pub fn from_powers(terms: &[Self]) -> Self {
        let times_x = |Self(bytes)| {
            let bits = u128::from_le_bytes(bytes);
            let top = bits >> 127;
            Self::new(bits << 1 ^ top << 7 ^ top << 2 ^ top << 1 ^ top)
        };
        (terms.iter().rev()).fold(Self::ZERO, |sum, &term| times_x(sum) + term)
    }
}

impl Add for Block {
    type Output = Self;

    #[inline(always)]
    #[allow(clippy::suspicious_arithmetic_impl)]
    fn add(self, other: Self) -> Self {
        let ([a, b], [c, d]) = (self.halves(), other.halves());
        Self::from_halves([a ^ c, b ^ d])
    }
}

impl AddAssign for Block {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

pub fn bytes_of(blocks: &[Block]) -> &[u8] {
    bytemuck::cast_slice(blocks)
}

pub fn bytes_of_mut(blocks: &mut [Block]) -> &mut [u8] {
    bytemuck::cast_slice_mut(blocks)
}

/// `bytes` must be whole blocks.
pub fn blocks_of(bytes: &[u8]) -> &[Block] {
    bytemuck::cast_slice(bytes)
}

/// It stops at the end of the shorter.
#[inline(always)]
pub fn xor_into(sum: &mut [u8], term: &[u8]) {
    for (sum, term) in sum.iter_mut().zip(term) {
        *sum ^= term;
    }
}

/// Bit `index` of a string, counted from the lowest bit of its first byte.
#[inline(always)]
pub fn bit(bytes: &[u8], index: usize) -> u8 {
    bytes[index / 8] >> (index % 8) & 1
}
