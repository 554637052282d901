//! Enough releases to open one box.

use std::collections::BTreeMap;

use ringseal_core::{FileName, Hash, Warning, WarningCode, quote};

use super::file::Release;
use crate::{
    election::Election,
    error::{Error, Result, usage},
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

impl Releases {
    /// Checks each release, with its name, against the box that has this digest. One that does not
    /// hold is a [warning](Releases::warnings) as long as enough others do, so that no single
    /// trustee can stop the count.
    pub fn new(
        election: &Election,
        ballot_box: Hash,
        releases: impl IntoIterator<Item = (impl Into<FileName>, Release)>,
    ) -> Result<Self> {
        let open = usage("this election has open ballots, so it takes no release");
        let needed = election.threshold().ok_or(open)?;
        let (mut keys, mut refused) = (BTreeMap::new(), Vec::new());
        for (name, release) in releases {
            let trustee = |at: usize| quote(election.trustees()[at].name());
            let fault = match release.opening_key(election) {
                Ok((at, _)) if release.ballot_box() != ballot_box => {
                    let (trustee, other) = (trustee(at), release.ballot_box());
                    let detail = format!(
                        "trustee {trustee} released another box, {other}, so the ballots may have been read before this one was made"
                    );
                    Some(Warning::new(WarningCode::TwoBoxes, detail))
                }
                Ok((at, key)) => keys.insert(at, key).map(|_| {
                    let detail =
                        format!("the release of trustee {} was already given", trustee(at));
                    Warning::new(WarningCode::BadRelease, detail)
                }),
                Err(cause) => Some(Warning::new(WarningCode::BadRelease, cause.to_string())),
            };
            refused.extend(fault.map(|fault| fault.about(name)));
        }
        match keys.len() {
            valid if valid < needed => Err(Error::TooFewReleases {
                valid,
                needed,
                refused,
            }),
            _ => Ok(Self {
                ballot_box,
                opener: Opener::new(keys.into_iter().take(needed).collect()),
                refused,
            }),
        }
    }

    /// Why each release that was not used did not hold.
    pub fn warnings(&self) -> &[Warning] {
        &self.refused
    }
}
