//! `keygen`, `key` and passphrases.

use std::collections::HashSet;

use sha3::{Digest, Sha3_256};

use crate::harness::*;

#[test]
fn keygen_writes_a_private_plain_key_and_a_public_one() {
    let dir = Dir::empty();
    let made = dir.ok("umask 022; ringseal keygen alice --json").json();
    assert_eq!(
        (dir.mode("alice.key"), dir.mode("alice.pub")),
        (0o600, 0o644)
    );
    let (secret, public) = (dir.json("alice.key"), dir.json("alice.pub"));
    assert_eq!(secret["seed"].as_str().unwrap().len(), 64);
    assert_eq!(
        [&secret["type"], &public["type"], &public["scheme"]],
        ["secret-key", "public-key", "lattice"]
    );
    assert_eq!(
        made["fingerprint"],
        hex::encode(Sha3_256::digest(decode(&public["key"])))
    );
    for name in ["-", "keys/", "''"] {
        dir.refuses("usage", &format!("ringseal keygen {name}"));
    }
    dir.refuses("not-found", "ringseal keygen nowhere/bob")
        .says("directory does not exist");
}

#[test]
fn a_new_key_says_which_file_to_send_and_whether_it_is_plain() {
    let dir = Dir::empty();
    for (command, name) in [
        ("keygen a", "a"),
        (
            "election trustee a --title T --closes 2999-01-01T00:00Z",
            "a.trustee",
        ),
        ("falcon keygen a", "a.falcon"),
    ] {
        dir.ok(&format!("ringseal {command}"))
            .prints(&format!("Send {name}.pub "))
            .prints(&format!("Keep {name}.key to yourself. It is not encrypted"));
    }
    dir.ok("ringseal keygen many --count 2")
        .prints("not encrypted");
    dir.ok("echo secret | ringseal keygen b --passphrase-file -")
        .never_shows("not encrypted");
    dir.refuses("usage", "ringseal keygen c --no-passphrase --passphrase");
}

#[test]
fn count_makes_numbered_distinct_keys_or_none() {
    let dir = Dir::empty();
    let made = dir.ok("ringseal keygen v --count 40 --json").lines();
    assert_eq!(
        [&made[0]["secret_key"], &made[39]["public_key"]],
        ["v-0001.key", "v-0040.pub"]
    );
    let keys: HashSet<_> = (1..=40)
        .map(|n| dir.read(&format!("v-{n:04}.pub")))
        .collect();
    assert_eq!(keys.len(), 40);

    dir.refuses("exists", "touch w-0003.pub; ringseal keygen w --count 3")
        .says("w-0003.pub");
    assert!(!dir.exists("w-0001.key"));
    dir.refuses("usage", "ringseal keygen x --count 0");
}

#[test]
fn a_seed_file_or_a_secret_key_restores_the_public_key() {
    let dir = Dir::team();
    let seed = dir.json("alice.key")["seed"].as_str().unwrap().to_owned();
    dir.write("seed", format!("{}\r\n", seed.to_uppercase()));
    dir.ok(
        "ringseal keygen again --seed-file seed; cmp again.pub alice.pub; cmp again.key alice.key",
    );
    dir.ok("ringseal key public alice.key | cmp - alice.pub; ringseal key public alice.key -o p; cmp p alice.pub");
    assert_eq!(
        dir.ok("ringseal key public alice.key --json").json(),
        dir.json("alice.pub")
    );

    dir.refuses("usage", "ringseal keygen x --seed-file seed --count 2");
    for bad in [
        &seed[2..],
        &format!("{seed}00"),
        &format!("g{}", &seed[1..]),
    ] {
        dir.write("seed", bad);
        dir.refuses("malformed", "ringseal keygen x --seed-file seed")
            .says("64 hex digits")
            .never_shows(&seed[8..16]);
    }
}

#[test]
fn a_passphrase_is_set_changed_and_removed_in_place() {
    let dir = Dir::team();
    let plain = dir.read("alice.key");
    let seed = dir.json("alice.key")["seed"].as_str().unwrap().to_owned();
    dir.write("composed", "caf\u{e9}");
    dir.write("decomposed", "cafe\u{301}\r\n \r\n");
    dir.write("spaced", "caf\u{e9} \n");
    dir.ok("ln -s alice.key link; ringseal key passphrase link --new-passphrase-file composed; test -L link");
    assert!(!dir.text("alice.key").contains(&seed));
    assert_eq!(
        (dir.mode("alice.key"), &*dir.fact("alice.key", "encrypted")),
        (0o600, "true")
    );

    dir.ok(&format!(
        "{SIGN} doc --force --passphrase-file decomposed; {VERIFY} doc"
    ));
    dir.refuses(
        "passphrase",
        &format!("{SIGN} doc --passphrase-file spaced"),
    )
    .says("wrong passphrase");
    dir.refuses("passphrase", &format!("cat composed | {SIGN} doc"))
        .says("no terminal")
        .says("--passphrase-file");
    dir.ok(
        "ringseal key passphrase alice.key --passphrase-file composed --new-passphrase-file spaced",
    );
    dir.ok("ringseal key passphrase alice.key --passphrase-file - --remove < spaced");
    assert_eq!(dir.read("alice.key"), plain);
}

#[test]
fn an_encrypted_key_keeps_its_form_and_converts_without_its_passphrase() {
    let dir = Dir::empty();
    dir.ok("echo secret > pw; ringseal keygen a --passphrase-file pw --format binary");
    dir.ok("ringseal convert a.key --format json -o json.key");
    assert_eq!(dir.mode("json.key"), 0o600);
    dir.ok("ringseal key public json.key --passphrase-file pw --format binary | cmp - a.pub");
    dir.ok("ringseal key passphrase a.key --passphrase-file pw --remove");
    assert_eq!(dir.fact("a.key", "format"), "binary");
}

#[test]
fn a_passphrase_that_could_not_be_typed_is_refused() {
    let dir = Dir::empty();
    for (content, cause) in [("", "empty"), ("\n", "empty"), ("one\ntwo\n", "one line")] {
        dir.write("pw", content);
        dir.refuses("passphrase", "ringseal keygen a --passphrase-file pw")
            .says(cause);
    }
    dir.refuses("passphrase", "ringseal keygen a --passphrase")
        .says("no terminal");
    assert!(!dir.exists("a.key"));
}

#[test]
fn a_key_that_others_can_read_draws_a_warning() {
    let dir = Dir::team();
    assert_eq!(dir.ok("ringseal key public alice.key").err, "");
    dir.ok("chmod 640 alice.key; ringseal key public alice.key")
        .says("alice.key can be read by other users");
}

#[test]
fn inspect_shows_no_secret_and_says_that_it_verified_nothing() {
    let dir = Dir::team();
    let seed = dir.json("alice.key")["seed"].as_str().unwrap().to_owned();
    for (file, kind) in [
        ("alice.key", "secret-key"),
        ("alice.pub", "public-key"),
        ("team.ring", "ring"),
        ("doc.sig", "signature"),
    ] {
        dir.ok(&format!("ringseal inspect {file}"))
            .prints(kind)
            .prints("Nothing was verified")
            .never_shows(&seed);
        let json = dir
            .ok(&format!("ringseal inspect --json - < {file}"))
            .never_shows(&seed)
            .json();
        assert_eq!(
            (&json["type"], &json["verified"]),
            (&kind.into(), &false.into())
        );
    }
}
