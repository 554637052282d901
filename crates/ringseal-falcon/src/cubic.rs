//! The field `Z_q[Y]/(Y³ − 2)`, which is large enough for one sumcheck to be sound.

use std::{
    array,
    ops::{Add, Mul, Sub},
};

use ringseal_labrador::internal::{Coins, Zq};

use crate::sumcheck::Field;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Cubic(pub [Zq; 3]);

impl Cubic {
    pub const BASIS: [Self; 3] = [
        Self::ONE,
        Self([Zq::ZERO, Zq::ONE, Zq::ZERO]),
        Self([Zq::ZERO, Zq::ZERO, Zq::ONE]),
    ];

    pub const fn constant(value: Zq) -> Self {
        Self([value, Zq::ZERO, Zq::ZERO])
    }

    /// The product before reduction, below `2^99`.
    #[inline(always)]
    pub fn wide_mul(self, other: Self) -> [u128; 3] {
        let term = |i: usize, j: usize| self.0[i].wide_mul(other.0[j]);
        [
            term(0, 0) + 2 * (term(1, 2) + term(2, 1)),
            term(0, 1) + term(1, 0) + 2 * term(2, 2),
            term(0, 2) + term(1, 1) + term(2, 0),
        ]
    }

    #[inline(always)]
    pub fn from_wide([a, b, c]: [u128; 3]) -> Self {
        Self([Zq::from_wide(a), Zq::from_wide(b), Zq::from_wide(c)])
    }

    /// The weighted sum of the coordinates, before reduction.
    #[inline(always)]
    pub fn weighed(self, weights: &[Zq; 3]) -> u128 {
        (0..3).map(|i| self.0[i].wide_mul(weights[i])).sum()
    }
}

impl Add for Cubic {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] + other.0[i]))
    }
}

impl Sub for Cubic {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| self.0[i] - other.0[i]))
    }
}

impl Mul for Cubic {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        Self::from_wide(self.wide_mul(other))
    }
}

impl Field for Cubic {
    const ONE: Self = Self::constant(Zq::ONE);
    const BYTES: usize = 3 * Zq::BYTES;

    fn draw(coins: &mut Coins) -> Self {
        Self(coins.residues())
    }

    fn write(self, bytes: &mut Vec<u8>) {
        bytes.extend(self.0.map(Zq::to_bytes).as_flattened());
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let [a, b, c] = bytes.as_chunks().0 else {
            return None;
        };
        Some(Self([
            Zq::from_bytes(a)?,
            Zq::from_bytes(b)?,
            Zq::from_bytes(c)?,
        ]))
    }
}

#[cfg(test)]
mod tests {
    use ringseal_labrador::MODULUS;

    use super::*;

    #[test]
    fn two_is_no_cube_so_this_is_a_field() {
        assert_eq!(MODULUS % 3, 1);
        assert_ne!(Zq::new(2).pow(MODULUS / 3), Zq::ONE);
        let y = Cubic::BASIS[1];
        assert_eq!(y * y * y, Cubic::constant(Zq::new(2)));
    }
}
