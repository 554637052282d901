//! Every limit is refused before memory is spent on it.

use serde_json::Value;

use crate::harness::*;

/// 200 MiB of address space, where the system enforces such a limit.
pub const CAPPED: &str = if cfg!(target_os = "linux") {
    "ulimit -v 204800; ringseal"
} else {
    "ringseal"
};

#[test]
fn key_and_signature_files_have_a_largest_size() {
    let dir = Dir::team();
    for (file, limit, named, command) in [
        ("alice.key", 64 << 10, "64 KiB", "key public"),
        ("alice.pub", 64 << 10, "64 KiB", "ring contains team.ring"),
        ("doc.sig", 16 << 20, "16 MiB", "verify -r team.ring doc -s"),
    ] {
        let mut padded = dir.read(file);
        padded.resize(limit, b' ');
        dir.write(file, padded);
        dir.ok(&format!("{CAPPED} {command} {file}"));
        dir.refuses(
            "limit",
            &format!("echo >> {file}; {CAPPED} {command} {file}"),
        )
        .says(named);
        dir.refuses("limit", &format!("{CAPPED} inspect {file}"))
            .says(named);
        dir.refuses(
            "limit",
            &format!("(cat {file}; yes '') | sh -c '{CAPPED} \"$@\"' sh {command} -"),
        )
        .says(named);
        dir.extend(file, 1 << 36);
        dir.refuses("limit", &format!("{CAPPED} {command} {file}"))
            .says(named);
    }
}

#[test]
fn an_endless_or_sparse_file_is_not_read_to_its_end() {
    let dir = Dir::team();
    dir.write("sparse", "{");
    dir.extend("sparse", 1 << 33);
    for ring in ["/dev/zero", "sparse"] {
        dir.refuses("malformed", &format!("{CAPPED} verify doc -r {ring}"));
    }
    for flag in ["--seed-file", "--passphrase-file"] {
        dir.refuses("limit", &format!("{CAPPED} keygen x {flag} /dev/zero"));
    }
}

#[test]
fn a_member_count_is_never_trusted() {
    let dir = Dir::team();
    for (count, error) in [
        ((1u32 << 22) + 1, "limit"),
        (u32::MAX, "limit"),
        (1 << 22, "malformed"),
        (1, "malformed"),
    ] {
        let mut ring = dir.read("team.ring");
        ring[12..16].copy_from_slice(&count.to_le_bytes());
        dir.write("claimed", ring);
        for command in [
            "verify doc -r",
            "sign -k alice.key doc --force -r",
            "ring list",
        ] {
            dir.refuses(error, &format!("{CAPPED} {command} claimed"));
        }
    }
    dir.ok("ringseal convert team.ring --format json -o team.json");
    dir.write(
        "many.json",
        dir.text("team.json")
            .replace('[', &format!("[{}", "0,".repeat(1 << 22))),
    );
    dir.refuses("limit", &format!("{CAPPED} ring list many.json"))
        .says("4194307 members");
}

#[test]
fn scopes_and_names_have_a_longest_length() {
    let dir = Dir::team();
    let scope = "s".repeat(1024);
    dir.ok(&format!(
        "{SIGN} doc --force --scope {scope} --format binary; {VERIFY} doc; {SIGN} doc --force --scope {scope}"
    ));
    dir.refuses("limit", &format!("{SIGN} doc --scope {scope}s"))
        .says("1024 bytes");
    dir.edit("doc.sig", "doc.sig", |signature| {
        signature["scope"] = format!("{scope}s").into()
    });
    dir.refuses("limit", &format!("{VERIFY} doc"));

    dir.ok("ringseal convert team.ring --format json -o team.json");
    for (len, code) in [(255, 0), (256, 2)] {
        dir.edit("team.json", "long.json", |ring| {
            ring["members"][0]["name"] = "n".repeat(len).into()
        });
        dir.exits(
            code,
            "ringseal convert long.json --format binary -o long.ring; ringseal ring list long.ring",
        );
    }
}

