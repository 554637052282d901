//! Rijndael's inversion on wires.
//!
//! The conjugates `x, x², … x^128` of a byte are linear in its bits, and its inverse is a product of
//! seven. The map from bits to conjugates is invertible over the whole field, so whatever is linear
//! in bits gives the same wires in either form.
//!
//! Bits are taken in the basis of a tower of three fields, GF(4), GF(16) and GF(256). Then the map has
//! three levels of four products. After level `l`, the lowest `l + 1` bits of an index name a conjugate.

use std::array;

use crate::{
    block::Block,
    engine::bundle::Bundle,
    gf256::{conjugate, power, times},
};

/// Eight bundles. Each byte has one wire in each.
pub type Bytes = [Bundle; 8];

/// What each level adds to the field below it: a `g` whose conjugate `2^level` is `g + 1`.
const GENERATORS: [u8; 3] = {
    let (mut generators, mut level) = ([0; 3], 0);
    while level < 3 {
        while power(generators[level], 1 << (1 << level)) != generators[level] ^ 1 {
            generators[level] += 1;
        }
        level += 1;
    }
    generators
};

/// The bytes in the order of their bits in the tower's basis.
static BYTES: [u8; 256] = {
    let (mut bytes, mut bits) = ([0; 256], 1usize);
    bytes[1] = 1;
    while bits < 255 {
        bits += 1;
        let level = bits.ilog2().ilog2() as usize;
        let (low, high) = (bits % (1 << (1 << level)), bits >> (1 << level));
        bytes[bits] = bytes[low] ^ times(GENERATORS[level], bytes[high]);
    }
    bytes
};

/// The public byte that has these bits in the tower's basis.
pub fn from_tower(bits: u8) -> u8 {
    BYTES[usize::from(bits)]
}

pub fn to_tower(byte: u8) -> u8 {
    static BITS: [u8; 256] = {
        let (mut table, mut bits) = ([0; 256], 0);
        while bits < 256 {
            table[BYTES[bits] as usize] = bits as u8;
            bits += 1;
        }
        table
    };
    BITS[usize::from(byte)]
}

/// Takes the bundles whose indices differ only in bit `level`, with their conjugate of its generator.
fn for_pairs(x: &mut Bytes, level: usize, each: fn(&mut Bundle, &mut Bundle, Block)) {
    let half = 1 << level;
    for i in (0..8).filter(|i| i & half == 0) {
        let (low, high) = x.split_at_mut(i + half);
        let generator = conjugate(GENERATORS[level], i & (half - 1));
        each(&mut low[i], &mut high[0], generator);
    }
}

/// One level, toward the conjugates.
fn ascend(x: &mut Bytes, level: usize) {
    for_pairs(x, level, |low, high, generator| {
        low.add_scaled(high, generator);
        *high += low;
    });
}

/// One level, toward the bits.
fn descend(x: &mut Bytes, level: usize) {
    for_pairs(x, level, |low, high, generator| {
        *high += low;
        low.add_scaled(high, generator);
    });
}

/// `x` and `x²`, from the bits of `x`.
pub fn first_two(mut x: Bytes) -> [Bundle; 2] {
    ascend(&mut x, 0);
    for (level, lows) in [(1, &[0, 1, 4, 5][..]), (2, &[0, 1])] {
        for &i in lows {
            let (low, high) = x.split_at_mut(i + (1 << level));
            low[i].add_scaled(&high[0], conjugate(GENERATORS[level], i % 2));
        }
    }
    let [first, second, ..] = x;
    [first, second]
}

/// The bits of `x^254`, from those of `x`.
///
/// With `n = x^17` in GF(16) and `m = n^5` in GF(4), it is `x^16·n^4·m²`. Each factor is taken in the
/// smallest field that has it, and the products of high degree come last.
pub fn invert(mut x: Bytes) -> Bytes {
    let degree = x[0].degree();
    ascend(&mut x, 0);
    ascend(&mut x, 1);
    let mut conjugates = x.clone();
    ascend(&mut conjugates, 2);
    let mut n: [_; 4] = array::from_fn(|j| &conjugates[j] * &conjugates[j + 4]);
    n.iter_mut().for_each(|n| n.make_room(4 * degree));
    let mut m: [_; 2] = array::from_fn(|j| &n[j] * &n[j + 2]);
    m.iter_mut().for_each(|m| m.make_room(7 * degree));

    // The 16th power of `low + high·g` is `low + high + high·g`.
    for_pairs(&mut x, 2, |low, high, _| *low += high);
    let mut x = array::from_fn(|i| &x[i] * &n[(i + 2) % 4]);
    descend(&mut x, 1);
    let mut x = array::from_fn(|i| &x[i] * &m[(i + 1) % 2]);
    descend(&mut x, 0);
    x
}
