//! Wires in the clear.

use std::{
    array,
    ops::{Add, Mul},
};

use ringseal_scheme::internal::Wiped;

use crate::{backend::Wire, block::bit};

/// An element of GF(2).
#[derive(Clone, Copy, Default)]
pub struct Bit(pub u8);

impl Add for Bit {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl)]
    fn add(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }
}

impl Mul for Bit {
    type Output = Self;

    #[allow(clippy::suspicious_arithmetic_impl)]
    fn mul(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Wire for Bit {
    fn bit(bit: u8) -> Self {
        Self(bit)
    }
}

pub fn unpack(bytes: &[u8]) -> Wiped<Bit> {
    Wiped::from_fn(8 * bytes.len(), |index| Bit(bit(bytes, index)))
}

pub fn pack<const BYTES: usize>(bits: &[Bit]) -> [u8; BYTES] {
    array::from_fn(|at| (0..8).fold(0, |byte, i| byte | bits[8 * at + i].0 << i))
}
