//! Putting the parts of one tally together.

use std::collections::BTreeMap;

use super::part::{Part, Question, bad_part};
use crate::ui::{Label, PathText, Result};

/// The part that a single run would have made. There must be at least one part.
pub fn merge(parts: Vec<(PathText, Part)>) -> Result<Part> {
    let (first_file, question) = (parts[0].0.clone(), parts[0].1.question.clone());
    let (mut seen, mut ballots, mut captions) = (BTreeMap::new(), Vec::new(), Vec::new());
    for (file, part) in parts {
        if part.question != question {
            let what = difference(&part.question, &question);
            return Err(bad_part(format!(
                "it is not of the same tally as {first_file}: {what}"
            ))
            .hint("run every shard with the same flags on the same, closed ballot box")
            .at(Label::Path(file)));
        }
        if let Some(earlier) = seen.insert(part.shard, file.clone()) {
            let detail = format!("shard {} was already given, as {earlier}", part.shard);
            return Err(bad_part(detail).at(Label::Path(file)));
        }
        ballots.extend(part.ballots);
        captions.extend(part.captions);
    }
    let Question { shards, listed, .. } = question;
    if let Some(missing) = (1..=shards).find(|shard| !seen.contains_key(shard)) {
        let detail = format!(
            "shard {missing}/{shards} is missing: only {} were given",
            seen.len()
        );
        return Err(bad_part(detail).hint("give one part for every shard"));
    }
    if ballots.len() != listed {
        return Err(bad_part(format!(
            "the parts hold {} ballots of the {listed} listed",
            ballots.len()
        )));
    }
    Ok(Part::new(
        Question {
            shards: 1,
            ..question
        },
        1,
        ballots,
        captions,
        false,
    ))
}

fn difference(a: &Question, b: &Question) -> &'static str {
    if (&a.scheme, a.ring) != (&b.scheme, b.ring) {
        "the rings differ"
    } else if (&a.link_by, &a.scope) != (&b.link_by, &b.scope) {
        "the scopes differ"
    } else if (&a.messages, a.max_ballot_size) != (&b.messages, b.max_ballot_size) {
        "the messages allowed differ"
    } else if a.shards != b.shards {
        "the numbers of shards differ"
    } else {
        "the listings of ballots differ"
    }
}
