//! Decomposition into balanced digits, which keeps a witness short.

use std::array;

use crate::{
    field::{MODULUS_BITS, Zq},
    ring::{DEGREE, Element, Short},
};

/// `count` digits in base `2^bits`. The last takes whatever the others leave.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Digits {
    pub count: usize,
    pub bits: u32,
}

impl Digits {
    pub const WHOLE: Self = Self { count: 1, bits: 0 };

    /// As many digits of `bits` as any residue needs.
    pub fn covering(bits: u32) -> Self {
        Self {
            count: MODULUS_BITS.div_ceil(bits) as usize,
            bits,
        }
    }

    /// All the lowest digits, then all the next, and so on. A last digit saturates, far
    /// beyond the bound of any witness.
    pub fn split(self, elements: &[Element]) -> Vec<Short> {
        let mut digits = vec![[0; DEGREE]; self.count * elements.len()];
        let half = 1 << self.bits >> 1;
        for (index, element) in elements.iter().enumerate() {
            let mut rest = element.coefficients().map(Zq::centred);
            for place in 0..self.count {
                let last = place + 1 == self.count;
                digits[place * elements.len() + index] = array::from_fn(|i| {
                    let carry = if last {
                        0
                    } else {
                        (rest[i] + half) >> self.bits
                    };
                    let digit = rest[i] - (carry << self.bits);
                    rest[i] = carry;
                    digit.clamp(i32::MIN.into(), i32::MAX.into()) as i32
                });
            }
        }
        digits
    }

    /// Appends the weights on the digits that [`split`](Self::split) gives, for these on the elements.
    pub fn spread(self, weights: &[Element], on_digits: &mut Vec<Element>) {
        for place in 0..self.count {
            let start = on_digits.len();
            on_digits.extend_from_slice(weights);
            let value = Zq::new(1 << self.bits).pow(place as u64);
            (on_digits[start..].iter_mut()).for_each(|weight| weight.scale(value));
        }
    }

    /// The largest squared norm of one or two digits of `len` integers whose squared norm is `norm`.
    pub fn largest_norm(self, len: usize, norm: u128) -> u128 {
        if self.count == 1 {
            return norm;
        }
        let low = (len as u128) << (2 * self.bits - 2);
        let high = ((norm.isqrt() + low.isqrt() + 2) >> self.bits) + 1;
        low + high.pow(2)
    }

    /// The expected squared norm of the digits of `len` integers whose squared norm is `norm`.
    pub fn expected_norm(self, len: usize, norm: u128) -> u128 {
        let lower = self.count as u32 - 1;
        if lower == 0 {
            return norm;
        }
        // A uniform digit has mean square (base² + 2)/12, and rounding adds 1/12 to the last.
        let twelfths = u128::from(lower) * ((1 << (2 * self.bits)) + 2) + 1;
        len as u128 * twelfths / 12 + (norm >> (2 * self.bits * lower))
    }
}
