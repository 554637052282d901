//! From a file in any form to the fields of its kind, and back.

use std::{io::Write, sync::Arc};

use ringseal_scheme::internal::ReadAt;

use super::{
    armor,
    binary::{Code, Cursor, is_binary},
    bytes::Bytes,
    fields::Fields,
    json,
    mailbox::{Lines, is_mail},
    pasted::{BinaryOf, Found, Origin, Search},
    sniff::foreign_file,
    source::Source,
    stored_ring::StoredRing,
    text::{Text, could_be_json},
};
use crate::{
    error::{Error, Result},
    kind::{Form, Kind, MAX_KEY_FILE_LEN},
    scheme::Scheme,
};

/// How Outlook's `.msg` starts.
const OUTLOOK_MAGIC: &[u8] = b"\xd0\xcf\x11\xe0";

/// What follows a file's kind, version and scheme. Whatever is not taken from it is an error.
pub(crate) enum Body<'b, 'a> {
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
pub(crate) trait Codec: Sized {
    const KIND: Kind;

    /// `body` is of a kind that serves as [`Codec::KIND`].
    fn decode(body: Body) -> Result<Self>;
    fn write_binary(&self, out: &mut dyn Write) -> Result<()>;
    fn write_json(&self, out: &mut dyn Write) -> Result<()>;

