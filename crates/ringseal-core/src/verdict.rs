//! The answer about one signature, and its fields in JSON.

use std::fmt;

use ringseal_scheme::{LinkTag, MessageDigest, RingDigest, Scope, internal::Statement};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{
    error::{Error, Result},
    hash::Hash,
    keys::Fingerprint,
    message::LineEnds,
    pin::{Pin, scope_field},
    reason::Reason,
    scheme::{Reliance, Scheme},
    signature::Signature,
};

/// The answer about one signature.
pub type Verdict = Result<Verified, Reason>;

/// Says that a member of a ring signed a message. It serialises as in the command's JSON.
#[derive(Clone)]
pub struct Verified {
    pub(crate) scheme: Scheme,
    pub(crate) ring: RingDigest,
    pub(crate) members: usize,
    pub(crate) statement: Statement,
    pub(crate) tag: LinkTag,
    pub(crate) allows_broken: bool,
    /// The verifier chose the scope, or it is the ring's own.
    pub(crate) is_pinned: bool,
    pub(crate) claimant: Option<Fingerprint>,
}

impl Verified {
    /// Names the signer within the signature's scope.
    ///
    /// Under [`Pin::Any`] it fails with [`Error::UnpinnedScope`], unless the scope is the ring's own:
    /// a member who may choose her scope has any number of tags. It also fails for a scheme whose
    /// linking is broken, unless the ring [allowed that](crate::Ring::allow_broken).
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

    /// How many members she hides among, herself included.
    pub fn members(&self) -> usize {
        self.members
    }

    /// The message that she signed.
    pub fn message(&self) -> MessageDigest {
        self.statement.message
    }

    /// Her key, where a [claim](crate::Ring::verify_claim) was verified too.
    pub fn claimant(&self) -> Option<Fingerprint> {
        self.claimant
    }

    /// The scope that she signed in.
    pub fn scope(&self) -> &Scope {
        &self.statement.scope
    }
}

impl fmt::Debug for Verified {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verified")
            .field("ring", &self.ring)
            .field("statement", &self.statement)
            .field("link_tag", &self.link_tag().ok())
            .finish()
    }
}

impl Serialize for Verified {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = scope_json(self.scope());
        json["ring"] = json!(Hash::from(self.ring));
        json["message"] = json!(Hash::from(self.message()));
        if let Ok(tag) = self.link_tag() {
            json["link_tag"] = json!(Hash::from(tag));
        }
        if let Some(claimant) = self.claimant {
            json["fingerprint"] = json!(claimant);
        }
        json.serialize(serializer)
    }
}

fn scope_json(scope: &Scope) -> Value {
    json!({"link_by": scope.link_by().name(), "scope": scope_field(scope)})
}

/// Why a signature is invalid, with what helps to mend that. It serialises as in the command's JSON.
#[derive(Debug, Clone, Serialize)]
#[non_exhaustive]
pub struct Objection {
    /// The first reason that applies.
    pub reason: Reason,
    /// Set if nothing but its message's line ends makes it invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line_ends: Option<LineEnds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    found: Option<Stated>,
}

/// What a signature states in place of what was asked for.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "lowercase")]
enum Stated {
    Scheme(&'static str),
    Ring(Hash),
    #[serde(untagged, serialize_with = "serialize_scope")]
    Scope(Scope),
}

impl Objection {
    pub(crate) fn new(reason: Reason, signature: &Signature) -> Self {
        let found = match reason {
            Reason::OtherScheme => Some(Stated::Scheme(signature.scheme().name())),
            Reason::OtherRing => Some(Stated::Ring(signature.ring().into())),
            Reason::OtherScope => Some(Stated::Scope(signature.scope().clone())),
            _ => None,
        };
        Self {
            reason,
            line_ends: None,
            found,
        }
    }
}

impl From<Objection> for Error {
    fn from(objection: Objection) -> Self {
        Self::Invalid(objection.reason)
    }
}

impl fmt::Display for Objection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.reason)?;
        match (&self.found, self.line_ends) {
            (Some(Stated::Scheme(name)), _) => write!(f, ": it names the scheme {name}"),
            (Some(Stated::Ring(digest)), _) => write!(f, ": it names the ring {digest}"),
            (Some(Stated::Scope(scope)), _) => write!(f, ": it has {}", Pin::from(scope)),
            (None, Some(how)) => write!(f, ": {how}"),
            (None, None) => Ok(()),
        }
    }
}

fn serialize_scope<S: Serializer>(scope: &Scope, serializer: S) -> Result<S::Ok, S::Error> {
    scope_json(scope).serialize(serializer)
}
