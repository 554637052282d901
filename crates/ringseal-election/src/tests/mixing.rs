//! Taking a box through its steps, honestly or not, for the tests of the shuffle.

use ringseal_core::extend::seed_of;

use super::*;
use crate::{
    ballot_box::step::{List, Step, StepKind, StepPart},
    sealing::{Layer, Opener},
    shuffle::lists::Lists,
    trustee::Purpose,
};

/// Each ring's packets.
pub type Packets = Vec<Vec<Vec<u8>>>;

pub fn read(file: &[u8]) -> BallotBox {
    BallotBox::from_bytes(file).unwrap()
}

/// Has a key act on a box, and keeps its record in memory.
pub fn act(poll: &Poll, key: &mut StoredTrusteeKey, act: Act, file: &[u8]) -> Result<Vec<u8>> {
    let (ballot_box, options) = (BallotBox::from_bytes(file)?, after_the_close());
    let checked = poll
        .election
        .check_box(&ballot_box, &[ballot_box.digest()])?;
    let save = |_: &[u8]| Ok::<_, Error>(());
    match act {
        Act::Shuffle => key.shuffle(&checked, options)?.record(save)?.to_bytes(),
        Act::Skip(name) => key.skip(name, &checked, options)?.record(save)?.to_bytes(),
        Act::Release => key.release(&checked, 0, options)?.record(save)?.to_bytes(),
    }
}

impl Poll {
    /// A copy of a trustee's key that has recorded nothing.
    pub(super) fn key(&self, trustee: usize) -> StoredTrusteeKey {
        self.trustees[trustee].store(None).unwrap()
    }

    pub(super) fn closed(&self, ballots: &[SignedBallot]) -> Vec<u8> {
        box_file(&self.election, &files(ballots))
    }

    /// Voters 0 to 2 vote for Ada, Bo and Bo, and voter 3 for Cy.
    pub(super) fn four_ballots(&self) -> Vec<SignedBallot> {
        let chairs = ["Ada", "Bo", "Bo", "Cy"].into_iter().enumerate();
        chairs
            .map(|(voter, chair)| self.vote(voter, chair, 1000))
            .collect()
    }

    /// The trustee whose turn it is shuffles.
    pub(super) fn shuffle(&self, file: &[u8]) -> Vec<u8> {
        let turn = read(file).steps.unwrap().layers_off();
        act(self, &mut self.key(turn), Act::Shuffle, file).unwrap()
    }

    /// All trustees who are still due shuffle.
    pub(super) fn finish(&self, file: &[u8]) -> Vec<u8> {
        let turn = read(file).steps.unwrap().layers_off();
        (turn..self.trustees.len()).fold(file.into(), |file, _| self.shuffle(&file))
    }

    /// Each of these trustees, in turn, adds her part to the skip of the one who is due.
    pub(super) fn skip(&self, file: &[u8], by: &[usize]) -> Vec<u8> {
        let name = format!("t{}", read(file).steps.unwrap().layers_off());
        by.iter().fold(file.into(), |file, trustee| {
            act(self, &mut self.key(*trustee), Act::Skip(&name), &file).unwrap()
        })
    }

    /// List `number` of a box.
    pub(super) fn list(&self, file: &[u8], number: usize) -> Packets {
        let ballot_box = read(file);
        let lists = Lists::new(&self.election, &ballot_box, |_| true).unwrap();
        let packet = |ring, at| lists.packet(number, ring, at).unwrap().bytes;
        let list = |ring| {
            (0..lists.len(number, ring))
                .map(|at| packet(ring, at))
                .collect()
        };
        lists.rings().map(list).collect()
    }

    /// `file` and then a step with these lists, in which each signer gives the part that she chooses.
    pub(super) fn with_step(
        &self,
        file: &[u8],
        kind: StepKind,
        packets: Option<&Packets>,
        parts: &[Forged],
    ) -> Vec<u8> {
        let steps = read(file).steps.unwrap();
        let layer = steps.layers_off() + 1;
        let list = |packets: &Vec<Vec<u8>>| List {
            packet_len: packets
                .first()
                .map_or_else(|| self.election.packet_len(0, layer), Vec::len),
            digests: packets.iter().map(|it| List::digest_of(it)).collect(),
            offset: 0,
        };
        let mut step = Step {
            kind,
            layer,
            before: steps.digest(),
            parts: Vec::new(),
            lists: packets.map(|all| all.iter().map(list).collect()),
        };
        for Forged {
            stated,
            signer,
            key,
        } in parts
        {
            let key = key.map(|number| self.trustees[*stated].sealing_seed(number));
            step.parts.push(StepPart {
                signer: *stated,
                signature: self.trustees[*signer].sign(Purpose::Step, &step.message(key.as_ref())),
                key,
            });
        }
        let packets = packets.map(|all| all.concat().concat());
        [file, &step.head(), &packets.unwrap_or_default()].concat()
    }

    /// `file` and then a shuffle with these lists, signed by the trustee whose turn it is.
    pub(super) fn with_shuffle(&self, file: &[u8], packets: &Packets) -> Vec<u8> {
        let turn = read(file).steps.unwrap().layers_off();
        self.with_step(file, StepKind::Shuffle, Some(packets), &[Forged::by(turn)])
    }

