//! A public key, and the verification of one signature.

use ringseal_labrador::internal::vectorised;

use crate::{
    DEGREE, Error, HashedMessage, Invalid, LOG_DEGREE, MODULUS, NORM_BOUND, Signature,
    ntt::Transformed,
    polynomial::{Residues, centred, decode, dot},
};

pub const HEADER: u8 = LOG_DEGREE as u8;

/// A Falcon-512 public key.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PublicKey([u8; PublicKey::LEN]);

impl PublicKey {
    /// The length in bytes.
    pub const LEN: usize = 897;

    /// Reads a raw key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match <&[u8; Self::LEN]>::try_from(bytes) {
            Ok(key @ [HEADER, h @ ..]) if decode(h, &mut [0; DEGREE]) => Ok(Self(*key)),
            _ => Err(Error::BadPublicKey),
        }
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8; Self::LEN] {
        &self.0
    }

    /// How many of `keys` are left once repeats are taken out.
    pub fn count_distinct<'a>(keys: impl IntoIterator<Item = &'a Self>) -> usize {
        let mut keys: Vec<_> = keys.into_iter().map(Self::as_bytes).collect();
        keys.sort_unstable();
        keys.dedup();
        keys.len()
    }

    /// Checks a signature on a message that was hashed with its [salt](Signature::salt).
    pub fn verify(&self, message: &HashedMessage, signature: &Signature) -> Result<(), Invalid> {
        self.short_s1(message, signature).map(drop)
    }

    /// The half of a valid signature that its encoding leaves out.
    pub(crate) fn short_s1(
        &self,
        message: &HashedMessage,
        signature: &Signature,
    ) -> Result<[i16; DEGREE], Invalid> {
        if message.salt != *signature.salt() {
            return Err(Invalid::Salt);
        }
        let s1 = self.solve_for_s1(message, &signature.s2);
        let norm = squared_norm(&s1) + squared_norm(&signature.s2);
        (norm <= NORM_BOUND.into())
            .then_some(s1)
            .ok_or(Invalid::Signature)
    }

    /// The shortest `s1` with `s1 + h·s2 = t`.
    pub(crate) fn solve_for_s1(
        &self,
        message: &HashedMessage,
        s2: &[i16; DEGREE],
    ) -> [i16; DEGREE] {
        let h = Transformed::new(self.polynomial());
        let product = Transformed::of_centred(s2).times(&h).coefficients();
        let mut s1 = [0; DEGREE];
        vectorised(
            #[inline(always)]
            || {
                for (k, s1) in s1.iter_mut().enumerate() {
                    let difference = message.point[k].wrapping_sub(product[k]);
                    *s1 = centred(difference.min(difference.wrapping_add(MODULUS)));
                }
            },
        );
        s1
    }

    /// `h`.
    pub(crate) fn polynomial(&self) -> Residues {
        let (mut h, [_, encoded @ ..]) = ([0; DEGREE], &self.0);
        decode(encoded, &mut h);
        h
    }
}

fn squared_norm(half: &[i16; DEGREE]) -> i64 {
    dot(half, &half.map(i32::from))
}
