//! Secret ballots: from the close, through the trustees' steps, to the count.
//!
//! No trustee acts before the close and nobody votes after it. So the library, which takes any time,
//! makes an election that has closed, and the guides run a whole one under a clock that is set.

use ringseal_core::{Ring, SecretKey};
use ringseal_election::{Description, Time, Trustee};

use super::*;
use crate::terminal::converse;

/// Voter 1 has changed her mind, and voter 5 has not voted. The box is `0`.
fn closed() -> Dir {
    let dir = with_keys();
    let description = with_trustees(&dir, "2020-03-01T18:00:00Z");
    let morning = |minute: usize| {
        format!("2020-02-27T09:0{minute}:00Z")
            .parse::<Time>()
            .unwrap()
    };
    let rings = ["light", "heavy"]
        .map(|name| Ring::from_bytes(&dir.read(&format!("rings/{name}.ring"))).unwrap());
    let trustees = ["ann", "ben", "cat"]
        .map(|name| Trustee::from_bytes(&dir.read(&format!("{name}.trustee.pub"))).unwrap());
    let description = Description::from_bytes(description.as_bytes()).unwrap();
    let election = description
        .create(rings.into(), trustees.into(), morning(0))
        .unwrap();
    let votes = [
        (1, "#2", ""),
        (1, "Ada", "Di"),
        (2, "Ada", ""),
        (3, "", "Bo>Cy"),
        (4, "#2", "Cy>Bo"),
    ];
    for (minute, (voter, chair, board)) in votes.into_iter().enumerate() {
        let key = SecretKey::from_bytes(&dir.read(&format!("v-000{voter}.key"))).unwrap();
        let answers = election
            .answers([("chair", chair), ("board", board)])
            .unwrap();
        let ballot = election
            .vote(&key, &answers, None, morning(minute))
            .unwrap();
        dir.write(&format!("ballots/{minute}"), ballot.to_bytes().unwrap());
    }
    dir.write("election", election.to_bytes().unwrap());
    dir.write("digest", election.digest().to_string());
    dir.write("passphrase", "unused");
    dir.ok(&format!("{CLOSE} ballots -o 0"))
        .prints("Next, trustee \"ann\" must shuffle");
    dir
}

/// `what` is `shuffle` or `skip NAME`.
fn step(what: &str, trustee: &str, from: &str, to: &str) -> String {
    release(trustee, &format!("{from} -o {to}")).replace(" release ", &format!(" {what} "))
}

fn follow(voter: u8, ballot_box: &str) -> String {
    format!(
        "ringseal election receipt -e election {ballot_box} {} -k v-000{voter}.key",
        pinned_box(ballot_box)
    )
}

#[test]
fn a_box_goes_from_trustee_to_trustee_and_is_counted_whole_or_in_shards() {
    let dir = closed();
    dir.refuses("closed", &vote_command(5, "--abstain -o late"));
    dir.refuses("not-due", &step("shuffle", "ben", "0", "1"))
        .prints("must shuffle");
    dir.refuses("not-due", &release("ann", "0 -o ann"));
    let first = dir
        .ok(&format!("{} --json", step("shuffle", "ann", "0", "1")))
        .json();
    assert_eq!(first["next"], json!({"step": "shuffle", "trustee": "ben"}));
    assert_eq!(
        first["turnout"][1],
        json!({"ring": 2, "members": 2, "ballots": 1, "left": 1})
    );
    dir.ok(&format!(
        "{CLOSE} ballots/[12] -o fewer; {} | cmp - 1",
        step("shuffle", "ann", "0", "-")
    ));
    dir.refuses("released-key", &step("shuffle", "ann", "fewer", "other"));
    dir.ok(&follow(1, "1"))
        .prints("so far")
        .never_shows("counts");
    dir.ok(&format!(
        "cat 1 | {}",
        step("shuffle", "ben", "1", "2").replace(" 1 -o", " - -o")
    ))
    .prints("ring 1: 3 of 3 members have voted");
    let also_closed = format!(
        "{} {}",
        step("shuffle", "cat", "2", "3"),
        pinned_box("fewer")
    );
    dir.refuses("box-digest", &also_closed);
    dir.ok(&also_closed.replace("fewer", "0"));
    dir.ok("ringseal election show 3")
        .prints("trustee \"cat\" shuffled 4 votes")
        .prints("must release it");

    dir.ok(&follow(1, "3"))
        .prints("your ballot of 27 February 2020, 09:01:00 UTC counts");
    dir.exits(1, &format!("{} --complaint mine", follow(5, "3")))
        .prints("no ballot of yours");
    dir.refuses("not-member", &follow(6, "3"))
        .never_shows("v-0006");
    dir.refuses("missing-papers", &release("ann", "3 -o ann --missing 1"));
    let (code, shown) = converse(
        &dir,
        &release("ann", "3 -o ann"),
        &[("Go on? [y/N] ", "n\n")],
    );
    assert!(
        code == Some(2) && shown.contains("3 of 3 members") && shown.contains("gives away"),
        "{shown}"
    );
    assert!(!dir.exists("ann") && !dir.exists("mine"));

    let count = format!("{COUNT} 3 --release ann --release cat --json");
    dir.ok(&format!(
        "{}; {}; {count} --csv sheets > whole
        for i in 1 2 3; do {CLOSE} ballots --shard $i/3 --json > close-$i; {count} --shard $i/3 > count-$i; done
        {CLOSE} --merge close-* -o merged; cmp merged 0
        {COUNT} --merge count-* --json | sed 's/\"merged\":true,//' | cmp - whole",
        release("ann", "3 -o ann"),
        release("cat", "3 -o cat")
    ));
    let report = dir.json("whole");
    assert_eq!(
        fields(&report, "counted superseded missing members quorum_met"),
        json!([4, 1, 0, 5, true])
    );
    assert_eq!(
        column(&report["questions"], "winners"),
        json!([["Zoë Ng"], ["Cy"]])
    );
    assert!(
        dir.text("sheets/board.csv")
            .ends_with("\"Cy > Bo\",3\r\n\"Di\",1\r\n")
    );
    let without = dir.ok(&format!("{count} --withdraw board=Cy")).json();
    assert_eq!(
        fields(&without["questions"][1], "winners withdrawn"),
        json!([["Bo"], ["Cy"]])
    );
}

