//! The rings that a repeated `-r` names, and finding each signature's own among them.
//!
//! A ring that a signature does not name never changes the answer about it. But where none is found,
//! one that could not be read may have been the one, and so there is no answer.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use clap::Args;
use ringseal_core::{
    Error, MessageDigest, Pin, Reliance, Ring, RingDigest, Scheme, Signature, Verdict, Warning,
    WarningCode,
};

use super::open::{admit, open_ring};
use crate::{
    context::Context,
    files::{has_extension, is_dash, is_hidden},
    flags::DigestFlag,
    threads,
    ui::{At, Code, Failure},
};

/// Beyond this many, a ring's file is closed, and opened again when a signature names it.
const MAX_KEPT_OPEN: usize = 8;

#[derive(Args)]
pub struct RingsFlags {
    /// The ring, or a directory of rings (repeatable: a signature is matched to its ring by digest)
    #[arg(short, long, value_name = "RING", required = true)]
    ring: Vec<PathBuf>,
    #[command(flatten)]
    digests: DigestFlag,
}

struct Slot {
    path: PathBuf,
    scheme: Scheme,
    digest: RingDigest,
    /// Why the flags do not allow it.
    refusal: Option<Failure>,
    kept: Option<Ring>,
}

pub struct Shelf<'a> {
    cx: &'a Context,
    digests: &'a DigestFlag,
    reliance: Reliance,
    pin: Pin,
    slots: Vec<Slot>,
    /// Files that may be rings, and could not be read.
    unread: Vec<Failure>,
    /// Whether every ring is whole, once a signature has named none of them.
    all_whole: Option<Result<(), Failure>>,
}

/// A verdict, and the ring that gave it.
pub struct Judged {
    pub verdict: Verdict,
    pub scheme: Scheme,
    pub members: usize,
}

impl Judged {
    pub fn by(ring: &Ring, verdict: Verdict) -> Self {
        Self {
            verdict,
            scheme: ring.scheme(),
            members: ring.members(),
        }
    }
}

impl RingsFlags {
    /// `uses` is how many batches of signatures there will be.
    pub fn open<'a>(
        &'a self,
        cx: &'a Context,
        reliance: Reliance,
        pin: Pin,
        uses: usize,
    ) -> Result<Shelf<'a>> {
        let mut shelf = Shelf {
            cx,
            digests: &self.digests,
            reliance,
            pin,
            slots: Vec::new(),
            unread: Vec::new(),
            all_whole: None,
        };
        for path in &self.ring {
            match !is_dash(path) && path.is_dir() {
                true => shelf.add_directory(path)?,
                false => shelf.add(path, true, uses)?,
            }
        }
        if shelf.slots.iter().all(|slot| slot.refusal.is_some()) {
            let refusals = shelf.slots.into_iter().filter_map(|slot| slot.refusal);
            let first = shelf.unread.into_iter().chain(refusals).next();
            bail!(first.expect("each path gave a ring or a failure"));
        }
        for failure in &shelf.unread {
            cx.console.warn(Warning::new(
                WarningCode::LeftOut,
                format!("skipped {failure}"),
            ));
        }
        Ok(shelf)
    }
}

