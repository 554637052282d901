//! Prints `crates/ringseal-vole/reference/faest.txt`: keys and a signature from the `faest` crate,
//! whose signer is deterministic. It lies here because the peers do.
//!
//! `cargo run --manifest-path benches/Cargo.toml --example faest_answers`

use faest::{
    ByteEncoding, FAESTEM128sSignature, FAESTEM128sSigningKey, FAESTEM256sSigningKey, Keypair,
    Signer, Verifier,
};

fn print(name: &str, bytes: &[u8]) {
    println!("{name} {}", hex::encode(bytes));
}

/// FAEST takes no key whose two lowest bits are both set.
fn secret(numbers: &[u32]) -> Vec<u8> {
    let hashes = numbers.iter().map(|it| blake3::hash(&it.to_le_bytes()));
    let mut bytes: Vec<u8> = hashes.flat_map(<[u8; 32]>::from).collect();
    let key_start = bytes.len() / 2;
    bytes[key_start] &= !1;
    bytes
}

fn main() {
    let (bytes, message) = (secret(&[0]), b"a message");
    let key = FAESTEM128sSigningKey::try_from(&bytes[..]).unwrap();
    let signature: FAESTEM128sSignature = key.sign(message);
    key.verifying_key().verify(message, &signature).unwrap();
    print("em-128s-secret", &bytes);
    print("em-128s-public", &key.verifying_key().to_bytes());
    print("em-128s-message", message);
    print("em-128s-signature", signature.as_ref());

    let bytes = secret(&[1, 2]);
    let key = FAESTEM256sSigningKey::try_from(&bytes[..]).unwrap();
    print("em-256s-secret", &bytes);
    print("em-256s-public", &key.verifying_key().to_bytes());
}
