//! Anonymous elections with no server, in the files of `ringseal election` and `ringseal vote`.
//!
//! A ring signature shows that a ballot is some voter's and hides whose. Its link tag shows when
//! two ballots are one voter's. Trustees shuffle the ballots, so a voter may send hers openly, and
//! they keep the answers sealed until the count.
//!
//! **Neither this design nor this code has been audited.**
//!
//! ```
//! use ringseal_core::{Ring, Scheme, SecretKey};
//! use ringseal_election::{
//!     BallotBox, BallotFile, Description, Error, Releases, Standing, StepOptions, Time, TrusteeKey,
//! };
//!
//! // The library reads no clock. A program takes each time from `SystemTime::now().try_into()`.
//! let (morning, noon): (Time, Time) = ("2027-03-01T09:00Z".parse()?, "2027-03-01T12:00Z".parse()?);
//!
//! // Each voter and each trustee makes a key, and hands in its public half.
//! let ada = SecretKey::generate(Scheme::default())?;
//! let bo = SecretKey::generate(Scheme::default())?;
//! let ring = Ring::new([("ada", ada.public_key()?), ("bo", bo.public_key()?)])?;
//! let ann = TrusteeKey::generate("ann", "Lunch", noon)?;
//!
//! let description = Description::from_bytes(br#"
//!     title = "Lunch"
//!     closes = 2027-03-01T12:00:00Z
//!     voters = [{ ring = "members.ring" }]
//!     question = [{ id = "dish", method = "choice", options = ["Soup", "Salad"] }]
//!     trustees = { keys = ["ann.trustee.pub"], threshold = 1 }
//! "#)?;
//! let election = description.create(vec![ring], vec![ann.public_key()], morning)?;
//!
//! // A voter first compares `election.digest()` with the one that was announced.
//! let ballot = election.vote(&ada, &election.answers([("dish", "soup")])?, None, morning)?;
//! let received = [BallotFile::new("from a mail", ballot.to_bytes()?)];
//!
//! let mut file = Vec::new();
//! election.close(&received)?.write(&received, &mut file)?;
//! let closed = BallotBox::from_bytes(&file)?;
//! let announced = [closed.digest()]; // All others take this from the organiser's announcement.
//!
//! // A trustee's key records each box that it acts on, so its file is written again.
//! let (mut key, mut key_file) = (ann.store(None)?, Vec::new());
//! let mut save = |recorded: &[u8]| Ok::<_, Error>(key_file = recorded.to_vec());
//! let checked = election.check_box(&closed, &announced)?;
//! let mut next = key.shuffle(&checked, StepOptions::at(noon))?.record(&mut save)?;
//! let (shuffled, announced) = (BallotBox::from_bytes(&next.to_bytes()?)?, [next.digest()]);
//! assert_eq!(election.follow(&shuffled, &announced, &ada)?.standing(), Standing::Counts);
//!
//! let checked = election.check_box(&shuffled, &announced)?;
//! let release = key.release(&checked, 0, StepOptions::at(noon))?.record(&mut save)?;
//! let releases = Releases::new(&election, shuffled.digest(), [("ann", release)])?;
//! let count = election.count(&shuffled, Some(&releases))?;
//! assert_eq!(count.outcomes()[0].winners(), ["Soup"]);
//! # Ok::<_, Error>(())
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
    next_box::{NextBox, StepOptions},
    turn::{Act, Pending},
};
pub use time::Time;
pub use trustee::{StoredTrusteeKey, Trustee, TrusteeKey};
pub use vote::answers::Answers;
pub use vote::ballot::SignedBallot;
pub use vote::notices::revision_notice;
pub use vote::record::VoteRecord;
pub use vote::rejection::Rejection;
