//! What PQClean made and accepted.
//!
//! `tests/pqclean.txt` holds its answers. With the feature `pqclean` it is asked afresh, and with
//! `RINGSEAL_REGENERATE=1` too the file is written again.

use std::sync::LazyLock;

use super::with_bit_flipped;
use crate::secret_key::Randomness;

pub static MESSAGES: [&[u8]; 3] = [b"message", b"", &[7; 100_000]];
pub const FORMS: [&str; 2] = ["unpadded", "padded"];

static ANSWERS: LazyLock<String> = LazyLock::new(|| {
    cfg_select! {
        feature = "pqclean" => { super::live_peer::answers() }
        _ => { include_str!("../../tests/pqclean.txt").into() }
    }
});

/// Each line has a name, and then bytes in hex.
pub fn answer(name: &str) -> Vec<u8> {
    let mut lines = ANSWERS.lines().filter_map(|line| line.rsplit_once(' '));
    let (_, digits) = lines.find(|(found, _)| *found == name).expect(name);
    base16ct::lower::decode_vec(digits).unwrap()
}

/// Our own keys and signatures come from a seed, so that a test makes the very ones that PQClean saw.
pub fn coins(seed: &[u8], name: &str) -> Randomness {
    Randomness::from_seed(&blake3::derive_key(name, seed))
}

/// A signature at every length, and with each byte changed.
pub fn variants(signature: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let resized = (0..800).map(move |len| [signature, &[0; 800]].concat()[..len].to_vec());
    let changed = (0..signature.len()).map(move |index| with_bit_flipped(signature, index));
    resized.chain(changed)
}
