//! The two schemes' sizes, and the places in their witnesses.

use std::ops::Range;

use crate::{
    engine::{Shape, fields::Fields},
    keccak, rijndael,
};

/// A ring entry, a link tag and the secret `k` are all this long.
pub const KEY_BYTES: usize = 32;

pub const LEVELS: usize = 6;
pub const ARITY: usize = 16;
pub const MAX_MEMBERS: usize = ARITY.pow(LEVELS as u32);

/// Each level commits to all of its selector but the first bit.
pub const SELECTOR_BITS: usize = LEVELS * (ARITY - 1);

/// The committed states of one use of Rijndael.
pub const CIPHER_BYTES: usize = 32 * (rijndael::SEGMENTS - 1);

/// Where `k` is in the last state of Keccak: the first 32 bytes of SHAKE256's capacity.
pub const K_IN_STATE: Range<usize> = 136..136 + KEY_BYTES;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    MlDsa,
    Compact,
}

impl Kind {
    pub const fn name(self) -> &'static str {
        match self {
            Self::MlDsa => "mldsa",
            Self::Compact => "compact",
        }
    }

    pub const fn parameter_sets(self) -> u8 {
        match self {
            Self::MlDsa => 3,
            Self::Compact => 1,
        }
    }

    /// The front of a witness, which ties `k` to a ring entry. The tag's states follow it.
    pub const fn key_bytes(self) -> usize {
        match self {
            Self::MlDsa => 32 + keccak::SEGMENTS * keccak::STATE_BYTES,
            Self::Compact => 2 * KEY_BYTES + CIPHER_BYTES,
        }
    }

    /// The bit at which the selectors start.
    pub const fn first_selector(self) -> usize {
        8 * (self.key_bytes() + CIPHER_BYTES)
    }

    /// The two bits that choose ML-DSA-65 and ML-DSA-87. In `compact` they are padding.
    pub const fn set_bits(self) -> [usize; 2] {
        let first = self.first_selector() + SELECTOR_BITS;
        [first, first + 1]
    }

    pub const fn shape(self) -> Shape {
        Shape {
            witness_bytes: self.set_bits()[1] / 8 + 1,
            degree: match self {
                Self::MlDsa => 16,
                Self::Compact => 14,
            },
            opened_nodes: 110,
            extra_grinding: 2,
        }
    }

    pub fn proof_bytes(self) -> usize {
        KEY_BYTES + Fields::encoded_len(self.shape())
    }
}
