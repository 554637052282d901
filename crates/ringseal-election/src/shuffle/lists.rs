//! A box's lists, and the checks of its steps that need no ring signature.
//!
//! List 0 is the packets of the ballots that stand, and list j is what step j made of list j − 1.
//! Each ring has its own.

use ringseal_core::{Hash, ballots::Shard, extend::push, mail::Place};

use crate::{
    ballot_box::{
        BallotBox, Slot,
        step::{List, Step, StepKind},
        steps::Steps,
    },
    election::Election,
    error::{Error, Result, usage},
    examine::{
        finding::Valid,
        standing::{Standing, standings},
    },
    trustee::Purpose,
    vote::ballot::SignedBallot,
};

#[derive(Clone)]
pub(crate) struct Packet {
    pub bytes: Vec<u8>,
    /// Its ballot's link tag, in list 0.
    pub tag: Option<Hash>,
}

/// The lists of a box whose steps are signed by their trustees.
pub(crate) struct Lists<'a> {
    pub election: &'a Election,
    pub ballot_box: &'a BallotBox,
    pub steps: &'a Steps,
    /// For each ring that was asked for, the ballots that stand by what they state, and their tags.
    /// Whoever relies on that verifies the ballots too.
    standing: Vec<Option<Vec<(Slot, Hash)>>>,
}

impl<'a> Lists<'a> {
    /// Shards take whole rings in turn. There are no lists unless the ballots are shuffled.
    pub fn of_shard(
        election: &'a Election,
        ballot_box: &'a BallotBox,
        shard: Shard,
    ) -> Result<Option<Self>> {
        let is_own = |ring: usize| ring as u32 % shard.of() + 1 == shard.index();
        (election
            .is_shuffled()
            .then(|| Self::new(election, ballot_box, is_own)))
        .transpose()
    }

    /// Reads the ballots of the rings that are wanted.
    pub fn new(
        election: &'a Election,
        ballot_box: &'a BallotBox,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<Self> {
        let slots = ballot_box.slots(election)?;
        let unshuffled = usage("this election's ballots are not shuffled");
        let mut lists = Self {
            election,
            ballot_box,
            steps: ballot_box.steps.as_ref().ok_or(unshuffled)?,
            standing: Vec::new(),
        };
        for step in lists.steps.done.iter().chain(&lists.steps.begun) {
            lists.check_parts(step)?;
            lists.check_shape(step)?;
        }
        for ring in 0..election.rings().len() {
            let edge = |ring| slots.partition_point(|slot| slot.entry.ring < ring);
            let standing =
                is_wanted(ring).then(|| lists.standing_in(&slots[edge(ring)..edge(ring + 1)]));
            lists.standing.push(standing.transpose()?);
        }
        Ok(lists)
    }

    fn check_parts(&self, step: &Step) -> Result<()> {
        for part in &step.parts {
            let (trustee, name) = (
                &self.election.trustees()[part.signer],
                self.steps.name(part.signer),
            );
            if !trustee.signed(
                Purpose::Step,
                &step.message(part.key.as_ref()),
                &part.signature,
            ) {
                return Err(Error::BadStep(format!(
                    "the box is damaged, or was edited: trustee {name} did not sign her step in it"
                )));
            }
            if let Some(seed) = &part.key {
                let given = trustee.check_given(step.layer, seed);
                given.map_err(Error::BadStep)?;
            }
        }
        Ok(())
    }

    fn check_shape(&self, step: &Step) -> Result<()> {
        let Some(lists) = &step.lists else {
            return Ok(());
        };
        let rings = 0..self.election.rings().len();
        let expected = rings.map(|ring| self.election.packet_len(ring, step.layer));
        match lists.iter().map(|list| list.packet_len).eq(expected) {
            true => Ok(()),
            false => Err(self.refusal(
                step,
                "lists of the wrong number or packets of the wrong length",
            )),
        }
    }

    /// Only a shuffle's lists are signed, so only those have a culprit.
    pub fn refusal(&self, step: &Step, fault: &str) -> Error {
        let name = self.steps.name(step.layer - 1);
        Error::BadStep(match step.kind {
            StepKind::Shuffle => format!("trustee {name} has cheated: her shuffle has {fault}"),
            _ => format!("the box was edited: the skip of trustee {name} has {fault}"),
        })
    }

    /// `slots` are those of one ring.
    fn standing_in(&self, slots: &[Slot]) -> Result<Vec<(Slot, Hash)>> {
        let mut stated = Vec::new();
        for slot in slots {
            if let Ok(ballot) = self.ballot_box.ballot(self.election, slot)? {
                push(
                    &mut stated,
                    Valid::new("".into(), Place::File, slot.entry.digest, &ballot),
                )?;
            }
        }
        let judged = standings(self.election, &mut stated, false);
        let mut standing: Vec<_> = (judged.filter(|(_, standing)| *standing == Standing::Stands))
            .map(|(ballot, _)| {
                let at = slots.partition_point(|slot| slot.entry < ballot.entry());
                (slots[at], ballot.link_tag)
            })
            .collect();
        standing.sort_unstable_by_key(|(slot, _)| slot.number);
        Ok(standing)
    }

    pub fn standing(&self, ring: usize) -> &[(Slot, Hash)] {
        self.standing[ring].as_deref().expect("the ring was wanted")
    }

    /// The rings that were wanted.
    pub fn rings(&self) -> impl Iterator<Item = usize> {
        (0..self.standing.len()).filter(|ring| self.standing[*ring].is_some())
    }

    /// List `number`, from 1, and the step that made it.
    pub fn made(&self, number: usize, ring: usize) -> (&'a Step, &'a List) {
        let made = self.steps.with_lists().nth(number - 1);
        let (step, lists) = made.expect("that layer is off");
        (step, &lists[ring])
    }

    pub fn len(&self, number: usize, ring: usize) -> usize {
        match number {
            0 => self.standing(ring).len(),
            _ => self.made(number, ring).1.digests.len(),
        }
    }

    pub fn packet(&self, number: usize, ring: usize, at: usize) -> ringseal_core::Result<Packet> {
        let (bytes, tag) = match number {
            0 => {
                let (slot, tag) = &self.standing(ring)[at];
                (
                    SignedBallot::from_binary(&self.ballot_box.binary(slot)?)?.answers,
                    Some(*tag),
                )
            }
            _ => (self.ballot_box.packet(self.made(number, ring).1, at)?, None),
        };
        Ok(Packet { bytes, tag })
    }

    /// Reads the wanted rings' lists from list 1 on, in the file's order. It refuses one that is
    /// longer than the one before, or not sorted. `visit` gets each packet, its list and its ring.
    pub fn walk(&self, mut visit: impl FnMut(usize, usize, &Packet) -> Result<()>) -> Result<()> {
        for number in 1..=self.steps.layers_off() {
            for ring in self.rings() {
                let (step, mut last) = (self.made(number, ring).0, Vec::new());
                if self.len(number, ring) > self.len(number - 1, ring) {
                    return Err(self.refusal(step, "a list that is longer than the one before"));
                }
                for at in 0..self.len(number, ring) {
                    let packet = self.packet(number, ring, at)?;
                    if packet.bytes <= last {
                        return Err(
                            self.refusal(step, "a list that is not sorted, or repeats a packet")
                        );
                    }
                    visit(number, ring, &packet)?;
                    last = packet.bytes;
                }
            }
        }
        Ok(())
    }
}
