//! One level's signature: its bytes and its verification (Algorithm 3).

use std::fmt;

use shake::{Shake256, Update};

use crate::{
    AllowBroken, Invalid, MessageDigest,
    algebra::Vector,
    packing::{
        FULL_BITS, HIGH_BITS, HINTS_LEN, MASK_BITS, Reader, from_gamma_1, pack, pack_hints_vartime,
        packed_len,
    },
    params::{BETA, GAMMA_1},
    rounding::use_hint_vartime,
    sampling::{expand_a, finish, hash, sample_in_ball_vartime},
};

pub const FRAGMENT_LEN: usize =
    packed_len(MASK_BITS) + 3 * packed_len(FULL_BITS) + HINTS_LEN + 2 * 32;

/// The paper's aggregate signature `σ(s, pk)`, of which a ring signature has one for each level.
///
/// Made by [`SecretKey::sign_fragment`](crate::SecretKey::sign_fragment).
#[derive(Clone, PartialEq, Eq)]
pub struct Fragment {
    pub(crate) z1: Vector,
    pub(crate) z2: Vector,
    pub(crate) h: Vector,
    pub(crate) c: [u8; 32],
    pub(crate) t: Vector,
    pub(crate) rho_t: [u8; 32],
    /// `T_(i+1)`.
    pub(crate) parent: Vector,
}

impl Fragment {
    /// `LAPQverify` (Algorithm 3). As published it takes no public key, so it shows nothing about
    /// who signed.
    pub fn verify(&self, message: &MessageDigest, _: AllowBroken) -> Result<(), Invalid> {
        self.check(message.as_bytes())
    }

    /// Algorithm 3, and the body of Algorithm 5's loop, on the paper's `M`.
    pub(crate) fn check(&self, m: &[u8]) -> Result<(), Invalid> {
        // Nothing can bound `z2`: an honest one is full-size.
        if !self.z1.is_below(GAMMA_1 - BETA) {
            return Err(Invalid::Bound);
        }
        let a_t_z1 = &expand_a(&self.rho_t) * &self.z1.ntt();
        let c_parent = &sample_in_ball_vartime(&self.c) * &self.parent.ntt();
        let w = &(&a_t_z1 + &self.z2) - &c_parent;
        let w1 = self.h.zip(&w, use_hint_vartime);
        if Challenger::new(&self.t, m).challenge(&w1) != self.c {
            return Err(Invalid::Challenge);
        }
        Ok(())
    }

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        pack::<MASK_BITS>(&self.z1.map(from_gamma_1), bytes);
        pack::<FULL_BITS>(&self.z2, bytes);
        pack_hints_vartime(&self.h, bytes);
        bytes.extend(self.c);
        pack::<FULL_BITS>(&self.t, bytes);
        bytes.extend(self.rho_t);
        pack::<FULL_BITS>(&self.parent, bytes);
    }

    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Invalid> {
        Ok(Self {
            z1: reader.masked_vector()?,
            z2: reader.full_vector()?,
            h: reader.hints()?,
            c: reader.array()?,
            t: reader.full_vector()?,
            rho_t: reader.array()?,
            parent: reader.full_vector()?,
        })
    }
}

impl fmt::Debug for Fragment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fragment").finish_non_exhaustive()
    }
}

/// `H((t, M) ‖ w1)`, with `t` and `M` absorbed once for all of a signer's attempts.
pub struct Challenger(Shake256);

impl Challenger {
    pub fn new(t: &Vector, m: &[u8]) -> Self {
        let mut packed = Vec::with_capacity(packed_len(FULL_BITS));
        pack::<FULL_BITS>(t, &mut packed);
        Self(hash("challenge", &[&packed, m]))
    }

    pub fn challenge(&self, w1: &Vector) -> [u8; 32] {
        let mut packed = Vec::with_capacity(packed_len(HIGH_BITS));
        pack::<HIGH_BITS>(w1, &mut packed);
        finish(self.0.clone().chain(packed))
    }
}
