//! Anonymous elections with no server, in the files of `ringseal election` and `ringseal vote`.
//!
//! A ring signature shows that a ballot is some voter's and hides whose. Its link tag shows when
//! two ballots are one voter's. Trustees, if there are any, keep the answers sealed until the close.
//!
//! **Neither this design nor this code has been audited.**
//!
//! ```
//! use ringseal_core::{Ring, Scheme, SecretKey};
//! use ringseal_election::{
//!     BallotBox, BallotFile, Description, Error, Releases, Standing, StoredTrusteeKey, TrusteeKey,
//! };
//!
//! // Each voter and each trustee makes a key, and hands in its public half.
//! let ada = SecretKey::generate(Scheme::default())?;
//! let bo = SecretKey::generate(Scheme::default())?;
//! let ring = Ring::new([("ada", ada.public_key()?), ("bo", bo.public_key()?)])?;
//! let ann = TrusteeKey::generate("ann", "Lunch")?;
//!
//! let description = Description::from_bytes(br#"
//!     title = "Lunch"
//!     voters = [{ ring = "members.ring" }]
//!     question = [{ id = "dish", method = "choice", options = ["Soup", "Salad"] }]
//!     trustees = { keys = ["ann.trustee.pub"], threshold = 1 }
//! "#)?;
//! let election = description.create(vec![ring], vec![ann.public_key()])?;
//!
//! // A voter first compares `election.digest()` with the one that was announced.
//! let ballot = election.vote(&ada, &election.answers([("dish", "soup")])?, 1)?;
//! let received = [BallotFile::new("from a mail", ballot.to_bytes()?)];
//!
//! let mut file = Vec::new();
//! election.close(&received)?.write(&received, &mut file)?;
//! let ballot_box = BallotBox::from_bytes(&file)?;
//! let announced = ballot_box.digest(); // All others take this from the organiser's announcement.
//! assert_eq!(election.standing(&ballot_box, announced, ballot.receipt())?, Standing::Stands);
//!
//! // A trustee's key records the one box that it releases, so its file is written again.
//! let mut key_file = ann.to_bytes(None)?.to_vec();
//! let mut stored = StoredTrusteeKey::from_bytes(&key_file)?;
//! let release = stored.release(&election, &ballot_box, announced, None)?.record(|recorded| {
//!     key_file = recorded.to_vec();
//!     Ok::<_, Error>(())
//! })?;
//! let releases = Releases::new(&election, ballot_box.digest(), [("ann", release)])?;
//! let count = election.count(&ballot_box, Some(&releases))?;
//! assert_eq!(count.outcomes()[0].winners(), ["Soup"]);
//! # Ok::<_, Error>(())
//! ```
//!
//! | Who | Uses |
//! |---|---|
//! | the organiser | [`Description::create`], [`Election::close`] |
//! | a voter | [`Election::pin`], [`Election::answers`], [`Election::vote`], [`VoteRecord`], [`Election::standing`] |
//! | a trustee | [`TrusteeKey`], [`StoredTrusteeKey::release`] |
//! | anyone | [`Releases::read`], [`Election::count`], and [`Results`]'s reports: `Display`, `Serialize`, [`Results::html`], [`Outcome::blt`] |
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
#[cfg(test)]
mod tests;
mod trustee;
mod vote;
mod wire;

pub use ballot_box::BallotBox;
pub use close::Closed;
pub use count::methods::Outcome;
pub use count::results::Results;
pub use describe::description::{Description, NamedFile};
pub use election::question::{Method, Question};
pub use election::{Election, Voters};
pub use error::{Error, Result};
pub use examine::examiner::Examiner;
pub use examine::finding::LeftOut;
pub use examine::part::ElectionPart;
pub use examine::standing::Standing;
pub use facts::facts;
pub use release::{PendingRelease, Release, Releases};
pub use ringseal_core::{
    Hash,
    ballots::{BallotFile, BallotSource, Shard},
};
pub use trustee::{StoredTrusteeKey, Trustee, TrusteeKey};
pub use vote::answers::Answers;
pub use vote::ballot::SignedBallot;
pub use vote::notices::revision_notice;
pub use vote::record::VoteRecord;
pub use vote::rejection::Rejection;
