//! What an election's commands may not write over, and what their files' times say.

use std::os::unix::fs::MetadataExt;

use super::*;

const ANSWERS: &str = "--answer chair=Ada --answer board=Di";

#[test]
fn a_ballot_does_not_tell_when_it_was_cast() {
    let dir = created(OPEN);
    vote(&dir, 1, "a", ANSWERS);
    let found = dir.path("ballots/a").metadata().unwrap();
    assert_eq!([found.mtime(), found.atime()], [946_728_000; 2]);
}

#[test]
fn no_output_replaces_a_file_in_a_folder_of_ballots() {
    let dir = created(OPEN);
    vote(&dir, 1, "a", ANSWERS);
    dir.ok(&format!(
        "mkdir ballots/inbox; (seq 30000; cat ballots/a) > ballots/inbox/mail; rm ballots/a
        ln -s ballots/inbox/mail link; {CLOSE} ballots --shard 1/1 --json > part"
    ));
    let mail = dir.read("ballots/inbox/mail");
    for output in ["ballots/inbox/mail", "link"] {
        for command in [
            format!("{COUNT} ballots --html"),
            format!("{COUNT} ballots/inbox/mail part --html"),
            format!("{CLOSE} ballots -o"),
            format!("{CLOSE} --merge part -o"),
        ] {
            dir.refuses("output-is-input", &format!("{command} {output} --force"));
            assert!(dir.read("ballots/inbox/mail") == mail);
        }
    }
}

#[test]
fn no_output_replaces_another_of_the_same_run() {
    let dir = created(OPEN);
    vote(&dir, 1, "a", ANSWERS);
    dir.ok("mkdir out; ln -s out alias");
    for page in ["out/board.blt", "alias/board.blt"] {
        let command = format!("{COUNT} ballots --blt out --html {page} --force");
        dir.refuses("exists", &command).says("two outputs");
        assert_eq!(dir.ok("ls -A out").out, "");
    }
}
