//! `ringseal falcon`: signatures, lists and aggregates.

use std::fs;

use serde_json::json;

use crate::harness::*;

const SIGN: &str = "ringseal falcon sign -k alice.falcon.key";
const VERIFY: &str = "ringseal falcon verify -p alice.falcon.pub";
const AGGREGATE: &str = "ringseal falcon aggregate list -o all";
const CHECK: &str = "ringseal falcon verify --aggregate all list";

fn line(key: &str, file: &str) -> String {
    let (key, signature) = (format!("{key}.falcon.pub"), format!("{file}.falcon.sig"));
    json!({"key": key, "file": file, "signature": signature}).to_string() + "\n"
}

/// Alice has signed `a` and `c`, and Bob `b`. `list` names them in order.
fn signed() -> Dir {
    let dir = Dir::empty();
    dir.ok(&format!(
        "ringseal falcon keygen alice; ringseal falcon keygen bob
         echo one > a; echo two > b; : > c
         {SIGN} a c; ringseal falcon sign -k bob.falcon.key b"
    ));
    let lines = [line("alice", "a"), line("bob", "b"), line("alice", "c")];
    dir.write("list", lines.concat());
    dir
}

fn aggregated() -> Dir {
    let dir = signed();
    dir.ok(AGGREGATE);
    dir
}

fn change(dir: &Dir, name: &str, edit: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = dir.read(name);
    edit(&mut bytes);
    dir.write(name, bytes);
}

#[test]
fn keys_are_raw_private_and_never_replaced_unasked() {
    let dir = Dir::empty();
    let made = dir.ok("umask 0; ringseal falcon keygen k --json").json();
    assert_eq!(made["public_key"], "k.falcon.pub");
    let (secret, public) = (dir.read("k.falcon.key"), dir.read("k.falcon.pub"));
    assert_eq!((secret.len(), public.len()), (1281, 897));
    assert_eq!(dir.mode("k.falcon.key"), 0o600);

    dir.refuses("exists", "ringseal falcon keygen k");
    assert_eq!(dir.read("k.falcon.key"), secret);
    dir.ok("chmod 644 k.falcon.key; echo > m; ringseal falcon sign -k k.falcon.key m")
        .says("chmod 600");
    dir.ok("ringseal falcon keygen k --force");
    assert_ne!(dir.read("k.falcon.key"), secret);
    assert_eq!(dir.mode("k.falcon.key"), 0o600);

    dir.refuses("exists", "rm k.falcon.key; ringseal falcon keygen k");
    assert!(!dir.exists("k.falcon.key"));
    dir.refuses("not-found", "ringseal falcon keygen nowhere/k");
    for name in ["-", "keys/", ".."] {
        dir.refuses("usage", &format!("ringseal falcon keygen {name}"));
    }
}

#[test]
fn a_signature_holds_for_its_key_and_file_alone() {
    let dir = signed();
    let valid = dir.ok(&format!("{VERIFY} a c --json")).lines();
    assert_eq!(column(&valid, "valid"), json!([true, true]));
    dir.finds_invalid("bad-signature", &format!("{VERIFY} b"));
    dir.finds_invalid("bad-signature", &format!("{VERIFY} c -s a.falcon.sig"));
    dir.exits(1, &format!("{VERIFY} b a")).prints("a: valid");
    dir.exits(2, &format!("{VERIFY} missing b a"))
        .prints("b: INVALID");
    let quiet = dir.exits(1, &format!("{VERIFY} -q a b"));
    assert_eq!(quiet.out + &quiet.err, "");

    change(&dir, "a.falcon.sig", |bytes| bytes.truncate(300));
    dir.finds_invalid("bad-signature", &format!("{VERIFY} a"));
    change(&dir, "a.falcon.sig", |bytes| bytes.truncate(40));
    dir.refuses("malformed", &format!("{VERIFY} a"));
}

