//! This scheme behind the seam.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::sync::Arc;

use ringseal_scheme::{
    Error, LinkTag,
    internal::{
        Header, Info, Parameters, Progress, Ring, Scheme, Seed, Signer, Statement, Verdict,
        Verifier,
    },
};

use crate::{
    key,
    params::{KEY_BYTES, Shape},
    sign::sign_with,
    tag::{link_tag, tag_and_remainder, tag_row},
    verify::verify_batch,
    wiped::with_wiped_stack,
};

/// The `lattice` scheme.
#[derive(Debug, Clone, Copy)]
pub struct Lattice;

impl Scheme for Lattice {
    fn info(&self) -> &'static Info {
        &key::INFO
    }

    fn key_len(&self, _: Parameters) -> usize {
        KEY_BYTES
    }

    fn proof_len(&self, _: Parameters, members: usize) -> usize {
        Shape::of(members).proof_bytes()
    }

    fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
        key::check(key).map(drop)
    }

    fn unowned_key(
        &self,
        _: Parameters,
        uniform: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Vec<u8>, Error> {
        let mut key = vec![0; KEY_BYTES];
        while key::check(&key).is_err() {
            uniform(&mut key);
        }
        Ok(key)
    }

    fn signer(&self, _: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
        Ok(Box::new(SeedSigner(seed.clone())))
    }

    fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
        Ok(Arc::new(RingVerifier(ring.clone())))
    }
}

#[derive(Clone)]
pub(crate) struct SeedSigner(pub Seed);

impl Signer for SeedSigner {
    fn public_key(&self) -> Vec<u8> {
        with_wiped_stack(|| key::public_key(&key::secret(&self.0)).to_bytes().to_vec())
    }

    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag {
        let scope = statement.scope_bytes(&ring.digest);
        let tag = with_wiped_stack(|| tag_and_remainder(&tag_row(&scope), &key::secret(&self.0)).0);
        link_tag(&scope, &tag)
    }

    fn sign_with(
        &self,
        ring: &Ring,
        statement: &Statement,
        fresh: &[u8; 32],
        _: Progress,
    ) -> Result<Vec<u8>, Error> {
        with_wiped_stack(|| sign_with(&self.0, fresh, ring, statement))
    }
}

struct RingVerifier(Ring);

impl Verifier for RingVerifier {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        verify_batch(&self.0, batch)
    }
}
