//! Two post-quantum linkable ring signatures whose size does not depend on the ring.
//!
//! A member of a ring signs a message. Anyone can check that some member signed, nobody can tell
//! which, and two signatures by one key in one scope give the same link tag.
//!
//! - `mldsa` takes the standard ML-DSA keys that people already have.
//! - `compact` has keys of its own, and signatures of half the size.
//!
//! **The schemes are new and have not been audited.** Both prove knowledge of a key by VOLE in the
//! head, the proof system of FAEST. Their specification is `docs/spec/vole.md` in the repository.
//!
//! Use them through `ringseal-core`.

mod backend;
mod block;
mod engine;
mod fold;
mod gf256;
#[doc(hidden)]
pub mod internal;
mod keccak;
mod key;
mod params;
mod relation;
mod rijndael;
mod sign;
#[cfg(test)]
mod tests;
mod verify;
mod witness;
