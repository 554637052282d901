//! The record beside a voter's key, from which `vote` takes the next revision.

use std::os::unix::fs::MetadataExt;

use super::*;

const RECORD: &str = "v-0001.key.votes";

fn blank(flags: &str) -> String {
    vote_command(1, &format!("--abstain {flags}"))
}

fn revision(dir: &Dir, command: &str) -> Value {
    dir.ok(&format!("{command} --json")).json()["revision"].take()
}

#[test]
fn a_second_vote_replaces_the_first() {
    let dir = created(OPEN);
    for (name, chair) in [("a", "Ada"), ("b", "#2")] {
        let flags = format!("--answer 'chair={chair}' --answer board= -o ballots/{name}");
        dir.ok(&vote_command(1, &flags));
    }
    let report = dir.ok(&format!("{COUNT} ballots --json")).json();
    assert_eq!(
        fields(&report, "counted superseded conflicts"),
        json!([1, 1, 0])
    );
    assert_eq!(report["questions"][0]["winners"], json!(["Zoë Ng"]));

    for used in [1, 2] {
        dir.refuses(
            "used-revision",
            &blank(&format!("--revision {used} -o c --force")),
        );
    }
    assert!(!dir.exists("c"));
    assert_eq!(revision(&dir, &blank("--revision 7 -o c")), 7);
    dir.ok("mkdir elsewhere; ln -s ../v-0001.key elsewhere/link");
    let linked = blank("-o d").replace("v-0001.key", "elsewhere/link");
    assert_eq!(revision(&dir, &linked), 8);
    dir.ok(&blank(&format!("--revision {} -o e", u32::MAX)));
    dir.refuses("used-revision", &blank("-o f"));
}

#[test]
fn the_record_is_private_and_names_no_election_ballot_or_time() {
    let dir = created(OPEN);
    let voted = dir.ok(&blank("--revision 123456789 -o a --json")).json();
    let (text, found) = (dir.text(RECORD), dir.path(RECORD).metadata().unwrap());
    assert_eq!((dir.mode(RECORD), found.mtime()), (0o600, 946_728_000));
    let receipt = voted["receipt"].as_str().unwrap();
    for known in [
        &dir.text("digest"),
        receipt,
        &dir.fact("a", "link_tag"),
        "123456789",
    ] {
        assert!(!text.contains(known), "{known}");
    }
    let other_answers = "--answer chair=Ada --answer board=Bo --revision 123456789 -o b";
    dir.ok(&format!("rm {RECORD}; {}", vote_command(1, other_answers)));
    assert_eq!(dir.text(RECORD), text);

    // Each election has revisions of its own.
    let digest = dir.ok(&format!("{CREATE} --force --json")).json();
    dir.write("digest", digest["election"].as_str().unwrap());
    assert_eq!(revision(&dir, &blank("-o c")), 1);
}

#[test]
fn votes_at_one_moment_take_different_revisions() {
    let dir = created(OPEN);
    dir.ok(&format!(
        "for n in 1 2 3 4; do {} & done; wait",
        blank("-o ballots/$n")
    ));
    let mut taken = [1, 2, 3, 4].map(|n| dir.fact(&format!("ballots/{n}"), "revision"));
    taken.sort();
    assert_eq!(taken, ["1", "2", "3", "4"]);
}

#[test]
fn the_ballot_that_is_replaced_stands_in_for_a_lost_record() {
    let dir = created(OPEN);
    dir.ok(&format!("{}; rm {RECORD}", blank("--revision 4 -o mine")));
    dir.refuses("used-revision", &blank("--revision 4 -o mine --force"));
    assert_eq!(revision(&dir, &blank("-o mine --force")), 5);
    for stranger in [2, 4] {
        dir.ok("cp mine theirs");
        let command = vote_command(stranger, "--abstain -o theirs --force");
        assert_eq!(revision(&dir, &command), 1);
    }
}

#[test]
fn where_no_record_can_be_kept_the_revision_must_be_given() {
    let dir = created(OPEN);
    for stream in ["-", "/dev/stdin"] {
        let piped = format!(
            "cat v-0001.key | {}",
            blank("-o a --force").replace("v-0001.key", stream)
        );
        dir.refuses("usage", &piped).prints("--revision 1");
        assert_eq!(revision(&dir, &format!("rm -f a; {piped} --revision 3")), 3);
    }
    assert!(!dir.exists(RECORD));

    dir.ok(&format!(
        "{}; mkdir stick; mv v-0001.key* stick; chmod 500 stick",
        blank("-o b")
    ));
    let command = blank("-o c").replace("v-0001", "stick/v-0001");
    // Nothing is closed to root, until it gives that up.
    let as_user = match dir.path("stick").metadata().unwrap().uid() {
        0 => format!("setpriv --bounding-set=-dac_override {command}"),
        _ => command,
    };
    dir.refuses("usage", &as_user).never_shows("v-0001");
    dir.refuses("used-revision", &format!("{as_user} --revision 1"));
    assert_eq!(revision(&dir, &format!("{as_user} --revision 2")), 2);
    dir.ok("chmod 700 stick");
}

#[test]
fn a_record_that_is_damaged_or_cannot_be_written_lets_no_ballot_out() {
    let dir = created(OPEN);
    dir.ok(&blank("-o a"));
    dir.refuses("output-is-input", &blank(&format!("-o {RECORD} --force")));
    dir.edit(RECORD, RECORD, |record| record["entries"] = json!({}));
    dir.refuses("malformed", &blank("-o b"))
        .never_shows("v-0001");
    dir.ok(&format!("rm {RECORD}; mkdir {RECORD}"));
    let run = dir.exits(2, &blank("-o -")).says(".votes file");
    assert!(run.never_shows("v-0001").out.is_empty() && !dir.exists("b"));
}
