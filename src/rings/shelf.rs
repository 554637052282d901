//! The rings that a repeated `-r` names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{Error, Origin, Pin, Reliance, Shelf, Source};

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
            let origin = match input.is_regular() {
                true => Origin::Named,
                false => Origin::Stream,
            };
            input.read(|source| shelf.add(path, Ok(source), origin))?;
        }
        for warning in shelf.check()? {
            cx.console.warn(warning);
        }
        Ok(shelf)
    }
}

fn add_directory(cx: &Context, shelf: &mut Shelf, directory: &Path) -> Result<()> {
    let (mut paths, mut has_ring) = (Vec::new(), false);
    for entry in fs::read_dir(directory).at(directory)? {
        let name = entry.at(directory)?.file_name();
        paths.extend((!is_hidden(&name)).then(|| directory.join(name)));
    }
    paths.sort();
    for path in &paths {
        has_ring |= add_found(cx, shelf, path).or_else(|error| {
            let cause = error
                .downcast()
                .or_else(|io| io.downcast().map(Error::Io))?;
            anyhow::Ok(shelf.add(path, Err(cause), Origin::Found)?)
        })?;
    }
    if !has_ring {
        bail!(Failure::new(Code::NotFound, "the directory holds no ring").at(directory));
    }
    Ok(())
}

/// Says whether it may be a ring. A dangling link that is named as one is a ring that cannot be read.
fn add_found(cx: &Context, shelf: &mut Shelf, path: &Path) -> Result<bool> {
    let is_file =
        kind_at(path)?.map_or(has_extension(path, "ring"), |kind| kind == EntryKind::File);
    let add = |source: Source| shelf.add(path, Ok(source), Origin::Found);
    Ok(is_file && cx.inputs.open(path)?.read(add)?)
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
