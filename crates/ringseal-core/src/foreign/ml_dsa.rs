//! Holding an ML-DSA seed to the rest of its file (FIPS 204, Algorithm 6).

use ml_dsa::{ExpandedSigningKey, MlDsa44, MlDsa65, MlDsa87, MlDsaParams};
use ringseal_scheme::internal::{Seed, with_wiped_stack};
use shake::{ExtendableOutput, Shake256};

const WIPED_STACK: usize = 512 << 10;

/// The public key of `seed` as its owner publishes it, unless the file states another.
pub fn whole_key(seed: &Seed, public: &[u8], expanded: &[u8]) -> Option<Vec<u8>> {
    let (derived, mut tr) = (public_key(seed), [0; 64]);
    Shake256::digest_xof(&derived, &mut tr);
    let published = if public.is_empty() { &derived } else { public };
    let agrees =
        published.starts_with(&derived) && (expanded.is_empty() || expanded.ends_with(&tr));
    agrees.then(|| published.into())
}

fn public_key(seed: &Seed) -> Vec<u8> {
    fn derive<P: MlDsaParams>(seed: &Seed) -> Vec<u8> {
        let key = ExpandedSigningKey::<P>::from_seed(seed.expose().into());
        key.verifying_key().encode().to_vec()
    }
    with_wiped_stack::<WIPED_STACK, _>(|| match seed.parameter_set() {
        0 => derive::<MlDsa44>(seed),
        1 => derive::<MlDsa65>(seed),
        _ => derive::<MlDsa87>(seed),
    })
}