#[test]
fn pipes_and_globs_work_and_can_be_repeated() {
    let dir = signed();
    dir.ok(&format!("cat a | {SIGN} - > s; cat a | {VERIFY} - -s s"));
    dir.ok(&format!("{SIGN} a -o - | {VERIFY} a -s -"));
    dir.ok(&format!(
        "mkdir d; cp a b d; {SIGN} d/*; {SIGN} --force ./d/a d/*; {VERIFY} d/*"
    ));
    assert_eq!(fs::read_dir(dir.path("d")).unwrap().count(), 4);
    dir.ok("ringseal falcon aggregate - -o - < list > all");
    dir.ok("cat list | ringseal falcon verify --aggregate all /dev/stdin");
    dir.ok("ringseal falcon verify --aggregate - list < all");
    for usage in [
        &format!("{SIGN} -"),
        &format!("{SIGN} a b -o s"),
        &format!("{VERIFY} -"),
        &format!("{VERIFY} a b -s s"),
        &format!("{VERIFY} --aggregate all list"),
        &format!("{CHECK} list"),
        "ringseal falcon verify a",
        "ringseal falcon verify --aggregate - - < all",
        "ringseal falcon aggregate list -o -",
    ] {
        dir.refuses("usage", usage);
    }
}

#[test]
fn nothing_is_replaced_unasked_and_an_input_never() {
    let dir = aggregated();
    let old = dir.read("a.falcon.sig");
    dir.refuses("exists", &format!("{SIGN} a"));
    assert_eq!(dir.read("a.falcon.sig"), old);
    dir.ok(&format!("chmod 640 a.falcon.sig; {SIGN} a --force"));
    assert_ne!(dir.read("a.falcon.sig"), old);
    assert_eq!(dir.mode("a.falcon.sig"), 0o640);
    dir.refuses("exists", &format!("{SIGN} a -o b"));
    dir.refuses("exists", AGGREGATE);
    for input in ["a", "alice.falcon.key"] {
        dir.refuses("output-is-input", &format!("{SIGN} a --force -o {input}"));
    }
    for input in ["list", "b", "bob.falcon.pub", "c.falcon.sig"] {
        let command = format!("ringseal falcon aggregate list --force -o {input}");
        dir.refuses("output-is-input", &command);
    }

    // A symlink is followed only where the user named it.
    dir.ok(&format!("ln -sf b a.falcon.sig; {SIGN} a --force"));
    assert_eq!(dir.text("b"), "two\n");
    dir.ok(&format!(
        "mv all old; ln -s old all; {AGGREGATE} --force; test -L all; {CHECK}"
    ));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let dir = aggregated();
    let (old, listing) = (dir.read("all"), dir.ok("ls -A").out);
    let full = format!("{SIGN} a -q --force; ulimit -f 2; {AGGREGATE} --force");
    dir.refuses("io", &full);
    assert!(dir.read("all") == old);
    assert_eq!(dir.ok("ls -A").out, listing);
}

#[test]
fn the_wrong_kind_of_file_is_named() {
    let dir = aggregated();
    dir.refuses("wrong-kind", "ringseal falcon verify -p bob.falcon.key b")
        .says("bob.falcon.key: not a Falcon-512 public key, but a secret key");
    dir.refuses("wrong-kind", "ringseal falcon sign -k bob.falcon.pub b");
    dir.refuses("wrong-kind", &format!("{VERIFY} a -s bob.falcon.pub"));
    dir.refuses("malformed", "ringseal falcon sign -k list b");
    dir.refuses("malformed", "ringseal falcon verify --aggregate list all")
        .says("order of the arguments");
}

#[test]
fn an_aggregate_needs_no_signatures_and_says_when_it_is_larger() {
    let dir = signed();
    let run = dir.ok(&format!("{AGGREGATE} --json")).says("is larger");
    let expected = json!({
        "file": "all", "signatures": 3, "bytes": dir.read("all").len(),
        "input_bytes": 3 * 666, "larger_than_inputs": true,
    });
    let mut json = run.json();
    let warnings = json.as_object_mut().unwrap().remove("warnings").unwrap();
    assert_eq!(column(&warnings, "warning"), json!(["larger-than-inputs"]));
    assert_eq!(json, expected);
    let quiet = dir.ok(&format!("{AGGREGATE} --force -q"));
    assert_eq!(quiet.out + &quiet.err, "");

    let elsewhere = "rm *.sig; mkdir d; cd d; ringseal falcon verify --aggregate ../all ../list";
    assert_eq!(
        dir.ok(&format!("{elsewhere} --json")).json(),
        json!({"file": "../all", "valid": true, "signatures": 3, "distinct_keys": 2})
    );
}

