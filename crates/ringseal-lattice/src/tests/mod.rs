//! Tests of the whole scheme. Those that look inside the signer are in `sign::tests`.

mod bounds;
mod example;
mod rings;
mod tampering;
mod vectors;
#[cfg(target_os = "linux")]
mod wiping;

use ringseal_scheme::internal::{Ring, Statement, Verdict};

use crate::verify::verify_batch;

pub fn verify(ring: &Ring, statement: &Statement, proof: &[u8]) -> Verdict {
    verify_batch(ring, &[(statement.clone(), proof)]).unwrap()[0]
}
