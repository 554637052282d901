//! Showing later that a signature was one's own.
//!
//! A claim is a second signature under the first one's scope bytes, in a ring of the claimant and a
//! decoy whose secret nobody knows. Equal link tags then prove it. See `docs/spec/claims.md`.

use std::io::Write;

use ringseal_scheme::{
    LinkBy, MessageDigest,
    internal::{self as seam, ForeignKeys, Statement, raw_scope},
};

use crate::{
    error::{Error, Result},
    format::{self, Body, Code, Codec, Source, encode_public, file_methods, preamble, to_json},
    hash::Hash,
    keys::{PublicKey, SecretKey},
    kind::Kind,
    memory::copied,
    message::Likeness,
    pin::Pin,
    reason::Reason,
    ring::{Ring, Selector},
    scheme::{KeyType, Reliance, Scheme},
    signature::Signature,
    verdict::{Objection, Verified},
};

/// A signer's proof that a signature is hers, with any words that she adds.
///
/// It names every signature of her key in that signature's scope, not only the one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Claim {
    scheme: Scheme,
    /// The BLAKE3 hash of the signature's canonical bytes.
    signature: [u8; 32],
    statement: String,
    proof: Vec<u8>,
}

impl Claim {
    /// The most bytes that a statement may have.
    pub const MAX_STATEMENT_LEN: usize = 4096;

    /// Reads a file in any form.
    pub fn read(source: Source) -> Result<Self> {
        Ok(format::read(source)?.0)
    }

    file_methods!();

    /// The scheme that it says it was made with.
    pub fn scheme(&self) -> Scheme {
        self.scheme
    }

    /// The claimant's own words, which are hers only once [`Ring::verify_claim`] has succeeded.
    pub fn statement(&self) -> &str {
        &self.statement
    }
}

fn checked_statement(statement: &str) -> Result<String> {
    let refusal = Error::Limit("the statement is longer than the limit of 4,096 bytes");
    (statement.len() <= Claim::MAX_STATEMENT_LEN)
        .then(|| statement.into())
        .ok_or(refusal)
}

/// The claimant's key and a decoy. If she could choose the second key, she could put a victim's there.
fn ring_of_two(key_type: KeyType, key: &PublicKey) -> Result<seam::Ring> {
    let mut hasher = blake3::Hasher::new_derive_key("ringseal-1 claim decoy");
    let mut output = hasher.update(key.as_raw()).finalize_xof();
    let (scheme, parameters) = (key_type.scheme.0, key_type.parameters);
    let decoy = scheme.unowned_key(parameters, &mut |bytes| output.fill(bytes))?;
    Ok(seam::Ring::from_keys(
        scheme,
        parameters,
        [key.as_raw(), &decoy],
    )?)
}

/// What the second signature is about. It covers the whole published key, since an ML-DSA key's
/// ring entry alone could be copied into another person's key.
fn subject(signature: &Signature, statement: &str, key: &PublicKey) -> Result<Statement> {
    let mut hasher = blake3::Hasher::new_derive_key("ringseal-1 claim");
    for part in [
        &signature.canonical_bytes()?,
        statement.as_bytes(),
        key.published(),
    ] {
        hasher
            .update(&(part.len() as u64).to_le_bytes())
            .update(part);
    }
    Ok(Statement {
        scope: raw_scope(signature.scope_bytes()),
        message: MessageDigest::from_bytes(hasher.finalize().into()),
    })
}

fn name_of(signature: &Signature) -> Result<[u8; 32]> {
    Ok(blake3::hash(&signature.canonical_bytes()?).into())
}

/// Without sound link tags a claim would show nothing, so no flag allows one.
fn judge_claimed(
    ring: &Ring,
    signed: (&Signature, Likeness),
    pin: &Pin,
) -> Result<Result<Verified, Objection>> {
    if let Err(broken) = ring.scheme().check_sound(Reliance::Linking) {
        return Err(Error::Unsupported(format!(
            "nothing can be claimed where {broken}"
        )));
    }
    Ok(ring.judge([signed], pin)?.remove(0))
}

impl SecretKey {
    /// Proves that this key made `signature`. `statement` may be empty.
    ///
    /// Fails with [`Error::NotSigner`] if it did not. A file that proved "not me" would help
    /// whoever hunts a source, so none is made.
    ///
    /// In the scopes `ring` and `key`, the claim would name signatures that have nothing to do with
    /// this one, so it fails with [`Error::ClaimsAllInScope`].
    pub fn claim(&self, ring: &Ring, signature: &Signature, statement: &str) -> Result<Claim> {
        let statement = checked_statement(statement)?;
        self.check_claimable(ring, signature)?;
        match signature.scope().link_by() {
            LinkBy::Ring => Err(Error::ClaimsAllInScope(
                "in this ring's own scope, the default",
            )),
            LinkBy::Key => Err(Error::ClaimsAllInScope("with link-by key, in any ring")),
            _ => self.prove(ring, signature, statement),
        }
    }

