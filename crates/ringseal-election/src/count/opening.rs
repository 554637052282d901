//! Opening the ballots of a box, to count them.

use ringseal_core::ballots::with_checksum;

use crate::{
    ballot_box::BallotBox,
    error::{Error, Result},
    examine::{examiner::Examiner, part::ElectionPart},
    release::Releases,
    shuffle::lists::Lists,
};

impl Examiner<'_> {
    /// Examines a closed box, to count it. Sealed ballots need the `releases` of this very box.
    pub fn ballot_box(
        &self,
        ballot_box: &BallotBox,
        releases: Option<&Releases>,
    ) -> Result<ElectionPart> {
        ballot_box.check_election(self.election)?;
        ballot_box.check_finished()?;
        let opener = match releases {
            Some(given) if given.ballot_box != ballot_box.digest() => {
                return Err(Error::BadRelease("the releases are for another box".into()));
            }
            Some(given) => Some(&given.opener),
            // This refuses unless the ballots are open.
            None => Releases::read_for::<Error>(self.election, ballot_box.digest(), [])?.and(None),
        };
        let lists = Lists::of_shard(self.election, ballot_box, self.shard)?;
        let part = self.examine_box(ballot_box, lists.as_ref(), opener)?;
        Ok(ElectionPart(with_checksum(part)))
    }
}
