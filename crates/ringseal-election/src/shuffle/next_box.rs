//! A trustee's shuffle or her part of a skip, and the box that it makes.

use std::{
    fmt,
    io::{BufWriter, Write},
};

use ringseal_core::Hash;
use ringseal_scheme::internal::with_wiped_stack;
use serde::{Serialize, Serializer};
use serde_json::json;
use zeroize::Zeroizing;

use super::{
    checked::{CheckedBox, Turnout},
    lists::Lists,
    options::StepOptions,
    spool::{Spool, Spooled},
    turn::{Act, Pending, Turn},
};
use crate::{
    ballot_box::{
        BallotBox,
        due::Due,
        step::{List, Step, StepKind, StepPart},
        steps::Steps,
    },
    error::Result,
    sealing::{Opener, STACK_USED},
    trustee::{Purpose, StoredTrusteeKey},
};

/// A box with one more step, or one more part of one, ready to be written. `Display` and
/// `Serialize` give what `ringseal election shuffle` and `skip` print.
pub struct NextBox<'a> {
    before: &'a BallotBox,
    step: Step,
    steps: Steps,
    packets: Option<Sorted>,
    trustee: Hash,
    turnout: Vec<Turnout>,
}

/// Each ring's new packets, in the order of its list.
struct Sorted(Spool, Vec<Zeroizing<Vec<Spooled>>>);

impl StoredTrusteeKey {
    /// Takes this trustee's layer off every packet, and sorts them. The step has no coins, so the
    /// same box gives the same result again. Once it is [recorded](Pending::record), the key
    /// refuses every box with another history.
    pub fn shuffle<'a>(
        &mut self,
        checked: &CheckedBox<'a>,
        options: StepOptions,
    ) -> Result<Pending<'_, NextBox<'a>>> {
        self.take_step(Act::Shuffle, checked, options)
    }

    /// Adds her part to the [round that is due](BallotBox::due) in skipping the trustee with this
    /// `name`. The first gives nothing away. The second gives away her key to that trustee's layer.
    pub fn skip<'a>(
        &mut self,
        name: &str,
        checked: &CheckedBox<'a>,
        options: StepOptions,
    ) -> Result<Pending<'_, NextBox<'a>>> {
        self.take_step(Act::Skip(name), checked, options)
    }

    fn take_step<'a>(
        &mut self,
        act: Act,
        checked: &CheckedBox<'a>,
        options: StepOptions,
    ) -> Result<Pending<'_, NextBox<'a>>> {
        let (election, ballot_box) = (checked.election, checked.ballot_box);
        let Turn {
            key,
            place,
            step,
            mut record,
        } = self.turn(act, election, ballot_box, options)?;
        let (mut step, lists) = step
            .zip(checked.lists.as_ref())
            .expect("only a release has no step");
        let (own, mut packets) = ((place, key.sealing_seed(step.layer)), None);
        match step.kind {
            StepKind::Shuffle => {
                let opener =
                    with_wiped_stack::<STACK_USED, _>(|| Opener::new(std::slice::from_ref(&own)));
                packets = Some(lists.take_off(&mut step, &opener, options)?);
                record = record.with_step(ballot_box.history(), step.digest())?;
            }
            // This round binds nobody, since the shuffle may yet be announced first.
            StepKind::Skip => drop(record.with_step(ballot_box.history(), step.digest())?),
            StepKind::Keys => {}
        }
        let given = (step.kind == StepKind::Keys).then_some(own.1);
        step.parts.push(StepPart {
            signer: place,
            signature: key.sign(Purpose::Step, &step.message(given.as_ref())),
            key: given,
        });
        step.parts.sort_by_key(|part| part.signer);
        if step.kind == StepKind::Keys && lists.steps.is_complete(&step) {
            let opener = Opener::new(&step.keys());
            packets = Some(lists.take_off(&mut step, &opener, options)?);
        }

        let (mut steps, mut turnout) = (lists.steps.clone(), checked.turnout().to_vec());
        for (ring, list) in turnout
            .iter_mut()
            .zip(step.lists.as_deref().unwrap_or_default())
        {
            ring.left = list.digests.len();
        }
        steps.push(step.clone());
        let output = NextBox {
            before: ballot_box,
            step,
            steps,
            packets,
            trustee: election.trustees()[place].fingerprint(),
            turnout,
        };
        Ok(Pending {
            key: self,
            record,
            output,
        })
    }
}

impl Lists<'_> {
    /// Gives `step` its lists.
    fn take_off(&self, step: &mut Step, opener: &Opener, options: StepOptions) -> Result<Sorted> {
        let (mut spool, mut sorted, mut lists) =
            (Spool::new(options.spool)?, Vec::new(), Vec::new());
        for ring in self.rings() {
            let peeled = self.peel(step.layer, ring, opener, |content| spool.append(content))?;
            let packets = peeled.iter().map(|it| Spooled::new(it.kept, it.digest));
            let mut packets = Zeroizing::new(Vec::from_iter(packets));
            let packet_len = self.election.packet_len(ring, step.layer);
            spool.sort(&mut packets, packet_len)?;
            lists.push(List {
                packet_len,
                digests: packets.iter().map(|it| Hash(it.digest)).collect(),
                offset: 0,
            });
            sorted.push(packets);
        }
        step.lists = Some(lists.into());
        Ok(Sorted(spool, sorted))
    }
}

impl NextBox<'_> {
    /// Its digest, to announce. It stays as it was until a round of a skip is complete.
    pub fn digest(&self) -> Hash {
        self.steps.digest()
    }

    /// Who must do what with it.
    pub fn due(&self) -> Due {
        self.steps.due()
    }

    /// Writes its file, which is binary, from its first byte to its last.
    pub fn write(&mut self, out: impl Write) -> Result<()> {
        let mut out = BufWriter::with_capacity(1 << 18, out);
        self.before.file.copy(self.steps.done_len, &mut out)?;
        out.write_all(&self.step.head())?;
        if let (Some(Sorted(spool, sorted)), Some(lists)) = (&mut self.packets, &self.step.lists) {
            for (packets, list) in sorted.iter().zip(lists.iter()) {
                for packet in packets.iter() {
                    out.write_all(&spool.packet(packet, list.packet_len)?)?;
                }
            }
        }
        Ok(out.flush()?)
    }

    /// The bytes of its file.
    pub fn to_bytes(&mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map(|()| bytes)
    }
}

impl fmt::Display for NextBox<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.turnout
            .iter()
            .try_for_each(|ring| writeln!(f, "{ring}"))?;
        let name = self.steps.name(self.step.layer - 1);
        match self.step.kind {
            StepKind::Shuffle => writeln!(f, "trustee {name} has shuffled"),
            StepKind::Skip => writeln!(
                f,
                "you have signed that trustee {name} is skipped, and given nothing away"
            ),
            StepKind::Keys => writeln!(
                f,
                "you have given away your key to the layer of trustee {name}"
            ),
        }?;
        writeln!(
            f,
            "closed as  {}\nbox digest {}",
            self.steps.history[0],
            self.digest()
        )?;
        match self.steps.begun {
            Some(_) => write!(f, "The digest has not changed. Next, {}.", self.due()),
            None => write!(f, "Announce that digest to everyone. Next, {}.", self.due()),
        }
    }
}

impl Serialize for NextBox<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = json!({
            "election": self.before.election(), "box": self.digest(), "history": self.steps.history,
            "trustee": self.trustee, "turnout": self.turnout, "next": self.due(),
        });
        fields.serialize(serializer)
    }
}

impl fmt::Debug for NextBox<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("NextBox").field(&self.digest()).finish()
    }
}
