//! The fields that every JSON file has.

use std::{fmt::Write as _, io::Write};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use serde_json::Value;

use super::{
    binary::{Code, VERSION},
    fields::{self, Fields, must_be},
    text::Text,
};
use crate::{
    error::{Error, Result},
    kind::Kind,
    scheme::{KeyType, Scheme},
    shown::quote_word,
};

fn type_name(code: Code) -> &'static str {
    match code {
        Code::PreparedRing => "prepared-ring",
        _ => code.kind().name(),
    }
}

/// Takes `type`. A tally's and an election's files have no code here.
pub fn kind(fields: &mut Fields) -> Result<(Kind, Option<Code>)> {
    if !fields.has("type") && ["signers", "ballots"].iter().all(|name| fields.has(name)) {
        return Ok((Kind::TallyReport, None));
    }
    let name = fields.string("type")?;
    match Code::all().find(|code| type_name(*code) == name) {
        Some(code) if code.kind().belongs_to_elections() => Ok((code.kind(), None)),
        Some(code) => Ok((code.kind(), Some(code))),
        None if name == Kind::ElectionPart.name() => Ok((Kind::ElectionPart, None)),
        None if name == Kind::TallyPart.name() => Ok((Kind::TallyPart, None)),
        None => Err(Error::malformed(format!(
            "unknown type {}",
            quote_word(&name)
        ))),
    }
}

/// What a whole JSON file says that it is.
pub fn kind_of(bytes: &[u8]) -> Result<Kind> {
    Ok(kind(&mut Fields::parse(&Text::decode(bytes)?)?)?.0)
}

/// Whether `text` starts with the `type` of one of ringseal's files, however it goes on.
pub fn starts_as_ours(text: &str) -> bool {
    let mut strings = text.split('"').skip(1).step_by(2);
    let is_ours = |name| Code::all().any(|code| type_name(code) == name);
    text.starts_with('{') && strings.next() == Some("type") && strings.next().is_some_and(is_ours)
}

/// Takes `version` and `scheme`.
pub fn scheme(fields: &mut Fields) -> Result<Scheme> {
    match fields.number("version")? {
        0 => Err(must_be("version", "at least 1")),
        version if version > VERSION.into() => Err(Error::NewerVersion(version)),
        _ => fields.string("scheme")?.parse(),
    }
}

/// Takes `dimension`.
pub fn key_type_field(fields: &mut Fields, scheme: Scheme) -> Result<KeyType> {
    let dimension = fields.optional("dimension");
    let dimension = dimension.map(|raw| fields::number("dimension", raw));
    // No scheme has a dimension of 0, so a huge one is refused with it.
    let dimension = dimension.transpose()?.map(|d| d.try_into().unwrap_or(0));
    KeyType::new(scheme, dimension)
}

/// An object with one field a line, not yet closed.
pub struct JsonWriter(pub String);

impl JsonWriter {
    pub fn new(code: Code, scheme: Scheme, dimension: Option<u8>) -> Self {
        let json = Self(format!("{{\n  \"type\": \"{}\"", type_name(code)));
        let json = json
            .field("version", VERSION)
            .field("scheme", scheme.name());
        json.optional("dimension", dimension)
    }

    pub fn field(mut self, name: &str, value: impl Into<Value>) -> Self {
        write!(self.0, ",\n  \"{name}\": {}", value.into()).expect("a string takes any text");
        self
    }

    pub fn optional(self, name: &str, value: Option<impl Into<Value>>) -> Self {
        match value {
            Some(value) => self.field(name, value),
            None => self,
        }
    }

    pub fn base64(mut self, name: &str, bytes: &[u8]) -> Self {
        write!(self.0, ",\n  \"{name}\": \"").expect("a string takes any text");
        BASE64.encode_string(bytes, &mut self.0);
        self.0.push('"');
        self
    }

    pub fn finish(self, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all((self.0 + "\n}\n").as_bytes())?)
    }
}
