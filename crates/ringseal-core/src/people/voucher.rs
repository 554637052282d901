//! OpenSSH's signature on a public key's file, in the format of its PROTOCOL.sshsig.

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use memchr::memmem;
use ssh_key::{
    Algorithm, HashAlg, Signature, SshSig,
    encoding::{Decode, Decoder},
    public::KeyData,
};

use crate::{
    error::{Breach, Error, Result},
    format::text::squeezed,
    keys::PublicKey,
    kind::Form,
    shown::quote,
};

/// What `ssh-keygen -Y sign -n` must be given.
pub const NAMESPACE: &str = "ringseal";
const BEGIN: &[u8] = b"-----BEGINSSHSIGNATURE-----";
const END: &[u8] = b"-----ENDSSHSIGNATURE-----";
/// The least that OpenSSH takes, and the most that the `rsa` crate does.
const RSA_BITS: std::ops::RangeInclusive<u32> = 1024..=8192;
/// `ssh-key` knows the composite key only by the name that OpenSSH 10.6 gave it.
const OLD_ML_DSA: &[u8] = b"\0\0\0\x1fssh-mldsa44-ed25519@openssh.com";
const NEW_ML_DSA: &[u8] = b"\0\0\0\x13ssh-mldsa44-ed25519";

/// An SSH public key of any type. Equal keys compare equal, under whichever name they came.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SshKey(KeyData);

impl SshKey {
    pub fn from_blob(blob: &[u8]) -> Result<Self> {
        let key = decode(&with_new_name(blob));
        key.map(Self)
            .ok_or_else(|| Error::malformed("the SSH key is damaged or cut short"))
    }

    /// What `ssh-keygen -l` prints, but for a composite key, whose fingerprint covers its name.
    pub fn described(&self) -> String {
        match &self.0 {
            KeyData::MlDsa44Ed25519(_) => "an ML-DSA key".into(),
            KeyData::Certificate(_) => "a certificate".into(),
            key => format!("the SSH key {}", key.fingerprint(HashAlg::Sha256)),
        }
    }
}

fn with_new_name(blob: &[u8]) -> Vec<u8> {
    let renamed = blob.strip_prefix(OLD_ML_DSA);
    renamed.map_or_else(|| blob.into(), |rest| [NEW_ML_DSA, rest].concat())
}

fn decode<T: Decode>(bytes: &[u8]) -> Option<T> {
    let mut decoder = Decoder::from_bytes(bytes).ok()?;
    let value = T::decode(&mut decoder).ok()?;
    decoder.finish(value).ok()
}

/// A signature that has been parsed, and not yet verified.
pub struct Voucher(SshSig);

impl Voucher {
    /// The first voucher in a text, however it was wrapped or quoted.
    pub fn find(text: &[u8]) -> Result<Option<Self>> {
        let text = squeezed(text)?;
        let Some(start) = memmem::find(&text, BEGIN) else {
            return Ok(None);
        };
        let rest = &text[start + BEGIN.len()..];
        let blob = memmem::find(rest, END).and_then(|end| BASE64.decode(&rest[..end]).ok());
        let voucher = blob.and_then(|blob| Self::from_blob(&blob));
        let damaged = || refusal("the voucher is damaged or cut short".into());
        voucher.map(Some).ok_or_else(damaged)
    }

    /// The fields are taken one by one, since two of them may need [`with_new_name`].
    fn from_blob(blob: &[u8]) -> Option<Self> {
        let mut decoder = Decoder::from_bytes(blob.strip_prefix(b"SSHSIG\0\0\0\x01")?).ok()?;
        let mut field = || Vec::<u8>::decode(&mut decoder).ok();
        let (key, namespace, _reserved) = (field()?, field()?, field()?);
        let (hash, signature) = (field()?, field()?);
        let signature = SshSig::new(
            SshKey::from_blob(&key).ok()?.0,
            String::from_utf8(namespace).ok()?,
            str::from_utf8(&hash).ok()?.parse().ok()?,
            decode::<Signature>(&with_new_name(&signature))?,
        );
        decoder.finish(Self(signature.ok()?)).ok()
    }

    /// The key that it says made it.
    pub fn signer(&self) -> SshKey {
        SshKey(self.0.public_key().clone())
    }

    /// Checks that [`Voucher::signer`] signed a file that holds `key`, which was read from `file`.
    pub fn verify(&self, key: &PublicKey, file: &[u8]) -> Result<()> {
        let namespace = self.0.namespace();
        if namespace != NAMESPACE {
            return Err(refusal(format!(
                "its voucher is for the namespace {}: sign again with `-n {NAMESPACE}`",
                quote(namespace)
            )));
        }
        self.check_algorithm()?;
        let signer = ssh_key::PublicKey::from(self.0.public_key().clone());
        let signs = |text: &[u8]| signer.verify(namespace, text, &self.0).is_ok();
        if signs(file) || originals(key, file)?.iter().any(|text| signs(text)) {
            return Ok(());
        }
        Err(refusal(
            "its voucher is invalid: it was made for another key, or one of the two was changed"
                .into(),
        ))
    }

    fn check_algorithm(&self) -> Result<()> {
        let fault = match (self.0.public_key(), self.0.algorithm()) {
            (KeyData::Rsa(key), _) if !RSA_BITS.contains(&key.key_size()) => {
                "an RSA key that does not have 1,024 to 8,192 bits"
            }
            (_, Algorithm::Rsa { hash: None }) => "SHA-1, which OpenSSH refuses too",
            (_, Algorithm::Dsa | Algorithm::Other(_)) => "an algorithm that ringseal lacks",
            _ => return Ok(()),
        };
        Err(refusal(format!("its voucher was made with {fault}")))
    }
}

/// What the file may have been when it was signed: Git and mail change line ends, and a key that
/// was pasted has lost its layout. Each of these holds the same key.
fn originals(key: &PublicKey, file: &[u8]) -> Result<Vec<Vec<u8>>> {
    let mut originals = vec![key.to_bytes(Form::Binary)?];
    let (json, armor) = (key.to_bytes(Form::Json)?, key.to_bytes(Form::Armor)?);
    for text in [file, &json, &armor].into_iter().flat_map(str::from_utf8) {
        let text = text.replace("\r\n", "\n");
        let bare = text.trim_start_matches('\u{feff}').trim_end();
        for unix in [format!("{bare}\n"), bare.into()] {
            originals.push(unix.replace('\n', "\r\n").into());
            originals.push(unix.into());
        }
    }
    originals.sort_unstable();
    originals.dedup();
    Ok(originals)
}

fn refusal(detail: String) -> Error {
    Error::People(Breach::BadVoucher, detail)
}
