//! The scheme as the commands see it. They must heed [`Info::flaw`].
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use ringseal_scheme::internal::{
    Broken, Flaw, Info, Parameters, Ring, Scheme, Seed, Signer, Statement, Verdict, Verifier,
    entropy,
};

use crate::{
    Error, LinkBy,
    keygen::{self, KEY_LEN, KeyPair},
    proof::verify,
    sign::sign,
    tree::Root,
};

pub(crate) const INFO: Info = Info {
    name: "lapq",
    id: 5,
    max_members: 1 << 16,
    max_dimension: None,
    links_by: &[LinkBy::Ring],
    // It falls to a classical attacker already.
    post_quantum: false,
    ed25519_keys: false,
    flaw: Some(Flaw {
        broken: Broken::Everything,
        attack: "Anyone can forge a signature without a key or name the member who made one, \
                 and a member can sign twice without being linked.",
    }),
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

    fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
        keygen::check_key(key).map(drop)
    }

    fn signer(&self, _: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
        Ok(Box::new(keygen::key(seed.clone())))
    }

    fn verifier<'r>(&self, ring: &'r Ring) -> Result<Box<dyn Verifier + 'r>, Error> {
        Ok(Box::new(Root::of(ring)?))
    }
}

impl Signer for KeyPair {
    fn public_key(&self) -> Vec<u8> {
        self.public.to_vec()
    }

    fn sign(&self, ring: &Ring, statement: &Statement) -> Result<Vec<u8>, Error> {
        let Statement { scope, message } = statement;
        sign(self, ring, scope, message, &*entropy()?)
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
