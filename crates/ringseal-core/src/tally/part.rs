//! What one shard found: the file that `--shard` prints and `--merge` reads.

use std::collections::BTreeSet;

use ringseal_scheme::MessageDigest;
use serde::{Deserialize, Serialize};

use super::finding::{Caption, Finding};
use crate::{
    ballots::{Head, PART_VERSION, PartFields, append, growing, read_part, whole},
    error::{Error, Result},
    format::Source,
    hash::Hash,
    kind::Kind,
    pin::scope_from_fields,
    scheme::Scheme,
    shown::FileName,
    warning::{Warning, WarningCode},
};

/// What was counted. All parts of one tally agree on it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    pub scheme: String,
    pub ring: Hash,
    pub link_by: String,
    pub scope: Option<String>,
    /// The messages allowed. Empty if any is.
    pub messages: BTreeSet<Hash>,
    #[serde(deserialize_with = "whole")]
    pub max_ballot_size: u64,
    #[serde(deserialize_with = "whole")]
    pub shards: u32,
    /// The digest and the length of the whole listing, not of this shard's share.
    pub listing: Hash,
    #[serde(deserialize_with = "whole")]
    pub listed: usize,
}

/// What one [shard](super::Tally::shard) found. It serialises as its JSON file.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Part(pub(super) Fields);

/// Only [`Part::read`] deserialises these, so that none goes unchecked.
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fields {
    r#type: String,
    #[serde(deserialize_with = "whole")]
    version: u32,
    #[serde(deserialize_with = "whole")]
    pub shard: u32,
    #[serde(rename = "tally")]
    pub question: Question,
    /// Sorted by file.
    #[serde(deserialize_with = "growing")]
    pub ballots: Vec<Finding>,
    /// Sorted by digest, one for each.
    #[serde(deserialize_with = "growing")]
    pub captions: Vec<Caption>,
    #[serde(
        default,
        deserialize_with = "growing",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub passed_over: Vec<FileName>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    broken: bool,
    /// Whether the ring has several keys under one name. It is found only where there are choices.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub several_keys: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    checksum: Option<Hash>,
    /// Whether one run in this process found it all, so that nothing is taken on trust.
    #[serde(skip)]
    pub is_first_hand: bool,
}

impl Part {
    pub(super) fn empty(question: Question, shard: u32, broken: bool) -> Self {
        Self(Fields {
            r#type: Kind::TallyPart.name().into(),
            version: PART_VERSION,
            shard,
            question,
            ballots: Vec::new(),
            captions: Vec::new(),
            passed_over: Vec::new(),
            broken,
            several_keys: false,
            checksum: None,
            is_first_hand: true,
        })
    }

    pub(super) fn sorted(mut self) -> Self {
        self.0.ballots.sort_unstable();
        self.0.passed_over.sort_unstable();
        self.0.captions.sort_unstable();
        self.0.captions.dedup_by_key(|caption| caption.digest);
        self
    }

    /// Reads what `--shard` printed.
    pub fn read(source: Source) -> Result<Self> {
        read_part(source).map(Self)
    }

    /// The scheme of its ring.
    pub fn scheme(&self) -> Scheme {
        (self.0.question.scheme.parse()).expect("reading refuses an unknown scheme")
    }

    /// The files that lay in the box and are no ballots. The first shard lists them all.
    pub fn warnings(&self) -> impl Iterator<Item = Warning> {
        let detail = "not counted: it is no signature, or it is hidden";
        let warning =
            move |file: &FileName| Warning::new(WarningCode::LeftOut, detail).about(file.clone());
        // Only a part of version 1 can be of such a tally.
        let is_loose = self.0.question.link_by == "message" && self.0.question.messages.len() > 1;
        let loose = is_loose.then(|| {
            let detail = "with --link-by message one key can count for every --message: hold a vote with --scope";
            Warning::new(WarningCode::SeveralVotes, detail)
        });
        self.0.passed_over.iter().map(warning).chain(loose)
    }

    /// What it says of itself, by the names that `ringseal inspect` uses.
    pub(crate) fn facts(&self) -> Vec<(&'static str, serde_json::Value)> {
        let question = &self.0.question;
        vec![
            ("scheme", question.scheme.clone().into()),
            ("ring", question.ring.to_string().into()),
            ("link_by", question.link_by.clone().into()),
            ("scope", question.scope.clone().into()),
            ("shard", self.0.shard.into()),
            ("shards", question.shards.into()),
            ("ballots", self.0.ballots.len().into()),
            ("listing", question.listing.to_string().into()),
        ]
    }
}

impl PartFields for Fields {
    const KIND: Kind = Kind::TallyPart;

    fn head(&self) -> Head<'_> {
        Head {
            kind: &self.r#type,
            version: self.version,
            shard: self.shard,
            shards: self.question.shards,
            listed: self.question.listed,
            found: self.ballots.len(),
        }
    }

    fn checksum(&mut self) -> &mut Option<Hash> {
        &mut self.checksum
    }

    fn check(&self) -> Result<()> {
        let question = &self.question;
        let refuse = |cause: &str| Err(Error::BadPart(cause.into()));
        question.scheme.parse::<Scheme>()?;
        scope_from_fields(&question.link_by, question.scope.as_deref())?;
        let allowed =
            |message| question.messages.is_empty() || question.messages.contains(&message);
        let coherent = |ballot: &Finding| match (ballot.link_tag, ballot.reason) {
            (Some(_), None) => ballot.message.is_some_and(allowed),
            (tag, _) => tag.is_none() && ballot.reason.is_some(),
        };
        if !self.ballots.iter().all(coherent) {
            return refuse("a ballot has neither a reason nor a link tag and an allowed message");
        }
        let miscaptioned = |Caption { digest, text, .. }: &Caption| {
            (text.as_ref()).is_some_and(|text| *digest != MessageDigest::of(text.as_bytes()).into())
        };
        if self.captions.iter().any(miscaptioned) {
            return refuse("a message's text does not match its digest");
        }
        Ok(())
    }

    fn difference(&self, first: &Self) -> Option<&'static str> {
        let (a, b) = (&self.question, &first.question);
        if (&a.scheme, a.ring) != (&b.scheme, b.ring) {
            Some("the rings differ")
        } else if (&a.link_by, &a.scope) != (&b.link_by, &b.scope) {
            Some("the scopes differ")
        } else if (&a.messages, a.max_ballot_size) != (&b.messages, b.max_ballot_size) {
            Some("the messages allowed differ")
        } else if a.shards != b.shards {
            Some("the numbers of shards differ")
        } else {
            (a != b).then_some("the listings of ballots differ")
        }
    }

    fn absorb(&mut self, other: Self) -> Result<()> {
        self.is_first_hand = false;
        self.several_keys |= other.several_keys;
        append(&mut self.ballots, other.ballots)?;
        append(&mut self.captions, other.captions)?;
        append(&mut self.passed_over, other.passed_over)
    }
}
