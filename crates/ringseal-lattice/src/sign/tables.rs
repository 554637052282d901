//! Noticing a fault in the tables that both runs of a step read, and the signer's own verifier too.
//!
//! These decide a mask, a rejection or `c`, and a proof made with a damaged one still passes that
//! verifier. Damage to the transform's constants or to the matrices gives a proof that does not.

use std::hint::black_box;

use ringseal_scheme::internal::Checksum;

use super::gaussian::{PROJECTION, RESPONSE};
use crate::challenge::COSINES;

/// The checksum of the tables as they should be.
const INTACT: u64 = 0x4788_34cd_18c5_25a4;

/// Zero if the tables are intact. `black_box` has them read now, and not by the compiler.
pub fn damage() -> u64 {
    let mut checksum = Checksum::default();
    for sampler in black_box([&RESPONSE, &PROJECTION]) {
        checksum.update(&sampler.step_bits.to_le_bytes());
        for tail in sampler.tails {
            checksum.update(&tail.to_le_bytes());
        }
        sampler.weight.add_to(&mut checksum);
    }
    for row in black_box(&COSINES) {
        checksum.update(row.map(i32::to_le_bytes).as_flattened());
    }
    checksum.finish() ^ INTACT
}
