//! Verifying signatures against a ring.

use ringseal_scheme::{LinkTag, MessageDigest, Scope};

use crate::{
    error::{Error, Result},
    kind::Kind,
    message::{Likeness, Message},
    pin::Pin,
    reason::Reason,
    ring::Ring,
    scheme::Reliance,
    signature::{Signature, not_attached},
    verdict::{Objection, Verdict, Verified},
};

/// The most proofs that share one pass over a ring.
pub(crate) const BATCH_LEN: usize = 64;

impl Ring {
    /// Checks that a member signed `message`, in a scope that `pin` allows.
    ///
    /// [`Error::Invalid`] is the answer "no". Any other error means that there is no answer.
    pub fn verify(&self, message: &[u8], signature: &Signature, pin: &Pin) -> Result<Verified> {
        self.verify_digest(MessageDigest::of(message), signature, pin)
    }

    /// [`Ring::verify`] for a message of any size: see [`MessageDigest::of_reader`].
    pub fn verify_digest(
        &self,
        message: MessageDigest,
        signature: &Signature,
        pin: &Pin,
    ) -> Result<Verified> {
        let verdict = self.verify_all(&[(message, signature)], pin)?.remove(0);
        verdict.map_err(Error::Invalid)
    }

    /// Verifies a signature whose message is attached, and only then gives out that message.
    pub fn open<'s>(&self, signature: &'s Signature, pin: &Pin) -> Result<(&'s [u8], Verified)> {
        let message = signature
            .attached
            .as_deref()
            .ok_or(not_attached(Kind::Signature))?;
        Ok((
            message,
            self.verify_digest(signature.message(), signature, pin)?,
        ))
    }

    /// One verdict for each message and its signature. Many share one pass over the ring, which is
    /// far faster in a large one. The error is about the ring, never about a signature.
    pub fn verify_all(
        &self,
        signed: &[(MessageDigest, &Signature)],
        pin: &Pin,
    ) -> Result<Vec<Verdict>> {
        let compared = signed.iter().map(|&(message, signature)| {
            (
                signature,
                Message::from(message).likeness(signature.message()),
            )
        });
        let verdicts = self.judge(compared, pin)?.into_iter();
        Ok(verdicts
            .map(|verdict| verdict.map_err(|objection| objection.reason))
            .collect())
    }

    /// [`Ring::verify_all`] for messages that were [compared](Message::likeness) already, with more
    /// to say about each invalid signature.
    pub fn judge<'s>(
        &self,
        signed: impl IntoIterator<Item = (&'s Signature, Likeness)>,
        pin: &Pin,
    ) -> Result<Vec<Result<Verified, Objection>>> {
        self.check_sound(Reliance::Signatures)?;
        if let Some(kind) = pin.link_by() {
            self.scheme().check_links_by(kind)?;
        }
        let (mut signed, mut verdicts) = (signed.into_iter().peekable(), Vec::new());
        while signed.peek().is_some() {
            let batch: Vec<_> = signed.by_ref().take(BATCH_LEN).collect();
            verdicts.try_reserve(batch.len())?;
            verdicts.extend(self.judge_batch(&batch, pin)?);
        }
        Ok(verdicts)
    }

    fn judge_batch(
        &self,
        batch: &[(&Signature, Likeness)],
        pin: &Pin,
    ) -> Result<Vec<Result<Verified, Objection>>> {
        let screen = |&(signature, likeness): &(&Signature, Likeness)| {
            let on_message = (likeness != Likeness::Other).then_some(());
            (self.screen(signature, pin)).and(on_message.ok_or(Reason::OtherMessage))
        };
        let waiting = batch.iter().filter(|each| screen(each).is_ok());
        let proofs = waiting.map(|(each, _)| (each.statement.clone(), &each.proof[..]));
        let mut tags = match &proofs.collect::<Vec<_>>()[..] {
            [] => self.confirm().map(|()| Vec::new()),
            proofs => self.verify_proofs(proofs),
        }?
        .into_iter();
        let verdicts = batch.iter().map(|each @ &(signature, likeness)| {
            let objection = |reason| Objection::new(reason, signature);
            screen(each).map_err(objection)?;
            match (tags.next().expect("one verdict for each proof"), likeness) {
                (Ok(tag), Likeness::Same) => Ok(self.verified(signature, tag, pin)),
                (Err(_), Likeness::Same) => Err(objection(Reason::BadProof)),
                // Line ends are blamed only where mending them would make it valid.
                (Ok(_), Likeness::SameButFor(how)) => {
                    let mut objection = objection(Reason::OtherMessage);
                    objection.line_ends = Some(how);
                    Err(objection)
                }
                _ => Err(objection(Reason::OtherMessage)),
            }
        });
        Ok(verdicts.collect())
    }

    /// The reasons that need neither a signature's message nor its proof.
    pub(crate) fn screen(&self, signature: &Signature, pin: &Pin) -> Result<(), Reason> {
        let scope = signature.scope();
        if signature.scheme != self.scheme() {
            Err(Reason::OtherScheme)
        } else if signature.ring != self.digest() {
            Err(Reason::OtherRing)
        } else if !pin.allows(scope) || self.scheme().check_links_by(scope.link_by()).is_err() {
            Err(Reason::OtherScope)
        } else {
            Ok(())
        }
    }

    fn verified(&self, signature: &Signature, tag: LinkTag, pin: &Pin) -> Verified {
        Verified {
            scheme: self.scheme(),
            ring: self.digest(),
            members: self.members(),
            statement: signature.statement.clone(),
            tag,
            claimant: None,
            allows_broken: self.allows_broken,
            is_pinned: *pin != Pin::Any || *signature.scope() == Scope::ring(),
        }
    }
}