#[test]
fn two_trustees_skip_the_third() {
    let dir = closed();
    let next = |command: String| dir.ok(&format!("{command} --json")).json()["next"]["step"].take();
    let due = [
        step("shuffle", "ann", "0", "1"),
        step("skip Ben", "cat", "1", "2"),
        step("skip ben", "ann", "2", "3"),
        step("skip ben", "ann", "3", "4"),
        step("skip ben", "cat", "4", "5"),
        step("shuffle", "cat", "5", "6"),
    ];
    assert_eq!(
        json!(due.map(next)),
        json!([
            "shuffle",
            "skip",
            "give-keys",
            "give-keys",
            "shuffle",
            "release"
        ])
    );
    let shown = dir.ok("ringseal election show -e election 6 --json").json();
    assert_eq!(
        column(&shown["steps"], "step"),
        json!(["shuffle", "skip", "give-keys", "shuffle"])
    );
    dir.refuses("not-due", &release("ben", "6 -o ben"));
    dir.ok(&format!(
        "{}; {}",
        release("ann", "6 -o ann"),
        release("cat", "6 -o cat")
    ));
    dir.ok(&format!("{COUNT} 6 --release ann --release cat"))
        .prints("Trustee ben was skipped")
        .prints("4 counted");
}

#[test]
fn before_the_close_a_voter_needs_no_revision_and_no_trustee_acts() {
    let dir = with_keys();
    dir.write("e.toml", with_trustees(&dir, FAR_AHEAD));
    dir.write("passphrase", "unused");
    let created = dir.ok(&format!("{CREATE} --json")).json();
    dir.write("digest", created["election"].as_str().unwrap());
    assert_eq!(
        fields(&created, "sealed shuffled threshold closes"),
        json!([true, true, 2, FAR_AHEAD])
    );
    assert_eq!(dir.mode("ann.trustee.key"), 0o600);
    assert_eq!(
        created["trustees"][1]["fingerprint"],
        dir.fact("ben.trustee.pub", "fingerprint")
    );
    let roll = dir
        .ok("ringseal election show election --voters --json")
        .json();
    assert_eq!(
        roll["roll"][3],
        json!({"ring": 2, "name": "v-0004", "fingerprint": dir.fact("v-0004.pub", "fingerprint")})
    );

    dir.refuses(
        "usage",
        &vote_command(1, "--abstain --revision 2 -o ballots/a"),
    );
    dir.ok(&vote_command(1, "--abstain -o ballots/a"))
        .prints("from your own address");
    assert!(!dir.exists("v-0001.key.votes") && dir.read("ballots/a").len() < 70_000);
    dir.refuses("not-closed", &format!("{CLOSE} ballots -o 0"));
    dir.ok(&format!("{CLOSE} ballots -o 0 --early"));
    let before = dir.read("ann.trustee.key");
    for what in ["shuffle", "skip ben", "release"] {
        dir.refuses("not-closed", &step(what, "ann", "0", "1"));
    }
    assert_eq!(dir.read("ann.trustee.key"), before);
}

#[test]
fn a_voter_proves_a_loss_and_then_nobody_releases_but_a_count_still_stands() {
    let dir = Dir::copy_of(&in_repository(
        "crates/ringseal-election/tests/frozen/shuffled",
    ));
    dir.write("digest", dir.fact("election", "election"));
    dir.ok("mv voter.key v-0001.key");
    let lost = follow(1, "cheated.box");
    dir.exits(1, &lost)
        .prints("trustee \"cat\" dropped")
        .prints("even mentioning a loss");
    dir.exits(1, &format!("{lost} --complaint mine; "));
    assert_eq!(dir.read("mine"), dir.read("true.complaint"));

    let release = release("ann", "cheated.box -o ann");
    dir.refuses("missing-papers", &release);
    dir.refuses(
        "true-complaint",
        &format!("{release} --missing 1 --complaint mine"),
    )
    .prints("cat");
    dir.ok(&format!("{release} --missing 1"));
    let count =
        format!("{COUNT} cheated.box --release ann --release cheated.release --complaint mine");
    let report = dir.ok(&format!("{count} --json")).json();
    assert_eq!(fields(&report, "missing lost_by"), json!([1, ["cat"]]));
    dir.refuses("usage", &format!("{count} --shard 1/1"));
}
