//! Whole elections in memory, in which one party at a time cheats.

mod keeper;
mod mixing;
mod motions;
mod organiser;
mod secrecy;
mod sender;
mod shuffler;
mod skipper;
mod trustee;
mod voter;

use ringseal_core::{Ring, Scheme, SecretKey, SignOptions};
use serde_json::{Value, json};

use crate::{
    ballot_box::{Entry, start_of_box},
    election::Terms,
    vote::ballot::digest_of,
    wire::Version,
    *,
};

const QUESTIONS: &str = "question = [
    { id = 'chair', method = 'choice', options = ['Ada', 'Bo', 'Cy'] },
    { id = 'sites', method = 'approval', max = 2, options = ['North', 'East', 'West'] },
    { id = 'motion', method = 'schulze', options = ['Aye', 'Amend', 'No'] },
    { id = 'board', method = 'stv', options = ['Di', 'Ed', 'Flo'] },
]";

/// Voters 0 to 2 have weight 1, and 3 to 5 have weight 10. Any two of three trustees can open it.
struct Poll {
    election: Election,
    voters: Vec<SecretKey>,
    trustees: Vec<TrusteeKey>,
}

fn ring_of<'a>(keys: impl IntoIterator<Item = &'a SecretKey>) -> Ring {
    let named = keys.into_iter().zip(0..);
    Ring::new(named.map(|(key, n)| (format!("v{n}"), key.public_key().unwrap()))).unwrap()
}

fn keys(scheme: Scheme, count: usize) -> Vec<SecretKey> {
    (0..count)
        .map(|_| SecretKey::generate(scheme).unwrap())
        .collect()
}

fn clsag() -> Scheme {
    "clsag".parse().unwrap()
}

/// So many milliseconds after the start of 1970.
fn at(millis: u64) -> Time {
    Time::from_millis(millis).unwrap()
}

/// The closing time of every election that has one: 1 March 2027, 18:00 UTC.
const CLOSES: u64 = 1_803_924_000_000;

fn after_the_close() -> StepOptions<'static> {
    StepOptions::at(at(CLOSES))
}

/// Lines 2 and 3 name the rings, and line 4 the trustees, of whom a bare majority can open it.
fn create(rings: Vec<Ring>, trustees: Vec<Trustee>) -> Result<Election> {
    create_with(QUESTIONS, rings, trustees)
}

fn create_with(questions: &str, rings: Vec<Ring>, trustees: Vec<Trustee>) -> Result<Election> {
    let sealing = match trustees.len() {
        0 => "ballots = 'open'".into(),
        count => format!(
            "trustees = {{ keys = {:?}, threshold = {} }}\ncloses = {}",
            vec!["t"; count],
            count / 2 + 1,
            at(CLOSES)
        ),
    };
    let text = format!(
        "title = 'T'\nvoters = [{{ ring = 'a' }},\n{{ ring = 'b', weight = 10 }}]\n{sealing}\n{questions}"
    );
    Description::from_bytes(text.as_bytes())?.create(rings, trustees, at(1))
}

/// Without a time it is of version 1, read from a file as the first release wrote them.
fn trustee_key(name: &str, closes: Option<Time>) -> TrusteeKey {
    if let Some(closes) = closes {
        return TrusteeKey::generate(name, "T", closes).unwrap();
    }
    let mut file = wire::preamble(kinds::Code::TrusteeSecretKey, Version::One);
    wire::put_counted(&mut file, "T");
    wire::put_counted(&mut file, name);
    file.extend(
        ringseal_scheme::internal::Seed::generate()
            .unwrap()
            .expose(),
    );
    let stored = StoredTrusteeKey::from_bytes(&file).unwrap();
    stored.unlock::<Error>(|| panic!("it is plain")).unwrap()
}

/// A sealed election as the first release made them, in which nobody shuffles.
fn of_version_one(rings: Vec<Ring>, trustees: Vec<Trustee>) -> Election {
    let terms = Terms {
        version: Version::One,
        threshold: Some(2),
        trustees,
        ..create(rings, Vec::new()).unwrap().terms
    };
    Election::new(terms, &mut |_, _| None).unwrap().unwrap()
}

impl Poll {
    fn open() -> Self {
        Self::new(clsag(), 0)
    }

    /// Of version 1.
    fn sealed() -> Self {
        Self::with(clsag(), 3, None)
    }

    fn shuffled() -> Self {
        Self::new(clsag(), 3)
    }

    fn new(scheme: Scheme, trustees: usize) -> Self {
        Self::with(scheme, trustees, Some(at(CLOSES)))
    }

    fn with(scheme: Scheme, trustees: usize, closes: Option<Time>) -> Self {
        let trustees: Vec<_> = (0..trustees)
            .map(|n| trustee_key(&format!("t{n}"), closes))
            .collect();
        let voters = keys(scheme, 6);
        let election = Self::election(
            &voters,
            trustees.iter().map(TrusteeKey::public_key).collect(),
        );
        Self {
            election: Election::from_bytes(&election.to_bytes().unwrap()).unwrap(),
            voters,
            trustees,
        }
    }

    fn election(voters: &[SecretKey], trustees: Vec<Trustee>) -> Election {
        let rings = voters.chunks(3).map(ring_of).collect();
        match trustees.iter().any(|trustee| trustee.closes().is_none()) {
            true => of_version_one(rings, trustees),
            false => create(rings, trustees).unwrap(),
        }
    }

