//! This scheme behind the seam.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use ringseal_scheme::{
    Error,
    internal::{
        ALL_LINK_KINDS, Info, Parameters, Ring, Scheme, Seed, Signer, Statement, Verdict, Verifier,
    },
};

use crate::{
    SecretKey, key,
    params::{KEY_BYTES, MAX_MEMBERS},
    sign::sign,
    verify::verify_batch,
};

/// The `lattice` scheme.
pub struct Lattice;

impl Scheme for Lattice {
    fn info(&self) -> &'static Info {
        &Info {
            name: "lattice",
            id: 1,
            max_members: MAX_MEMBERS,
            max_dimension: None,
            links_by: ALL_LINK_KINDS,
            post_quantum: true,
            ed25519_keys: false,
            flaw: None,
        }
    }

    fn key_len(&self, _: Parameters) -> usize {
        KEY_BYTES
    }

    fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
        key::check(key).map(drop)
    }

    fn signer(&self, _: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
        Ok(Box::new(SeedSigner(seed.clone())))
    }

    fn verifier<'r>(&self, ring: &'r Ring) -> Result<Box<dyn Verifier + 'r>, Error> {
        Ok(Box::new(RingVerifier(ring)))
    }
}

struct SeedSigner(Seed);

impl Signer for SeedSigner {
    fn public_key(&self) -> Vec<u8> {
        let key = SecretKey::from_seed(self.0.expose()).public_key();
        key.as_bytes().to_vec()
    }

    fn sign(&self, ring: &Ring, statement: &Statement) -> Result<Vec<u8>, Error> {
        sign(&self.0, ring, statement)
    }
}

struct RingVerifier<'r>(&'r Ring);

impl Verifier for RingVerifier<'_> {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        verify_batch(self.0, batch)
    }
}
