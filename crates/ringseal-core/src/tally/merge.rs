//! Putting the parts of one tally together.

use std::collections::BTreeMap;

use super::{
    count::Count,
    part::{Part, Question},
};
use crate::{
    error::{Error, Result},
    scheme::Reliance,
    shown::FileName,
};

impl Part {
    /// The count that a single run would have made, from each part and its name. It verifies no
    /// proof: it trusts the parts. It refuses a missing, repeated or foreign one.
    pub fn merge<E: From<Error>>(
        parts: impl IntoIterator<Item = Result<(FileName, Self), E>>,
        allow_broken: bool,
    ) -> Result<Count, E> {
        let mut parts = parts.into_iter();
        let (first, mut whole) = parts
            .next()
            .ok_or(Error::BadPart("no part was given".into()))??;
        let mut seen = BTreeMap::from([(whole.0.shard, first.clone())]);
        for part in parts {
            let (file, Self(part)) = part?;
            let refuse = |detail| Err(Error::BadPart(detail).in_file(file.clone()).into());
            if part.question != whole.0.question {
                let what = difference(&part.question, &whole.0.question);
                return refuse(format!("it is not of the same tally as {first}: {what}"));
            }
            if let Some(earlier) = seen.insert(part.shard, file.clone()) {
                return refuse(format!(
                    "shard {} was already given, as {earlier}",
                    part.shard
                ));
            }
            whole.absorb(part.ballots, part.captions, part.passed_over)?;
        }
        let (Question { shards, listed, .. }, found) = (&whole.0.question, whole.0.ballots.len());
        if let Some(missing) = (1..=*shards).find(|shard| !seen.contains_key(shard)) {
            let detail = format!(
                "shard {missing}/{shards} is missing: only {} were given",
                seen.len()
            );
            return Err(Error::BadPart(detail).into());
        }
        if found != *listed {
            let detail = format!("the parts hold {found} ballots of the {listed} listed");
            return Err(Error::BadPart(detail).into());
        }
        if !allow_broken {
            whole.scheme().check_sound(Reliance::Linking)?;
        }
        Ok(Count::new(whole.sorted())?)
    }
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
