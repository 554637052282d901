//! A signature, held against the file that it should sign.

use anyhow::Result;
use ringseal_core::{LineEnds, Message, MessageDigest, Reason, Signature};

use crate::{
    rings::{Judged, Shelf},
    ui::Failure,
};

/// The verdict, with how the line ends differ if nothing else makes the signature invalid.
pub type Outcome = Result<(Judged, Option<LineEnds>), Failure>;

pub struct Signed {
    pub signature: Signature,
    digest: MessageDigest,
    line_ends: Option<LineEnds>,
}

impl Signed {
    /// Without a `message`, only the proof is checked.
    pub fn new(signature: Signature, message: Option<Message>) -> Self {
        let other = message.filter(|message| message.digest() != signature.message());
        Self {
            digest: other.as_ref().map_or(signature.message(), Message::digest),
            line_ends: other.and_then(|message| message.differs_from(signature.message())),
            signature,
        }
    }

    /// One outcome for each.
    pub fn verify_all(shelf: &mut Shelf, all: &[&Self]) -> Result<Vec<Outcome>> {
        let as_signed = |each: &Self| {
            each.line_ends
                .map_or(each.digest, |_| each.signature.message())
        };
        let pairs: Vec<_> = all
            .iter()
            .map(|each| (as_signed(each), &each.signature))
            .collect();
        let amend = |mut judged: Judged, each: &Self| {
            let line_ends = each.line_ends.filter(|_| judged.verdict.is_ok());
            if each.line_ends.is_some() && matches!(judged.verdict, Ok(_) | Err(Reason::BadProof)) {
                judged.verdict = Err(Reason::OtherMessage);
            }
            (judged, line_ends)
        };
        let outcomes = shelf.verify(&pairs)?.into_iter().zip(all);
        Ok(outcomes
            .map(|(outcome, each)| outcome.map(|judged| amend(judged, each)))
            .collect())
    }
}
