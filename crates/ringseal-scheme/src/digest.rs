//! The 32-byte values that name a message, a ring and a signer.

use std::{fmt, io};

macro_rules! hash_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) [u8; 32]);

        impl $name {
            /// The 32 bytes. `Display` writes them in lower-case hex.
            pub const fn as_bytes(&self) -> &[u8; 32] {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&base16ct::lower::encode_string(&self.0))
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({self})", stringify!($name))
            }
        }
    };
}

hash_type! {
    /// The BLAKE3 hash of a message, as `b3sum` prints it. This is what gets signed.
    MessageDigest
}

hash_type! {
    /// Names a set of public keys, whatever their order or labels.
    RingDigest
}

hash_type! {
    /// Names a signer within one scope: two signatures link exactly when their tags are equal.
    ///
    /// A tag comes only from a successful verification or from one's own secret key.
    LinkTag
}

impl MessageDigest {
    /// Hashes a message held in memory.
    pub fn of(message: &[u8]) -> Self {
        Self(blake3::hash(message).into())
    }

    /// Hashes all that `reader` yields.
    pub fn of_reader(reader: impl io::Read) -> io::Result<Self> {
        let hash = blake3::Hasher::new().update_reader(reader)?.finalize();
        Ok(Self(hash.into()))
    }

    /// Wraps a BLAKE3 hash computed elsewhere.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

impl RingDigest {
    /// Wraps a digest that was stored or announced.
    pub const fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}
