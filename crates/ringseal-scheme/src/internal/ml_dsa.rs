//! ML-DSA (FIPS 204), for other tools' keys and for trustees. The caller wipes the stack.
//!
//! The `ml-dsa` crate is generic, so it is compiled where it is called. Here the tests have it optimised.

use ml_dsa::{ExpandedSigningKey, MlDsa44, MlDsa65, MlDsa87, MlDsaParams, Signature, VerifyingKey};

/// The public key of a seed in parameter set 0, 1 or 2: ML-DSA-44, -65 or -87.
pub fn public_key(parameter_set: u8, seed: &[u8; 32]) -> Vec<u8> {
    // Apart, so that a smaller set needs less stack wiped.
    #[inline(never)]
    fn derive<P: MlDsaParams>(seed: &[u8; 32]) -> Vec<u8> {
        let key = ExpandedSigningKey::<P>::from_seed(seed.into());
        key.verifying_key().encode().to_vec()
    }
    match parameter_set {
        0 => derive::<MlDsa44>(seed),
        1 => derive::<MlDsa65>(seed),
        _ => derive::<MlDsa87>(seed),
    }
}

/// The deterministic signature of ML-DSA-65. `context` has at most 255 bytes.
pub fn sign_65(seed: &[u8; 32], context: &[u8], message: &[u8]) -> Vec<u8> {
    let key = ExpandedSigningKey::<MlDsa65>::from_seed(seed.into());
    let signature = key.sign_deterministic(message, context);
    signature.expect("the context is short").encode().to_vec()
}

pub fn verify_65(key: &[u8; 1952], context: &[u8], message: &[u8], signature: &[u8]) -> bool {
    let key = VerifyingKey::<MlDsa65>::decode(key.into());
    Signature::try_from(signature).is_ok_and(|it| key.verify_with_context(message, context, &it))
}
