//! The fields that every JSON file has.

use serde::{Serialize, Serializer};

use super::{
    binary::{Code, VERSION},
    fields::{Fields, must_be},
    text::Text,
};
use crate::{
    error::{Error, Result},
    kind::{Kind, SECRET_FILE_CAPACITY, other_kinds},
    scheme::{KeyType, Scheme},
    shown::quote_word,
};

fn type_name(code: Code) -> &'static str {
    match code {
        Code::PreparedRing => "prepared-ring",
        _ => code.kind().name(),
    }
}

/// Takes `type`. A tally's files and other crates' have no code here.
pub fn kind(fields: &mut Fields) -> Result<(Kind, Option<Code>)> {
    if ["type", "signers", "ballots"].map(|name| fields.get(name).is_some()) == [false, true, true]
    {
        return Ok((Kind::TallyReport, None));
    }
    let name = fields.string("type")?;
    match Code::OWN.into_iter().find(|code| type_name(*code) == name) {
        Some(code) => Ok((code.kind(), Some(code))),
        None if let Some(other) = other_kinds().find(|other| other.name == name) => {
            Ok((Kind::Other(other), None))
        }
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
    let is_ours = |name| Code::OWN.map(type_name).contains(&name);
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
    let dimension = match fields.get("dimension") {
        // No scheme has a dimension of 0, so a huge one is refused with it.
        Some(_) => Some(fields.number("dimension")?.try_into().unwrap_or(0)),
        None => fields.take("dimension", "a whole number")?,
    };
    KeyType::new(scheme, dimension)
}

/// An object with these fields, in this order.
pub struct Object<'a, T>(pub &'a [(&'a str, T)]);

impl<T: Serialize> Serialize for Object<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Serialize)]
struct File<'a, T> {
    r#type: &'a str,
    version: u8,
    scheme: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    dimension: Option<u8>,
    #[serde(flatten)]
    fields: Object<'a, T>,
}

/// A whole file, with one field a line. The buffer of a key never moves, so it can be wiped.
pub fn to_json(code: Code, key_type: KeyType, fields: &[(&str, impl Serialize)]) -> Vec<u8> {
    let file = File {
        r#type: type_name(code),
        version: VERSION,
        scheme: key_type.scheme.name(),
        dimension: key_type.dimension().filter(|_| code.has_dimension()),
        fields: Object(fields),
    };
    let mut json = Vec::with_capacity(SECRET_FILE_CAPACITY);
    serde_json::to_writer_pretty(&mut json, &file).expect("it has only texts and numbers");
    json.push(b'\n');
    json
}
