//! A signature's file, with or without its message.

use std::io::Write;

use ringseal_scheme::{
    Error as SchemeError, LinkBy, MessageDigest, RingDigest, Scope, internal::Statement,
};

use crate::{
    error::{Error, Result},
    format::{
        self, Body, Code, Codec, Cursor, Fields, Source, encode_public, file_methods, preamble,
        to_json,
    },
    kind::Kind,
    memory::copied,
    message::Message,
    pin::{scope_field, scope_from_fields},
    scheme::Scheme,
};

/// The kinds of scope, in the order of their codes in the binary form, from 1.
const LINK_CODES: [LinkBy; 5] = [
    LinkBy::Ring,
    LinkBy::Scope,
    LinkBy::Key,
    LinkBy::Message,
    LinkBy::None,
];

/// A signature, perhaps with its message attached.
///
/// All that it says of itself is unproven until a [`Ring`](crate::Ring) has verified it. An
/// attached message comes out only through [`Ring::open`](crate::Ring::open).
#[derive(Clone, PartialEq, Eq)]
pub struct Signature {
    pub(crate) scheme: Scheme,
    pub(crate) ring: RingDigest,
    pub(crate) statement: Statement,
    pub(crate) proof: Vec<u8>,
    /// Its digest is the statement's.
    pub(crate) attached: Option<Vec<u8>>,
}

impl Signature {
    /// Reads a file in any form.
    pub fn read(source: Source) -> Result<Self> {
        Ok(format::read(source)?.0)
    }

    /// [`Signature::read`], but refuses one whose message is not attached.
    pub fn read_attached(source: Source) -> Result<Self> {
        match Self::read(source) {
            Ok(signature) if signature.attached.is_none() => Err(not_attached(Kind::Signature)),
            Err(Error::WrongKind { found, .. }) => Err(not_attached(found)),
            other => other,
        }
    }

    file_methods!();

    /// The scheme that it says it was made with.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The ring that it says it was made in.
    pub fn ring(&self) -> RingDigest {
        self.ring
    }

    /// The message that it says it signs.
    pub fn message(&self) -> MessageDigest {
        self.statement.message
    }

    /// The scope that it says it was made in.
    pub fn scope(&self) -> &Scope {
        &self.statement.scope
    }

    /// The bytes of its proof.
    pub fn proof_len(&self) -> usize {
        self.proof.len()
    }

    /// The bytes of its message, if that is attached.
    pub fn attached_len(&self) -> Option<usize> {
        self.attached.as_ref().map(Vec::len)
    }

    pub(crate) fn scope_bytes(&self) -> Vec<u8> {
        self.statement.scope_bytes(&self.ring)
    }

    /// Its binary form without any attached message, which is one for all its forms.
    pub(crate) fn canonical_bytes(&self) -> Result<Vec<u8>> {
        self.binary(None)
    }

    fn binary(&self, attached: Option<&[u8]>) -> Result<Vec<u8>> {
        let Statement { scope, message } = &self.statement;
        let index = LINK_CODES.iter().position(|kind| *kind == scope.link_by());
        let index = index.ok_or(SchemeError::UnsupportedScope(scope.link_by()))?;
        let detail = (scope.as_text().map(str::as_bytes)).or(scope.nonce().map(|nonce| &nonce[..]));
        let detail = detail.unwrap_or_default();
        let (code, len) = match attached {
            Some(content) => (
                Code::SignedMessage,
                (content.len() as u32).to_le_bytes().into(),
            ),
            None => (Code::Signature, Vec::new()),
        };
        Ok([
            &preamble(code, self.scheme.into())[..],
            self.ring.as_bytes(),
            &len,
            attached.unwrap_or(message.as_bytes()),
            &[index as u8 + 1],
            &(detail.len() as u16).to_le_bytes(),
            detail,
            &self.proof,
        ]
        .concat())
    }

