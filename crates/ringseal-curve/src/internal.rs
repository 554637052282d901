//! The two schemes as the library sees them.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::sync::Arc;

use ringseal_scheme::internal::{
    Header, Info, Parameters, Progress, Ring, Scheme, Seed, Signer, Statement, Verifier,
    declassified, link_tag, with_wiped_stack,
};

pub use crate::variant::Kind::{Clsag, Lsag};
use crate::{
    Error, LinkTag,
    group::{ENCODING_LEN, check_key_vartime, unowned_point},
    members::Members,
    secret::Secret,
    sign::sign,
    variant::{CLSAG, Kind, LSAG},
};

/// More than any use of a key takes, as a test shows.
pub(crate) const WIPED_STACK: usize = 64 * 1024;

impl Scheme for Kind {
    fn info(&self) -> &'static Info {
        match self {
            Clsag => &CLSAG,
            Lsag => &LSAG,
        }
    }

    fn key_len(&self, parameters: Parameters) -> usize {
        self.dimension(parameters) * ENCODING_LEN
    }

    fn linking_len(&self, _: Parameters) -> usize {
        ENCODING_LEN
    }

    fn proof_len(&self, parameters: Parameters, members: usize) -> usize {
        (1 + members + self.dimension(parameters)) * ENCODING_LEN
    }

    fn unowned_key(
        &self,
        parameters: Parameters,
        uniform: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Vec<u8>, Error> {
        let points = 0..self.dimension(parameters);
        Ok(points.flat_map(|_| unowned_point(uniform)).collect())
    }

    fn check_key(&self, parameters: Parameters, key: &[u8]) -> Result<(), Error> {
        check_key_vartime(key, self.dimension(parameters))
    }

    fn signer(&self, parameters: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
        let dimension = self.dimension(parameters);
        let expand = || Box::new(Secret::expand(*self, dimension, seed.clone()));
        Ok(with_wiped_stack::<WIPED_STACK, _>(expand))
    }

    fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
        Ok(Members::of(*self, ring)?)
    }
}

impl Signer for Secret {
    fn public_key(&self) -> Vec<u8> {
        self.public_key().to_vec()
    }

    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag {
        let scope = statement.scope_bytes(&ring.digest);
        // Public: every signature in this scope shows it.
        let tag = || link_tag(declassified(self.tags(&scope)[0].compress().0));
        with_wiped_stack::<WIPED_STACK, _>(tag)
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