#[test]
fn argon2_costs_are_bounded() {
    let dir = Dir::empty();
    dir.ok("echo secret > pw; ringseal keygen a");
    dir.lock("a.key", "secret");
    let mut cases = vec![
        ("memory_kib", (1u64 << 20) + 1, "above the limit"),
        ("memory_kib", 1 << 32, "above the limit"),
        ("passes", 17, "above the limit"),
        ("lanes", 65, "above the limit"),
    ];
    if cfg!(target_os = "linux") {
        cases.push(("memory_kib", 1 << 20, "not enough memory"));
    }
    for (field, value, cause) in cases {
        dir.edit("a.key", "costly.key", |key| {
            key["encrypted"][field] = Value::from(value)
        });
        dir.refuses(
            "limit",
            &format!("{CAPPED} key public costly.key --passphrase-file pw"),
        )
        .says(cause);
    }
}

#[test]
fn a_message_larger_than_memory_is_streamed() {
    let dir = Dir::team();
    dir.extend("large", 300 << 20);
    dir.ok(&format!(
        "export RAYON_NUM_THREADS=2; {CAPPED} sign -k alice.key -r team.ring large"
    ));
    dir.ok(&format!(
        "export RAYON_NUM_THREADS=1; {CAPPED} verify -r team.ring large"
    ));
}

#[test]
fn a_report_grows_no_faster_than_its_box() {
    let dir = Dir::team();
    dir.vote(&[("good", "alice", "yes")]);
    let folder = "f".repeat(255);
    dir.ok(&format!(
        "cd box; for depth in 1 2 3 4 5; do mkdir {folder}; cd {folder}; done; touch $(seq 500)"
    ));
    let report = dir.exits(1, &format!("{TALLY} box --json")).json();
    assert_eq!(
        column(&report["ballots"], "reason"),
        serde_json::json!(["too-deep", null])
    );
}

#[test]
fn a_ballots_signature_may_not_be_much_larger_than_an_honest_one() {
    let dir = Dir::team();
    dir.vote(&[("1", "alice", "yes")]);
    let mut padded = dir.read("box/1.sig");
    let most = (192 << 10) + 6 * decode(&dir.json("box/1.sig")["proof"]).len();
    padded.resize(most, b' ');
    dir.write("box/1.sig", padded);
    dir.ok(&format!("{TALLY} box"));
    dir.exits(1, &format!("echo >> box/1.sig; {TALLY} box"))
        .prints("too-large");
}

#[test]
fn holes_between_islands_of_text_end_the_reading() {
    use std::os::unix::fs::FileExt;
    let dir = Dir::empty();
    let file = std::fs::File::create(dir.path("sparse")).unwrap();
    file.write_all_at(&[&b"{"[..], &[b' '; 1 << 17]].concat(), 0)
        .unwrap();
    for mebibyte in 1..2048 {
        file.write_all_at(&[b' '; 16], (mebibyte << 20) + (64 << 10) - 8)
            .unwrap();
    }
    dir.refuses("malformed", &format!("{CAPPED} ring list sparse"));
}

#[test]
fn a_full_ring_is_refused_a_member_before_its_keys_are_checked() {
    let dir = Dir::team_with("--scheme lsag", "");
    // Few of these are points, so any arithmetic on them would give another error.
    let keys: Vec<_> = (0..1u32 << 16)
        .flat_map(|n| [n.to_be_bytes(); 8])
        .flatten()
        .collect();
    let digest = blake3::derive_key("ringseal-1 ring lsag", &keys);
    let start = &dir.read("team.ring")[..12];
    dir.write(
        "full",
        [
            start,
            &(1u32 << 16).to_le_bytes(),
            &digest,
            &keys,
            &[0; 1 << 16],
        ]
        .concat(),
    );
    dir.refuses("limit", "ringseal ring add full dave.pub -o out")
        .says("65537 members");
}

#[test]
fn a_long_field_name_is_not_echoed() {
    let dir = Dir::team();
    dir.ok("ringseal tally -r team.ring --link-by ring doc --shard 1/1 --json > part");
    for (len, first) in [(50_000, "a"), (5 << 20, "a"), (5 << 20, "z")] {
        dir.edit("part", "long", |part| part[first.repeat(len)] = 1.into());
        for command in ["tally --merge", "inspect"] {
            let run = dir.exits(2, &format!("ringseal {command} long --json"));
            assert!(run.out.len() + run.err.len() < 2000);
        }
    }
}
