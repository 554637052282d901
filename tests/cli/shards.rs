//! `tally --shard` and `tally --merge`.

use ringseal_core::{
    Ring, Scope, Source,
    tally::{Ballot, Part, Tally},
};
use serde_json::Value;

use crate::harness::*;

const MERGE: &str = "ringseal tally --merge";

/// A box in which alice's two ballots fall in different shards of two, and its parts `1` and `2`.
fn split_vote(flags: &str) -> Dir {
    let dir = Dir::team();
    dir.vote(&[
        ("a", "alice", "yes"),
        ("b", "alice", "no"),
        ("c", "bob", "yes"),
        ("d", "carol", "yes"),
    ]);
    dir.ok(&format!(
        "echo junk > box/e.sig; cp box/c box/f; cp box/c.sig box/f.sig
        for i in 1 2; do {TALLY} box {flags} --shard $i/2 --json > $i; done"
    ));
    dir
}

/// A merged report without its mark, which it must have.
pub fn unmarked(report: &str) -> String {
    let words = "Merged from parts, whose proofs were not verified again.";
    let marks = [
        format!("{words}\n"),
        format!("<p class=\"merged\">{words}</p>"),
        "\"merged\":true,".into(),
        ",\"merged\":true".into(),
    ];
    let rest = (marks.iter()).fold(report.to_owned(), |rest, mark| rest.replace(mark, ""));
    assert_ne!(rest, report);
    rest
}

/// Makes it a part of version 1, which has no checksum.
pub fn as_version_1(part: &mut Value) {
    part.as_object_mut().unwrap().remove("checksum").unwrap();
    part["version"] = 1.into();
}

#[test]
fn a_merge_gives_the_answer_of_one_run() {
    for (flags, verdicts) in [
        ("", &[("", 1)][..]),
        (
            "--message box/a --message box/b",
            &[
                ("--allow-invalid", 1),
                ("--at-least 2", 0),
                ("--at-least 3", 1),
            ],
        ),
    ] {
        let dir = split_vote(flags);
        dir.exits(1, &format!("{TALLY} box {flags}"))
            .prints("2 counted, 1 in conflict");
        for (verdict, code) in verdicts {
            for form in ["", "--json"] {
                let whole = dir.exits(*code, &format!("{TALLY} box {flags} {verdict} {form}"));
                let merged = dir.exits(*code, &format!("{MERGE} 2 1 {verdict} {form}"));
                assert_eq!(unmarked(&merged.out), whole.out);
            }
        }
    }
}

#[test]
fn a_double_vote_is_caught_across_shards_wherever_the_box_is_mounted() {
    let dir = split_vote("");
    let in_first = |file: &str| dir.text("1").contains(file);
    assert_ne!(in_first("box/a"), in_first("box/b"));
    dir.ok(&format!(
        "mv box moved; {TALLY} \"$PWD/moved\" --shard 2/2 --json > 2; rm team.ring"
    ));
    dir.exits(1, &format!("{MERGE} 1 2"))
        .prints("2 counted, 1 in conflict");
    assert_eq!(dir.fact("2", "type"), "tally-part");
}

#[test]
fn a_missing_repeated_or_foreign_part_is_refused() {
    let dir = split_vote("");
    dir.refuses("bad-part", &format!("{MERGE} 1"))
        .says("shard 2/2 is missing");
    dir.refuses("bad-part", &format!("cp 1 copy; {MERGE} 1 2 copy"))
        .says("copy: shard 1 was already given");
    dir.ok("ringseal ring add team.ring dave.pub -o four.ring; cp -R box fuller; mv fuller/e.sig fuller/g.sig");
    for (flags, difference) in [
        ("-r four.ring --scope vote box --shard 2/2", "rings"),
        ("-r team.ring --scope other box --shard 2/2", "scopes"),
        (
            "-r team.ring --scope vote box --message doc --shard 2/2",
            "messages allowed",
        ),
        (
            "-r team.ring --scope vote box --shard 2/3",
            "numbers of shards",
        ),
        ("-r team.ring --scope vote fuller --shard 2/2", "listings"),
    ] {
        dir.ok(&format!("ringseal tally {flags} --json > foreign"));
        dir.refuses("bad-part", &format!("{MERGE} 1 foreign"))
            .says("foreign: ")
            .says(difference);
    }
}

