//! How far a box has come, by what it says of itself.

use std::fmt;

use ringseal_core::{Hash, counted, quote};
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::ballot_box::{
    BallotBox,
    step::{List, Step, StepKind},
};

#[derive(Serialize)]
struct Taken<'a> {
    step: StepKind,
    /// The one whose turn it was.
    trustee: &'a str,
    by: Vec<&'a str>,
    r#box: Hash,
    packets: Option<usize>,
}

impl BallotBox {
    fn taken<'a>(&'a self) -> Vec<Taken<'a>> {
        let Some(steps) = &self.steps else {
            return Vec::new();
        };
        let name = |place: usize| &*steps.board.names[place];
        let packets = |lists: &[List]| lists.iter().map(|list| list.digests.len()).sum();
        let taken = |(step, r#box): (&'a Step, Hash)| Taken {
            step: step.kind,
            trustee: name(step.layer - 1),
            by: step.parts.iter().map(|part| name(part.signer)).collect(),
            r#box,
            packets: step.lists.as_deref().map(packets),
        };
        let digests = self.history().into_iter().skip(1);
        steps.done.iter().zip(digests).map(taken).collect()
    }
}

impl fmt::Display for BallotBox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Ballot box\nelection digest {}", self.election())?;
        writeln!(
            f,
            "  {}  closed with {}",
            self.history()[0],
            counted(self.ballots(), "ballot")
        )?;
        for taken in self.taken() {
            let (name, digest) = (quote(taken.trustee), taken.r#box);
            let left = counted(taken.packets.unwrap_or(0), "vote");
            match taken.step {
                StepKind::Shuffle => writeln!(f, "  {digest}  trustee {name} shuffled {left}"),
                StepKind::Skip => writeln!(f, "  {digest}  trustee {name} was skipped"),
                StepKind::Keys => writeln!(
                    f,
                    "  {digest}  the layer of trustee {name} was taken off {left} in public"
                ),
            }?;
        }
        write!(f, "box digest {}", self.digest())?;
        self.due().map_or(Ok(()), |due| write!(f, "\nNext, {due}."))
    }
}

impl Serialize for BallotBox {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = json!({
            "election": self.election(), "box": self.digest(), "history": self.history(),
            "ballots": self.ballots(), "steps": self.taken(), "next": self.due(),
        });
        fields.serialize(serializer)
    }
}
