//! Table 2 of the paper, which is Dilithium-2.

/// Coefficients in a polynomial: the paper's `g`.
pub const DEGREE: usize = 256;
/// Polynomials in a vector: both `k` and `l`.
pub const RANK: usize = 4;
/// Coefficients in a vector.
pub const COEFFICIENTS: usize = RANK * DEGREE;

pub const Q: u32 = 8_380_417;
/// Bits dropped from a public key.
pub const D: u32 = 13;
pub const ETA: u32 = 2;
pub const TAU: usize = 39;
pub const BETA: u32 = TAU as u32 * ETA;
pub const GAMMA_1: u32 = 1 << 17;
/// Dilithium's. The paper's own value breaks its Lemma 1.
pub const GAMMA_2: u32 = (Q - 1) / 88;
/// The most hints in a fragment. Dilithium's; the paper sets no limit.
pub const OMEGA: usize = 80;
