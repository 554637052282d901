//! A JSON object whose values stay in place until they are asked for.
//!
//! Derived parsers would quote a misplaced seed in their errors and copy it to unwiped memory.

use std::{borrow::Cow, fmt};

use base64::{Engine, engine::general_purpose};
use serde::{
    Deserialize, Deserializer,
    de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor},
};
use serde_json::value::RawValue;

use crate::{error::Error, memory::zeroed, shown::quote_word};

const MAX_FIELDS: usize = 32;

#[derive(Deserialize)]
struct JsonString<'a>(#[serde(borrow)] Cow<'a, str>);

pub(crate) struct Fields<'a>(Vec<(Cow<'a, str>, &'a str)>);

impl<'a> Fields<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        if !text.trim_ascii_start().starts_with('{') {
            return Err(Error::malformed("expected a JSON object"));
        }
        let mut parser = serde_json::Deserializer::from_str(text);
        let fields = parser.deserialize_map(ObjectVisitor).and_then(|fields| {
            parser.end()?;
            Ok(fields)
        });
        fields.map_err(|cause| match cause {
            _ if cause.is_eof() => Error::truncated(),
            _ if cause.is_syntax() => Error::malformed(format!("bad JSON: {cause}")),
            _ => Error::malformed(cause.to_string()),
        })
    }

    /// Takes a field's JSON text. A `null` counts as absent.
    pub fn optional(&mut self, name: &str) -> Option<&'a str> {
        let index = self.0.iter().position(|(key, _)| key == name)?;
        Some(self.0.remove(index).1).filter(|raw| *raw != "null")
    }

    pub fn raw(&mut self, name: &str) -> Result<&'a str, Error> {
        self.optional(name)
            .ok_or_else(|| Error::malformed(format!("the field \"{name}\" is missing")))
    }

    pub fn string(&mut self, name: &str) -> Result<Cow<'a, str>, Error> {
        string(name, self.raw(name)?)
    }

    pub fn optional_string(&mut self, name: &str) -> Result<Option<Cow<'a, str>>, Error> {
        self.optional(name).map(|raw| string(name, raw)).transpose()
    }

    pub fn number(&mut self, name: &str) -> Result<u32, Error> {
        number(name, self.raw(name)?)
    }

    pub fn hex<const N: usize>(&mut self, name: &str) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        hex::decode_to_slice(self.string(name)?.trim_ascii(), &mut bytes)
            .map_err(|_| must_be(name, &format!("{} hex digits", 2 * N)))?;
        Ok(bytes)
    }

    pub fn base64(&mut self, name: &str) -> Result<Vec<u8>, Error> {
        let text = self.string(name)?;
        let mut bytes = zeroed(base64::decoded_len_estimate(text.len()))?;
        let mut decode = |text: &str| base64_engine().decode_slice(text, &mut bytes);
        let len = decode(&text)
            .or_else(|_| decode(&text.split_ascii_whitespace().collect::<String>()))
            .map_err(|_| must_be(name, "base64"))?;
        bytes.truncate(len);
        Ok(bytes)
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(key, _)| key == name)
    }

    /// The JSON texts of an array's first `most` items, and how many items it has in all.
    pub fn array(&mut self, name: &str, most: usize) -> Result<(Vec<&'a str>, usize), Error> {
        serde_json::Deserializer::from_str(self.raw(name)?)
            .deserialize_seq(ArrayVisitor { most })
            .map_err(|_| must_be(name, "an array"))?
            .ok_or(Error::Memory)
    }

    /// Refuses any field that was not taken: nothing vouches for it, and `convert` would lose it.
    pub fn finish(self) -> Result<(), Error> {
        match self.0.first() {
            Some((name, _)) => Err(Error::malformed(format!(
                "unexpected field {}",
                quote_word(name)
            ))),
            None => Ok(()),
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn base64_engine() -> &'static impl Engine {
    use std::sync::LazyLock;

    use base64::engine::Simd;
    static ENGINE: LazyLock<Simd> =
        LazyLock::new(|| Simd::standard(general_purpose::PAD_INDIFFERENT));
    &*ENGINE
}

#[cfg(not(target_arch = "x86_64"))]
fn base64_engine() -> &'static impl Engine {
    &general_purpose::STANDARD_PAD_INDIFFERENT
}

pub(crate) fn must_be(name: &str, what: &str) -> Error {
    Error::malformed(format!("\"{name}\" must be {what}"))
}

fn string<'a>(name: &str, raw: &'a str) -> Result<Cow<'a, str>, Error> {
    // The parser has been over `raw` already, so only an escape needs it again.
    let inner = raw
        .strip_prefix('"')
        .and_then(|rest| rest.strip_suffix('"'));
    if let Some(plain) = inner.filter(|inner| memchr::memchr(b'\\', inner.as_bytes()).is_none()) {
        return Ok(plain.into());
    }
    let JsonString(text) = serde_json::from_str(raw).map_err(|_| must_be(name, "a string"))?;
    Ok(text)
}

/// Some JSON libraries write every number as a float.
pub(crate) fn number(name: &str, raw: &str) -> Result<u32, Error> {
    match raw.parse::<f64>() {
        Ok(value) if value >= 0.0 && value.fract() == 0.0 => Ok(value as u32),
        _ => Err(must_be(name, "a whole number")),
    }
}

struct ObjectVisitor;

impl<'a> Visitor<'a> for ObjectVisitor {
    type Value = Fields<'a>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Fields<'a>, A::Error> {
        let mut fields = Vec::new();
        while let Some(JsonString(name)) = map.next_key()? {
            if fields.iter().any(|(seen, _)| *seen == name) {
                return Err(de::Error::custom(format!(
                    "repeated field {}",
                    quote_word(&name)
                )));
            }
            if fields.len() == MAX_FIELDS {
                return Err(de::Error::custom("too many fields"));
            }
            fields.push((name, map.next_value::<&RawValue>()?.get()));
        }
        Ok(Fields(fields))
    }
}

struct ArrayVisitor {
    most: usize,
}

impl<'a> Visitor<'a> for ArrayVisitor {
    /// `None` if memory ran out.
    type Value = Option<(Vec<&'a str>, usize)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut array: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while items.len() < self.most && items.try_reserve(1).is_ok() {
            match array.next_element::<&RawValue>()? {
                Some(item) => items.push(item.get()),
                None => break,
            }
        }
        let mut count = items.len();
        while array.next_element::<IgnoredAny>()?.is_some() {
            count += 1;
        }
        Ok((count == items.len() || count > self.most).then_some((items, count)))
    }
}
