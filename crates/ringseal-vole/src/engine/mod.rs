//! VOLE in the head, as in FAEST 2.0 with the tree of FAEST-EM-128s, for any relation and degree.
//!
//! The prover holds a bit `w` and a field element `v` for each bit of the witness, and the verifier
//! learns `q = v + w·Δ`. A [`Relation`] is run on the wires `w + v·Y`: by the verifier at `Y = 1/Δ`,
//! by the prover as polynomials in `Y`, and in the clear at `Y = 0`.

pub mod bundle;
pub mod challenge;
pub mod fields;
pub mod hash;
pub mod points;
mod pool;
pub mod prove;
pub mod tree;
pub mod universal;
pub mod verify;
pub mod vole;
pub mod wires;

use bundle::Bundle;

/// `τ`: the small VOLEs, each of which hides one leaf.
pub const INSTANCES: usize = 11;
/// The bits of `Δ` that each gives.
pub const DEPTH: usize = 11;
pub const INSTANCE_LEAVES: usize = 1 << DEPTH;
pub const DELTA_BITS: usize = INSTANCES * DEPTH;
/// The bytes of a VOLEHash, and of the rows that mask it.
pub const VOLE_HASH_BYTES: usize = 18;

/// What the engine needs to know of a relation before running it.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    /// `ℓ / 8`, rounded up.
    pub witness_bytes: usize,
    /// `d`: no constraint has a higher degree in the witness.
    pub degree: usize,
    /// `T_open`: the room for nodes in the tree's opening.
    pub opened_nodes: usize,
    /// The bits past the 128 of the last challenge that must be zero.
    pub extra_grinding: u32,
}

impl Shape {
    /// The bytes of a column that VOLEHash covers: the witness's, and the masks' of the polynomial.
    pub const fn hashed_bytes(self) -> usize {
        self.witness_bytes + 16 * (self.degree - 1)
    }

    /// The bytes of a column, which has one bit for each row of the VOLE.
    pub const fn column_bytes(self) -> usize {
        self.hashed_bytes() + VOLE_HASH_BYTES
    }
}

/// Polynomials in the bits of a witness, which are all zero when it is a true one.
pub trait Relation {
    /// How many there are.
    fn constraints(&self) -> usize;

    fn constrain(&self, bits: &Bundle, constraints: &mut dyn Constraints);
}

/// Takes a relation's constraints, in order.
pub trait Constraints {
    /// `family` names the rule that they enforce.
    fn require(&mut self, family: &'static str, zeros: Bundle);

    /// The same for the sums of pairs, each of which may go once it is taken.
    fn require_equal(
        &mut self,
        family: &'static str,
        pairs: &mut dyn Iterator<Item = (Bundle, Bundle)>,
    );
}
