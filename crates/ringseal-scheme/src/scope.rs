//! Scopes: which signatures of one key link.

use unicode_normalization::UnicodeNormalization;

use crate::{Error, LinkBy, MessageDigest, RingDigest, entropy::entropy, link_by};

/// Says which signatures of one key link. A verifier needs the scope that the signer used.
///
/// Text, key and message scopes link across rings, which narrows the signer to the rings'
/// intersection.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Scope(Kind);

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Kind {
    Ring,
    Text(String),
    Key,
    Message,
    Nonce([u8; 32]),
    /// Whole scope bytes, for ballots and claims.
    Raw(Vec<u8>),
}

impl Scope {
    /// The most bytes that a scope's text may have, in NFC.
    pub const MAX_TEXT_LEN: usize = link_by::MAX_TEXT_LEN;

    /// Links signatures made in one ring.
    pub const fn ring() -> Self {
        Self(Kind::Ring)
    }

    /// Links signatures made under one text, compared in Unicode NFC.
    pub fn text(text: &str) -> Result<Self, Error> {
        // NFC shrinks no text to an eighth, and it would buffer any run of combining marks.
        if text.len() > 8 * Self::MAX_TEXT_LEN {
            return Err(Error::LongScope);
        }
        let text: String = text.nfc().collect();
        match text.len() {
            0 => Err(Error::EmptyScope),
            1..=Self::MAX_TEXT_LEN => Ok(Self(Kind::Text(text))),
            _ => Err(Error::LongScope),
        }
    }

    /// Links all that a key signs in this scope, for ever.
    pub const fn key() -> Self {
        Self(Kind::Key)
    }

    /// Links signatures on one message.
    pub const fn message() -> Self {
        Self(Kind::Message)
    }

    /// Links nothing: a fresh random scope, for one signature only.
    pub fn none() -> Result<Self, Error> {
        Ok(Self::from_nonce(*entropy()?))
    }

    /// Restores a scope made by [`Scope::none`] from its [`nonce`](Scope::nonce).
    pub const fn from_nonce(nonce: [u8; 32]) -> Self {
        Self(Kind::Nonce(nonce))
    }

    pub(crate) const fn raw(bytes: Vec<u8>) -> Self {
        Self(Kind::Raw(bytes))
    }

    /// Its kind.
    pub const fn link_by(&self) -> LinkBy {
        match self.0 {
            Kind::Ring => LinkBy::Ring,
            Kind::Text(_) | Kind::Raw(_) => LinkBy::Scope,
            Kind::Key => LinkBy::Key,
            Kind::Message => LinkBy::Message,
            Kind::Nonce(_) => LinkBy::None,
        }
    }

    /// The text of a scope made by [`Scope::text`], in NFC.
    pub fn as_text(&self) -> Option<&str> {
        match &self.0 {
            Kind::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The random bytes of a scope made by [`Scope::none`].
    pub const fn nonce(&self) -> Option<&[u8; 32]> {
        match &self.0 {
            Kind::Nonce(nonce) => Some(nonce),
            _ => None,
        }
    }

    pub(crate) fn bytes(&self, ring: &RingDigest, message: &MessageDigest) -> Vec<u8> {
        let detail: &[u8] = match &self.0 {
            Kind::Ring => ring.as_bytes(),
            Kind::Text(text) => text.as_bytes(),
            Kind::Key => &[],
            Kind::Message => message.as_bytes(),
            Kind::Nonce(nonce) => nonce,
            Kind::Raw(bytes) => return bytes.clone(),
        };
        [self.link_by().name().as_bytes(), b":", detail].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(scope: Scope) -> Vec<u8> {
        scope.bytes(&RingDigest([b'r'; 32]), &MessageDigest([b'm'; 32]))
    }

    #[test]
    fn each_kind_has_its_own_prefix_and_detail() {
        let joined = |prefix: &str, fill: u8| [prefix.as_bytes(), &[fill; 32]].concat();
        assert_eq!(bytes(Scope::ring()), joined("ring:", b'r'));
        assert_eq!(bytes(Scope::message()), joined("message:", b'm'));
        assert_eq!(bytes(Scope::from_nonce([7; 32])), joined("none:", 7));
        assert_eq!(bytes(Scope::key()), b"key:");
        let decomposed = Scope::text("e\u{301}lection").unwrap();
        assert_eq!(bytes(decomposed), "scope:\u{e9}lection".as_bytes());
    }

    #[test]
    fn text_is_measured_after_normalising() {
        assert!(matches!(Scope::text(""), Err(Error::EmptyScope)));
        assert!(Scope::text(&"e\u{301}".repeat(512)).is_ok());
        assert!(Scope::text(&"x".repeat(1024)).is_ok());
        for long in ["x".repeat(1025), "\u{e9}".repeat(513), "x".repeat(9999)] {
            assert!(matches!(Scope::text(&long), Err(Error::LongScope)));
        }
    }

    #[test]
    fn unlinkable_scopes_differ() {
        assert_ne!(Scope::none().unwrap(), Scope::none().unwrap());
    }
}