    /// [`SecretKey::claim`], for a signer who means to name all her signatures in that scope, whichever it is.
    pub fn claim_all_in_scope(
        &self,
        ring: &Ring,
        signature: &Signature,
        statement: &str,
    ) -> Result<Claim> {
        let statement = checked_statement(statement)?;
        self.check_claimable(ring, signature)?;
        self.prove(ring, signature, statement)
    }

    fn check_claimable(&self, ring: &Ring, signature: &Signature) -> Result<()> {
        let verified = judge_claimed(ring, (signature, Likeness::Same), &Pin::Any)??;
        let signer = self.signer(ring.key_type())?;
        if signer.link_tag(ring.keys.header(), &signature.statement) != verified.tag
            || !ring.contains(&self.public_key()?)?
        {
            return Err(Error::NotSigner);
        }
        self.check_strength()
    }

    fn prove(&self, ring: &Ring, signature: &Signature, statement: String) -> Result<Claim> {
        let (signer, key) = (self.signer(ring.key_type())?, self.public_key()?);
        let subject = subject(signature, &statement, &key)?;
        Ok(Claim {
            scheme: ring.scheme(),
            signature: name_of(signature)?,
            proof: signer.sign(&ring_of_two(ring.key_type(), &key)?, &subject)?,
            statement,
        })
    }
}

impl Ring {
    /// Checks that `signature` is valid, that `key` is in this ring, and that `key` made it.
    ///
    /// [`Error::Invalid`] is the answer "no", which does not show that another key made it.
    pub fn verify_claim(
        &self,
        signature: &Signature,
        claim: &Claim,
        key: &PublicKey,
        pin: &Pin,
    ) -> Result<Verified> {
        let claimant = key.clone().into();
        Ok(self.judge_claim((signature, Likeness::Same), claim, &claimant, pin)??)
    }

    /// [`Ring::verify_claim`] for a signature whose message was [compared](crate::Message::likeness)
    /// too, with more to say where the answer is no.
    ///
    /// The claimant may be given by her name or fingerprint, where the ring holds her whole key.
    pub fn judge_claim(
        &self,
        (signature, likeness): (&Signature, Likeness),
        claim: &Claim,
        claimant: &Selector,
        pin: &Pin,
    ) -> Result<Result<Verified, Objection>> {
        let object = |reason| Ok(Err(Objection::new(reason, signature)));
        let mut verified = match judge_claimed(self, (signature, likeness), pin)? {
            Ok(verified) => verified,
            invalid => return Ok(invalid),
        };
        if claim.scheme != signature.scheme || claim.signature != name_of(signature)? {
            return object(Reason::OtherSignature);
        }
        let key = &self.key_of(claimant)?;
        if claimant.is_key() && !self.contains(key)? {
            return object(Reason::NotMember);
        }
        verified.claimant = Some(key.fingerprint());
        let may_be_part =
            !claimant.is_key() && self.key_type().foreign_keys() == Some(ForeignKeys::MlDsa);
        let pair = ring_of_two(self.key_type(), key)?;
        let batch = [(subject(signature, &claim.statement, key)?, &claim.proof[..])];
        match self.scheme().0.verifier(&pair)?.verify(&batch)?[0] {
            Ok(tag) if tag == verified.tag => Ok(Ok(verified)),
            Err(_) if may_be_part => Err(Error::Unsupported(
                "the claim does not hold for what the ring has of her key, which for a key from \
                 OpenSSL or OpenSSH is only a part: give her public key's file"
                    .into(),
            )),
            _ => object(Reason::BadClaim),
        }
    }
}

impl Codec for Claim {
    const KIND: Kind = Kind::Claim;

    fn decode(body: Body) -> Result<Self> {
        let not_text = |_| Error::malformed("the statement is not UTF-8");
        match body {
            Body::Binary(_, scheme, cursor) => Ok(Self {
                scheme,
                signature: *cursor.array()?,
                statement: checked_statement(str::from_utf8(cursor.counted()?).map_err(not_text)?)?,
                proof: copied(cursor.rest())?,
            }),
            Body::Json(_, scheme, fields) => Ok(Self {
                scheme,
                signature: fields.hex("signature")?,
                statement: checked_statement(&fields.string("statement")?)?,
                proof: fields.base64("proof")?,
            }),
            other => Err(other.instead_of(Self::KIND)),
        }
    }

    fn write_binary(&self, out: &mut dyn Write) -> Result<()> {
        let parts = [
            &preamble(Code::Claim, self.scheme.into())[..],
            &self.signature,
            &(self.statement.len() as u32).to_le_bytes(),
            self.statement.as_bytes(),
            &self.proof,
        ];
        Ok(out.write_all(&parts.concat())?)
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let fields = [
            ("signature", Hash(self.signature).to_string()),
            ("statement", self.statement.clone()),
            ("proof", encode_public(&self.proof)),
        ];
        Ok(out.write_all(&to_json(Code::Claim, self.scheme.into(), &fields))?)
    }
}

#[cfg(test)]
mod cheating;
