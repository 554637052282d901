//! The two schemes, and how they differ.
//!
//! Both close one chain of challenges around the ring. LSAG is the case with one key a member,
//! no weights, and one tag base for all members.

use curve25519_dalek::EdwardsPoint;
use ringseal_scheme::internal::{ALL_LINK_KINDS, ForeignKeys, Info, Parameters, Scheme};
use sha2::Sha512;

use crate::group::Encoding;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// d-CLSAG (Goodell, Noether and Blue, 2019). A key has 1 to 16 points, and links by the first.
    Clsag,
    /// LSAG (Liu, Wei and Wong, 2004). A key is one point.
    Lsag,
}

pub const CLSAG: Info = Info {
    name: "clsag",
    id: 2,
    max_members: 1 << 16,
    max_dimension: Some(16),
    links_by: ALL_LINK_KINDS,
    post_quantum: false,
    foreign_keys: Some(ForeignKeys::Ed25519),
    prepares: false,
    flaw: None,
};

pub const LSAG: Info = Info {
    name: "lsag",
    id: 3,
    max_dimension: None,
    ..CLSAG
};

impl Kind {
    /// The points in a key.
    pub fn dimension(self, parameters: Parameters) -> usize {
        match self {
            Self::Clsag => parameters.dimension().map_or(1, usize::from),
            Self::Lsag => 1,
        }
    }

    /// `H`, of which a member's tags are multiples. Constant-time in the key.
    pub fn tag_base(self, scope: &[u8], linking_key: &Encoding) -> EdwardsPoint {
        let message: &[&[u8]] = match self {
            Self::Clsag => &[linking_key, scope],
            Self::Lsag => &[scope],
        };
        let domain: [&[u8]; 3] = [
            b"ringseal-1-",
            self.info().name.as_bytes(),
            b"-with-edwards25519_XMD:SHA-512_ELL2_RO_",
        ];
        EdwardsPoint::hash_to_curve::<Sha512>(message, &domain)
    }
}
