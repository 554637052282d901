//! The rings that a repeated `-r` names.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{Error, Origin, Pin, Reliance, Shelf};

use super::open::admit;
use crate::{
    context::Context,
    files::{EntryKind, has_extension, is_dash, is_directory, is_hidden, kind_at},
    flags::DigestFlag,
    threads,
    ui::{At, Code, Failure},
};

#[derive(Args)]
pub struct RingsFlags {
    /// The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)
    #[arg(short, long, value_name = "RING", required = true)]
    ring: Vec<PathBuf>,
    #[command(flatten)]
    digests: DigestFlag,
}

impl RingsFlags {
    pub fn open<'a>(&'a self, cx: &'a Context, reliance: Reliance, pin: Pin) -> Result<Shelf<'a>> {
        let mut shelf = Shelf::new(pin, move |ring| admit(cx, ring, &self.digests, reliance));
        for path in &self.ring {
            if !is_dash(path) && is_directory(path)? {
                add_directory(cx, &mut shelf, path)?;
                continue;
            }
            let input = cx.inputs.open(path)?;
            let origin = if input.is_regular() {
                Origin::Named
            } else {
                Origin::Stream
            };
            input.read(|source| shelf.add(path, Ok(source), origin))?;
        }
        shelf
            .check()?
            .into_iter()
            .for_each(|warning| cx.console.warn(warning));
        Ok(shelf)
    }
}

fn add_directory(cx: &Context, shelf: &mut Shelf, directory: &Path) -> Result<()> {
    let names = fs::read_dir(directory).and_then(|entries| {
        entries
            .map(|entry| Ok(entry?.file_name()))
            .collect::<io::Result<Vec<_>>>()
    });
    let (mut names, mut has_ring) = (names.at(directory)?, false);
    names.sort();
    for name in names.iter().filter(|name| !is_hidden(name)) {
        let path = &directory.join(name);
        let added = kind_at(path).and_then(|kind| {
            // A dangling link that is named as a ring is one that cannot be read.
            match kind.map_or(has_extension(path, "ring"), |kind| kind == EntryKind::File) {
                true => (cx.inputs.open(path)?)
                    .read(|source| shelf.add(path, Ok(source), Origin::Found)),
                false => Ok(false),
            }
        });
        has_ring |= added.or_else(|error| {
            let cause =
                (error.downcast::<Error>()).or_else(|error| error.downcast().map(Error::Io))?;
            anyhow::Ok(shelf.add(path, Err(cause), Origin::Found)?)
        })?;
    }
    if !has_ring {
        bail!(Failure::new(Code::NotFound, "the directory holds no ring").at(directory));
    }
    Ok(())
}

/// Runs `work` with its progress shown, and on all threads if it may have to prepare a ring.
pub fn verifying<'a, T: Send>(
    cx: &Context,
    shelf: &mut Shelf<'a>,
    work: impl FnOnce(&mut Shelf<'a>) -> T + Send,
) -> T {
    let _progress = cx.console.progress("verifying", 0);
    threads::install_if(shelf.prepares(), || work(shelf))
}
