//! Anonymous elections with no server, in the files of `ringseal election` and `ringseal vote`.
//!
//! A ring signature shows that a ballot is some voter's and hides whose. Its link tag shows when
//! two ballots are one voter's. Trustees shuffle the ballots, so a voter may send hers openly, and
//! they keep the answers sealed until the count.
//!
//! **Neither this design nor this code has been audited.**
//!
//! ```
#![doc = include_str!("../doc/election.rs")]
//! ```
//!
//! | Who | Uses |
//! |---|---|
//! | the organiser | [`Description::create`], [`Election::close`] |
//! | a voter | [`Election::pin`], [`Election::answers`], [`Election::vote`], [`Election::follow`], and for open ballots [`VoteRecord`] |
//! | a trustee | [`TrusteeKey`], [`Election::check_box`], then [`StoredTrusteeKey::shuffle`], [`skip`](StoredTrusteeKey::skip) or [`release`](StoredTrusteeKey::release) |
//! | anyone | [`Releases::read`], [`Election::count`], and [`Results`]'s reports: `Display`, `Serialize`, [`Results::html`], [`Outcome::blt`], [`Outcome::csv`] |
//! | several machines, or a progress bar | [`Examiner`], then [`Closed::merge`] or [`Results::merge`] |
//!
//! Nothing here opens a file or prints. The features are those of `ringseal-core`: without
//! `parallel` there are no threads.

#![forbid(unsafe_code)]

mod ballot_box;
mod close;
mod count;
mod describe;
mod election;
mod error;
mod examine;
mod facts;
pub mod kinds;
mod names;
mod release;
mod report;
mod sealing;
mod shuffle;
#[cfg(test)]
mod tests;
mod time;
mod trustee;
mod vote;
mod wire;

pub use ballot_box::{BallotBox, due::Due};
pub use close::Closed;
pub use count::methods::Outcome;
pub use count::results::Results;
pub use describe::description::{Description, NamedFile};
pub use election::question::{Method, Question};
pub use election::{Election, Voter, Voters, share::Share};
pub use error::{Error, Result};
pub use examine::examiner::Examiner;
pub use examine::finding::LeftOut;
pub use examine::part::ElectionPart;
pub use examine::standing::Standing;
pub use facts::facts;
pub use release::{Release, Releases};
pub use ringseal_core::{
    Hash,
    ballots::{BallotFile, BallotSource, Shard},
};
pub use shuffle::{
    checked::{CheckedBox, Turnout},
    complaint::Complaint,
    follow::Followed,
    next_box::NextBox,
    options::StepOptions,
    turn::{Act, Pending},
};
pub use time::Time;
pub use trustee::{StoredTrusteeKey, Trustee, TrusteeKey};
pub use vote::answers::Answers;
pub use vote::ballot::SignedBallot;
pub use vote::notices::revision_notice;
pub use vote::record::VoteRecord;
pub use vote::rejection::Rejection;
