//! What both schemes do alike behind the library's seam.

use std::sync::Arc;

use ringseal_scheme::{
    Error, LinkTag, MessageDigest, Scope,
    internal::{Header, Info, Progress, Ring, Scheme, Seed, Signer, Statement, Verdict, Verifier},
};

use crate::{
    key::SecretKey, signing_ring::SigningRing, slots::Slots, subject::Subject, summary::Summary,
    wire::Wire, work::Work,
};

/// One scheme's verifier of a proof's bytes.
type Verify = fn(&Summary, &Subject, &[u8]) -> Verdict;

type Signed<'a> = (&'a Scope, &'a MessageDigest);
/// Its signer, given her fresh bytes.
type Sign = fn(&Seed, &SigningRing, Signed, &[u8; 32], Progress) -> Result<Vec<u8>, Error>;
/// Its link tag of a key, in a scope's bytes.
type Tag = fn(&Seed, &[u8]) -> LinkTag;

pub fn signer(seed: &Seed, scheme: &'static dyn Scheme, tag: Tag, sign: Sign) -> Box<dyn Signer> {
    Box::new(KeySigner {
        key: SecretKey(seed.clone()),
        scheme,
        tag,
        sign,
    })
}

pub fn prepare(ring: &Ring, scheme: &Info, progress: Progress) -> Result<Vec<u8>, Error> {
    let slots = Slots::read(ring, scheme)?;
    let work = Work::in_pool(progress, slots.summary_steps());
    Ok(slots.summarise(ring.header().digest, &work)?.encode())
}

/// A ring that is not prepared is prepared here, on the calling thread. A caller may hold a lock
/// that the pool's other jobs wait for, and then work given to the pool would never end.
pub fn verifier(ring: &Ring, scheme: &Info, verify: Verify) -> Result<Arc<dyn Verifier>, Error> {
    let summary = match Summary::stored_in(ring, scheme)? {
        Some(summary) => summary,
        None => Slots::read(ring, scheme)?.summarise(ring.header().digest, &Work::serial())?,
    };
    Ok(Arc::new(RingVerifier { summary, verify }))
}

struct RingVerifier {
    summary: Summary,
    verify: Verify,
}

impl Verifier for RingVerifier {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        let verdicts = batch.iter().map(|(Statement { scope, message }, proof)| {
            let subject = Subject::new(&self.summary.digest, scope, message);
            (self.verify)(&self.summary, &subject, proof)
        });
        Ok(verdicts.collect())
    }
}

struct KeySigner {
    key: SecretKey,
    scheme: &'static dyn Scheme,
    tag: Tag,
    sign: Sign,
}

impl Signer for KeySigner {
    fn public_key(&self) -> Vec<u8> {
        self.key.public_key().to_vec()
    }

    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag {
        (self.tag)(&self.key.0, &statement.scope_bytes(&ring.digest))
    }

    fn sign_with(
        &self,
        ring: &Ring,
        Statement { scope, message }: &Statement,
        fresh: &[u8; 32],
        progress: Progress,
    ) -> Result<Vec<u8>, Error> {
        let ring = SigningRing::read(ring, self.scheme)?;
        (self.sign)(&self.key.0, &ring, (scope, message), fresh, progress)
    }
}
