//! Reports for programs. Their fields are a promise: later releases add to them and change none.

use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};

use crate::{
    close::Closed,
    count::Results,
    election::Election,
    methods::{
        Outcome, Working,
        stv::{ONE, Stage},
    },
};

macro_rules! serialize_through_json {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.json().serialize(serializer)
            }
        }
    )*};
}
serialize_through_json!(Election, Closed, Results, Outcome);

impl Election {
    fn json(&self) -> Value {
        let trustees = self.trustees().iter();
        let trustees =
            trustees.map(|each| json!({"name": each.name(), "fingerprint": each.fingerprint()}));
        json!({
            "election": self.digest(), "title": self.title(), "voters": self.voters(),
            "scheme": self.key_type().scheme().name(), "rings": self.rings_json().collect::<Value>(),
            "questions": self.questions(), "sealed": self.threshold().is_some(),
            "trustees": trustees.collect::<Value>(), "threshold": self.threshold(),
        })
    }

    fn rings_json(&self) -> impl Iterator<Item = Value> {
        self.rings().iter().map(|ring| {
            json!({"digest": ring.digest().to_string(), "members": ring.members(), "weight": ring.weight()})
        })
    }
}

impl Closed {
    fn json(&self) -> Value {
        json!({
            "election": self.election(), "box": self.digest(),
            "ballots": self.ballots().len(), "left_out": self.left_out(),
        })
    }
}

impl Results {
    fn json(&self) -> Value {
        let election = &self.election;
        let rings = election
            .rings_json()
            .zip(&self.turnout)
            .map(|(mut ring, turnout)| {
                ring["counted"] = json!(turnout);
                ring
            });
        let set_aside = self.set_aside.iter();
        let set_aside =
            set_aside.map(|(reason, receipt)| json!({"receipt": receipt, "reason": reason}));
        json!({
            "election": election.digest(), "title": election.title(), "box": self.ballot_box(),
            "voters": election.voters(), "rings": rings.collect::<Value>(),
            "counted": self.counted(), "superseded": self.superseded(), "conflicts": self.conflicts(),
            "spoiled": self.spoiled(), "invalid": self.invalid(),
            "set_aside": set_aside.collect::<Value>(), "left_out": self.left_out(),
            "questions": self.outcomes(),
        })
    }
}

/// Votes have at most 15 digits, so the nearest double prints as exactly those.
fn votes(units: u64) -> Value {
    match units % ONE {
        0 => json!(units / ONE),
        _ => json!(units as f64 / ONE as f64),
    }
}

impl Outcome {
    fn json(&self) -> Value {
        let question = &self.question;
        let mut json = json!({
            "id": question.id, "method": question.method, "seats": question.seats,
            "winners": self.winners(), "tied": self.tied(), "drawable": self.drawable(),
            "lots": self.names(&self.lots),
            "voted": self.voted(), "abstained": self.abstained(),
        });
        match &self.working {
            Working::Totals(totals) => json["totals"] = self.by_name(|at| Some(json!(totals[at]))),
            Working::Pairs { pairs, paths } => {
                for (field, table) in [("pairs", pairs), ("paths", paths)] {
                    let row = |a: usize| self.by_name(|b| (a != b).then(|| json!(table[a][b])));
                    json[field] = self.by_name(|a| Some(row(a)));
                }
            }
            Working::Stages(sheet) => {
                json["quota"] = json!(sheet.quota);
                json["lot_needed"] = json!(sheet.waiting);
                let stages = sheet.stages.iter().zip(1..);
                json["stages"] = stages
                    .map(|(stage, number)| self.stage_json(stage, number))
                    .collect();
            }
        }
        json
    }

    fn stage_json(&self, stage: &Stage, number: usize) -> Value {
        let tie = stage.tie.as_ref();
        json!({
            "stage": number,
            "action": stage.moved.map_or(json!("first-preferences"), |(kind, _)| json!(kind)),
            "option": stage.moved.map(|(_, option)| &self.question.options[option]),
            "tie": tie.map(|(among, settled)| json!({"among": self.names(among), "settled": settled})),
            "totals": self.by_name(|at| Some(votes(stage.votes[at]))),
            "non_transferable": votes(stage.non_transferable),
            "elected": self.names(&stage.elected),
        })
    }

    fn by_name(&self, value: impl Fn(usize) -> Option<Value>) -> Value {
        let named = self.question.options.iter().enumerate();
        let fields = named.filter_map(|(at, name)| Some((name.clone(), value(at)?)));
        fields.collect::<Map<_, _>>().into()
    }
}
