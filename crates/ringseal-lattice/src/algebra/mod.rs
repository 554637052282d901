//! Arithmetic in `R_q = Z_q[X]/(X^128 + 1)`. None of it branches on or indexes by a value.

#[cfg(test)]
mod bounds;
pub mod field;
mod joint;
mod moduli;
mod ntt;
mod poly;
mod primes;
mod products;
mod spectrum;
#[cfg(test)]
mod tests;

#[cfg(test)]
pub use poly::inner_product;
pub use poly::{Packed, Poly, combine, short_inner_product, squared_norm};
pub use products::Factors;
pub use spectrum::{
    Matrix, Multiple, SLICES, Spectrum, dot, dot_parts, multiply, transform_all, transform_public,
};
