//! The search that made the second version's table: it trades the proof's bytes against a model of
//! the verifier's time. It is kept as the table's method, and for the next version.
//!
//! `cargo run --release -p ringseal-falcon --example plans [CAPACITY...]` prints the rows of
//! `src/plan/table.rs`. All of them take some minutes.

use std::{env, num::ParseIntError};

use ringseal_falcon::{Aggregate, Version, capacity, first_witness};
use ringseal_labrador::{
    DEGREE,
    internal::{Choice, MAX_PIECES, Round, Shape},
};

const MAX_PROOF_LEN: usize = 89_000;
/// The bytes that a microsecond is worth, until the proof would be too long.
const FIRST_RATE: f64 = 0.7;

/// Microseconds for an element of a block, of a first block, of a matrix and of a witness, and for a
/// round, as measured on one Zen 3 core.
const BLOCK_TIME: f64 = 3.2;
const FIRST_BLOCK_TIME: f64 = 4.2;
const MATRIX_TIME: f64 = 0.2;
const WITNESS_TIME: f64 = 0.5;
const ROUND_TIME: f64 = 500.0;

#[derive(Clone)]
struct Path {
    choices: Vec<Choice>,
    bytes: usize,
    cost: f64,
    /// `None` once the last round is chosen.
    next: Option<Shape>,
}

impl Path {
    fn then(&self, shape: Shape, choice: Choice, rate: f64) -> Option<Self> {
        let round = Round::chosen(shape, choice)?;
        let next = round.next_shape();
        let block_time = match self.choices[..] {
            [] => FIRST_BLOCK_TIME,
            _ => BLOCK_TIME,
        };
        let matrices = round.inner_rank * round.piece_len + round.outer_rank * next.tail;
        let time = block_time * round.block_len() as f64
            + MATRIX_TIME * matrices as f64
            + WITNESS_TIME * next.elements() as f64
            + ROUND_TIME;
        Some(Self {
            choices: [&self.choices[..], &[choice]].concat(),
            bytes: self.bytes + round.byte_len(),
            cost: self.cost + round.byte_len() as f64 + rate * time,
            next: (!round.is_last()).then_some(next),
        })
    }

    /// Every way to go on from a cut, with digits near the size of the opening's or of its halves.
    fn endings(&self, shape: Shape, [pieces, per_block]: [u8; 2], rate: f64) -> Vec<Self> {
        let piece_len = shape.elements().div_ceil(pieces.into());
        let width = (12 * 79 * shape.norm / (piece_len * DEGREE) as u128).ilog2() as u8 / 2;
        let openings = [
            (0, width),
            (width / 2, width / 2),
            (width / 2 + 1, width / 2 + 1),
        ];
        let digits = openings.into_iter().flat_map(|(opening, like)| {
            let residues = [4u8, 5, 6, 7, 8, 10, 12].into_iter();
            let residues = residues.filter(move |bits| bits.abs_diff(like.min(12)) <= 3);
            residues.map(move |residue| (opening, residue))
        });
        let choices = digits
            .chain([(0, 0)])
            .map(|(a, b)| [pieces, per_block, a, b]);
        choices
            .filter_map(|choice| self.then(shape, choice, rate))
            .collect()
    }

    /// The blocks do not bear on the next round, so only the best are tried.
    fn extensions(&self, shape: Shape, rate: f64) -> impl Iterator<Item = Self> {
        (1..=MAX_PIECES as u8).flat_map(move |pieces| {
            let blocks = (1..=pieces).filter_map(|k| self.then(shape, [pieces, k, 0, 0], rate));
            let best = blocks.min_by(|a, b| a.cost.total_cmp(&b.cost));
            let cut = best.map(|best| [pieces, best.choices[self.choices.len()][1]]);
            cut.into_iter()
                .flat_map(move |cut| self.endings(shape, cut, rate))
        })
    }
}

fn first_rounds(capacity: usize, rate: f64) -> Vec<Path> {
    let cuts = (1..=MAX_PIECES as u8).flat_map(|pieces| {
        let divisors = (1..=pieces).filter(move |per_block| pieces % per_block == 0);
        divisors.map(move |per_block| [pieces, per_block])
    });
    let paths = cuts.flat_map(|[pieces, per_block]| {
        let (shape, exchanges) = first_witness(capacity, [pieces, per_block, 0, 0]);
        // The attempt takes a byte.
        let bytes = 1 + exchanges;
        let start = Path {
            choices: Vec::new(),
            bytes,
            cost: bytes as f64,
            next: None,
        };
        start.endings(shape, [pieces, per_block], rate)
    });
    paths.collect()
}

fn cheapest(capacity: usize, rate: f64) -> Path {
    let (mut paths, mut best) = (first_rounds(capacity, rate), None::<Path>);
    let mut seen: Vec<Shape> = Vec::new();
    while !paths.is_empty() {
        paths.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let mut longer = Vec::new();
        seen.clear();
        for path in paths {
            if best.as_ref().is_some_and(|best| best.cost <= path.cost) {
                break;
            }
            let Some(shape) = path.next else {
                best = Some(path);
                break;
            };
            // A cheaper path to a witness that is hardly longer, in either sense, does as well.
            let beats = |other: &Shape| {
                other.elements() <= shape.elements() * 101 / 100 && other.norm <= shape.norm * 9 / 8
            };
            if !seen.iter().any(beats) && path.choices.len() < 7 {
                seen.push(shape);
                longer.extend(path.extensions(shape, rate));
            }
        }
        paths = longer;
    }
    best.expect("one round is always a plan")
}

fn main() -> Result<(), ParseIntError> {
    let named = env::args().skip(1).map(|capacity| capacity.parse());
    let named: Vec<usize> = named.collect::<Result<_, _>>()?;
    let counts = 1..=Aggregate::MAX_SIGNATURES;
    let capacities = counts.filter(|count| capacity(Version::V2, *count) == *count);
    for capacity in capacities.filter(|capacity| named.is_empty() || named.contains(capacity)) {
        let rates = std::iter::successors(Some(FIRST_RATE), |rate| Some(rate * 0.95));
        let mut paths = rates.map(|rate| cheapest(capacity, rate));
        let path = paths.find(|path| path.bytes <= MAX_PROOF_LEN).unwrap();
        println!("    ({capacity}, &{:?}), // {} B", path.choices, path.bytes);
    }
    Ok(())
}
