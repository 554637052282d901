//! Set-up, and key generation (Algorithm 1).

use std::sync::LazyLock;

use ringseal_scheme::internal::Seed;
use zeroize::Zeroizing;

use crate::{
    Error,
    algebra::{Matrix, NttVector, Vector},
    packing::{KEY_BITS, pack, packed_len, unpack},
    params::{COEFFICIENTS, RANK},
    rounding::power2round,
    sampling::{expand_a, expand_s, finish, hash},
};

const RHO_LEN: usize = 32;
/// `ρ ‖ p_1`.
pub const KEY_LEN: usize = RHO_LEN + packed_len(KEY_BITS);

/// What all keys share.
struct Common {
    rho: [u8; RHO_LEN],
    a: Matrix,
}

static COMMON: LazyLock<Common> = LazyLock::new(start);

/// The paper draws `ρ` at random. A hash lets strangers' keys form a ring.
fn start() -> Common {
    let rho = finish(hash("rho", &[]));
    Common {
        rho,
        a: expand_a(&rho),
    }
}

/// `sk` and `pk`, in the forms that signing uses.
pub struct KeyPair {
    pub seed: Seed,
    pub public: Zeroizing<Vec<u8>>,
    /// `A·d_1`, the only use of `d_1`.
    pub a_d1: Vector,
    pub d2: NttVector,
    pub p0: NttVector,
    /// `p_1·2^d`.
    pub p1_shifted: Vector,
}

/// Algorithm 1.
pub fn key(seed: Seed) -> KeyPair {
    let noise = Zeroizing::new(finish(hash("key", &[seed.expose()])));
    let (d1, d2) = (expand_s(&noise, 0), expand_s(&noise, RANK));
    let a_d1 = &COMMON.a * &d1.ntt();
    let p = &a_d1 + &d2;
    let (p1, p0) = (p.map(|x| power2round(x).0), p.map(|x| power2round(x).1));

    let mut public = Zeroizing::new(Vec::with_capacity(KEY_LEN));
    public.extend(COMMON.rho);
    pack::<KEY_BITS>(&p1, &mut public);
    KeyPair {
        seed,
        public,
        a_d1,
        d2: d2.ntt(),
        p0: p0.ntt(),
        p1_shifted: Vector::shifted(p1.coefficients()),
    }
}

/// The packed `p_1` of a good public key. Any ten bits are a coefficient.
pub fn check_key(key: &[u8]) -> Result<&[u8], Error> {
    if key.len() != KEY_LEN {
        return Err(Error::BadKey("it has the wrong length"));
    }
    key.strip_prefix(&COMMON.rho)
        .ok_or(Error::BadKey("it was made for another matrix"))
}

/// The `p_1` of a public key.
pub fn decode_key(key: &[u8]) -> Result<Vec<u32>, Error> {
    let mut p1 = vec![0; COEFFICIENTS];
    unpack::<KEY_BITS>(check_key(key)?, &mut p1);
    Ok(p1)
}
