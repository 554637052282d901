//! What is known of one ballot once it has been examined.

use std::fmt;

use ringseal_core::{FileName, Hash, Warning, WarningCode, ballots::whole, counted, mail::Place};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{
    ballot_box::Entry,
    vote::{ballot::SignedBallot, rejection::Rejection},
};

/// A ballot whose proof holds.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Valid {
    pub file: FileName,
    #[serde(default = "whole_file", skip_serializing_if = "is_whole_file")]
    pub place: Place,
    #[serde(deserialize_with = "whole")]
    pub ring: usize,
    pub digest: Hash,
    pub link_tag: Hash,
    #[serde(deserialize_with = "whole")]
    pub revision: u64,
    pub receipt: Hash,
    /// Empty if the ballot is still sealed, or was not sealed by the rules.
    #[serde(serialize_with = "to_hex", deserialize_with = "from_hex")]
    pub marks: Vec<u8>,
}

/// A paper whose proof holds.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ValidPaper {
    #[serde(deserialize_with = "whole")]
    pub ring: usize,
    pub link_tag: Hash,
    /// A digest of what was signed.
    pub content: Hash,
    /// Empty if the paper is still sealed, or was not sealed by the rules.
    #[serde(serialize_with = "to_hex", deserialize_with = "from_hex")]
    pub marks: Vec<u8>,
}

/// Leaves one paper for each tag, and none for a tag that has papers with different content.
pub(crate) fn one_paper_each(papers: &mut [ValidPaper]) -> impl Iterator<Item = &ValidPaper> {
    papers.sort_unstable_by_key(|paper| paper.link_tag);
    let voters = papers.chunk_by(|a, b| a.link_tag == b.link_tag);
    let agree = |own: &&[ValidPaper]| own.iter().all(|paper| paper.content == own[0].content);
    voters.filter(agree).map(|own| &own[0])
}

fn to_hex<S: Serializer>(bytes: &[u8], out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&format_args!("{:x}", base16ct::HexDisplay(bytes)))
}

fn from_hex<'a, D: Deserializer<'a>>(text: D) -> Result<Vec<u8>, D::Error> {
    base16ct::mixed::decode_vec(String::deserialize(text)?).map_err(de::Error::custom)
}

fn whole_file() -> Place {
    Place::File
}

fn is_whole_file(place: &Place) -> bool {
    *place == Place::File
}

impl Valid {
    /// What `ballot`, which has this digest, states of itself.
    pub fn new(file: FileName, place: Place, digest: Hash, ballot: &SignedBallot) -> Self {
        Self {
            file,
            place,
            ring: ballot.ring,
            digest,
            link_tag: ballot.tag,
            revision: ballot.revision,
            receipt: ballot.receipt(),
            marks: Vec::new(),
        }
    }

    pub fn entry(&self) -> Entry {
        let (ring, digest) = (self.ring, self.digest);
        Entry { ring, digest }
    }
}

/// A file that is not in the box, or not in the count. `Display` gives one escaped line.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct LeftOut {
    /// Its name. A ballot in a box is called by its number, such as `ballot 17`, and a
    /// mail in a mailbox likewise, such as `inbox.mbox: mail 17`.
    pub file: FileName,
    /// Why.
    pub reason: Rejection,
}

impl LeftOut {
    pub(crate) fn new(file: FileName, reason: Rejection) -> Self {
        Self { file, reason }
    }
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = fmt::from_fn(|f| self.reason.serialize(f));
        write!(f, "{}: {name} ({})", self.file, self.reason.meaning())
    }
}

/// All but the copies, which are valid.
pub(crate) fn invalid_among(left_out: &[LeftOut]) -> usize {
    left_out
        .iter()
        .filter(|each| each.reason != Rejection::Copy)
        .count()
}

pub(crate) fn warnings_of(left_out: &[LeftOut], valid: usize) -> Vec<Warning> {
    let is_bare = |each: &&LeftOut| each.reason == Rejection::NoBallot;
    let bare = left_out.iter().filter(is_bare).count();
    let mut warnings = Vec::new();
    for (number, noun, why) in [
        (invalid_among(left_out) - bare, "file", "as invalid"),
        (bare, "mail", "as holding no ballot"),
    ] {
        let detail = format!("left out {why}: {}", counted(number, noun));
        warnings.extend((number > 0).then(|| Warning::new(WarningCode::LeftOut, detail)));
    }
    let none = Warning::new(WarningCode::NoBallots, "there is no valid ballot");
    warnings.extend((valid == 0).then_some(none));
    warnings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_voters_papers_are_found_however_far_apart_they_lie() {
        let mut papers =
            [(1, 1), (2, 1), (3, 1), (1, 1), (2, 2)].map(|(tag, content)| ValidPaper {
                ring: 0,
                link_tag: Hash([tag; 32]),
                content: Hash([content; 32]),
                marks: Vec::new(),
            });
        assert!(
            one_paper_each(&mut papers)
                .map(|it| it.link_tag.0[0])
                .eq([1, 3])
        );
    }
}
