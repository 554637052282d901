//! A digest as people and reports write it.

use std::{borrow::Cow, fmt, str::FromStr};

use ringseal_scheme::{LinkTag, MessageDigest, RingDigest};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::error::Error;

/// A digest, a receipt or a link tag that was announced or reported, and so is taken on trust.
/// Compare a [`LinkTag`] with it as `Hash::from(tag)`.
///
/// `Display` writes it in hex. `parse` takes either case, and ignores white space, since people
/// copy digests in groups and over several lines.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Hash(pub [u8; 32]);

macro_rules! hash_from {
    ($($type:ty),*) => {$(
        impl From<$type> for Hash {
            fn from(hash: $type) -> Self {
                Self(*hash.as_bytes())
            }
        }
    )*};
}
hash_from!(LinkTag, MessageDigest, RingDigest);

impl From<Hash> for RingDigest {
    fn from(hash: Hash) -> Self {
        Self::from_bytes(hash.0)
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut digits = [0; 64];
        f.pad(base16ct::lower::encode_str(&self.0, &mut digits).expect("two digits a byte"))
    }
}

impl FromStr for Hash {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (digits, mut bytes) = (text.split_whitespace().collect::<String>(), [0; 32]);
        match base16ct::mixed::decode(digits, &mut bytes) {
            Ok(decoded) if decoded.len() == 32 => Ok(Self(bytes)),
            _ => Err(Error::Usage("a digest is 64 hex digits")),
        }
    }
}

impl Serialize for Hash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Hash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = Cow::<str>::deserialize(deserializer)?;
        text.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_may_be_copied_in_groups_and_over_lines() {
        let half = "abababab ABABABAB\u{a0}abababab\tabababab";
        let copied = format!(" {half}\r\n  {half}\n");
        assert_eq!(copied.parse::<Hash>().unwrap(), Hash([0xab; 32]));
        for wrong in ["", half, &format!("{copied}ab"), &copied.replace('A', "G")] {
            assert!(matches!(wrong.parse::<Hash>(), Err(Error::Usage(_))));
        }
    }
}
