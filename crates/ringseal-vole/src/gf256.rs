//! Rijndael's field GF(2^8), as a subfield of GF(2^128). Only public bytes may be used here.

use crate::block::Block;

/// The images of 1, 2, 4 … 128: the powers of FAEST's root of `x^8 + x^4 + x^3 + x + 1`.
const BASIS: [u128; 8] = [
    1,
    0x053d8555a9979a1ca13fe8ac5560ce0d,
    0x4cf4b7439cbfbb84ec7759ca3488aee1,
    0x35ad604f7d51d2c6bfcf02ae363946a8,
    0x0dcb364640a222fe6b8330483c2e9849,
    0x549810e11a88dea5252b49277b1b82b4,
    0xd681a5686c0c1f75c72bf2ef2521ff22,
    0x0950311a4fb78fe07a7a8e94e136f9bc,
];

pub const fn times(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        product ^= a * (b & 1);
        (a, b) = ((a << 1) ^ (0x1b * (a >> 7)), b >> 1);
    }
    product
}

pub const fn power(mut base: u8, mut exponent: u8) -> u8 {
    let mut product = 1;
    while exponent != 0 {
        if exponent & 1 == 1 {
            product = times(product, base);
        }
        (base, exponent) = (times(base, base), exponent >> 1);
    }
    product
}

/// `conjugate(byte, j)` is the image of `byte^(2^j)`, for `j` below 8.
pub fn conjugate(byte: u8, j: usize) -> Block {
    embed((0..j).fold(byte, |byte, _| times(byte, byte)))
}

pub fn embed(byte: u8) -> Block {
    let ones = (0..8).filter(|i| byte >> i & 1 == 1);
    Block::new(ones.fold(0, |sum, i| sum ^ BASIS[i]))
}
