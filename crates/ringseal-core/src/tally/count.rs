//! From findings to the count.

use std::{cmp::Reverse, collections::BTreeMap, num::NonZeroUsize};

use serde::Serialize;

use super::{finding::Finding, part::Part};
use crate::{
    ballots::merge,
    error::{Error, Result},
    hash::Hash,
    memory::{ensure_room, push},
    ring::Ring,
    scheme::{Reliance, Scheme},
    shown::FileName,
    warning::Warning,
};

/// What became of a ballot.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Status {
    /// It counts.
    Counted,
    /// It is a later ballot of a counted signer, on the same message.
    Copy,
    /// Its signer signed another message too.
    Conflict,
    /// It did not verify.
    Invalid,
}

/// The signers of one message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Total {
    /// The message's digest.
    pub digest: Hash,
    /// How many counted signers it has.
    pub signers: usize,
    /// The whole message, if it is short text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The name of the choice that it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<FileName>,
}

/// The result of a tally. It serialises as the command's JSON report, and displays as its table.
#[derive(Debug)]
pub struct Count {
    pub(super) part: Part,
    /// A merged count has none.
    ring: Option<Ring>,
    allows_several_keys: bool,
    statuses: Vec<Status>,
    messages: Vec<Total>,
    conflicts: usize,
    pub(super) at_least: Option<NonZeroUsize>,
}

impl Part {
    /// The count that a single run would have made, from each part and its name. It verifies no
    /// proof: it trusts the parts. It refuses a missing, repeated or foreign one.
    pub fn merge<E: From<Error>>(
        parts: impl IntoIterator<Item = Result<(FileName, Self), E>>,
        allow_broken: bool,
    ) -> Result<Count, E> {
        let fields = |part: Result<_, E>| part.map(|(file, Self(fields))| (file, fields));
        let whole = Self(merge(parts.into_iter().map(fields), E::from)?);
        if !allow_broken {
            whole.scheme().check_sound(Reliance::Linking)?;
        }
        Ok(Count::new(whole.sorted(), None)?)
    }
}

impl Count {
    pub(super) fn new(part: Part, ring: Option<Ring>) -> Result<Self> {
        let ballots = &part.0.ballots;
        let (mut statuses, mut valid) = (Vec::new(), Vec::new());
        for (index, ballot) in ballots.iter().enumerate() {
            push(&mut statuses, Status::Invalid)?;
            ballot
                .link_tag
                .map(|_| push(&mut valid, index))
                .transpose()?;
        }
        valid.sort_unstable_by_key(|index| (&ballots[*index].link_tag, *index));

        let choices = part.0.question.messages.iter();
        let mut totals: BTreeMap<_, _> = choices.map(|digest| (*digest, 0)).collect();
        let mut conflicts = 0;
        for own in valid.chunk_by(|a, b| ballots[*a].link_tag == ballots[*b].link_tag) {
            let message = ballots[own[0]]
                .message
                .expect("a valid ballot has a message");
            let agree = own
                .iter()
                .all(|index| ballots[*index].message == Some(message));
            let status = if agree {
                Status::Copy
            } else {
                Status::Conflict
            };
            own.iter().for_each(|index| statuses[*index] = status);
            conflicts += usize::from(!agree);
            if agree {
                statuses[own[0]] = Status::Counted;
                if totals.len() % 4096 == 4095 && !totals.contains_key(&message) {
                    ensure_room(1 << 20)?;
                }
                *totals.entry(message).or_default() += 1;
            }
        }

        let (captions, mut messages) = (&part.0.captions, Vec::new());
        for (digest, signers) in totals {
            let index = captions.binary_search_by_key(&digest, |caption| caption.digest);
            let caption = index.ok().map(|index| captions[index].clone());
            let (text, file) = caption.map_or((None, None), |found| (found.text, found.file));
            push(
                &mut messages,
                Total {
                    digest,
                    signers,
                    text,
                    file,
                },
            )?;
        }
        messages.sort_unstable_by_key(|message| (Reverse(message.signers), message.digest));
        Ok(Self {
            part,
            ring,
            allows_several_keys: false,
            statuses,
            messages,
            conflicts,
            at_least: None,
        })
    }

    /// Lets [`Count::with_threshold`] take a ring with several keys under one name.
    pub fn allow_several_keys(mut self, is_allowed: bool) -> Self {
        self.allows_several_keys = is_allowed;
        self
    }

    /// Asks whether one of the choices has `least` counted signers. The tally must have choices.
    /// It refuses a ring with several keys under one name, since that person could meet it alone.
    pub fn with_threshold(self, least: NonZeroUsize) -> Result<Self> {
        if self.part.0.question.messages.is_empty() {
            return Err(Error::Usage(
                "a threshold needs a tally that was given the messages that may be signed",
            ));
        }
        match &self.ring {
            _ if self.allows_several_keys => {}
            Some(ring) => ring.check_one_key_each()?,
            None if self.part.0.several_keys => {
                let detail = "the ring of these parts has several keys under one name";
                return Err(Error::SeveralKeys(detail.into()));
            }
            None => {}
        }
        let at_least = Some(least);
        Ok(Self { at_least, ..self })
    }

    /// The scheme of its ring.
    pub fn scheme(&self) -> Scheme {
        self.part.scheme()
    }

    /// Whether it was put together from parts, whose proofs were then taken on trust.
    pub fn is_merged(&self) -> bool {
        !self.part.0.is_first_hand
    }

    /// Every choice, and any other message that has a counted signer: most signers first.
    pub fn messages(&self) -> &[Total] {
        &self.messages
    }

    /// The messages that meet the threshold. `None` if there is no threshold.
    pub fn met_by(&self) -> Option<&[Total]> {
        let least = self.at_least?.get();
        Some(
            &self.messages[..self
                .messages
                .partition_point(|message| message.signers >= least)],
        )
    }

    /// Every ballot, sorted by name, so that a voter can find her own.
    pub fn ballots(&self) -> impl ExactSizeIterator<Item = (&Finding, Status)> + Clone {
        self.part
            .0
            .ballots
            .iter()
            .zip(self.statuses.iter().copied())
    }

    fn with_status(&self, wanted: Status) -> usize {
        self.statuses
            .iter()
            .filter(|status| **status == wanted)
            .count()
    }

    /// The ballots that verify, copies and conflicts included.
    pub fn valid(&self) -> usize {
        self.statuses.len() - self.invalid()
    }

    /// The other ballots.
    pub fn invalid(&self) -> usize {
        self.with_status(Status::Invalid)
    }

    /// The distinct link tags.
    pub fn signers(&self) -> usize {
        self.counted() + self.conflicts
    }

    /// The link tags that are on several messages.
    pub fn conflicts(&self) -> usize {
        self.conflicts
    }

    /// The link tags that are on one message.
    pub fn counted(&self) -> usize {
        self.with_status(Status::Counted)
    }

    /// What was left out of the box, or makes the count mean less than it seems to.
    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        self.part.warnings()
    }

    /// With a threshold, whether it is met. Otherwise, whether something was counted, with no
    /// conflict and, unless `allow_invalid`, no invalid ballot.
    pub fn passes(&self, allow_invalid: bool) -> bool {
        match self.met_by() {
            Some(messages) => !messages.is_empty(),
            None => {
                self.conflicts == 0 && self.counted() > 0 && (allow_invalid || self.invalid() == 0)
            }
        }
    }
}