#[test]
fn a_parts_numbers_may_be_written_as_floats() {
    let dir = split_vote("");
    dir.ok(r#"sed -E 's/":([0-9]+)([,}])/":\1.0\2/g' 2 > floats; grep -q '"listed":6.0' floats"#);
    let merged = |second| dir.exits(1, &format!("{MERGE} 1 {second}")).out;
    assert_eq!(merged("floats"), merged("2"));
    dir.edit("2", "half", |part| part["shard"] = 2.5.into());
    dir.refuses("bad-part", &format!("{MERGE} 1 half"))
        .says("whole number");
}

#[test]
fn a_checksum_covers_a_parts_content_and_not_its_layout() {
    let dir = split_vote("");
    // Indented, and with its fields sorted by name.
    dir.write("pretty", format!("{:#}", dir.json("2")));
    let merged = |second| dir.exits(1, &format!("{MERGE} 1 {second}")).out;
    assert_eq!(merged("pretty"), merged("2"));

    let (file, part) = (dir.read("2"), dir.json("2"));
    for bit in 0..8 * file.len() {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        // Hex in upper case says the same.
        if let Ok(read) = Source::bytes(&damaged).and_then(Part::read) {
            assert_eq!(serde_json::json!(read), part, "bit {bit}");
        }
    }
    dir.edit("2", "older", |part| part["version"] = 1.into());
    dir.edit("2", "bare", |part| part["checksum"] = Value::Null);
    for damaged in ["older", "bare"] {
        dir.refuses("bad-part", &format!("{MERGE} 1 {damaged}"))
            .says("checksum");
    }
}

#[test]
fn a_frozen_part_has_the_checksum_that_the_specification_gives() {
    let dir = Dir::copy_of(&in_repository("tests/frozen/lattice-1"));
    let part = dir.text("part-2-with-checksum");
    let (content, stated) = part.split_once(",\"checksum\":\"").unwrap();
    let checksum = blake3::derive_key(
        "ringseal-1 part checksum",
        format!("{content}}}").as_bytes(),
    );
    assert_eq!(stated[..64], blake3::Hash::from(checksum).to_string());
    let merged = |second| dir.exits(1, &format!("{MERGE} part-1 {second}")).out;
    assert_eq!(merged("part-2-with-checksum"), merged("part-2"));
}

#[test]
fn a_damaged_part_of_version_1_is_refused() {
    let dir = split_vote("");
    ["1", "2"]
        .into_iter()
        .for_each(|part| dir.edit(part, part, as_version_1));
    type Damage = fn(&mut Value);
    let cases: [(&str, Damage); 7] = [
        ("newer", |part| part["version"] = 3.into()),
        ("out of range", |part| part["shard"] = 3.into()),
        ("unknown scheme", |part| {
            part["tally"]["scheme"] = "other".into()
        }),
        ("listed", |part| {
            drop(part["ballots"].as_array_mut().unwrap().pop())
        }),
        ("neither a reason", |part| {
            part["ballots"][0]["message"] = Value::Null
        }),
        ("neither a reason", |part| {
            part["ballots"][0]["reason"] = "bad-proof".into()
        }),
        ("does not match", |part| {
            part["captions"][0]["text"] = "maybe".into()
        }),
    ];
    for (cause, damage) in cases {
        dir.edit("2", "damaged", damage);
        dir.exits(2, &format!("{MERGE} 1 damaged")).says(cause);
    }
    for file in ["alice.key", "team.ring"] {
        dir.refuses("wrong-kind", &format!("{MERGE} {file}"));
    }
}

#[test]
fn one_person_with_several_keys_meets_no_threshold_unasked() {
    let dir = Dir::team();
    dir.ok("ringseal convert team.ring --format json -o team.json");
    dir.write(
        "twice.ring",
        dir.text("team.json").replace("\"bob\"", "\"Alice\""),
    );
    let tally = "ringseal tally -r twice.ring --link-by message --message doc box";
    dir.ok(&format!(
        "mkdir box; for name in alice bob; do ringseal sign -k $name.key -r twice.ring --link-by message doc -o box/$name.sig; done
        {tally}; for i in 1 2; do {tally} --shard $i/2 --json > $i; done; {MERGE} 1 2"
    ));
    for command in [tally, &format!("{MERGE} 1 2")] {
        dir.refuses("several-keys", &format!("{command} --at-least 2"))
            .says("--allow-several-keys");
        dir.ok(&format!("{command} --at-least 2 --allow-several-keys"));
    }

    let ring = Ring::from_bytes(&dir.read("twice.ring")).unwrap();
    let gate = |is_allowed| {
        let ballots =
            ["alice", "bob"].map(|name| Ballot::new(name, dir.read(&format!("box/{name}.sig"))));
        let tally = Tally::new(&ring, &Scope::message())?.choice("doc", dir.read("doc"));
        let count = tally.count(ballots)?.allow_several_keys(is_allowed);
        count.with_threshold(2.try_into().unwrap())
    };
    assert_eq!(gate(false).unwrap_err().code(), "several-keys");
    assert!(gate(true).unwrap().passes(false));
}

#[test]
fn flags_that_do_not_fit_a_shard_or_a_merge_are_refused() {
    let dir = split_vote("");
    dir.exits(2, &format!("{TALLY} box --shard 1/2"))
        .says("--json");
    for flags in ["0/2", "3/2", "1", "1/2 --message doc --at-least 1"] {
        dir.refuses("usage", &format!("{TALLY} box --shard {flags}"));
    }
    for flags in ["--at-least 1", "--scope vote", "-r team.ring"] {
        dir.refuses("usage", &format!("{MERGE} 1 2 {flags}"));
    }
}
