//! Reading the key files of `ring build` and `ring add`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use ringseal_core::{Error, KeySet, Reliance, Ring, RingBuilder, SchemeError, Search};

use crate::{context::Context, flags::SeveralKeysFlag, threads, ui::At};

/// Fewer files are read faster than threads start.
const FILES_WORTH_THREADS: usize = 256;

#[derive(Args)]
pub struct KeyPaths {
    /// Public keys, certificates, lists of OpenSSH keys, saved mail, other rings, and directories
    #[arg(value_name = "PATH", required_unless_present = "people")]
    pub paths: Vec<PathBuf>,
    /// Take the keys in subdirectories too
    #[arg(long)]
    pub recursive: bool,
    /// Take a key that is in several files once, under its least name
    #[arg(long)]
    pub dedupe: bool,
    /// Leave out other tools' keys that the scheme cannot take, that have expired or that OpenSSH rejects
    #[arg(long)]
    pub skip_unsupported: bool,
    #[command(flatten)]
    pub several: SeveralKeysFlag,
}

impl KeyPaths {
    /// Adds the keys to `builder`, and makes the ring. One run lists every fault.
    pub fn build(&self, cx: &Context, builder: RingBuilder) -> Result<Ring> {
        let mut builder = builder
            .dedupe(self.dedupe)
            .skip_unsupported(self.skip_unsupported)
            .allow_several_keys(self.several.allow_several_keys);
        let Search { files, errors } = Search::run(&self.paths, self.recursive);
        let mut errors: Vec<_> = errors.into_iter().map(anyhow::Error::from).collect();
        let progress = cx.console.progress("reading keys", files.len() as u64);
        let read: Vec<_> = threads::map(&files, FILES_WORTH_THREADS, |(path, found)| {
            progress.advance(1);
            match found {
                None => cx
                    .inputs
                    .open(path)?
                    .read(|source| KeySet::read(path, source)),
                Some(found) if found.is_taken() => {
                    cx.inputs.open(path)?.read(|source| found.read(source))
                }
                // It is no input, so it may be the ring that the output replaces.
                Some(found) => found.open(path).at(path),
            }
        });
        drop(files);
        for outcome in read {
            match outcome {
                Ok(keys) => builder.add(keys),
                Err(error) => errors.push(error),
            }
        }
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
