//! A public key, and the verification of one signature.

use fn_dsa_comm::{codec::modq_decode, mq};

use crate::{DEGREE, Error, HashedMessage, Invalid, LOG_DEGREE, MODULUS, NORM_BOUND, Signature};

const HEADER: u8 = LOG_DEGREE as u8;

/// A Falcon-512 public key.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct PublicKey([u8; PublicKey::LEN]);

impl PublicKey {
    /// The length in bytes.
    pub const LEN: usize = 897;

    /// Reads a key.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let bytes: [u8; Self::LEN] = bytes.try_into().map_err(|_| Error::BadPublicKey)?;
        let well_formed =
            bytes[0] == HEADER && modq_decode(&bytes[1..], &mut [0; DEGREE]).is_some();
        well_formed
            .then_some(Self(bytes))
            .ok_or(Error::BadPublicKey)
    }

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8; Self::LEN] {
        &self.0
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
        let norm: i64 = s1
            .iter()
            .chain(&signature.s2)
            .map(|&x| i64::from(x).pow(2))
            .sum();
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
        let (mut h, mut product, mut s1) = (self.polynomial(), [0; DEGREE], message.point);
        mq::mqpoly_signed_to_ext(LOG_DEGREE, s2, &mut product);
        for factor in [&mut h, &mut product] {
            mq::mqpoly_ext_to_int(LOG_DEGREE, factor);
            mq::mqpoly_int_to_NTT(LOG_DEGREE, factor);
        }
        mq::mqpoly_mul_ntt(LOG_DEGREE, &mut product, &h);
        mq::mqpoly_NTT_to_int(LOG_DEGREE, &mut product);
        mq::mqpoly_ext_to_int(LOG_DEGREE, &mut s1);
        mq::mqpoly_sub_int(LOG_DEGREE, &mut s1, &product);
        mq::mqpoly_int_to_ext(LOG_DEGREE, &mut s1);
        s1.map(centred)
    }

    /// `h`, with coefficients in `[0, p)`.
    pub(crate) fn polynomial(&self) -> [u16; DEGREE] {
        let mut h = [0; DEGREE];
        modq_decode(&self.0[1..], &mut h).expect("the key was decoded when it was read");
        h
    }
}

/// The representative in `[−6144, 6144]` of a residue in `[0, p)`.
#[inline(always)]
pub fn centred(residue: u16) -> i16 {
    residue as i16
        - if residue > MODULUS / 2 {
            MODULUS as i16
        } else {
            0
        }
}
