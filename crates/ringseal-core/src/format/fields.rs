//! A JSON object whose values stay in place until serde is asked for them, so no seed is copied.

use std::{borrow::Cow, fmt};

use serde::{
    Deserialize, Deserializer,
    de::{self, MapAccess, Visitor},
};
use serde_json::value::RawValue;

use super::base64;
use crate::{
    error::{Error, Result},
    shown::quote_word,
};

const MAX_FIELDS: usize = 32;

/// A string that is copied only if it has an escape.
#[derive(Deserialize)]
struct Borrowed<'a>(#[serde(borrow)] Cow<'a, str>);

pub(crate) struct Fields<'a>(Vec<(Cow<'a, str>, &'a RawValue)>);

impl<'a> Fields<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        serde_json::from_str(text).map_err(|cause| match cause {
            _ if !text.trim_ascii_start().starts_with('{') => {
                Error::malformed("expected a JSON object")
            }
            _ if cause.is_eof() => Error::truncated(),
            _ if cause.is_syntax() => Error::malformed(format!("bad JSON: {cause}")),
            _ => Error::malformed(cause.to_string()),
        })
    }

    /// A field's JSON text. A `null` counts as absent.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        let (_, raw) = self.0.iter().find(|(key, _)| key == name)?;
        Some(raw.get()).filter(|raw| *raw != "null")
    }

    fn remove(&mut self, name: &str) {
        if let Some(at) = self.0.iter().position(|(key, _)| key == name) {
            self.0.remove(at);
        }
    }

    /// Takes a field, which may be absent if `T` is an `Option`. Serde's own message could quote a
    /// misplaced seed, so the error says only `what` it must be.
    pub fn take<T: Deserialize<'a>>(&mut self, name: &str, what: &str) -> Result<T> {
        let raw = self.get(name);
        self.remove(name);
        serde_json::from_str(raw.unwrap_or("null")).map_err(|_| match raw {
            Some(_) => must_be(name, what),
            None => Error::malformed(format!("the field \"{name}\" is missing")),
        })
    }

    pub fn string(&mut self, name: &str) -> Result<Cow<'a, str>> {
        Ok(self.take::<Borrowed>(name, "a string")?.0)
    }

    pub fn optional_string(&mut self, name: &str) -> Result<Option<String>> {
        self.take(name, "a string")
    }

    /// Some JSON libraries write every number as a float.
    pub fn number(&mut self, name: &str) -> Result<u32> {
        match self.take::<f64>(name, "a whole number")? {
            value if value >= 0.0 && value.fract() == 0.0 => Ok(value as u32),
            _ => Err(must_be(name, "a whole number")),
        }
    }

    pub fn hex<const N: usize>(&mut self, name: &str) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        match base16ct::mixed::decode(self.string(name)?.trim_ascii(), &mut bytes) {
            Ok(decoded) if decoded.len() == N => Ok(bytes),
            _ => Err(must_be(name, &format!("{} hex digits", 2 * N))),
        }
    }

    pub fn base64(&mut self, name: &str) -> Result<Vec<u8>> {
        // As ringseal writes it, it needs no second parse, which would cost as much as decoding it.
        let digits = (self.get(name)).and_then(|raw| raw.strip_prefix('"')?.strip_suffix('"'));
        if let Some(bytes) = digits.map(base64::decode_public).transpose()?.flatten() {
            self.remove(name);
            return Ok(bytes);
        }
        let digits: String = self.string(name)?.split_ascii_whitespace().collect();
        base64::decode_public(&digits)?.ok_or_else(|| must_be(name, "base64"))
    }

    /// Refuses any field that was not taken: nothing vouches for it, and `convert` would lose it.
    pub fn finish(self) -> Result<()> {
        self.0.first().map_or(Ok(()), |(name, _)| {
            let name = quote_word(name);
            Err(Error::malformed(format!("unexpected field {name}")))
        })
    }
}

pub(crate) fn must_be(name: &str, what: &str) -> Error {
    Error::malformed(format!("\"{name}\" must be {what}"))
}

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(object: D) -> Result<Self, D::Error> {
        object.deserialize_map(Self(Vec::new()))
    }
}

/// A map of serde's would keep the last of two fields with one name, and say nothing.
impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Borrowed(name), value)) = map.next_entry()? {
            if self.0.iter().any(|(seen, _)| *seen == name) {
                let name = quote_word(&name);
                return Err(de::Error::custom(format!("repeated field {name}")));
            }
            if self.0.len() == MAX_FIELDS {
                return Err(de::Error::custom("too many fields"));
            }
            self.0.push((name, value));
        }
        Ok(self)
    }
}
