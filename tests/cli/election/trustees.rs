//! A trustee's key, which serves for one box of one election.

use super::*;
use crate::terminal::converse;

/// An election of version 1 with two boxes, `box` and `fewer`.
fn with_two_boxes() -> Dir {
    let dir = of_version_one();
    dir.ok(&format!(
        "{CLOSE} ballots -o box; {CLOSE} ballots/a -o fewer"
    ));
    dir
}

#[test]
fn a_key_releases_one_box_as_often_as_asked_and_no_other() {
    let dir = with_two_boxes();
    dir.ok("mv ann.trustee.key moved; ln -s moved ann.trustee.key");
    for name in ["ann", "ben"] {
        let of = |ballot_box| release(name, ballot_box);
        dir.ok(&format!(
            "{0} -o {name}; {0} -o again --force; cmp {name} again",
            of("box")
        ));
        let key = format!("{name}.trustee.key");
        assert_eq!(dir.fact(&key, "released_box"), dir.fact("box", "box"));
        assert_eq!(dir.mode(&key), 0o600);
        dir.refuses(
            "released-key",
            &format!("{} -o second --force", of("fewer")),
        )
        .prints("releases no other");
    }
    assert!(!dir.exists("second") && dir.fact("ben.trustee.key", "encrypted") == "true");
    assert_eq!(dir.fact("moved", "released_box"), dir.fact("box", "box"));
}

#[test]
fn of_two_releases_at_one_moment_only_one_is_written() {
    let dir = with_two_boxes();
    let [one, other] = ["box", "fewer"].map(|name| release("ann", name));
    dir.ok(&format!("{one} -o one & {other} -o other & wait"));
    assert!(dir.exists("one") != dir.exists("other"));
}

#[test]
fn no_release_leaves_where_the_key_cannot_record_it() {
    let dir = with_two_boxes();
    let command = format!("{} -o -", release("ann", "box"));
    let before = dir.read("ann.trustee.key");
    for script in [
        format!(
            "cat ann.trustee.key | {}",
            command.replace("ann.trustee.key", "-")
        ),
        format!("ulimit -f 0; {command}"),
        format!("ln ann.trustee.key twin; {command}"),
    ] {
        assert_eq!(dir.exits(2, &script).out, "");
    }
    assert_eq!(dir.read("ann.trustee.key"), before);
}

#[test]
fn a_release_and_a_receipt_need_the_boxs_digest_by_flag_or_typed() {
    let dir = with_two_boxes();
    let [digest, wrong] = ["box", "fewer"].map(|name| dir.fact(name, "box"));
    for command in [
        format!("ringseal election release -k ann.trustee.key {PINNED} box -o ann"),
        format!(
            "ringseal election receipt -e election box {}",
            dir.fact("ballots/a", "receipt")
        ),
    ] {
        dir.refuses("usage", &command).never_shows(&digest);
        dir.refuses("box-digest", &format!("{command} --box-digest {wrong}"));
        for (typed, code) in [("y", 2), (&*wrong, 2), (&*digest, 0)] {
            let dialogue = vec![("announced to everyone: ", &*format!("{typed}\n").leak())];
            let (found, shown) = converse(&dir, &command, dialogue.leak());
            let (before, _) = shown.split_once("to everyone: ").unwrap();
            assert!(found == Some(code) && !before.contains(&digest), "{shown}");
        }
    }
}

#[test]
fn a_count_refuses_two_opened_boxes_and_only_warns_of_one_stray_release() {
    let dir = with_two_boxes();
    dir.ok(&format!(
        "cp ann.trustee.key cat.trustee.key; cp ben.trustee.key backup.trustee.key; {} -o 1; {} -o 2; {} -o 3; {} -o 4",
        release("ann", "box"),
        release("ben", "box"),
        release("cat", "fewer"),
        release("backup", "fewer"),
    ));
    let count = format!("{COUNT} box --release 1 --release 2 --release 3");
    dir.ok(&count).says("released another box");
    dir.refuses("two-boxes", &format!("{count} --release 4"));
    dir.ok(&format!("{count} --shard 1/1 --json > part"));
    dir.refuses(
        "two-boxes",
        &format!("{count} --release 4").replace(" box ", " --merge part "),
    );
}
