//! Several rings, and which of them decides about a signature.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use ringseal_scheme::RingDigest;
use serde::{Serialize, Serializer};
use serde_json::json;

use crate::{
    claim::Claim,
    error::{Error, Result},
    format::Source,
    kind::Kind,
    message::Likeness,
    paths::{has_extension, is_hidden, present},
    pin::Pin,
    ring::{Ring, Selector},
    scheme::Scheme,
    shown::FileName,
    signature::{Signature, not_attached},
    verdict::{Objection, Verified},
    warning::{Warning, WarningCode},
};

/// Beyond this many, a ring's file is closed, and opened again when a signature names it.
const MAX_KEPT_OPEN: usize = 8;

/// Rings, among which each signature is matched to its own by digest.
///
/// A ring that a signature does not name never changes the answer about it. But where none is found,
/// one that could not be read may have been the one, and so there is no answer.
pub struct Shelf<'a> {
    pin: Pin,
    admit: Box<dyn Fn(Ring) -> Result<Ring> + Send + Sync + 'a>,
    slots: Vec<Slot>,
    /// Files that may be rings, and could not be read.
    unread: Vec<Blame>,
    /// Whether the caller left open which ring is meant.
    has_choice: bool,
    /// Whether every ring is whole, once a signature has named none of them.
    all_whole: Option<Result<(), Blame>>,
}

/// How a file came to a [`Shelf`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// It was given as a ring, and cannot be opened again by its path.
    Stream,
    /// It was given as a ring.
    Named,
    /// It lay in a directory, and is passed over unless its name or its content says that it is a ring.
    Found,
}

struct Slot {
    path: PathBuf,
    scheme: Scheme,
    digest: RingDigest,
    /// The ring if it is kept open, or why it may not be used.
    kept: Result<Option<Ring>, Blame>,
    was_used: bool,
}

/// An error in a ring's file, which may be the answer about many signatures.
#[derive(Clone)]
struct Blame(FileName, Arc<Error>);

impl Blame {
    fn new(path: &Path, cause: Error) -> Self {
        Self(FileName::new(path), cause.into())
    }
}

impl From<Blame> for Error {
    fn from(Blame(file, cause): Blame) -> Self {
        Self::InFile { file, cause }
    }
}

/// A verdict from a [`Shelf`]. It serialises as in the command's JSON.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Judged {
    /// The answer.
    pub verdict: Result<Verified, Objection>,
    /// The scheme of the ring that gave it.
    pub scheme: Scheme,
    /// The ring that the signature names, if it was found in a directory or among several.
    pub ring_file: Option<FileName>,
}

impl Serialize for Judged {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut json = match &self.verdict {
            Ok(verified) => json!(verified),
            Err(objection) => json!(objection),
        };
        json["valid"] = self.verdict.is_ok().into();
        if let Some(file) = &self.ring_file {
            json["ring_file"] = json!(file);
        }
        json.serialize(serializer)
    }
}

impl<'a> Shelf<'a> {
    /// How many signatures to judge at once, where there are more. Beside so many, keeping a ring's
    /// keys for the next ones costs next to nothing.
    pub const BATCH_LEN: usize = 64;

    /// `admit` may refuse each ring, as [`Ring::pin`] does. A signature that names a refused ring
    /// gets that error.
    pub fn new(pin: Pin, admit: impl Fn(Ring) -> Result<Ring> + Send + Sync + 'a) -> Self {
        Self {
            pin,
            admit: Box::new(admit),
            slots: Vec::new(),
            unread: Vec::new(),
            has_choice: false,
            all_whole: None,
        }
    }

    /// Takes a file, or the failure to open it, and says whether it may be a ring. It fails only
    /// where what was given as a ring is none at all, or cannot be read.
    pub fn add(&mut self, path: &Path, file: Result<Source>, origin: Origin) -> Result<bool> {
        self.has_choice |= origin == Origin::Found || self.slots.len() + self.unread.len() > 0;
        let says_ring =
            has_extension(path, "ring") || file.as_ref().is_ok_and(Ring::seems_to_be_in);
        let ring = match file.and_then(Ring::read) {
            Ok(ring) => ring,
            Err(cause) => return self.set_aside(path, cause, origin, says_ring),
        };
        let is_kept = origin == Origin::Stream || self.slots.len() < MAX_KEPT_OPEN;
        let (scheme, digest) = (ring.scheme(), ring.digest());
        let kept = self.admitted(ring).map(|ring| is_kept.then_some(ring));
        self.slots.push(Slot {
            path: path.into(),
            scheme,
            digest,
            kept: kept.map_err(|cause| Blame::new(path, cause)),
            was_used: false,
        });
        Ok(true)
    }

