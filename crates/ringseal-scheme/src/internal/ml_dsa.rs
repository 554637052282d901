//! ML-DSA (FIPS 204), for other tools' keys and for trustees. The caller wipes the stack.
//!
//! The `ml-dsa` crate is generic, so it is compiled where it is called. Here, ML-DSA-65 is optimised in the tests too.

use ml_dsa::{ExpandedSigningKey, MlDsaParams, Signature, VerifyingKey};
pub use ml_dsa::{MlDsa44, MlDsa65, MlDsa87};

pub fn public_key<P: MlDsaParams>(seed: &[u8; 32]) -> Vec<u8> {
    let key = ExpandedSigningKey::<P>::from_seed(seed.into());
    key.verifying_key().encode().to_vec()
}

pub fn public_key_65(seed: &[u8; 32]) -> Vec<u8> {
    public_key::<MlDsa65>(seed)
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
