//! The two schemes as the library sees them.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::sync::Arc;

use ringseal_scheme::internal::{
    Header, Info, Parameters, Progress, Ring, Scheme, Seed, Signer, Statement, Verdict, Verifier,
    with_wiped_stack,
};

use crate::{
    Error, LinkTag,
    group::{ENCODING_LEN, check_key_vartime, unowned_point},
    members::Members,
    secret::Secret,
    sign::sign,
    variant::Kind,
    verify::verify_batch,
};

/// More than any use of a key takes, as a test shows.
pub(crate) const WIPED_STACK: usize = 64 * 1024;

macro_rules! scheme {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy)]
        pub struct $name;

        impl Scheme for $name {
            fn info(&self) -> &'static Info {
                Kind::$name.info()
            }

            fn key_len(&self, parameters: Parameters) -> usize {
                Kind::$name.dimension(parameters) * ENCODING_LEN
            }

            fn linking_len(&self, _: Parameters) -> usize {
                ENCODING_LEN
            }

            fn proof_len(&self, parameters: Parameters, members: usize) -> usize {
                (1 + members + Kind::$name.dimension(parameters)) * ENCODING_LEN
            }

            fn unowned_key(
                &self,
                parameters: Parameters,
                uniform: &mut dyn FnMut(&mut [u8]),
            ) -> Result<Vec<u8>, Error> {
                let points = 0..Kind::$name.dimension(parameters);
                Ok(points.flat_map(|_| unowned_point(uniform)).collect())
            }

            fn check_key(&self, parameters: Parameters, key: &[u8]) -> Result<(), Error> {
                check_key_vartime(key, Kind::$name.dimension(parameters))
            }

            fn signer(
                &self,
                parameters: Parameters,
                seed: &Seed,
            ) -> Result<Box<dyn Signer>, Error> {
                let dimension = Kind::$name.dimension(parameters);
                let expand = || Box::new(Secret::expand(Kind::$name, dimension, seed.clone()));
                Ok(with_wiped_stack::<WIPED_STACK, _>(expand))
            }

            fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
                Ok(Members::of(Kind::$name, ring)?)
            }
        }
    };
}

scheme! {
    /// d-CLSAG (Goodell, Noether and Blue, 2019). A key has 1 to 16 points, and links by the first.
    Clsag
}

scheme! {
    /// LSAG (Liu, Wei and Wong, 2004). A key is one point.
    Lsag
}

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
