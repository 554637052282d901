//! Prints the milliseconds in which the `faest` crate makes a FAEST-128s signature.

mod best;

use std::hint::black_box;

use faest::{FAEST128sSignature, FAEST128sSigningKey, Signer};

/// Its signer is deterministic, so these many messages give the grinding its usual spread.
const CASES: usize = 16;

fn main() {
    let key = FAEST128sSigningKey::try_from(&[4; 32][..]).unwrap();
    let sign = |case: usize| _ = black_box::<FAEST128sSignature>(key.sign(&case.to_le_bytes()));
    println!("{}", best::mean_of_best(CASES, sign));
}
