//! Arithmetic in `R_q = Z_q[X]/(X^128 + 1)`. None of it branches on or indexes by a value.

pub mod field;
mod ntt;
mod poly;
mod primes;
#[cfg(test)]
mod tests;

pub use ntt::{Spectrum, dot, transform_all};
pub use poly::{Poly, inner_product, squared_norm};
