//! A voter follows her own ballot through a box, with nothing but her key.

use std::fmt;

use ringseal_core::{
    Hash, SecretKey,
    extend::{push, seed_of},
    quote,
};
use ringseal_scheme::internal::with_wiped_stack;
use serde::{Serialize, Serializer, ser::SerializeMap};
use zeroize::Zeroizing;

use super::{
    complaint::{Complaint, Pick},
    lists::{Lists, Packet},
    peel::NOT_FROM_KEYS,
};
use crate::{
    ballot_box::{BallotBox, due::Due, step::StepKind},
    election::Election,
    error::{Result, malformed},
    examine::{
        examiner::Examiner,
        finding::{Valid, one_paper_each},
        standing::Standing,
    },
    sealing::STACK_USED,
    time::Time,
    vote::paper::Paper,
};

/// A cheater can release at once, so no release may end that time.
const IN_TIME: &str = "Do so before the announced time for checking ends, even if a trustee has released early. After that, even mentioning a loss can show how you voted.";

/// What has become of a voter's latest ballot in a box. `Display` and `Serialize` give what
/// `ringseal election receipt -k` prints. Nothing in it shows her paper.
#[derive(Debug, Clone)]
pub struct Followed {
    election: Hash,
    ballot_box: Hash,
    due: Option<Due>,
    standing: Standing,
    /// The receipt and the revision of her latest ballot.
    ballot: Option<(Hash, u64)>,
    /// The revision of the ballot that the shuffles put in its place.
    replacement: Option<u64>,
    /// With the name of the trustee whom it blames.
    complaint: Option<(Complaint, String)>,
}

impl Election {
    /// Finds this key's latest ballot in the box, and follows it through every shuffle so far. The
    /// box must have the [`announced`](BallotBox::pin_all) digests.
    ///
    /// It reads the lists in sequence, wherever her packets are, so the file's host learns nothing
    /// of her paper.
    pub fn follow(
        &self,
        ballot_box: &BallotBox,
        announced: &[Hash],
        key: &SecretKey,
    ) -> Result<Followed> {
        ballot_box.pin_all(announced)?;
        let ring = self.ring_of(key)?;
        let tag = self.ballot_tag(ring, key)?;
        let mut followed = Followed {
            election: self.digest(),
            ballot_box: ballot_box.digest(),
            due: ballot_box.due(),
            standing: Standing::Missing,
            ballot: None,
            replacement: None,
            complaint: None,
        };
        if self.is_shuffled() {
            let lists = Lists::new(self, ballot_box, |_| true)?;
            with_wiped_stack::<STACK_USED, _>(|| followed.through(&lists, ring, tag, key))?;
        } else if let [(latest, standing), ..] =
            &self.ballots_of_one(ballot_box, |it| it.tag == tag)?[..]
        {
            followed.found(latest, *standing);
        }
        Ok(followed)
    }
}

/// What her ballot holds, layer by layer.
struct Inside {
    /// For each layer, what finds her packet in the list before it.
    trail: Vec<Complaint>,
    /// What each list should hold of hers, from list 0 on.
    packets: Vec<Zeroizing<Vec<u8>>>,
}

impl Inside {
    /// `None` if the ballot was not made by the rules.
    fn of(election: &Election, ring: usize, key: &SecretKey, ballot: &Packet) -> Option<Self> {
        let (mut trail, mut packets) = (Vec::new(), vec![Zeroizing::new(ballot.bytes.clone())]);
        trail.reserve_exact(election.trustees().len());
        for number in 1..=election.trustees().len() {
            let (layer, packet) = (
                election.layer(ring, number, ballot.tag),
                &packets[number - 1],
            );
            let sigma = layer.secrets(seed_of(key)).sigma;
            let (header, opened) = (layer.header_of(packet), layer.open_with(&sigma, packet)?);
            packets.push(opened.content);
            trail.push(Complaint {
                election: election.digest(),
                ring,
                layer: number,
                header,
                sigma,
            });
        }
        Some(Self { trail, packets })
    }
}

impl Followed {
    fn found(&mut self, ballot: &Valid, standing: Standing) {
        (self.ballot, self.standing) = (Some((ballot.receipt, ballot.revision)), standing);
    }

    fn through(&mut self, lists: &Lists, ring: usize, tag: Hash, key: &SecretKey) -> Result<()> {
        let (election, last) = (lists.election, lists.steps.layers_off());
        let Some(at) = lists
            .standing(ring)
            .iter()
            .position(|(_, stated)| *stated == tag)
        else {
            return lists.walk(|_, _, _| Ok(()));
        };
        let own =
            Examiner::new(election).slots(lists.ballot_box, &[lists.standing(ring)[at].0], None)?;
        let forged = malformed(
            "it holds a forged ballot in place of yours, so no honest close made this box",
        );
        self.found(own.valid.first().ok_or(forged)?, Standing::Spoiled);
        let ballot = lists.packet(0, ring, at)?;
        let Some(Inside { trail, packets }) = Inside::of(election, ring, key, &ballot) else {
            return Ok(());
        };

        let mut picks: Vec<_> = trail.iter().map(|it| Pick::new(election, it)).collect();
        picks[0].show(&ballot);
        let paper_tag = Paper::split(election, &packets[trail.len()]).tag;
        let (mut is_in_last, mut papers) = (last == 0, Vec::new());
        let mut hers = Vec::new();
        // Opening or verifying a packet here would show its place by a pause in the reading.
        lists.walk(|number, its_ring, packet| {
            if its_ring != ring {
                return Ok(());
            }
            is_in_last |= number == last && packet.bytes == *packets[number];
            match picks.get(number) {
                Some(pick) if pick.wants(packet) => push(&mut hers, (number, packet.clone()))?,
                None if Paper::split(election, &packet.bytes).tag == paper_tag => {
                    push(&mut papers, (ring, Zeroizing::new(packet.bytes.clone())))?;
                }
                _ => {}
            }
            Ok(())
        })?;

        if !is_in_last {
            (hers.iter()).for_each(|(number, packet)| picks[*number].show(packet));
            return self.explain_loss(lists, key, &picks[..last]);
        }
        let mut valid =
            Examiner::new(election).papers(&papers, |_, bytes| Ok(bytes.to_vec()), None)?;
        let own = Paper::split(election, &packets[trail.len()]).content(election);
        self.standing = match valid.iter().any(|paper| paper.content == own) {
            _ if !lists.steps.is_finished() => Standing::Stands,
            false => Standing::Spoiled,
            true if one_paper_each(&mut valid).count() == 0 => Standing::Conflict,
            true => Standing::Counts,
        };
        Ok(())
    }

