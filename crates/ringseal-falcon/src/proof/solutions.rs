//! Solutions of Falcon's equation, for the cheats. They choose each message's point, so they can
//! make a "signature" of any norm.

use std::{array, sync::LazyLock};

use ringseal_labrador::internal::Coins;

use crate::{
    DEGREE, HashedMessage, MODULUS, PublicKey, Salt, SecretKey, Signature, secret_key::Randomness,
    witness::four_squares,
};

pub static KEYS: LazyLock<[PublicKey; 2]> = LazyLock::new(|| {
    let key = |seed| SecretKey::generate_with(&mut Randomness::from_seed(&[seed; 32])).unwrap();
    [1, 2].map(|seed| key(seed).public_key().clone())
});

/// A solution of Falcon's equation.
#[derive(Clone)]
pub struct Solution {
    pub halves: [[i16; DEGREE]; 2],
    pub message: HashedMessage,
}

impl Solution {
    pub fn new(seed: u8, norm: u64) -> Self {
        let mut coins = Coins::new([seed; 32]);
        let [mut s1, s2] = [(); 2].map(|()| array::from_fn(|_| coins.below(501) as i16 - 250));
        let others: u64 = s1[4..]
            .iter()
            .chain(&s2)
            .map(|&x| u64::from(x.unsigned_abs()).pow(2))
            .sum();
        s1[..4].copy_from_slice(&four_squares(norm - others).map(|root| root as i16));
        let mut message = HashedMessage {
            salt: Salt([seed; _]),
            point: [0; DEGREE],
        };
        let minus_product = KEYS[0].solve_for_s1(&message, &s2);
        message.point =
            array::from_fn(|i| (s1[i] - minus_product[i]).rem_euclid(MODULUS as i16) as u16);
        Self {
            halves: [s1, s2],
            message,
        }
    }

    pub fn signature(&self) -> Signature {
        let mut bytes = [&[0x39], &self.message.salt.0[..], &[0; 700]].concat();
        assert!(fn_dsa_comm::codec::comp_encode(
            &self.halves[1],
            &mut bytes[1 + Salt::LEN..]
        ));
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).unwrap() + 1);
        Signature::from_bytes(&bytes).unwrap()
    }
}
