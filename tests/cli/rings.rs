//! `ring build`, `add`, `remove`, `list` and `contains`.

use serde_json::json;

use crate::harness::*;

pub fn names(dir: &Dir, ring: &str) -> Vec<String> {
    let names = column(
        &dir.ok(&format!("ringseal ring list {ring} --json")).lines(),
        "name",
    );
    let mut names: Vec<String> = serde_json::from_value(names).unwrap();
    names.sort();
    names
}

#[test]
fn the_digest_covers_the_sorted_keys_and_not_the_names() {
    let dir = Dir::team();
    dir.ok("cp alice.pub zoe.pub; ringseal ring build carol.pub zoe.pub bob.pub -o other.json")
        .prints("other.json: lattice ring of 3 members, digest ");
    let ring = dir.json("other.json");
    let keys: Vec<_> = ring["members"]
        .as_array()
        .unwrap()
        .iter()
        .map(|member| decode(&member["key"]))
        .collect();
    assert!(keys.is_sorted());
    assert_eq!(
        ring["digest"],
        hex::encode(blake3::derive_key(
            "ringseal-1 ring lattice",
            &keys.concat()
        ))
    );
    assert_eq!(ring["digest"], dir.fact("team.ring", "digest"));
    assert_eq!(dir.fact("team.ring", "format"), "binary");
    dir.ok("ringseal verify -r other.json doc");
}

