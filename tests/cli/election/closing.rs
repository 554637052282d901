//! Folders of ballots, boxes and shards.

use super::*;
use crate::{
    ballot_box::{mail, quoting},
    limits::CAPPED,
    shards::unmarked,
};

#[test]
fn junk_is_listed_and_changes_neither_the_box_nor_the_count() {
    let dir = created(OPEN);
    cast_all(&dir);
    let clean = dir.ok(&format!("{COUNT} ballots --json")).json();
    dir.ok(&format!(
        "{CLOSE} ballots -o clean.box
        ringseal election create e.toml -o other
        other=$(ringseal election show other | sed -n 's/^election digest //p')
        ringseal vote -k v-0003.key -e other --election-digest $other --abstain --revision 9 -o ballots/other
        cd ballots; mkdir inbox
        {{ echo 'Here is mine:'; sed 's/^/> /; s/$/\\r/' e; }} > inbox/mail.eml; rm e
        head -n 20 f > cut; cat a b > two; rm a b; cp ../v-0001.pub key; cp f .hidden; cp ../other .other; touch .gitkeep
        mkfifo fifo; ln -s f link"
    ));
    dir.extend("ballots/huge", 1 << 36);
    let closed = dir.ok(&format!("{CLOSE} ballots -o box --json"));
    let closed = closed
        .prints("ballots/.hidden")
        .never_shows("gitkeep")
        .never_shows(".other")
        .json();
    assert!(dir.read("box") == dir.read("clean.box"));
    let listed = closed["left_out"].as_array().unwrap().iter();
    assert_eq!(
        Value::from_iter(listed.map(|each| fields(each, "file reason"))),
        json!([
            ["ballots/cut", "malformed"],
            ["ballots/fifo", "not-a-file"],
            ["ballots/huge", "too-large"],
            ["ballots/key", "wrong-kind"],
            ["ballots/link", "not-a-file"],
            ["ballots/other", "other-election"],
        ])
    );
    for (path, invalid) in [("ballots", 6), ("box", 0)] {
        let report = dir.ok(&format!("{COUNT} {path} --json")).json();
        let names = "box counted superseded conflicts set_aside questions";
        assert_eq!(fields(&report, names), fields(&clean, names));
        assert_eq!(report["invalid"], invalid);
    }
    dir.refuses("warning", &format!("{CLOSE} ballots -o strict --strict"));
    assert!(!dir.exists("strict"));
}

#[test]
fn a_reply_that_quotes_an_earlier_ballot_gives_both() {
    let dir = created(OPEN);
    vote(&dir, 1, "old", "--answer chair=Ada");
    vote(&dir, 1, "new", "--answer 'chair=#2' --revision 2");
    let [old, new] = ["old", "new"].map(|name| dir.text(&format!("ballots/{name}")));
    dir.write("in/first", &old);
    dir.write("in/reply", quoting(&new, &old));
    dir.write("long", "Dear all,\n".repeat(10_000) + &quoting(&new, &old));
    dir.ok(&format!(
        "{CLOSE} in -o box; {CLOSE} ballots -o - | cmp - box"
    ));
    for path in ["in", "long"] {
        let report = dir.ok(&format!("{COUNT} {path} --strict --json")).json();
        assert_eq!(fields(&report, "counted superseded"), json!([1, 1]));
        assert_eq!(report["questions"][0]["winners"], json!(["Zoë Ng"]));
    }

    // The quoted ballot does not hide that the new one is damaged, and a pile is refused whole.
    dir.write("in/reply", quoting(&new[..9000], &old));
    (3..10).for_each(|n| {
        _ = vote(
            &dir,
            1,
            &n.to_string(),
            &format!("--abstain --revision {n}"),
        )
    });
    dir.ok("cat ballots/? ballots/new > eight; cat ballots/* > in/nine");
    dir.ok(&format!("{CLOSE} eight -o most"))
        .prints("8 ballots in the box");
    dir.ok(&format!("{COUNT} in"))
        .prints("in/reply: malformed")
        .prints("in/nine: too-large");
}

