//! Prepared rings, and preparers who cheat.

use crate::{harness::*, tally::totals};

const PREPARED: [&str; 2] = ["dory", "dualdory"];
const PREPARE: &str = "ringseal ring prepare team.ring -o ready";

/// The flag that trusts the ring which `command` writes.
fn trust(dir: &Dir, command: &str) -> String {
    let json = dir.ok(&format!("{command} --json")).json();
    format!(
        "--prepared-digest {}",
        json["prepared_digest"].as_str().unwrap()
    )
}

/// A team, `ready` as its prepared ring, and the flag that trusts that.
fn prepared_team(scheme: &str) -> (Dir, String) {
    let dir = Dir::team_of(scheme);
    let trust = trust(&dir, PREPARE);
    (dir, trust)
}

#[test]
fn a_prepared_ring_serves_as_a_ring_under_either_digest_or_none() {
    for scheme in PREPARED {
        let dir = Dir::team_of(scheme);
        let pin = format!("--ring-digest {}", dir.fact("team.ring", "digest"));
        let trust = trust(&dir, &format!("{PREPARE} {pin}"));
        dir.ok(PREPARE).prints(&trust);
        dir.ok("ringseal convert ready --format json -o ready.json; ringseal convert ready.json --format binary -o - | cmp - ready");
        for ring in [
            "ready".into(),
            format!("ready {pin}"),
            format!("ready.json {trust} {pin}"),
        ] {
            dir.ok(&format!("ringseal sign -k bob.key -r {ring} doc --force; ringseal verify -r {ring} doc --strict; {VERIFY} doc"));
        }
        dir.refuses("ring-digest", &format!("{VERIFY} doc {trust}"));
    }
}

#[test]
fn adding_and_removing_prepare_again_and_print_the_new_digest() {
    for scheme in PREPARED {
        let (dir, three) = prepared_team(scheme);
        let four = trust(&dir, "ringseal ring add ready dave.pub -o four");
        dir.ok(&format!(
        "ringseal sign -k dave.key -r four {four} doc --force; ringseal verify -r four {four} doc"
    ));
        dir.refuses(
            "ring-digest",
            &format!("ringseal verify -r four {three} doc"),
        );
        assert_eq!(
            trust(&dir, "ringseal ring remove four dave -o again"),
            three
        );
        dir.ok("cmp again ready");
        assert_eq!(dir.fact("four", "prepared"), "true");
    }
}

#[test]
fn keys_that_were_replaced_are_noticed_unless_the_prepared_data_is_trusted() {
    for scheme in PREPARED {
        let (dir, trust) = prepared_team(scheme);
        dir.ok(
        &format!("ringseal keygen other --scheme {scheme} --count 3; ringseal ring build other-*.pub -o others"),
    );
        let (mut swapped, keys) = (dir.read("ready"), 48..48 + 3 * 48);
        swapped[keys.clone()].copy_from_slice(&dir.read("others")[keys]);
        dir.write("swapped", swapped);
        for command in [
            "verify doc",
            "link doc.sig doc.sig --allow-broken",
            "tally --link-by ring doc --allow-broken",
        ] {
            dir.refuses("bad-ring", &format!("ringseal {command} -r swapped"));
            // This reads no key, and answers for the ring that was prepared.
            dir.ok(&format!("ringseal {command} -r swapped {trust}"));
        }
        for command in [
            "sign -k bob.key doc -o out -r",
            "ring list",
            "ring prepare -o out",
        ] {
            dir.refuses("bad-ring", &format!("ringseal {command} swapped {trust}"));
        }
    }
}

#[test]
fn false_data_under_the_true_keys_and_digest_is_never_used() {
    let (dir, trust) = prepared_team("dory");
    dir.ok("ringseal convert ready --format json -o ready.json; ringseal ring add ready dave.pub -o four.json");
    // After its version, its size and the ring's digest comes the value that decides who can sign.
    let [ours, theirs] =
        ["ready.json", "four.json"].map(|ring| decode(&dir.json(ring)["prepared"]));
    dir.edit("ready.json", "false", |ring| {
        ring["prepared"] = encode(&[&ours[..34], &theirs[34..]].concat())
    });
    let pin = format!("--ring-digest {}", dir.fact("team.ring", "digest"));
    let tally = "tally --link-by ring doc";
    for command in [
        "verify doc",
        "sign -k bob.key doc -o bobs.sig",
        "claim make -k alice.key doc.sig --all-in-scope -o claim",
        "claim verify -p alice.pub -s doc.sig claim",
        tally,
    ] {
        dir.refuses(
            "ring-digest",
            &format!("ringseal {command} -r false {trust}"),
        );
        dir.ok(&format!("ringseal {command} -r false {pin}"));
    }
    let merged = dir.ok(&format!(
        "ringseal {tally} -r false --shard 1/2 --json > 1; ringseal {tally} -r ready {trust} --shard 2/2 --json > 2
        ringseal tally --merge 1 2 --json"
    ));
    assert_eq!(totals(&merged.json()), [1, 0, 1, 0, 1]);
    dir.ok("ringseal ring prepare false -o mended; cmp mended ready");
}

#[test]
fn the_prepared_digest_covers_the_size_of_the_crowd() {
    let (dir, trust) = prepared_team("dory");
    // Three members and four have the same prepared size, so only the header says which it is.
    let ready = dir.read("ready");
    let mut larger = [&ready[..48], &[0; 48], &ready[48..], &[0]].concat();
    larger[12] = 4;
    dir.write("larger", larger);
    dir.refuses(
        "ring-digest",
        &format!("ringseal verify doc -r larger {trust}"),
    );
    dir.refuses("bad-ring", "ringseal verify doc -r larger");
}

#[test]
fn a_frozen_prepared_ring_has_the_digest_that_the_format_defines() {
    for set in ["dory-1", "dualdory-1"] {
        let dir = Dir::copy_of(&in_repository(&format!("tests/frozen/{set}")));
        let (ring, json) = (
            dir.read("binary/prepared.ring"),
            dir.json("json/prepared.ring"),
        );
        let covered = [&ring[10..11], &ring[12..48], &decode(&json["prepared"])].concat();
        let digest = blake3::Hash::from(blake3::derive_key("ringseal-1 prepared ring", &covered));
        dir.ok(&format!(
            "for form in json binary; do
                ringseal verify -r $form/prepared.ring --prepared-digest {digest} -s json/by-ring.sig message; done"
        ));
    }
}