    /// The same, with each list sorted, so that nobody sees the cheat at once.
    pub(super) fn with_sorted(&self, file: &[u8], mut packets: Packets) -> Vec<u8> {
        packets.iter_mut().for_each(|list| list.sort());
        self.with_shuffle(file, &packets)
    }

    pub(super) fn layer(&self, ballot: &SignedBallot, number: usize) -> Layer<'_> {
        self.election.layer(ballot.ring, number, Some(ballot.tag))
    }

    /// What lists 0 to n should hold of a voter's ballot.
    pub(super) fn inside(&self, voter: usize, ballot: &SignedBallot) -> Vec<Vec<u8>> {
        let mut packets = vec![ballot.answers.clone()];
        for number in 1..=self.trustees.len() {
            let layer = self.layer(ballot, number);
            let sigma = layer.secrets(seed_of(&self.voters[voter])).sigma;
            let opened = layer.open_with(&sigma, &packets[number - 1]).unwrap();
            packets.push(opened.content.to_vec());
        }
        packets
    }

    /// These trustees' keys with one number.
    pub(super) fn opener(&self, trustees: &[usize], number: usize) -> Opener {
        let seed = |at: &usize| (*at, self.trustees[*at].sealing_seed(number));
        Opener::new(&trustees.iter().map(seed).collect::<Vec<_>>())
    }

    pub(super) fn follow(&self, file: &[u8], voter: usize) -> Result<Followed> {
        let ballot_box = BallotBox::from_bytes(file)?;
        (self.election).follow(&ballot_box, &[ballot_box.digest()], &self.voters[voter])
    }

    pub(super) fn fate(&self, file: &[u8], voter: usize) -> Standing {
        self.follow(file, voter).unwrap().standing()
    }

    /// Whether a trustee would release it, with this `--missing` and these complaints.
    pub(super) fn may_release(
        &self,
        file: &[u8],
        missing: usize,
        complaints: &[&Complaint],
    ) -> Result<()> {
        let ballot_box = BallotBox::from_bytes(file)?;
        let mut checked = self
            .election
            .check_box(&ballot_box, &[ballot_box.digest()])?;
        for complaint in complaints {
            checked.hear(complaint)?;
        }
        checked.check_release(missing)
    }

    /// The count of a box, as if a threshold of trustees had released it unseen.
    pub(super) fn result(&self, file: &[u8]) -> Result<Results> {
        let ballot_box = BallotBox::from_bytes(file)?;
        self.election
            .count(&ballot_box, Some(&self.released(&ballot_box)))
    }

    /// The releases of the last trustees who make up a threshold, and have not looked at the box.
    pub(super) fn released(&self, ballot_box: &BallotBox) -> Releases {
        let (election, digest) = (&self.election, ballot_box.digest());
        let keys = self
            .trustees
            .iter()
            .rev()
            .take(election.threshold().unwrap());
        let releases = keys.map(|key| ("file", key.release(election, digest).unwrap()));
        Releases::new(election, digest, releases).unwrap()
    }
}

/// An honest run: the ballots, and the box after the close and after each shuffle.
pub struct Run {
    pub poll: Poll,
    pub ballots: Vec<SignedBallot>,
    pub boxes: Vec<Vec<u8>>,
}

impl Run {
    pub fn new(earlier: impl FnOnce(&Poll) -> Vec<SignedBallot>) -> Self {
        let poll = Poll::shuffled();
        let ballots = [poll.four_ballots(), earlier(&poll)].concat();
        let mut boxes = vec![poll.closed(&ballots)];
        (0..3).for_each(|at| boxes.push(poll.shuffle(&boxes[at])));
        Self {
            poll,
            ballots,
            boxes,
        }
    }

    pub fn list(&self, number: usize) -> Packets {
        self.poll.list(&self.boxes[number], number)
    }

    /// The box in which trustee `number`, from 1, has edited her lists and sorted them again.
    pub fn cheat(&self, number: usize, edit: impl FnOnce(&mut Packets)) -> Vec<u8> {
        let mut packets = self.list(number);
        edit(&mut packets);
        self.poll.with_sorted(&self.boxes[number - 1], packets)
    }
}

/// A part that states one trustee, is signed by another, and may give the key with any number.
pub struct Forged {
    pub stated: usize,
    pub signer: usize,
    pub key: Option<usize>,
}

impl Forged {
    pub fn by(trustee: usize) -> Self {
        let (stated, signer, key) = (trustee, trustee, None);
        Self {
            stated,
            signer,
            key,
        }
    }

    pub fn giving(trustee: usize, number: usize) -> Self {
        let key = Some(number);
        Self {
            key,
            ..Self::by(trustee)
        }
    }
}

/// Counted, superseded, spoiled and missing; then the votes for Ada, Bo and Cy.
pub fn totals(results: &Results) -> ([usize; 4], [u64; 3]) {
    let counts = [
        results.counted(),
        results.superseded(),
        results.spoiled(),
        results.missing(),
    ];
    (counts, figures(&json!(results)).1)
}

/// Takes `old` out of a ring's list, and puts `new` in.
pub fn replace(list: &mut Vec<Vec<u8>>, old: &[u8], new: Option<&[u8]>) {
    let at = list.iter().position(|packet| packet == old).unwrap();
    list.splice(at..=at, new.map(Vec::from));
}
