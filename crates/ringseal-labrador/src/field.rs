//! Integers modulo `q = 2^48 − 3663`, always held in `[0, q)`.
//!
//! Reduction folds the bits above the 48th back in, since `2^48 ≡ 3663`.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Mul, Neg, Sub},
};

use crate::quad::Quad;

pub const MODULUS_BITS: u32 = 48;
pub const LIMB_BITS: u32 = MODULUS_BITS / 2;
pub const LIMB_MASK: u64 = (1 << LIMB_BITS) - 1;
const OFFSET: u64 = 3663;
/// The prime modulus `q` of all constraints.
pub const MODULUS: u64 = (1 << MODULUS_BITS) - OFFSET;
const LOW_BITS: u64 = (1 << MODULUS_BITS) - 1;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Zq(u64);

impl Zq {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(1);
    pub const BYTES: usize = 6;

    #[inline(always)]
    pub const fn new(value: u64) -> Self {
        Self::below_twice((value >> MODULUS_BITS) * OFFSET + (value & LOW_BITS))
    }

    #[inline(always)]
    pub const fn from_wide(value: u128) -> Self {
        // Below 2^93 after the first fold, and 2^58 after the second.
        let value = (value >> 64) * (OFFSET << 16) as u128 + value as u64 as u128;
        Self::new((value >> MODULUS_BITS) as u64 * OFFSET + (value as u64 & LOW_BITS))
    }

    #[inline(always)]
    pub const fn from_signed(value: i64) -> Self {
        // The high part is within ±2^15, so adding q to a negative one leaves a sum in [0, 2q).
        let folded = (value >> MODULUS_BITS) * OFFSET as i64 + (value & LOW_BITS as i64);
        Self::below_twice((folded + (folded >> 63 & MODULUS as i64)) as u64)
    }

    #[inline(always)]
    const fn below_twice(value: u64) -> Self {
        let less = value as i64 - MODULUS as i64;
        Self((less + (less >> 63 & MODULUS as i64)) as u64)
    }

    #[inline(always)]
    pub const fn value(self) -> u64 {
        self.0
    }

    /// The representative in `(−q/2, q/2)`.
    #[inline(always)]
    pub const fn centred(self) -> i64 {
        self.0 as i64
            - if self.0 > MODULUS / 2 {
                MODULUS as i64
            } else {
                0
            }
    }

    /// The low 24 bits, and the high.
    #[inline(always)]
    pub const fn limbs(self) -> [u32; 2] {
        [(self.0 & LIMB_MASK) as u32, (self.0 >> LIMB_BITS) as u32]
    }

    #[inline(always)]
    pub const fn shifted_by_a_limb(self) -> Self {
        Self::new(((self.0 & LIMB_MASK) << LIMB_BITS) + (self.0 >> LIMB_BITS) * OFFSET)
    }

    /// The product before reduction, below `2^96`.
    #[inline(always)]
    pub const fn wide_mul(self, other: Self) -> u128 {
        self.0 as u128 * other.0 as u128
    }

    pub const fn pow(self, exponent: u64) -> Self {
        if exponent == 0 {
            return Self::ONE;
        }
        let half = Self::from_wide(self.wide_mul(self)).pow(exponent / 2);
        Self::from_wide(half.wide_mul(if exponent % 2 == 1 { self } else { Self::ONE }))
    }

    pub fn to_bytes(self) -> [u8; Self::BYTES] {
        let [bytes @ .., _, _] = self.0.to_le_bytes();
        bytes
    }

    /// `None` for a number that is not below `q`.
    #[inline]
    pub fn from_bytes(&[a, b, c, d, e, f]: &[u8; Self::BYTES]) -> Option<Self> {
        let value = u64::from_le_bytes([a, b, c, d, e, f, 0, 0]);
        (value < MODULUS).then_some(Self(value))
    }
}

