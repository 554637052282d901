//! The parameters of version 1. Changing one that a verifier uses makes another scheme.

/// The first part of everything that is hashed.
pub const DOMAIN: &[u8] = b"ringseal-lattice-1";

pub const Q: u32 = u32::MAX - 98;
/// Coefficients in a polynomial.
pub const DEGREE: usize = 128;

pub const KEY_POLYS: usize = 13;
pub const KEY_BYTES: usize = 4 * DEGREE;
/// Low bits of `b·s` that the tag leaves out.
pub const TAG_BITS: usize = 4;
pub const TAG_MAX: u32 = (Q - 1) >> TAG_BITS;
/// The witness is the key, the tag's low bit planes, and from here one selector a level.
pub const FIRST_SELECTOR: usize = KEY_POLYS + TAG_BITS;
/// The most ones in a witness for which the deviations hide it.
pub const MAX_WITNESS_WEIGHT: u32 = 1404;

pub const MAX_MEMBERS: usize = 1 << 22;
pub const MAX_LEVELS: usize = 4;
/// Children of a node. The root has [`DEGREE`].
pub const ARITY: usize = 32;
/// Inner products for each child, and sums of the claims.
pub const CHECKS: usize = 4;

pub const SIS_RANK: usize = 10;
const LWE_RANK: usize = 12;
pub const DROPPED_FROM_COMMITMENT: u32 = 14;
pub const DROPPED_FROM_MASK: u32 = 17;

/// The limits on a challenge's coefficients, and on what it can stretch a vector by.
pub const MAX_DIGIT: i32 = 2;
pub const OPERATOR_NORM: i32 = 32;

pub const PROJECTION_ROWS: usize = 256;
pub const PROJECTION_BOUND: i128 = 90_112;
pub const RESPONSE_BOUND: i128 = 3_500_000;

/// The signer's masks, and `16·ln M` for both rejection tests. No verifier depends on these three.
pub const PROJECTION_DEVIATION: u64 = 5120;
pub const RESPONSE_DEVIATION: u64 = 16_384;
pub const LN_M_SIXTEENTHS: u64 = 20;

/// The slots begin with the projection's mask, in two polynomials.
pub const FIRST_BLINDER: usize = 2;
pub const CROSS_SLOT: usize = 4;
pub const FIRST_NODE: usize = 5;

/// The dimensions that follow from the number of tree levels.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Shape {
    pub levels: usize,
}

pub const LARGEST: Shape = Shape { levels: MAX_LEVELS };

/// The commitment's matrices: label, rows and columns.
pub const MATRICES: [(&str, usize, usize); 3] = [
    ("A1", SIS_RANK, LARGEST.witness()),
    ("A2", SIS_RANK, LARGEST.randomness()),
    ("B", LARGEST.slots(), LARGEST.randomness()),
];

impl Shape {
    /// `members` is at most [`MAX_MEMBERS`].
    pub fn of(members: usize) -> Self {
        let capacities = (0..MAX_LEVELS as u32 - 1).map(|level| DEGREE * ARITY.pow(level));
        Self {
            levels: 1 + capacities.filter(|&capacity| capacity < members).count(),
        }
    }

    /// Polynomials in `w`.
    pub const fn witness(self) -> usize {
        FIRST_SELECTOR + self.levels
    }

    /// Polynomials in `m`.
    pub const fn slots(self) -> usize {
        FIRST_NODE + self.levels - 1
    }

    /// Polynomials in `r`.
    pub const fn randomness(self) -> usize {
        LWE_RANK + self.slots()
    }

    /// Polynomials in the part of the response that is sent, `z` and `z_r`.
    pub const fn response(self) -> usize {
        self.witness() + self.randomness()
    }

    pub const fn claims(self) -> usize {
        384 + 6 * self.levels
    }

    pub const fn proof_bytes(self) -> usize {
        14_740 + 1028 * self.levels
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_level_is_added_just_past_each_capacity() {
        let members = [2, 128, 129, 4096, 4097, 131_072, 131_073, MAX_MEMBERS];
        let levels = members.map(|members| Shape::of(members).levels);
        assert_eq!(levels, [1, 1, 2, 2, 3, 3, 4, 4]);
    }
}
