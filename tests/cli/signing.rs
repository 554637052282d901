//! `sign` and `verify`.

use serde_json::{Value, json};

use crate::harness::*;

#[test]
fn a_signature_holds_the_listed_fields_and_nothing_else() {
    let dir = Dir::team();
    let (ring, message) = (
        dir.fact("team.ring", "digest"),
        blake3::hash(b"text\n").to_string(),
    );
    let mut signature = dir.json("doc.sig");
    signature["proof"].take();
    let expected = json!({"type": "signature", "version": 1, "scheme": "lattice", "ring": ring, "message": message, "link_by": "ring", "proof": null});
    assert_eq!(signature, expected);

    let mut verdict = dir.ok(&format!("{VERIFY} doc --json")).json();
    assert_eq!(verdict["link_tag"].take().as_str().unwrap().len(), 64);
    let expected = json!({"file": "doc", "valid": true, "link_tag": null, "ring": ring, "message": message, "link_by": "ring", "scope": null});
    assert_eq!(verdict, expected);
}

#[test]
fn the_reason_is_the_first_that_applies() {
    let dir = Dir::team();
    dir.ok("ringseal ring add team.ring dave.pub -o four.ring; echo other > changed");
    let mut proof = decode(&dir.json("doc.sig")["proof"]);
    proof[0] ^= 1;
    dir.edit("doc.sig", "bad.sig", |signature| {
        signature["proof"] = encode(&proof)
    });
    dir.finds_invalid(
        "other-ring",
        "ringseal verify -s bad.sig -r four.ring --scope s changed",
    );
    dir.finds_invalid(
        "other-scope",
        &format!("{VERIFY} -s bad.sig --scope s changed"),
    );
    dir.finds_invalid("other-message", &format!("{VERIFY} -s bad.sig changed"));
    dir.finds_invalid("bad-proof", &format!("{VERIFY} -s bad.sig doc"));
}

#[test]
fn a_relabelled_signature_or_a_proof_of_another_length_is_invalid() {
    let dir = Dir::team();
    dir.ok("ringseal ring add team.ring dave.pub -o four.ring; echo other > changed");
    let proof = decode(&dir.json("doc.sig")["proof"]);
    let edits: [(&str, Value, &str); 6] = [
        (
            "message",
            blake3::hash(b"other\n").to_string().into(),
            "changed",
        ),
        ("ring", dir.fact("four.ring", "digest").into(), "doc"),
        ("link_by", "key".into(), "doc"),
        ("proof", encode(&proof[1..]), "doc"),
        ("proof", encode(&[&proof[..], &[0]].concat()), "doc"),
        ("proof", "".into(), "doc"),
    ];
    for (field, value, file) in edits {
        dir.edit("doc.sig", "bad.sig", |signature| signature[field] = value);
        dir.finds_invalid(
            "bad-proof",
            &format!("{VERIFY} -r four.ring -s bad.sig {file}"),
        );
    }
    dir.ok("ringseal convert doc.sig --format binary -o binary.sig");
    dir.finds_invalid(
        "bad-proof",
        &format!("head -c 9000 binary.sig | {VERIFY} doc -s -"),
    );
    dir.refuses(
        "malformed",
        &format!("head -c 50 binary.sig | {VERIFY} doc -s -"),
    );
}

#[test]
fn a_pinned_scope_accepts_only_itself() {
    let dir = Dir::team();
    let scopes = [
        ("--link-by ring", "ring"),
        ("--scope a", "scope"),
        ("--scope b", "scope"),
        ("--link-by key", "key"),
        ("--link-by message", "message"),
        ("--link-by none", "none"),
    ];
    for (signed, link_by) in scopes {
        dir.ok(&format!("{SIGN} doc --force {signed}"));
        let (file, found) = (
            dir.json("doc.sig"),
            dir.ok(&format!("{VERIFY} doc --json")).json(),
        );
        assert_eq!(
            file.get("scope").is_some(),
            ["scope", "none"].contains(&link_by)
        );
        assert_eq!(
            (&found["link_by"], &found["scope"]),
            (&link_by.into(), &file["scope"])
        );
        for (pinned, _) in scopes {
            dir.exits((pinned != signed).into(), &format!("{VERIFY} doc {pinned}"));
        }
    }
}

#[test]
fn a_scope_is_compared_in_nfc_and_cannot_be_empty() {
    let dir = Dir::team();
    dir.ok(&format!(
        "{SIGN} doc --force --scope e\u{301}; {VERIFY} doc --link-by scope --scope \u{e9}"
    ));
    dir.ok(&format!("{VERIFY} doc")).prints("scope \"\u{e9}\"");
    for flags in ["--scope ''", "--scope a --link-by key", "--link-by scope"] {
        dir.refuses("usage", &format!("{SIGN} doc {flags}"));
        dir.refuses("usage", &format!("{VERIFY} doc {flags}"));
    }
    dir.ok("ringseal sign --help")
        .prints("narrows the signer to the rings' intersection");
}

#[test]
fn every_file_is_checked_and_the_highest_code_wins() {
    let dir = Dir::team();
    dir.ok("cp doc.sig changed.sig; echo other > changed; echo new > unsigned");
    dir.exits(1, &format!("{VERIFY} changed doc"));
    let lines = dir
        .exits(2, &format!("{VERIFY} unsigned changed missing doc --json"))
        .lines();
    assert_eq!(
        column(&lines, "file"),
        json!(["unsigned.sig", "changed", "missing", "doc"])
    );
    assert_eq!(column(&lines, "valid"), json!([null, false, null, true]));
    dir.exits(2, &format!("{SIGN} missing unsigned"));
    dir.ok(&format!("{VERIFY} unsigned"));
}

