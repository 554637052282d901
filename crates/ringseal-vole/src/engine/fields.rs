//! The bytes of a proof.

use ringseal_scheme::internal::Wiped;

use super::{INSTANCES, Shape, VOLE_HASH_BYTES, tree::LeafCommitment, universal::ColumnHash};
use crate::block::{Block, blocks_of, bytes_of};

/// FAEST's signature fields, in their order.
#[derive(Clone, Copy)]
pub struct Fields<'p> {
    /// `c`: a column for each instance but the first, which turns its `u` into the first's.
    pub corrections: &'p [u8],
    /// `ũ`
    pub u_hash: &'p ColumnHash,
    /// `d`
    pub masked_witness: &'p [u8],
    /// `ã_1` to `ã_(d−1)`.
    pub coefficients: &'p [Block],
    pub hidden_commitments: &'p [LeafCommitment],
    /// The seeds of the opened nodes, and then zeros.
    pub opening: &'p [Block],
    pub challenge: Block,
    pub iv_pre: Block,
    pub counter: u32,
}

impl<'p> Fields<'p> {
    const fn lengths(shape: Shape) -> [usize; 9] {
        [
            (INSTANCES - 1) * shape.column_bytes(),
            VOLE_HASH_BYTES,
            shape.witness_bytes,
            16 * (shape.degree - 1),
            32 * INSTANCES,
            16 * shape.opened_nodes,
            16,
            16,
            4,
        ]
    }

    pub fn encoded_len(shape: Shape) -> usize {
        Self::lengths(shape).iter().sum()
    }

    pub fn decode(shape: Shape, mut bytes: &'p [u8]) -> Option<Self> {
        if bytes.len() != Self::encoded_len(shape) {
            return None;
        }
        let parts = Self::lengths(shape).map(|len| bytes.split_off(..len).unwrap_or_default());
        Some(Self {
            corrections: parts[0],
            u_hash: parts[1].try_into().ok()?,
            masked_witness: parts[2],
            coefficients: blocks_of(parts[3]),
            hidden_commitments: blocks_of(parts[4]).as_chunks().0,
            opening: blocks_of(parts[5]),
            challenge: Block::padded(parts[6]),
            iv_pre: Block::padded(parts[7]),
            counter: u32::from_le_bytes(parts[8].try_into().ok()?),
        })
    }

    pub fn encode(&self) -> Wiped<u8> {
        Wiped::concat(&[
            self.corrections,
            self.u_hash,
            self.masked_witness,
            bytes_of(self.coefficients),
            bytes_of(self.hidden_commitments.as_flattened()),
            bytes_of(self.opening),
            &self.challenge.0,
            &self.iv_pre.0,
            &self.counter.to_le_bytes(),
        ])
    }
}