fn frozen(name: &str) -> Vec<u8> {
    fs::read(in_repository("crates/ringseal-falcon/tests/frozen").join(name)).unwrap()
}

/// A `list` that names five of PQClean's signatures in turn.
fn signed_by_pqclean(count: usize) -> Dir {
    let (dir, keys, signatures) = (Dir::empty(), frozen("keys.bin"), frozen("signatures.bin"));
    for (index, (key, signature)) in keys.chunks(897).zip(signatures.chunks(666)).enumerate() {
        dir.write(&format!("{index}.falcon.pub"), key);
        dir.write(&format!("{index}.falcon.sig"), signature);
        dir.write(&index.to_string(), format!("message {index}"));
    }
    let names = (0..count).map(|index| (index % 5).to_string());
    dir.write("list", names.map(|n| line(&n, &n)).collect::<String>());
    dir
}

#[test]
fn pqcleans_signatures_give_the_frozen_aggregate() {
    let dir = signed_by_pqclean(131);
    let run = dir.ok(&format!("{AGGREGATE} --json"));
    assert_eq!(run.json()["larger_than_inputs"], false);
    assert_eq!(run.err, "");
    assert!(dir.read("all") == frozen("v2-131.aggregate"));
    let valid = "valid, 131 signatures by 5 distinct keys";
    dir.ok(&format!("{CHECK} --format-version 2")).prints(valid);

    dir.write("all", frozen("v1-131.aggregate"));
    assert_eq!(dir.fact("all", "format_version"), "1");
    dir.ok(CHECK).prints(valid);
    dir.refuses("unsupported", &format!("{CHECK} --format-version 2"))
        .says("is of format 1");
    dir.refuses("usage", &format!("{CHECK} --format-version 3"));
}

#[test]
#[ignore = "takes a minute and 3 GiB"]
fn the_longest_list_aggregates() {
    let dir = signed_by_pqclean(65_536);
    dir.ok(AGGREGATE);
    dir.ok(CHECK).prints("valid, 65536 signatures");
}

#[test]
fn a_long_list_is_read_in_order_whatever_the_sizes_of_its_files() {
    let dir = signed_by_pqclean(1030);
    let mut list = dir.text("list");
    dir.ok("ringseal falcon keygen alice");
    for len in [16_383, 16_384, 100_000] {
        dir.write(&format!("of-{len}"), vec![7; len]);
        dir.ok(&format!("{SIGN} of-{len}"));
        list += &line("alice", &format!("of-{len}"));
    }
    dir.write("list", list);
    dir.ok(&format!("{AGGREGATE}; {CHECK}"))
        .prints("valid, 1033 signatures by 6 distinct keys");
    dir.ok("rm of-16383");
    dir.refuses("not-found", CHECK).says("line 1031 ");
}

#[test]
#[cfg(target_os = "linux")]
fn want_of_memory_is_an_error_of_the_system() {
    let dir = signed_by_pqclean(300);
    dir.ok(AGGREGATE);
    for command in [
        "falcon aggregate list -o all --force",
        "falcon verify --aggregate all list",
    ] {
        crate::faults::starve(&dir, command);
        dir.refuses(
            "system",
            &format!("ulimit -v 45000; RAYON_NUM_THREADS=1 ringseal {command}"),
        );
    }
    dir.extend("huge", 1 << 30);
    dir.refuses(
        "system",
        &format!("ringseal falcon keygen -q alice; ulimit -v 200000; {SIGN} huge"),
    )
    .says("huge: ")
    .says("must fit in memory");
}

