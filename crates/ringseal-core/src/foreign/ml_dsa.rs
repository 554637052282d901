//! Holding an ML-DSA seed to the rest of its file (FIPS 204, Algorithm 6).

use ringseal_scheme::internal::{Seed, ml_dsa, with_wiped_stack};
use shake::{ExtendableOutput, Shake256};

const WIPED_STACK: usize = 512 << 10;

/// The public key of `seed` as its owner publishes it, unless the file states another.
pub fn whole_key(seed: &Seed, public: &[u8], expanded: &[u8]) -> Option<Vec<u8>> {
    let derive = || match seed.parameter_set() {
        0 => ml_dsa::public_key::<ml_dsa::MlDsa44>(seed.expose()),
        1 => ml_dsa::public_key_65(seed.expose()),
        _ => ml_dsa::public_key::<ml_dsa::MlDsa87>(seed.expose()),
    };
    let (derived, mut tr) = (with_wiped_stack::<WIPED_STACK, _>(derive), [0; 64]);
    Shake256::digest_xof(&derived, &mut tr);
    let published = if public.is_empty() { &derived } else { public };
    let agrees =
        published.starts_with(&derived) && (expanded.is_empty() || expanded.ends_with(&tr));
    agrees.then(|| published.into())
}
