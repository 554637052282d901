//! `ringseal keygen`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};
use ringseal_core::{Document, Fingerprint, KeyType, Passphrase, Reliance, Scheme, SecretKey};

use crate::{
    context::Context,
    files::{Staged, Syncing, directory_of, sync_file_system},
    flags::{WriteFlags, scheme_parser},
    keys::{NewPassphraseFlags, PairFiles},
    process::Uninterrupted,
    threads,
    ui::{At, Exit},
};

/// From this many new keys on, they are made on all threads and sent to the disk together.
const MANY: usize = 32;
/// Ctrl-C waits for at most this many plain keys to be written.
const AT_ONCE: usize = 1024;

/// Make a key pair: NAME.key, which is secret, and NAME.pub
///
/// At a terminal it asks for a passphrase, unless --no-passphrase, --count, -q or --json is given.
/// Without a passphrase the secret key is not encrypted.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal keygen alice
  ringseal keygen voter --count 100")]
pub struct Keygen {
    /// The files' name, without an extension
    name: PathBuf,
    /// The signature scheme
    #[arg(long, value_parser = scheme_parser(), default_value = Scheme::default().name())]
    scheme: Scheme,
    /// How many keys each member holds, in clsag: 1 to 16 [default: 1]
    #[arg(long, value_name = "D")]
    dimension: Option<u8>,
    /// Make N pairs: NAME-0001 and so on
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1 << 22))]
    count: Option<u32>,
    #[command(flatten)]
    passphrase: NewPassphraseFlags,
    /// Restore the key whose seed, 64 hex digits, is in this file
    #[arg(long, value_name = "FILE", conflicts_with = "count")]
    seed_file: Option<PathBuf>,
    #[command(flatten)]
    write: WriteFlags,
}

/// What all the keys of one run share.
struct Recipe {
    key_type: KeyType,
    restored: Option<SecretKey>,
    passphrase: Option<Passphrase>,
    syncing: Syncing,
}

impl Keygen {
    pub fn run(self, cx: &Context) -> Result<Exit> {
        cx.admit(self.scheme, Reliance::Signatures)?;
        let key_type = KeyType::new(self.scheme, self.dimension)?;
        let count = self.count.unwrap_or(1);
        let read_seed = |path: &Path| {
            let input = cx.inputs.open(path)?;
            input.read(|source| SecretKey::from_seed_text(key_type, &source.small()?))
        };
        let restored = self.seed_file.as_deref().map(read_seed).transpose()?;
        // Refuse before asking for anything or writing anything.
        for number in 1..=count {
            self.files(number)?.outputs(cx)?;
        }
        let passphrase = self.passphrase.get(cx, self.count.is_none())?;
        let encrypted = passphrase.is_some();

        // Only a file that replaces another must be on the disk before it takes its name.
        let syncing = match count < MANY as u32 || self.write.force {
            true => Syncing::Now,
            false => Syncing::ByCaller,
        };
        let recipe = Recipe {
            key_type,
            restored,
            passphrase,
            syncing,
        };
        let progress = cx.console.progress("making keys", count.into());
        let numbers: Vec<_> = (1..=count).collect();
        let mut fingerprints = Vec::with_capacity(numbers.len());
        for numbers in numbers.chunks(if encrypted { MANY } else { AT_ONCE }) {
            let _no_half_pairs = Uninterrupted::new();
            let made: Result<Vec<_>> = threads::map(numbers, MANY, |number| {
                progress.advance(1);
                self.make(cx, *number, &recipe)
            });
            fingerprints.extend(made?);
        }
        if syncing == Syncing::ByCaller {
            sync_file_system(directory_of(&self.name)).at(&self.name)?;
        }
        drop(progress);

        for (number, fingerprint) in (1..).zip(fingerprints) {
            let (mut json, text) = self.files(number)?.report(fingerprint, encrypted);
            json["scheme"] = self.scheme.name().into();
            cx.report(self.scheme, json, || text);
        }
        if count == 1 {
            cx.console.advise(self.files(1)?.advice(encrypted));
        } else if !encrypted {
            cx.console
                .advise("The .key files are secret, and are not encrypted.");
        }
        Ok(Exit::Yes)
    }

    fn files(&self, number: u32) -> Result<PairFiles> {
        let width = self.count.map(|count| count.to_string().len().max(4));
        let infix = width.map_or(String::new(), |width| format!("-{number:0width$}"));
        PairFiles::new(&self.name, &infix, self.write.force)
    }

    /// Writes one pair, and returns its fingerprint. A string for each of many keys would fragment
    /// the heap, by kilobytes a key.
    fn make(&self, cx: &Context, number: u32, recipe: &Recipe) -> Result<Fingerprint> {
        let key =
            (recipe.restored.clone()).map_or_else(|| SecretKey::generate(recipe.key_type), Ok)?;
        let public = key.public_key()?;
        let fingerprint = public.fingerprint();
        let secret = Document::SecretKey(key.store(recipe.passphrase.as_ref())?);

        let [secret_output, public_output] = self.files(number)?.outputs(cx)?;
        let (form, sync) = (self.write.format, recipe.syncing);
        let secret = secret_output.stage(&secret, form, sync)?;
        let public = public_output.stage(&Document::PublicKey(public), form, sync)?;
        Staged::commit_pair(secret, public)?;
        Ok(fingerprint)
    }
}