#[test]
fn a_mailbox_gives_the_box_of_its_ballots_in_one_run_or_in_shards() {
    let dir = created(OPEN);
    cast_all(&dir);
    let [a, b, c, d, e, f] =
        ["a", "b", "c", "d", "e", "f"].map(|name| dir.text(&format!("ballots/{name}")));
    let mails = [
        mail(&a, a.as_bytes()),
        mail("When does it close?", b"notes"),
        mail(&quoting(&b, &a), b""),
        mail("", c.as_bytes()),
        mail(&d, &dir.read("v-0001.pub")),
        mail(&e, b""),
    ];
    dir.write("in/inbox", mails.concat());
    dir.write(
        "in/f.eml",
        mail("", f.as_bytes()).split_once('\n').unwrap().1,
    );
    let whole = dir
        .ok(&format!("{CLOSE} in -o box --json"))
        .says("left out as holding no ballot: 1 mail")
        .never_shows("invalid")
        .never_shows("nia");
    assert_eq!(
        whole.json()["left_out"],
        json!([{"file": "in/inbox: mail 2", "reason": "no-ballot"}, {"file": "in/inbox: mail 3", "reason": "copy"}])
    );
    let merged = dir.ok(&format!(
        "{CLOSE} ballots -o clean -q; cmp box clean; rm box
        for i in 1 2 3; do {CLOSE} in --shard $i/3 --json > part-$i; done
        {CLOSE} --merge part-* -o box --json; cmp box clean"
    ));
    assert_eq!(unmarked(&merged.out), whole.out);
    dir.ok("cat part-*; test $(grep -l in/inbox part-* | wc -l) -gt 1")
        .never_shows("nia");
    dir.ok(&format!("{COUNT} in/inbox"))
        .prints("2 counted, 1 superseded");

    // A mail that arrives between two shards is not lost between them.
    dir.write("in/inbox", mails.concat() + &mail(&f, b""));
    dir.ok(&format!("{CLOSE} in --shard 3/3 --json > part-3"));
    dir.refuses("bad-part", &format!("{CLOSE} --merge part-* -o late"));
}

#[test]
fn a_frozen_part_still_finds_its_ballots_in_their_mailbox() {
    let dir = Dir::copy_of(&in_repository("crates/ringseal-election/tests/frozen"));
    dir.ok("cd 2; ringseal election close -e ../1/sealed.election --merge close.part -o - | cmp - ../1/sealed.box");
}

#[test]
fn a_mailbox_larger_than_memory_is_streamed() {
    let dir = created(OPEN);
    vote(&dir, 1, "a", "--abstain");
    dir.write("inbox", mail("Hello", b""));
    for _ in 0..4 {
        dir.ok("printf '\\nFrom - Tue Mar  2 10:00:00 2027\\nFrom: nia\\n\\n' >> inbox");
        dir.extend(
            "inbox",
            std::fs::metadata(dir.path("inbox")).unwrap().len() + (64 << 20),
        );
    }
    dir.write("last", format!("\n{}", mail("", &dir.read("ballots/a"))));
    dir.ok(&format!(
        "cat last >> inbox
        export RAYON_NUM_THREADS=1; {CAPPED} election close -e election inbox -o box"
    ))
    .prints("1 ballot in the box");
}

#[test]
fn a_piped_box_or_election_is_not_copied_beyond_what_its_header_allows() {
    let dir = created(OPEN);
    (1..=5).for_each(|voter| _ = vote(&dir, voter, &voter.to_string(), "--abstain"));
    dir.ok(&format!("{CLOSE} ballots -o box; {CREATE}.other"));
    assert!(dir.read("box").len() > 64 << 10);
    dir.ok(&format!("cat box | {COUNT} -")).prints("5 counted");
    for (start, command, words) in [
        (
            "head -c 10 box",
            "count -e election",
            "does not match its digest",
        ),
        ("head -c 10 election", "show", "does not match its digest"),
        ("cat box", "count -e election", "extra bytes"),
        ("cat box", "count -e election.other", "another election"),
        ("cat election", "show", "extra bytes"),
    ] {
        let endless = format!("({start}; cat /dev/zero) | ringseal election {command} -");
        dir.exits(2, &format!("ulimit -f 2048; {endless}"))
            .says(words);
    }
}

#[test]
fn a_box_is_never_dropped_for_a_ballot_beside_it_nor_closed_empty() {
    let dir = created(OPEN);
    dir.refuses(
        "no-ballots",
        &format!("echo hello > ballots/notes; {CLOSE} ballots -o box"),
    )
    .says("ballots/notes: malformed");
    assert!(!dir.exists("box"));
    vote(&dir, 1, "a", "--abstain");
    vote(&dir, 2, "late", "--abstain");
    dir.ok(&format!("{CLOSE} ballots/a -o box"));
    for command in [COUNT, &format!("{CLOSE} -o joined")] {
        for paths in ["box ballots/late", "ballots box"] {
            assert_eq!(
                dir.refuses("usage", &format!("{command} {paths}")).json()["file"],
                "box"
            );
        }
    }
    // A voter who sends a box stops nothing.
    dir.ok(&format!("cp box ballots; {COUNT} ballots"))
        .prints("2 counted");
}

