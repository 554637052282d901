//! A ring in memory or in its file, and the rules on which rings may be used.

use std::{
    fmt,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use ringseal_scheme::{
    Error as SchemeError, RingDigest,
    internal::{self as seam, ForeignKeys, Statement, Verifier},
};
use sha2::{Digest, Sha256};

use super::names::Names;
use crate::{
    error::{Error, Result},
    foreign::SSH_ED25519,
    format::{StoredNames, StoredRing},
    hash::Hash,
    keys::Fingerprint,
    scheme::{KeyType, Reliance, Scheme},
};

/// A set of two or more public keys, each with a name.
///
/// Clones are cheap, and share the keys and the work done on them, so one ring can serve many
/// threads and any number of signatures.
#[derive(Clone)]
pub struct Ring {
    /// All that a scheme sees. It has the prepared data only once that is trusted.
    pub(crate) keys: seam::Ring,
    /// The prepared data of its file, trusted or not.
    pub(super) prepared: Option<Arc<[u8]>>,
    names: Arc<NameStore>,
    checking: Arc<Checking>,
    pub(crate) allows_broken: bool,
}

struct NameStore {
    /// Set once the keys have been held to the digest, since only then is memory spent on names.
    loaded: OnceLock<Names>,
    stored: Option<StoredNames>,
}

#[derive(Default)]
struct Checking {
    verifier: OnceLock<Arc<dyn Verifier>>,
    /// The verifier has held the keys to the digest.
    confirmed: AtomicBool,
}

impl Ring {
    /// The most bytes of keys that are worth [keeping in memory](Ring::cached) for many signatures.
    pub const WORTH_CACHING: u64 = 16 << 20;

    pub(crate) fn checked(keys: seam::Ring, names: Names) -> Self {
        Self::with(keys, names.into(), None)
    }

    pub(super) fn stored(StoredRing { keys, names }: StoredRing) -> Self {
        Self::with(keys, OnceLock::new(), Some(names))
    }

    fn with(keys: seam::Ring, loaded: OnceLock<Names>, stored: Option<StoredNames>) -> Self {
        Self {
            prepared: keys.prepared().map(Arc::from),
            keys: keys.without_prepared(),
            names: Arc::new(NameStore { loaded, stored }),
            checking: Arc::default(),
            allows_broken: false,
        }
    }

    /// Names the scheme and the set of keys, whatever their order or names.
    ///
    /// For a ring from [`Ring::read`] this is what its file states. Each use of its keys holds them
    /// to it, and so does [`Ring::check`].
    pub fn digest(&self) -> RingDigest {
        self.keys.header().digest
    }

    /// How many members it has.
    pub fn members(&self) -> usize {
        self.keys.header().members
    }

    /// What all its keys are.
    pub fn key_type(&self) -> KeyType {
        KeyType::of(self.keys.header())
    }

    /// The ring decides the scheme, so no signature can talk a verifier into a weaker one.
    pub fn scheme(&self) -> Scheme {
        self.key_type().scheme()
    }

    /// Whether it holds data from [`Ring::prepare`]. What was read from a file is used only after
    /// [`Ring::trust_prepared`].
    pub fn is_prepared(&self) -> bool {
        self.prepared.is_some()
    }

    fn trusts_prepared(&self) -> bool {
        self.keys.prepared().is_some()
    }

    /// Names its prepared data, with all else that a verifier believes without reading the keys.
    /// Preparing the same keys gives the same digest anywhere.
    pub fn prepared_digest(&self) -> Option<Hash> {
        let mut hasher = blake3::Hasher::new_derive_key("ringseal-1 prepared ring");
        hasher.update(&[self.scheme().info().id]);
        hasher.update(&(self.members() as u32).to_le_bytes());
        hasher.update(self.digest().as_bytes());
        hasher.update(self.prepared.as_ref()?);
        Some(Hash(hasher.finalize().into()))
    }

    /// Uses its prepared data in place of its keys, or fails unless its
    /// [prepared digest](Ring::prepared_digest) is among `allowed`.
    ///
    /// That data decides who can sign, so take the digest from your own [`Ring::prepare`], or from
    /// someone whom you trust, and never from the file.
    pub fn trust_prepared(&self, allowed: &[Hash]) -> Result<Self> {
        match self.prepared.as_ref().zip(self.prepared_digest()) {
            Some((prepared, digest)) if allowed.contains(&digest) => {
                Ok(self.with_keys(self.keys.clone().with_prepared(prepared.to_vec())))
            }
            _ => Err(Error::PreparedNotPinned),
        }
    }

    /// Fails unless its digest is among `allowed`.
    pub fn pin(&self, allowed: &[RingDigest]) -> Result<()> {
        match allowed.contains(&self.digest()) {
            true => Ok(()),
            false => Err(Error::NotPinned(self.digest())),
        }
    }

    /// Lets it be used in ways that a known attack on its scheme defeats.
    pub fn allow_broken(self) -> Self {
        let allows_broken = true;
        Self {
            allows_broken,
            ..self
        }
    }

    /// Fails if its scheme is broken for `reliance`, unless that was [allowed](Ring::allow_broken).
    pub fn check_sound(&self, reliance: Reliance) -> Result<()> {
        match self.allows_broken {
            true => Ok(()),
            false => self.scheme().check_sound(reliance),
        }
    }

    /// Reads all of its file, and holds the keys to their count, order and digest.
    pub fn check(&self) -> Result<()> {
        self.names().map(drop)
    }

    /// [`Ring::check`] without the names, in little memory. Trusted prepared data stands in for
    /// the keys.
    pub fn check_keys(&self) -> Result<()> {
        match self.trusts_prepared() {
            true => Ok(()),
            false => Ok(self.keys.pass(&mut |_| Ok(()))?),
        }
    }

    pub(super) fn names(&self) -> Result<&Names> {
        let NameStore { loaded, stored } = &*self.names;
        if let (None, Some(stored)) = (loaded.get(), stored) {
            self.keys.pass(&mut |_| Ok(()))?;
            let names = Names::from_binary(stored.read()?, self.members())?;
            loaded.get_or_init(|| names);
        }
        Ok(loaded.get().expect("names are loaded or stored"))
    }

    /// Loads a streamed ring's keys if they take at most `most` bytes, so that they are hashed once
    /// and not at each use. Under trusted prepared data it loads none, since verifying reads none.
    pub fn cached(self, most: u64) -> Result<Self> {
        let header = *self.keys.header();
        let len = header.members as u64 * header.key_len() as u64;
        if len > most || self.trusts_prepared() || self.names.stored.is_none() {
            return Ok(self);
        }
        Ok(self.with_keys(self.keys.loaded()?))
    }

    fn with_keys(&self, keys: seam::Ring) -> Self {
        Self {
            keys,
            checking: Arc::default(),
            ..self.clone()
        }
    }

    /// Does the work that all verifiers share, in a scheme that [has any](Scheme::prepares).
    /// `progress` is told the steps done and the steps in all.
    ///
    /// The result trusts its own data. Keep its [digest](Ring::prepared_digest) to use its file.
    pub fn prepare(&self, progress: &(dyn Fn(u64, u64) + Sync)) -> Result<Self> {
        let plain = self.keys.clone().without_prepared();
        let prepared = self.scheme().0.prepare(&plain, progress)?;
        Ok(Self {
            prepared: Some(prepared[..].into()),
            ..self.with_keys(plain.with_prepared(prepared))
        })
    }

    /// Gives `each` every member, in the order of their keys. It [checks](Ring::check) the ring first.
    pub fn for_each_member<E: From<Error>>(
        &self,
        mut each: impl FnMut(Member) -> Result<(), E>,
    ) -> Result<(), E> {
        let key_type = self.key_type();
        let (key_len, mut names) = (key_type.key_len(), self.names()?.iter());
        let mut outcome = Ok(());
        let passed = self.keys.pass(&mut |block| {
            let mut members = block.chunks_exact(key_len).zip(&mut names);
            outcome = members.try_for_each(|(key, name)| {
                each(Member {
                    name,
                    key,
                    key_type,
                })
            });
            // Any error ends the pass, and `outcome` then takes its place.
            outcome
                .as_ref()
                .copied()
                .map_err(|_| SchemeError::NotMember)
        });
        outcome?;
        Ok(passed.map_err(Error::from)?)
    }

    /// Does the work that all proofs share. No lock is held meanwhile, since the work may itself
    /// run on a pool whose threads come here.
    pub(crate) fn verifier(&self) -> Result<&dyn Verifier> {
        let slot = &self.checking.verifier;
        if slot.get().is_none() {
            // A scheme's verifier would prepare on this thread alone.
            let keys = match self.scheme().prepares() && !self.trusts_prepared() {
                true => self.prepare(seam::NO_PROGRESS)?.keys,
                false => self.keys.clone(),
            };
            let verifier = self.scheme().0.verifier(&keys)?;
            slot.get_or_init(|| verifier);
        }
        Ok(&**slot.get().expect("it was just set"))
    }

    pub(crate) fn verify_proofs(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<seam::Verdict>> {
        let verdicts = self.verifier()?.verify(batch)?;
        self.checking.confirmed.store(true, Relaxed);
        Ok(verdicts)
    }

    /// Fails if the ring is damaged. A damaged ring must not pass for a signer's fault.
    pub(crate) fn confirm(&self) -> Result<()> {
        match self.checking.confirmed.load(Relaxed) {
            true => Ok(()),
            false => self.verify_proofs(&[]).map(drop),
        }
    }
}

impl fmt::Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.keys.fmt(f)
    }
}

