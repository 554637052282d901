//! Which scopes a verifier accepts, and scopes by their names.

use std::fmt;

use ringseal_scheme::{LinkBy, Scope};

use crate::{
    error::{Error, Result},
    hash::Hash,
    shown::quote,
};

/// The scope that a verifier asks for. A signature made in another is invalid.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pin {
    /// Any scope. Only a signature in the ring's own scope then gives a link tag.
    Any,
    /// This scope alone.
    To(Scope),
    /// Those of [`Scope::none`], of which each signature has its own.
    Unlinkable,
}

impl Pin {
    /// From the command's `--link-by` and `--scope`. With neither, it is [`Pin::Any`].
    pub fn from_names(link_by: Option<&str>, scope: Option<&str>) -> Result<Self> {
        match (link_by, scope) {
            (None, None) => Ok(Self::Any),
            (Some("none"), None) => Ok(Self::Unlinkable),
            (_, Some("")) => Err(Error::Usage("the scope is empty")),
            (None | Some("scope"), Some(text)) => Ok(Self::To(Scope::text(text)?)),
            (Some("scope"), None) => Err(Error::Usage("linking by scope needs the scope's text")),
            (Some(_), Some(_)) => Err(Error::Usage(
                "a scope's text cannot stand beside another way of linking",
            )),
            (Some(kind), None) => scope_from_fields(kind, None)
                .map(Self::To)
                .map_err(|_| Error::Usage("link by ring, scope, key, message or none")),
        }
    }

    /// A scope to sign in that this pin allows. For [`Pin::Any`] it is the ring.
    pub fn signing_scope(&self) -> Result<Scope> {
        Ok(match self {
            Self::Any => Scope::ring(),
            Self::To(scope) => scope.clone(),
            Self::Unlinkable => Scope::none()?,
        })
    }

    /// The kind of scope that it asks for.
    pub fn link_by(&self) -> Option<LinkBy> {
        match self {
            Self::Any => None,
            Self::To(scope) => Some(scope.link_by()),
            Self::Unlinkable => Some(LinkBy::None),
        }
    }

    pub(crate) fn allows(&self, scope: &Scope) -> bool {
        match self {
            Self::Any => true,
            Self::To(pinned) => pinned == scope,
            Self::Unlinkable => scope.link_by() == LinkBy::None,
        }
    }
}

impl From<&Scope> for Pin {
    fn from(scope: &Scope) -> Self {
        Self::To(scope.clone())
    }
}

/// Such as `scope "board-2027"` or `link-by ring`, escaped.
impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self, self.link_by()) {
            (Self::To(scope), _) if let Some(text) = scope.as_text() => {
                write!(f, "scope {}", quote(text))
            }
            (_, Some(kind)) => write!(f, "link-by {kind}"),
            (_, None) => f.write_str("any scope"),
        }
    }
}

/// The `scope` that stands beside `link_by` in JSON: its text, or its random bytes in hex.
pub fn scope_field(scope: &Scope) -> Option<String> {
    let text = scope.as_text().map(String::from);
    text.or(scope.nonce().map(|nonce| Hash(*nonce).to_string()))
}

/// The scope that JSON's `link_by` and `scope` describe.
pub(crate) fn scope_from_fields(link_by: &str, text: Option<&str>) -> Result<Scope> {
    let fault = |cause: &str| Err(Error::malformed(cause));
    match (link_by, text) {
        ("ring", None) => Ok(Scope::ring()),
        ("key", None) => Ok(Scope::key()),
        ("message", None) => Ok(Scope::message()),
        ("scope", Some(text)) => Ok(Scope::text(text)?),
        ("none", Some(text)) => match text.parse() {
            Ok(Hash(nonce)) => Ok(Scope::from_nonce(nonce)),
            Err(_) => fault("\"scope\" must be 64 hex digits when \"link_by\" is none"),
        },
        ("scope" | "none", None) => fault("the field \"scope\" is missing"),
        ("ring" | "key" | "message", Some(_)) => {
            fault("\"scope\" has no place beside this \"link_by\"")
        }
        _ => fault("\"link_by\" must be ring, scope, key, message or none"),
    }
}
