//! The order of the steps in a box, and who may take each.

use std::sync::Arc;

use ringseal_core::{Hash, Result, quote};

use super::{
    due::Due,
    step::{List, Step, StepKind, StepPart},
};
use crate::{
    error::malformed,
    trustee::{MAX_LAYERS, MAX_NAME_LEN},
    wire::{Reader, Stored, extra_bytes, put_counted, put_list, put_u32},
};

/// What a box repeats of its election, so that it can say on its own how far it has come.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Board {
    pub threshold: usize,
    /// The trustees', in order.
    pub names: Vec<String>,
    pub ballots_len: u64,
}

impl Board {
    pub fn put(&self, out: &mut Vec<u8>) {
        put_u32(out, self.threshold);
        put_list(out, &self.names, |name, out| put_counted(out, name));
        out.extend(self.ballots_len.to_le_bytes());
    }

    pub fn read(reader: &mut Reader) -> Result<Self> {
        let (threshold, mut names) = (reader.number(MAX_LAYERS)?, Vec::new());
        for _ in 0..reader.number(MAX_LAYERS)? {
            let len = reader.number(MAX_NAME_LEN)?;
            names.push(
                String::from_utf8(reader.take(len)?)
                    .map_err(|_| malformed("a text is not UTF-8"))?,
            );
        }
        if !(1..=names.len()).contains(&threshold) {
            return Err(malformed("the box's threshold is out of range"));
        }
        Ok(Self {
            threshold,
            names,
            ballots_len: u64::from_le_bytes(reader.array()?),
        })
    }
}

/// A box's steps, which keep the rules of order. Their signatures and lists are not yet verified.
#[derive(Clone)]
pub(crate) struct Steps {
    pub board: Board,
    /// The box's digest after the close, and after each of `done`.
    pub history: Vec<Hash>,
    pub done: Vec<Step>,
    /// A round of a skip that still lacks parts.
    pub begun: Option<Step>,
    /// Where the complete steps end in the file that was read.
    pub done_len: u64,
}

impl Steps {
    /// The ballots start at `offset`, and the steps run from their end to the file's.
    pub fn read(file: &Stored, board: Board, closed: Hash, offset: u64) -> Result<Self> {
        let offset = offset.saturating_add(board.ballots_len);
        let read = &mut |at, len| file.read(at, len);
        let mut reader = Reader { read, offset };
        let mut steps = Self {
            board,
            history: vec![closed],
            done: Vec::new(),
            begun: None,
            done_len: offset,
        };
        while reader.offset < file.len {
            let step = steps.read_step(&mut reader)?;
            steps.push(step);
            if steps.begun.is_none() {
                steps.done_len = reader.offset;
            }
        }
        file.check_len(reader.offset).map(|()| steps)
    }

    fn read_step(&self, reader: &mut Reader) -> Result<Step> {
        let out_of_turn = |why: String| {
            malformed(format!(
                "the box is damaged, or has a step out of turn: {why}"
            ))
        };
        let [code] = reader.array()?;
        let kind = StepKind::from_repr(code.into()).ok_or_else(extra_bytes)?;
        if self.begun.is_some() {
            let why = format!("the round before it is not complete: {}", self.due());
            return Err(out_of_turn(why));
        }
        let mut step = self.start(kind).map_err(out_of_turn)?;
        let parts = reader.number(self.needed(kind))?;
        if parts == 0 {
            return Err(out_of_turn("nobody has signed it".into()));
        }
        for _ in 0..parts {
            let part = StepPart::read(kind, reader)?;
            self.check_signer(&step, part.signer).map_err(out_of_turn)?;
            if step
                .parts
                .last()
                .is_some_and(|last| last.signer > part.signer)
            {
                return Err(out_of_turn("its signers are out of order".into()));
            }
            step.parts.push(part);
        }
        if self.is_complete(&step) && kind != StepKind::Skip {
            step.lists = Some(List::read_all(reader)?);
        }
        Ok(step)
    }

    /// Adds the next step, in place of one that was begun.
    pub fn push(&mut self, step: Step) {
        self.begun = None;
        if self.is_complete(&step) {
            self.history.push(step.digest());
            self.done.push(step);
        } else {
            self.begun = Some(step);
        }
    }

