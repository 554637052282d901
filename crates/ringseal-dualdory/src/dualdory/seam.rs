//! `dualdory` behind the seam that the library uses.

use std::sync::Arc;

use ringseal_scheme::{
    Error,
    internal::{
        ALL_LINK_KINDS, Broken, Flaw, Info, Parameters, Progress, Ring, Scheme, Seed, Signer,
        Verifier,
    },
};

use super::{sign::sign, signature::verify, tag::link_tag_of};
use crate::{
    constants::MAX_ROUNDS,
    seam,
    slots::{decode_key, rounds_for},
    wire::G1_LEN,
};

/// The scheme `dualdory`.
#[derive(Debug, Clone, Copy)]
pub struct DualDory;

static INFO: Info = Info {
    name: "dualdory",
    id: 4,
    max_members: 1 << MAX_ROUNDS,
    max_dimension: None,
    links_by: ALL_LINK_KINDS,
    post_quantum: false,
    foreign_keys: None,
    prepares: true,
    flaw: Some(Flaw {
        broken: Broken::Linking,
        attack: "Whoever holds two keys of the ring can make any number of signatures that do not \
            link, which the scheme dory prevents.",
    }),
};

impl Scheme for DualDory {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn key_len(&self, _: Parameters) -> usize {
        G1_LEN
    }

    fn proof_len(&self, _: Parameters, members: usize) -> usize {
        816 + 2880 * rounds_for(members)
    }

    fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
        decode_key(key).map(drop)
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
