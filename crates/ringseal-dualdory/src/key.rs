//! Secret and public keys.

use std::{cmp::Ordering, fmt, hash};

use blstrs::{G1Affine, Scalar};
use group::Group;
use ringseal_scheme::{
    Error, LinkTag, MessageDigest, Scope,
    internal::{Seed, entropy},
};
use zeroize::Zeroizing;

use crate::{
    PreparedRing, Presignature, Ring, Signature,
    algebra::{G1, sum_published},
    sign::sign,
    tag::{Subject, hash_tag, tag_point},
    transcript::Transcript,
    wire::{G1_LEN, Wire},
};

/// A signer's key: a 32-byte seed, wiped on drop.
#[derive(Debug, Clone)]
pub struct SecretKey(Seed);

impl SecretKey {
    /// A fresh key from the system's randomness.
    pub fn generate() -> Result<Self, Error> {
        Seed::generate().map(Self)
    }

    /// Restores a key from its [`seed`](Self::seed).
    pub fn from_seed(seed: &[u8; 32]) -> Self {
        Self(Seed::from_bytes(seed))
    }

    /// The whole secret.
    pub fn seed(&self) -> &[u8; 32] {
        self.0.expose()
    }

    /// The key that stands for this one in rings.
    pub fn public_key(&self) -> PublicKey {
        // The caller asks for it in order to publish it. Signing never does.
        let point = sum_published(&[G1::generator()], std::slice::from_ref(&self.scalar()));
        PublicKey {
            bytes: point.to_compressed(),
            point,
        }
    }

    /// The tag that this key's own signatures carry. See [`Verified`](crate::Verified) for what a
    /// tag does not show.
    pub fn link_tag(&self, ring: &Ring, scope: &Scope, message: &MessageDigest) -> LinkTag {
        let subject = Subject::new(&ring.digest(), scope, message);
        hash_tag(&tag_point(&self.scalar(), &subject.scope))
    }

    /// Signs as one of `ring`, and verifies the signature before returning it.
    pub fn sign(
        &self,
        ring: &Ring,
        scope: &Scope,
        message: &MessageDigest,
    ) -> Result<Signature, Error> {
        sign(
            self,
            ring.digest(),
            &ring.slots(),
            None,
            (scope, message),
            &*entropy()?,
        )
    }

    /// Does the part of signing that grows with the ring, which needs no scope or message.
    ///
    /// Unlike [`sign`](Self::sign), it relies on the system's randomness never repeating, as it can
    /// in a restored virtual machine: equal presignatures link in any scopes.
    pub fn presign(&self, ring: &PreparedRing) -> Result<Presignature, Error> {
        let (keys, summary) = (ring.decode_slots()?, ring.summary());
        Presignature::new(self, summary.digest, &keys, Some(summary), &*entropy()?)
    }

    pub(crate) fn scalar(&self) -> Zeroizing<Scalar> {
        let mut hash = Transcript::new("key");
        hash.absorb_bytes("seed", self.seed());
        Zeroizing::new(hash.scalar("secret"))
    }
}

/// A point of G1 other than the identity. Keys are ordered by their bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PublicKey {
    bytes: [u8; G1_LEN],
    point: G1Affine,
}

impl PublicKey {
    /// Checks the length, the encoding and the subgroup.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let outside = "it is not a point of prime order on BLS12-381, in compressed form";
        Ok(Self {
            bytes: bytes
                .try_into()
                .map_err(|_| Error::BadKey("it is not 48 bytes long"))?,
            point: G1Affine::decode(bytes).ok_or(Error::BadKey(outside))?,
        })
    }

    /// The compressed point.
    pub const fn as_bytes(&self) -> &[u8; 48] {
        &self.bytes
    }

    pub(crate) fn point(&self) -> G1 {
        self.point.into()
    }
}

impl Ord for PublicKey {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bytes.cmp(&other.bytes)
    }
}

impl PartialOrd for PublicKey {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl hash::Hash for PublicKey {
    fn hash<H: hash::Hasher>(&self, state: &mut H) {
        self.bytes.hash(state);
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "PublicKey({})", hex::encode(self.bytes))
    }
}
