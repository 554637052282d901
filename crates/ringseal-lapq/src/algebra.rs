//! Vectors and matrices over `R_q`. Nothing here branches on a coefficient.

use std::{
    array,
    ops::{Add, Mul, Sub},
};

use zeroize::Zeroize;

use crate::{
    ntt::{self, Poly, reduce_once},
    params::{COEFFICIENTS, D, DEGREE, Q, RANK},
};

/// `left − right mod q`, for both in `[0, q)`.
pub fn subtract(left: u32, right: u32) -> u32 {
    reduce_once(left + Q - right)
}

/// An element of `R_q^4`, with coefficients in `[0, q)`. Many are secret, so all are wiped.
#[derive(Clone, PartialEq, Eq)]
pub struct Vector(Box<[Poly; RANK]>);

impl Vector {
    pub fn zero() -> Self {
        Self(Box::new([[0; DEGREE]; RANK]))
    }

    /// Has `fill` write each polynomial, given its index.
    pub fn from_polys(mut fill: impl FnMut(usize, &mut Poly)) -> Self {
        let mut vector = Self::zero();
        for (index, poly) in vector.0.iter_mut().enumerate() {
            fill(index, poly);
        }
        vector
    }

    /// `p·2^d`, for a sum `p` of public keys that need not be reduced.
    pub fn shifted(p: &[u32]) -> Self {
        assert_eq!(p.len(), COEFFICIENTS);
        let mut vector = Self::zero();
        for (to, &from) in vector.coefficients_mut().iter_mut().zip(p) {
            *to = ntt::scale::<{ 1 << D }>(from);
        }
        vector
    }

    pub fn polys(&self) -> &[Poly; RANK] {
        &self.0
    }

    pub fn coefficients(&self) -> &[u32] {
        self.0.as_flattened()
    }

    pub fn coefficients_mut(&mut self) -> &mut [u32] {
        self.0.as_flattened_mut()
    }

    pub fn map(&self, f: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |x, _| f(x))
    }

    pub fn zip(&self, other: &Self, f: impl Fn(u32, u32) -> u32) -> Self {
        let mut result = self.clone();
        for (x, &y) in result
            .coefficients_mut()
            .iter_mut()
            .zip(other.coefficients())
        {
            *x = f(*x, y);
        }
        result
    }

    /// Whether `‖self‖∞ < bound`.
    pub fn is_below(&self, bound: u32) -> bool {
        // `x` lies in `(−bound, bound)` when `x + bound − 1 mod q` is at most `2·bound − 2`.
        let room = |x: &u32| (2 * bound - 2).wrapping_sub(reduce_once(x + bound - 1));
        let signs = self.coefficients().iter().fold(0, |all, x| all | room(x));
        signs >> 31 == 0
    }

    pub fn ntt(&self) -> NttVector {
        let mut vector = self.clone();
        vector.0.iter_mut().for_each(ntt::forward);
        NttVector(vector)
    }
}

impl Drop for Vector {
    fn drop(&mut self) {
        self.coefficients_mut().zeroize();
    }
}

impl Add for &Vector {
    type Output = Vector;

    fn add(self, other: Self) -> Vector {
        self.zip(other, |x, y| reduce_once(x + y))
    }
}

impl Sub for &Vector {
    type Output = Vector;

    fn sub(self, other: Self) -> Vector {
        self.zip(other, subtract)
    }
}

/// A [`Vector`] in the NTT domain, ready to be multiplied.
pub struct NttVector(pub Vector);

/// A polynomial in the NTT domain.
pub struct NttPoly(pub Poly);

/// An element of `R_q^(4×4)` in the NTT domain, by rows.
pub struct Matrix(pub [NttVector; RANK]);

impl Mul<&NttVector> for &NttPoly {
    type Output = Vector;

    fn mul(self, vector: &NttVector) -> Vector {
        Vector::from_polys(|index, poly| {
            let factor = &vector.0.polys()[index];
            *poly = ntt::dot(array::from_ref(&self.0), array::from_ref(factor));
        })
    }
}

impl Mul<&NttVector> for &Matrix {
    type Output = Vector;

    fn mul(self, vector: &NttVector) -> Vector {
        Vector::from_polys(|row, poly| *poly = ntt::dot(self.0[row].0.polys(), vector.0.polys()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_norm_bound_is_strict_on_both_sides() {
        for (x, below) in [(9, true), (10, false), (Q - 9, true), (Q - 10, false)] {
            let mut vector = Vector::zero();
            vector.coefficients_mut()[COEFFICIENTS - 1] = x;
            assert_eq!(vector.is_below(10), below);
        }
    }
}