#[test]
fn verdicts_keep_their_order_across_batches() {
    let dir = Dir::team_with("--scheme clsag", "");
    let valid: Vec<_> = (0..150).map(|n| n % 7 != 0).collect();
    for (n, valid) in valid.iter().enumerate() {
        dir.write(
            &format!("f/{n:03}"),
            if *valid { "text\n" } else { "other" },
        );
        dir.write(&format!("f/{n:03}.sig"), dir.read("doc.sig"));
    }
    assert_eq!(
        column(
            &dir.exits(1, &format!("{VERIFY} f/* --json")).lines(),
            "valid"
        ),
        json!(valid)
    );
    for threads in [1, 2] {
        let tally = format!(
            "RAYON_NUM_THREADS={threads} ringseal tally -r team.ring --link-by ring f --json"
        );
        let reasons = column(&dir.exits(1, &tally).json()["ballots"], "reason");
        let found = reasons.as_array().unwrap().iter().map(Value::is_null);
        assert_eq!(found.collect::<Vec<_>>(), valid);
    }
}

#[test]
fn a_glob_can_be_signed_and_verified_again() {
    let dir = Dir::team();
    dir.ok(&format!("mkdir dist; touch dist/empty; echo b > dist/b.txt; {SIGN} dist/*; {SIGN} dist/* --force; {VERIFY} dist/*"));
    assert_eq!(
        dir.ok("echo dist/*").out,
        "dist/b.txt dist/b.txt.sig dist/empty dist/empty.sig\n"
    );
    dir.refuses("usage", &format!("{SIGN} dist/* -o one.sig"));
    dir.refuses("usage", &format!("{VERIFY} dist/* -s doc.sig"));
}

#[test]
fn one_input_may_be_standard_input() {
    let dir = Dir::team();
    dir.ok(&format!(
        "cat doc | {SIGN} - > piped.sig; cat doc | {VERIFY} - -s piped.sig"
    ));
    dir.ok(&format!(
        "{SIGN} doc -o - --format binary -q | {VERIFY} doc -s -"
    ));
    dir.ok("cat alice.key | ringseal sign -k - -r team.ring doc --force");
    for command in [
        format!("{VERIFY} -"),
        format!("{VERIFY} - -s -"),
        format!("{SIGN} -"),
        format!("{SIGN} doc -o -"),
    ] {
        dir.refuses("usage", &command);
    }
}

#[test]
fn a_large_message_is_hashed_byte_for_byte() {
    let dir = Dir::team();
    let mut message = vec![0; (20 << 20) + 1025];
    blake3::Hasher::new().finalize_xof().fill(&mut message);
    for len in [8 << 20, (8 << 20) + 1, message.len()] {
        dir.write("large", &message[..len]);
        dir.ok(&format!(
            "{SIGN} large --force; cat large | {VERIFY} - -s large.sig"
        ));
        assert_eq!(
            dir.json("large.sig")["message"],
            blake3::hash(&message[..len]).to_string()
        );
    }
}

#[test]
fn each_signature_is_matched_to_its_ring() {
    let dir = Dir::team();
    dir.ok("mkdir rings none; cp team.ring alice.pub doc.sig rings/; echo notes > rings/README; cp doc memo
        ringseal ring add team.ring dave.pub -o rings/next.json; ringseal sign -k dave.key -r rings/next.json memo");
    assert_eq!(dir.ok("ringseal verify -r rings doc memo").err, "");
    dir.ok(&format!("{VERIFY} -r rings/next.json doc memo"));
    dir.finds_invalid("other-ring", &format!("{VERIFY} memo"));
    let pin = format!("--ring-digest {}", dir.fact("team.ring", "digest"));
    dir.ok(&format!("ringseal verify -r rings doc {pin}"));
    dir.refuses(
        "ring-digest",
        &format!("ringseal verify -r rings memo {pin}"),
    );
    dir.refuses("not-found", "ringseal verify -r none doc");
    dir.ok("echo junk > rings/bad.ring; ringseal verify -r rings doc")
        .says("rings/bad.ring");
    dir.refuses(
        "malformed",
        "rm rings/next.json; ringseal verify -r rings memo",
    )
    .says("rings/bad.ring");
}

#[test]
fn sign_never_names_the_signer() {
    let dir = Dir::team();
    dir.ok("echo wrong > erins-typo; ringseal keygen erin
        echo junk > erin.junk; chmod 644 alice.key");
    dir.lock("erin.key", "secret");
    let cases = [
        (0, "alice", "-k alice.key"),
        (2, "alice", "-k alice.pub"),
        (2, "alice", "-k alice.key -o alice.key"),
        (2, "dave", "-k dave.key"),
        (2, "erin", "-k erin.missing"),
        (2, "erin", "-k erin.junk"),
        (2, "erin", "-k erin.key"),
        (2, "erin", "-k erin.key --passphrase-file erins-typo"),
        (2, "erin", "-k erin.key --passphrase-file erins-lost"),
    ];
    for (code, name, flags) in cases {
        let fingerprint = dir.fact(&format!("{name}.pub"), "fingerprint");
        for json in ["", "--json"] {
            let run = dir.exits(
                code,
                &format!("ringseal sign -r team.ring doc --force {flags} {json}"),
            );
            let role = if flags.ends_with("lost") {
                "the passphrase file"
            } else {
                "the key file"
            };
            run.says(role)
                .never_shows(name)
                .never_shows(&fingerprint[..8]);
        }
    }
    dir.refuses(
        "not-member",
        "ringseal sign -k dave.key -r team.ring doc --force",
    );
}
