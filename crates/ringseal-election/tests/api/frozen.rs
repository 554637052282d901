//! The files that a release wrote open in every later one. `tests/frozen/freeze.sh` makes a set.

use std::{fs, path::Path};

use ringseal_core::{Passphrase, SecretKey};
use ringseal_election::*;
use serde_json::{Value, json};

fn read(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/frozen/1")
            .join(name),
    )
    .unwrap()
}

/// Before the close of the set that has one.
fn now() -> Time {
    "2026-01-01T00:00:00Z".parse().unwrap()
}

fn open(kind: &str) -> (Election, BallotBox) {
    let election = Election::from_bytes(&read(&format!("{kind}.election"))).unwrap();
    (
        election,
        BallotBox::from_bytes(&read(&format!("{kind}.box"))).unwrap(),
    )
}

/// A later report may have more fields.
fn holds(report: &Value, frozen: &Value) -> bool {
    match (report, frozen) {
        (_, Value::Object(fields)) => fields
            .iter()
            .all(|(name, value)| holds(&report[name], value)),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(a, b)| holds(a, b))
        }
        _ => report == frozen,
    }
}

#[track_caller]
fn assert_as_frozen(count: Result<Results>, kind: &str) {
    let count = count.unwrap();
    let winners: Vec<_> = count
        .outcomes()
        .iter()
        .map(|each| each.winners().join(","))
        .collect();
    assert_eq!(winners, ["Bo", "", "Amend", "Cy,Ed"]);
    let frozen = serde_json::from_slice(&read(&format!("{kind}.json"))).unwrap();
    assert!(holds(&json!(count), &frozen), "{}", json!(count));
}

#[test]
fn the_ballots_make_the_same_boxes_and_a_voter_the_same_receipt() {
    for kind in ["open", "sealed"] {
        let (election, closed) = open(kind);
        assert_eq!(
            election.to_bytes().unwrap(),
            read(&format!("{kind}.election"))
        );
        let names = [1, 3].map(|voter| format!("ballots/{kind}-{voter}"));
        let (files, mut file) = (
            names
                .clone()
                .map(|name| BallotFile::new(&name, read(&name))),
            Vec::new(),
        );
        election
            .close(&files)
            .unwrap()
            .write(&files, &mut file)
            .unwrap();
        assert!(file == read(&format!("{kind}.box")));

        // A voter who votes again alike, with a later release, must not be in conflict with herself.
        let answers = [
            ("chair", "Bo"),
            ("sites", "North,West"),
            ("motion", "Amend>Aye=No"),
            ("board", "Cy>Di"),
        ];
        let key = SecretKey::from_bytes(&read("voter-0003.key")).unwrap();
        let again = election
            .vote(&key, &election.answers(answers).unwrap(), Some(2), now())
            .unwrap();
        assert_eq!(
            again.receipt(),
            SignedBallot::from_bytes(&read(&names[1]))
                .unwrap()
                .receipt()
        );
        assert_eq!(
            election
                .standing(&closed, closed.digest(), again.receipt())
                .unwrap(),
            Standing::Stands
        );
    }
}

#[test]
fn the_boxes_releases_and_parts_give_the_same_counts() {
    let (election, closed) = open("open");
    assert_as_frozen(election.count(&closed, None), "open");
    let (election, closed) = open("sealed");
    for pair in [
        ["ann.release", "ben.release"],
        ["cat.release", "ben.release"],
    ] {
        let releases = pair.map(|name| (name, Release::from_bytes(&read(name)).unwrap()));
        let releases = Releases::new(&election, closed.digest(), releases).unwrap();
        assert_as_frozen(election.count(&closed, Some(&releases)), "sealed");
    }
    let part = |name: &str| [ElectionPart::from_bytes(&read(name)).map(|part| (name.into(), part))];
    assert_as_frozen(Results::merge(&election, part("count.part")), "sealed");
    assert_eq!(
        Closed::merge(&election, part("close.part"))
            .unwrap()
            .digest(),
        closed.digest()
    );
}

#[test]
fn the_trustees_keys_make_the_same_releases() {
    let (election, closed) = open("sealed");
    for (name, trustee) in ["ann", "ben"].iter().zip(election.trustees()) {
        let mut stored =
            StoredTrusteeKey::from_bytes(&read(&format!("{name}.trustee.key"))).unwrap();
        let public = Trustee::from_bytes(&read(&format!("{name}.trustee.pub"))).unwrap();
        assert_eq!(
            (public.fingerprint(), stored.is_encrypted()),
            (trustee.fingerprint(), *name == "ben")
        );
        let passphrase = Passphrase::new(read("passphrase")).unwrap();
        let mut saved = Vec::new();
        let save = |bytes: &[u8]| {
            saved = bytes.into();
            Ok::<_, Error>(())
        };
        let checked = election.check_box(&closed, &[closed.digest()]).unwrap();
        let release = stored.release(
            &checked,
            0,
            StepOptions::at(now()).passphrase(Some(&passphrase)),
        );
        let release = release.unwrap().record(save);
        assert!(release.unwrap().to_bytes().unwrap() == read(&format!("{name}.release")));

        let recorded = read(&format!("../records/{name}.trustee.key"));
        let key = StoredTrusteeKey::from_bytes(&recorded).unwrap();
        assert!(saved == recorded && key.released_box() == Some(closed.digest()));
    }
}

