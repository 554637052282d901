//! `tally` on a hostile ballot box.

use serde_json::{Value, json};

use crate::{harness::*, shards::unmarked, tally::totals};

/// Each ballot's reason, or its status where it is valid, by its path within the box.
fn outcomes(report: &Value) -> Value {
    let outcome = |ballot: &Value| {
        let file = ballot["file"]
            .as_str()
            .unwrap()
            .trim_start_matches("box/")
            .to_owned();
        (
            file,
            ballot.get("reason").unwrap_or(&ballot["status"]).clone(),
        )
    };
    report["ballots"]
        .as_array()
        .unwrap()
        .iter()
        .map(outcome)
        .collect()
}

#[test]
fn whatever_is_found_is_one_invalid_ballot_with_its_reason() {
    let dir = Dir::team();
    dir.vote(&[
        ("good", "alice", "yes"),
        ("changed", "bob", "yes"),
        ("huge", "bob", "yes"),
        (".hidden/1", "bob", "no"),
    ]);
    dir.ok("ringseal ring add team.ring dave.pub -o four.ring; cd box; echo no > changed
        for name in ring scope junk key large fifo alone linked-sig; do printf yes > $name; done
        ringseal sign -k ../dave.key -r ../four.ring --scope vote ring
        ringseal sign -k ../bob.key -r ../team.ring --scope another scope
        echo junk > junk.sig; cp ../bob.key key.sig; cp good.sig large.sig; mkfifo fifo.sig pipe
        for name in orphan pipe linked folder; do cp good.sig $name.sig; done
        ln -s good linked; ln -s good.sig linked-sig.sig; ln -s .hidden elsewhere; ln -s loop loop; mkdir folder
        echo junk > good.sig.sig; echo junk > .DS_Store");
    dir.extend("box/large.sig", 1 << 36);
    dir.extend("box/huge", 1 << 36);
    dir.extend("box/scope", 1 << 36);
    let expected = json!({
        "good": "counted", "good.sig": "malformed", "changed": "other-message", "ring": "other-ring", "scope": "other-scope",
        "junk": "malformed", "key": "malformed", "large": "too-large", "huge": "too-large",
        "alone": "no-signature", "orphan.sig": "no-message", "folder.sig": "no-message",
        "fifo": "not-a-file", "pipe": "not-a-file", "linked": "not-a-file", "linked-sig": "not-a-file",
        "elsewhere": "not-a-file", "loop": "not-a-file",
    });
    let report = dir.exits(1, &format!("{TALLY} box --json")).json();
    assert_eq!(outcomes(&report), expected);
    assert_eq!(totals(&report), [1, 17, 1, 0, 1]);

    let by_message = outcomes(
        &dir.exits(1, &format!("{TALLY} box --message box/good --json"))
            .json(),
    );
    assert_eq!(
        [&by_message["fifo.sig"], &by_message["linked-sig.sig"]],
        ["not-a-file"; 2]
    );
}

#[test]
fn the_limit_on_a_ballots_file_can_be_set() {
    let dir = Dir::team();
    dir.vote(&[("1", "alice", &"x".repeat(1000))]);
    dir.ok(&format!("{TALLY} box --max-ballot-size 1000"));
    dir.exits(1, &format!("{TALLY} box --max-ballot-size 999"))
        .prints("too-large");
}

#[test]
fn deep_or_closed_folders_do_not_stop_the_count() {
    let dir = Dir::team();
    dir.vote(&[
        (&("d/".repeat(64) + "1"), "alice", "yes"),
        (&("d/".repeat(200) + "2"), "bob", "yes"),
        ("closed/3", "carol", "yes"),
    ]);
    // Nothing is closed to root.
    let closed = dir.run("chmod 0 box/closed; ls box/closed").code != Some(0);
    let report = dir.run(&format!("{TALLY} box --json")).json();
    dir.ok("chmod 700 box/closed");
    let (file, outcome) = if closed {
        ("closed", "unreadable")
    } else {
        ("closed/3", "counted")
    };
    let expected =
        json!({"d/".repeat(64) + "1": "counted", "d/".repeat(64) + "d": "too-deep", file: outcome});
    assert_eq!(outcomes(&report), expected);
}

#[test]
#[cfg(target_os = "linux")]
fn odd_names_stay_distinct_and_harmless_through_shards() {
    let dir = Dir::team();
    dir.ok(r#"mkdir box; cd box; for name in 'a\377' 'a\376' 'a\\xff' 'a\357\277\275' 'a\033[2J\nb' 'a\302\233'; do touch "$(printf "$name")"; done"#);
    let text = dir
        .exits(1, &format!("{TALLY} box"))
        .never_shows("\x1b")
        .never_shows("\u{9b}");
    let text = text
        .prints(r"box/a\xff ")
        .prints(r"box/a\xfe ")
        .prints(r"box/a\\xff ")
        .prints(r"box/a\u{1b}[2J\nb ");
    let report = dir
        .exits(1, &format!("{TALLY} box --json"))
        .never_shows("\u{9b}")
        .json();
    let files = [
        "box/a\0fe",
        "box/a\0ff",
        "box/a\x1b[2J\nb",
        r"box/a\xff",
        "box/a\u{9b}",
        "box/a\u{fffd}",
    ];
    assert_eq!(column(&report["ballots"], "file"), json!(files));
    let merged = dir.exits(
        1,
        &format!("{TALLY} box --shard 1/1 --json | ringseal tally --merge -"),
    );
    assert_eq!(unmarked(&merged.out), text.out);
}

#[test]
fn running_out_of_descriptors_gives_no_answer_rather_than_another() {
    let dir = Dir::team();
    dir.vote(&[
        ("1", "alice", "yes"),
        (&("d/".repeat(20) + "2"), "alice", "no"),
    ]);
    dir.write("no", "no");
    let tally = format!("{TALLY} box --message box/1 --message no --at-least 1");
    dir.exits(1, &tally);
    dir.refuses("system", &format!("ulimit -n 16; {tally}"));
}

#[test]
fn invisible_marks_do_not_make_two_messages_look_alike() {
    let dir = Dir::team();
    dir.vote(&[
        ("1", "alice", "yes\u{34f}"),
        ("2", "bob", "y\u{3164}e\u{fe0f}s"),
    ]);
    let run = dir.ok(&format!("{TALLY} box"));
    run.prints(r"yes\u{34f}").prints(r"y\u{3164}e\u{fe0f}s");
}

#[test]
fn a_named_file_that_is_no_ballot_draws_a_warning() {
    let dir = Dir::team();
    dir.ok(&format!(
        "{SIGN} doc --force --link-by message; cp doc other.txt; echo no > no"
    ));
    let tally = "ringseal tally -r team.ring --link-by message --message doc doc.sig";
    assert_eq!(dir.ok(tally).err, "");
    dir.ok(&format!("{tally} other.txt"))
        .says("other.txt: not counted");
}

#[test]
fn a_scope_that_would_count_one_key_for_two_messages_is_refused() {
    let dir = Dir::team();
    dir.ok(&format!(
        "echo no > no; {SIGN} doc no --link-by message --force"
    ));
    let tally = "ringseal tally -r team.ring --link-by message doc.sig no.sig --message doc";
    for flags in ["", "--at-least 1", "--shard 1/1"] {
        dir.refuses("usage", &format!("{tally} --message no {flags}"))
            .says("--scope");
    }
    dir.ok(&format!("cp doc same; {tally} --message same --at-least 1"));
}

/// A mail with `text` as its body and `attached` in base64, with the line that starts it in a mailbox.
pub fn mail(text: &str, attached: &[u8]) -> String {
    let digits = encode(attached);
    format!(
        "From nia@example.org Tue Mar  2 10:00:00 2027\nFrom: Nia <nia@example.org>\nSubject: from nia\n\
         Content-Type: multipart/mixed; boundary=cut\n\n--cut\nContent-Type: text/plain\n\n{text}\n--cut\n\
         Content-Disposition: attachment; filename=of-nia\nContent-Transfer-Encoding: base64\n\n{}\n--cut--\n\n",
        digits.as_str().unwrap()
    )
}

pub fn quoting(new: &str, old: &str) -> String {
    format!(
        "Please take this:\n{new}\nEarlier:\n> {}",
        old.replace('\n', "\n> ")
    )
}

/// `a`, `b` and `c` are "yes" from alice, bob and carol, and `d` is "no" from carol.
fn with_signed_messages() -> Dir {
    let dir = Dir::team();
    dir.ok("mkdir box; printf yes > yes; printf no > no
        vote() { ringseal sign -k $1.key -r team.ring --scope vote --attach $2 -o $3; }
        vote alice yes a; vote bob yes b; vote carol yes c; vote carol no d");
    dir
}

#[test]
fn a_damaged_signed_message_is_called_damaged() {
    let dir = with_signed_messages();
    dir.ok("cp a box; head -n 60 b > box/cut.txt; sed 20d c > box/gap.sig
        yes | head -c 400000 > long; ringseal sign -k bob.key -r team.ring --scope vote --attach long -o box/long");
    for flags in ["", "--message yes"] {
        let report = dir.exits(1, &format!("{TALLY} box {flags} --json")).json();
        assert_eq!(
            outcomes(&report),
            json!({"a": "counted", "cut.txt": "malformed", "gap.sig": "malformed", "long": "too-large"})
        );
    }
    dir.exits(1, &format!("{TALLY} box"))
        .prints("malformed (damaged");
}

#[test]
fn only_a_hidden_file_that_may_be_a_ballot_stops_a_strict_gate() {
    let dir = with_signed_messages();
    dir.ok("cp a b box; cd box; mkdir -p .git/refs; touch .gitkeep Thumbs.db; echo main > .git/refs/HEAD
        printf '\\0\\5\\26\\7' > ._a; cp ../dave.pub .dave.pub");
    dir.extend("box/.DS_Store", 1 << 36);
    let gate = format!("{TALLY} box --message yes --at-least 2 --strict");
    assert_eq!(dir.ok(&format!("{gate}; {TALLY} box --strict")).err, "");
    for (name, content) in [
        (".c", dir.text("c")),
        (".git/refs/c", dir.text("c")),
        (".cut", dir.text("c")[..5000].into()),
        (".large", dir.text("c") + &" ".repeat(1 << 20)),
        (".mbox", mail("Hello", b"") + &mail("", &dir.read("c"))),
    ] {
        dir.write(&format!("box/{name}"), content);
        dir.refuses("warning", &gate)
            .says(&format!("box/{name}: not counted"));
        dir.ok(&format!("rm box/{name}"));
    }
}

#[test]
fn every_signature_in_a_file_is_taken_and_the_same_one_once() {
    let dir = with_signed_messages();
    dir.write("box/reply", quoting(&dir.text("d"), &dir.text("c")));
    dir.write("box/twice", quoting(&dir.text("a"), &dir.text("a")));
    let report = dir.exits(1, &format!("{TALLY} box --json")).json();
    assert_eq!(
        column(&report["ballots"], "status"),
        json!(["conflict", "conflict", "counted"])
    );
}

#[test]
fn saved_mails_and_mailboxes_are_tallied_and_show_no_header() {
    let dir = with_signed_messages();
    let mails = [
        mail(&dir.text("a"), &dir.read("a")),
        mail("When does it close?", b""),
        mail("See the file.", &dir.read("b")),
    ];
    dir.write("box/inbox", mails.concat());
    dir.write(
        "box/c.eml",
        mail("", &dir.read("c")).split_once('\n').unwrap().1,
    );
    for flags in ["--allow-invalid", "--allow-invalid --message yes"] {
        let whole = dir
            .ok(&format!("{TALLY} box {flags} --json"))
            .never_shows("nia");
        let expected = json!({
            "c.eml": "counted", "inbox: mail 1": "counted", "inbox: mail 2": "no-ballot", "inbox: mail 3": "counted",
        });
        assert_eq!(outcomes(&whole.json()), expected);
        let merged = dir.ok(&format!(
            "for i in 1 2 3; do {TALLY} box {flags} --shard $i/3 --json > $i; done
            ringseal tally --merge 1 2 3 --allow-invalid --json"
        ));
        assert_eq!(unmarked(&merged.out), whole.out);
        let has_mail = |part: &&str| dir.text(part).contains("inbox: mail");
        assert!(["1", "2", "3"].into_iter().filter(has_mail).count() > 1);
    }
}
