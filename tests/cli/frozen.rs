//! Files that version 1 wrote, which every later release must open. See `tests/frozen/README.md`.

use std::fs;

use crate::harness::*;

const FORMS: [&str; 2] = ["json", "binary"];

/// A copy of each directory in `tests/frozen`.
fn sets() -> Vec<Dir> {
    let directories = fs::read_dir(in_repository("tests/frozen"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let directories = directories.filter(|path| path.metadata().unwrap().is_dir());
    let sets: Vec<_> = directories.map(|path| Dir::copy_of(&path)).collect();
    for scheme in ringseal_core::internal::SCHEMES {
        let name = scheme.info().name;
        assert!(
            sets.iter()
                .any(|set| set.json("json/alice.pub")["scheme"] == name),
            "{name}"
        );
    }
    sets
}

#[test]
fn each_form_converts_to_the_other_byte_for_byte() {
    for dir in sets() {
        dir.ok("for file in $(ls json); do
            ringseal convert json/$file --format binary -o - | cmp - binary/$file
            ringseal convert binary/$file --format json -o - | cmp - json/$file
        done");
    }
}

#[test]
fn the_keys_still_open_and_give_the_same_public_key() {
    for dir in sets() {
        dir.ok("for key in json/plain.key binary/encrypted.key; do
            ringseal key public $key --passphrase-file passphrase --allow-broken | cmp - json/alice.pub
        done");
    }
}

#[test]
fn the_signatures_still_verify_with_the_same_link_tags() {
    for dir in sets() {
        for form in FORMS {
            let run = dir.ok(&format!(
                "for ring in {form}/*.ring; do for signature in {form}/*.sig; do
                kind=${{signature##*by-}}; pin=\"--link-by ${{kind%.sig}}\"
                [ $kind != scope.sig ] || pin='--scope élection-2027'
                ringseal verify -r $ring -s $signature message $pin --json --allow-broken
            done; done"
            ));
            let expected = dir
                .ok("for ring in json/*.ring; do cat link-tags; done")
                .out;
            let tags: Vec<_> = expected.lines().collect();
            assert_eq!(column(&run.lines(), "link_tag"), serde_json::json!(tags));
        }
    }
}

#[test]
fn a_frozen_part_still_merges_with_a_new_one() {
    for dir in sets() {
        dir.ok("ringseal tally -r json/team.ring --link-by ring --message message json --shard 2/2 --json --allow-broken > new-part
            for second in part-2 new-part; do ringseal tally --merge part-1 $second --at-least 1 --allow-broken; done");
    }
}

#[test]
fn armour_a_signed_message_and_a_claim_still_open() {
    Dir::copy_of(&in_repository("tests/frozen/lattice-1")).ok(
        "for file in alice.pub team.ring by-ring.sig encrypted.key; do
            ringseal convert pasted/$file --format binary -o - | cmp - binary/$file
        done
        for form in '' .json .binary; do
            ringseal open -r pasted/team.ring --scope élection-2027 pasted/signed$form | cmp - message
            ringseal claim verify -r pasted/team.ring -p pasted/alice.pub --scope élection-2027 -s pasted/signed$form pasted/claim$form |
                grep -q 'C’était moi.'
        done",
    );
}
