//! A residue that multiplies many others, in a form that vector instructions can take.
//!
//! They multiply only 32 bits by 32, so residues are cut into two *limbs* of 24 bits. The factor is
//! held both as it is and times `2^24`, so a product is again two numbers, and sums of them need no carry.

use crate::{
    field::{LIMB_BITS, LIMB_MASK, Zq, reduce_limbs},
    quad::Quad,
};

#[inline(always)]
pub fn limbs<Q: Quad>(residues: Q) -> [Q; 2] {
    [residues & residues.splat(LIMB_MASK), residues >> LIMB_BITS]
}

/// The limbs of a residue, and of `2^24` times it.
#[derive(Debug, Clone, Copy)]
pub struct Factor(pub [[u32; 2]; 2]);

impl Factor {
    #[inline(always)]
    pub const fn new(value: Zq) -> Self {
        Self([value.limbs(), value.shifted_by_a_limb().limbs()])
    }

    /// Adds a product to `sums`, whose limbs each grow by less than `2^49`.
    #[inline(always)]
    pub fn add_product<Q: Quad>(&self, sums: &mut [Q; 2], [low, high]: [Q; 2]) {
        let [plain, shifted] = &self.0;
        for limb in 0..2 {
            sums[limb] = sums[limb]
                + low.narrow_mul(low.splat_narrow(plain[limb]))
                + high.narrow_mul(low.splat_narrow(shifted[limb]));
        }
    }

    #[inline(always)]
    pub fn times<Q: Quad>(&self, residues: Q) -> Q {
        let mut product = [residues.splat(0); 2];
        self.add_product(&mut product, limbs(residues));
        reduce_limbs(product)
    }
}
