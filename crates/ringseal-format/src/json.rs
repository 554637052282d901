//! The JSON form.

use std::io::{self, BufWriter, Write};

use base64::{Engine, engine::general_purpose::STANDARD as BASE64};
use ringseal_scheme::{
    MessageDigest, RingDigest,
    internal::{Ring, Scheme, Seed, Statement},
};
use serde_json::Value;
use zeroize::Zeroizing;

use crate::{
    document::{
        Document, KeyType, NamedRing, PublicKey, Schemes, Secret, SecretKey, Signature, VERSION,
        check_name, scope_from_fields, scope_text,
    },
    encryption::{Costs, Sealed},
    error::{Error, quoted},
    fields::{self, Fields, must_be},
    openssh::detect_openssh,
    stored_ring::{check_members, check_prepared_len},
    text,
};

const KDF: &str = "argon2id";
const CIPHER: &str = "xchacha20-poly1305";
const PREPARED_RING: &str = "prepared-ring";

pub(crate) fn parse(bytes: &[u8], schemes: Schemes) -> Result<Document, Error> {
    if bytes.trim_ascii().is_empty() {
        return Err(Error::Empty);
    }
    if !text::could_be_json(bytes) {
        return Err(detect_openssh(bytes).map_or(Error::Foreign, Error::OpenSsh));
    }
    let text = text::decode(bytes)?;
    match Fields::parse(&text) {
        Ok(fields) => document(fields, schemes),
        Err(cause) => {
            let mended = fields::unwrap_base64(&text).ok_or(cause)?;
            document(Fields::parse(&mended)?, schemes)
        }
    }
}

