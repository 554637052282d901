//! The private key file that `ssh-keygen` writes (`PROTOCOL.key` in OpenSSH's source).
//!
//! `ssh-key` supplies the ciphers and bcrypt. Its own parser knows no ML-DSA key, and refuses the
//! whole block of padding that PuTTYgen may write.

use ringseal_scheme::internal::ForeignKeys;
use ssh_key::{Cipher, Kdf, cipher::Tag};
use zeroize::Zeroizing;

use super::{
    key::{ForeignKey, ForeignSecret, SSH_ED25519, Unlocked, cannot_sign, damaged},
    pem::only_private_block,
    ssh_wire::{key_of_blob, number, string},
};
use crate::{
    error::{Error, Result},
    format::text::holds,
};

const MAGIC: &[u8] = b"openssh-key-v1\0";
/// 128 times what `ssh-keygen` 9.2 uses. The format's own limit would take hours.
const MAX_BCRYPT_ROUNDS: u32 = 2048;

pub fn parse(bytes: &[u8]) -> Result<ForeignSecret> {
    let file = only_private_block(bytes)?.1?;
    let mut rest = file.strip_prefix(MAGIC).ok_or_else(|| damaged(()))?;
    let cipher = Cipher::new(str::from_utf8(string(&mut rest)?).map_err(damaged)?);
    let cipher = cipher.map_err(|_| old_cipher("not one that ringseal has"))?;
    let kdf = match (string(&mut rest)?, string(&mut rest)?) {
        (b"none", _) => Kdf::None,
        (b"bcrypt", mut options) => Kdf::Bcrypt {
            salt: string(&mut options)?.into(),
            rounds: number(&mut options)?,
        },
        _ => return Err(damaged(())),
    };
    let count = number(&mut rest)?;
    let blob = string(&mut rest).map_err(damaged)?;
    let private = Zeroizing::new(string(&mut rest).map_err(damaged)?.to_vec());
    let tag = Tag::try_from(rest).ok().filter(|_| cipher.has_tag());
    if count != 1 || rest.len() != tag.map_or(0, |tag| tag.len()) {
        return Err(damaged(()));
    }
    let public = key_of_blob(blob)?.ok_or_else(cannot_sign)?;
    match (cipher, &kdf) {
        (Cipher::None, _) => return unlocked(&private, &public).map(ForeignSecret::Plain),
        (Cipher::TdesCbc, _) => return Err(old_cipher("3DES")),
        (_, Kdf::Bcrypt { rounds, .. }) if *rounds > MAX_BCRYPT_ROUNDS => {
            return Err(Error::Limit(
                "the key's bcrypt cost is above the limit of 2048 rounds: \
                 lower it with `ssh-keygen -p -a 100 -f KEY`",
            ));
        }
        _ => {}
    }
    let algorithm = Some(public.algorithm);
    let open = move |passphrase: &[u8]| {
        let (key, iv) = kdf.derive_key_and_iv(cipher, passphrase).map_err(damaged)?;
        let mut plain = private.clone();
        let decrypted = cipher.decrypt(&key, &iv, &mut plain, tag);
        // The plain text starts with one random number, twice.
        match decrypted.is_ok() && plain.get(..4) == plain.get(4..8) {
            true => unlocked(&plain, &public),
            false => Err(Error::WrongPassphrase),
        }
    };
    let open = Box::new(open);
    Ok(ForeignSecret::Encrypted { algorithm, open })
}

fn old_cipher(which: &str) -> Error {
    Error::Unsupported(format!(
        "its cipher is {which}: encrypt it again with `ssh-keygen -p -f KEY`"
    ))
}

/// Reads the private section, which starts with a check and repeats the public key.
fn unlocked(private: &[u8], public: &ForeignKey) -> Result<Unlocked> {
    let mut rest = private.get(8..).ok_or_else(|| damaged(()))?;
    let [_key_type, repeated, secret, _comment] = [(); 4].map(|()| string(&mut rest));
    let (seed, second) = secret?.split_at_checked(32).ok_or_else(|| damaged(()))?;
    let is_padded = (1..=u8::MAX).take(rest.len()).eq(rest.iter().copied());
    if repeated? != public.whole || second.len() != 32 || !is_padded {
        return Err(damaged(()));
    }
    let mut key = Unlocked::new(public.algorithm, seed)?;
    if public.algorithm == ForeignKeys::MlDsa {
        key.stated.public.clone_from(&public.whole);
    }
    Ok(key)
}

/// Advises converting only a key that could then sign.
pub fn refuse_putty(bytes: &[u8]) -> Error {
    let start = &bytes[..bytes.len().min(64)];
    if !holds(start, format!(": {SSH_ED25519}")) {
        return Error::Unsupported(format!("this is a PuTTY key (.ppk), and {}", cannot_sign()));
    }
    let advice = "this is a PuTTY key (.ppk): convert it with \
                  `puttygen KEY.ppk -O private-openssh-new -o KEY`, or in PuTTYgen with \
                  Conversions, Export OpenSSH key";
    Error::Unsupported(advice.into())
}
