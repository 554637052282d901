//! The scheme as the library sees it, which must heed [`Info::flaw`].
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::sync::Arc;

use ringseal_scheme::internal::{
    Header, Info, Parameters, Progress, Ring, Scheme, Seed, Signer, Statement, Verdict, Verifier,
};

use crate::{
    Error, LinkTag,
    keygen::{self, KEY_LEN, KeyPair},
    params::INFO,
    proof::{proof_len, verify},
    sign::{link_tag, sign},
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

impl Signer for KeyPair {
    fn public_key(&self) -> Vec<u8> {
        self.public.to_vec()
    }

    fn link_tag(&self, ring: &Header, _: &Statement) -> LinkTag {
        link_tag(self, &ring.digest, height(ring.members))
    }

    fn sign_with(
        &self,
        ring: &Ring,
        statement: &Statement,
        fresh: &[u8; 32],
        _: Progress,
    ) -> Result<Vec<u8>, Error> {
        let Statement { scope, message } = statement;
        sign(self, ring, scope, message, fresh)
    }
}

impl Verifier for Root {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        let verdicts = batch
            .iter()
            .map(|(Statement { scope, message }, proof)| verify(self, scope, message, proof));
        Ok(verdicts.collect())
    }
}