#[test]
fn a_voters_record_gives_her_next_revision() {
    let key = SecretKey::from_bytes(&read("voter-0003.key")).unwrap();
    let record = VoteRecord::from_bytes(&read("../records/voter-0003.key.votes")).unwrap();
    let next = ["open", "sealed"].map(|kind| record.next(&open(kind).0, &key, None).unwrap());
    assert_eq!(next, [3, 8]);
}

fn shuffled(name: &str) -> Vec<u8> {
    read(&format!("../shuffled/{name}"))
}

#[test]
fn a_shuffled_box_is_followed_and_counted_as_it_was() {
    let election = Election::from_bytes(&shuffled("election")).unwrap();
    assert!(election.to_bytes().unwrap() == shuffled("election"));
    let last = BallotBox::from_bytes(&shuffled("final.box")).unwrap();
    let releases = ["ann.release", "cat.release"]
        .map(|name| (name, Release::from_bytes(&shuffled(name)).unwrap()));
    let releases = Releases::new(&election, last.digest(), releases).unwrap();
    let part = ElectionPart::from_bytes(&shuffled("count.part")).map(|part| ("part".into(), part));
    let mut frozen: Value = serde_json::from_slice(&shuffled("count.json")).unwrap();
    frozen.as_object_mut().unwrap().remove("merged");
    for count in [
        election.count(&last, Some(&releases)),
        Results::merge(&election, [part]),
    ] {
        let count = count.unwrap();
        let [board, bylaw, ideas] = count.outcomes() else {
            panic!()
        };
        assert_eq!(
            (board.winners(), bylaw.carried()),
            (vec!["Cy", "Ed"], Some(true))
        );
        assert!(ideas.answers().eq(["=1+1", "Thé"]) && holds(&json!(count), &frozen));
    }

    let key = SecretKey::from_bytes(&shuffled("voter.key")).unwrap();
    let followed = election.follow(&last, &[last.digest()], &key).unwrap();
    let later = SignedBallot::from_bytes(&shuffled("later.ballot")).unwrap();
    assert_eq!(
        (followed.standing(), followed.made()),
        (Standing::Counts, later.made())
    );
    // Her headers must never change, or two of her ballots could both reach the count.
    let again = election
        .vote(&key, &election.abstention(), None, now())
        .unwrap();
    let header = |file: &[u8]| {
        let source = ringseal_core::Source::bytes(file).unwrap();
        ringseal_core::extend::read_binary(source, kinds::BALLOT, u64::MAX).unwrap()[54..][..3488]
            .to_vec()
    };
    assert!(header(&again.to_bytes().unwrap()) == header(&shuffled("earlier.ballot")));
}

#[test]
fn the_keys_of_a_shuffled_election_open_with_their_records() {
    let election = Election::from_bytes(&shuffled("election")).unwrap();
    let [begun, last] =
        ["begun.box", "final.box"].map(|name| BallotBox::from_bytes(&shuffled(name)).unwrap());
    let [ann, ben, mut cat] = ["ann", "ben", "cat"].map(|name| {
        StoredTrusteeKey::from_bytes(&shuffled(&format!("{name}.trustee.key"))).unwrap()
    });
    assert!(matches!(begun.due(), Some(Due::Skip { needed: 1, .. })));
    assert_eq!(
        (ann.boxes(), cat.released_box()),
        (&last.history()[..3], Some(last.digest()))
    );
    let ben = ben
        .unlock::<Error>(|| Ok(Passphrase::new(shuffled("passphrase"))?))
        .unwrap();
    let public = [
        Trustee::from_bytes(&shuffled("ann.trustee.pub")).unwrap(),
        ben.public_key(),
    ];
    assert!(
        public
            .iter()
            .zip(election.trustees())
            .all(|(a, b)| a.fingerprint() == b.fingerprint())
    );

    let checked = election.check_box(&last, &last.history()).unwrap();
    let release = cat
        .release(&checked, 0, StepOptions::at(election.closes().unwrap()))
        .unwrap();
    let release = release.record(|_| Ok::<_, Error>(())).unwrap();
    assert!(release.to_bytes().unwrap() == shuffled("cat.release"));
}

#[test]
fn a_part_can_be_the_first_file_that_a_program_reads() {
    ElectionPart::from_bytes(&read("count.part")).unwrap();
}

#[test]
fn a_ballot_or_a_mail_is_told_from_other_files() {
    let (ballot, release) = (read("ballots/open-1"), read("ann.release"));
    for (file, expected) in [
        (&ballot[..], true),
        (&[&release[..], &ballot].concat(), true),
        (b"From: a@b\nSubject: vote\n\nI forgot it.\n", true),
        (&release, false),
        (&read("open.box"), false),
    ] {
        let source = ringseal_core::Source::bytes(file).unwrap();
        assert_eq!(SignedBallot::may_be_in(source).unwrap(), expected);
    }
}
