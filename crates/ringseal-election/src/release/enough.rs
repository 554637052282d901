//! Enough releases to open one box.

use std::collections::{BTreeMap, BTreeSet};

use ringseal_core::{FileName, Hash, Source, Warning, WarningCode, quote};

use super::file::Release;
use crate::{
    ballot_box::BallotBox,
    election::Election,
    error::{Error, Result, is_machines, usage},
    sealing::Opener,
};

/// Enough valid releases to open one box. Whichever trustees gave them, the count is the same.
#[derive(Debug)]
pub struct Releases {
    /// The box's digest covers the election's.
    pub(crate) ballot_box: Hash,
    pub(crate) opener: Opener,
    refused: Vec<Warning>,
}

impl Election {
    /// Its threshold. Fails if its ballots are open, so that no release is passed over in silence.
    pub fn releases_needed(&self) -> Result<usize> {
        let open = usage("this election has open ballots, so it takes no release");
        self.threshold().ok_or(open)
    }
}

impl Releases {
    /// Reads the releases of `ballot_box` from `files`, each with its name. It gives `None` if the
    /// ballots are open and there is no file.
    ///
    /// A release that is damaged or does not hold is a [warning](Releases::warnings) as long as
    /// enough others do, so that no single trustee can stop the count. It fails if another box has a
    /// threshold of releases too, since the election then has two results.
    pub fn read<'a, E: From<Error>>(
        election: &Election,
        ballot_box: &BallotBox,
        files: impl IntoIterator<Item = Result<(FileName, Source<'a>), E>>,
    ) -> Result<Option<Self>, E> {
        // Otherwise every release would be blamed for the wrong box.
        ballot_box.check_election(election)?;
        ballot_box.check_finished()?;
        Self::read_for(election, ballot_box.digest(), files)
    }

    /// [`Releases::read`] for a box that is known only by its digest, as after a merge.
    pub fn read_for<'a, E: From<Error>>(
        election: &Election,
        ballot_box: Hash,
        files: impl IntoIterator<Item = Result<(FileName, Source<'a>), E>>,
    ) -> Result<Option<Self>, E> {
        let mut given = Vec::new();
        for file in files {
            let (name, source) = file?;
            match Release::read(source) {
                Err(Error::Core(cause)) if is_machines(&cause) => {
                    return Err(Error::from(cause.in_file(name)).into());
                }
                read => given.push((name, read)),
            }
        }
        let is_needed = election.threshold().is_some() || !given.is_empty();
        let releases = is_needed.then(|| Self::judge(election, ballot_box, given));
        Ok(releases.transpose()?)
    }

    /// [`Releases::read_for`], for releases that have been read.
    pub fn new(
        election: &Election,
        ballot_box: Hash,
        releases: impl IntoIterator<Item = (impl Into<FileName>, Release)>,
    ) -> Result<Self> {
        let given = releases.into_iter();
        let given = given.map(|(name, release)| (name.into(), Ok(release)));
        Self::judge(election, ballot_box, given)
    }

    /// Why each release that was not used did not hold.
    pub fn warnings(&self) -> &[Warning] {
        &self.refused
    }

    fn judge(
        election: &Election,
        ballot_box: Hash,
        given: impl IntoIterator<Item = (FileName, Result<Release>)>,
    ) -> Result<Self> {
        let needed = election.releases_needed()?;
        let trustee = |at: usize| quote(election.trustees()[at].name());
        let (mut keys, mut refused) = (BTreeMap::new(), Vec::new());
        let mut other_boxes = BTreeMap::<Hash, BTreeSet<usize>>::new();
        for (name, release) in given {
            let checked = release.and_then(|it| Ok((it.ballot_box(), it.opening_key(election)?)));
            let fault = match checked {
                Ok((other, (at, _))) if other != ballot_box => {
                    other_boxes.entry(other).or_default().insert(at);
                    let detail = format!(
                        "trustee {} released another box, {other}, so the ballots may have been read before this one was made",
                        trustee(at)
                    );
                    Some(Warning::new(WarningCode::TwoBoxes, detail))
                }
                Ok((_, (at, key))) => keys.insert(at, key).map(|_| {
                    let detail =
                        format!("the release of trustee {} was already given", trustee(at));
                    Warning::new(WarningCode::BadRelease, detail)
                }),
                Err(cause) => Some(Warning::new(WarningCode::BadRelease, cause.to_string())),
            };
            refused.extend(fault.map(|fault| fault.about(name)));
        }
        let valid = keys.len();
        if valid < needed {
            return Err(Error::TooFewReleases {
                valid,
                needed,
                refused,
            });
        }
        if let Some((other, _)) = other_boxes.iter().find(|(_, by)| by.len() >= needed) {
            return Err(Error::TwoBoxes(*other));
        }
        Ok(Self {
            ballot_box,
            opener: Opener::new(&Vec::from_iter(keys.into_iter().take(needed))),
            refused,
        })
    }
}