#[test]
#[ignore = "hashes 2 GiB, and needs 1 GiB of memory"]
fn a_file_of_over_a_gibibyte_is_signed() {
    let dir = signed();
    dir.extend("huge", (1 << 30) + 1);
    dir.ok(&format!("{SIGN} huge; {VERIFY} huge"));
}

#[test]
fn a_key_whose_big_f_is_negated_is_refused() {
    let dir = signed();
    change(&dir, "alice.falcon.key", |key| {
        (key[1281 - 512..].iter_mut()).for_each(|byte| *byte = byte.wrapping_neg());
    });
    dir.refuses("malformed", &format!("{SIGN} a"))
        .says("a damaged secret key");
}

#[test]
fn other_libraries_files_sign_verify_and_aggregate() {
    let dir = Dir::copy_of(&in_repository("crates/ringseal-falcon/tests/foreign"));
    dir.write("message", "message");
    let mut list = String::new();
    for name in [
        "bouncy-castle-1.72",
        "bouncy-castle-1.81",
        "falcon-rust-0.3.1",
    ] {
        dir.ok(&format!(
            "base64 {name}.pub > {name}.txt
             ringseal falcon verify -p {name}.pub -s {name}.sig message
             ringseal falcon sign -k {name}.key message --force; ringseal falcon verify -p {name}.txt message"
        ));
        for key in ["pub", "txt"].map(|form| format!("{name}.{form}")) {
            list += &json!({"key": key, "file": "message", "signature": format!("{name}.sig")})
                .to_string();
        }
    }
    dir.write("list", list);
    dir.ok(&format!("{AGGREGATE}; {CHECK}"))
        .prints("valid, 6 signatures by 3 distinct keys");

    dir.write("large.pub", [&[0x0a][..], &[0; 1792]].concat());
    dir.refuses("malformed", "ringseal falcon verify -p large.pub message")
        .says("Falcon-1024")
        .says("cannot be converted");
}

#[test]
fn another_key_file_order_count_salt_or_proof_is_invalid() {
    let dir = aggregated();
    let [a, b, c] = [line("alice", "a"), line("bob", "b"), line("alice", "c")];
    for (reason, list) in [
        ("bad-proof", format!("{a}{}{c}", line("alice", "b"))),
        ("bad-proof", format!("{a}{b}{a}")),
        ("bad-proof", format!("{c}{b}{a}")),
        ("other-count", format!("{a}{b}")),
        ("other-count", format!("{a}{b}{c}{c}")),
    ] {
        dir.write("other", list);
        dir.finds_invalid(reason, "ringseal falcon verify --aggregate all other");
    }

    let original = dir.read("all");
    for index in [13, 13 + 3 * 40, original.len() - 1] {
        change(&dir, "all", |bytes| bytes[index] ^= 1);
        dir.finds_invalid("bad-proof", CHECK);
        dir.write("all", &original);
    }
    for len in [original.len() as u64 + 1, 1 << 36, 13 + 3 * 40] {
        dir.extend("all", len);
        dir.finds_invalid("bad-proof", CHECK);
    }
    dir.extend("all", 100);
    dir.refuses("malformed", CHECK);
    change(&dir, "all", |bytes| bytes[8] = 3);
    dir.refuses("unsupported", CHECK);
}

#[test]
fn every_bad_line_is_named_and_nothing_is_written() {
    let dir = signed();
    let [good, bad] = [line("alice", "a"), line("alice", "b")];
    change(&dir, "c.falcon.sig", |bytes| bytes.push(1));
    let list = format!("{bad}\r\n{good}{}", line("alice", "c"));
    dir.write("list", &list);
    let named = dir.exits(1, &format!("{AGGREGATE} --json")).lines();
    assert_eq!(column(&named, "line"), json!([1, 4]));
    dir.exits(1, "ringseal falcon aggregate list -o -")
        .says("line 4: c.falcon.sig: INVALID");

    dir.write("list", list + &line("alice", "\x1b[2J") + &line("eve", "a"));
    dir.exits(2, AGGREGATE)
        .prints("line 1: b.falcon.sig: INVALID")
        .says("(line 5 of the list)")
        .says("eve.falcon.pub: no such file or directory (line 6 of the list)")
        .says("nothing was written")
        .never_shows("\x1b");
    assert!(!dir.exists("all"));
}

