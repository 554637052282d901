//! Rice coding of a short vector, in a field whose length depends only on the vector's bound.
//!
//! An integer is folded to `0, 1, 2, …` for `0, −1, 1, …`. Its low bits are written lowest first,
//! and the rest in unary as zeros and a one. Bits fill bytes from the lowest.

use crate::{Invalid, ring::squared_norm};

#[derive(Debug, Clone, Copy)]
pub struct Rice {
    count: usize,
    /// The largest squared norm.
    bound: u128,
    low_bits: u32,
}

impl Rice {
    pub fn new(count: usize, bound: u128) -> Self {
        // One more low bit costs `count` bits and saves half of the unary ones.
        let low_bits = (bound / count as u128).max(1).ilog2() / 2 + 1;
        Self {
            count,
            bound,
            low_bits,
        }
    }

    /// Enough for any vector within the bound, whose absolute values sum to at most `√(count·bound)`.
    pub fn byte_len(&self) -> usize {
        let unary = (2 * (self.count as u128 * self.bound).isqrt()) >> self.low_bits;
        (self.count * (self.low_bits as usize + 1) + unary as usize).div_ceil(8)
    }

    pub fn admits(&self, values: &[i64]) -> bool {
        squared_norm(values) <= self.bound
    }

    /// A vector that is not admitted may be cut short.
    pub fn encode(&self, values: &[i64]) -> Vec<u8> {
        let bits = values.iter().flat_map(|&value| {
            let folded = (value << 1 ^ value >> 63) as u64;
            let low = (0..self.low_bits).map(move |bit| folded >> bit & 1 == 1);
            low.chain((0..folded >> self.low_bits).map(|_| false))
                .chain([true])
        });
        let mut bytes = vec![0; self.byte_len()];
        for (place, bit) in (0..8 * bytes.len()).zip(bits) {
            bytes[place / 8] |= u8::from(bit) << (place % 8);
        }
        bytes
    }

    /// Refuses a vector beyond the bound, and all but the one encoding of any other.
    pub fn decode(&self, bytes: &[u8]) -> Result<Vec<i64>, Invalid> {
        let mut bits = bytes
            .iter()
            .flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1));
        let mut next_value = || {
            let mut folded = 0;
            for bit in 0..self.low_bits {
                folded |= i64::from(bits.next()?) << bit;
            }
            folded |= (bits.position(|bit| bit == 1)? as i64) << self.low_bits;
            Some(folded >> 1 ^ -(folded & 1))
        };
        let values: Option<Vec<_>> = (0..self.count).map(|_| next_value()).collect();
        let values = values.ok_or(Invalid::Format)?;
        if bits.any(|bit| bit == 1) {
            return Err(Invalid::Format);
        }
        if !self.admits(&values) {
            return Err(Invalid::Bound);
        }
        Ok(values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flattest_and_the_steepest_vectors_fit() {
        for size in (0..70).chain([1000, 1 << 24]) {
            let rice = Rice::new(16, 16 * (size as u128).pow(2));
            let mut steep = [0; 16];
            steep[15] = -4 * size;
            for values in [[size; 16], [-size; 16], steep] {
                assert_eq!(rice.decode(&rice.encode(&values)), Ok(values.to_vec()));
            }
        }
    }

    #[test]
    fn the_bound_is_exact() {
        let rice = Rice::new(4, 10_000);
        assert!(rice.decode(&rice.encode(&[100, 0, 0, 0])).is_ok());
        assert_eq!(
            rice.decode(&rice.encode(&[100, 1, 0, 0])),
            Err(Invalid::Bound)
        );
    }

    #[test]
    fn stray_bits_and_missing_values_are_refused() {
        let rice = Rice::new(4, 10_000);
        let mut bytes = rice.encode(&[0; 4]);
        *bytes.last_mut().unwrap() |= 0x80;
        assert_eq!(rice.decode(&bytes), Err(Invalid::Format));
        assert_eq!(rice.decode(&vec![0; bytes.len()]), Err(Invalid::Format));
    }
}