/// A ring whose keys lie in another kind of file. It has no names, so it cannot be listed or written.
pub fn nameless(keys: seam::Ring) -> Ring {
    Ring::checked(keys, Names::default())
}

/// The keys as the schemes take them.
pub fn keys_of(ring: &Ring) -> &seam::Ring {
    &ring.keys
}

/// Does the work that all proofs share, so that the threads which then verify do not each do it.
pub fn start_verifier(ring: &Ring) -> Result<()> {
    ring.verifier().map(drop)
}

/// One member of a ring.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct Member<'a> {
    /// A label that nothing authenticates.
    pub name: &'a str,
    /// The bytes of her key.
    pub key: &'a [u8],
    key_type: KeyType,
}

impl Member<'_> {
    /// The fingerprint of her key.
    pub fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(self.key)
    }

    /// What `ssh-keygen -l` prints for her key, in a ring whose keys can be `ssh-ed25519`.
    pub fn ssh_fingerprint(&self) -> Option<String> {
        let mut hash = Sha256::new();
        for field in [SSH_ED25519.as_bytes(), self.key] {
            hash.update((field.len() as u32).to_be_bytes());
            hash.update(field);
        }
        let is_ed25519 = self.key_type.foreign_keys() == Some(ForeignKeys::Ed25519);
        is_ed25519.then(|| format!("SHA256:{}", STANDARD_NO_PAD.encode(hash.finalize())))
    }
}