#[test]
fn a_list_is_read_however_it_was_saved() {
    let dir = aggregated();
    let text = dir.text("list");
    let utf16 = |unit: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    };
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for saved in [
        utf16(u16::to_le_bytes, &windows),
        utf16(u16::to_be_bytes, &windows),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', " \n\n\u{feff}").into(),
        text.trim_end().into(),
        text.replace(',', ",\n  ").into(),
        text.replace('{', r#"{"note": [1], "#).into(),
        text.replace("signature", "left-out").into(),
    ] {
        dir.write("saved", saved);
        dir.ok("ringseal falcon aggregate saved -o again --force; cmp all again");
    }
    dir.write("list", utf16(u16::to_le_bytes, &text));
    dir.refuses("malformed", CHECK).says("byte-order mark");
}

#[test]
fn a_malformed_list_is_refused_with_its_line() {
    let dir = aggregated();
    for (second, cause) in [
        (r#"{"key": "k"}"#, "line 2: missing field `file`"),
        (r#"{"key": "k", "key": "k"}"#, "line 2: duplicate field"),
        (r#"{"key": 1}"#, "line 2: invalid type"),
        (r#"{"key": "", "file": "a"}"#, "line 2: `key` is not a path"),
        (r#"{"key": "k", "file": "\u0000"}"#, "`file` is not a path"),
        (r#"{"key": "keys\alice"}"#, r"as / or \\"),
        (r#"{"key": "k""#, "line 2: EOF"),
        (r#"["k", "a", "s"]"#, "line 2: an array"),
        ("k a s", "line 2: not a JSON object"),
    ] {
        dir.write("list", line("alice", "a") + second);
        dir.refuses("malformed", CHECK).says(cause);
    }
    dir.write("list", "\n");
    dir.refuses("malformed", CHECK).says("the list is empty");
}

#[test]
fn nothing_is_read_without_end() {
    let dir = aggregated();
    dir.ok("mkfifo pipe");
    for file in ["pipe", "."] {
        dir.write("list", line("alice", file).repeat(3));
        dir.refuses("io", CHECK).says("not a regular file");
    }
    dir.write("list", line("alice", "a").repeat(65_536));
    dir.finds_invalid("other-count", CHECK);
    dir.write("list", line("alice", "a").repeat(65_537));
    dir.refuses("limit", AGGREGATE).says("65,536");

    dir.extend("huge", (1 << 30) + 1);
    for command in [
        "ringseal falcon aggregate huge -o out",
        "ringseal falcon verify -p huge a",
        &format!("{VERIFY} a -s huge"),
    ] {
        dir.refuses("limit", command).says("huge: ");
    }
}

#[test]
fn the_help_warns() {
    for command in ["", "falcon", "falcon aggregate", "falcon verify"] {
        Dir::empty()
            .ok(&format!("ringseal {command} --help"))
            .prints("unaudited, not anonymous");
    }
}

#[test]
fn the_example_in_the_docs_runs() {
    let page = fs::read_to_string(in_repository("docs/falcon.md")).unwrap();
    let (_, example) = page.split_once("```sh\n").unwrap();
    let (example, _) = example.split_once("```").unwrap();
    Dir::empty().ok(example).prints("valid, 2 signatures");
}

#[test]
fn inspect_knows_each_kind_of_file() {
    let dir = aggregated();
    dir.extend("all", 100_000);
    for (file, kind) in [
        ("alice.falcon.key", "secret-key"),
        ("alice.falcon.pub", "public-key"),
        ("a.falcon.sig", "signature"),
        ("all", "aggregate"),
    ] {
        let facts = ["type", "scheme", "format"].map(|field| dir.fact(file, field));
        assert_eq!(facts, [kind, "falcon-512", "binary"]);
    }
    assert_eq!(dir.fact("all", "signatures"), "3");
    dir.extend("all", 1 << 36);
    dir.refuses("limit", "ringseal inspect all");
}
