//! A trustee's secret key, and its file.

use std::fmt;

use ringseal_core::{
    Hash, Passphrase, Source,
    extend::{Cursor, Sealed},
};
use ringseal_scheme::internal::{Seed, ml_dsa, with_wiped_stack};
use x_wing::{DecapsulationKey, Decapsulator, KeyExport, KeyInit};
use zeroize::Zeroizing;

use super::{
    public::{Label, Purpose, Trustee},
    record::Record,
};
use crate::{
    error::{Error, Result},
    kinds::{self, Code},
    names::tidied,
    time::Time,
    wire::{Secret, Version, armour, preamble, read_binary},
};

/// More than a key's file takes, so that its buffer never moves and leaves a copy.
const FILE_CAPACITY: usize = 4096;
const STACK_USED: usize = 384 << 10;

/// A trustee's secret: a 32-byte seed, wiped on drop and never shown by `Debug`.
///
/// It gives her X-Wing keys, which a release or a skip gives away one at a time, and her ML-DSA-65
/// key, which stays secret. So it serves for one election only.
#[derive(Debug)]
pub struct TrusteeKey {
    label: Label,
    seed: Seed,
    record: Option<Record>,
}

impl TrusteeKey {
    /// Draws a new key for the trustee `name`, in the election that has this `title` and `closes` then.
    pub fn generate(name: &str, title: &str, closes: Time) -> Result<Self> {
        Ok(Self {
            label: Label::new(tidied(title), tidied(name), Some(closes))?,
            seed: Seed::generate()?,
            record: None,
        })
    }

    /// The half that she hands to the organiser.
    pub fn public_key(&self) -> Trustee {
        let public = |number| {
            let key = DecapsulationKey::new((&*self.sealing_seed(number)).into());
            key.encapsulation_key().to_bytes().into()
        };
        let (sealing, verifying) = with_wiped_stack::<STACK_USED, _>(|| {
            let sealing = (0..self.label.sealing_keys()).map(public).collect();
            (sealing, ml_dsa::public_key_65(&self.signing_seed()))
        });
        let verifying = verifying.try_into().expect("its length is fixed");
        Trustee::new(self.label.clone(), sealing, verifying)
            .expect("a key that was derived is well formed")
    }

    /// The key as its file holds it, encrypted if there is a `passphrase`. Only that can
    /// act on a box, since the file keeps the record.
    pub fn store(&self, passphrase: Option<&Passphrase>) -> Result<StoredTrusteeKey> {
        let kept = match passphrase {
            Some(passphrase) => {
                let start = start(Code::EncryptedTrusteeKey, &self.label);
                Kept::Encrypted(Sealed::seal(&start, &self.seed, passphrase)?)
            }
            None => Kept::Plain(self.seed.clone()),
        };
        Ok(StoredTrusteeKey {
            label: self.label.clone(),
            kept,
            record: self.record.clone(),
        })
    }

    /// The bytes of its file, which is armoured text, and encrypted if there is a `passphrase`.
    /// They are wiped on drop.
    pub fn to_bytes(&self, passphrase: Option<&Passphrase>) -> Result<Zeroizing<Vec<u8>>> {
        self.store(passphrase)?.to_bytes_with(self.record.as_ref())
    }

    /// The seed of her X-Wing key with this number.
    pub(crate) fn sealing_seed(&self, number: usize) -> Secret {
        match self.label.version() {
            Version::One => self.derive("trustee sealing", &[]),
            Version::Two => self.derive("trustee sealing", &[number as u8]),
        }
    }

    pub(crate) fn sign(&self, purpose: Purpose, message: &[u8]) -> Vec<u8> {
        with_wiped_stack::<STACK_USED, _>(|| {
            ml_dsa::sign_65(&self.signing_seed(), purpose.context(), message)
        })
    }

    fn signing_seed(&self) -> Secret {
        self.derive("trustee signing", &[])
    }

    fn derive(&self, purpose: &str, more: &[u8]) -> Secret {
        (self.label.version()).secret(purpose, &[self.seed.expose(), more])
    }
}

/// All of a key's file before its seed.
fn start(code: Code, label: &Label) -> Vec<u8> {
    let mut start = preamble(code, label.version());
    label.put(&mut start);
    start
}

/// A trustee's secret key as its file holds it, plain or encrypted, with the record of what it has done.
pub struct StoredTrusteeKey {
    label: Label,
    kept: Kept,
    pub(crate) record: Option<Record>,
}

enum Kept {
    Plain(Seed),
    Encrypted(Sealed),
}

impl StoredTrusteeKey {
    /// Reads a file, armoured or binary. It needs no passphrase.
    pub fn read(source: Source) -> Result<Self> {
        let bytes = read_binary(source, kinds::TRUSTEE_SECRET_KEY)?;
        let mut cursor = Cursor(&bytes);
        let (code, label) = (
            cursor.kind_byte()?,
            Label::take(Version::of(&bytes), &mut cursor)?,
        );
        let kept = match code == Code::EncryptedTrusteeKey as u8 {
            true => Kept::Encrypted(Sealed::from_binary(&mut cursor)?),
            false => Kept::Plain(Seed::from_bytes(cursor.array()?)),
        };
        let record = match cursor.0 {
            [] => None,
            _ => Some(Record::take(&mut cursor)?),
        };
        cursor.finish()?;
        Ok(Self {
            label,
            kept,
            record,
        })
    }

    /// [`StoredTrusteeKey::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The record lies outside the encryption. Whoever could remove it could also restore an older file.
    pub(crate) fn to_bytes_with(&self, record: Option<&Record>) -> Result<Zeroizing<Vec<u8>>> {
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
        record.inspect(|record| record.put(&mut binary));
        let mut text = Zeroizing::new(Vec::with_capacity(FILE_CAPACITY));
        armour(&binary, &mut text)?;
        Ok(text)
    }

    /// The digest of the box that it has released, if any.
    pub fn released_box(&self) -> Option<Hash> {
        let released = self.record.as_ref().filter(|record| record.has_released);
        released?.history.last().copied()
    }

    /// The box's digest after the close and after each step, as far as this key has acted on it.
    pub fn boxes(&self) -> &[Hash] {
        self.record.as_ref().map_or(&[], |record| &record.history)
    }

    /// When the election that the key was made for closes. A key of version 1 does not say.
    pub fn closes(&self) -> Option<Time> {
        self.label.closes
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
            record: self.record.clone(),
        })
    }
}

impl fmt::Debug for StoredTrusteeKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("StoredTrusteeKey(..)")
    }
}

#[cfg(test)]
mod tests {
    use ringseal_scheme::internal::testing::within_stack;

    use super::*;

    #[test]
    fn ml_dsa_stays_within_the_stack_that_is_wiped() {
        let (key, signature) = within_stack(STACK_USED, || {
            let key = ml_dsa::public_key_65(&[1; 32]);
            (key, ml_dsa::sign_65(&[1; 32], b"", b""))
        });
        assert!(ml_dsa::verify_65(
            &key.try_into().unwrap(),
            b"",
            b"",
            &signature
        ));
    }
}
