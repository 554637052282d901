//! Verifying signatures against a ring.

use ringseal_scheme::{LinkTag, MessageDigest, RingDigest, Scope, internal::Statement};

use crate::{
    error::{Error, Result},
    kind::Kind,
    pin::Pin,
    reason::Reason,
    ring::Ring,
    scheme::{Reliance, Scheme},
    signature::{Signature, not_attached},
};

/// The most proofs that share one pass over a ring.
pub(crate) const BATCH_LEN: usize = 64;

/// The answer about one signature.
pub type Verdict = Result<Verified, Reason>;

/// Says that a member of a ring signed a message.
#[derive(Clone)]
pub struct Verified {
    pub(crate) scheme: Scheme,
    ring: RingDigest,
    pub(crate) statement: Statement,
    pub(crate) tag: LinkTag,
    allows_broken: bool,
    /// The verifier chose the scope, or it is the ring's own.
    is_pinned: bool,
}

impl Verified {
    /// Names the signer within the signature's scope.
    ///
    /// Under [`Pin::Any`] it fails with [`Error::UnpinnedScope`], unless the scope is the ring's own:
    /// a member who may choose her scope has any number of tags. It also fails for a scheme whose
    /// linking is broken, unless the ring [allowed that](Ring::allow_broken).
    pub fn link_tag(&self) -> Result<LinkTag> {
        let tag = self.sound_tag()?;
        self.is_pinned.then_some(tag).ok_or(Error::UnpinnedScope)
    }

    /// For a caller who compares the scopes herself.
    pub(crate) fn sound_tag(&self) -> Result<LinkTag> {
        if !self.allows_broken {
            self.scheme.check_sound(Reliance::Linking)?;
        }
        Ok(self.tag)
    }

    /// The scheme of her ring.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The ring that the signer is in.
    pub fn ring(&self) -> RingDigest {
        self.ring
    }

    /// The message that she signed.
    pub fn message(&self) -> MessageDigest {
        self.statement.message
    }

    /// The scope that she signed in.
    pub fn scope(&self) -> &Scope {
        &self.statement.scope
    }
}

impl std::fmt::Debug for Verified {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Verified")
            .field("ring", &self.ring)
            .field("statement", &self.statement)
            .field("link_tag", &self.link_tag().ok())
            .finish()
    }
}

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
        self.check_sound(Reliance::Signatures)?;
        if let Some(kind) = pin.link_by() {
            self.scheme().check_links_by(kind)?;
        }
        let screen = |(message, signature): &(MessageDigest, &Signature)| {
            let on_message = (*message == signature.message()).then_some(());
            (self.screen(signature, pin)).and(on_message.ok_or(Reason::OtherMessage))
        };
        let mut verdicts = Vec::new();
        verdicts.try_reserve_exact(signed.len())?;
        for batch in signed.chunks(BATCH_LEN) {
            let waiting = batch.iter().filter(|each| screen(each).is_ok());
            let proofs = waiting.map(|(_, each)| (each.statement.clone(), &each.proof[..]));
            let mut tags = match &proofs.collect::<Vec<_>>()[..] {
                [] => self.confirm().map(|()| Vec::new()),
                proofs => self.verify_proofs(proofs),
            }?
            .into_iter();
            verdicts.extend(batch.iter().map(|each| {
                screen(each)?;
                let tag = tags.next().expect("one verdict for each proof");
                Ok(self.verified(each.1, tag.map_err(|_| Reason::BadProof)?, pin))
            }));
        }
        Ok(verdicts)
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
            statement: signature.statement.clone(),
            tag,
            allows_broken: self.allows_broken(),
            is_pinned: *pin != Pin::Any || *signature.scope() == Scope::ring(),
        }
    }
}
