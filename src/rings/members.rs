//! A `MEMBER` argument, which may name a key file.

use std::path::Path;

use anyhow::Result;
use ringseal_core::Selector;

use crate::context::Context;

pub fn selector(cx: &Context, member: &Path) -> Result<Selector> {
    Selector::of_argument(member, || cx.inputs.open(member)?.read(anyhow::Ok))
}