    fn from_binary(code: Code, scheme: Scheme, cursor: &mut Cursor) -> Result<Self> {
        let ring = RingDigest::from_bytes(*cursor.array()?);
        let (message, attached) = match code {
            Code::SignedMessage => with_digest(copied(cursor.counted()?)?)?,
            _ => (MessageDigest::from_bytes(*cursor.array()?), None),
        };
        let scope = binary_scope(cursor)?;
        Ok(Self {
            scheme,
            ring,
            statement: Statement { scope, message },
            proof: copied(cursor.rest())?,
            attached,
        })
    }

    fn from_json(code: Code, scheme: Scheme, fields: &mut Fields) -> Result<Self> {
        let (link_by, text) = (fields.string("link_by")?, fields.optional_string("scope")?);
        let ring = RingDigest::from_bytes(fields.hex("ring")?);
        let scope = scope_from_fields(&link_by, text.as_deref())?;
        let (message, attached) = match code {
            Code::SignedMessage => with_digest(fields.base64("content")?)?,
            _ => (MessageDigest::from_bytes(fields.hex("message")?), None),
        };
        Ok(Self {
            scheme,
            ring,
            statement: Statement { scope, message },
            proof: fields.base64("proof")?,
            attached,
        })
    }
}

pub(crate) fn not_attached(found: Kind) -> Error {
    let wanted = Kind::SignedMessage;
    Error::WrongKind { found, wanted }
}

fn with_digest(content: Vec<u8>) -> Result<(MessageDigest, Option<Vec<u8>>)> {
    Message::check_attachable(content.len())?;
    Ok((MessageDigest::of(&content), Some(content)))
}

fn binary_scope(cursor: &mut Cursor) -> Result<Scope> {
    let &[code, low, high] = cursor.array()?;
    let detail = cursor.slice(u16::from_le_bytes([low, high]).into())?;
    let fault = || Error::malformed("the signature's scope is malformed");
    Ok(
        match (LINK_CODES.get(usize::from(code).wrapping_sub(1)), detail) {
            (Some(LinkBy::Ring), []) => Scope::ring(),
            (Some(LinkBy::Key), []) => Scope::key(),
            (Some(LinkBy::Message), []) => Scope::message(),
            (Some(LinkBy::Scope), _) => Scope::text(str::from_utf8(detail).map_err(|_| fault())?)?,
            (Some(LinkBy::None), _) => Scope::from_nonce(detail.try_into().map_err(|_| fault())?),
            _ => return Err(fault()),
        },
    )
}

impl Codec for Signature {
    const KIND: Kind = Kind::Signature;

    fn decode(body: Body) -> Result<Self> {
        match body {
            Body::Binary(code, scheme, cursor) => Self::from_binary(code, scheme, cursor),
            Body::Json(code, scheme, fields) => Self::from_json(code, scheme, fields),
            other => Err(other.instead_of(Self::KIND)),
        }
    }

    fn write_binary(&self, out: &mut dyn Write) -> Result<()> {
        Ok(out.write_all(&self.binary(self.attached.as_deref())?)?)
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let (code, message) = match &self.attached {
            Some(content) => (Code::SignedMessage, ("content", encode_public(content))),
            None => (Code::Signature, ("message", self.message().to_string())),
        };
        let link_by = ("link_by", self.scope().link_by().name().into());
        let mut fields = vec![("ring", self.ring.to_string()), message, link_by];
        fields.extend(scope_field(self.scope()).map(|scope| ("scope", scope)));
        fields.push(("proof", encode_public(&self.proof)));
        Ok(out.write_all(&to_json(code, self.scheme.into(), &fields))?)
    }

    fn kind(&self) -> Kind {
        match self.attached {
            Some(_) => Kind::SignedMessage,
            None => Kind::Signature,
        }
    }
}

impl std::fmt::Debug for Signature {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Signature")
            .field("scheme", &self.scheme)
            .field("ring", &self.ring)
            .field("statement", &self.statement)
            .finish_non_exhaustive()
    }
}

/// A signature from a proof that was kept in another file.
pub fn from_parts(
    scheme: Scheme,
    ring: RingDigest,
    statement: Statement,
    proof: Vec<u8>,
) -> Signature {
    Signature {
        scheme,
        ring,
        statement,
        proof,
        attached: None,
    }
}

/// The scheme's own bytes.
pub fn proof_of(signature: &Signature) -> &[u8] {
    &signature.proof
}