    /// The next step of this kind, with the parts that it has so far, or why there is none.
    pub fn start(&self, kind: StepKind) -> Result<Step, String> {
        let is_allowed = match self.done.last() {
            _ if self.is_finished() => false,
            Some(last) if last.kind == StepKind::Skip => kind == StepKind::Keys,
            _ => kind != StepKind::Keys,
        };
        if !is_allowed {
            return Err(format!("that step is not due: {}", self.due()));
        }
        let (all, threshold) = (self.board.names.len(), self.board.threshold);
        if kind == StepKind::Skip && all - self.skipped().count() <= threshold {
            return Err(format!(
                "trustee {} cannot be skipped, since {threshold} of the {all} must shuffle",
                self.name(self.layers_off())
            ));
        }
        let begun = self.begun.clone().filter(|begun| begun.kind == kind);
        Ok(begun.unwrap_or(Step {
            kind,
            layer: self.layers_off() + 1,
            before: self.digest(),
            parts: Vec::new(),
            lists: None,
        }))
    }

    /// Fails unless the trustee at this place, from 0, may add a part to the next `step`.
    pub fn check_signer(&self, step: &Step, signer: usize) -> Result<(), String> {
        let is_her_turn = signer + 1 == step.layer;
        let fault = match step.kind {
            _ if signer >= self.board.names.len() => return Err("it names no trustee".into()),
            _ if self.is_skipped(signer) => "was skipped, and takes no further step",
            _ if step.parts.iter().any(|part| part.signer == signer) => {
                "has signed this step already"
            }
            StepKind::Shuffle if !is_her_turn => "does not shuffle now",
            StepKind::Skip if is_her_turn => "cannot skip herself",
            _ => return Ok(()),
        };
        Err(format!(
            "trustee {} {fault}: {}",
            self.name(signer),
            self.due()
        ))
    }

    fn needed(&self, kind: StepKind) -> usize {
        match kind {
            StepKind::Shuffle => 1,
            StepKind::Skip | StepKind::Keys => self.board.threshold,
        }
    }

    pub fn is_complete(&self, step: &Step) -> bool {
        step.parts.len() == self.needed(step.kind)
    }

    pub fn digest(&self) -> Hash {
        *self.history.last().expect("the close is in it")
    }

    /// The steps that took a layer off, with their lists.
    pub fn with_lists(&self) -> impl Iterator<Item = (&Step, &Arc<[List]>)> {
        (self.done.iter()).filter_map(|step| Some((step, step.lists.as_ref()?)))
    }

    pub fn layers_off(&self) -> usize {
        self.with_lists().count()
    }

    /// Whether its last lists are of papers.
    pub fn is_finished(&self) -> bool {
        self.layers_off() == self.board.names.len()
    }

    /// The places, from 0, of the trustees who were skipped.
    pub fn skipped(&self) -> impl Iterator<Item = usize> {
        let skips = self.done.iter().filter(|step| step.kind == StepKind::Skip);
        skips.map(|step| step.layer - 1)
    }

    pub fn is_skipped(&self, trustee: usize) -> bool {
        self.skipped().any(|each| each == trustee)
    }

    /// That of the trustee at this place, from 0, ready for a message.
    pub fn name(&self, trustee: usize) -> String {
        quote(&self.board.names[trustee])
    }

    pub fn due(&self) -> Due {
        let (turn, names) = (self.layers_off(), &self.board.names);
        let signed = self.begun.as_ref().map_or(&[][..], |step| &step.parts);
        let can = |at: &usize| {
            *at != turn && !self.is_skipped(*at) && signed.iter().all(|part| part.signer != *at)
        };
        let by = (0..names.len())
            .filter(can)
            .map(|at| names[at].clone())
            .collect();
        let needed = self.board.threshold - signed.len();
        match names.get(turn).cloned() {
            None => Due::Release { needed, by },
            Some(trustee) if self.is_skipped(turn) => Due::GiveKeys {
                trustee,
                needed,
                by,
            },
            Some(trustee) if signed.is_empty() => Due::Shuffle { trustee },
            Some(trustee) => Due::Skip {
                trustee,
                needed,
                by,
            },
        }
    }
}
