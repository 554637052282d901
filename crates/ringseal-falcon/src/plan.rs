//! The layout of the witness and the rounds of the proof, for each count of signatures.

mod table;

use ringseal_labrador::{
    DEGREE,
    internal::{
        Choice, Plan, Shape,
        Version::{One, Two},
    },
};

use crate::{
    NORM_BOUND, Version,
    equations::{combinations, sumcheck},
    norms,
    witness::{Layout, ROW_LEN},
};

/// The count rounded up to a few significant bits, which leaves few enough plans to test them all.
///
/// Internal to ringseal: this may change in any release.
#[doc(hidden)]
pub fn capacity(version: Version, count: usize) -> usize {
    let bits = match version {
        Version::V1 => 5,
        Version::V2 => 4,
    };
    count.next_multiple_of(1 << count.ilog2().saturating_sub(bits - 1))
}

fn norm(capacity: usize) -> u128 {
    capacity as u128 * u128::from(NORM_BOUND)
}

/// In the second version, the first round's choice also cuts the rows into blocks.
fn blocks(capacity: usize, count: usize, first: Choice) -> (Layout, Shape) {
    let [pieces, pieces_per_block, ..] = first.map(usize::from);
    let blocks = pieces / pieces_per_block;
    let block_rows = capacity.div_ceil(blocks);
    let block_len = (block_rows * ROW_LEN).div_ceil(DEGREE);
    let layout = Layout {
        count,
        blocks,
        block_rows,
        block_len: block_len.next_multiple_of(pieces_per_block),
    };
    (
        layout,
        Shape::first(Two, blocks, layout.block_len, norm(capacity)),
    )
}

/// `count` must be 1 to [`Aggregate::MAX_SIGNATURES`](crate::Aggregate::MAX_SIGNATURES).
pub fn plan(version: Version, count: usize) -> (Layout, Plan) {
    let capacity = capacity(version, count);
    let (layout, plan) = match version {
        Version::V1 => {
            let layout = Layout {
                count,
                blocks: 1,
                block_rows: count,
                block_len: (capacity * ROW_LEN).div_ceil(DEGREE),
            };
            let shape = Shape::first(One, 1, layout.block_len, norm(capacity));
            (layout, Plan::search(shape))
        }
        Version::V2 => {
            let row = table::CHOICES.partition_point(|&(other, _)| other < capacity);
            let choices = table::CHOICES[row].1;
            let (layout, shape) = blocks(capacity, count, choices[0]);
            (layout, Plan::chosen(shape, choices))
        }
    };
    (layout, plan.expect("every count in range has a plan"))
}

/// The bytes that the norms and the equations add to LaBRADOR's.
pub fn exchanges_len(version: Version, layout: Layout) -> usize {
    norms::proof_len(layout)
        + match version {
            Version::V1 => combinations::PROOF_LEN,
            Version::V2 => sumcheck::proof_len(layout),
        }
}

/// For the `plans` example: the witness for a first round's choice, and the exchanges' bytes.
#[doc(hidden)]
pub fn first_witness(capacity: usize, first: Choice) -> (Shape, usize) {
    let (layout, shape) = blocks(capacity, capacity, first);
    (shape, exchanges_len(Version::V2, layout))
}

#[cfg(test)]
mod tests;
