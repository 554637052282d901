//! The files that a release wrote open in every later one. `tests/frozen/freeze.sh` made them.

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
            .vote(&key, &election.answers(answers).unwrap(), 2)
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
        let release = stored.release(&election, &closed, closed.digest(), Some(&passphrase));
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
