//! DualDory behind the seam that the commands use.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::sync::Arc;

use ringseal_scheme::{
    Error, LinkTag,
    internal::{
        ALL_LINK_KINDS, Broken, Flaw, Header, Info, Parameters, Progress, Ring, Scheme, Seed,
        Signer, Statement, Verdict, Verifier,
    },
};

use crate::{
    PublicKey, SecretKey,
    algebra::G1,
    constants::{MAX_ROUNDS, derive_line},
    generators::gamma2,
    sign::sign,
    summary::{Summary, bad_prepared, pad},
    tag::{Subject, hash_tag, tag_point},
    wire::{G1_LEN, Wire},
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
        attack: "Whoever holds two keys of the ring can make any number of signatures that do not link.",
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
        816 + 2880 * members.next_power_of_two().ilog2() as usize
    }

    fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
        PublicKey::from_bytes(key).map(drop)
    }

    fn signer(&self, _: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
        Ok(Box::new(KeySigner(SecretKey::from_seed(seed.expose()))))
    }

    fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
        Ok(Arc::new(match stored_summary(ring)? {
            Some(summary) => summary,
            None => summarise(ring)?,
        }))
    }

    fn prepare(&self, ring: &Ring, _: Progress) -> Result<Vec<u8>, Error> {
        Ok(summarise(ring)?.encode())
    }
}

struct KeySigner(SecretKey);

impl Signer for KeySigner {
    fn public_key(&self) -> Vec<u8> {
        self.0.public_key().as_bytes().to_vec()
    }

    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag {
        let subject = Subject::new(&ring.digest, &statement.scope, &statement.message);
        hash_tag(&tag_point(&self.0.scalar(), &subject.scope))
    }

    fn sign_with(
        &self,
        ring: &Ring,
        statement: &Statement,
        fresh: &[u8; 32],
        _: Progress,
    ) -> Result<Vec<u8>, Error> {
        let (prepared, keys) = (stored_summary(ring)?, read_slots(ring)?);
        let digest = ring.header().digest;
        let subject = (&statement.scope, &statement.message);
        Ok(sign(&self.0, digest, &keys, prepared.as_ref(), subject, fresh)?.0)
    }
}

impl Verifier for Summary {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        let verdicts = batch.iter().map(|(Statement { scope, message }, proof)| {
            Summary::verify(self, &Subject::new(&self.digest, scope, message), proof)
        });
        Ok(verdicts.collect())
    }
}

fn read_slots(ring: &Ring) -> Result<Vec<G1>, Error> {
    ring.check_scheme(&INFO)?;
    let bytes = ring.read_keys()?;
    let keys = bytes.chunks_exact(G1_LEN);
    let keys = keys.map(|key| Ok(PublicKey::from_bytes(key)?.point()));
    keys.collect::<Result<_, _>>().map(pad)
}

fn summarise(ring: &Ring) -> Result<Summary, Error> {
    let (digest, keys) = (ring.header().digest, read_slots(ring)?);
    Ok(Summary::new(digest, &keys, &gamma2(0..keys.len())))
}

/// Decodes the ring's prepared data, if it has any, and reads none of its keys.
fn stored_summary(ring: &Ring) -> Result<Option<Summary>, Error> {
    let Some(mut bytes) = ring.prepared() else {
        return Ok(None);
    };
    let (summary, header) = (Summary::load(&mut bytes)?, ring.header());
    if !bytes.is_empty() {
        Err(bad_prepared("has the wrong length"))
    } else if summary.digest != header.digest
        || summary.slots() != header.members.next_power_of_two()
    {
        Err(bad_prepared("belongs to another ring"))
    } else {
        Ok(Some(summary))
    }
}

/// The lines of `constants.txt`, derived from the generators.
pub fn derive_constants() -> impl Iterator<Item = String> {
    (0..=MAX_ROUNDS).map(derive_line)
}
