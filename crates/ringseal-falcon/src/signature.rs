//! A signature: a header byte, the salt, and the compressed polynomial `s2`.

use fn_dsa_comm::codec::comp_decode;

use crate::{DEGREE, Invalid, LOG_DEGREE, Salt};

pub const HEADER: u8 = 0x30 + LOG_DEGREE as u8;
pub const PADDED_LEN: usize = fn_dsa::signature_size(LOG_DEGREE);

/// A well-formed Falcon-512 signature, which may yet be invalid.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature {
    bytes: Vec<u8>,
    salt: Salt,
    pub(crate) s2: [i16; DEGREE],
}

impl Signature {
    /// What the name of a signature beside its file ends in.
    pub const SUFFIX: &str = ".falcon.sig";
    /// No signature is longer than this many bytes.
    pub const MAX_LEN: usize = 752;

    /// Reads a signature that is either unpadded or padded with zeros to 666 bytes.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Invalid> {
        let (&salt, compressed) = (bytes.strip_prefix(&[HEADER]))
            .and_then(<[u8]>::split_first_chunk)
            .ok_or(Invalid::NotSignature)?;
        // The last coefficient ends in a one bit, so only padding ends in a zero byte.
        let length_allowed = match compressed.last() {
            Some(0) => bytes.len() == PADDED_LEN,
            _ => bytes.len() <= Self::MAX_LEN,
        };
        let mut s2 = [0; DEGREE];
        if !length_allowed || !comp_decode(compressed, &mut s2) {
            return Err(Invalid::SignatureFormat);
        }
        Ok(Self {
            bytes: bytes.to_vec(),
            salt: Salt(salt),
            s2,
        })
    }

    /// The bytes, as they were read or made.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The salt to hash the message with.
    pub fn salt(&self) -> &Salt {
        &self.salt
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_signature_is_pqcleans_longest() {
        // A coefficient takes nine bits, and one more for each 128 of its size.
        let with_large = |count| {
            let s2: [i16; DEGREE] = std::array::from_fn(|i| if i < count { 384 } else { 0 });
            let mut bytes = vec![HEADER; 1 + Salt::LEN + (9 * DEGREE + 3 * count).div_ceil(8)];
            assert!(fn_dsa_comm::codec::comp_encode(
                &s2,
                &mut bytes[1 + Salt::LEN..]
            ));
            (bytes.len(), Signature::from_bytes(&bytes).err())
        };
        assert_eq!(with_large(360), (752, None));
        assert_eq!(with_large(361), (753, Some(Invalid::SignatureFormat)));
    }
}
