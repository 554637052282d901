//! Opening and verifying ballots, on all threads and in bounded batches.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use ringseal_scheme::{LinkBy, MessageDigest, Scope};

use super::{
    count::Count,
    finding::{Caption, Finding, shown_text},
    part::{Part, Question},
};
use crate::{
    ballots::{BALLOT_CONTEXT, BallotSource, Fault, Piece, Shard, Share, with_checksum},
    error::{Error, Result},
    hash::Hash,
    kind::Kind,
    mail::Found,
    memory::{ensure_room, push},
    message::{Likeness, LineEnds, Message},
    pin::{Pin, scope_field},
    reason::Reason,
    ring::Ring,
    scheme::Reliance,
    shown::FileName,
    signature::Signature,
    verify::BATCH_LEN,
};

pub(super) const SIGNATURES: &[Kind] = &[Kind::Signature, Kind::SignedMessage];
/// A ballot's signature file may have this many bytes, and six for each byte of an honest proof.
/// That is room for any form and encoding, and for an attached message of 64 KiB.
const SIGNATURE_ALLOWANCE: u64 = 192 << 10;
/// A longer message is not searched for other line ends.
const MAX_COMPARED_LEN: usize = 64 << 10;
/// One thread holds about this many bytes of proofs at once.
const BATCH_BYTES: usize = 8 << 20;

/// The rules of one count: who may vote, in which scope, and for what.
pub struct Tally<'a> {
    ring: Ring,
    scope: Scope,
    choices: Vec<Caption>,
    allowed: BTreeSet<Hash>,
    /// The choices as they would be with other line ends.
    near_choices: BTreeMap<MessageDigest, LineEnds>,
    max_ballot_size: u64,
    passed_over: Vec<FileName>,
    progress: &'a (dyn Fn(usize) + Sync),
}

/// A ballot whose files were read.
struct Opened {
    signature: Signature,
    /// How its message compares with the one that it should sign.
    likeness: Likeness,
    /// Its message, if that is short text.
    text: Option<String>,
}

impl<'a> Tally<'a> {
    /// The default for [`Tally::max_ballot_size`].
    pub const DEFAULT_MAX_BALLOT_SIZE: u64 = 64 << 20;

    /// The scope that `pin` names, for [`Tally::new`]. A tally has no default scope.
    pub fn scope_of(pin: &Pin) -> Result<Scope> {
        match pin {
            Pin::Any => Err(Error::Usage("a tally has no default scope: give one")),
            pin => pin.signing_scope(),
        }
    }

    /// Counts the signatures of `ring`'s members in `scope`. Use a scope for one vote only.
    pub fn new(ring: &Ring, scope: &Scope) -> Result<Self> {
        ring.check_sound(Reliance::Linking)?;
        if scope.link_by() == LinkBy::None {
            return Err(Error::Usage(
                "signatures that link with nothing cannot be counted",
            ));
        }
        ring.scheme().check_links_by(scope.link_by())?;
        Ok(Self {
            ring: ring.clone().cached(Ring::WORTH_CACHING)?,
            scope: scope.clone(),
            choices: Vec::new(),
            allowed: BTreeSet::new(),
            near_choices: BTreeMap::new(),
            max_ballot_size: Self::DEFAULT_MAX_BALLOT_SIZE,
            passed_over: Vec::new(),
            progress: &|_| (),
        })
    }

    /// Adds a message that may be signed. Once there is one, a ballot needs no message beside it,
    /// and is invalid unless it signs one of them.
    pub fn choice(mut self, name: impl Into<FileName>, message: impl Into<Message>) -> Self {
        let message = message.into();
        self.allowed.insert(message.digest().into());
        self.near_choices.extend(message.variants());
        self.choices.push(Caption {
            digest: message.digest().into(),
            text: shown_text(message.content()),
            file: Some(name.into()),
        });
        self
    }

