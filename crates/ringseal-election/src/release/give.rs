//! A trustee gives her release.

use super::file::Release;
use crate::{
    error::Result,
    shuffle::{
        checked::CheckedBox,
        options::StepOptions,
        turn::{Act, Pending, Turn},
    },
    trustee::StoredTrusteeKey,
};

impl StoredTrusteeKey {
    /// Releases a box whose shuffles are complete, and that [may be opened](CheckedBox::check_release)
    /// with exactly `missing` papers missing. Nothing takes a release back, so first give the voters
    /// time to check their ballots, and [hear](CheckedBox::hear) their complaints.
    ///
    /// Once it is [recorded](Pending::record), the key gives the same release again, and refuses
    /// any other box.
    pub fn release(
        &mut self,
        checked: &CheckedBox,
        missing: usize,
        options: StepOptions,
    ) -> Result<Pending<'_, Release>> {
        let (election, ballot_box) = (checked.election, checked.ballot_box);
        let Turn { key, record, .. } = self.turn(Act::Release, election, ballot_box, options)?;
        checked.check_release(missing)?;
        let output = key.release(election, ballot_box.digest())?;
        Ok(Pending {
            key: self,
            record,
            output,
        })
    }
}
