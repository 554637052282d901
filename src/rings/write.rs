//! The last step of every command that makes a ring.

use ringseal_format::internal::{Document, Form, KeyType, NamedRing};
use serde_json::json;

use crate::{
    context::Context,
    files::{Replaces, Target},
    ui::{PathText, Result},
};

/// Writes a ring, prepared if `prepare`, and reports it.
pub fn write_ring(
    cx: &Context,
    mut named: NamedRing,
    prepare: bool,
    target: Target,
    form: Option<Form>,
) -> Result<()> {
    let (header, file) = (*named.ring.header(), PathText::new(target.path));
    let output = Target {
        replaces: Replaces::Ring(header.digest),
        ..target
    }
    .claim(cx)?;
    if prepare {
        let _progress = cx.console.progress("preparing", 0);
        let prepared = header
            .scheme
            .prepare(&named.ring, ringseal_scheme::internal::NO_PROGRESS)?;
        named.ring = named.ring.with_prepared(prepared);
    }
    {
        let _progress = cx.console.progress("writing", 0);
        output.write(&Document::Ring(named), form)?;
    }
    let (info, members, digest) = (
        header.scheme.info(),
        header.members,
        header.digest.to_string(),
    );
    let json = json!({"file": file, "scheme": info.name, "members": members, "digest": digest, "prepared": prepare});
    let prepared = if prepare { "prepared " } else { "" };
    let key_type = KeyType::from(&header);
    cx.report(info, json, || {
        format!("{file}: {prepared}{key_type} ring of {members} members, digest {digest}")
    });
    Ok(())
}
