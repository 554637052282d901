//! Both schemes behind the library's seam.

use std::sync::Arc;

use blstrs::G1Affine;
use ringseal_scheme::{
    Error, Invalid, LinkTag, MessageDigest, Scope,
    internal::{
        Header, Info, Parameters, Progress, Ring, Scheme, Seed, Signer, Statement, Verdict,
        Verifier, link_tag,
    },
};

use crate::{
    algebra::G1,
    key::SecretKey,
    secret::key_times,
    signing_ring::SigningRing,
    slots::{Slots, decode_key, rounds_for},
    subject::Subject,
    summary::Summary,
    wire::{G1_LEN, Wire},
    work::Work,
};

type Signed<'a> = (&'a Scope, &'a MessageDigest);
/// A scheme's signer, given her fresh bytes.
type Sign = fn(&Seed, &SigningRing, Signed, &[u8; 32], Progress) -> Result<Vec<u8>, Error>;

/// All that one of the two schemes does in its own way.
#[derive(Clone, Copy)]
pub struct Protocol {
    pub(crate) info: &'static Info,
    /// The bytes of a proof for `2^rounds` slots.
    pub(crate) proof_len: fn(usize) -> usize,
    /// `T`, for a scope's bytes.
    pub(crate) tag_base: fn(&[u8]) -> G1,
    pub(crate) unowned_key: Option<fn(&[u8; 32]) -> G1>,
    pub(crate) sign: Sign,
    /// The verifier of a proof's bytes, which gives the tag as a point.
    pub(crate) check: fn(&Summary, &Subject, &[u8]) -> Result<G1Affine, Invalid>,
}

impl Protocol {
    pub(crate) fn verify(&self, ring: &Summary, subject: &Subject, proof: &[u8]) -> Verdict {
        (self.check)(ring, subject, proof).map(|tag| self.hash_tag(&tag))
    }

    pub(crate) fn hash_tag(&self, tag: &G1Affine) -> LinkTag {
        let context = format!("ringseal-1 {} link tag", self.info.name);
        link_tag(blake3::derive_key(&context, &tag.to_compressed()))
    }
}

impl Scheme for Protocol {
    fn info(&self) -> &'static Info {
        self.info
    }

    fn key_len(&self, _: Parameters) -> usize {
        G1_LEN
    }

    fn proof_len(&self, _: Parameters, members: usize) -> usize {
        (self.proof_len)(rounds_for(members))
    }

    fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
        decode_key(key).map(drop)
    }

    fn unowned_key(
        &self,
        _: Parameters,
        uniform: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Vec<u8>, Error> {
        let refusal = Error::Unsupported("this scheme's signatures cannot be claimed");
        let hash = self.unowned_key.ok_or(refusal)?;
        let mut bytes = [0; 32];
        uniform(&mut bytes);
        Ok(hash(&bytes).to_compressed().to_vec())
    }

    fn signer(&self, _: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
        let (protocol, key) = (*self, SecretKey(seed.clone()));
        Ok(Box::new(KeySigner { protocol, key }))
    }

    /// A ring that is not prepared is prepared here, on the calling thread. A caller may hold a lock
    /// that the pool's other jobs wait for, and then work given to the pool would never end.
    fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
        let (protocol, digest) = (*self, ring.header().digest);
        let summary = match Summary::stored_in(ring, self.info)? {
            Some(summary) => summary,
            None => Slots::read(ring, self.info)?.summarise(digest, &Work::serial())?,
        };
        Ok(Arc::new(RingVerifier { protocol, summary }))
    }

    fn prepare(&self, ring: &Ring, progress: Progress) -> Result<Vec<u8>, Error> {
        let slots = Slots::read(ring, self.info)?;
        let work = Work::in_pool(progress, slots.summary_steps());
        Ok(slots.summarise(ring.header().digest, &work)?.encode())
    }
}

struct RingVerifier {
    protocol: Protocol,
    summary: Summary,
}

impl Verifier for RingVerifier {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        let verdicts = batch.iter().map(|(Statement { scope, message }, proof)| {
            let subject = Subject::new(&self.summary.digest, scope, message);
            self.protocol.verify(&self.summary, &subject, proof)
        });
        Ok(verdicts.collect())
    }
}

struct KeySigner {
    protocol: Protocol,
    key: SecretKey,
}

impl Signer for KeySigner {
    fn public_key(&self) -> Vec<u8> {
        self.key.public_key().to_vec()
    }

    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag {
        let base = (self.protocol.tag_base)(&statement.scope_bytes(&ring.digest));
        self.protocol.hash_tag(&key_times(&self.key.0, base))
    }

    fn sign_with(
        &self,
        ring: &Ring,
        Statement { scope, message }: &Statement,
        fresh: &[u8; 32],
        progress: Progress,
    ) -> Result<Vec<u8>, Error> {
        let ring = SigningRing::read(ring, self.protocol.info)?;
        (self.protocol.sign)(&self.key.0, &ring, (scope, message), fresh, progress)
    }
}