    /// If no trustee dropped the packet that she had to take, each took another of this voter's.
    fn explain_loss(&mut self, lists: &Lists, key: &SecretKey, picks: &[Pick]) -> Result<()> {
        self.standing = Standing::Lost;
        let election = lists.election;
        if let Some(Pick { wanted, .. }) = picks.iter().find(|pick| pick.is_lost(lists)) {
            let (step, _) = lists.made(wanted.layer, wanted.ring);
            if step.kind != StepKind::Shuffle {
                return Err(lists.refusal(step, NOT_FROM_KEYS));
            }
            let name = election.trustees()[wanted.layer - 1].name();
            self.complaint = Some((Complaint::clone(wanted), name.into()));
        } else if let Some(last) = picks.last()
            && let Some(opened) = last.opened()
        {
            let layer = election.layer(last.wanted.ring, last.wanted.layer, None);
            let secrets = layer.secrets(seed_of(key));
            (self.standing, self.replacement) =
                (Standing::Replaced, Some(secrets.revision_in(opened.order)));
        }
        Ok(())
    }

    /// What has become of her latest ballot.
    pub fn standing(&self) -> Standing {
        self.standing
    }

    /// Whether all is well with it so far.
    pub fn stands(&self) -> bool {
        matches!(self.standing, Standing::Stands | Standing::Counts)
    }

    /// That of her latest ballot in the box, if she has one.
    pub fn receipt(&self) -> Option<Hash> {
        self.ballot.map(|(receipt, _)| receipt)
    }

    /// When she made it, if it is for a shuffle. Only she knows whether that was her last vote.
    pub fn made(&self) -> Option<Time> {
        self.time_of(self.ballot?.1)
    }

    /// A true complaint, if a trustee has lost her paper.
    pub fn complaint(&self) -> Option<&Complaint> {
        self.complaint.as_ref().map(|(complaint, _)| complaint)
    }

    fn time_of(&self, revision: u64) -> Option<Time> {
        Time::from_millis(revision)
            .ok()
            .filter(|_| self.due.is_some())
    }

    fn named(&self, revision: u64) -> String {
        match self.time_of(revision) {
            Some(made) => format!("ballot of {}", made.in_words()),
            None => format!("ballot with revision {revision}"),
        }
    }
}

impl fmt::Display for Followed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((receipt, revision)) = self.ballot else {
            return write!(
                f,
                "missing: the box has no ballot of yours.\nIf you sent one, tell the trustees. {IN_TIME}"
            );
        };
        let yours = format!("your {}", self.named(revision));
        match (self.standing, &self.due, &self.complaint, self.replacement) {
            (Standing::Counts, ..) => write!(f, "{yours} counts."),
            (Standing::Stands, None, ..) => write!(f, "{yours} is in the box, and stands."),
            (Standing::Stands, ..) => write!(
                f,
                "{yours} is in the box so far. Check again after the last shuffle."
            ),
            (_, _, Some((_, name)), _) => write!(
                f,
                "lost: trustee {} dropped {yours} in her shuffle, and a complaint can prove it.",
                quote(name)
            ),
            (_, _, _, Some(other)) => write!(
                f,
                "replaced: the shuffles have put your {} in place of {yours}.",
                self.named(other)
            ),
            (Standing::Conflict, Some(_), ..) => write!(
                f,
                "in conflict: your key has another paper with other answers, so neither it nor {yours} is counted."
            ),
            (standing, ..) => write!(f, "{yours} is {standing}."),
        }?;
        match self.stands() {
            true => write!(
                f,
                "\nIf you voted again after that, the later ballot is missing: tell the trustees."
            ),
            false => write!(f, "\nTell the trustees."),
        }?;
        write!(f, " {IN_TIME}\nreceipt {receipt}")
    }
}

impl Serialize for Followed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("election", &self.election)?;
        map.serialize_entry("box", &self.ballot_box)?;
        map.serialize_entry("receipt", &self.receipt())?;
        map.serialize_entry("revision", &self.ballot.map(|(_, revision)| revision))?;
        map.serialize_entry("made", &self.made())?;
        map.serialize_entry("stands", &self.stands())?;
        map.serialize_entry("counts", &(self.standing == Standing::Counts))?;
        map.serialize_entry("status", &self.standing)?;
        map.serialize_entry("lost_by", &self.complaint.as_ref().map(|(_, name)| name))?;
        map.serialize_entry("next", &self.due)?;
        map.end()
    }
}
