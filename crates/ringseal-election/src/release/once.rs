//! A trustee's key serves once: for one box of one election.

use ringseal_core::{Hash, Passphrase, Source, quote};

use super::file::Release;
use crate::{
    ballot_box::BallotBox,
    election::Election,
    error::{Error, Result, is_machines, usage},
    examine::examiner::Examiner,
    trustee::{Released, StoredTrusteeKey, Trustee},
};

/// A release that is held back until the trustee's key file records it.
#[derive(Debug)]
#[must_use]
pub struct PendingRelease<'a> {
    key: &'a mut StoredTrusteeKey,
    release: Release,
}

impl PendingRelease<'_> {
    /// Gives `save` the key's new file, which records the box, and then gives the release.
    ///
    /// `save` must put that file in place of the old one and wait for the disk. The caller must keep
    /// others from the file, from reading it until then. If `save` fails there is no release.
    pub fn record<E: From<Error>>(
        self,
        save: impl FnOnce(&[u8]) -> Result<(), E>,
    ) -> Result<Release, E> {
        let released = Some(Released {
            election: self.release.election(),
            ballot_box: self.release.ballot_box(),
            trustee: self.release.trustee(),
        });
        // Even for the same box again, since an earlier save may have failed to reach the disk.
        save(&self.key.to_bytes_with(released)?)?;
        self.key.released = released;
        Ok(self.release)
    }
}

impl StoredTrusteeKey {
    /// Releases `ballot_box`, which must have the `announced` digest and hold only distinct valid
    /// ballots. Nothing takes a release back, so do this only after the close.
    ///
    /// Once it is [recorded](PendingRelease::record), the key gives the same release again, and
    /// refuses any other box.
    pub fn release(
        &mut self,
        election: &Election,
        ballot_box: &BallotBox,
        announced: Hash,
        passphrase: Option<&Passphrase>,
    ) -> Result<PendingRelease<'_>> {
        ballot_box.pin(announced)?;
        self.check_may_release(ballot_box)?;
        let locked = || usage("the trustee's key is encrypted, and needs its passphrase");
        let unlocked = self.unlock(|| passphrase.cloned().ok_or_else(locked))?;
        let release = unlocked.release(election, ballot_box)?;
        check_honest(election, ballot_box)?;
        Ok(PendingRelease { key: self, release })
    }

    /// Fails if this key has released another box. It needs no passphrase.
    pub fn check_may_release(&self, ballot_box: &BallotBox) -> Result<()> {
        let detail = match self.released {
            Some(earlier) if earlier.election != ballot_box.election() => format!(
                "this key was released in another election, {}, so it seals nothing in this one: hold the vote again with new keys",
                earlier.election
            ),
            Some(earlier) if earlier.ballot_box != ballot_box.digest() => format!(
                "this key has released the box {}, and releases no other: whoever made a second box may have read the ballots first",
                earlier.ballot_box
            ),
            _ => return Ok(()),
        };
        Err(Error::ReleasedKey(detail))
    }
}

/// Fails if the box holds what no close would put there. With such padding, its keeper could hide
/// that she dropped ballots.
fn check_honest(election: &Election, ballot_box: &BallotBox) -> Result<()> {
    let found = Examiner::new(election).slots(ballot_box, &ballot_box.slots(election)?, None)?;
    match (found.without_copies().valid.len(), ballot_box.ballots()) {
        (_, 0) => Err(usage("the box is empty, so there is nothing to release")),
        (valid, listed) if valid != listed => Err(Error::PaddedBox { valid, listed }),
        _ => Ok(()),
    }
}

impl Trustee {
    /// Fails if `file` shows that one of `trustees` has been released: it is a release that gives her
    /// key away, or her secret key with the record of one. Any other file passes.
    ///
    /// Before creating an election, give it what a rehearsal or a first round has left behind.
    pub fn check_unreleased(trustees: &[Self], file: Source) -> Result<()> {
        let Ok(bytes) = file.small() else {
            return Ok(());
        };
        let release = readable(Release::from_bytes(&bytes))?;
        let record = readable(StoredTrusteeKey::from_bytes(&bytes))?.and_then(|key| key.released);
        let is_released = |trustee: &&Self| {
            release.as_ref().is_some_and(|it| it.gives_away(trustee))
                || record.is_some_and(|it| it.trustee == trustee.fingerprint())
        };
        trustees.iter().find(is_released).map_or(Ok(()), |trustee| {
            Err(Error::ReleasedKey(format!(
                "it shows that the key of trustee {} was released, and seals nothing now: ask her for a new one",
                quote(trustee.name())
            )))
        })
    }
}

fn readable<T>(read: Result<T>) -> Result<Option<T>> {
    match read {
        Err(Error::Core(cause)) if is_machines(&cause) => Err(cause.into()),
        read => Ok(read.ok()),
    }
}
