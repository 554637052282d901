//! LaBRADOR, the lattice proof system of Beullens and Seiler (CRYPTO 2023).
//!
//! It proves knowledge of short vectors over `Z_q[X]/(X^64 + 1)` that satisfy linear
//! constraints, in some tens of kilobytes however long the vectors are. Proving and verifying take
//! linear time, on all the threads of the current `rayon` pool.
//!
//! **It is unaudited, and not zero-knowledge**: a proof gives away information about its witness.
//!
//! It exists for `ringseal-falcon`, and has no public interface of its own.

// What `internal` exports is documented where its name does not say enough.
#![allow(missing_docs)]

mod aggregated;
mod aggregation;
mod amortised;
mod challenge;
mod coins;
mod commitment;
mod digits;
mod factor;
mod field;
mod lanes;
mod limbs;
mod matrix;
mod parallel;
mod plan;
mod products;
mod projection;
mod prover;
mod quad;
mod relation;
mod rice;
mod ring;
mod round;
mod search;
mod sis;
mod transcript;
mod verifier;
mod version;

pub use field::MODULUS;
pub use ring::DEGREE;
pub use ringseal_scheme::Invalid;

/// Proofs whose constraints are drawn after the witness is committed to, and never written out.
///
/// **Internal to the ringseal workspace.** Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use ringseal_scheme::internal::vectorised;

    pub use crate::{
        coins::Coins,
        field::Zq,
        lanes::{LIFTS, Lanes, Weights, add_weighted},
        matrix::to_elements,
        parallel::map as map_in_parallel,
        plan::{Choice, MAX_PIECES, Plan},
        projection::ROWS,
        prover::{Conduct, HONEST, Step, prove},
        relation::{ConstantTerms, Equation, Relation},
        ring::{Element, Short, dot, squared_norm},
        round::{FIRST_PROJECTION_FACTOR, Round, Shape},
        transcript::{Receiver, Sender, Transcript},
        verifier::verify,
        version::Version,
    };
}
