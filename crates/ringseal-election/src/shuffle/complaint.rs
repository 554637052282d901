//! A voter's proof that a trustee lost her paper.

use std::{collections::BTreeSet, fmt};

use ringseal_core::{Hash, Source, Warning, WarningCode, extend::Cursor, quote};

use super::{
    lists::{Lists, Packet},
    peel::precedence,
};
use crate::{
    ballot_box::{BallotBox, step::List},
    election::Election,
    error::{Error, Result},
    kinds::{self, Code},
    sealing::{Layer, Opened},
    wire::{
        PREAMBLE_LEN, Secret, Version, armoured, preamble, put_u32, read_binary, take_hash,
        take_usize,
    },
};

/// The secret of one layer of one voter's ballots, with which anyone can see what that layer's
/// trustee should have passed on. It opens no other layer.
#[derive(Clone)]
pub struct Complaint {
    pub(crate) election: Hash,
    pub(crate) ring: usize,
    /// From 1.
    pub(crate) layer: usize,
    /// Names the header of her packets.
    pub(crate) header: Hash,
    pub(crate) sigma: Secret,
}

/// The packet that a trustee must take among those with one header, of all that it has been shown.
pub(super) struct Pick<'a> {
    election: &'a Election,
    pub wanted: &'a Complaint,
    shown: usize,
    best: Option<(usize, Opened)>,
}

impl<'a> Pick<'a> {
    pub fn new(election: &'a Election, wanted: &'a Complaint) -> Self {
        Self {
            election,
            wanted,
            shown: 0,
            best: None,
        }
    }

    fn layer(&self, packet: &Packet) -> Layer<'a> {
        (self.election).layer(self.wanted.ring, self.wanted.layer, packet.tag)
    }

    pub fn wants(&self, packet: &Packet) -> bool {
        self.layer(packet).header_of(&packet.bytes) == self.wanted.header
    }

    /// Takes the packets of the list before its layer, in order.
    pub fn show(&mut self, packet: &Packet) {
        let (layer, at) = (self.layer(packet), self.shown);
        self.shown += 1;
        if self.wants(packet)
            && let Some(opened) = layer.open_with(&self.wanted.sigma, &packet.bytes)
            && (self.best.as_ref()).is_none_or(|(other, best)| {
                precedence(opened.order, at) < precedence(best.order, *other)
            })
        {
            self.best = Some((at, opened));
        }
    }

    pub fn opened(&self) -> Option<&Opened> {
        self.best.as_ref().map(|(_, opened)| opened)
    }

    /// Whether the list after its layer lacks the content of the packet that it has picked.
    pub fn is_lost(&self, lists: &Lists) -> bool {
        let (_, list) = lists.made(self.wanted.layer, self.wanted.ring);
        (self.opened())
            .is_some_and(|opened| !list.digests.contains(&List::digest_of(&opened.content)))
    }
}

impl Complaint {
    /// Reads a file, armoured or binary.
    pub fn read(source: Source) -> Result<Self> {
        let bytes = read_binary(source, kinds::COMPLAINT)?;
        let mut cursor = Cursor(&bytes[PREAMBLE_LEN..]);
        let complaint = Self {
            election: take_hash(&mut cursor)?,
            ring: take_usize(&mut cursor)?,
            layer: take_usize(&mut cursor)?,
            header: take_hash(&mut cursor)?,
            sigma: Secret::new(*cursor.array()?),
        };
        Ok(cursor.finish().map(|()| complaint)?)
    }

    /// [`Complaint::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The bytes of its file, which is armoured text.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let mut binary = preamble(Code::Complaint, Version::One);
        binary.extend(self.election.0);
        put_u32(&mut binary, self.ring);
        put_u32(&mut binary, self.layer);
        binary.extend([self.header.0, *self.sigma].as_flattened());
        Ok(armoured(&binary)?)
    }

    /// Says whether it is true of a box that has been verified. If so, its layer joins the `blamed`.
    pub(crate) fn judge(
        &self,
        election: &Election,
        ballot_box: &BallotBox,
        blamed: &mut BTreeSet<usize>,
    ) -> Result<Warning> {
        if self.election != election.digest() {
            return Err(Error::OtherElection(kinds::COMPLAINT));
        }
        let lists = Lists::new(election, ballot_box, |ring| {
            self.layer == 1 && ring == self.ring
        })?;
        // The lists of a skip have been made again from its keys, so only a shuffle can lack a packet.
        let is_of_a_list = self.ring < election.rings().len()
            && (1..=lists.steps.layers_off()).contains(&self.layer);
        let mut pick = Pick::new(election, self);
        if is_of_a_list {
            for at in 0..lists.len(self.layer - 1, self.ring) {
                pick.show(&lists.packet(self.layer - 1, self.ring, at)?);
            }
        }
        if !(is_of_a_list && pick.is_lost(&lists)) {
            let detail = "this complaint shows no loss in this box";
            return Ok(Warning::new(WarningCode::FalseComplaint, detail));
        }
        blamed.insert(self.layer);
        let proved = Self::proved(election, self.layer);
        Ok(Warning::new(WarningCode::TrueComplaint, proved))
    }

    /// What a true complaint about this layer shows.
    pub(crate) fn proved(election: &Election, layer: usize) -> String {
        let name = quote(election.trustees()[layer - 1].name());
        format!("a complaint proves that trustee {name} lost a voter's paper in her shuffle")
    }
}

impl fmt::Debug for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Complaint(..)")
    }
}
