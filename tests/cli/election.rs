//! `ringseal election` and `ringseal vote`. Those who forge a file are played in the crate's own tests.

mod closing;
mod outputs;
mod reports;
mod revisions;
mod shuffles;
mod trustees;
mod voting;

use serde_json::{Value, json};

use crate::{harness::*, shards::unmarked};

const OPEN: &str = r#"title = "Board 2027"
ballots = "open"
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
const FAR_AHEAD: &str = "2999-01-01T00:00:00Z";
const PINNED: &str = "-e election --election-digest $(cat digest)";
const CREATE: &str = "ringseal election create e.toml -o election";
const CLOSE: &str = "ringseal election close -e election";
const COUNT: &str = "ringseal election count -e election";

/// Voters 1 to 3 have weight 1, voters 4 and 5 have weight 3, and the sixth key is no voter's.
fn with_keys() -> Dir {
    let dir = Dir::empty();
    dir.ok("mkdir rings ballots; ringseal keygen v --count 6
        ringseal ring build v-000[123].pub -o rings/light.ring
        ringseal ring build v-000[45].pub -o rings/heavy.ring");
    dir
}

/// Makes the keys of ann, ben and cat, and gives the description of an election that has them.
fn with_trustees(dir: &Dir, closes: &str) -> String {
    dir.ok(&format!(
        "for name in ann ben cat; do {} ; done",
        trustee("$name", closes)
    ));
    OPEN.replace("ballots = \"open\"", &format!("closes = {closes}")) + TRUSTEES
}

fn trustee(name: &str, closes: &str) -> String {
    format!("ringseal election trustee {name} --title 'Board 2027' --closes {closes}")
}

/// The frozen election of version 1, which is sealed and not shuffled. It has voter 3, the trustees
/// ann and ben, and the ballots `a` and `b`.
fn of_version_one() -> Dir {
    let dir = Dir::copy_of(&in_repository("crates/ringseal-election/tests/frozen/1"));
    dir.ok(
        "mv sealed.election election; mv voter-0003.key v-0003.key; rm *.release *.box
        cd ballots; mv sealed-1 a; mv sealed-3 b; rm open-*",
    );
    dir.write("digest", dir.fact("election", "election"));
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
    format!(
        "ringseal election release -k {trustee}.trustee.key --passphrase-file passphrase {PINNED} {pin} {rest}"
    )
}

fn pinned_box(name: &str) -> String {
    format!("--box-digest $(ringseal inspect --json {name} | sed 's/.*\"box\":\"//; s/\".*//')")
}

fn fields(object: &Value, names: &str) -> Value {
    names.split(' ').map(|name| object[name].clone()).collect()
}

#[test]
fn an_open_election_runs_from_its_description_to_its_count() {
    let dir = created(OPEN);
    let shown = dir.ok("ringseal election show election --json").json();
    assert_eq!(
        fields(&shown, "election title voters sealed threshold"),
        json!([dir.text("digest"), "Board 2027", 5, false, null])
    );

    let [a, b, c, ..] = cast_all(&dir);
    assert_eq!(dir.read("ballots/a").len(), dir.read("ballots/b").len());
    assert_eq!(dir.fact("ballots/b", "receipt"), b);
    let closed = dir.ok(&format!("{CLOSE} ballots -o box --json")).json();
    assert_eq!(
        fields(&closed, "file ballots left_out"),
        json!(["box", 6, []])
    );
    for (asked, code, status) in [
        (b, 0, "stands"),
        (a, 1, "superseded"),
        (c, 1, "conflict"),
        ("0".repeat(64), 1, "missing"),
        ("-k v-0001.key".into(), 0, "stands"),
        ("-k v-0002.key".into(), 1, "conflict"),
        ("-k v-0005.key".into(), 1, "missing"),
    ] {
        let pin = pinned_box("box");
        let command = format!("ringseal election receipt -e election box {pin} {asked} --json");
        assert_eq!(dir.exits(code, &command).json()["status"], status);
    }

    let report = dir.ok(&format!("{COUNT} box --json")).json();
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
fn an_election_of_version_one_is_still_voted_in_closed_released_and_counted() {
    let dir = of_version_one();
    let answers = "--answer chair=Ada --answer sites= --answer motion= --answer board=";
    dir.ok(&vote_command(
        3,
        &format!("{answers} --revision 3 -o ballots/c"),
    ));
    dir.refuses("usage", &format!("{COUNT} ballots"));
    let closed = dir.ok(&format!("{CLOSE} ballots -o box --json")).json();
    dir.refuses(
        "usage",
        &release("ann", "box -o next").replace(" release ", " shuffle "),
    );
    for name in ["ann", "ben"] {
        let released = dir.ok(&format!("{} -o {name} --json", release(name, "box")));
        assert_eq!(released.json()["box"], closed["box"]);
    }
    for too_few in ["", "--release ann", "--release ann --release ann"] {
        dir.refuses("too-few-releases", &format!("{COUNT} box {too_few}"));
    }
    let report = dir
        .ok(&format!("{COUNT} box --release ann --release ben --json"))
        .json();
    assert_eq!(fields(&report, "counted superseded"), json!([2, 1]));
    assert_eq!(report["questions"][0]["totals"], json!({"Ada": 4, "Bo": 0}));

    // With nine shards, some are empty.
    let count = format!("{COUNT} box --release ann --release ben");
    let outputs = |run: &str| format!("--html {run}.html --blt {run} --force > {run}.out");
    dir.ok(&format!(
        "{count} {}; {count} --json > whole.json",
        outputs("whole")
    ));
    for shards in [3, 9] {
        dir.ok(&format!(
            "for i in $(seq {shards}); do {count} --shard $i/{shards} --json > part-$i; done
            {COUNT} --merge $(ls -r part-*) {}; {COUNT} --merge part-* --json > merged.json",
            outputs("merged")
        ));
        for end in [".json", ".out", ".html"] {
            let [whole, merged] = ["whole", "merged"].map(|run| dir.text(&format!("{run}{end}")));
            assert_eq!(unmarked(&merged), whole);
        }
        assert_eq!(dir.text("merged/board.blt"), dir.text("whole/board.blt"));
    }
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
    let sealed = with_trustees(&dir, FAR_AHEAD);
    dir.ok(&format!(
        "{}; {}; mkdir other; {}; {}",
        trustee("old", FAR_AHEAD).replace("2027", "2026"),
        trustee("rehearsed", "2020-01-01T00:00:00Z"),
        trustee("other/Ann", FAR_AHEAD),
        trustee("\u{430}nn", FAR_AHEAD)
    ));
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
        (
            "cat.",
            "rehearsed.",
            "bad-election",
            "closes at 2020-01-01T00:00:00Z",
        ),
        (
            "2999",
            "2020",
            "bad-election",
            "line 2: the closing time has passed",
        ),
        ("cat.", "old.", "bad-election", "made for \"Board 2026\""),
        (
            "cat.trustee.pub",
            "cat.trustee.key",
            "wrong-kind",
            "line 21",
        ),
    ] {
        dir.write("e.toml", sealed.replace(right, wrong));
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
    dir.ok("ringseal keygen -q v --count 1560; printf '%s\\n' \"title = 'T'\" \"ballots = 'open'\" > e.toml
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
    let dir = of_version_one();
    dir.ok(&format!(
        "{CLOSE} ballots -o box; {} -o ann; {} -o ben
        mkdir next next/rings; cd next; ringseal keygen v --count 4; {}
        ringseal ring build v-000[12].pub -o rings/light.ring; ringseal ring build v-000[34].pub -o rings/heavy.ring",
        release("ann", "box"),
        release("ben", "box"),
        trustee("new", FAR_AHEAD)
    ));
    let one_trustee =
        format!("closes = {FAR_AHEAD}\ntrustees = {{ keys = ['new.trustee.pub'], threshold = 1 }}");
    dir.write(
        "next/e.toml",
        OPEN.replace("ballots = \"open\"", &one_trustee),
    );
    dir.write("mine", "mine");
    for (command, input) in [
        (
            "ringseal election create next/e.toml -o".into(),
            "next/new.trustee.pub",
        ),
        (vote_command(3, "--abstain -o"), "v-0003.key"),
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
    dir.refuses("exists", &trustee("ann", FAR_AHEAD));
}