    /// [Adds](Shelf::add) the files in `directory` that are not hidden, and says whether one may be a
    /// ring. `opened` gets the path of each that it opens.
    pub fn add_directory(&mut self, directory: &Path, opened: &mut Vec<PathBuf>) -> Result<bool> {
        let (mut paths, mut has_ring) = (Vec::new(), false);
        let named = |cause| Error::Io(cause).in_file(directory);
        for entry in directory.read_dir().map_err(named)? {
            let name = entry.map_err(named)?.file_name();
            paths.extend((!is_hidden(&name)).then(|| directory.join(name)));
        }
        paths.sort();
        for path in paths {
            let file = match present(path.metadata()) {
                Ok(Some(found)) if found.is_file() => Source::open(&path),
                // A dangling link that is named as a ring is one that cannot be read.
                Ok(None) if has_extension(&path, "ring") => Source::open(&path),
                Ok(_) => continue,
                Err(cause) => Err(cause.into()),
            };
            opened.extend(file.is_ok().then(|| path.clone()));
            has_ring |= self.add(&path, file, Origin::Found)?;
        }
        Ok(has_ring)
    }

    /// Decides what a file that gave no ring means.
    fn set_aside(
        &mut self,
        path: &Path,
        cause: Error,
        origin: Origin,
        says_ring: bool,
    ) -> Result<bool> {
        use Error::*;
        let (is_damaged, may_be_ring) = match cause.root() {
            WrongKind { .. } | Foreign(_) => (false, says_ring),
            Empty | Unrecognised | Malformed(_) | TooLarge(_) | NewerVersion(_)
            | UnknownScheme(_) => (says_ring, says_ring),
            other => (!other.is_system(), true),
        };
        if origin != Origin::Found && !is_damaged {
            return Err(cause);
        }
        self.unread
            .extend(may_be_ring.then(|| Blame::new(path, cause)));
        Ok(may_be_ring)
    }

    fn admitted(&self, ring: Ring) -> Result<Ring> {
        let ring = (self.admit)(ring)?;
        if let Some(kind) = self.pin.link_by() {
            ring.scheme().check_links_by(kind)?;
        }
        Ok(ring)
    }

    fn usable(&self) -> impl Iterator<Item = &Slot> {
        self.slots.iter().filter(|slot| slot.kept.is_ok())
    }

    /// Fails if no ring can be used. Otherwise it gives a warning for each that could not be read.
    pub fn check(&self) -> Result<Vec<Warning>> {
        if self.usable().next().is_none() {
            let refusals = self
                .slots
                .iter()
                .filter_map(|slot| slot.kept.as_ref().err());
            let first = self.unread.iter().chain(refusals).next().cloned();
            return Err(first.map_or(Error::Usage("no ring was given"), Error::from));
        }
        let warning = |Blame(file, cause): &Blame| {
            Warning::new(WarningCode::LeftOut, format!("skipped {file}: {cause}"))
        };
        Ok(self.unread.iter().map(warning).collect())
    }

    /// Whether verifying may [prepare](Scheme::prepares) a ring, which uses all threads.
    pub fn prepares(&self) -> bool {
        self.usable().any(|slot| slot.scheme.prepares())
    }

    /// The ring that `signature` names, or else one that will say why it is not that, and its path.
    pub fn ring_for(&mut self, signature: &Signature) -> Result<(Ring, PathBuf)> {
        self.check()?;
        Ok(self.choose(signature, 1)?)
    }

    /// The ring for `count` signatures like this one.
    fn choose(&mut self, signature: &Signature, count: usize) -> Result<(Ring, PathBuf), Blame> {
        let is_own =
            |slot: &Slot| (slot.scheme, slot.digest) == (signature.scheme(), signature.ring());
        let copies: Vec<_> = (0..self.slots.len())
            .filter(|at| is_own(&self.slots[*at]))
            .collect();
        if copies.is_empty() {
            self.check_all_whole()?;
            let nearest = self
                .usable()
                .min_by_key(|slot| slot.scheme != signature.scheme());
            let nearest = nearest.expect("the shelf was checked");
            return Ok((self.ring_in(nearest)?, nearest.path.clone()));
        }
        let is_whole = |at: &usize| copies.len() > 1 && self.check_whole(&self.slots[*at]).is_ok();
        let at = copies.iter().copied().find(is_whole).unwrap_or(copies[0]);
        self.slots[at].note_use(count)?;
        Ok((self.ring_in(&self.slots[at])?, self.slots[at].path.clone()))
    }

