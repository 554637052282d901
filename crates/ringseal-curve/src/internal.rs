//! The two schemes as the library sees them.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::sync::Arc;

use ringseal_scheme::internal::{
    Header, Info, Parameters, Progress, Ring, Scheme, Seed, Signer, Statement, Typed, Verdict,
    Verifier, with_wiped_stack,
};

pub use crate::variant::{Clsag, Lsag};
use crate::{
    Error, LinkTag,
    group::{ENCODING_LEN, check_key_vartime, unowned_point},
    members::Members,
    secret::Secret,
    sign::sign,
    variant::Sealed,
    verify::verify_batch,
};

/// More than any use of a key takes, as a test shows.
pub(crate) const WIPED_STACK: usize = 64 * 1024;

// The orphan rule forbids one implementation for every `Variant`.
macro_rules! impl_scheme {
    ($variant:ty) => {
        impl Typed for $variant {
            const SCHEME: &'static dyn Scheme = &Self;
        }

        impl Scheme for $variant {
            fn info(&self) -> &'static Info {
                Self::KIND.info()
            }

            fn key_len(&self, parameters: Parameters) -> usize {
                Self::KIND.dimension(parameters) * ENCODING_LEN
            }

            fn linking_len(&self, _: Parameters) -> usize {
                ENCODING_LEN
            }

            fn proof_len(&self, parameters: Parameters, members: usize) -> usize {
                (1 + members + Self::KIND.dimension(parameters)) * ENCODING_LEN
            }

            fn unowned_key(
                &self,
                parameters: Parameters,
                uniform: &mut dyn FnMut(&mut [u8]),
            ) -> Result<Vec<u8>, Error> {
                let points = 0..Self::KIND.dimension(parameters);
                Ok(points.flat_map(|_| unowned_point(uniform)).collect())
            }

            fn check_key(&self, parameters: Parameters, key: &[u8]) -> Result<(), Error> {
                check_key_vartime(key, Self::KIND.dimension(parameters))
            }

            fn signer(
                &self,
                parameters: Parameters,
                seed: &Seed,
            ) -> Result<Box<dyn Signer>, Error> {
                let dimension = Self::KIND.dimension(parameters);
                let expand = || Box::new(Secret::expand(Self::KIND, dimension, seed.clone()));
                Ok(with_wiped_stack::<WIPED_STACK, _>(expand))
            }

            fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
                Ok(Members::of(Self::KIND, ring)?)
            }
        }
    };
}

impl_scheme!(Clsag);
impl_scheme!(Lsag);

impl Signer for Secret {
    fn public_key(&self) -> Vec<u8> {
        self.public_key().to_vec()
    }

    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag {
        with_wiped_stack::<WIPED_STACK, _>(|| self.link_tag(&statement.scope_bytes(&ring.digest)))
    }

    fn sign_with(
        &self,
        ring: &Ring,
        statement: &Statement,
        fresh: &[u8; 32],
        _: Progress,
    ) -> Result<Vec<u8>, Error> {
        with_wiped_stack::<WIPED_STACK, _>(|| sign(self, ring, statement, fresh))
    }
}

impl Verifier for Members {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        Ok(verify_batch(self, batch))
    }
}
