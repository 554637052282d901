//! What a file says of itself, for `ringseal inspect`.

use serde_json::{Value, json};

use crate::{
    document::Document,
    error::Result,
    format::Source,
    kind::{Form, Kind},
    pin::scope_field,
    tally::{Count, Part},
};

/// Named values, of which the first is the file's `type`. None is a secret.
pub type Facts = Vec<(&'static str, Value)>;

/// The facts and the form of a key, ring, signature, claim or tally. No proof is verified.
pub fn facts(source: Source) -> Result<(Facts, Form)> {
    let (kind, mut facts, form) = match source.tally_file() {
        Some(kind @ Kind::TallyPart) => (kind, Part::read(source)?.facts(), Form::Json),
        Some(kind) => (kind, Count::facts_of_report(source)?, Form::Json),
        None => {
            let (document, form) = Document::read(source)?;
            (document.kind(), of_document(&document), form)
        }
    };
    facts.insert(0, ("type", kind.name().into()));
    Ok((facts, form))
}

fn of_document(document: &Document) -> Facts {
    let key_type = match document {
        Document::PublicKey(key) => Some(key.key_type()),
        Document::SecretKey(key) => key.key_type(),
        Document::Ring(ring) => Some(ring.key_type()),
        Document::Signature(_) | Document::Claim(_) => None,
    };
    let scheme = document.scheme().expect("our own files have a scheme");
    let mut facts = vec![
        ("scheme", scheme.name().into()),
        ("dimension", key_type.and_then(|of| of.dimension()).into()),
        ("post_quantum", scheme.is_post_quantum().into()),
        ("flaw", scheme.flaw().into()),
    ];
    match document {
        Document::PublicKey(key) => facts.push(("fingerprint", json!(key.fingerprint()))),
        Document::SecretKey(key) => {
            facts.push(("encrypted", key.is_encrypted().into()));
            if let Some(costs) = key.costs() {
                facts.extend(costs.map(|(name, cost)| (name, cost.into())));
            }
        }
        Document::Ring(ring) => facts.extend([
            ("members", ring.members().into()),
            ("digest", ring.digest().to_string().into()),
            ("prepared", ring.is_prepared().into()),
        ]),
        Document::Signature(signature) => {
            facts.extend([
                ("ring", signature.ring().to_string().into()),
                ("message", signature.message().to_string().into()),
                ("link_by", signature.scope().link_by().name().into()),
                ("scope", scope_field(signature.scope()).into()),
                ("proof_bytes", signature.proof_len().into()),
            ]);
            facts.extend(
                signature
                    .attached_len()
                    .map(|len| ("message_bytes", len.into())),
            );
        }
        Document::Claim(claim) => facts.push(("statement", claim.statement().into())),
    }
    facts
}