impl Shelf<'_> {
    /// Rings are known by their content. Only a file named as a ring has to be one.
    fn add_directory(&mut self, directory: &Path) -> Result<()> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(directory).at(directory)? {
            let entry = entry.at(directory)?;
            let is_file = fs::metadata(entry.path()).map(|found| found.is_file());
            if !is_hidden(&entry.file_name())
                && is_file.unwrap_or(has_extension(&entry.path(), "ring"))
            {
                paths.push(entry.path());
            }
        }
        paths.sort();
        let before = self.slots.len() + self.unread.len();
        paths.iter().try_for_each(|path| self.add(path, false, 1))?;
        if self.slots.len() + self.unread.len() == before {
            bail!(Failure::new(Code::NotFound, "the directory holds no ring").at(directory));
        }
        Ok(())
    }

    fn add(&mut self, path: &Path, is_named: bool, uses: usize) -> Result<()> {
        let input = self.cx.inputs.open(path);
        let reopens = input.as_ref().is_ok_and(|input| input.is_regular());
        let mut says_ring = has_extension(path, "ring");
        let read = input.and_then(|input| {
            input.read(|source| {
                says_ring |= Ring::is_claimed_by(&source);
                Ring::read(source)
            })
        });
        let ring = match read {
            Ok(ring) => ring,
            Err(error) => return self.set_aside(error, is_named, says_ring),
        };
        let (scheme, digest) = (ring.scheme(), ring.digest());
        let admitted = admit(self.cx, ring, self.digests, self.reliance, uses).and_then(|ring| {
            self.pin
                .link_by()
                .map(|kind| scheme.check_links_by(kind))
                .transpose()?;
            Ok(ring)
        });
        let (ring, refusal) = match admitted.at(path) {
            Ok(ring) => (Some(ring), None),
            Err(error) => (None, Some(Failure::of(error))),
        };
        let kept = ring.filter(|_| !reopens || self.slots.len() < MAX_KEPT_OPEN);
        self.slots.push(Slot {
            path: path.into(),
            scheme,
            digest,
            refusal,
            kept,
        });
        Ok(())
    }

    /// Decides what a file that gave no ring means.
    fn set_aside(&mut self, error: anyhow::Error, is_named: bool, says_ring: bool) -> Result<()> {
        use Error::*;
        // Whether it is damaged, and whether it may be a ring.
        let (is_damaged, may_be_ring) = match error.downcast_ref::<Error>().map(Error::root) {
            Some(WrongKind { .. } | Foreign(_)) => (false, says_ring),
            Some(
                Empty | Unrecognised | Malformed(_) | TooLarge(_) | NewerVersion(_)
                | UnknownScheme(_),
            ) => (says_ring, says_ring),
            Some(other) => (!other.is_system(), true),
            None => (false, true),
        };
        if is_named && !is_damaged {
            return Err(error);
        }
        self.unread.extend(may_be_ring.then(|| Failure::of(error)));
        Ok(())
    }

    fn ring(&self, slot: &Slot) -> Result<Ring> {
        match (&slot.refusal, &slot.kept) {
            (Some(refusal), _) => bail!(refusal.clone()),
            (None, Some(ring)) => Ok(ring.clone()),
            (None, None) => open_ring(self.cx, &slot.path, self.digests, self.reliance, 1),
        }
    }

    /// Gives `work` the ring that `signature` names, or else one that will say why it is not that.
    /// Of several copies of a ring, the first that works is used.
    pub fn with_ring<T: Send>(
        &mut self,
        signature: &Signature,
        work: impl Fn(&Ring, &Pin) -> ringseal_core::Result<T> + Sync,
    ) -> Result<T> {
        let is_its_own =
            |slot: &&Slot| (slot.scheme, slot.digest) == (signature.scheme(), signature.ring());
        if !self.slots.iter().any(|slot| is_its_own(&slot)) {
            self.check_all_whole()?;
        }
        let allowed = self.slots.iter().filter(|slot| slot.refusal.is_none());
        let nearest = allowed.min_by_key(|slot| slot.scheme != signature.scheme());
        let mut slots: Vec<_> = self.slots.iter().filter(is_its_own).collect();
        slots.extend(nearest.filter(|_| slots.is_empty()));
        let (mut first_error, pin) = (None, &self.pin);
        for slot in slots {
            let on_threads = |ring: Ring| {
                threads::install_if(slot.scheme.prepares(), || work(&ring, pin)).map_err(Into::into)
            };
            match self.ring(slot).and_then(on_threads).at(&slot.path) {
                Ok(outcome) => return Ok(outcome),
                Err(error) => _ = first_error.get_or_insert(error),
            }
        }
        Err(first_error.expect("some ring is allowed"))
    }

    /// A damaged ring may misstate its own digest.
    fn check_all_whole(&mut self) -> Result<()> {
        if self.all_whole.is_none() {
            let mut allowed = self.slots.iter().filter(|slot| slot.refusal.is_none());
            let checked = allowed.try_for_each(|slot| self.ring(slot)?.check_keys().at(&slot.path));
            let unread = self.unread.first().cloned().map_or(Ok(()), Err);
            self.all_whole = Some(unread.and(checked.map_err(Failure::of)));
        }
        Ok(self.all_whole.clone().expect("it was just set")?)
    }

    /// One outcome for each signature, from one pass over each ring that they name. A fault of the
    /// only ring is the same for all, and so is the error.
    pub fn verify(
        &mut self,
        signed: &[(MessageDigest, &Signature)],
    ) -> Result<Vec<Result<Judged, Failure>>> {
        let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, (_, signature)) in signed.iter().enumerate() {
            groups
                .entry((signature.scheme().name(), signature.ring()))
                .or_default()
                .push(index);
        }
        let mut outcomes = Vec::new();
        for indices in groups.into_values() {
            let group: Vec<_> = indices.iter().map(|index| signed[*index]).collect();
            let verified = self.with_ring(group[0].1, |ring, pin| {
                let verdicts = ring.verify_all(&group, pin)?.into_iter();
                Ok(verdicts
                    .map(|verdict| Ok(Judged::by(ring, verdict)))
                    .collect::<Vec<_>>())
            });
            let judged = match verified {
                Err(error) if self.slots.len() + self.unread.len() > 1 => {
                    let failure = Failure::of(error);
                    group.iter().map(|_| Err(failure.clone())).collect()
                }
                other => other?,
            };
            outcomes.extend(indices.into_iter().zip(judged));
        }
        outcomes.sort_unstable_by_key(|(index, _)| *index);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    }
}
