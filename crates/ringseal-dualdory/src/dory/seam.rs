//! `dory` behind the seam that the library uses.

use std::sync::Arc;

use ringseal_scheme::{
    Error,
    internal::{ALL_LINK_KINDS, Info, Parameters, Progress, Ring, Scheme, Seed, Signer, Verifier},
};

use super::{
    bases::{link_tag_of, unowned_key},
    proof::{proof_len, verify},
    sign::sign,
};
use crate::{
    constants::MAX_ROUNDS,
    seam,
    slots::{decode_key, rounds_for},
    wire::G1_LEN,
};

/// The scheme `dory`.
#[derive(Debug, Clone, Copy)]
pub struct Dory;

static INFO: Info = Info {
    name: "dory",
    id: 8,
    max_members: 1 << MAX_ROUNDS,
    max_dimension: None,
    links_by: ALL_LINK_KINDS,
    post_quantum: false,
    foreign_keys: None,
    prepares: true,
    flaw: None,
};

impl Scheme for Dory {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn key_len(&self, _: Parameters) -> usize {
        G1_LEN
    }

    fn proof_len(&self, _: Parameters, members: usize) -> usize {
        proof_len(rounds_for(members))
    }

    fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
        decode_key(key).map(drop)
    }

    fn unowned_key(
        &self,
        _: Parameters,
        uniform: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Vec<u8>, Error> {
        let mut bytes = [0; 32];
        uniform(&mut bytes);
        Ok(unowned_key(&bytes).to_compressed().to_vec())
    }

    fn signer(&self, _: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
        Ok(seam::signer(seed, &Self, link_tag_of, sign))
    }

    fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
        seam::verifier(ring, &INFO, verify)
    }

    fn prepare(&self, ring: &Ring, progress: Progress) -> Result<Vec<u8>, Error> {
        seam::prepare(ring, &INFO, progress)
    }
}
