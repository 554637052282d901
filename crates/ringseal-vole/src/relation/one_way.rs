//! The constraints of `E(key, k) = output`: three rounds of Rijndael for each committed state.
//!
//! All segments are taken at once. The linear steps work on bits, where they need no products.

use std::{array, iter};

use super::conjugates::{Bytes, first_two, from_tower, invert, to_tower};
use crate::{
    block::Block,
    engine::{Constraints, bundle::Bundle},
    gf256::times,
    rijndael::{Cipher, ROUNDS, SEGMENT_ROUNDS, SEGMENTS, State, shifted_from},
};

/// Two for each byte of each segment.
pub const CONSTRAINTS: usize = SEGMENTS * 2 * 32;

const STATE_BITS: usize = 256;

/// The constant of the S-box's affine map. MixColumns keeps it, so it can go with the round key.
const AFFINE_CONSTANT: u8 = 0x63;

/// Some states, row by row. Wire `8·s + c` of a bundle is in column `c` of state `s`.
type Rows = [Bytes; 4];

type Column = [u8; 4];

/// Each segment goes forward and backward to the input `a` and the output `b` of its second
/// inversion. `b` is `a^254` exactly when `a²·b = a` and `a·b² = b`.
pub fn constrain(
    cipher: &Cipher,
    k: &Bundle,
    states: &Bundle,
    output: &Bundle,
    constraints: &mut dyn Constraints,
) {
    let a = inputs(cipher, k, states);
    let b = outputs(cipher, states, &(output.clone() + k));
    let mut zeros = [Vec::new(), Vec::new()];
    for (mut a, mut b) in a.into_iter().zip(b) {
        let degree = a[0].degree() + b[0].degree();
        (a.iter_mut().chain(&mut b)).for_each(|bundle| bundle.make_room(degree));
        // A square is a conjugate, and so adds no degree.
        zeros[0].push(&a[1] * &b[0] + &a[0]);
        zeros[1].push(&b[1] * &a[0] + &b[0]);
    }
    let [first, second] = zeros.map(|rows| Bundle::concat(&Vec::from_iter(&rows)));
    for segment in 0..SEGMENTS {
        let source = |at: usize| 8 * SEGMENTS * (at % 4) + 8 * segment + at / 4;
        constraints.require("a²·b = a", first.picked(32, source));
        constraints.require("a·b² = b", second.picked(32, source));
    }
}

/// `a` and `a²` in each row, for all segments.
fn inputs(cipher: &Cipher, k: &Bundle, states: &Bundle) -> [[Bundle; 2]; 4] {
    let start = k.constants(&cipher.round_keys[0]) + k;
    let starts = rows_of(&Bundle::concat(&[&start, states]), shifted_from);
    let inverses = linear(&starts, &|column| column.map(to_tower)).map(invert);
    let mut mixed = linear(&inverses, &|column| {
        mix(column.map(from_tower).map(affine)).map(to_tower)
    });
    add_round_keys(&mut mixed, cipher, 1, to_tower);
    mixed.map(first_two)
}

/// `b` and `b²` in each row, for all segments.
fn outputs(cipher: &Cipher, states: &Bundle, ciphertext: &Bundle) -> [[Bundle; 2]; 4] {
    let undo = |column: Column| unmix(column).map(inverse_affine).map(to_tower);
    let mut ends = rows_of(states, |at| at);
    add_round_keys(&mut ends, cipher, 3, |byte| byte);
    let ends = linear(&ends, &undo);
    let mut inverses = array::from_fn(|row| invert(ends[row].each_ref().map(unshift(row))));
    add_round_keys(&mut inverses, cipher, 2, to_tower);
    let inner = linear(&inverses, &|column| undo(column.map(from_tower))).map(first_two);

    // The last segment has only two rounds, and the last round no MixColumns.
    let mut end = rows_of(ciphertext, |at| at);
    add_round_keys(&mut end, cipher, ROUNDS, |byte| byte);
    let last = linear(&end, &|column| column.map(inverse_affine).map(to_tower)).map(first_two);
    array::from_fn(|row| {
        array::from_fn(|j| unshift(row)(&Bundle::concat(&[&inner[row][j], &last[row][j]])))
    })
}

/// From the bits of whole states. Place `at` of each gets its byte `source(at)`.
fn rows_of(bits: &Bundle, source: fn(usize) -> usize) -> Rows {
    let columns = bits.width() / 32;
    array::from_fn(|row| {
        let byte = |column: usize| STATE_BITS * (column / 8) + 8 * source(4 * (column % 8) + row);
        let bytes = Vec::from_iter((0..columns).map(byte));
        array::from_fn(|bit| bits.picked(columns, |column| bytes[column] + bit))
    })
}

/// Undoes ShiftRows on a bundle of `row`.
fn unshift(row: usize) -> impl Fn(&Bundle) -> Bundle {
    let shift = shifted_from(row) / 4;
    move |bundle| bundle.picked(bundle.width(), |at| at - at % 8 + (at + 8 - shift) % 8)
}

/// Applies to each column a map that is linear in its bits.
fn linear(rows: &Rows, map: &dyn Fn(Column) -> Column) -> Rows {
    let images: [Column; 32] = array::from_fn(|bit| map((1u32 << bit).to_le_bytes()));
    let output = |row: usize, bit: usize| {
        let mut inputs = (0..32).fold(0u32, |set, i| {
            set | u32::from(images[i][row] >> bit & 1) << i
        });
        Bundle::sum(iter::from_fn(|| {
            let input = rows.as_flattened().get(inputs.trailing_zeros() as usize)?;
            inputs &= inputs - 1;
            Some(input)
        }))
    };
    array::from_fn(|row| array::from_fn(|bit| output(row, bit)))
}

/// Adds the key of round `first` to the first state, and to each next state that of a segment later.
/// Each key comes with the affine map's constant, and in the `basis` of the states.
fn add_round_keys(rows: &mut Rows, cipher: &Cipher, first: usize, basis: fn(u8) -> u8) {
    let key = |state: usize| -> &State { &cipher.round_keys[first + SEGMENT_ROUNDS * state] };
    for (row, bundles) in rows.iter_mut().enumerate() {
        let byte = |column: usize| basis(key(column / 8)[4 * (column % 8) + row] ^ AFFINE_CONSTANT);
        let bytes = Vec::from_iter((0..bundles[0].width()).map(byte));
        for (bit, bundle) in bundles.iter_mut().enumerate() {
            let bits = bytes
                .iter()
                .map(|byte| Block::new((byte >> bit & 1).into()));
            bundle.add_constants(&Vec::from_iter(bits));
        }
    }
}

/// What the S-box does after inverting, without its constant.
fn affine(byte: u8) -> u8 {
    (0..5).fold(0, |sum, turn| sum ^ byte.rotate_left(turn))
}

fn inverse_affine(byte: u8) -> u8 {
    byte.rotate_left(1) ^ byte.rotate_left(3) ^ byte.rotate_left(6)
}

/// MixColumns.
fn mix(column: Column) -> Column {
    circulant([2, 3, 1, 1], column)
}

fn unmix(column: Column) -> Column {
    circulant([14, 11, 13, 9], column)
}

fn circulant(factors: Column, column: Column) -> Column {
    array::from_fn(|row| (0..4).fold(0, |sum, i| sum ^ times(factors[i], column[(row + i) % 4])))
}
