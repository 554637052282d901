//! Holding an ML-DSA seed to the rest of its file (FIPS 204, Algorithm 6).

use ml_dsa::{ExpandedSigningKey, MlDsa44, MlDsa65, MlDsa87, MlDsaParams};
use ringseal_scheme::internal::{Seed, with_wiped_stack};

/// By parameter set.
pub const PUBLIC_KEY_LENS: [usize; 3] = [1312, 1952, 2592];
const WIPED_STACK: usize = 512 << 10;

/// The whole public key of `seed`.
pub fn public_key(seed: &Seed) -> Vec<u8> {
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

/// Whether an expanded private key belongs to `public`: it holds `ρ`, and then `tr`, the hash of
/// the whole public key.
pub fn expanded_key_matches(expanded: &[u8], public: &[u8]) -> bool {
    use shake::{ExtendableOutput, Shake256};
    let mut tr = [0; 64];
    Shake256::digest_xof(public, &mut tr);
    expanded.get(..32) == public.get(..32) && expanded.get(64..128) == Some(&tr)
}
