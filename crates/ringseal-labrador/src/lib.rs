//! LaBRADOR, the lattice proof system of Beullens and Seiler (CRYPTO 2023).
//!
//! It proves knowledge of short vectors over `Z_q[X]/(X^64 + 1)` that satisfy dot-product
//! constraints, in some tens of kilobytes however long the vectors are. Proving and verifying take
//! linear time, on all the threads of the current `rayon` pool.
//!
//! **It is unaudited, and not zero-knowledge**: a proof gives away information about its witness.
//!
//! ```
//! use ringseal_labrador::{Constraint, DEGREE, Statement};
//!
//! let (mut one, mut three, mut five) = ([0; DEGREE], [0; DEGREE], [0; DEGREE]);
//! (one[0], three[0], five[0]) = (1, 3, 5);
//!
//! // Two short elements whose product has the constant term 15.
//! let product = Constraint::with_constant_term(15).plus_product(&one, 0, 1);
//! let statement = Statement::new(b"example", 2, 1, 100, vec![product])?;
//! let proof = statement.prove(&[three, five])?;
//! assert_eq!(statement.verify(&proof), Ok(()));
//! # Ok::<(), ringseal_labrador::Error>(())
//! ```

mod aggregated;
#[allow(missing_docs)]
mod aggregation;
mod amortised;
mod challenge;
#[allow(missing_docs)]
mod coins;
mod commitment;
mod constraint;
mod digits;
mod error;
#[allow(missing_docs)]
mod field;
#[allow(missing_docs)]
mod lanes;
mod limbs;
mod matrix;
#[allow(missing_docs)]
mod plan;
mod products;
mod projection;
#[allow(missing_docs)]
mod prover;
mod quad;
#[allow(missing_docs)]
mod relation;
mod rice;
mod ring;
#[allow(missing_docs)]
mod round;
#[allow(missing_docs)]
mod search;
mod sis;
mod statement;
#[allow(missing_docs)]
mod transcript;
mod verifier;
#[allow(missing_docs)]
mod version;

pub use constraint::{Constraint, Polynomial};
pub use error::{Error, Invalid};
pub use field::MODULUS;
pub use ring::DEGREE;
pub use statement::Statement;

/// Proofs whose constraints are drawn after the witness is committed to, and never written out.
///
/// **Internal to the ringseal workspace.** Anything here may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use ringseal_scheme::internal::vectorised;

    pub use crate::{
        aggregation::{LIFTS, Weights},
        coins::Coins,
        field::Zq,
        lanes::{Lanes, add_weighted},
        plan::{Choice, MAX_PIECES, Plan},
        prover::{Conduct, HONEST, Step, prove},
        relation::{ConstantTerms, Relation},
        ring::Short,
        round::{FIRST_PROJECTION_FACTOR, Round, Shape},
        search::Cuts,
        transcript::{Receiver, Sender, Transcript},
        verifier::verify,
        version::Version,
    };
}