    /// Another election with the same words, voters and trustees.
    fn twin(&self) -> Election {
        Self::election(&self.voters, self.election.trustees().into())
    }

    /// Where the ballots are shuffled, `revision` is the voter's clock.
    fn vote(&self, voter: usize, chair: &str, revision: u32) -> SignedBallot {
        let answers = only_chair(&self.election, chair);
        let number = Some(revision).filter(|_| !self.election.is_shuffled());
        self.election
            .vote(&self.voters[voter], &answers, number, at(revision.into()))
            .unwrap()
    }

    /// A ballot with a true signature on whatever `cheat` makes of an honest one.
    fn cheat(
        &self,
        voter: usize,
        revision: u32,
        cheat: impl FnOnce(&mut SignedBallot),
    ) -> SignedBallot {
        let mut ballot = self.vote(voter, "Cy", revision);
        cheat(&mut ballot);
        self.election
            .sign(&self.voters[voter], ballot, SignOptions::default())
            .unwrap()
    }

    fn close(&self, ballots: &[SignedBallot]) -> BallotBox {
        let file = match ballots {
            [] => self.stuffed(&[]),
            _ => box_file(&self.election, &files(ballots)),
        };
        BallotBox::from_bytes(&file).unwrap()
    }

    fn release(&self, trustee: usize, ballot_box: &BallotBox) -> Release {
        let release = self.trustees[trustee]
            .release(&self.election, ballot_box.digest())
            .unwrap();
        Release::from_bytes(&release.to_bytes().unwrap()).unwrap()
    }

    fn releases(&self, ballot_box: &BallotBox, releases: &[&Release]) -> Result<Releases> {
        let named = releases.iter().map(|release| ("file", (*release).clone()));
        Releases::new(&self.election, ballot_box.digest(), named)
    }

    /// The report, which every pair of trustees must give alike.
    fn count(&self, ballot_box: &BallotBox) -> Value {
        let report =
            |releases: Option<&Releases>| json!(self.election.count(ballot_box, releases).unwrap());
        if self.trustees.is_empty() {
            return report(None);
        }
        let [a, b, c] = [0, 1, 2].map(|trustee| self.release(trustee, ballot_box));
        let [first, others @ ..] = [[&a, &b], [&c, &a], [&b, &c]]
            .map(|pair| report(Some(&self.releases(ballot_box, &pair).unwrap())));
        assert_eq!(others, [first.clone(), first.clone()]);
        first
    }

    fn standing(&self, ballot_box: &BallotBox, ballot: &SignedBallot) -> Standing {
        self.election
            .standing(ballot_box, ballot_box.digest(), ballot.receipt())
            .unwrap()
    }

    /// A box that is whole and in order, but whose keeper verified nothing.
    fn stuffed(&self, ballots: &[(usize, Vec<u8>)]) -> Vec<u8> {
        let mut listed: Vec<_> = (ballots.iter())
            .map(|(ring, binary)| {
                (
                    Entry {
                        ring: *ring,
                        digest: digest_of(binary),
                    },
                    binary,
                )
            })
            .collect();
        listed.sort();
        let (index, binaries): (Vec<_>, Vec<_>) = listed.into_iter().unzip();
        let mut file = start_of_box(&self.election, &index).0;
        file.extend(binaries.into_iter().flatten());
        file
    }
}

fn only_chair(election: &Election, chair: &str) -> Answers {
    let given = [
        ("chair", chair),
        ("sites", ""),
        ("motion", ""),
        ("board", ""),
    ];
    election.answers(given).unwrap()
}

fn files(ballots: &[SignedBallot]) -> Vec<BallotFile> {
    let named = ballots.iter().zip(0..);
    named
        .map(|(ballot, n)| BallotFile::new(format!("{n}"), ballot.to_bytes().unwrap()))
        .collect()
}

fn box_file(election: &Election, files: &[BallotFile]) -> Vec<u8> {
    let mut file = Vec::new();
    election
        .close(files)
        .unwrap()
        .write(files, &mut file)
        .unwrap();
    file
}

/// Counted, superseded, conflicts, spoiled and invalid; then the votes for Ada, Bo and Cy.
fn figures(report: &Value) -> ([u64; 5], [u64; 3]) {
    let totals = &report["questions"][0]["totals"];
    (
        ["counted", "superseded", "conflicts", "spoiled", "invalid"]
            .map(|name| report[name].as_u64().unwrap()),
        ["Ada", "Bo", "Cy"].map(|name| totals[name].as_u64().unwrap()),
    )
}

#[track_caller]
fn refused<T: std::fmt::Debug>(outcome: Result<T>, words: &str) {
    let message = outcome.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}

#[test]
fn every_sound_scheme_holds_an_election_and_no_broken_one_does() {
    for scheme in Scheme::all() {
        if scheme.flaw().is_some() {
            let rings = keys(scheme, 4)
                .chunks(2)
                .map(|keys| ring_of(keys).allow_broken())
                .collect();
            refused(
                create(rings, Vec::new()),
                "line 2: no election can be held where",
            );
            continue;
        }
        let poll = Poll::new(scheme, 0);
        let ballots = [
            poll.vote(0, "Ada", 1),
            poll.vote(0, "Bo", 2),
            poll.vote(4, "Cy", 1),
        ];
        let report = poll.count(&poll.close(&ballots));
        assert_eq!(figures(&report), ([2, 1, 0, 0, 0], [0, 1, 10]), "{scheme}");
    }
}
