//! Reading the key files of `ring build` and `ring add`, and naming those that are left out.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use ringseal_core::{
    Error, FileName, ForeignFile, KeySet, Reliance, Ring, RingBuilder, SchemeError, Source,
    Warning, WarningCode, counted,
};

use super::search::Search;
use crate::{
    context::Context,
    files::{has_extension, is_hidden},
    threads,
    ui::At,
};

/// Fewer files are read faster than threads start.
const FILES_WORTH_THREADS: usize = 256;
/// A larger file that is not named as a key is not searched for one.
const MAX_STRAY_LEN: u64 = 1 << 20;

#[derive(Args)]
pub struct KeyPaths {
    /// Public key files, directories of *.pub files, other rings, and lists of OpenSSH keys
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Search subdirectories too
    #[arg(long)]
    recursive: bool,
    /// Take a repeated key once, under its least name
    #[arg(long)]
    dedupe: bool,
    /// Leave out other tools' keys of types that the scheme cannot take, and cert-authority lines
    #[arg(long)]
    skip_unsupported: bool,
}

impl KeyPaths {
    /// Adds the keys to `builder`, and makes the ring. One run lists every fault.
    pub fn build(&self, cx: &Context, builder: RingBuilder) -> Result<Ring> {
        let mut builder = builder
            .dedupe(self.dedupe)
            .skip_unsupported(self.skip_unsupported);
        let mut search = Search::run(&self.paths, self.recursive);
        warn_of_unsearched(cx, &search);
        let mut errors = std::mem::take(&mut search.errors);

        let progress = cx
            .console
            .progress("reading keys", search.files.len() as u64);
        let read: Vec<_> = threads::map(&search.files, FILES_WORTH_THREADS, |(path, is_named)| {
            progress.advance(1);
            cx.inputs
                .open(path)?
                .read(|source| match !is_named && is_falcon_key(&source) {
                    true => Ok(None),
                    false => KeySet::read(path, source).map(Some),
                })
        });
        for ((path, _), outcome) in search.files.into_iter().zip(read) {
            match outcome {
                Ok(Some(keys)) => builder.add(keys),
                Ok(None) => left_out(cx, &path, "it is a Falcon key, and cannot join a ring"),
                Err(error) => errors.push(error),
            }
        }
        add_strays(cx, &mut builder, &search.others)?;
        if let Some(key_type) = builder.key_type() {
            cx.admit(key_type.scheme(), Reliance::Signatures)?;
        }

        let built = builder.build(|warning| cx.console.warn(warning));
        // Too few keys is no news where some could not be read.
        let is_too_few = matches!(
            built,
            Err(Error::NoKeys(_) | Error::Scheme(SchemeError::RingSize { members: 0 | 1, .. }))
        );
        match built {
            Ok(ring) => return cx.console.fail_all(errors).map(|()| ring),
            Err(_) if is_too_few && !errors.is_empty() => {}
            Err(error) => errors.push(error.into()),
        }
        Err(cx.console.fail_all(errors).expect_err("there is an error"))
    }
}

fn is_falcon_key(source: &Source) -> bool {
    ringseal_falcon::PublicKey::from_bytes(source.start()).is_ok()
}

fn left_out(cx: &Context, path: &Path, why: &str) {
    (cx.console).warn(Warning::new(WarningCode::LeftOut, format!("left out: {why}")).about(path));
}

/// One warning for all that the search did not open.
fn warn_of_unsearched(cx: &Context, search: &Search) {
    let secrets = search.secret_keys.iter().min().map(|example| {
        let (files, example) = (
            counted(search.secret_keys.len(), "*.key file"),
            FileName::new(example),
        );
        format!("{files} such as {example}: secret keys belong with their owners")
    });
    let folders: Vec<_> = search
        .below
        .iter()
        .map(|folder| FileName::new(folder).to_string())
        .collect();
    let folders = (!folders.is_empty()).then(|| {
        format!(
            "the key files in {}: let them in with --recursive",
            folders.join(", ")
        )
    });
    let skipped: Vec<_> = secrets.into_iter().chain(folders).collect();
    if !skipped.is_empty() {
        (cx.console).warn(Warning::new(
            WarningCode::LeftOut,
            format!("skipped {}", skipped.join("; and ")),
        ));
    }
}

/// Looks into the files that are not named `*.pub`. Taking them would change the digest that a
/// folder has always given, so they are only named. OpenSSL's ML-DSA keys are the exception: they
/// are `*.pem` or `*.der`, and join a ring of their own kind.
fn add_strays(cx: &Context, builder: &mut RingBuilder, paths: &[PathBuf]) -> Result<()> {
    let read: Result<Vec<_>> = threads::map(paths, FILES_WORTH_THREADS, |path| {
        if path
            .metadata()
            .is_ok_and(|found| found.len() > MAX_STRAY_LEN)
        {
            return Ok(None);
        }
        let read = |source: Source| Ok((source.foreign_file()?, KeySet::read(path, source)?));
        match Source::open(path).and_then(read) {
            Err(cause) if Error::is_system(&cause) => Err(cause).at(path),
            Err(Error::Unconverted(advice)) => {
                left_out(cx, path, advice);
                Ok(None)
            }
            outcome => Ok(outcome
                .ok()
                .filter(|(_, keys)| keys.keys() > 0 && !keys.is_ring())),
        }
    });
    for (path, (foreign, keys)) in paths
        .iter()
        .zip(read?)
        .filter_map(|(path, read)| Some((path, read?)))
    {
        let is_hidden = path.file_name().is_some_and(is_hidden);
        let is_pem = foreign == Some(ForeignFile::PemPublic)
            && ["pem", "der"].iter().any(|end| has_extension(path, end));
        if is_pem && !is_hidden && builder.would_take(&keys) {
            // It is an input now, which no output may replace.
            cx.inputs.open(path)?;
            builder.add(keys);
        } else {
            left_out(
                cx,
                path,
                "it holds a public key: to let it in, name it as an argument, or rename it NAME.pub",
            );
        }
    }
    Ok(())
}
