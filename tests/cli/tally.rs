//! How `tally` counts.

use serde_json::{Value, json};

use crate::harness::*;

/// Valid, invalid, signers, conflicts and counted.
pub fn totals(report: &Value) -> [u64; 5] {
    ["valid", "invalid", "signers", "conflicts", "counted"]
        .map(|name| report[name].as_u64().unwrap())
}

#[test]
fn signers_are_counted_per_message_most_first_then_by_digest() {
    let dir = Dir::team();
    dir.vote(&[("1", "alice", "yes"), ("deep/er/2", "bob", "yes\n")]);
    let report = dir.ok(&format!("{TALLY} box --json")).json();
    let mut digests = ["yes", "yes\n"].map(|text| blake3::hash(text.as_bytes()).to_string());
    assert_eq!(column(&report["ballots"], "message"), json!(digests));
    digests.sort();
    assert_eq!(column(&report["messages"], "digest"), json!(digests));
    assert_eq!(
        [&report["ring"], &report["link_by"], &report["scope"]],
        [&dir.fact("team.ring", "digest"), "scope", "vote"]
    );
    let own = dir
        .ok(&format!("{VERIFY} box/1 --scope vote --json"))
        .json();
    assert_eq!(report["ballots"][0]["link_tag"], own["link_tag"]);

    for winner in ["yes", "yes\n"] {
        dir.ok("rm -f box/3.sig");
        let report = dir
            .vote(&[("3", "carol", winner)])
            .ok(&format!("{TALLY} box --json"))
            .json();
        assert_eq!(totals(&report), [3, 0, 3, 0, 3]);
        assert_eq!(column(&report["messages"], "signers"), json!([2, 1]));
        assert_eq!(report["messages"][0]["text"], winner);
    }
}

#[test]
fn a_copy_counts_once_and_a_conflict_not_at_all() {
    let dir = Dir::team();
    dir.vote(&[
        ("1", "alice", "yes"),
        ("2", "alice", "yes"),
        ("4", "bob", "yes"),
    ]);
    let report = dir
        .ok(&format!(
            "cp box/1 box/3; cp box/1.sig box/3.sig; {TALLY} box --json"
        ))
        .json();
    assert_eq!(totals(&report), [4, 0, 2, 0, 2]);
    assert_eq!(
        column(&report["ballots"], "status"),
        json!(["counted", "copy", "copy", "counted"])
    );

    let report = dir
        .vote(&[("5", "alice", "no")])
        .exits(1, &format!("{TALLY} box --allow-invalid --json"))
        .json();
    assert_eq!(totals(&report), [5, 0, 2, 1, 1]);
    assert_eq!(
        column(&report["ballots"], "status"),
        json!(["conflict", "conflict", "conflict", "counted", "conflict"])
    );
    assert_eq!(column(&report["messages"], "signers"), json!([1]));
}

#[test]
fn a_relabelled_copy_cannot_disqualify_a_voter() {
    let dir = Dir::team();
    dir.vote(&[("1", "alice", "yes")]).write("box/2", "no");
    dir.edit("box/1.sig", "box/2.sig", |signature| {
        signature["message"] = blake3::hash(b"no").to_string().into()
    });
    dir.exits(1, &format!("{TALLY} box")).prints("bad-proof");
    assert_eq!(
        totals(
            &dir.ok(&format!("{TALLY} box --allow-invalid --json"))
                .json()
        ),
        [1, 1, 1, 0, 1]
    );
}

#[test]
fn nothing_counted_is_a_no_and_a_missing_box_an_error() {
    let dir = Dir::team();
    assert_eq!(
        totals(
            &dir.exits(1, &format!("mkdir box; {TALLY} box --allow-invalid --json"))
                .json()
        ),
        [0; 5]
    );
    dir.refuses("not-found", &format!("{TALLY} nowhere"));
}

#[test]
fn ballots_can_be_named_one_by_one_and_are_taken_once() {
    let dir = Dir::team();
    dir.vote(&[("1", "alice", "yes"), ("2", "bob", "yes")]);
    for paths in ["box/*", "box/1 box/2.sig", "box box/ box/1"] {
        assert_eq!(
            totals(&dir.ok(&format!("{TALLY} {paths} --json")).json()),
            [2, 0, 2, 0, 2]
        );
    }
    dir.ok("cd box; ringseal tally -r ../team.ring --scope vote 1.sig");
}

#[test]
fn with_messages_a_ballot_is_any_signature_on_one_of_them() {
    let dir = Dir::team();
    dir.vote(&[
        ("1", "alice", "yes"),
        ("2", "bob", "yes\n"),
        ("3", "carol", "yes"),
    ]);
    dir.ok(
        "printf yes > yes; printf no > no; rm box/1; echo changed > box/3; echo notes > box/README",
    );
    let report = dir
        .exits(1, &format!("{TALLY} box --message yes --message no --json"))
        .json();
    assert_eq!(
        column(&report["ballots"], "file"),
        json!(["box/1.sig", "box/2.sig", "box/3.sig"])
    );
    assert_eq!(
        column(&report["ballots"], "reason"),
        json!([null, "other-message", null])
    );
    assert_eq!(column(&report["messages"], "signers"), json!([2, 0]));
}

#[test]
fn a_threshold_alone_decides_the_exit_code() {
    let dir = Dir::team();
    dir.vote(&[
        ("1", "alice", "yes"),
        ("2", "alice", "yes"),
        ("3", "bob", "no"),
    ]);
    let gate = |code, least| {
        dir.exits(
            code,
            &format!("{TALLY} box --message box/1 --message box/3 --at-least {least}"),
        )
    };
    gate(0, 1)
        .prints("The threshold of 1 is met")
        .prints("Met by \"no\" and \"yes\"");
    gate(1, 2)
        .prints("is counted once")
        .prints("The threshold of 2 is NOT met");
    dir.vote(&[("4", "carol", "yes"), ("5", "bob", "yes")])
        .write("box/junk.sig", "junk");
    gate(0, 2).prints("1 in conflict").prints("1 invalid");
    gate(1, 3);
    gate(2, 0);
}

#[test]
fn a_scope_that_cannot_count_is_refused() {
    let dir = Dir::team();
    for flags in [
        "",
        "--link-by none",
        "--link-by message",
        "--scope ''",
        "--link-by ring --at-least 1",
    ] {
        dir.refuses("usage", &format!("ringseal tally -r team.ring doc {flags}"));
    }
    dir.ok("ringseal tally -r team.ring doc --link-by ring");
    dir.ok(&format!("{SIGN} doc --force --link-by message; ringseal tally -r team.ring doc --link-by message --message doc"));
}

#[test]
fn the_report_shows_a_message_whole_and_escaped_or_not_at_all() {
    let dir = Dir::team();
    let long = format!("yes{}no", " ".repeat(300));
    dir.vote(&[
        ("1", "alice", "yes\n"),
        ("2", "bob", "\x1b[2J\"no\""),
        ("3", "carol", &long),
    ]);
    let row =
        |text: &str, shown: &str| format!("      1  {}  {shown}\n", blake3::hash(text.as_bytes()));
    dir.ok(&format!("{TALLY} box"))
        .prints(&row("yes\n", r#""yes\n""#))
        .prints(&row("\x1b[2J\"no\"", r#""\u{1b}[2J\"no\"""#))
        .prints(&row(&long, "(too long to show, or not text)"));
}
