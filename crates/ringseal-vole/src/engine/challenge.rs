//! The three challenges, each a hash of all that came before it.

use std::array;

use ringseal_scheme::internal::SimdLevel;

use super::{
    DELTA_BITS, DEPTH, INSTANCE_LEAVES, Shape,
    hash::{Oracle, Sponges},
    tree::{Hidden, opened_nodes},
    universal::{ColumnHash, ZkKey},
};
use crate::block::{Block, bytes_of};

/// The key of VOLEHash.
pub fn first(mu: &[u8; 32], commitment: &[u8; 32], corrections: &[u8], iv: Block) -> [u8; 88] {
    Oracle::FirstChallenge.hash(&[mu, commitment, corrections, &iv.0])
}

/// The key of ZKHash.
pub fn second(
    first: &[u8; 88],
    u_hash: &ColumnHash,
    v_hashes: &[ColumnHash; 128],
    masked_witness: &[u8],
) -> ZkKey {
    Oracle::SecondChallenge.hash(&[first, u_hash, v_hashes.as_flattened(), masked_witness])
}

/// The counters that are tried side by side.
const WAYS: usize = 4;

/// The hash of the last challenge, with all but the counter absorbed.
pub struct Grinder(Sponges);

impl Grinder {
    /// `coefficients` are `ã_0` to `ã_(d−1)`.
    pub fn new(level: SimdLevel, second: &ZkKey, coefficients: &[Block]) -> Self {
        let mut sponges = Sponges::new(level, WAYS);
        sponges.absorb(&|_| second);
        sponges.absorb(&|_| bytes_of(coefficients));
        Self(sponges)
    }

    /// The draws of the counters from `first` on, in order.
    pub fn draws(&self, first: u32) -> impl Iterator<Item = Draw> {
        (first..=u32::MAX).step_by(WAYS).flat_map(|first| {
            let counter = move |way| first.wrapping_add(way as u32);
            let tail = move |way| counter(way).to_le_bytes();
            let hashes = self.0.clone().finish(Oracle::LastChallenge, tail);
            hashes.enumerate().map(move |(way, hash)| Draw {
                counter: counter(way),
                challenge: Block::padded(&hash[..16]),
                extra: hash[16],
            })
        })
    }
}

/// The last challenge for one value of the counter.
#[derive(Debug, Clone, Copy)]
pub struct Draw {
    pub counter: u32,
    pub challenge: Block,
    /// The hash's next byte, which is not sent.
    pub extra: u8,
}

impl Draw {
    pub fn has_extra_zeros(self, shape: Shape) -> bool {
        self.extra.trailing_zeros() >= shape.extra_grinding
    }
}

/// What a last challenge asks for.
pub struct Choice {
    pub delta: Block,
    pub hidden: Hidden,
    pub opened: Vec<usize>,
}

impl Choice {
    pub fn of(challenge: Block) -> Self {
        let delta = challenge.bits() & ((1 << DELTA_BITS) - 1);
        let hidden = array::from_fn(|i| (delta >> (DEPTH * i)) as usize % INSTANCE_LEAVES);
        Self {
            delta: Block::new(delta),
            opened: opened_nodes(&hidden),
            hidden,
        }
    }

    /// `None` for a challenge that no proof may have.
    pub fn checked(shape: Shape, challenge: Block) -> Option<Self> {
        if challenge.bits() >> DELTA_BITS != 0 {
            return None;
        }
        let choice = Self::of(challenge);
        // The constraints are multiplied by a power of Δ, so zero would satisfy any.
        if choice.delta == Block::ZERO {
            return None;
        }
        if choice.opened.len() > shape.opened_nodes {
            return None;
        }
        Some(choice)
    }
}
