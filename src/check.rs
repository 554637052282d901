//! Verifying signatures against rings, for `verify`, `link` and `tally` alike.

use std::sync::{
    OnceLock,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use ringseal_format::internal::Signature;
use ringseal_scheme::{LinkBy, LinkTag, Scope, internal::Verifier};
use serde::{Deserialize, Serialize};

use crate::{
    rings::OpenRing,
    ui::{At, Result},
};

/// The most proofs that share one pass over a ring.
pub const BATCH_LEN: usize = 64;
/// A batch is also full once its proofs hold this many bytes.
const BATCH_BYTES: usize = 8 << 20;

/// The scope that the user asked for.
pub enum Pin {
    Any,
    To(Scope),
    /// `--link-by none`, where each signature has a scope of its own.
    Unlinkable,
}

impl Pin {
    pub fn link_by(&self) -> Option<LinkBy> {
        match self {
            Self::Any => None,
            Self::To(scope) => Some(scope.link_by()),
            Self::Unlinkable => Some(LinkBy::None),
        }
    }

    fn allows(&self, scope: &Scope) -> bool {
        match self {
            Self::Any => true,
            Self::To(pinned) => pinned == scope,
            Self::Unlinkable => scope.link_by() == LinkBy::None,
        }
    }
}

/// Why a signature or a ballot is invalid. These names are a promise to scripts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    OtherScheme,
    OtherRing,
    OtherScope,
    OtherMessage,
    BadProof,
    // Only a ballot can have those below. For a signature named by the user they are errors.
    Malformed,
    TooLarge,
    NoSignature,
    NoMessage,
    NotAFile,
    Unreadable,
    TooDeep,
}

impl std::fmt::Display for Reason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let meaning = match self {
            Self::OtherScheme => "made with another scheme",
            Self::OtherRing => "made in another ring",
            Self::OtherScope => "made in another scope",
            Self::OtherMessage => "made on another message",
            Self::BadProof => "the proof does not hold",
            Self::Malformed => "not a signature file",
            Self::TooLarge => "a file is over its size limit",
            Self::NoSignature => "no .sig lies beside it",
            Self::NoMessage => "the file that it signs is missing",
            Self::NotAFile => "not a regular file",
            Self::Unreadable => "it cannot be read",
            Self::TooDeep => "a folder nested too deeply",
        };
        self.serialize(&mut *f)?;
        write!(f, " ({meaning})")
    }
}

pub type Verdict = Result<LinkTag, Reason>;

pub struct Claim {
    pub signature: Signature,
    /// False if it is known to be on another message than the one it should sign.
    pub on_message: bool,
}

/// Takes from `items` until the claims among them fill a batch. Empty at the end.
pub fn next_batch<T>(
    items: &mut impl Iterator<Item = T>,
    claim: impl Fn(&T) -> Option<&Claim>,
) -> Vec<T> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while batch.len() < BATCH_LEN
        && bytes < BATCH_BYTES
        && let Some(item) = items.next()
    {
        bytes += claim(&item).map_or(0, |claim| claim.signature.proof.len());
        batch.push(item);
    }
    batch
}

struct Slot<'r> {
    open: &'r OpenRing,
    verifier: OnceLock<Result<std::sync::Arc<dyn Verifier>>>,
    /// A pass has held the ring's keys to its digest.
    confirmed: AtomicBool,
}

pub struct Checker<'r> {
    slots: Vec<Slot<'r>>,
    pin: Pin,
}

impl<'r> Checker<'r> {
    pub fn new(rings: &'r [OpenRing], pin: Pin) -> Result<Self> {
        if let Some(kind) = pin.link_by() {
            rings
                .iter()
                .try_for_each(|open| open.check_links_by(kind))?;
        }
        let slot = |open| Slot {
            open,
            verifier: OnceLock::new(),
            confirmed: AtomicBool::new(false),
        };
        Ok(Self {
            slots: rings.iter().map(slot).collect(),
            pin,
        })
    }

    /// The index of the signature's ring, or a reason that needs neither its message nor its proof.
    pub fn screen(&self, signature: &Signature) -> Result<usize, Reason> {
        let info = signature.scheme.info();
        let mut rings = self.slots.iter().map(|slot| slot.open).enumerate();
        let mut rings = rings
            .by_ref()
            .filter(|(_, open)| open.info().id == info.id)
            .peekable();
        rings.peek().ok_or(Reason::OtherScheme)?;
        let found = rings.find(|(_, open)| open.ring.header().digest == signature.ring);
        let (index, _) = found.ok_or(Reason::OtherRing)?;
        let scope = &signature.statement.scope;
        if !self.pin.allows(scope) || info.check_scope(scope).is_err() {
            return Err(Reason::OtherScope);
        }
        Ok(index)
    }

    /// One verdict for each claim, from at most one pass over each ring. The error is a ring's.
    pub fn check(&self, claims: &[&Claim]) -> Result<Vec<Verdict>> {
        let mut verdicts = vec![Err(Reason::BadProof); claims.len()];
        let mut waiting = vec![Vec::new(); self.slots.len()];
        for (index, claim) in claims.iter().enumerate() {
            match self.screen(&claim.signature) {
                Ok(ring) if claim.on_message => waiting[ring].push(index),
                Ok(_) => verdicts[index] = Err(Reason::OtherMessage),
                Err(reason) => verdicts[index] = Err(reason),
            }
        }
        for (slot, indices) in self
            .slots
            .iter()
            .zip(waiting)
            .filter(|(_, list)| !list.is_empty())
        {
            let signatures = indices.iter().map(|&index| &claims[index].signature);
            for (index, verdict) in indices.iter().zip(slot.verify(signatures)?) {
                verdicts[*index] = verdict.map_err(|_| Reason::BadProof);
            }
        }
        // A damaged ring must not pass for a signer's fault.
        if verdicts.iter().any(Result::is_err) {
            self.confirm_rings()?;
        }
        Ok(verdicts)
    }

    /// Checks each ring that no proof has yet been verified against.
    pub fn confirm_rings(&self) -> Result<()> {
        let mut unconfirmed = self
            .slots
            .iter()
            .filter(|slot| !slot.confirmed.load(Relaxed));
        unconfirmed.try_for_each(|slot| slot.verify([].into_iter()).map(drop))
    }
}

impl Slot<'_> {
    fn verify<'s>(
        &self,
        signatures: impl Iterator<Item = &'s Signature>,
    ) -> Result<Vec<ringseal_scheme::internal::Verdict>> {
        let OpenRing { ring, label } = self.open;
        let verifier = self
            .verifier
            .get_or_init(|| ring.header().scheme.verifier(ring).at(label));
        let batch: Vec<_> = signatures
            .map(|each| (each.statement.clone(), &each.proof[..]))
            .collect();
        let verdicts = verifier
            .as_ref()
            .map_err(Clone::clone)?
            .verify(&batch)
            .at(label)?;
        self.confirmed.store(true, Relaxed);
        Ok(verdicts)
    }
}
