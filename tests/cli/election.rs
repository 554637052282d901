//! `ringseal election` and `ringseal vote`. Those who forge a file are played in the crate's own tests.

mod closing;
mod outputs;
mod reports;
mod revisions;
mod trustees;
mod voting;

use serde_json::{Value, json};

use crate::harness::*;

const OPEN: &str = r#"title = "Board 2027"

[[voters]]
ring = "rings/light.ring"

[[voters]]
ring = "rings/heavy.ring"
weight = 3

[[question]]
id = "chair"
method = "choice"
options = ["Ada", "Zoë Ng"]

[[question]]
id = "board"
method = "stv"
options = ["Bo", "Cy", "Di"]
"#;
const TRUSTEES: &str = r#"
[trustees]
keys = ["ann.trustee.pub", "ben.trustee.pub", "cat.trustee.pub"]
threshold = 2
"#;
const PINNED: &str = "-e election --election-digest $(cat digest)";
const CREATE: &str = "ringseal election create e.toml -o election";
const CLOSE: &str = "ringseal election close -e election";
const COUNT: &str = "ringseal election count -e election";

/// Voters 1 to 3 have weight 1, voters 4 and 5 have weight 3, and the sixth key is no voter's.
fn with_keys() -> Dir {
    let dir = Dir::empty();
    dir.ok("mkdir rings ballots; ringseal keygen v --count 6
        ringseal ring build v-000[123].pub -o rings/light.ring
        ringseal ring build v-000[45].pub -o rings/heavy.ring
        for name in ann ben cat; do ringseal election trustee $name --title 'Board 2027'; done");
    dir
}

fn created(description: &str) -> Dir {
    let dir = with_keys();
    dir.write("e.toml", description);
    let created = dir.ok(&format!("{CREATE} --json")).json();
    dir.write("digest", created["election"].as_str().unwrap());
    dir
}

fn vote_command(voter: u8, flags: &str) -> String {
    format!("ringseal vote -k v-000{voter}.key {PINNED} {flags}")
}

/// Writes `ballots/NAME`, and returns its receipt. It abstains where `flags` answer only one of
/// `OPEN`'s questions, and votes as on a new machine, which has no record of earlier revisions.
fn vote(dir: &Dir, voter: u8, name: &str, flags: &str) -> String {
    let rest = match ["chair=", "board="].map(|id| flags.to_lowercase().contains(id)) {
        _ if !dir.text("e.toml").starts_with(OPEN) => "",
        [true, false] => "--answer board=",
        [false, true] => "--answer chair=",
        _ => "",
    };
    let command = vote_command(voter, &format!("{flags} {rest} -o ballots/{name} --json"));
    let command = format!("rm -f v-000{voter}.key.votes; {command}");
    let voted = dir.ok(&command).json();
    voted["receipt"].as_str().unwrap().into()
}

/// Voter 1 changes her mind, and voter 2 votes twice. Returns the receipts of `a` to `f`.
fn cast_all(dir: &Dir) -> [String; 6] {
    [
        (1, "a", "--answer 'chair=#2'"),
        (1, "b", "--answer chair=Ada --answer board=Di --revision 2"),
        (2, "c", "--answer chair=Ada"),
        (2, "d", "--answer 'chair=#2'"),
        (3, "e", "--answer chair=Ada --answer 'board=Bo>Cy'"),
        (4, "f", "--answer 'chair=#2' --answer 'board=Cy>Bo'"),
    ]
    .map(|(voter, name, flags)| vote(dir, voter, name, flags))
}

/// `rest` starts with the box's name, and pins the box unless it has a `--box-digest` of its own.
fn release(trustee: &str, rest: &str) -> String {
    let pin = match rest.contains("--box-digest") {
        true => String::new(),
        false => pinned_box(rest.split(' ').next().unwrap()),
    };
    format!("ringseal election release -k {trustee}.trustee.key {PINNED} {pin} {rest}")
}

fn pinned_box(name: &str) -> String {
    format!("--box-digest $(ringseal inspect --json {name} | sed 's/.*\"box\":\"//; s/\".*//')")
}

fn fields(object: &Value, names: &str) -> Value {
    names.split(' ').map(|name| object[name].clone()).collect()
}

#[test]
fn a_sealed_election_runs_from_its_description_to_its_count() {
    let dir = created(&format!("{OPEN}{TRUSTEES}"));
    let shown = dir.ok("ringseal election show election --json").json();
    assert_eq!(
        fields(&shown, "election title voters sealed threshold"),
        json!([dir.text("digest"), "Board 2027", 5, true, 2])
    );
    assert_eq!(dir.mode("ann.trustee.key"), 0o600);
    assert_eq!(
        shown["trustees"][1]["fingerprint"],
        dir.fact("ben.trustee.pub", "fingerprint")
    );

    let [a, b, c, ..] = cast_all(&dir);
    assert_eq!(dir.read("ballots/a").len(), dir.read("ballots/b").len());
    assert_eq!(dir.fact("ballots/b", "receipt"), b);
    dir.refuses("usage", &format!("{COUNT} ballots"));
    let closed = dir.ok(&format!("{CLOSE} ballots -o box --json")).json();
    assert_eq!(
        fields(&closed, "file ballots left_out"),
        json!(["box", 6, []])
    );
    for (receipt, code, status) in [
        (b, 0, "stands"),
        (a, 1, "superseded"),
        (c, 1, "conflict"),
        ("0".repeat(64), 1, "missing"),
    ] {
        let pin = pinned_box("box");
        let command = format!("ringseal election receipt -e election box {pin} {receipt} --json");
        assert_eq!(dir.exits(code, &command).json()["status"], status);
    }

    for name in ["ann", "ben", "cat"] {
        let released = dir.ok(&format!("{} -o {name} --json", release(name, "box")));
        assert_eq!(released.json()["box"], closed["box"]);
    }
    for too_few in ["", "--release ann", "--release ann --release ann"] {
        dir.refuses("too-few-releases", &format!("{COUNT} box {too_few}"));
    }
    let [report, other] = ["--release ann --release ben", "--release cat --release ann"]
        .map(|releases| dir.ok(&format!("{COUNT} box {releases} --json")).json());
    assert_eq!(report, other);
    assert_eq!(
        fields(&report, "box counted superseded conflicts spoiled invalid"),
        json!([closed["box"], 3, 1, 1, 0, 0])
    );
    assert_eq!(
        fields(&report["questions"][0], "winners totals"),
        json!([["Zoë Ng"], {"Ada": 2, "Zoë Ng": 3}])
    );
    assert_eq!(
        fields(&report["questions"][1], "winners quota"),
        json!([["Cy"], 3])
    );
}

#[test]
fn a_description_saved_on_windows_makes_the_same_election() {
    let dir = created(OPEN);
    let terms = |file: &str| {
        let shown = dir.ok(&format!("ringseal election show {file} --json"));
        fields(&shown.json(), "title rings questions")
    };
    let text = OPEN.replace("\"rings/", "'..\\rings\\");
    let text = format!("\u{feff}{}", text.replace(".ring\"", ".ring'")).replace('\n', "\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        dir.write("My Documents/e.toml", bytes);
        dir.ok("ringseal election create 'My Documents/e.toml' -o again --force");
        assert_eq!(terms("again"), terms("election"));
    }
    let ansi: Vec<_> = OPEN.chars().map(|c| c as u8).collect();
    dir.write("e.toml", ansi);
    dir.exits(2, &format!("{CREATE} --force"))
        .says("line 13")
        .says("save it as UTF-8");
}

#[test]
fn a_mistake_names_its_file_and_line_and_nothing_is_written() {
    let dir = with_keys();
    dir.ok("ringseal election trustee old --title 'Board 2026'
        mkdir other; ringseal election trustee other/Ann --title 'Board 2027'
        ringseal election trustee \u{430}nn --title 'Board 2027'");
    for (right, wrong, error, words) in [
        ("\"stv\"", "\"borda\"", "bad-election", "line 17: "),
        ("\"Di\"", "\" c Y\"", "bad-election", "line 18: the options"),
        ("heavy.ring", "absent", "not-found", "line 7: rings/absent"),
        ("heavy", "light", "bad-election", "line 7: the key of \"v-"),
        ("cat.", "ann.", "bad-election", "line 21: trustee 3"),
        (
            "cat.",
            "other/Ann.",
            "bad-election",
            "#3 \"Ann\" cannot be told apart",
        ),
        (
            "cat.",
            "\u{430}nn.",
            "bad-election",
            "line 21: trustees #1 \"ann\" and #3",
        ),
        (
            "threshold = 2",
            "threshold = 1",
            "bad-election",
            "line 22: a threshold of 1 among 3",
        ),
        (
            "Zoë Ng",
            "\u{410}da",
            "bad-election",
            "(one has U+0041, the other U+0410)",
        ),
        (
            "s/heavy",
            "s\\team",
            "bad-election",
            "line 7: between double quotation marks",
        ),
        ("cat.", "old.", "bad-election", "made for \"Board 2026\""),
        (
            "cat.trustee.pub",
            "cat.trustee.key",
            "wrong-kind",
            "line 21",
        ),
    ] {
        dir.write("e.toml", format!("{OPEN}{TRUSTEES}").replace(right, wrong));
        let refusal = dir.refuses(error, CREATE).json();
        let detail = refusal["detail"].as_str().unwrap();
        assert!(
            refusal["file"] == "e.toml" && detail.contains(words),
            "{refusal}"
        );
        assert!(!dir.exists("election"));
    }
}

#[test]
fn a_path_that_looks_right_and_is_not_has_its_cause_named() {
    let dir = with_keys();
    dir.write("e.toml", OPEN.replace("heavy.ring", "heavy.ring\u{200b}"));
    dir.exits(2, CREATE)
        .says("the path has a zero-width character, U+200B");
}

#[test]
fn several_keys_under_one_name_need_a_flag() {
    let dir = with_keys();
    dir.write("e.toml", OPEN);
    dir.ok("ringseal convert rings/heavy.ring --format json -o heavy.json");
    dir.edit("heavy.json", "rings/heavy.ring", |ring| {
        ring["members"][1]["name"] = ring["members"][0]["name"].clone();
    });
    dir.refuses("several-keys", CREATE)
        .prints("rings/heavy.ring");
    dir.ok(&format!("{CREATE} --allow-several-keys"));
}

#[test]
fn many_rings_need_no_descriptor_each() {
    let dir = Dir::empty();
    // Only a ring of over 64 KiB stays in its file.
    dir.ok("ringseal keygen -q v --count 1560; echo \"title = 'T'\" > e.toml
        question=\"{ id = 'q', method = 'choice', options = ['a', 'b'] }\"; echo \"question = [$question]\" >> e.toml
        for n in $(seq 12); do
            ringseal ring build -q $(ls v-*.pub | head -n $((130 * n)) | tail -n 130) -o $n.ring
            printf '[[voters]]\\nring = \"%s.ring\"\\n' $n >> e.toml
        done");
    let created = dir.ok(&format!("ulimit -n 14; {CREATE} --json")).json();
    dir.write("digest", created["election"].as_str().unwrap());
    let voted = dir.ok(&format!(
        "ringseal vote -k v-1560.key {PINNED} --answer q=a -o a --json"
    ));
    assert_eq!(fields(&voted.json(), "ring members"), json!([12, 130]));
}

#[test]
fn no_command_replaces_a_file_unasked_or_one_of_its_inputs() {
    let dir = created(&format!("{OPEN}{TRUSTEES}"));
    vote(&dir, 1, "a", "--abstain");
    dir.ok(&format!(
        "{CLOSE} ballots -o box; {} -o ann; {} -o ben; ringseal election trustee new --title 'Board 2027'
        mkdir next; cp -R rings new.trustee.pub next",
        release("ann", "box"),
        release("ben", "box")
    ));
    let one_trustee = "[trustees]\nkeys = ['new.trustee.pub']\nthreshold = 1";
    dir.write("next/e.toml", format!("{OPEN}{one_trustee}"));
    dir.write("mine", "mine");
    for (command, input) in [
        (
            "ringseal election create next/e.toml -o".into(),
            "next/new.trustee.pub",
        ),
        (vote_command(1, "--abstain -o"), "v-0001.key"),
        (format!("{CLOSE} ballots -o"), "election"),
        (format!("{CLOSE} ballots -o"), "ballots/a"),
        (release("ann", "box -o"), "ann.trustee.key"),
        (
            format!("{COUNT} box --release ann --release ben --html"),
            "ben",
        ),
    ] {
        let before = dir.read(input);
        dir.refuses("exists", &format!("{command} mine"));
        dir.refuses("output-is-input", &format!("{command} {input} --force"));
        assert!(dir.read(input) == before && dir.text("mine") == "mine");
    }
    dir.refuses("exists", "ringseal election trustee ann --title Other");
}
