//! Passphrases, as typed or as saved in a file.

use std::fmt;

use unicode_normalization::UnicodeNormalization;
use zeroize::Zeroizing;

use crate::{
    error::{Error, Result},
    format::Text,
};

/// One line that is not empty. It is wiped on drop, and never shown by `Debug`.
#[derive(Clone, PartialEq, Eq)]
pub struct Passphrase(Zeroizing<Vec<u8>>);

impl Passphrase {
    /// Reads a typed line or a passphrase file. The line end and blank lines after it are ignored.
    ///
    /// Bytes that are neither UTF-8 nor UTF-16 are taken as they are. They can open another tool's
    /// key, but cannot protect a new one.
    pub fn new(text: impl AsRef<[u8]>) -> Result<Self> {
        let decoded = Text::decode(text.as_ref());
        let bytes = decoded
            .as_ref()
            .map_or(text.as_ref(), |text| text.as_bytes());
        let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        match bytes.split_at(end.unwrap_or(bytes.len())) {
            _ if bytes.contains(&0) => Err(Error::BadPassphrase(
                "the passphrase holds a zero byte: save it as UTF-8, or with a byte-order mark",
            )),
            (_, rest) if !rest.trim_ascii().is_empty() => Err(Error::BadPassphrase(
                "a passphrase is one line, and this has several",
            )),
            ([], _) => Err(Error::BadPassphrase("the passphrase is empty")),
            (line, _) => Ok(Self(Zeroizing::new(line.into()))),
        }
    }

    /// OpenSSH and OpenSSL do not normalise.
    pub(super) fn as_typed(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn in_nfc(&self) -> Result<Zeroizing<String>> {
        let not_text = Error::BadPassphrase("the passphrase is neither UTF-8 nor UTF-16");
        let text = str::from_utf8(&self.0).map_err(|_| not_text)?;
        // NFC makes UTF-8 at most three times as long, so this never reallocates.
        let mut normal = Zeroizing::new(String::with_capacity(3 * text.len()));
        normal.extend(text.nfc());
        Ok(normal)
    }
}

impl fmt::Debug for Passphrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Passphrase(..)")
    }
}
