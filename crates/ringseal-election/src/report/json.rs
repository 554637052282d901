//! Reports for programs. Their fields are a promise: later releases add to them and change none.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Value, json};

use crate::{
    close::Closed,
    count::{
        methods::{
            Outcome, Working,
            stv::{ONE, Stage},
        },
        results::Results,
    },
    election::Election,
};

impl Serialize for Election {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let trustees = self.trustees().iter();
        let trustees =
            trustees.map(|each| json!({"name": each.name(), "fingerprint": each.fingerprint()}));
        let fields = json!({
            "election": self.digest(), "title": self.title(), "voters": self.voters(),
            "scheme": self.key_type().scheme().name(), "rings": self.rings_json().collect::<Value>(),
            "questions": self.questions(), "sealed": self.threshold().is_some(),
            "trustees": trustees.collect::<Value>(), "threshold": self.threshold(),
            "shuffled": self.is_shuffled(), "closes": self.closes(), "members": self.members(),
            "quorum": self.quorum(),
        });
        fields.serialize(serializer)
    }
}

impl Election {
    fn rings_json(&self) -> impl Iterator<Item = Value> {
        self.rings().iter().map(|ring| {
            json!({"digest": ring.digest().to_string(), "members": ring.members(), "weight": ring.weight()})
        })
    }
}

impl Serialize for Closed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("election", &self.election())?;
        map.serialize_entry("box", &self.digest())?;
        if self.is_merged() {
            map.serialize_entry("merged", &true)?;
        }
        map.serialize_entry("ballots", &self.ballots().len())?;
        map.serialize_entry("left_out", self.left_out())?;
        map.serialize_entry("next", &self.due())?;
        map.end()
    }
}

/// A list that is written as it is made, since a tree of it would take many times its text.
struct Listed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Listed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// A value for some of these options, by their names, written in the same way.
struct ByName<'a, F>(&'a [String], F);

impl<T: Serialize, F: Fn(usize) -> Option<T>> Serialize for ByName<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let named = self.0.iter().enumerate();
        serializer.collect_map(named.filter_map(|(at, name)| Some((name, self.1(at)?))))
    }
}

impl Serialize for Results {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let election = &self.election;
        let mut rings: Vec<_> = election.rings_json().collect();
        for (at, ring) in rings.iter_mut().enumerate() {
            ring["counted"] = json!(self.turnout[at]);
            ring["missing"] = json!(self.missing[at]);
        }
        let set_aside = self.set_aside.iter();
        let set_aside =
            set_aside.map(|(reason, receipt)| json!({"receipt": receipt, "reason": reason}));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("election", &election.digest())?;
        map.serialize_entry("title", election.title())?;
        map.serialize_entry("box", &self.ballot_box())?;
        if self.is_merged() {
            map.serialize_entry("merged", &true)?;
        }
        map.serialize_entry("voters", &election.voters())?;
        map.serialize_entry("members", &election.members())?;
        map.serialize_entry("quorum", &election.quorum())?;
        map.serialize_entry("quorum_met", &self.quorum_met())?;
        map.serialize_entry("rings", &rings)?;
        map.serialize_entry("counted", &self.counted())?;
        map.serialize_entry("superseded", &self.superseded())?;
        map.serialize_entry("conflicts", &self.conflicts())?;
        map.serialize_entry("spoiled", &self.spoiled())?;
        map.serialize_entry("invalid", &self.invalid())?;
        map.serialize_entry("missing", &self.missing())?;
        map.serialize_entry("absent", &self.absent())?;
        map.serialize_entry("skipped", &self.job.skipped)?;
        let blamed = self
            .blamed
            .iter()
            .map(|layer| election.trustees()[layer - 1].name());
        map.serialize_entry("lost_by", &Listed(blamed))?;
        map.serialize_entry("set_aside", &Listed(set_aside))?;
        map.serialize_entry("left_out", self.left_out())?;
        map.serialize_entry("questions", self.outcomes())?;
        map.end()
    }
}

/// Votes have at most 15 digits, so the nearest double prints as exactly those.
fn votes(units: u64) -> Value {
    match units % ONE {
        0 => json!(units / ONE),
        _ => json!(units as f64 / ONE as f64),
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (question, options) = (&self.contest, &self.contest.options);
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("id", &question.id)?;
        map.serialize_entry("method", &question.method)?;
        map.serialize_entry("seats", &question.seats)?;
        map.serialize_entry("winners", &self.winners())?;
        map.serialize_entry("tied", &self.tied())?;
        map.serialize_entry("drawable", &self.drawable())?;
        map.serialize_entry("lots", &self.names(&self.lots))?;
        map.serialize_entry("withdrawn", &self.withdrawn())?;
        map.serialize_entry("voted", &self.voted())?;
        map.serialize_entry("abstained", &self.abstained())?;
        if let Some(carried) = self.carried() {
            map.serialize_entry("majority", &question.majority)?;
            map.serialize_entry("carried", &carried)?;
        }
        match &self.working {
            Working::Listed => map.serialize_entry("answers", &Listed(self.answers()))?,
            Working::Totals(totals) => {
                map.serialize_entry("totals", &ByName(options, |at| totals.get(at)))?;
            }
            Working::Pairs { pairs, paths } => {
                for (field, table) in [("pairs", pairs), ("paths", paths)] {
                    let row = |a: usize| ByName(options, move |b| (a != b).then(|| table[a][b]));
                    map.serialize_entry(field, &ByName(options, |a| Some(row(a))))?;
                }
            }
            Working::Stages(sheet) => {
                let stages = sheet.stages.iter().zip(1..);
                let stages = stages.map(|(stage, number)| self.stage_json(stage, number));
                map.serialize_entry("quota", &sheet.quota)?;
                map.serialize_entry("lot_needed", &sheet.waiting)?;
                map.serialize_entry("stages", &Listed(stages))?;
            }
        }
        map.end()
    }
}

impl Outcome {
    fn stage_json(&self, stage: &Stage, number: usize) -> Value {
        let (tie, options) = (stage.tie.as_ref(), &self.contest.options);
        json!({
            "stage": number,
            "action": stage.moved.map_or(json!("first-preferences"), |(kind, _)| json!(kind)),
            "option": stage.moved.map(|(_, option)| &options[option]),
            "tie": tie.map(|(among, settled)| json!({"among": self.names(among), "settled": settled})),
            "totals": ByName(options, |at: usize| Some(votes(stage.votes[at]))),
            "non_transferable": votes(stage.non_transferable),
            "elected": self.names(&stage.elected),
        })
    }
}
