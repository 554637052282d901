//! Signing.

use rand::CryptoRng;
use ringseal_scheme::{
    Error as SchemeError, LinkTag, MessageDigest, Scope,
    internal::{NO_PROGRESS, Statement, classify, declassified, entropy, with_wiped_stack},
};
use zeroize::Zeroizing;

use crate::{
    error::{Error, Result},
    keys::{SecretKey, seed_of},
    memory::copied,
    message::Message,
    ring::Ring,
    scheme::Reliance,
    signature::{Signature, from_parts},
};

/// More than hashing a seed uses.
const WIPED_STACK: usize = 32 << 10;

/// What a signer may choose besides the ring, the message and the scope.
#[derive(Default)]
pub struct SignOptions<'a> {
    rng: Option<&'a mut dyn CryptoRng>,
    progress: Option<&'a (dyn Fn(u64, u64) + Sync)>,
}

impl<'a> SignOptions<'a> {
    /// Draws from `rng` and not from the system. What it gives is hashed with the key's seed and
    /// with all that is signed, so a weak or repeated one does not give the key away.
    pub fn rng(self, rng: &'a mut dyn CryptoRng) -> Self {
        let rng = Some(rng);
        Self { rng, ..self }
    }

    /// Has a slow scheme tell `progress` the steps done and the steps in all, from any thread.
    pub fn progress(self, progress: &'a (dyn Fn(u64, u64) + Sync)) -> Self {
        let progress = Some(progress);
        Self { progress, ..self }
    }

    /// The same options for one signature, after which they serve for another.
    pub fn reborrow(&mut self) -> SignOptions<'_> {
        SignOptions {
            rng: self.rng.as_mut().map(|rng| &mut **rng as _),
            progress: self.progress,
        }
    }

    fn fresh(&mut self) -> Result<Zeroizing<[u8; 32]>> {
        let mut fresh = Zeroizing::new([0; 32]);
        match &mut self.rng {
            Some(rng) => rng.fill_bytes(&mut *fresh),
            None => fresh = entropy()?,
        }
        classify(&mut *fresh);
        Ok(fresh)
    }
}

impl SecretKey {
    /// Signs `message` as some member of `ring`, and verifies the result.
    ///
    /// Fails with [`Error::NotMember`] if this key is not in the ring. For [`Scope::none`], the
    /// signature gets a scope of its own: verify it under [`Pin::Unlinkable`](crate::Pin::Unlinkable).
    pub fn sign(&self, ring: &Ring, message: &[u8], scope: &Scope) -> Result<Signature> {
        self.sign_digest(
            ring,
            MessageDigest::of(message),
            scope,
            SignOptions::default(),
        )
    }

    /// [`SecretKey::sign`] for a message of any size: see [`MessageDigest::of_reader`].
    pub fn sign_digest(
        &self,
        ring: &Ring,
        message: MessageDigest,
        scope: &Scope,
        mut options: SignOptions,
    ) -> Result<Signature> {
        ring.check_sound(Reliance::Signatures)?;
        ring.scheme().check_links_by(scope.link_by())?;
        let (signer, fresh) = (self.signer(ring.key_type())?, options.fresh()?);
        self.check_strength()?;
        let scope = match scope.nonce() {
            Some(drawn) => self.unlinkable_scope(drawn, &fresh, ring, message),
            None => scope.clone(),
        };
        let statement = Statement { scope, message };
        let progress = options.progress.unwrap_or(NO_PROGRESS);
        match signer.sign_with(&ring.keys, &statement, &fresh, progress) {
            Ok(proof) => Ok(from_parts(ring.scheme(), ring.digest(), statement, proof)),
            Err(SchemeError::NotMember) => Err(Error::NotMember("not a member of the ring".into())),
            Err(cause) => Err(cause.into()),
        }
    }

    /// A scope that differs for each key, ring and message even where the random bytes repeat, as in
    /// a restored virtual machine. One scope twice would link the two signatures.
    fn unlinkable_scope(
        &self,
        drawn: &[u8; 32],
        fresh: &[u8; 32],
        ring: &Ring,
        message: MessageDigest,
    ) -> Scope {
        let (seed, ring) = (seed_of(self).expose(), ring.digest());
        let nonce = with_wiped_stack::<WIPED_STACK, [u8; 32]>(|| {
            let mut hasher = blake3::Hasher::new_derive_key("ringseal-1 unlinkable scope");
            for part in [seed, drawn, fresh, ring.as_bytes(), message.as_bytes()] {
                hasher.update(part);
            }
            hasher.finalize().into()
        });
        // The signature shows its scope.
        Scope::from_nonce(declassified(nonce))
    }

    /// Signs a message of at most 4 MiB, and attaches it. In [`Form::Armor`](crate::Form::Armor) the
    /// two are one text that can be pasted anywhere.
    pub fn sign_attached(
        &self,
        ring: &Ring,
        message: &[u8],
        scope: &Scope,
        options: SignOptions,
    ) -> Result<Signature> {
        Message::check_attachable(message.len())?;
        let signature = self.sign_digest(ring, MessageDigest::of(message), scope, options)?;
        Ok(Signature {
            attached: Some(copied(message)?),
            ..signature
        })
    }

    /// The tag that this key's signature would verify to, so that a voter can find her own ballot.
    /// Whoever is shown it can find her ballot too.
    pub fn link_tag(&self, ring: &Ring, message: MessageDigest, scope: &Scope) -> Result<LinkTag> {
        ring.check_sound(Reliance::Linking)?;
        let (signer, scope) = (self.signer(ring.key_type())?, scope.clone());
        Ok(signer.link_tag(ring.keys.header(), &Statement { scope, message }))
    }
}
