//! Opening one ring, under `--ring-digest` and `--allow-broken`.

use std::path::Path;

use anyhow::Result;
use ringseal_core::{Reliance, Ring};

use crate::{context::Context, flags::DigestFlag, ui::At};

/// For `uses` passes over its keys. Reading them twice is cheaper than keeping them.
pub fn open_ring(
    cx: &Context,
    path: &Path,
    digests: &DigestFlag,
    reliance: Reliance,
    uses: usize,
) -> Result<Ring> {
    let ring = cx.inputs.open(path)?.read(Ring::read)?;
    let most = if uses > 1 { Ring::WORTH_CACHING } else { 0 };
    admit(cx, ring, digests, reliance)
        .and_then(|ring| ring.cached(most))
        .at(path)
}

/// A ring with its names, already held to its digest.
pub fn open_checked(cx: &Context, path: &Path, digests: &DigestFlag) -> Result<Ring> {
    let _progress = cx.console.progress("reading the ring", 0);
    let ring = open_ring(cx, path, digests, Reliance::Signatures, 1)?;
    ring.check().at(path).map(|()| ring)
}

pub(super) fn admit(
    cx: &Context,
    mut ring: Ring,
    digests: &DigestFlag,
    reliance: Reliance,
) -> ringseal_core::Result<Ring> {
    if !digests.ring_digest.is_empty() {
        ring.pin(&digests.ring_digest)?;
    }
    if !digests.prepared_digest.is_empty() {
        ring = ring.trust_prepared(&digests.prepared_digest)?;
    }
    cx.admit(ring.scheme(), reliance)?;
    Ok(match cx.allow_broken {
        true => ring.allow_broken(),
        false => ring,
    })
}
