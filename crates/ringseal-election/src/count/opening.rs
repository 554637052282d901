//! Opening the ballots of a box, to count them.

use ringseal_core::ballots::with_checksum;

use crate::{
    ballot_box::BallotBox,
    error::{Error, Result},
    examine::{examiner::Examiner, part::ElectionPart},
    release::Releases,
};

impl Examiner<'_> {
    /// Examines a closed box, to count it. Sealed ballots need the `releases` of this very box.
    pub fn ballot_box(
        &self,
        ballot_box: &BallotBox,
        releases: Option<&Releases>,
    ) -> Result<ElectionPart> {
        let slots = ballot_box.slots(self.election)?;
        let opener = match (self.election.threshold(), releases) {
            (_, Some(given)) if given.ballot_box != ballot_box.digest() => {
                return Err(Error::BadRelease("the releases are for another box".into()));
            }
            (Some(needed), None) => {
                let (valid, refused) = (0, Vec::new());
                return Err(Error::TooFewReleases {
                    valid,
                    needed,
                    refused,
                });
            }
            (threshold, _) => threshold.and(releases).map(|given| &given.opener),
        };
        let edge = |shard: u32| {
            (slots.len() as u64 * u64::from(shard) / u64::from(self.shard.of())) as usize
        };
        let share = &slots[edge(self.shard.index() - 1)..edge(self.shard.index())];
        let part = self.slots(ballot_box, share, opener)?;
        Ok(ElectionPart(with_checksum(part)))
    }
}
