//! A trustee's public key.

use std::{fmt, sync::Arc};

use ml_dsa::{EncodedVerifyingKey, MlDsa65, Signature, VerifyingKey};
use ringseal_core::{Hash, SchemeError, Source, extend::Cursor};
use x_wing::{ENCAPSULATION_KEY_SIZE, EncapsulationKey};

use crate::{
    error::{Result, malformed},
    kinds::{self, Code},
    names::{fault_of, fault_of_title},
    wire::{PREAMBLE_LEN, armoured, hash, preamble, put_counted, read_binary, take_text},
};

const MAX_NAME_LEN: usize = 255;
const VERIFYING_KEY_LEN: usize = 1952;
/// An X-Wing key is an ML-KEM-768 key of this length, and then an X25519 point.
const ML_KEM_KEY_LEN: usize = 1184;
pub(super) const SIGNATURE_CONTEXT: &[u8] = b"ringseal-1 election release";

/// A trustee's public key, made for the one election whose title it names.
#[derive(Clone)]
pub struct Trustee(Arc<Fields>);

struct Fields {
    label: Label,
    sealing: [u8; ENCAPSULATION_KEY_SIZE],
    verifying: [u8; VERIFYING_KEY_LEN],
    encapsulation: EncapsulationKey,
    /// A fixed multiple of the X25519 point, which is one for all the ways of writing that point.
    point: [u8; 32],
}

/// Whose key it is, and for which election.
#[derive(Debug, Clone)]
pub(super) struct Label {
    pub title: String,
    pub name: String,
}

impl Label {
    pub fn new(title: String, name: String) -> Result<Self, String> {
        let fault = fault_of_title(&title).or(fault_of("the trustee's name", &name, MAX_NAME_LEN));
        fault.map_or(Ok(Self { title, name }), Err)
    }

    pub fn put(&self, out: &mut Vec<u8>) {
        put_counted(out, &self.title);
        put_counted(out, &self.name);
    }

    pub fn take(cursor: &mut Cursor) -> ringseal_core::Result<Self> {
        Self::new(take_text(cursor)?, take_text(cursor)?).map_err(malformed)
    }
}

impl Trustee {
    /// Reads a file, armoured or binary.
    pub fn read(source: Source) -> Result<Self> {
        let bytes = read_binary(source, kinds::TRUSTEE_PUBLIC_KEY, u64::MAX)?;
        let mut cursor = Cursor(&bytes[PREAMBLE_LEN..]);
        let trustee = Self::take(&mut cursor)?;
        Ok(cursor.finish().map(|()| trustee)?)
    }

    /// [`Trustee::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The bytes of its file, which is armoured text.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut binary = preamble(Code::TrusteePublicKey);
        self.put(&mut binary);
        Ok(armoured(&binary)?)
    }

    /// What she calls herself. Only her fingerprint shows that the key is hers.
    pub fn name(&self) -> &str {
        &self.0.label.name
    }

    /// The title of the election that the key was made for.
    pub fn title(&self) -> &str {
        &self.0.label.title
    }

    /// Covers the title, the name and both keys. She announces it, and voters compare it.
    pub fn fingerprint(&self) -> Hash {
        let mut bytes = Vec::new();
        self.put(&mut bytes);
        hash("ringseal-1 election trustee", &bytes)
    }

    pub(super) fn new(
        label: Label,
        sealing: [u8; ENCAPSULATION_KEY_SIZE],
        verifying: [u8; VERIFYING_KEY_LEN],
    ) -> Result<Self, SchemeError> {
        let encapsulation = EncapsulationKey::try_from(&sealing[..])
            .map_err(|_| SchemeError::BadKey("the trustee's ML-KEM key is malformed"))?;
        let point = x25519_dalek::x25519([1; 32], *sealing.last_chunk().expect("it is longer"));
        if point == [0; 32] {
            return Err(SchemeError::BadKey(
                "the trustee's X25519 key has a small order",
            ));
        }
        Ok(Self(Arc::new(Fields {
            label,
            sealing,
            verifying,
            encapsulation,
            point,
        })))
    }

    pub(crate) fn put(&self, out: &mut Vec<u8>) {
        self.0.label.put(out);
        out.extend(self.0.sealing);
        out.extend(self.0.verifying);
    }

    pub(crate) fn take(cursor: &mut Cursor) -> ringseal_core::Result<Self> {
        Ok(Self::new(
            Label::take(cursor)?,
            *cursor.array()?,
            *cursor.array()?,
        )?)
    }

    /// One person behind two trustees would count twice towards the threshold.
    pub(crate) fn shares_a_key_with(&self, other: &Self) -> bool {
        let (one, other) = (&self.0, &other.0);
        one.sealing[..ML_KEM_KEY_LEN] == other.sealing[..ML_KEM_KEY_LEN]
            || one.point == other.point
            || one.verifying == other.verifying
    }

    pub(crate) fn encapsulation_key(&self) -> &EncapsulationKey {
        &self.0.encapsulation
    }

    pub(crate) fn signed(&self, message: &[u8], signature: &[u8]) -> bool {
        let key = VerifyingKey::decode(&EncodedVerifyingKey::<MlDsa65>::from(self.0.verifying));
        Signature::<MlDsa65>::try_from(signature)
            .is_ok_and(|signature| key.verify_with_context(message, SIGNATURE_CONTEXT, &signature))
    }
}

impl fmt::Debug for Trustee {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Trustee").field(&self.0.label).finish()
    }
}
