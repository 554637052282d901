//! Round-3 Falcon-512 signatures, and the aggregation of up to 65,536 of them into one proof.
//!
//! Keys and signatures are the raw bytes that PQClean reads and writes, padded or not, and each has
//! an `import` for the forms of other libraries. An [`Aggregate`] holds the signatures' salts and a
//! LaBRADOR proof, and is checked against the keys and messages, in order. Aggregation runs on all
//! the threads of the current `rayon` pool. A [`List`] reads the keys, files and signatures of an
//! aggregate from the disk.
//!
//! **Aggregation is unaudited and not anonymous.** It names every signer and hides no signature.
//!
//! ```
#![doc = include_str!("../doc/aggregate.rs")]
//! ```

mod aggregate;
mod constraints;
mod cubic;
mod dodecic;
mod equations;
mod error;
mod file;
mod foreign;
mod list;
mod message;
mod norms;
mod ntt;
mod plan;
mod polynomial;
mod proof;
mod public_key;
mod secret_key;
mod signature;
mod sumcheck;
#[cfg(test)]
mod tests;
mod trapdoor;
mod version;
mod witness;

pub use aggregate::Aggregate;
pub use error::{Error, Invalid};
pub use file::{FileError, facts, is_falcon};
pub use foreign::Misfit;
pub use list::{AllOrFaults, Entry, LineFault, List, Unusable};
pub use message::{HashedMessage, MessageHasher, Salt};
pub use plan::{capacity, first_witness};
pub use public_key::PublicKey;
pub use secret_key::SecretKey;
pub use signature::Signature;
pub use version::Version;

const MAX_SIGNATURES: usize = 1 << 16;
const LOG_DEGREE: u32 = 9;
const DEGREE: usize = 1 << LOG_DEGREE;
/// Falcon's modulus `p`.
const MODULUS: u16 = 12289;
/// Falcon's bound `β²` on the squared norm of a signature.
const NORM_BOUND: u32 = 34_034_726;
