//! The scheme as the library sees it, which must heed [`Info::flaw`].
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::sync::Arc;

use ringseal_scheme::internal::{Info, Parameters, Ring, Scheme, Seed, Signer, Verifier};

use crate::{
    Error,
    keygen::{self, KEY_LEN},
    params::INFO,
    proof::proof_len,
    tree::{Root, height},
};

/// LAPQ-LRS.
#[derive(Debug, Clone, Copy)]
pub struct Lapq;

impl Scheme for Lapq {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn key_len(&self, _: Parameters) -> usize {
        KEY_LEN
    }

    fn proof_len(&self, _: Parameters, members: usize) -> usize {
        proof_len(height(members))
    }

    fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
        keygen::check_key(key).map(drop)
    }

    fn signer(&self, _: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
        Ok(Box::new(keygen::key(seed.clone())))
    }

    fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
        Ok(Arc::new(Root::of(ring)?))
    }
}