    /// Sets the most bytes that a ballot's own message may have.
    pub fn max_ballot_size(mut self, bytes: u64) -> Self {
        self.max_ballot_size = bytes;
        self
    }

    /// Names files that lay in the box and are no ballots, for the report to warn of.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn passing_over(mut self, files: Vec<FileName>) -> Self {
        self.passed_over = files;
        self
    }

    /// Has `progress` told, from any thread, each time that so many more ballots are done.
    pub fn progress(self, progress: &'a (dyn Fn(usize) + Sync)) -> Self {
        Self { progress, ..self }
    }

    pub(super) fn has_choices(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Counts. No ballot can cause an error, though a fault of the ring or of the machine does.
    pub fn count(self, ballots: impl IntoIterator<Item: BallotSource>) -> Result<Count> {
        let ring = self.ring.clone();
        Count::new(self.findings(Shard::WHOLE, ballots)?, Some(ring))
    }

    /// Takes the whole box, and examines one share of it for [`Part::merge`].
    pub fn shard(
        self,
        shard: Shard,
        ballots: impl IntoIterator<Item: BallotSource>,
    ) -> Result<Part> {
        // The merge has no ring, and only it may be given a threshold.
        let several_keys = match self.has_choices().then(|| self.ring.check_one_key_each()) {
            Some(Err(cause)) if matches!(cause.root(), Error::SeveralKeys(_)) => true,
            checked => checked.transpose().map(|_| false)?,
        };
        let Part(mut fields) = self.findings(shard, ballots)?;
        fields.several_keys = several_keys;
        Ok(Part(with_checksum(fields)))
    }

    /// Fails if its scope could not catch a key that signs two of the messages that count.
    /// Counting starts with this check.
    pub fn check_scope(&self) -> Result<()> {
        match self.scope.link_by() == LinkBy::Message && self.allowed.len() != 1 {
            true => Err(Error::Usage(
                "linking by message needs exactly one message that may be signed, since a key could count once for each",
            )),
            false => Ok(()),
        }
    }

    fn findings(
        self,
        shard: Shard,
        ballots: impl IntoIterator<Item: BallotSource>,
    ) -> Result<Part> {
        self.check_scope()?;
        self.ring.verifier()?;
        let (mut findings, mut captions) = (Vec::new(), BTreeSet::new());
        let collect = |examined: Vec<(Finding, Option<Caption>)>| {
            examined.into_iter().try_for_each(|(finding, caption)| {
                captions.extend(caption);
                push(&mut findings, finding)
            })
        };
        let share = Share {
            shard,
            batch_len: (BATCH_BYTES / self.proof_len()).clamp(1, BATCH_LEN),
            contexts: [BALLOT_CONTEXT, "ringseal-1 tally listing"],
        };
        let files = ballots.into_iter().map(Arc::new);
        let (listing, listed) = share.map(files, |batch| self.examine(batch), collect)?;
        self.ring.confirm()?;

        let question = Question {
            scheme: self.ring.scheme().name().into(),
            ring: self.ring.digest().into(),
            link_by: self.scope.link_by().name().into(),
            scope: scope_field(&self.scope),
            messages: self.allowed,
            max_ballot_size: self.max_ballot_size,
            shards: shard.of(),
            listing,
            listed,
        };
        captions.extend(self.choices);
        let mut part = Part::empty(question, shard.index(), self.ring.scheme().flaw().is_some());
        (part.0.ballots, part.0.captions) = (findings, captions.into_iter().collect());
        if shard.index() == 1 {
            part.0.passed_over = self.passed_over;
        }
        Ok(part.sorted())
    }

    fn proof_len(&self) -> usize {
        let header = self.ring.keys.header();
        header.scheme.proof_len(header.parameters, header.members)
    }

    pub(super) fn max_file_len(&self) -> u64 {
        SIGNATURE_ALLOWANCE + 6 * self.proof_len() as u64
    }

    fn examine(
        &self,
        batch: &[Piece<Arc<impl BallotSource>>],
    ) -> Result<Vec<(Finding, Option<Caption>)>> {
        let (most, mut names, mut opened) = (self.max_file_len(), Vec::new(), Vec::new());
        for piece in batch {
            let parse = |found: &Found| match found.bytes().len() as u64 <= most {
                true => Signature::read(found.source()?),
                false => Err(Error::TooLarge(Kind::Signature)),
            };
            for signature in piece.read(SIGNATURES, most, parse)? {
                let signature = signature.map_err(|flaw| Fault::Ballot(flaw.into()));
                names.push(piece.name());
                opened.push(
                    match signature.and_then(|each| self.open(&*piece.file, each)) {
                        Ok(opened) => Ok(opened),
                        Err(Fault::Ballot(reason)) => Err(reason),
                        Err(Fault::Machine(cause)) => return Err(cause.in_file(piece.name())),
                    },
                );
            }
        }
        let signed = opened.iter().flatten();
        // The schemes' verifiers allocate as they go.
        ensure_room((1 << 20) + signed.clone().count() * 4 * self.proof_len())?;
        let signed = signed.map(|each| (&each.signature, each.likeness));
        let mut verdicts = self
            .ring
            .judge(signed, &Pin::from(&self.scope))?
            .into_iter();

        let judge = |(file, opened): (_, &Result<Opened, Reason>)| {
            let mut finding = Finding {
                file,
                message: None,
                link_tag: None,
                reason: opened.as_ref().err().copied(),
                line_ends: None,
            };
            let Ok(opened) = opened else {
                return (finding, None);
            };
            let digest = opened.signature.message().into();
            finding.message = Some(digest);
            match verdicts.next().expect("one verdict for each signature") {
                Ok(verified) => finding.link_tag = Some(verified.tag.into()),
                Err(why) => (finding.reason, finding.line_ends) = (Some(why.reason), why.line_ends),
            }
            let text = finding.link_tag.and(opened.text.clone());
            let caption = text.is_some().then_some(Caption {
                digest,
                text,
                file: None,
            });
            (finding, caption)
        };
        let findings = names.into_iter().zip(&opened).map(judge).collect();
        (self.progress)(batch.len());
        Ok(findings)
    }

    fn open(&self, ballot: &impl BallotSource, mut signature: Signature) -> Result<Opened, Fault> {
        if signature.attached.is_none() && self.choices.is_empty() && !ballot.has_message() {
            return Err(Fault::Ballot(Reason::NoMessage));
        }
        let (signed, attached) = (signature.message(), signature.attached.take());
        if attached
            .as_ref()
            .is_some_and(|message| message.len() as u64 > self.max_ballot_size)
        {
            return Err(Fault::Ballot(Reason::TooLarge));
        }
        let mut likeness = match self.near_choices.get(&signed) {
            _ if !self.has_choices() || self.allowed.contains(&signed.into()) => Likeness::Same,
            Some(how) => Likeness::SameButFor(*how),
            None => Likeness::Other,
        };
        let mut text = shown_text(attached.as_deref());
        // The message of a ballot that is invalid anyway is not worth reading. One that lies beside
        // a signed message is not read either, or adding it would spoil that ballot.
        let passes_screen = (self.ring.screen(&signature, &Pin::from(&self.scope))).is_ok();
        if likeness == Likeness::Same && passes_screen && attached.is_none() && ballot.has_message()
        {
            let message = ballot.message(self.max_ballot_size)?;
            text = shown_text(message.content());
            likeness = match message.content() {
                Some(content) if content.len() <= MAX_COMPARED_LEN => message.likeness(signed),
                _ => Message::from(message.digest()).likeness(signed),
            };
        }
        let text = text.filter(|_| !self.has_choices());
        Ok(Opened {
            signature,
            likeness,
            text,
        })
    }
}
