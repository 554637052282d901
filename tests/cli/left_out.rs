//! Nothing that a user hands in vanishes, and a refusal says what was found.

use serde_json::{Value, json};

use crate::{harness::*, rings::names, tally::totals};

/// Each warning's file.
fn warned_of(json: &Value) -> Value {
    column(&json["warnings"], "file")
}

#[test]
fn a_ballot_is_known_by_its_content_and_all_else_is_named() {
    let dir = Dir::team();
    dir.ok("mkdir box; echo yes > box/yes; echo no > no
        vote() { ringseal sign -k $1.key -r team.ring --scope vote $2 -o box/$3; }
        vote alice no a.sig; vote bob box/yes b.sig.txt; vote carol box/yes c.SIG
        printf 'PK\\003\\004' > box/more.zip; cp box/a.sig box/.a.sig");
    let tally = format!("{TALLY} box --message box/yes --message no");
    let whole = dir
        .ok(&format!("{tally} --json"))
        .says("box/more.zip: not counted");
    assert_eq!(column(&whole.json()["messages"], "signers"), json!([2, 1]));
    assert_eq!(
        warned_of(&whole.json()),
        json!(["box/.a.sig", "box/more.zip"])
    );
    let merged = dir.ok(&format!(
        "for i in 1 2; do {tally} --shard $i/2 --json > $i; done; ringseal tally --merge 2 1 --json"
    ));
    assert_eq!(crate::shards::unmarked(&merged.out), whole.out);
    dir.refuses("warning", &format!("{tally} --strict"));

    dir.ok("cd box; rm more.zip .a.sig; cp ../no a; cp yes b; mv yes c");
    assert_eq!(
        totals(&dir.ok(&format!("{TALLY} box --json --strict")).json()),
        [3, 0, 3, 0, 3]
    );
    assert_eq!(
        totals(&dir.ok(&format!("{TALLY} box box/ box/* --json")).json()),
        [3, 0, 3, 0, 3]
    );
}

#[test]
fn a_glob_pairs_renamed_signatures_as_their_folder_does() {
    let dir = Dir::team();
    dir.vote(&[("a", "alice", "yes"), ("b", "bob", "yes")]);
    dir.ok(&format!(
        "mv box/a.sig box/a.asc; mv box/b.sig box/b.sig.txt; {TALLY} box/*"
    ))
    .prints("2 counted");
}

#[test]
fn no_key_is_lost_within_a_file() {
    let dir = Dir::copy_of(&in_repository("tests/other-tools"));
    dir.ok("(cat ml44.pem; sed 1d ml65.pem) > headless; ringseal keygen own --scheme mldsa --format armor; cat own.pub ml44.pem > mixed");
    for file in ["headless", "mixed"] {
        dir.refuses(
            "malformed",
            &format!("ringseal ring build {file} ml87.pem -o out"),
        );
    }
}

#[test]
fn strict_shows_a_warning_under_quiet_and_writes_nothing() {
    let dir = Dir::team();
    dir.ok("chmod 644 alice.key; cp doc memo");
    for (command, file) in [
        (format!("{SIGN} memo"), "memo.sig"),
        ("ringseal ring build . -o out".into(), "out"),
    ] {
        dir.exits(2, &format!("{command} -q --strict"))
            .says("warning: ");
        assert!(
            dir.refuses("warning", &format!("{command} --strict"))
                .json()["warnings"][0]["warning"]
                .is_string()
        );
        assert!(!dir.exists(file));
    }
    dir.exits(2, "ringseal ring contains team.ring bob -q --strict");
    dir.ok(&format!("{VERIFY} doc --strict"));
}

#[test]
fn a_stray_signature_of_a_signature_is_checked() {
    let dir = Dir::team();
    dir.ok("mkdir dist; cp doc doc.sig dist; echo payload > dist/doc.sig.sig");
    dir.refuses("malformed", &format!("{VERIFY} dist/*"))
        .says("dist/doc.sig.sig");
    dir.ok(&format!("{SIGN} dist/* --force"))
        .says("dist/doc.sig.sig: not signed");
}

#[test]
fn a_list_holds_what_openssh_sees_in_it() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    let [alice, bob, carol] =
        ["alice", "bob", "carol"].map(|name| dir.text(&format!("{name}.pub")).trim().to_owned());
    let members = ["alice@example.org", "bob@example.org"];
    let build = "ringseal ring build --scheme clsag list -o out";
    for list in [
        format!("{alice}\r{carol}\n{bob}\n"),
        format!("# note\r{carol}\n{alice}\n{bob}"),
    ] {
        dir.write("list", list);
        dir.refuses("unsupported", build)
            .says("line 1: a key after a bare CR");
        dir.ok(&format!("{build} --skip-unsupported"));
        assert_eq!(names(&dir, "out"), members);
    }
    dir.write("list", format!("# not a -----BEGIN OPENSSH PRIVATE KEY-----\n# nor ---- BEGIN SSH2 PUBLIC KEY ----\n> {alice}\n>> > {bob}\n"));
    assert_eq!(dir.ok(build).err, "");
    assert_eq!(names(&dir, "out"), members);
    dir.write(
        "list",
        format!("{alice} -----BEGIN RSA PRIVATE KEY-----\n{bob} -----BEGIN RINGSEAL RING-----\n"),
    );
    dir.ok(build);
}

