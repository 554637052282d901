//! A `MEMBER` argument, which may name a key file.

use std::path::Path;

use anyhow::Result;
use ringseal_core::{MemberArgument, Selector};

use crate::{context::Context, files::is_regular_file};

pub fn selector(cx: &Context, member: &Path) -> Result<Selector> {
    let argument = MemberArgument::parse(member)?;
    match argument.names_file(|| is_regular_file(member))? {
        true => cx.inputs.open(member)?.read(|source| argument.read(source)),
        false => Ok(argument.into()),
    }
}
