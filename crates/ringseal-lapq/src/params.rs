//! What the library is told of the scheme, and Table 2 of the paper, which is Dilithium-2.

use ringseal_scheme::{
    LinkBy,
    internal::{Broken, Flaw, Info},
};

pub const INFO: Info = Info {
    name: "lapq",
    id: 5,
    max_members: 1 << 16,
    max_dimension: None,
    links_by: &[LinkBy::Ring],
    // It falls to a classical attacker already.
    post_quantum: false,
    foreign_keys: None,
    prepares: false,
    flaw: Some(Flaw {
        broken: Broken::Everything,
        attack: "Anyone can forge a signature without a key or name the member who made one, \
                 and a member can sign twice without being linked.",
    }),
};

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
