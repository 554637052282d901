//! Files as people really save them, and files that are wrong.

use serde_json::Value;

use crate::harness::*;

const FILES: [&str; 5] = [
    "alice.pub",
    "alice.key",
    "locked.key",
    "team.json",
    "doc.sig",
];

fn samples() -> Dir {
    let dir = Dir::team();
    dir.ok(&format!(
        "echo caf\u{e9} > pw; ringseal keygen locked; {SIGN} doc --force --scope \u{1f5f3}\u{e9}
        ringseal convert team.ring --format json -o team.json"
    ));
    dir.lock("locked.key", "caf\u{e9}");
    dir
}

pub fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    vec![
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
    ]
}

/// Rewrites every string in one of the `fields`, at any depth.
fn rewritten(json: &Value, fields: &[&str], change: fn(&str) -> String) -> Value {
    let field = |(name, value): (&String, &Value)| match value.as_str() {
        Some(text) if fields.contains(&&**name) => (name.clone(), change(text).into()),
        _ => (name.clone(), rewritten(value, fields, change)),
    };
    match json {
        Value::Object(object) => object.iter().map(field).collect(),
        Value::Array(items) => items
            .iter()
            .rev()
            .map(|item| rewritten(item, fields, change))
            .collect(),
        other => other.clone(),
    }
}

#[test]
fn a_resaved_file_means_the_same() {
    let dir = samples();
    for file in FILES {
        let (text, json) = (dir.text(file), dir.json(file));
        let wrap = |text: &str| {
            text.as_bytes()
                .chunks(64)
                .map(|line| str::from_utf8(line).unwrap())
                .collect::<Vec<_>>()
                .join("\r\n")
        };
        let wrapped = rewritten(&json, &["key", "proof"], wrap).to_string();
        let hex_fields = [
            "seed",
            "digest",
            "ring",
            "message",
            "salt",
            "nonce",
            "ciphertext",
            "tag",
        ];
        let mut variants = encodings(&text);
        if file != "team.json" {
            variants.extend([
                wrapped.replace("\\r\\n", "\n  ").into(),
                text.replace('\n', "\\n").replace('"', "\\\"").into(),
                format!("```json\n{text}```\n").into(),
            ]);
        }
        variants.extend(
            [
                format!("\n\n{}\n\n", text.replace("  ", "\t")),
                text.replace('/', "\\/")
                    .replace("\"version\": 1", "\"version\": 1.0"),
                rewritten(&json, &hex_fields, str::to_uppercase).to_string(),
                rewritten(&json, &["key", "proof"], |text| text.replace('=', "")).to_string(),
                wrapped,
            ]
            .map(String::into_bytes),
        );
        for variant in variants {
            dir.write("variant", variant);
            assert_eq!(
                dir.ok("ringseal convert variant --format json -o -").out,
                text
            );
        }
        let round_trip = format!(
            "ringseal convert {file} --format binary -o - | ringseal convert - --format json -o -"
        );
        assert_eq!(dir.ok(&round_trip).out, text);
    }
}

#[test]
fn seeds_passphrases_and_parts_are_read_in_any_encoding() {
    let dir = samples();
    let seed = format!("{}\n", dir.json("alice.key")["seed"].as_str().unwrap());
    let part = dir
        .ok("ringseal tally -r team.ring --scope \u{1f5f3}\u{e9} doc --shard 1/1 --json")
        .out;
    for (text, command) in [
        (
            seed,
            "ringseal keygen again --seed-file variant --force; cmp again.pub alice.pub",
        ),
        (
            dir.text("pw"),
            "ringseal key public locked.key --passphrase-file variant",
        ),
        (part, "ringseal tally --merge variant"),
    ] {
        for variant in encodings(&text) {
            dir.write("variant", variant);
            dir.ok(command);
        }
    }
}

#[test]
fn a_wrong_json_file_gets_a_message_that_names_the_cause() {
    let dir = samples();
    for file in FILES {
        let text = dir.text(file);
        for (error, cause, damaged) in [
            (
                "malformed",
                "repeated field \"scheme\"",
                text.replacen('{', "{\"scheme\": \"lattice\",", 1),
            ),
            (
                "malformed",
                "unexpected field \"comment\"",
                text.replacen('{', "{\"comment\": 1,", 1),
            ),
            (
                "malformed",
                "\"version\" is missing",
                text.replace("\"version\": 1,", ""),
            ),
            ("malformed", "cut short", text[..text.len() / 2].into()),
            ("malformed", "bad JSON", text.replacen(',', "", 1)),
            (
                "unsupported",
                "version 2, which is newer",
                text.replace("\"version\": 1", "\"version\": 2, \"new\": 0"),
            ),
            (
                "unsupported",
                "unknown scheme \"rsa\"",
                text.replace("lattice", "rsa"),
            ),
        ] {
            dir.write("damaged", damaged);
            dir.refuses(error, "ringseal inspect damaged")
                .says("damaged: ")
                .says(cause);
        }
    }
    dir.write(
        "damaged",
        dir.text("team.json")
            .replace("\"name\": \"bob\"", "\"name\": \"bob\", \"name\": \"eve\""),
    );
    dir.refuses("malformed", "ringseal ring list damaged")
        .says("repeated field \"name\"");
}

#[test]
fn a_wrong_binary_file_gets_a_message_that_names_the_cause() {
    let dir = Dir::team();
    for (offset, cause) in [
        (4, "copied as text"),
        (8, "unknown kind"),
        (9, "newer"),
        (10, "unknown scheme"),
        (11, "no dimension"),
    ] {
        let mut bytes = dir.read("team.ring");
        bytes[offset] = 99;
        dir.write("damaged", bytes);
        dir.exits(2, "ringseal verify -r damaged doc").says(cause);
    }
}

#[test]
fn the_wrong_kind_of_file_is_named_as_such() {
    let dir = Dir::team();
    for (command, cause) in [
        (
            "sign -k alice.pub -r team.ring doc",
            "a public key, not a secret key",
        ),
        (
            "sign -k team.ring -r alice.key doc",
            "a ring, not a secret key",
        ),
        ("verify -r doc.sig doc", "a signature, not a ring"),
        (
            "verify -r team.ring doc -s alice.key",
            "a secret key, not a signature",
        ),
    ] {
        dir.refuses("wrong-kind", &format!("ringseal {command}"))
            .says(cause);
    }
    dir.refuses("malformed", "ringseal inspect doc")
        .says("not a ringseal file");
}
