//! Reading a call's options. Each set refuses unknown names, since a misspelt `scope` would
//! otherwise accept any scope.

use ringseal_core::{Form, Hash, Kind, Pin};
use serde::{Deserialize, de::DeserializeOwned};

use crate::failure::{Failure, Result};

pub fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    // By way of a value, so that the message names no line of JSON that the caller never wrote.
    let options = serde_json::from_str(json).and_then(serde_json::from_value);
    options.map_err(|cause| Failure::usage(format_args!("bad options: {cause}")))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Scoped {
    scope: Option<String>,
    link_by: Option<String>,
}

pub fn pin(json: &str) -> Result<Pin> {
    let Scoped { scope, link_by } = parse(json)?;
    Ok(Pin::from_names(link_by.as_deref(), scope.as_deref())?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    format: Option<String>,
}

pub fn form(json: &str, kind: Kind) -> Result<Form> {
    form_named(parse::<Written>(json)?.format, kind)
}

pub fn form_named(name: Option<String>, kind: Kind) -> Result<Form> {
    let name = name.as_deref().unwrap_or(kind.default_form().name());
    let found = Form::ALL.iter().find(|form| form.name() == name);
    (found.copied()).ok_or_else(|| Failure::usage("the format must be json, binary or armor"))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pinned {
    digest: Option<String>,
}

pub fn announced(json: &str) -> Result<Option<Hash>> {
    let Pinned { digest } = parse(json)?;
    Ok(digest.as_deref().map(str::parse).transpose()?)
}