#[test]
fn a_real_key_directory_gives_the_right_members() {
    let dir = Dir::team();
    dir.ok(
        "ringseal keygen -q k --count 4; mkdir -p keys/a keys/b keys/.git elsewhere
        cp alice.pub keys/; cp bob.pub keys/BOB.PUB; ln -s ../carol.pub keys/carol.pub
        cp alice.key bob.key keys/; echo read me > keys/README; echo mac > keys/._alice.pub
        cp k-0001.pub keys/a/key.pub; cp k-0002.pub keys/b/key.pub; cp k-0003.pub keys/.git/old.pub
        cp k-0004.pub elsewhere/; ln -s ../elsewhere keys/linked; ln -s ../elsewhere keys/dir.pub
        ln -s . keys/self; ln -s loop keys/loop",
    );
    let strays = dir.refuses("stray-key", "ringseal ring build keys -o flat.ring");
    assert_eq!(
        column(&strays.lines(), "file"),
        json!([
            "keys/a/key.pub",
            "keys/b/key.pub",
            "keys/dir.pub/k-0004.pub",
            "keys/linked/k-0004.pub"
        ])
    );
    let run = dir.ok("rm elsewhere/*; mv keys/a keys/b .; ringseal ring build keys -o flat.ring");
    assert_eq!(run.says("keys/alice.key").err.lines().count(), 1);
    assert_eq!(names(&dir, "flat.ring"), ["BOB", "alice", "carol"]);
    dir.ok("mv a b keys; ringseal ring build keys --recursive --allow-several-keys -o deep.ring");
    assert_eq!(
        names(&dir, "deep.ring"),
        ["BOB", "alice", "carol", "key", "key"]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_name_that_is_not_utf8_gives_a_usable_name() {
    let dir = Dir::team();
    dir.ok(r#"mkdir keys; cp dave.pub "keys/$(printf 'd\351.pub')"; ringseal ring build keys team.ring -o r
        ringseal ring contains r "$(printf 'd\351')""#);
    assert_eq!(names(&dir, "r"), ["alice", "bob", "carol", "d%e9"]);
}

#[test]
fn every_bad_file_is_listed_and_nothing_is_written() {
    let dir = Dir::team();
    dir.ok("mkdir keys; cp alice.pub bob.pub keys/; cp alice.pub keys/twin.pub; cp carol.key keys/secret.pub
        echo junk > keys/junk.pub; touch keys/empty.pub; mkfifo keys/fifo.pub
        ln -s loop.pub keys/loop.pub; ln -s nowhere keys/dangling.pub");
    dir.edit("dave.pub", "keys/short.pub", |key| {
        key["key"] = encode(&[0; 511])
    });
    dir.edit("dave.pub", "keys/range.pub", |key| {
        key["key"] = encode(&[255; 512])
    });
    let seed = dir.json("carol.key")["seed"].as_str().unwrap().to_owned();
    let run = dir.exits(
        2,
        "ringseal ring build keys missing.pub dave.key -o out --json",
    );
    let run = run
        .says("keys/twin.pub: its key is also in keys/alice.pub")
        .never_shows(&seed);
    let errors = run.lines();
    let errors = errors
        .as_array()
        .unwrap()
        .iter()
        .map(|e| (e["file"].as_str().unwrap().to_owned(), e["error"].clone()));
    let expected = json!({
        "keys/twin.pub": "duplicate-key", "keys/secret.pub": "wrong-kind", "dave.key": "wrong-kind",
        "keys/junk.pub": "malformed", "keys/empty.pub": "malformed", "keys/fifo.pub": "io", "keys/loop.pub": "io",
        "keys/dangling.pub": "not-found", "missing.pub": "not-found", "keys/short.pub": "bad-key", "keys/range.pub": "bad-key",
    });
    assert_eq!(errors.collect::<serde_json::Value>(), expected);
    assert!(!dir.exists("out"));
}

#[test]
fn a_ring_needs_two_distinct_keys_and_dedupe_keeps_the_least_name() {
    let dir = Dir::team();
    dir.refuses("bad-ring", "ringseal ring build alice.pub -o out");
    dir.refuses("bad-ring", "mkdir none; ringseal ring build none -o out")
        .says("*.pub");
    dir.refuses(
        "bad-ring",
        "ringseal ring build alice.pub alice.pub --dedupe -o out",
    );
    dir.refuses(
        "duplicate-key",
        "cp bob.pub able.pub; ringseal ring build team.ring able.pub -o out",
    )
    .says("member \"bob\"");
    dir.ok("cp bob.pub zed.pub; ringseal ring build zed.pub team.ring able.pub --dedupe -o out");
    assert_eq!(names(&dir, "out"), ["able", "alice", "carol"]);
}

#[test]
fn many_keys_make_a_ring_that_is_streamed_from_a_file_or_a_pipe() {
    let dir = Dir::team();
    dir.ok("mkdir keys; ringseal keygen keys/k --count 300; ringseal ring build keys alice.pub -o big.ring
        cat big.ring | ringseal sign -k alice.key -r - doc --force; cat big.ring | ringseal verify -r /dev/stdin doc
        ringseal convert big.ring --format json -o - | ringseal verify -r - doc");
    assert_eq!(names(&dir, "big.ring").len(), 301);
    dir.refuses(
        "malformed",
        "cat big.ring /dev/zero | ringseal verify -r - doc",
    )
    .says("extra bytes");
    dir.refuses(
        "malformed",
        "head -c 100000 big.ring | ringseal verify -r - doc",
    )
    .says("cut short");
}

#[test]
fn members_are_added_and_removed_by_file_fingerprint_or_name() {
    let dir = Dir::team();
    dir.ok("ringseal ring add team.ring dave.pub -o four.ring");
    assert_eq!(names(&dir, "four.ring"), ["alice", "bob", "carol", "dave"]);
    for member in [
        "dave.pub",
        "dave",
        &dir.fact("dave.pub", "fingerprint").to_uppercase(),
    ] {
        dir.ok(&format!(
            "ringseal ring remove four.ring {member} -o - | cmp - team.ring"
        ));
        dir.refuses(
            "not-member",
            &format!("ringseal ring remove team.ring {member} -o out"),
        );
    }
    dir.refuses(
        "duplicate-key",
        "ringseal ring add team.ring bob.pub -o out",
    );
    dir.refuses(
        "bad-ring",
        "ringseal ring remove team.ring alice bob -o out",
    );
    dir.ok("mkdir x; cp dave.pub x/bob.pub; ringseal ring add team.ring x --allow-several-keys -o twins.ring");
    dir.refuses(
        "ambiguous-member",
        "ringseal ring remove twins.ring bob -o out",
    );
}

#[test]
fn a_ring_is_changed_in_place_only_with_force() {
    let dir = Dir::team();
    dir.refuses(
        "exists",
        "ringseal ring add team.ring dave.pub -o team.ring",
    )
    .says("another digest");
    dir.ok("ringseal ring add team.ring dave.pub -o team.ring --force; ringseal ring remove team.ring bob -o ./team.ring --force");
    assert_eq!(names(&dir, "team.ring"), ["alice", "carol", "dave"]);
}

#[test]
fn contains_answers_by_exit_code_and_warns_about_names() {
    let dir = Dir::team();
    let contains =
        |code, member: &str| dir.exits(code, &format!("ringseal ring contains team.ring {member}"));
    for (code, name) in [(0, "alice"), (1, "dave")] {
        assert_eq!(contains(code, &format!("{name}.pub")).err, "");
        assert_eq!(
            contains(code, &dir.fact(&format!("{name}.pub"), "fingerprint")).err,
            ""
        );
        contains(code, name).says("names are not authenticated");
    }
    contains(0, "alice.pub").prints("alice.pub is a member");
    contains(2, "missing.pub");
    contains(2, "alice.key").says("ringseal key public");
}

#[test]
fn a_name_matches_in_any_normal_form_and_cannot_pose_as_a_fingerprint() {
    let dir = Dir::team();
    let daves = dir.fact("dave.pub", "fingerprint");
    dir.ok(&format!("cp alice.pub {daves}.pub; cp bob.pub zoe\u{308}.pub; ringseal ring build {daves}.pub zoe\u{308}.pub -o r"));
    dir.ok("ringseal ring contains r zo\u{eb}");
    dir.exits(1, &format!("ringseal ring contains r {daves}"));
}

#[test]
fn ring_digest_refuses_any_other_ring() {
    let dir = Dir::team();
    let (right, wrong) = (dir.fact("team.ring", "digest"), "0".repeat(64));
    dir.vote(&[("1", "bob", "yes")]);
    let commands = [
        &format!("{SIGN} doc --force"),
        &format!("{VERIFY} doc"),
        &format!("{TALLY} box"),
        "ringseal link -r team.ring doc.sig doc.sig",
        "ringseal ring list team.ring",
    ];
    for command in commands {
        dir.refuses("ring-digest", &format!("{command} --ring-digest {wrong}"))
            .says(&right);
        dir.ok(&format!(
            "{command} --ring-digest {wrong} --ring-digest {}",
            right.to_uppercase()
        ));
    }
    dir.refuses("usage", &format!("{VERIFY} doc --ring-digest abc"));
}

#[test]
fn a_stored_digest_is_always_checked_against_the_keys() {
    let dir = Dir::team();
    dir.ok(
        "ringseal convert team.ring --format json -o team.json; mkdir none; echo other > changed",
    );
    dir.edit("team.json", "bad.json", |ring| {
        ring["members"][0]["key"] = dir.json("dave.pub")["key"].take()
    });
    let mut binary = dir.read("team.ring");
    binary[48 + 100] ^= 1;
    dir.write("bad.ring", binary);
    let commands = [
        "verify doc -r",
        "verify changed -s doc.sig -r",
        "sign -k alice.key doc --force -r",
        "link doc.sig doc.sig -r",
        "tally --scope s none -r",
        "ring list",
        "inspect",
        "convert --format json -o out",
        "ring build -o out",
    ];
    for command in commands {
        for ring in ["bad.json", "bad.ring"] {
            dir.refuses("bad-ring", &format!("ringseal {command} {ring}"))
                .says(ring);
        }
    }
}
