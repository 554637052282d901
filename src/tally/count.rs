//! From findings to the count. Its fields are the JSON report.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    num::NonZeroUsize,
};

use serde::Serialize;

use super::part::{Finding, Hash, Part};
use crate::ui::PathText;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Counted,
    /// A later ballot of a counted signer, on the same message.
    Copy,
    Conflict,
    Invalid,
}

#[derive(Serialize)]
pub struct Ballot<'a> {
    #[serde(flatten)]
    pub finding: &'a Finding,
    pub status: Status,
}

#[derive(Serialize)]
pub struct Message<'a> {
    pub digest: Hash,
    pub signers: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a PathText>,
}

#[derive(Serialize)]
pub struct Count<'a> {
    pub(super) ring: Hash,
    pub(super) link_by: &'a str,
    pub(super) scope: Option<&'a str>,
    pub(super) valid: usize,
    pub(super) invalid: usize,
    pub(super) signers: usize,
    pub(super) conflicts: usize,
    pub(super) counted: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) at_least: Option<NonZeroUsize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) met: Option<bool>,
    pub(super) messages: Vec<Message<'a>>,
    pub(super) ballots: Vec<Ballot<'a>>,
}

impl<'a> Count<'a> {
    pub fn new(part: &'a Part, at_least: Option<NonZeroUsize>) -> Self {
        let vote = |finding: &Finding| finding.link_tag.zip(finding.message);
        let mut signed: BTreeMap<Hash, BTreeSet<Hash>> = BTreeMap::new();
        for (tag, message) in part.ballots.iter().filter_map(vote) {
            signed.entry(tag).or_default().insert(message);
        }

        let question = &part.question;
        let mut totals: BTreeMap<_, _> = question
            .messages
            .iter()
            .map(|digest| (*digest, 0))
            .collect();
        let mut counted = BTreeSet::new();
        let mut judge = |finding| match vote(finding) {
            None => Status::Invalid,
            Some((tag, _)) if signed[&tag].len() > 1 => Status::Conflict,
            Some((tag, _)) if !counted.insert(tag) => Status::Copy,
            Some((_, message)) => {
                *totals.entry(message).or_default() += 1;
                Status::Counted
            }
        };
        let ballots = part.ballots.iter().map(|finding| Ballot {
            finding,
            status: judge(finding),
        });
        let ballots: Vec<_> = ballots.collect();

        let describe = |(digest, signers)| {
            let index = part
                .captions
                .binary_search_by_key(&digest, |caption| caption.digest);
            let caption = index.ok().map(|index| &part.captions[index]);
            let text = caption.and_then(|caption| caption.text.as_deref());
            Message {
                digest,
                signers,
                text,
                file: caption.and_then(|caption| caption.file.as_ref()),
            }
        };
        let mut messages: Vec<_> = totals.into_iter().map(describe).collect();
        messages.sort_unstable_by_key(|message| (Reverse(message.signers), message.digest));

        let invalid = ballots
            .iter()
            .filter(|ballot| ballot.status == Status::Invalid)
            .count();
        Self {
            ring: question.ring,
            link_by: &question.link_by,
            scope: question.scope.as_deref(),
            valid: ballots.len() - invalid,
            invalid,
            signers: signed.len(),
            conflicts: signed.len() - counted.len(),
            counted: counted.len(),
            at_least,
            met: at_least.map(|least| {
                messages
                    .iter()
                    .any(|message| message.signers >= least.get())
            }),
            messages,
            ballots,
        }
    }

    pub fn passes(&self, allow_invalid: bool) -> bool {
        self.met.unwrap_or(
            self.conflicts == 0 && self.counted > 0 && (allow_invalid || self.invalid == 0),
        )
    }
}
