//! One level's signature: its bytes and its verification (Algorithm 3).

use shake::{Shake256, Update};

use crate::{
    Invalid,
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
#[derive(Clone)]
pub struct Fragment {
    pub z1: Vector,
    pub z2: Vector,
    pub h: Vector,
    pub c: [u8; 32],
    pub t: Vector,
    pub rho_t: [u8; 32],
    /// `T_(i+1)`.
    pub parent: Vector,
}

impl Fragment {
    /// `LAPQverify` (Algorithm 3), and the body of Algorithm 5's loop, on the paper's `M`. As
    /// published it takes no public key, so it shows nothing about who signed.
    pub fn check(&self, m: &[u8]) -> Result<(), Invalid> {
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

    pub fn write(&self, bytes: &mut Vec<u8>) {
        pack::<MASK_BITS>(&self.z1.map(from_gamma_1), bytes);
        pack::<FULL_BITS>(&self.z2, bytes);
        pack_hints_vartime(&self.h, bytes);
        bytes.extend(self.c);
        pack::<FULL_BITS>(&self.t, bytes);
        bytes.extend(self.rho_t);
        pack::<FULL_BITS>(&self.parent, bytes);
    }

    pub fn read(reader: &mut Reader) -> Result<Self, Invalid> {
        Ok(Self {
            z1: reader.vector::<MASK_BITS>()?.map(from_gamma_1),
            z2: reader.full_vector()?,
            h: reader.hints()?,
            c: reader.array()?,
            t: reader.full_vector()?,
            rho_t: reader.array()?,
            parent: reader.full_vector()?,
        })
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
