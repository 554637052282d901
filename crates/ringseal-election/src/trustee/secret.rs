//! A trustee's secret key, and its file.

use std::fmt;

use ml_dsa::{ExpandedSigningKey, MlDsa65};
use ringseal_core::{
    Costs, Hash, Passphrase, Source,
    extend::{Cursor, Sealed},
};
use ringseal_scheme::internal::{Seed, with_wiped_stack};
use x_wing::{DecapsulationKey, Decapsulator, KeyExport, KeyInit};
use zeroize::Zeroizing;

use super::public::{Label, SIGNATURE_CONTEXT, Trustee};
use crate::{
    error::{Error, Result},
    kinds::{self, Code},
    names::tidied,
    wire::{armour, preamble, read_binary, take_hash},
};

/// More than a key's file takes, so that its buffer never moves and leaves a copy.
const FILE_CAPACITY: usize = 4096;
const STACK_USED: usize = 384 << 10;

/// A trustee's secret: a 32-byte seed, wiped on drop and never shown by `Debug`.
///
/// It gives her X-Wing key, which her release publishes, and her ML-DSA-65 key, which stays secret.
/// So it serves for one election only.
pub struct TrusteeKey {
    label: Label,
    seed: Seed,
    released: Option<Released>,
}

/// What a key's file records of its one release.
#[derive(Clone, Copy)]
pub(crate) struct Released {
    pub election: Hash,
    pub ballot_box: Hash,
    /// Her fingerprint, which an encrypted key does not give otherwise.
    pub trustee: Hash,
}

impl TrusteeKey {
    /// Draws a new key for the trustee `name`, in the election that has this `title`.
    pub fn generate(name: &str, title: &str) -> Result<Self> {
        let label = Label::new(tidied(title), tidied(name));
        Ok(Self {
            label: label.map_err(|detail| Error::BadElection { line: None, detail })?,
            seed: Seed::generate()?,
            released: None,
        })
    }

    /// The half that she hands to the organiser.
    pub fn public_key(&self) -> Trustee {
        let (sealing, verifying) = with_wiped_stack::<STACK_USED, _>(|| {
            let sealing = DecapsulationKey::new((&*self.sealing_seed()).into());
            let verifying = self.signing_key().verifying_key().encode();
            (sealing.encapsulation_key().to_bytes(), verifying)
        });
        Trustee::new(self.label.clone(), sealing.into(), verifying.into())
            .expect("a key that was derived is well formed")
    }

    /// The key as its file holds it, encrypted if there is a `passphrase`. Only that can
    /// [release](StoredTrusteeKey::release) a box, since the file keeps the record.
    pub fn store(&self, passphrase: Option<&Passphrase>) -> Result<StoredTrusteeKey> {
        let kept = match passphrase {
            Some(passphrase) => {
                let start = start(Code::EncryptedTrusteeKey, &self.label);
                Kept::Encrypted(Sealed::seal(
                    &start,
                    &self.seed,
                    passphrase,
                    Costs::default(),
                )?)
            }
            None => Kept::Plain(self.seed.clone()),
        };
        Ok(StoredTrusteeKey {
            label: self.label.clone(),
            kept,
            released: self.released,
        })
    }

    /// The bytes of its file, which is armoured text, and encrypted if there is a `passphrase`.
    /// They are wiped on drop.
    pub fn to_bytes(&self, passphrase: Option<&Passphrase>) -> Result<Zeroizing<Vec<u8>>> {
        self.store(passphrase)?.to_bytes_with(self.released)
    }

