//! Base64 for what is public. What may be secret goes through `base64ct`, which took 24
//! times as long for a `lattice` proof: four times as long as all the rest of reading its file.

use base64::{Engine, engine::general_purpose::PAD_INDIFFERENT};

use crate::{error::Result, memory::zeroed};

#[cfg(target_arch = "x86_64")]
static ENGINE: std::sync::LazyLock<base64::engine::Simd> =
    std::sync::LazyLock::new(|| base64::engine::Simd::standard(PAD_INDIFFERENT));
#[cfg(not(target_arch = "x86_64"))]
static ENGINE: base64::engine::GeneralPurpose =
    base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, PAD_INDIFFERENT);

pub fn encode_public(bytes: &[u8]) -> String {
    ENGINE.encode(bytes)
}

/// `None` unless the digits are base64, with or without padding.
pub fn decode_public(digits: impl AsRef<[u8]>) -> Result<Option<Vec<u8>>> {
    let mut bytes = zeroed(base64::decoded_len_estimate(digits.as_ref().len()))?;
    let len = ENGINE.decode_slice(digits, &mut bytes).ok();
    bytes.truncate(len.unwrap_or(0));
    Ok(len.map(|_| bytes))
}
