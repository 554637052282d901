//! The rings that a repeated `-r` names.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{Origin, Pin, Reliance, Shelf};

use super::open::admit;
use crate::{
    context::Context,
    files::{is_dash, is_directory},
    flags::DigestFlag,
    threads,
    ui::{Code, Failure},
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
        cx.console.warn_all(shelf.check()?);
        Ok(shelf)
    }
}

fn add_directory(cx: &Context, shelf: &mut Shelf, directory: &Path) -> Result<()> {
    let mut opened = Vec::new();
    if !shelf.add_directory(directory, &mut opened)? {
        bail!(Failure::new(Code::NotFound, "the directory holds no ring").at(directory));
    }
    opened.iter().try_for_each(|path| cx.inputs.include(path))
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