    pub(crate) fn sealing_seed(&self) -> Zeroizing<[u8; 32]> {
        self.derive("ringseal-1 election trustee sealing")
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Vec<u8> {
        with_wiped_stack::<STACK_USED, _>(|| {
            let signature = self
                .signing_key()
                .sign_deterministic(message, SIGNATURE_CONTEXT);
            signature.expect("the context is short").encode().to_vec()
        })
    }

    fn signing_key(&self) -> ExpandedSigningKey<MlDsa65> {
        ExpandedSigningKey::from_seed((&*self.derive("ringseal-1 election trustee signing")).into())
    }

    fn derive(&self, context: &str) -> Zeroizing<[u8; 32]> {
        let mut hasher = Zeroizing::new(blake3::Hasher::new_derive_key(context));
        Zeroizing::new(hasher.update(self.seed.expose()).finalize().into())
    }
}

/// All of a key's file before its seed.
fn start(code: Code, label: &Label) -> Vec<u8> {
    let mut start = preamble(code);
    label.put(&mut start);
    start
}

/// A trustee's secret key as its file holds it, plain or encrypted, with the record of its release.
pub struct StoredTrusteeKey {
    label: Label,
    kept: Kept,
    pub(crate) released: Option<Released>,
}

enum Kept {
    Plain(Seed),
    Encrypted(Sealed),
}

impl StoredTrusteeKey {
    /// Reads a file, armoured or binary. It needs no passphrase.
    pub fn read(source: Source) -> Result<Self> {
        let bytes = read_binary(source, kinds::TRUSTEE_SECRET_KEY, u64::MAX)?;
        let mut cursor = Cursor(&bytes);
        let (code, label) = (cursor.kind_byte()?, Label::take(&mut cursor)?);
        let kept = match code == Code::EncryptedTrusteeKey as u8 {
            true => Kept::Encrypted(Sealed::from_binary(&mut cursor)?),
            false => Kept::Plain(Seed::from_bytes(cursor.array()?)),
        };
        let released = match cursor.0 {
            [] => None,
            _ => Some(Released {
                election: take_hash(&mut cursor)?,
                ballot_box: take_hash(&mut cursor)?,
                trustee: take_hash(&mut cursor)?,
            }),
        };
        cursor.finish()?;
        Ok(Self {
            label,
            kept,
            released,
        })
    }

    /// [`StoredTrusteeKey::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The record lies outside the encryption. Whoever could remove it could also restore an older file.
    pub(crate) fn to_bytes_with(&self, released: Option<Released>) -> Result<Zeroizing<Vec<u8>>> {
        let mut binary = Zeroizing::new(Vec::with_capacity(FILE_CAPACITY));
        match &self.kept {
            Kept::Plain(seed) => {
                binary.extend(start(Code::TrusteeSecretKey, &self.label));
                binary.extend(seed.expose());
            }
            Kept::Encrypted(sealed) => {
                binary.extend(sealed.to_binary(&start(Code::EncryptedTrusteeKey, &self.label)));
            }
        }
        if let Some(it) = released {
            binary.extend([it.election.0, it.ballot_box.0, it.trustee.0].as_flattened());
        }
        let mut text = Zeroizing::new(Vec::with_capacity(FILE_CAPACITY));
        armour(&binary, &mut text)?;
        Ok(text)
    }

    /// The digest of the box that it has released, if any.
    pub fn released_box(&self) -> Option<Hash> {
        self.released.map(|it| it.ballot_box)
    }

    /// The trustee's name.
    pub fn name(&self) -> &str {
        &self.label.name
    }

    /// The title of the election that the key was made for.
    pub fn title(&self) -> &str {
        &self.label.title
    }

    /// Whether [`StoredTrusteeKey::unlock`] will ask for a passphrase.
    pub fn is_encrypted(&self) -> bool {
        matches!(self.kept, Kept::Encrypted(_))
    }

    /// Opens the key, and calls `passphrase` only if it is encrypted.
    pub fn unlock<E: From<Error>>(
        &self,
        passphrase: impl FnOnce() -> Result<Passphrase, E>,
    ) -> Result<TrusteeKey, E> {
        let label = self.label.clone();
        let seed = match &self.kept {
            Kept::Plain(seed) => seed.clone(),
            Kept::Encrypted(sealed) => {
                let start = start(Code::EncryptedTrusteeKey, &label);
                sealed.open(&start, &passphrase()?).map_err(Error::from)?
            }
        };
        Ok(TrusteeKey {
            label,
            seed,
            released: self.released,
        })
    }
}

impl fmt::Debug for TrusteeKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("TrusteeKey(..)")
    }
}

impl fmt::Debug for StoredTrusteeKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StoredTrusteeKey(..)")
    }
}
