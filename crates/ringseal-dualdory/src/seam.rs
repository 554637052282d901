//! What both schemes do alike behind the library's seam.

use std::sync::Arc;

use ringseal_scheme::{
    Error,
    internal::{Info, Progress, Ring, Statement, Verdict, Verifier},
};

use crate::{slots::Slots, subject::Subject, summary::Summary, wire::Wire, work::Work};

/// One scheme's verifier of a proof's bytes.
type Verify = fn(&Summary, &Subject, &[u8]) -> Verdict;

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
