//! Reading and writing a ring's file.

use std::io::{BufWriter, Write};

use ringseal_scheme::{Error as SchemeError, RingDigest, internal as seam};
use serde::de::IgnoredAny;
use serde_json::{Value, value::RawValue};

use super::{held::Ring, names::Names};
use crate::{
    error::{Error, Result},
    format::{
        self, Body, Code, Codec, Fields, MAGIC, Source, check_members, check_prepared_len,
        encode_public, file_methods, key_type_field, must_be, preamble,
        text::{holds, squeezed},
        to_json,
    },
    kind::Kind,
    memory::ensure_room,
    scheme::Scheme,
};

const BUFFER_LEN: usize = 1 << 16;

impl Ring {
    /// Reads a file in any form. A binary ring's keys stay in the file and are checked at each use,
    /// so a ring of any size takes little memory.
    pub fn read(source: Source) -> Result<Self> {
        Ok(format::read(source)?.0)
    }

    /// Reads a file in any form, and [checks](Ring::check) all of it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let ring = Self::read(Source::bytes(bytes)?)?.cached(u64::MAX)?;
        ring.check().map(|()| ring)
    }

    file_methods!(writing);

    /// Whether a file starts as a ring's does, even if it is too damaged to read.
    pub(crate) fn seems_to_be_in(source: &Source) -> bool {
        let marks = [
            "\"type\":\"ring\"",
            "\"members\":[{\"key\"",
            "\"members\":[{\"name\"",
            "-BEGINRINGSEALRING-",
        ];

        match Code::peek(source.start()) {
            Some(code) => code.kind() == Kind::Ring,
            None if source.start().starts_with(&MAGIC[..4]) => true,
            None => squeezed(source.start())
                .is_ok_and(|text| marks.iter().any(|mark| holds(&text, mark))),
        }
    }

    fn code(&self) -> Code {
        match self.is_prepared() {
            true => Code::PreparedRing,
            false => Code::Ring,
        }
    }
}

impl Codec for Ring {
    const KIND: Kind = Kind::Ring;

    fn decode(body: Body) -> Result<Self> {
        match body {
            Body::Ring(stored) => Ok(Self::stored(stored)),
            Body::Json(code, scheme, fields) => from_json(code, scheme, fields),
            other => Err(other.instead_of(Self::KIND)),
        }
    }

    fn write_binary(&self, out: &mut dyn Write) -> Result<()> {
        let names = self.names()?;
        let mut out = BufWriter::with_capacity(BUFFER_LEN, out);
        out.write_all(&preamble(self.code(), self.key_type()))?;
        out.write_all(&(self.members() as u32).to_le_bytes())?;
        out.write_all(self.digest().as_bytes())?;
        self.for_each_member(|member| out.write_all(member.key).map_err(Error::from))?;
        if let Some(prepared) = &self.prepared {
            check_prepared_len(prepared.len() as u64)?;
            out.write_all(&(prepared.len() as u32).to_le_bytes())?;
            out.write_all(prepared)?;
        }
        out.write_all(names.as_binary())?;
        Ok(out.flush()?)
    }

    /// One member a line, so that a ring in version control has small diffs.
    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let mut fields = vec![("digest", self.digest().to_string())];
        fields.extend((self.prepared.as_ref()).map(|data| ("prepared", encode_public(data))));
        let start = to_json(self.code(), self.key_type(), &fields);
        let mut out = BufWriter::with_capacity(BUFFER_LEN, out);
        // The members are streamed, in a layout that serde's formatters do not have.
        out.write_all(start.strip_suffix(b"\n}\n").expect("an object"))?;
        let mut before = ",\n  \"members\": [";
        self.for_each_member(|member| {
            let (name, key) = (Value::from(member.name), encode_public(member.key));
            write!(
                out,
                "{before}\n    {{\"name\": {name}, \"key\": \"{key}\"}}"
            )?;
            before = ",";
            Ok::<_, Error>(())
        })?;
        out.write_all(b"\n  ]\n}\n")?;
        Ok(out.flush()?)
    }
}

fn from_json(code: Code, scheme: Scheme, fields: &mut Fields) -> Result<Ring> {
    let prepared = (code == Code::PreparedRing).then(|| fields.base64("prepared"));
    let (prepared, key_type) = (prepared.transpose()?, key_type_field(fields, scheme)?);
    let digest = RingDigest::from_bytes(fields.hex("digest")?);
    let items = members(fields, scheme)?;
    let count = items.len();
    check_members(scheme, count)?;

    let (mut keys, mut names) = (Vec::new(), Names::default());
    for (index, item) in items.into_iter().enumerate() {
        let added = add_member(item.get(), key_type.key_len(), &mut keys, &mut names);
        added.map_err(|cause| cause.within(format!("member {}", index + 1)))?;
    }
    if !keys.chunks_exact(key_type.key_len()).is_sorted() {
        (keys, names) = sorted(&keys, &names, count)?;
    }
    let mut keys = seam::Ring::from_sorted(scheme.0, key_type.parameters, keys)?;
    if keys.header().digest != digest {
        return Err(SchemeError::RingDigest.into());
    }
    if let Some(prepared) = prepared {
        check_prepared_len(prepared.len() as u64)?;
        keys = keys.with_prepared(prepared);
    }
    Ok(Ring::checked(keys, names))
}

/// Refuses too many before any memory is spent on them.
fn members<'a>(fields: &mut Fields<'a>, scheme: Scheme) -> Result<Vec<&'a RawValue>> {
    let text = fields.get("members").unwrap_or_default();
    let at_most = 1 + memchr::memchr_iter(b',', text.as_bytes()).count();
    if at_most > scheme.max_members()
        && let Ok(items) = serde_json::from_str::<Vec<IgnoredAny>>(text)
    {
        check_members(scheme, items.len())?;
    }
    ensure_room(2 * size_of::<&RawValue>() * at_most.min(scheme.max_members()))?;
    fields.take("members", "an array")
}

fn add_member(item: &str, key_len: usize, keys: &mut Vec<u8>, names: &mut Names) -> Result<()> {
    let mut fields = Fields::parse(item)?;
    let (name, key) = (fields.string("name")?, fields.base64("key")?);
    fields.finish()?;

    if key.len() != key_len {
        return Err(must_be("key", &format!("{key_len} bytes")));
    }
    if keys.capacity() - keys.len() < key_len {
        keys.try_reserve(key_len)?;
        ensure_room(BUFFER_LEN)?;
    }
    keys.extend(key);
    names.push(&name)
}

fn sorted(keys: &[u8], names: &Names, count: usize) -> Result<(Vec<u8>, Names)> {
    let (mut members, mut sorted) = (Vec::new(), (Vec::new(), Names::default()));
    members.try_reserve_exact(count)?;
    members.extend(keys.chunks_exact(keys.len() / count).zip(names.iter()));
    members.sort_unstable();
    sorted.0.try_reserve_exact(keys.len())?;
    for (key, name) in members {
        sorted.0.extend(key);
        sorted.1.push(name)?;
    }
    Ok(sorted)
}
