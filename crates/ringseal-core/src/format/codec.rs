//! From a file in any form to the fields of its kind, and back.

use std::{io::Write, sync::Arc};

use ringseal_scheme::internal::ReadAt;

use super::{
    armor,
    binary::{Code, Cursor, is_binary},
    bytes::Bytes,
    fields::{self, Fields},
    json,
    sniff::foreign_file,
    source::Source,
    stored_ring::StoredRing,
    text::{Text, could_be_json},
};
use crate::{
    error::{Error, Result},
    kind::{Form, Kind},
    scheme::Scheme,
};

/// What follows a file's kind, version and scheme. Whatever is not taken from it is an error.
pub enum Body<'b, 'a> {
    Binary(Code, Scheme, &'b mut Cursor<'a>),
    Json(Code, Scheme, &'b mut Fields<'a>),
    Ring(StoredRing),
}

impl Body<'_, '_> {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Binary(code, ..) | Self::Json(code, ..) => code.kind(),
            Self::Ring(_) => Kind::Ring,
        }
    }

    pub fn instead_of(&self, wanted: Kind) -> Error {
        let found = self.kind();
        Error::WrongKind { found, wanted }
    }
}

/// A kind of content, in the binary and the JSON form. Armour is made from the first.
pub trait Codec: Sized {
    const KIND: Kind;

    /// `body` is of a kind that serves as [`Codec::KIND`].
    fn decode(body: Body) -> Result<Self>;
    fn write_binary(&self, out: &mut dyn Write) -> Result<()>;
    fn write_json(&self, out: &mut dyn Write) -> Result<()>;

    fn kind(&self) -> Kind {
        Self::KIND
    }
}

/// Reads a file of at most `most` bytes, and refuses one of another kind.
pub fn read<T: Codec>(source: Source, most: u64) -> Result<(T, Form)> {
    let wanted = T::KIND;
    let outcome = decode(source, wanted, most, |body| {
        match body.kind().serves_as(wanted) {
            true => T::decode(body),
            false => Err(body.instead_of(wanted)),
        }
    });
    outcome.map_err(|cause| match cause {
        Error::NotADocument(found) => Error::WrongKind { found, wanted },
        other => other,
    })
}

pub fn write<T: Codec>(content: &T, form: Form, out: &mut dyn Write) -> Result<()> {
    match form {
        Form::Json => content.write_json(out),
        Form::Binary => content.write_binary(out),
        Form::Armor => armor::write(content.kind(), out, |out| content.write_binary(out)),
    }
}

/// Gives `take` the body of a file no larger than one of kind `largest` may be, nor than `most`.
pub fn decode<T>(
    source: Source,
    largest: Kind,
    most: u64,
    take: impl Fn(Body) -> Result<T>,
) -> Result<(T, Form)> {
    let claimed = Code::peek(source.start()).map(Code::kind);
    if let Some(kind) = claimed.filter(|kind| kind.belongs_to_elections()) {
        return Err(Error::NotADocument(kind));
    }
    if largest == Kind::Ring && claimed == Some(Kind::Ring) {
        return Ok((take(Body::Ring(source.stored_ring()?))?, Form::Binary));
    }
    let bytes = source.whole(largest, most)?;
    let len = bytes.len() as u64;
    let take = |body: Body| match body.kind() {
        kind if len > kind.max_file_len() => Err(Error::TooLarge(kind)),
        _ => take(body),
    };
    if is_binary(&bytes) {
        return Ok((from_binary(bytes, take)?, Form::Binary));
    }
    let fault = match could_be_json(&bytes).then(|| from_json(&bytes, take)) {
        Some(Ok(content)) => return Ok((content, Form::Json)),
        // A greeting may start with a brace too.
        Some(Err(fault @ Error::Malformed(_))) if len <= Kind::Signature.max_file_len() => fault,
        Some(Err(fault)) => return Err(fault),
        None if bytes.trim_ascii().is_empty() => Error::Empty,
        None => {
            let start = &bytes[..bytes.len().min(1 << 16)];
            foreign_file(start)?.map_or(Error::Unrecognised, Error::Foreign)
        }
    };
    let binary = armor::read(&bytes)?.ok_or(fault)?;
    drop(bytes);
    Ok((from_binary(binary, take)?, Form::Armor))
}

