//! What may be replaced, and what a failed write leaves.

use std::os::unix::fs::MetadataExt;

use crate::harness::*;

#[test]
fn an_existing_file_needs_force() {
    let dir = Dir::team();
    for command in [
        "sign -k alice.key -r team.ring doc -o old.pub",
        "ring build team.ring -o old.pub",
        "keygen old",
        "key public alice.key -o old.pub",
        "convert doc.sig --format binary -o old.pub",
    ] {
        dir.write("old.pub", "precious");
        dir.refuses("exists", &format!("ringseal {command}"))
            .says("old.pub")
            .says("--force");
        assert_eq!(dir.text("old.pub"), "precious");
        dir.ok(&format!(
            "ringseal {command} --force; ringseal inspect old.pub"
        ));
    }
}

#[test]
fn a_signature_is_refused_in_the_same_words_whoever_made_the_old_one() {
    let dir = Dir::team();
    let before = dir.read("doc.sig");
    let [own, other] = ["alice", "bob"].map(|name| {
        let run = dir.refuses(
            "exists",
            &format!("ringseal sign -k {name}.key -r team.ring doc"),
        );
        run.out + &run.err
    });
    assert!(own == other && dir.read("doc.sig") == before);
    let forced = dir.ok("chmod 640 doc.sig; ringseal sign -k bob.key -r team.ring doc --force");
    assert!(forced.err.is_empty() && dir.read("doc.sig") != before);
    assert_eq!(dir.mode("doc.sig"), 0o640);
}

#[test]
fn no_file_tells_when_it_was_signed() {
    let dir = Dir::team();
    let times = |file: &str| {
        let found = dir.path(file).metadata().unwrap();
        [
            (found.mtime(), found.mtime_nsec()),
            (found.atime(), found.atime_nsec()),
        ]
    };
    dir.ok(&format!(
        "mkdir out; cp doc memo; cp doc note; cp doc text; touch -t 202003040506.07 memo note text
        {SIGN} memo; {SIGN} note -o out/../note.sig
        {SIGN} --attach text; {SIGN} doc -o named; {SIGN} doc -o out/doc.sig; {SIGN} - -o piped < doc
        ringseal convert doc.sig --format armor -o converted"
    ));
    for file in ["memo", "note"] {
        assert_eq!(times(&format!("{file}.sig")), [times(file)[0]; 2], "{file}");
    }
    for file in ["text.sig", "named", "out/doc.sig", "piped", "converted"] {
        assert_eq!(times(file), [(946_728_000, 0); 2], "{file}");
    }
}

#[test]
fn only_the_same_ring_is_replaced_unasked() {
    let dir = Dir::team();
    dir.ok("ringseal ring build alice.pub bob.pub carol.pub -o team.ring");
    dir.refuses(
        "exists",
        "ringseal ring build alice.pub bob.pub -o team.ring",
    )
    .says("another digest");
    dir.refuses("exists", &format!("{SIGN} doc -o bob.key"));
}

#[test]
fn an_output_is_never_an_input_by_any_path() {
    let dir = Dir::team();
    dir.ok("ln -s doc soft; ln doc hard; mkdir keys; cp alice.pub bob.pub keys/; echo secret > new.key");
    for output in ["doc", "./doc", "soft", "hard", "team.ring", "alice.key"] {
        dir.refuses(
            "output-is-input",
            &format!("{SIGN} doc -o {output} --force"),
        );
    }
    for command in [
        "sign -k alice.key -r team.ring - -o doc < doc",
        "ring build keys -o keys/bob.pub",
        "ring build team.ring dave.pub -o team.ring",
        "ring add team.ring dave.pub -o dave.pub",
        "convert doc.sig --format binary -o doc.sig",
        "key public alice.key -o alice.key",
        "keygen new --passphrase-file new.key",
    ] {
        dir.refuses("output-is-input", &format!("ringseal {command} --force"));
    }
    dir.ok(&format!("{VERIFY} doc"));
}

#[test]
fn only_regular_files_are_replaced_and_a_planted_link_is_not_followed() {
    let dir = Dir::team();
    dir.ok(
        "mkfifo fifo; mkdir folder; cp doc memo; ln -s doc.sig memo.sig; ln -s nowhere dangling",
    );
    for output in ["fifo --force", "folder --force", "dangling"] {
        dir.refuses("exists", &format!("{SIGN} doc -o {output}"));
    }
    let before = dir.read("doc.sig");
    dir.ok(&format!(
        "{SIGN} memo --force; test ! -L memo.sig; test -p fifo"
    ));
    assert_eq!(dir.read("doc.sig"), before);
}

#[test]
fn a_write_past_the_limit_on_size_leaves_the_old_file_and_no_other() {
    let dir = Dir::team();
    dir.write("pw", "secret");
    for (file, command) in [
        (
            "alice.key",
            "key passphrase alice.key --new-passphrase-file pw",
        ),
        ("alice.key", "keygen alice --force"),
        (
            "team.ring",
            "ring add team.ring dave.pub -o team.ring --force",
        ),
        ("doc.sig", "sign -k alice.key -r team.ring doc --force"),
    ] {
        let (before, listing) = (dir.read(file), dir.ok("ls -A").out);
        let last_change = || {
            let found = dir.path(file).metadata().unwrap();
            (found.ino(), found.ctime(), found.ctime_nsec())
        };
        let changed = last_change();
        dir.refuses("io", &format!("ulimit -f 0; ringseal {command}"))
            .says(file);
        assert_eq!(dir.ok("ls -A").out, listing);
        assert_eq!(dir.read(file), before);
        // It was never touched, and not just put back, so a kill in mid-write leaves it too.
        assert_eq!(last_change(), changed);
    }
}
