//! Private keys as PKCS#8, in PEM or DER.

use pkcs8::{
    EncryptedPrivateKeyInfoRef, PrivateKeyInfoRef,
    der::{Decode, asn1::OctetStringRef},
    pkcs5::pbes2::Kdf,
};
use ringseal_scheme::internal::ForeignKeys;
use zeroize::Zeroizing;

use super::{
    key::{ForeignSecret, Unlocked, cannot_sign, damaged},
    pem::only_private_block,
    spki::algorithm_of,
};
use crate::{
    error::{Error, Result},
    format::sniff::{self, ML_DSA_KEY_LENS},
    memory::ensure_room,
};

const MAX_PBKDF2_ITERATIONS: u32 = 10_000_000;
const MAX_SCRYPT_WORK: u128 = 1 << 30;
/// Of an ML-DSA private key, by parameter set.
const EXPANDED_LENS: [usize; 3] = [2560, 4032, 4896];

pub fn secret_key(bytes: &[u8]) -> Result<ForeignSecret> {
    let der = match sniff::der(bytes).is_some() {
        true => Zeroizing::new(bytes.into()),
        false => match only_private_block(bytes)? {
            (label, der) if ["PRIVATEKEY", "ENCRYPTEDPRIVATEKEY"].contains(&&*label) => der?,
            _ => return Err(cannot_sign()),
        },
    };
    if let Ok(info) = PrivateKeyInfoRef::from_der(&der) {
        return unlocked(&info).map(ForeignSecret::Plain);
    }
    // The forms of RSA and EC keys from before PKCS#8 have a number or a string after their version.
    if let Some((_, [2, 1, _, 2 | 4, ..])) = sniff::sequence(&der) {
        return Err(cannot_sign());
    }
    check_costs(&der)?;
    let open = move |passphrase: &[u8]| {
        let encrypted = EncryptedPrivateKeyInfoRef::from_der(&der).map_err(damaged)?;
        let plain = (encrypted.decrypt(passphrase)).map_err(|_| Error::WrongPassphrase)?;
        let info = PrivateKeyInfoRef::from_der(plain.as_bytes());
        unlocked(&info.map_err(|_| Error::WrongPassphrase)?)
    };
    Ok(ForeignSecret::Encrypted {
        algorithm: None,
        open: Box::new(open),
    })
}

fn check_costs(der: &[u8]) -> Result<()> {
    let unreadable = || {
        let advice = "the key is damaged, or encrypted in an old way: if OpenSSL reads it, \
                      encrypt it again with `openssl pkey -in KEY -aes256 -out NEW`";
        Error::Malformed(advice.into())
    };
    let encrypted = EncryptedPrivateKeyInfoRef::from_der(der).map_err(|_| unreadable())?;
    let parameters = encrypted.encryption_algorithm.pbes2();
    match &parameters.ok_or_else(unreadable)?.kdf {
        Kdf::Pbkdf2(costs) if costs.iteration_count <= MAX_PBKDF2_ITERATIONS => return Ok(()),
        Kdf::Scrypt(costs) => {
            let blocks =
                u128::from(costs.cost_parameter) * u128::from(costs.parallelization.max(1));
            let work = 128 * u128::from(costs.block_size) * blocks;
            if work <= MAX_SCRYPT_WORK {
                return ensure_room(work as usize);
            }
        }
        _ => {}
    }
    Err(Error::Limit(
        "the key's cost is above the limit of 10,000,000 PBKDF2 iterations or 1 GiB of scrypt: \
         encrypt it again with `openssl pkey -in KEY -aes256 -out NEW`",
    ))
}

fn unlocked(info: &PrivateKeyInfoRef) -> Result<Unlocked> {
    let (algorithm, set) = algorithm_of(info.algorithm.oid)
        .map_err(|what| Error::Unsupported(format!("the key is {what}, so it cannot sign")))?;
    let (seed, expanded) = match (algorithm, info.private_key.as_bytes()) {
        (ForeignKeys::Ed25519, [0x04, 32, seed @ ..]) => return Unlocked::new(algorithm, seed),
        (ForeignKeys::Ed25519, _) => return Err(damaged(())),
        (ForeignKeys::MlDsa, private) => seed_and_expanded(private, set.into())?,
    };
    let Unlocked { seed, mut stated } = Unlocked::new(algorithm, seed)?;
    if let Some(public) = &info.public_key {
        stated.public = public.raw_bytes().into();
    }
    if let Some(expanded) = expanded {
        // Between `ρ` and `tr` lies a secret.
        let start = expanded.get(..128).ok_or_else(|| damaged(()))?;
        stated.expanded = [&start[..32], &start[64..]].concat();
    }
    let seed = seed.in_parameter_set(set);
    Ok(Unlocked { seed, stated })
}

/// RFC 9881, section 6, has the seed, the seed and the expanded key, or the expanded key alone.
fn seed_and_expanded(private: &[u8], set: usize) -> Result<(&[u8], Option<&[u8]>)> {
    let both = <Vec<&OctetStringRef>>::from_der(private).unwrap_or_default();
    let unwrapped = <&OctetStringRef>::from_der(private).map_or(private, OctetStringRef::as_bytes);
    // liboqs puts the public key after the expanded one.
    let seedless = [0, ML_DSA_KEY_LENS[set]].map(|public| EXPANDED_LENS[set] + public);
    let refusal = match (private, &both[..]) {
        // OpenSSL can write the seed bare, and Bouncy Castle 1.79 wraps it as an OCTET STRING.
        (seed, _) if seed.len() == 32 => return Ok((seed, None)),
        ([0x80 | 0x04, 32, seed @ ..], _) => return Ok((seed, None)),
        (_, [seed, expanded]) => return Ok((seed.as_bytes(), Some(expanded.as_bytes()))),
        _ if seedless.contains(&unwrapped.len()) => {
            "this ML-DSA key was stored without its seed, which a ring signature needs and nothing \
             can recover: make a new key"
        }
        _ => {
            "this ML-DSA key is not laid out as RFC 9881 says, so it is damaged or follows an early \
             draft: export it again with a later release of the program that made it"
        }
    };
    Err(Error::Unsupported(refusal.into()))
}
