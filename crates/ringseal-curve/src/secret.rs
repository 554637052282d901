//! The scalars and the public key that a seed stands for.

use curve25519_dalek::{EdwardsPoint, Scalar, scalar::clamp_integer};
use ringseal_scheme::internal::Seed;
use sha2::{Digest, Sha512};
use zeroize::Zeroizing;

use crate::{group::Encoding, variant::Kind};

pub struct Secret {
    pub kind: Kind,
    pub seed: Seed,
    /// The linking key `x`, then the auxiliary keys `z_j`.
    pub scalars: Zeroizing<Vec<Scalar>>,
    /// Secret while signing, since it names the signer.
    public: Zeroizing<Vec<Encoding>>,
}

impl Secret {
    pub fn expand(kind: Kind, dimension: usize, seed: Seed) -> Self {
        let scalar = |index| match index {
            0 => ed25519_scalar(&seed),
            _ => auxiliary_scalar(&seed, index),
        };
        let scalars: Vec<_> = (0..dimension as u8).map(scalar).collect();
        let public = scalars
            .iter()
            .map(|scalar| EdwardsPoint::mul_base(scalar).compress().0)
            .collect();
        Self {
            kind,
            seed,
            scalars: Zeroizing::new(scalars),
            public: Zeroizing::new(public),
        }
    }

    pub fn public_key(&self) -> &[u8] {
        self.public.as_flattened()
    }

    /// `T`, then the auxiliary tags `D_j`.
    pub fn tags(&self, scope: &[u8]) -> Vec<EdwardsPoint> {
        let base = Zeroizing::new(self.kind.tag_base(scope, &self.public[0]));
        self.scalars.iter().map(|scalar| *base * scalar).collect()
    }
}

/// RFC 8032, section 5.1.5.
fn ed25519_scalar(seed: &Seed) -> Scalar {
    let hash = Zeroizing::new(<[u8; 64]>::from(Sha512::digest(seed.expose())));
    let clamped = Zeroizing::new(clamp_integer(hash.as_chunks().0[0]));
    Scalar::from_bytes_mod_order(*clamped)
}

fn auxiliary_scalar(seed: &Seed, index: u8) -> Scalar {
    Scalar::from_hash(
        Sha512::new()
            .chain_update("ringseal-1 clsag auxiliary key")
            .chain_update([index])
            .chain_update(seed.expose()),
    )
}
