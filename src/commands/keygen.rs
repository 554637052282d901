//! `ringseal keygen`.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, value_parser};
use ringseal_core::{
    Document, FileName, Fingerprint, KeyType, Passphrase, Reliance, Scheme, SecretKey,
};
use serde_json::json;

use crate::{
    context::Context,
    files::{
        Output, Staged, Syncing, Target, check_key_name, directory_of, sync_file_system,
        with_suffix,
    },
    flags::{WriteFlags, scheme_parser},
    keys::{ask_new_passphrase, read_passphrase},
    process::Uninterrupted,
    threads,
    ui::{At, Exit},
};

/// From this many new keys on, they are made on all threads and sent to the disk together.
const MANY: usize = 32;
/// Ctrl-C waits for at most this many plain keys to be written.
const AT_ONCE: usize = 1024;
const EXTENSIONS: [&str; 2] = [".key", ".pub"];

/// Make a key pair: NAME.key, which is secret, and NAME.pub
///
/// Without --passphrase or --passphrase-file the secret key is not encrypted.
#[derive(Args)]
#[command(after_help = "\
Example:
  ringseal keygen alice --passphrase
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
    /// Ask for a passphrase, and encrypt the key with it
    #[arg(long, conflicts_with = "passphrase_file")]
    passphrase: bool,
    /// Encrypt the key with the passphrase in this file
    #[arg(long, value_name = "FILE")]
    passphrase_file: Option<PathBuf>,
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
        let names = self.names()?;
        let read_seed = |path: &Path| {
            SecretKey::from_seed_text(key_type, &cx.inputs.open(path)?.small()?).at(path)
        };
        let restored = self.seed_file.as_deref().map(read_seed).transpose()?;
        let from_file = |path: &Path| read_passphrase(cx, path, None);
        let mut passphrase = self.passphrase_file.as_deref().map(from_file).transpose()?;
        // Refuse before asking for anything or writing anything.
        for name in &names {
            self.outputs(cx, name)?;
        }
        if self.passphrase {
            passphrase = Some(ask_new_passphrase("give it with --passphrase-file")?);
        }

        // Only a file that replaces another must be on the disk before it takes its name.
        let syncing = match names.len() < MANY || self.write.force {
            true => Syncing::Now,
            false => Syncing::ByCaller,
        };
        let recipe = Recipe {
            key_type,
            restored,
            passphrase,
            syncing,
        };
        let progress = cx.console.progress("making keys", names.len() as u64);
        let mut fingerprints = Vec::with_capacity(names.len());
        for names in names.chunks(if recipe.passphrase.is_some() {
            MANY
        } else {
            AT_ONCE
        }) {
            let _no_half_pairs = Uninterrupted::new();
            let made: Result<Vec<_>> = threads::map(names, MANY, |name| {
                progress.advance(1);
                self.make(cx, name, &recipe)
            });
            fingerprints.extend(made?);
        }
        if syncing == Syncing::ByCaller {
            sync_file_system(directory_of(&self.name)).at(&self.name)?;
        }
        drop(progress);

        for (name, fingerprint) in names.iter().zip(fingerprints) {
            let [secret, public] = EXTENSIONS.map(|end| FileName::new(with_suffix(name, end)));
            let json = json!({
                "secret_key": secret, "public_key": public, "scheme": self.scheme.name(),
                "fingerprint": fingerprint, "encrypted": recipe.passphrase.is_some(),
            });
            cx.report(self.scheme, json, || {
                format!("wrote {secret} and {public}, fingerprint {fingerprint}")
            });
        }
        Ok(Exit::Yes)
    }

    fn names(&self) -> Result<Vec<PathBuf>> {
        check_key_name(&self.name)?;
        let Some(count) = self.count else {
            return Ok(vec![self.name.clone()]);
        };
        let width = count.to_string().len().max(4);
        Ok((1..=count)
            .map(|n| with_suffix(&self.name, &format!("-{n:0width$}")))
            .collect())
    }

    fn outputs(&self, cx: &Context, name: &Path) -> Result<[Output; 2]> {
        let [secret, public] = EXTENSIONS.map(|end| {
            cx.output(Target {
                derived: true,
                ..Target::new(&with_suffix(name, end), self.write.force)
            })
        });
        Ok([secret?, public?])
    }

    /// Writes one pair, and returns its fingerprint. A string for each of many keys would fragment
    /// the heap, by kilobytes a key.
    fn make(&self, cx: &Context, name: &Path, recipe: &Recipe) -> Result<Fingerprint> {
        let key =
            (recipe.restored.clone()).map_or_else(|| SecretKey::generate(recipe.key_type), Ok)?;
        let public = key.public_key()?;
        let fingerprint = public.fingerprint();
        let secret = Document::SecretKey(key.store(recipe.passphrase.as_ref())?);

        // Both are written before either is put in place, so that a full disk leaves no half pair.
        let [secret_output, public_output] = self.outputs(cx, name)?;
        let (form, sync) = (self.write.format, recipe.syncing);
        let secret = secret_output.stage(&secret, form, sync)?;
        let public = public_output.stage(&Document::PublicKey(public), form, sync)?;
        Staged::commit_pair(secret, public)?;
        Ok(fingerprint)
    }
}
