//! The one place that names the schemes. All else knows a scheme only through its `Info`.

use std::{fmt, str::FromStr};

use ringseal_scheme::{
    Error as SchemeError, LinkBy,
    internal::{self as seam, Broken, ForeignKeys, Header, Info, Parameters, SimdLevel},
};

use crate::{
    error::{Error, Result},
    shown::quote_word,
};

/// The first is the default.
pub const SCHEMES: &[&dyn seam::Scheme] = &[
    #[cfg(feature = "lattice")]
    &ringseal_lattice::internal::Lattice,
    #[cfg(feature = "vole")]
    &ringseal_vole::internal::Compact,
    #[cfg(feature = "vole")]
    &ringseal_vole::internal::MlDsa,
    #[cfg(feature = "curve")]
    &ringseal_curve::internal::Clsag,
    #[cfg(feature = "curve")]
    &ringseal_curve::internal::Lsag,
    #[cfg(all(feature = "pairing", not(target_family = "wasm")))]
    &ringseal_dualdory::internal::DORY,
    #[cfg(all(feature = "pairing", not(target_family = "wasm")))]
    &ringseal_dualdory::internal::DUALDORY,
    #[cfg(feature = "lapq")]
    &ringseal_lapq::internal::Lapq,
];

/// A signature scheme, such as `"lattice".parse()`. The default is `lattice`.
#[derive(Clone, Copy)]
pub struct Scheme(pub(crate) &'static dyn seam::Scheme);

/// What a caller relies on a scheme for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reliance {
    /// That only members can sign, and that they stay hidden.
    Signatures,
    /// That too, and that one key has one link tag in a scope.
    Linking,
}

impl Scheme {
    /// Those whose features are on.
    pub fn all() -> impl Iterator<Item = Self> {
        SCHEMES.iter().copied().map(Self)
    }

    /// As in `--scheme` and in JSON files.
    pub fn name(self) -> &'static str {
        self.info().name
    }

    /// Whether it aims to resist a quantum computer.
    pub fn is_post_quantum(self) -> bool {
        self.info().post_quantum
    }

    /// The most members that a ring may have.
    pub fn max_members(self) -> usize {
        self.info().max_members
    }

    /// Whether [`Ring::prepare`](crate::Ring::prepare) makes its rings faster to verify against.
    pub fn prepares(self) -> bool {
        self.info().prepares
    }

    /// What an attacker can do, if the scheme is broken as published.
    pub fn flaw(self) -> Option<&'static str> {
        self.info().flaw.map(|flaw| flaw.attack)
    }

    /// Fails with [`Error::Broken`] if a known attack defeats `reliance`.
    pub fn check_sound(self, reliance: Reliance) -> Result<()> {
        match self.info().flaw {
            Some(flaw) if flaw.broken == Broken::Everything || reliance == Reliance::Linking => {
                Err(Error::Broken {
                    scheme: self.name(),
                    attack: flaw.attack,
                })
            }
            _ => Ok(()),
        }
    }

    /// Fails if it cannot link in this way.
    pub fn check_links_by(self, kind: LinkBy) -> Result<()> {
        match self.info().links_by.contains(&kind) {
            true => Ok(()),
            false => Err(SchemeError::UnsupportedScope(kind).into()),
        }
    }

    pub(crate) fn info(self) -> &'static Info {
        self.0.info()
    }

    pub(crate) fn with_id(id: u8) -> Result<Self> {
        let found = Self::all().find(|scheme| scheme.info().id == id);
        found.ok_or_else(|| Error::UnknownScheme(format!("number {id}")))
    }

    /// Those whose keys are also `algorithm`'s.
    pub(crate) fn taking(algorithm: ForeignKeys) -> impl Iterator<Item = Self> {
        Self::all().filter(move |scheme| scheme.info().foreign_keys == Some(algorithm))
    }
}

#[cfg(feature = "lattice")]
impl Default for Scheme {
    fn default() -> Self {
        Self(SCHEMES[0])
    }
}

impl FromStr for Scheme {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::all().find(|scheme| scheme.name() == name);
        found.ok_or_else(|| Error::UnknownScheme(quote_word(name)))
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.info().id == other.info().id
    }
}

impl Eq for Scheme {}

impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A scheme and, in `clsag`, a dimension: what all keys of one ring share.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct KeyType {
    pub(crate) scheme: Scheme,
    pub(crate) parameters: Parameters,
}

impl KeyType {
    /// An absent dimension is 1, where the scheme has any.
    pub fn new(scheme: Scheme, dimension: Option<u8>) -> Result<Self> {
        let parameters = scheme.info().parameters(dimension)?;
        Ok(Self { scheme, parameters })
    }

    /// Its scheme.
    pub fn scheme(self) -> Scheme {
        self.scheme
    }

    /// How many keys each member holds, in a scheme that has dimensions.
    pub fn dimension(self) -> Option<u8> {
        self.parameters.dimension()
    }

    pub(crate) fn of(header: &Header) -> Self {
        Self {
            scheme: Scheme(header.scheme),
            parameters: header.parameters,
        }
    }

    pub(crate) fn key_len(self) -> usize {
        self.scheme.0.key_len(self.parameters)
    }

    pub(crate) fn linking_len(self) -> usize {
        self.scheme.0.linking_len(self.parameters)
    }

    pub(crate) fn check_key(self, key: &[u8]) -> Result<()> {
        Ok(self.scheme.0.check_key(self.parameters, key)?)
    }

    /// The standard algorithm whose keys are keys of this type.
    pub(crate) fn foreign_keys(self) -> Option<ForeignKeys> {
        (self.scheme.info().foreign_keys).filter(|_| self == self.scheme.into())
    }

    /// Whether a key of this type, which came as `origin`'s if any, can be in a ring of `ring`.
    pub(crate) fn fits(self, origin: Option<ForeignKeys>, ring: Self) -> bool {
        self == ring || origin.is_some() && origin == ring.foreign_keys()
    }
}

impl From<Scheme> for KeyType {
    fn from(scheme: Scheme) -> Self {
        Self::new(scheme, None).expect("every scheme has default parameters")
    }
}

impl fmt::Display for KeyType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.dimension() {
            Some(dimension) => write!(f, "{} (dimension {dimension})", self.scheme),
            None => self.scheme.fmt(f),
        }
    }
}

/// Fails if `RINGSEAL_SIMD` is set, but names no vector path. The library itself takes such a
/// value for `portable`.
///
/// Internal to ringseal: this may change in any release.
#[doc(hidden)]
pub fn check_environment() -> Result<()> {
    let fault = Error::Usage("RINGSEAL_SIMD names no vector path");
    SimdLevel::requested().map(drop).ok_or(fault)
}
