//! Keccak's constraints: four rounds forward from one committed state meet two backward from the next.

use std::array;

use crate::{
    engine::{Constraints, bundle::Bundle},
    keccak::{
        Lane, SEGMENT_ROUNDS, SEGMENTS, STATE_BITS, absorb, backward, forward, forward_by_lanes,
    },
};

pub const CONSTRAINTS: usize = SEGMENTS * STATE_BITS;

/// They have degree 16, and the two backward degree 9.
const FORWARD_ROUNDS: usize = 4;

pub fn constrain(
    seed: &Bundle,
    set_bits: [Bundle; 2],
    states: &Bundle,
    constraints: &mut dyn Constraints,
) {
    let set_bits = set_bits.map(|bit| bit.picked(64, |_| 0));
    let mut start = absorb(lanes(seed, 0), set_bits);
    for segment in 0..SEGMENTS {
        let end = lanes(states, STATE_BITS * segment);
        let first = SEGMENT_ROUNDS * segment;
        let meeting = first + FORWARD_ROUNDS;
        let behind = (meeting..first + SEGMENT_ROUNDS).rfold(end.clone(), backward);
        let ahead = forward_by_lanes((first..meeting - 1).fold(start, forward), meeting - 1);
        constraints.require_equal("Keccak's rounds meet", &mut ahead.zip(behind));
        start = end;
    }
}

fn lanes<const COUNT: usize>(bits: &Bundle, first: usize) -> [Bundle; COUNT] {
    array::from_fn(|lane| bits.slice(first + 64 * lane..first + 64 * (lane + 1)))
}

impl Lane for Bundle {
    fn constant(&self, bits: u64) -> Self {
        self.constants(&bits.to_le_bytes())
    }

    fn add(&mut self, other: &Self) {
        *self += other;
    }

    fn chi(a: &Self, b: &Self, c: &Self) -> Self {
        Self::chi(a, b, c)
    }

    fn turned(&self, bits: usize) -> Self {
        self.mapped(64, &|from, to| {
            to[bits..].copy_from_slice(&from[..64 - bits]);
            to[..bits].copy_from_slice(&from[64 - bits..]);
        })
    }

    fn expect_products_of(&mut self, factors: usize) {
        self.make_room(factors * self.degree());
    }
}