/// Reads six bytes for each residue, and says whether all were below `q`. If not, `residues` must be
/// thrown away. Two more bytes must follow the last.
pub fn read_all(bytes: &[u8], residues: &mut [Zq]) -> bool {
    let mut excess = 0;
    for (group, residues) in residues.as_chunks_mut::<8>().0.iter_mut().enumerate() {
        let bytes = &bytes[8 * Zq::BYTES * group..][..8 * Zq::BYTES + 2];
        for (index, residue) in residues.iter_mut().enumerate() {
            let word = bytes[Zq::BYTES * index..]
                .first_chunk()
                .expect("two spare bytes");
            residue.0 = u64::from_le_bytes(*word) & LOW_BITS;
            excess |= residue.0 + OFFSET;
        }
    }
    excess >> MODULUS_BITS == 0
}

#[inline(always)]
pub fn load<Q: Quad>(zero: Q, &[a, b, c, d]: &[Zq; 4]) -> Q {
    zero.load([a.0, b.0, c.0, d.0])
}

/// Each lane must be below `q`.
#[inline(always)]
pub fn store<Q: Quad>(reduced: Q, residues: &mut [Zq; 4]) {
    let [a, b, c, d] = reduced.lanes();
    *residues = [Zq(a), Zq(b), Zq(c), Zq(d)];
}

#[inline(always)]
pub fn reduce_below_twice<Q: Quad>(values: Q) -> Q {
    (values - values.splat(MODULUS)).unless_negative(values)
}

#[inline(always)]
pub fn reduce<Q: Quad>(values: Q) -> Q {
    let folded = (values >> MODULUS_BITS).narrow_mul(values.splat(OFFSET));
    reduce_below_twice(folded + (values & values.splat(LOW_BITS)))
}

/// `low + high·2^24`, for limbs below `2^63`.
#[inline(always)]
pub fn reduce_limbs<Q: Quad>([low, high]: [Q; 2]) -> Q {
    let (offset, mask) = (low.splat(OFFSET), low.splat(LIMB_MASK));
    let top = (high >> MODULUS_BITS).narrow_mul(offset);
    let middle = ((high >> LIMB_BITS) & mask).narrow_mul(offset);
    reduce(low + middle + (((high & mask) + top) << LIMB_BITS))
}

impl Add for Zq {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::below_twice(self.0 + other.0)
    }
}

impl AddAssign for Zq {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Zq {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::below_twice(self.0 + MODULUS - other.0)
    }
}

impl Neg for Zq {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul for Zq {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::from_wide(self.wide_mul(other))
    }
}

impl Sum for Zq {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Add::add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_modulus_is_a_prime_that_splits_the_ring_in_eight() {
        let mut odd_divisors = (3..=MODULUS.isqrt()).step_by(2);
        assert!(!odd_divisors.any(|divisor| MODULUS.is_multiple_of(divisor)));
        assert_eq!(MODULUS % 32, 17);
    }

    #[test]
    fn reduction_agrees_with_division_at_the_edges() {
        let q = u128::from(MODULUS);
        let powers = (0..128).map(|bits| 1u128 << bits);
        for edge in powers.chain([0, q, 2 * q, q * q, q << 15, q << 80]) {
            for value in [edge.wrapping_sub(1), edge, edge + 1] {
                assert_eq!(u128::from(Zq::from_wide(value).0), value % q);
                assert_eq!(Zq::new(value as u64).0, value as u64 % MODULUS);
                for signed in [value as i64, (value as i64).wrapping_neg()] {
                    let expected = signed.rem_euclid(MODULUS as i64);
                    assert_eq!(Zq::from_signed(signed).0 as i64, expected);
                }
            }
        }
    }

    #[test]
    fn a_residue_has_one_encoding() {
        assert_eq!(Zq::from_bytes(&(-Zq::ONE).to_bytes()), Some(-Zq::ONE));
        assert_eq!(Zq::from_bytes(&Zq(MODULUS).to_bytes()), None);
    }
}
