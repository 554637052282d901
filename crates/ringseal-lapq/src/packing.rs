//! Vectors as bytes, in the bit order of FIPS 204.

use crate::{
    Invalid,
    algebra::{Vector, subtract},
    params::{COEFFICIENTS, GAMMA_1, OMEGA, Q, RANK},
};

/// Bits in a coefficient of a public key.
pub const KEY_BITS: usize = 10;
/// Bits in a coefficient of `w1`.
pub const HIGH_BITS: usize = 6;
/// Bits in a coefficient of a mask or of `z1`.
pub const MASK_BITS: usize = 18;
/// Bits in any coefficient.
pub const FULL_BITS: usize = 23;

pub const HINTS_LEN: usize = OMEGA + RANK;

pub const fn packed_len(bits: usize) -> usize {
    COEFFICIENTS / 8 * bits
}

/// Appends the coefficients, each of which must fit `BITS` bits.
pub fn pack<const BITS: usize>(vector: &Vector, bytes: &mut Vec<u8>) {
    let (mut pending, mut filled) = (0u64, 0);
    for &value in vector.coefficients() {
        pending |= u64::from(value) << filled;
        filled += BITS;
        if filled >= 32 {
            bytes.extend_from_slice(&(pending as u32).to_le_bytes());
            pending >>= 32;
            filled -= 32;
        }
    }
}

/// Reads eight values from every `BITS` bytes.
pub fn unpack<const BITS: usize>(bytes: &[u8], values: &mut [u32]) {
    let groups = values.as_chunks_mut::<8>().0;
    for (group, bytes) in groups.iter_mut().zip(bytes.as_chunks::<BITS>().0) {
        for (index, value) in group.iter_mut().enumerate() {
            // The last windows start early, so as to stay inside the group.
            let start = (index * BITS / 8).min(BITS - 4);
            let window = u32::from_le_bytes([0, 1, 2, 3].map(|byte| bytes[start + byte]));
            *value = (window >> (index * BITS - 8 * start)) & ((1 << BITS) - 1);
        }
    }
}

/// Takes a coefficient in `(−γ1, γ1]` to the 18 bits that stand for it, and back.
pub fn from_gamma_1(x: u32) -> u32 {
    subtract(GAMMA_1, x)
}

/// Appends the places of at most `ω` hints, then how many there are up to each polynomial's end.
pub fn pack_hints_vartime(hints: &Vector, bytes: &mut Vec<u8>) {
    let start = bytes.len();
    let ends = hints.polys().each_ref().map(|poly| {
        bytes.extend((0..=u8::MAX).filter(|&place| poly[usize::from(place)] != 0));
        (bytes.len() - start) as u8
    });
    bytes.resize(start + OMEGA, 0);
    bytes.extend(ends);
}

/// Takes the fields of a proof off its front. Each value has one encoding.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, len: usize) -> Result<&'a [u8], Invalid> {
        self.0.split_off(..len).ok_or(Invalid::Format)
    }

    pub fn array(&mut self) -> Result<[u8; 32], Invalid> {
        self.take(32)?.try_into().map_err(|_| Invalid::Format)
    }

    pub fn vector<const BITS: usize>(&mut self) -> Result<Vector, Invalid> {
        let mut vector = Vector::zero();
        unpack::<BITS>(self.take(packed_len(BITS))?, vector.coefficients_mut());
        Ok(vector)
    }

    pub fn full_vector(&mut self) -> Result<Vector, Invalid> {
        let vector = self.vector::<FULL_BITS>()?;
        let reduced = vector.coefficients().iter().all(|&x| x < Q);
        reduced.then_some(vector).ok_or(Invalid::Format)
    }

    pub fn hints(&mut self) -> Result<Vector, Invalid> {
        let bytes = self.take(HINTS_LEN)?;
        let (places, ends) = bytes.split_at(OMEGA);
        let mut start = 0;
        let hints = Vector::from_polys(|index, poly| {
            let end = usize::from(ends[index]);
            for &place in places.get(start..end).unwrap_or_default() {
                poly[usize::from(place)] = 1;
            }
            start = end;
        });
        // Bad ends, places out of order and stray padding all encode back to something else.
        let mut canonical = Vec::new();
        pack_hints_vartime(&hints, &mut canonical);
        (canonical == bytes).then_some(hints).ok_or(Invalid::Format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hints(places: &[u8], ends: [u8; RANK]) -> Result<Vector, Invalid> {
        let mut bytes = places.to_vec();
        bytes.resize(OMEGA, 0);
        bytes.extend(ends);
        Reader(&bytes).hints()
    }

    #[test]
    fn hints_have_one_encoding() {
        let read = hints(&[3, 9, 255], [2, 2, 2, 3]).unwrap();
        let set = (0..COEFFICIENTS).filter(|&place| read.coefficients()[place] == 1);
        assert_eq!(set.collect::<Vec<_>>(), [3, 9, 1023]);
        let most: Vec<_> = (0..OMEGA as u8).collect();
        assert!(hints(&most, [80; RANK]).is_ok());

        for (places, ends) in [
            (&[9, 3][..], [2, 2, 2, 2]),
            (&[3, 3], [2, 2, 2, 2]),
            (&[3, 9], [1, 1, 1, 1]),
            (&[3, 9], [2, 1, 2, 2]),
            (&most, [80, 80, 80, 81]),
            (&most, [80, 0, 80, 160]),
            (&[], [255; RANK]),
        ] {
            assert_eq!(hints(places, ends).err(), Some(Invalid::Format));
        }
    }

    #[test]
    fn a_full_coefficient_is_below_q() {
        for (last, accepted) in [(Q - 1, true), (Q, false)] {
            let (mut vector, mut bytes) = (Vector::zero(), Vec::new());
            vector.coefficients_mut()[COEFFICIENTS - 1] = last;
            pack::<FULL_BITS>(&vector, &mut bytes);
            assert!(Reader(&bytes).full_vector().ok() == accepted.then_some(vector));
        }
    }
}
