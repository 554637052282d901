//! Reading a call's options. Each set refuses unknown names, since a misspelt `scope` would
//! otherwise accept any scope.

use ringseal_core::{Form, Kind, Pin};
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
    format: Option<Form>,
}

pub fn form(json: &str, kind: Kind) -> Result<Form> {
    Ok(parse::<Written>(json)?
        .format
        .unwrap_or(kind.default_form()))
}
