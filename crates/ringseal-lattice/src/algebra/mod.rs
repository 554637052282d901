//! Arithmetic in `R_q = Z_q[X]/(X^128 + 1)`. None of it branches on or indexes by a value.

pub mod field;
mod moduli;
mod ntt;
mod poly;
mod primes;
mod spectrum;
#[cfg(test)]
mod tests;

pub use poly::{Poly, inner_product, squared_norm};
pub use spectrum::{Spectrum, dot, transform_all};