fn from_binary<T>(bytes: Bytes, take: impl Fn(Body) -> Result<T>) -> Result<T> {
    let mut cursor = Cursor(&bytes);
    let code = cursor.code()?;
    if code.kind() == Kind::Ring {
        return take(Body::Ring(StoredRing::in_memory(bytes)?));
    }
    if code.kind().belongs_to_elections() {
        return Err(Error::NotADocument(code.kind()));
    }
    let content = take(Body::Binary(code, cursor.scheme()?, &mut cursor))?;
    cursor.finish().map(|()| content)
}

fn from_json<T>(bytes: &[u8], take: impl Fn(Body) -> Result<T>) -> Result<T> {
    let text = Text::decode(bytes)?;
    let from_fields = |mut fields: Fields| {
        let (kind, code) = json::kind(&mut fields)?;
        let code = code.ok_or(Error::NotADocument(kind))?;
        let content = take(Body::Json(code, json::scheme(&mut fields)?, &mut fields))?;
        fields.finish().map(|()| content)
    };
    match Fields::parse(&text) {
        Ok(fields) => from_fields(fields),
        Err(cause) => from_fields(Fields::parse(&fields::mend(&text)?.ok_or(cause)?)?),
    }
}

/// The binary form of a file of kind `wanted` that has no JSON form, from its magic on.
pub fn read_binary(source: Source, wanted: Kind, most: u64) -> Result<Bytes> {
    let bytes = source.whole(wanted, most)?;
    let armoured = if is_binary(&bytes) {
        None
    } else {
        armor::read(&bytes)?
    };
    let bytes = armoured.unwrap_or(bytes);
    check_kind(&bytes, wanted)?;
    is_binary(&bytes)
        .then_some(bytes)
        .ok_or(Error::Unrecognised)
}

/// [`read_binary`] for a file that may be too large for memory, and its length.
pub fn read_stored(source: Source, wanted: Kind) -> Result<(Arc<dyn ReadAt>, u64)> {
    if !is_binary(source.start()) {
        let bytes = read_binary(source, wanted, u64::MAX)?;
        let len = bytes.len() as u64;
        return Ok((Arc::new(bytes), len));
    }
    check_kind(source.start(), wanted)?;
    match source.stored(wanted.max_file_len())? {
        (_, len) if len > wanted.max_file_len() => Err(Error::TooLarge(wanted)),
        stored => Ok(stored),
    }
}

/// A file of kind `wanted` that has only a JSON form.
pub fn read_json(source: Source, wanted: Kind) -> Result<Bytes> {
    let bytes = source.whole(wanted, u64::MAX)?;
    check_kind(&bytes, wanted).map(|()| bytes)
}

fn check_kind(bytes: &[u8], wanted: Kind) -> Result<()> {
    let tell = |body: Body| Err::<(), _>(Error::NotADocument(body.kind()));
    let found = if is_binary(bytes) {
        Cursor(bytes).code()?.kind()
    } else {
        let told = match could_be_json(bytes) {
            true => from_json(bytes, tell),
            false => decode(Source::bytes(bytes)?, wanted, u64::MAX, tell).map(drop),
        };
        match told {
            Err(Error::NotADocument(found)) => found,
            other => return other,
        }
    };
    (found == wanted)
        .then_some(())
        .ok_or(Error::WrongKind { found, wanted })
}

/// Gives a [`Codec`] that has a `read` its other public methods.
macro_rules! file_methods {
    () => {
        /// Reads a file in any form.
        pub fn from_bytes(bytes: &[u8]) -> $crate::Result<Self> {
            Self::read($crate::Source::bytes(bytes)?)
        }

        $crate::format::file_methods!(writing);
    };
    (writing) => {
        /// The bytes of its file.
        pub fn to_bytes(&self, form: $crate::Form) -> $crate::Result<Vec<u8>> {
            let mut bytes = Vec::new();
            self.write(form, &mut bytes).map(|()| bytes)
        }

        /// Writes its file.
        pub fn write(
            &self,
            form: $crate::Form,
            mut out: impl std::io::Write,
        ) -> $crate::Result<()> {
            $crate::format::write(self, form, &mut out)
        }
    };
}
pub(crate) use file_methods;