#[test]
#[ignore = "needs strace"]
fn no_failed_stat_drops_a_folder_or_a_file() {
    let dir = created(OPEN);
    vote(&dir, 1, "a", "--abstain");
    vote(&dir, 2, "b", "--abstain");
    dir.ok("mkdir sigs pair; mv ballots/b loose; printf yes > pair/yes
        sign() { ringseal sign -r rings/light.ring --scope s pair/yes \"$@\"; }
        sign -k v-0001.key --attach -o sigs/1; sign -k v-0002.key");
    for command in [
        &format!("{CLOSE} ballots loose -o box --force"),
        &format!("{COUNT} ballots"),
        "ringseal tally -r rings/light.ring --scope s sigs pair/yes",
    ] {
        let expected = dir.ok(command).out;
        let mut refusals = 0;
        for nth in 1.. {
            let inject = format!("-e trace=statx -e inject=statx:error=EIO:when={nth}");
            let run = dir.run(&format!("strace -f -o trace {inject} {command}"));
            if !dir.text("trace").contains("INJECTED") {
                break;
            }
            refusals += usize::from(run.code == Some(2));
            assert!(run.code == Some(2) || run.out == expected, "{run:#?}");
        }
        assert!(refusals > 0);
    }
}

#[test]
fn a_box_that_changed_after_its_release_is_not_counted() {
    let dir = of_version_one();
    dir.ok(&format!(
        "cp ann.trustee.key cat.trustee.key; {CLOSE} ballots -o box; {} -o ann; {} -o ben
        rm ballots/b; {CLOSE} ballots -o fewer",
        release("ann", "box"),
        release("ben", "box")
    ));
    let count = |rest: &str| format!("{COUNT} --release ann --release ben {rest}");
    dir.refuses("too-few-releases", &count("fewer"))
        .prints("released another box");
    let pinned = format!("fewer --box-digest {}", dir.fact("box", "box"));
    dir.refuses("box-digest", &count(&pinned));
    dir.refuses("box-digest", &format!("{} -o cat", release("cat", &pinned)));

    // The keeper has a copy of a key release the other box, and one release is cut off.
    dir.ok(&release("cat", "fewer -o other"));
    dir.ok("head -n 9 ann > cut");
    let report = dir.ok(&count("box --release cut --release other --json"));
    assert_eq!(
        column(&report.json()["warnings"], "warning"),
        json!(["bad-release", "two-boxes"])
    );
    dir.refuses("not-found", &count("box --release absent"));

    let mut damaged = dir.read("box");
    *damaged.last_mut().unwrap() ^= 1;
    dir.write("damaged", damaged);
    for command in [count("damaged"), release("ann", "damaged -o cat")] {
        assert_eq!(dir.refuses("malformed", &command).json()["file"], "damaged");
    }
    assert!(!dir.exists("cat"));
}

#[test]
fn shards_give_the_box_and_the_reports_of_one_run() {
    let dir = created(OPEN);
    cast_all(&dir);
    // A copy with another proof, which may fall in another shard than its original.
    vote(&dir, 2, "g", "--answer chair=Ada");
    dir.write("ballots/junk", "junk");
    // With nine shards, some are empty.
    for shards in [3, 9] {
        dir.ok(&format!(
            "rm -rf run; mkdir run
            in_shards() {{ for i in $(seq {shards}); do \"$@\" --shard $i/{shards} --json > run/part-$i; done; }}
            {CLOSE} ballots -o run/box --json > run/whole.json; mv run/box run/whole.box
            in_shards {CLOSE} ballots
            {CLOSE} --merge run/part-* -o run/box --json > run/merged.json
            cmp run/whole.box run/box

            in_shards {COUNT} run/box
            {COUNT} run/box --html run/whole.html --blt run/whole > run/whole.out
            {COUNT} run/box --json > run/whole.count
            {COUNT} --merge $(ls -r run/part-*) --html run/merged.html --blt run/merged > run/merged.out
            {COUNT} --merge run/part-* --json > run/merged.count
            cmp run/whole/board.blt run/merged/board.blt",
        ));
        for form in ["json", "out", "html", "count"] {
            let [whole, merged] =
                ["whole", "merged"].map(|run| dir.text(&format!("run/{run}.{form}")));
            assert_eq!(unmarked(&merged), whole);
        }
        assert!(
            dir.text("run/merged.out")
                .contains("3 counted, 1 superseded")
        );
    }
    dir.refuses("bad-part", &format!("{COUNT} --merge run/part-[1-8]"))
        .prints("shard 9/9 is missing");
    dir.refuses(
        "bad-part",
        &format!("{COUNT} --merge run/part-* run/part-1"),
    );
}
