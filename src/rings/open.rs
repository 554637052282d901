//! The rings that `-r` names.

use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::Args;
use ringseal_format::internal::{Document, Kind, NamedRing};
use ringseal_scheme::{
    Error, LinkBy,
    internal::{Info, Ring},
};

use crate::{
    args::DigestFlag,
    context::{Context, Need},
    files::{Contents, has_extension, is_dash, is_hidden},
    ui::{At, Code, Failure, Label, Result},
};

/// How often a command will go through the keys. Reading them twice is cheaper than keeping them.
#[derive(Clone, Copy)]
pub enum Passes {
    Few,
    Many,
}

impl Passes {
    /// The most bytes of keys worth holding in memory, where they are hashed only once.
    fn memory(self) -> u64 {
        match self {
            Self::Few => 0,
            Self::Many => 16 << 20,
        }
    }
}

pub struct OpenRing {
    pub ring: Ring,
    pub label: Label,
}

impl OpenRing {
    pub fn open(
        cx: &Context,
        path: &Path,
        digests: &DigestFlag,
        need: Need,
        passes: Passes,
    ) -> Result<Self> {
        Self::read(cx, path, passes)?.admit(cx, digests, need)
    }

    fn read(cx: &Context, path: &Path, passes: Passes) -> Result<Self> {
        let ring = match cx.inputs.open(path)?.contents(Kind::Ring)? {
            Contents::BinaryRing(stored) => stored.into_ring(passes.memory()),
            contents => contents.parse().and_then(|document| match document {
                Document::Ring(named) => Ok(named.ring),
                other => Err(other.instead_of(Kind::Ring)),
            }),
        };
        Ok(Self {
            ring: ring.at(path)?,
            label: path.into(),
        })
    }

    fn admit(self, cx: &Context, digests: &DigestFlag, need: Need) -> Result<Self> {
        admit(cx, &self.ring, digests, need).at(&self.label)?;
        Ok(self)
    }

    pub fn info(&self) -> &'static Info {
        self.ring.header().scheme.info()
    }

    pub fn check_links_by(&self, kind: LinkBy) -> Result<()> {
        if self.info().links_by.contains(&kind) {
            return Ok(());
        }
        Err(Error::UnsupportedScope(kind)).at(&self.label)
    }
}

/// A ring with its names, already checked against its digest.
pub fn open_named(cx: &Context, path: &Path, digests: &DigestFlag) -> Result<NamedRing> {
    let _progress = cx.console.progress("reading the ring", 0);
    let named = cx.inputs.open(path)?.named_ring()?;
    admit(cx, &named.ring, digests, Need::Signatures).at(path)?;
    Ok(named)
}

fn admit(cx: &Context, ring: &Ring, digests: &DigestFlag, need: Need) -> Result<()> {
    let (allowed, digest) = (&digests.ring_digest, ring.header().digest);
    if !allowed.is_empty() && ring.prepared().is_some() {
        let detail = "a prepared ring cannot be checked against --ring-digest";
        return Err(Failure::new(Code::RingDigest, detail).hint(
            "prepare your own from the plain ring, with `ringseal ring prepare --ring-digest`",
        ));
    }
    if !allowed.is_empty() && !allowed.contains(&digest) {
        let detail = format!("the ring's digest is {digest}, which --ring-digest does not allow");
        return Err(Failure::new(Code::RingDigest, detail)
            .hint("this is not the ring that was announced: get that one"));
    }
    cx.admit(ring.header().scheme.info(), need)
}

#[derive(Args)]
pub struct RingsFlags {
    /// The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)
    #[arg(short, long, value_name = "RING", required = true)]
    ring: Vec<PathBuf>,
    #[command(flatten)]
    digests: DigestFlag,
}

impl RingsFlags {
    pub fn open(&self, cx: &Context, need: Need, passes: Passes) -> Result<Vec<OpenRing>> {
        let mut rings = Vec::new();
        for path in &self.ring {
            if !is_dash(path) && path.is_dir() {
                rings.extend(read_directory(cx, path)?);
            } else {
                rings.push(OpenRing::read(cx, path, passes)?);
            }
        }
        rings
            .into_iter()
            .map(|ring| ring.admit(cx, &self.digests, need))
            .collect()
    }
}

/// Rings are known by their content. Only a file named as a ring has to be one.
fn read_directory(cx: &Context, directory: &Path) -> Result<Vec<OpenRing>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(directory).at(directory)? {
        let entry = entry.at(directory)?;
        if !is_hidden(&entry.file_name()) && entry.path().is_file() {
            paths.push(entry.path());
        }
    }
    paths.sort();
    let mut rings = Vec::new();
    for path in paths {
        match OpenRing::read(cx, &path, Passes::Few) {
            Ok(ring) => rings.push(ring),
            Err(failure) if has_extension(&path, "ring") => return Err(failure),
            Err(failure) if failure.code == Code::WrongKind => {}
            Err(failure) if failure.code == Code::Malformed && !has_extension(&path, "json") => {}
            Err(failure) => cx.console.warn(format!("skipped {failure}")),
        }
    }
    if rings.is_empty() {
        return Err(Failure::new(Code::NotFound, "the directory holds no ring").at(directory));
    }
    Ok(rings)
}
