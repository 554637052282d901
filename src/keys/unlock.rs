//! Opening a secret key's file.

use std::path::Path;

use anyhow::Result;
use ringseal_core::{Form, KeyType, Reliance, SecretKey, StoredKey};

use super::passphrase::passphrase_for;
use crate::{
    context::Context,
    flags::{SignerFlags, UnlockFlag},
    ui::{At, Label},
};

const KEY_ROLE: &str = "the key file";
/// What a signer's messages call her key, whose path could name her.
pub const SIGNING_KEY: Label = Label::Role(KEY_ROLE);

/// A secret key's file, read but not yet decrypted.
pub struct KeyFile {
    label: Label,
    key: StoredKey,
}

impl KeyFile {
    /// One of ringseal's own, and its form.
    pub fn read_own(cx: &Context, path: &Path) -> Result<(Self, Form)> {
        let input = cx.inputs.open(path)?;
        let (key, form) = input.read_secret(&cx.console, StoredKey::read_own)?;
        let label = path.into();
        Ok((Self { label, key }, form))
    }

    /// Any key that can sign. No message shows its path, or its passphrase file's.
    pub fn read_for_signing(cx: &Context, path: &Path) -> Result<Self> {
        let input = cx.inputs.open_as(path, Some(KEY_ROLE))?;
        let key = input.read_secret(&cx.console, StoredKey::read)?;
        Ok(Self {
            label: SIGNING_KEY,
            key,
        })
    }

    /// Refuses, before any passphrase is asked for, a key that no member of such a ring can have.
    pub fn unlock_for(self, cx: &Context, flags: &SignerFlags, ring: KeyType) -> Result<SecretKey> {
        self.key.check_fits(ring).at(&self.label)?;
        let mut key = self.unlock(cx, &flags.unlock)?;
        if flags.lower_strength {
            key = key.allow_lower_strength();
        }
        key.check_strength().at(SIGNING_KEY).map(|()| key)
    }

    pub fn unlock(self, cx: &Context, flag: &UnlockFlag) -> Result<SecretKey> {
        if let Some(key_type) = self.key.key_type() {
            cx.admit(key_type.scheme(), Reliance::Signatures)?;
        }
        let mut progress = None;
        let unlocked = self.key.unlock(|| {
            let passphrase = passphrase_for(cx, flag, &self.label);
            progress = Some(cx.console.progress("decrypting", 0));
            passphrase
        });
        unlocked.at(&self.label)
    }
}