    fn ring_in(&self, slot: &Slot) -> Result<Ring, Blame> {
        let reopen = || self.admitted(Ring::read(Source::open(&slot.path)?)?);
        (slot.kept.clone()?.map_or_else(reopen, Ok)).map_err(|cause| Blame::new(&slot.path, cause))
    }

    fn check_whole(&self, slot: &Slot) -> Result<(), Blame> {
        (self.ring_in(slot)?.check_keys()).map_err(|cause| Blame::new(&slot.path, cause))
    }

    /// A damaged ring may misstate its own digest.
    fn check_all_whole(&mut self) -> Result<(), Blame> {
        let outcome = match (&self.all_whole, self.unread.first()) {
            (Some(known), _) => known.clone(),
            (None, Some(unread)) => Err(unread.clone()),
            (None, None) => self.usable().try_for_each(|slot| self.check_whole(slot)),
        };
        self.all_whole.insert(outcome).clone()
    }

    /// Has the ring that `signature` names give verdicts.
    fn ask(
        &mut self,
        signature: &Signature,
        count: usize,
        judge: impl FnOnce(&Ring, &Pin) -> Result<Vec<Result<Verified, Objection>>>,
    ) -> Result<Vec<Judged>, Blame> {
        let (ring, path) = self.choose(signature, count)?;
        let verdicts = judge(&ring, &self.pin).map_err(|cause| Blame::new(&path, cause))?;
        let is_own = (ring.scheme(), ring.digest()) == (signature.scheme(), signature.ring());
        let judged = |verdict| Judged {
            verdict,
            scheme: ring.scheme(),
            ring_file: (is_own && self.has_choice).then(|| FileName::new(&path)),
        };
        Ok(verdicts.into_iter().map(judged).collect())
    }

    /// [`Ring::judge`], in one pass over each ring that the signatures name. Each has its own error,
    /// but a fault of the only ring is the same for all, and fails the call.
    pub fn judge(&mut self, signed: &[(&Signature, Likeness)]) -> Result<Vec<Result<Judged>>> {
        self.check()?;
        let mut groups: HashMap<_, Vec<usize>> = HashMap::new();
        for (index, (signature, _)) in signed.iter().enumerate() {
            let ring = (signature.scheme().name(), signature.ring());
            groups.entry(ring).or_default().push(index);
        }
        let mut outcomes = Vec::new();
        for indices in groups.into_values() {
            let group = indices.iter().map(|index| signed[*index]);
            let first = signed[indices[0]].0;
            match self.ask(first, indices.len(), |ring, pin| ring.judge(group, pin)) {
                Ok(judged) => outcomes.extend(indices.into_iter().zip(judged.into_iter().map(Ok))),
                Err(blame) if self.slots.len() + self.unread.len() == 1 => return Err(blame.into()),
                Err(blame) => {
                    outcomes.extend(indices.iter().map(|at| (*at, Err(blame.clone().into()))))
                }
            }
        }
        outcomes.sort_unstable_by_key(|(index, _)| *index);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    }

    /// [`Ring::open`]. The message comes out only if the signature is valid.
    pub fn open<'s>(&mut self, signature: &'s Signature) -> Result<(Option<&'s [u8]>, Judged)> {
        let message = (signature.attached.as_deref()).ok_or(not_attached(Kind::Signature))?;
        let judged = self.judge(&[(signature, Likeness::Same)])?.remove(0)?;
        Ok((judged.verdict.is_ok().then_some(message), judged))
    }

    /// [`Ring::judge_claim`].
    pub fn judge_claim(
        &mut self,
        signed: (&Signature, Likeness),
        claim: &Claim,
        claimant: &Selector,
    ) -> Result<Judged> {
        self.check()?;
        let judge =
            |ring: &Ring, pin: &Pin| Ok(vec![ring.judge_claim(signed, claim, claimant, pin)?]);
        Ok(self.ask(signed.0, 1, judge)?.remove(0))
    }
}

impl Slot {
    /// Keys that are read a second time, or for many signatures, are kept, unless the scheme's verifier
    /// is done with them.
    fn note_use(&mut self, signatures: usize) -> Result<(), Blame> {
        if let Ok(Some(ring)) = &mut self.kept
            && (std::mem::replace(&mut self.was_used, true) || signatures >= Shelf::BATCH_LEN)
            && !self.scheme.prepares()
        {
            let cached = ring.clone().cached(Ring::WORTH_CACHING);
            *ring = cached.map_err(|cause| Blame::new(&self.path, cause))?;
        }
        Ok(())
    }
}