fn document(mut fields: Fields, schemes: Schemes) -> Result<Document, Error> {
    type Parser = fn(&mut Fields, &'static dyn Scheme) -> Result<Document, Error>;
    let kind = fields.string("type")?;
    let parser: Parser = match &*kind {
        "public-key" => public_key,
        "secret-key" => secret_key,
        "signature" => signature,
        "ring" => |fields, scheme| ring(fields, scheme, None),
        PREPARED_RING => |fields, scheme| {
            let prepared = fields.base64("prepared")?;
            ring(fields, scheme, Some(prepared))
        },
        "tally-part" => return Err(Error::TallyPart),
        other => return Err(Error::malformed(format!("unknown type {}", quoted(other)))),
    };
    match fields.number("version")? {
        0 => return Err(must_be("version", "at least 1")),
        version if version > VERSION.into() => return Err(Error::NewerVersion(version)),
        _ => {}
    }
    let name = fields.string("scheme")?;
    let scheme = schemes.iter().find(|scheme| scheme.info().name == name);
    let scheme = scheme.ok_or_else(|| Error::UnknownScheme(quoted(&name)))?;
    let document = parser(&mut fields, *scheme)?;
    fields.finish()?;
    Ok(document)
}

fn key_type(fields: &mut Fields, scheme: &'static dyn Scheme) -> Result<KeyType, Error> {
    let dimension = fields
        .optional("dimension")
        .map(|raw| fields::number("dimension", raw));
    // No scheme has a dimension of 0, so a huge one is refused with it.
    KeyType::new(
        scheme,
        dimension.transpose()?.map(|d| d.try_into().unwrap_or(0)),
    )
}

fn public_key(fields: &mut Fields, scheme: &'static dyn Scheme) -> Result<Document, Error> {
    PublicKey::checked(key_type(fields, scheme)?, fields.base64("key")?).map(Document::PublicKey)
}

fn secret_key(fields: &mut Fields, scheme: &'static dyn Scheme) -> Result<Document, Error> {
    let key_type = key_type(fields, scheme)?;
    let secret = match fields.optional("encrypted") {
        Some(raw) => Secret::Sealed(sealed(Fields::parse(raw)?)?),
        None => {
            let digits = fields
                .raw("seed")?
                .strip_prefix('"')
                .and_then(|s| s.strip_suffix('"'));
            let seed =
                digits.and_then(|digits| text::seed_from_hex(digits.as_bytes().trim_ascii()));
            Secret::Plain(seed.ok_or_else(|| must_be("seed", "64 hex digits"))?)
        }
    };
    Ok(Document::SecretKey(SecretKey { key_type, secret }))
}

fn sealed(mut fields: Fields) -> Result<Sealed, Error> {
    for (name, only) in [("kdf", KDF), ("cipher", CIPHER)] {
        if fields.string(name)? != only {
            return Err(must_be(name, only));
        }
    }
    let sealed = Sealed {
        costs: Costs::new(
            fields.number("memory_kib")?,
            fields.number("passes")?,
            fields.number("lanes")?,
        )?,
        salt: fields.hex("salt")?,
        nonce: fields.hex("nonce")?,
        ciphertext: fields.hex("ciphertext")?,
        tag: fields.hex("tag")?,
    };
    fields.finish()?;
    Ok(sealed)
}

fn signature(fields: &mut Fields, scheme: &'static dyn Scheme) -> Result<Document, Error> {
    let (link_by, text) = (fields.string("link_by")?, fields.optional_string("scope")?);
    Ok(Document::Signature(Signature {
        scheme,
        ring: RingDigest::from_bytes(fields.hex("ring")?),
        statement: Statement {
            scope: scope_from_fields(&link_by, text.as_deref())?,
            message: MessageDigest::from_bytes(fields.hex("message")?),
        },
        proof: fields.base64("proof")?,
    }))
}

fn ring(
    fields: &mut Fields,
    scheme: &'static dyn Scheme,
    prepared: Option<Vec<u8>>,
) -> Result<Document, Error> {
    let key_type = key_type(fields, scheme)?;
    let key_len = key_type.key_len();
    let digest = RingDigest::from_bytes(fields.hex("digest")?);
    let (items, count) = fields.array("members", scheme.info().max_members)?;
    check_members(scheme, count)?;

    let (mut unsorted, mut names) = (Vec::new(), Vec::new());
    for (index, item) in items.into_iter().enumerate() {
        let (name, key) = member(item, key_len).map_err(|cause| match cause {
            Error::Malformed(cause) => Error::malformed(format!("member {}: {cause}", index + 1)),
            other => other,
        })?;
        unsorted.try_reserve(key_len)?;
        unsorted.extend(key);
        names.try_reserve(1)?;
        names.push((index * key_len, name));
    }
    let key_at = |start: usize| &unsorted[start..start + key_len];
    let keys = if names.is_sorted_by_key(|(start, _)| key_at(*start)) {
        unsorted
    } else {
        names.sort_unstable_by_key(|(start, _)| key_at(*start));
        let mut sorted = Vec::new();
        sorted.try_reserve_exact(unsorted.len())?;
        names
            .iter()
            .for_each(|(start, _)| sorted.extend(key_at(*start)));
        sorted
    };

    let mut ring = Ring::from_sorted(scheme, key_type.parameters, keys)?;
    if ring.header().digest != digest {
        return Err(ringseal_scheme::Error::RingDigest.into());
    }
    if let Some(prepared) = prepared {
        check_prepared_len(prepared.len() as u64)?;
        ring = ring.with_prepared(prepared);
    }
    let names = names.into_iter().map(|(_, name)| name).collect();
    Ok(Document::Ring(NamedRing { ring, names }))
}

fn member(item: &str, key_len: usize) -> Result<(String, Vec<u8>), Error> {
    let mut fields = Fields::parse(item)?;
    let (name, key) = (fields.string("name")?, fields.base64("key")?);
    fields.finish()?;
    check_name(&name)?;
    if key.len() != key_len {
        return Err(must_be("key", &format!("{key_len} bytes")));
    }
    Ok((name.into_owned(), key))
}

pub(crate) fn write(document: &Document, out: &mut dyn Write) -> Result<(), Error> {
    let KeyType { scheme, parameters } = document.key_type();
    let kind = match document {
        Document::Ring(named) if named.ring.prepared().is_some() => PREPARED_RING,
        _ => document.kind().name(),
    };
    let mut text = format!("{{\n  \"type\": \"{kind}\"");
    let mut field = |name: &str, value: Value| text += &format!(",\n  \"{name}\": {value}");
    field("version", VERSION.into());
    field("scheme", scheme.info().name.into());
    if let Some(dimension) = parameters.dimension() {
        field("dimension", dimension.into());
    }
    match document {
        Document::PublicKey(public) => field("key", BASE64.encode(&public.key).into()),
        Document::SecretKey(key) => match &key.secret {
            Secret::Plain(seed) => return Ok(write_with_seed(&text, seed, out)?),
            Secret::Sealed(sealed) => text += &sealed_field(sealed),
        },
        Document::Signature(signature) => {
            let Statement { scope, message } = &signature.statement;
            field("ring", signature.ring.to_string().into());
            field("message", message.to_string().into());
            field("link_by", scope.link_by().name().into());
            if let Some(scope) = scope_text(scope) {
                field("scope", scope.into());
            }
            field("proof", BASE64.encode(&signature.proof).into());
        }
        Document::Ring(named) => {
            field("digest", named.ring.header().digest.to_string().into());
            if let Some(prepared) = named.ring.prepared() {
                field("prepared", BASE64.encode(prepared).into());
            }
            return write_with_members(&text, named, out);
        }
    }
    Ok(out.write_all((text + "\n}\n").as_bytes())?)
}

fn write_with_seed(start: &str, seed: &Seed, out: &mut dyn Write) -> io::Result<()> {
    let mut digits = Zeroizing::new([0; 64]);
    let digits = base16ct::lower::encode(seed.expose(), &mut *digits).expect("two digits a byte");
    let pieces = [start.as_bytes(), b",\n  \"seed\": \"", digits, b"\"\n}\n"];
    out.write_all(&Zeroizing::new(pieces.concat()))
}

fn sealed_field(sealed: &Sealed) -> String {
    let fields: [(&str, Value); 9] = [
        ("kdf", KDF.into()),
        ("memory_kib", sealed.costs.memory_kib().into()),
        ("passes", sealed.costs.passes().into()),
        ("lanes", sealed.costs.lanes().into()),
        ("salt", hex::encode(sealed.salt).into()),
        ("cipher", CIPHER.into()),
        ("nonce", hex::encode(sealed.nonce).into()),
        ("ciphertext", hex::encode(sealed.ciphertext).into()),
        ("tag", hex::encode(sealed.tag).into()),
    ];
    let lines = fields.map(|(name, value)| format!("    \"{name}\": {value}"));
    format!(",\n  \"encrypted\": {{\n{}\n  }}", lines.join(",\n"))
}

/// One member a line, so that a ring in version control has small diffs.
fn write_with_members(start: &str, named: &NamedRing, out: &mut dyn Write) -> Result<(), Error> {
    let mut out = BufWriter::with_capacity(1 << 16, out);
    write!(out, "{start},\n  \"members\": [")?;
    let mut comma = "";
    named.for_each_member(|name, key| {
        let (name, key) = (Value::from(name), BASE64.encode(key));
        write!(out, "{comma}\n    {{\"name\": {name}, \"key\": \"{key}\"}}")?;
        comma = ",";
        Ok::<_, Error>(())
    })?;
    out.write_all(b"\n  ]\n}\n")?;
    Ok(out.flush()?)
}