#[test]
fn a_member_is_known_by_her_openssh_fingerprint_and_her_key_line() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    // As `ssh-keygen -l` prints them.
    let (alices, daves) = (
        "SHA256:BheL3DSPKOqOt63LOqhThyDrFG2icS6PGM53Pw8Rv98",
        "SHA256:cXhiWjeprIusyGot6cZbJdIUsH3gJYDsPl+h08EKf6s",
    );
    dir.ok("ringseal ring build --scheme clsag alice.pub bob.pub carol.pub -o team.ring; ringseal ring list team.ring").prints(alices);
    for (code, member) in [
        (0, alices),
        (0, "\"$(cat alice.pub) at ~/.ssh\""),
        (1, daves),
        (1, "\"$(cat dave.pub)\""),
        (2, &alices[..30]),
    ] {
        dir.exits(
            code,
            &format!("ringseal ring contains team.ring {member} --strict"),
        );
    }
    dir.ok(&format!("ringseal ring remove team.ring {alices} -o - > a; ringseal ring remove team.ring \"$(cat alice.pub)\" -o - | cmp - a"));
    assert_eq!(names(&dir, "a"), ["Carol at home", "bob@example.org"]);
}

#[test]
fn line_ends_are_blamed_only_where_nothing_else_is_wrong() {
    let dir = Dir::team();
    dir.edit("doc.sig", "bad.sig", |signature| {
        signature["proof"] = "".into()
    });
    for (content, signature, expected) in [
        ("text\r\n", "doc.sig", json!("crlf")),
        ("text", "doc.sig", json!("final-newline")),
        ("test\r\n", "doc.sig", Value::Null),
        ("text\r\n", "bad.sig", Value::Null),
    ] {
        dir.write("box/saved", content);
        dir.write("box/saved.sig", dir.read(signature));
        let tally = "ringseal tally -r team.ring --link-by ring box --json";
        let [single, pair, choice] = [
            format!("{VERIFY} box/saved --json"),
            tally.into(),
            format!("{tally} --message box/saved"),
        ]
        .map(|command| dir.exits(1, &command).json());
        for verdict in [&single, &pair["ballots"][0], &choice["ballots"][0]] {
            assert_eq!(
                (&verdict["reason"], &verdict["line_ends"]),
                (&json!("other-message"), &expected)
            );
        }
    }
    dir.exits(1, &format!("printf 'text\\r\\n' | {VERIFY} - -s doc.sig"))
        .prints("only in its line ends");
}

#[test]
fn a_result_says_what_was_found_or_meant() {
    let dir = Dir::team();
    dir.ok("ringseal ring add team.ring dave.pub -o four.ring");
    dir.exits(1, "ringseal verify -r four.ring doc")
        .prints(&dir.fact("team.ring", "digest"));
    assert_eq!(
        dir.exits(1, &format!("{VERIFY} doc --scope s --json"))
            .json()["found"]["link_by"],
        "ring"
    );
    dir.refuses("not-found", &format!("{VERIFY} doc.sig"))
        .says("doc.sig is itself a signature: name the file that it signs, doc");
    let tally = "ringseal tally -r team.ring --link-by ring doc.sig --message doc --message bob.pub --at-least 1";
    dir.ok(tally).prints("Met by \"text\\n\"");
    assert_eq!(
        dir.ok(&format!("{tally} --json | tee report")).json()["met_by"],
        json!([dir.fact("doc.sig", "message")])
    );
    assert_eq!(
        [dir.fact("report", "type"), dir.fact("report", "counted")],
        ["tally-report", "1"]
    );
    dir.refuses("wrong-kind", "ringseal tally --merge report")
        .says("--shard");
}