    fn kind(&self) -> Kind {
        Self::KIND
    }
}

/// Reads a file, and refuses one of another kind.
pub(crate) fn read<T: Codec>(source: Source) -> Result<(T, Form)> {
    let wanted = T::KIND;
    decode(source, wanted, binary_of::<T>, take_only).map_err(|cause| match cause {
        Error::NotADocument(found) => Error::WrongKind { found, wanted },
        other => other,
    })
}

/// Whether the start of a file is all of it, and is a `T` with nothing else in or around it.
pub(crate) fn is_only<T: Codec>(start: &[u8]) -> bool {
    let read = || match is_binary(start) {
        true => from_binary(Bytes::copy_of(start)?, take_only::<T>),
        false => from_json(start, take_only::<T>),
    };
    start.len() <= MAX_KEY_FILE_LEN && (is_binary(start) || could_be_json(start)) && read().is_ok()
}

fn take_only<T: Codec>(body: Body) -> Result<T> {
    match body.kind().serves_as(T::KIND) {
        true => T::decode(body),
        false => Err(body.instead_of(T::KIND)),
    }
}

pub(crate) fn write<T: Codec>(content: &T, form: Form, out: &mut dyn Write) -> Result<()> {
    match form {
        Form::Json => content.write_json(out),
        Form::Binary => content.write_binary(out),
        Form::Armor => armor::write(content.kind(), out, |out| content.write_binary(out)),
    }
}

fn binary_of<T: Codec>(json: &[u8], out: &mut dyn Write) -> Result<()> {
    from_json(json, take_only::<T>)?.write_binary(out)
}

/// For a reader that tells files in JSON apart by their text.
pub(crate) fn as_text(json: &[u8], out: &mut dyn Write) -> Result<()> {
    Ok(out.write_all(json)?)
}

/// Gives `take` the body of a file no larger than one of kind `largest` may be.
pub(crate) fn decode<T>(
    source: Source,
    largest: Kind,
    binary_of: BinaryOf,
    take: impl Fn(Body) -> Result<T>,
) -> Result<(T, Form)> {
    let stated = Code::peek(source.start()).map(Code::kind);
    if let Some(kind @ Kind::Other(_)) = stated {
        return Err(Error::NotADocument(kind));
    }
    if largest == Kind::Ring && stated == Some(Kind::Ring) {
        return Ok((take(Body::Ring(source.stored_ring()?))?, Form::Binary));
    }
    let bytes = source.whole(largest, u64::MAX)?;
    // A mail is longer than the file in it.
    let len = if is_mail(&bytes) {
        0
    } else {
        bytes.len() as u64
    };
    let take = |body: Body| match body.kind() {
        kind if len > kind.max_file_len() => Err(Error::TooLarge(kind)),
        _ => take(body),
    };
    if is_binary(&bytes) {
        return Ok((from_binary(bytes, take)?, Form::Binary));
    }
    let json_fault = match could_be_json(&bytes).then(|| from_json(&bytes, take)) {
        Some(Ok(content)) => return Ok((content, Form::Json)),
        // It may have been pasted, and a greeting may start with a brace too.
        Some(Err(fault @ Error::Malformed(_))) if len <= Kind::Signature.max_file_len() => {
            Some(fault)
        }
        Some(Err(fault)) => return Err(fault),
        None => None,
    };
    // Whoever reads a ring of any size takes any kind of file.
    let is_wanted = |kind: Kind| largest == Kind::Ring || kind.serves_as(largest);
    let Found {
        bytes: file, form, ..
    } = match (only_file(&bytes, binary_of, &is_wanted), json_fault) {
        (Err(_), Some(fault)) if !armor::may_be_in(&bytes) => return Err(fault),
        (found, _) => found?,
    };
    drop(bytes);
    match form {
        Form::Json => Ok((from_json(&file, take)?, form)),
        _ => Ok((from_binary(file, take)?, form)),
    }
}

/// Searches a plain file, which is not a mail.
pub fn search_file(bytes: &[u8], search: &mut Search) -> Result<()> {
    if bytes.starts_with(OUTLOOK_MAGIC) && !armor::may_be_in(bytes) {
        return Err(Error::malformed(
            "this is one of Microsoft Office's files: save a mail as .eml or as text, not as .msg",
        ));
    }
    match search.take_whole(bytes, Origin::default())? {
        true => Ok(()),
        false => search.text(bytes, Origin::default()),
    }
}

/// Searches the mail at whose header `lines` stands, and gives its sender's address.
#[cfg_attr(not(feature = "mail"), allow(unused_variables))]
pub fn search_mail(lines: &mut Lines, search: &mut Search) -> Result<Option<String>> {
    #[cfg(feature = "mail")]
    return super::mime::search(lines, search);
    #[cfg(not(feature = "mail"))]
    Ok(None)
}

/// The one file in a text or a mail. Files of other kinds beside it do no harm.
fn only_file(bytes: &[u8], binary_of: BinaryOf, wanted: &dyn Fn(Kind) -> bool) -> Result<Found> {
    let mut search = Search::new(binary_of);
    if is_mail(bytes) {
        let mut lines = Lines::new(Box::new(bytes), 0)?;
        while lines.enter_mail()? {
            search_mail(&mut lines, &mut search)?;
            lines.leave_mail()?;
        }
    } else {
        search_file(bytes, &mut search)?;
    }
    match search.into_only(wanted)? {
        Some(found) => Ok(found),
        None if bytes.trim_ascii().is_empty() => Err(Error::Empty),
        // Other tools' keys are small, or else they are lists in text.
        None if bytes.len() > MAX_KEY_FILE_LEN && bytes.contains(&1) => Err(Error::Unrecognised),
        None => {
            let start = &bytes[..bytes.len().min(MAX_KEY_FILE_LEN)];
            Err(foreign_file(start)?.map_or(Error::Unrecognised, Error::Foreign))
        }
    }
}

fn from_binary<T>(bytes: Bytes, take: impl Fn(Body) -> Result<T>) -> Result<T> {
    let mut cursor = Cursor(&bytes);
    let code = cursor.code()?;
    if code.kind() == Kind::Ring {
        return take(Body::Ring(StoredRing::open(bytes.into_stored())?));
    }
    if let Code::Other(..) = code {
        return Err(Error::NotADocument(code.kind()));
    }
    let content = take(Body::Binary(code, cursor.scheme()?, &mut cursor))?;
    cursor.finish().map(|()| content)
}

fn from_json<T>(bytes: &[u8], take: impl Fn(Body) -> Result<T>) -> Result<T> {
    let text = Text::decode(bytes)?;
    let mut fields = Fields::parse(&text)?;
    let (kind, code) = json::kind(&mut fields)?;
    let code = code.ok_or(Error::NotADocument(kind))?;
    let content = take(Body::Json(code, json::scheme(&mut fields)?, &mut fields))?;
    fields.finish().map(|()| content)
}

/// The binary form of a file of kind `wanted` that has no JSON form, from its magic on.
pub fn read_binary(source: Source, wanted: Kind, most: u64) -> Result<Bytes> {
    let mut bytes = source.whole(wanted, most)?;
    if !is_binary(&bytes) {
        bytes = only_file(&bytes, as_text, &|kind| kind == wanted)?.bytes;
    }
    check_kind(&bytes, wanted)?;
    is_binary(&bytes)
        .then_some(bytes)
        .ok_or(Error::Unrecognised)
}

/// [`read_binary`] for a file that may be too large for memory, and its length. Before a binary file
/// is copied, `max_len` looks at its [first bytes](Source::first) and says how many it may have.
pub fn read_stored(
    mut source: Source,
    wanted: Kind,
    max_len: impl FnOnce(&mut Source) -> Result<u64>,
) -> Result<(Arc<dyn ReadAt>, u64)> {
    if !is_binary(source.start()) {
        return read_binary(source, wanted, u64::MAX).map(Bytes::into_stored);
    }
    check_kind(source.start(), wanted)?;
    let most = max_len(&mut source)?.min(wanted.max_file_len());
    match source.stored(most)? {
        (_, len) if len > wanted.max_file_len() => Err(Error::TooLarge(wanted)),
        stored => Ok(stored),
    }
}

/// A file of kind `wanted` that has only a JSON form.
pub fn read_json(source: Source, wanted: Kind) -> Result<Bytes> {
    let mut bytes = source.whole(wanted, u64::MAX)?;
    if !is_binary(&bytes) && !could_be_json(&bytes) {
        bytes = only_file(&bytes, as_text, &|kind| kind == wanted)?.bytes;
    }
    check_kind(&bytes, wanted).map(|()| bytes)
}

/// `bytes` are a binary or a JSON file.
fn check_kind(bytes: &[u8], wanted: Kind) -> Result<()> {
    let found = match is_binary(bytes) {
        true => Cursor(bytes).code()?.kind(),
        false => json::kind_of(bytes)?,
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
