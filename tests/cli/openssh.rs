//! Rings of OpenSSH keys, on the files in `tests/openssh`, which `ssh-keygen` wrote.

use serde_json::json;

use crate::{harness::*, limits::CAPPED, rings::names, saved_forms::encodings};

const BUILD: &str = "ringseal ring build --scheme clsag";
const SIGN_AS: &str = "ringseal sign -r team.ring doc --force -k";

/// The fixtures, `doc`, and `team.ring` of alice, bob and carol.
fn team() -> Dir {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    dir.ok(&format!(
        "echo text > doc; {BUILD} alice.pub bob.pub carol.pub -o team.ring"
    ));
    dir
}

/// `template`, with each `<name>` replaced by that key's type and base64.
fn list(dir: &Dir, template: &str) -> String {
    let pieces = template.split(['<', '>']).enumerate();
    let piece = |(index, piece): (usize, &str)| match index % 2 {
        0 => piece.to_owned(),
        _ => {
            let line = dir.text(&format!("{piece}.pub"));
            line.split_whitespace()
                .take(2)
                .collect::<Vec<_>>()
                .join(" ")
        }
    };
    pieces.map(piece).collect()
}

#[test]
fn the_private_key_signs_for_its_public_key_in_both_curve_schemes() {
    for scheme in ["clsag", "lsag"] {
        let dir = team();
        dir.ok(&format!("ringseal keygen own --scheme {scheme}
            ringseal ring build --scheme {scheme} alice.pub carol.pub own.pub -o team.ring --force
            {SIGN_AS} alice; {VERIFY} doc; {SIGN_AS} alice -o again.sig; {SIGN_AS} carol -o carols.sig; {SIGN_AS} own.key -o own.sig
            ringseal link -r team.ring doc.sig again.sig
            ringseal link -r team.ring doc.sig carols.sig --expect unlinked"));
        assert_eq!(dir.fact("doc.sig", "scheme"), scheme);
        dir.refuses("not-member", &format!("{SIGN_AS} dave"))
            .never_shows("dave");
    }
}

#[test]
fn an_encrypted_private_key_takes_its_passphrase_as_typed() {
    let dir = team();
    dir.ok(&format!(
        "{BUILD} bob.pub chacha.pub gcm.pub -o team.ring --force; echo 'caf\u{e9} noir' > composed"
    ));
    for key in ["bob", "chacha", "gcm"] {
        dir.ok(&format!(
            "{SIGN_AS} {key} --passphrase-file passphrase; {VERIFY} doc"
        ));
        dir.refuses(
            "passphrase",
            &format!("{SIGN_AS} {key} --passphrase-file composed"),
        )
        .says("the key file: wrong passphrase")
        .never_shows(key);
    }
    dir.refuses("passphrase", &format!("{SIGN_AS} bob"))
        .says("no terminal");
}

#[test]
fn a_private_key_that_cannot_sign_is_refused_without_being_named() {
    let dir = team();
    dir.ok("sed 3d alice > damaged; head -n 3 alice > short; cat alice carol > both");
    for (key, error, cause) in [
        ("rsa", "unsupported", "only an ssh-ed25519 key"),
        ("ecdsa", "unsupported", "only an ssh-ed25519 key"),
        ("pem", "unsupported", "only an ssh-ed25519 key"),
        ("des", "unsupported", "ssh-keygen -p"),
        ("costly", "limit", "2048 rounds"),
        ("damaged", "malformed", "is damaged"),
        ("short", "malformed", "cut short"),
        ("both", "malformed", "more than one"),
        ("alice.pub", "wrong-kind", "a public key, not a secret key"),
    ] {
        dir.refuses(
            error,
            &format!("{SIGN_AS} {key} --passphrase-file passphrase"),
        )
        .says("the key file: ")
        .says(cause)
        .never_shows("alice");
    }
    dir.ok(&format!("chmod 644 alice; {SIGN_AS} alice"))
        .says("the key file can be read by other users");
}

#[test]
fn a_private_key_is_never_rewritten_or_taken_for_a_public_one() {
    let dir = team();
    let before = dir.text("alice");
    for command in [
        "key passphrase alice --remove",
        "convert alice --format json -o out",
        "ring build --scheme clsag alice bob.pub carol.pub -o out",
        "ring contains team.ring ./alice",
    ] {
        dir.refuses("wrong-kind", &format!("ringseal {command}"))
            .says("an OpenSSH secret key")
            .never_shows(before.lines().nth(4).unwrap());
    }
    assert_eq!(dir.text("alice"), before);
}

#[test]
fn a_key_is_named_by_its_principal_else_its_comment_else_the_file() {
    let dir = team();
    for (template, expected) in [
        (
            "# authorized_keys\n\n<alice>\nno-pty,command=\"echo a, b\" <bob> Bob's laptop\n  restrict\t<carol>  c",
            ["Bob's laptop", "c", "list"],
        ),
        (
            "a@x,a@y <alice> comment\nb@x namespaces=\"git\" <bob>\n\"C D\" <carol>\n",
            ["C D", "a@x", "b@x"],
        ),
    ] {
        dir.write("list.keys", list(&dir, template));
        // Without --force, this also shows that the digest is the same.
        assert_eq!(dir.ok(&format!("{BUILD} list.keys -o team.ring")).err, "");
        assert_eq!(names(&dir, "team.ring"), expected);
    }
    dir.ok(&format!(
        "mkdir keys; cp alice alice.pub carol.pub dave.pub keys; {BUILD} keys -o out"
    ));
    assert_eq!(
        names(&dir, "out"),
        ["Carol at home", "alice@example.org", "dave"]
    );
}

#[test]
fn a_key_that_will_expire_draws_a_warning() {
    let dir = team();
    let add = "ringseal ring add team.ring more -o out";
    dir.write("more", list(&dir, "erin valid-after=\"20200101\" <dave>"));
    assert_eq!(dir.ok(add).err, "");
    dir.write("more", list(&dir, "erin valid-before=\"29990101\" <dave>"));
    dir.ok(add)
        .says("more: a ring has no dates, so it will outlast the key on line 1");
}

#[test]
fn other_key_types_and_authorities_stop_the_build_unless_skipped() {
    let dir = team();
    let template = "<alice> a\n<rsa>\n<ecdsa>\n<alice-cert>\ncert-authority <dave>\n*@x cert-authority <gcm>\n<bob> b\n";
    dir.write("list", list(&dir, template));
    let command = format!("{BUILD} list carol.pub rsa.pub -o out");
    let run = dir
        .refuses("unsupported", &command)
        .says("--skip-unsupported");
    let run = run
        .says("list: line 2: the key is ssh-rsa")
        .says("list: line 6: a cert-authority");
    assert_eq!(column(&run.lines(), "error"), json!(vec!["unsupported"; 6]));
    assert!(!dir.exists("out"));
    dir.ok(&format!("{command} --skip-unsupported"))
        .says("list: skipped what is unsupported on line 2 and 4 others");
    assert_eq!(dir.fact("out", "digest"), dir.fact("team.ring", "digest"));
}

#[test]
fn a_bad_line_is_never_skipped() {
    let dir = team();
    let identity = "AAAAC3NzaC1lZDI1NTE5AAAAIAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA";
    for (content, error, cause) in [
        (
            list(&dir, "<dave>\nNot Found\n"),
            "malformed",
            "line 2: it holds no OpenSSH",
        ),
        (
            list(&dir, "<dave>")[..70].into(),
            "malformed",
            "line 1: the key is damaged",
        ),
        (
            list(&dir, "<dave> dave<gcm>"),
            "malformed",
            "a line end is missing",
        ),
        (list(&dir, "# <dave>"), "malformed", "only comments"),
        (String::new(), "malformed", "empty"),
        (dir.text("alice.ssh2"), "malformed", "ssh-keygen -i"),
        (
            format!("ssh-ed25519 {identity}"),
            "bad-key",
            "line 1: bad public key: it is the identity",
        ),
    ] {
        dir.write("list", content);
        dir.refuses(
            error,
            "ringseal ring add team.ring list --skip-unsupported -o out",
        )
        .says(cause);
    }
}

#[test]
fn only_the_curve_schemes_in_dimension_one_take_them() {
    let dir = team();
    for flag in ["", "--scheme lattice"] {
        dir.refuses(
            "mixed-keys",
            &format!("ringseal ring build alice.pub bob.pub -o out {flag}"),
        )
        .says("--scheme clsag or --scheme lsag");
    }
    for flags in ["", "--scheme clsag --dimension 2"] {
        dir.ok(&format!("ringseal keygen k --count 2 --force {flags}; ringseal ring build k-*.pub -o own --force"));
        dir.refuses("mixed-keys", "ringseal ring add own alice.pub -o out");
        dir.refuses("not-member", "ringseal sign -r own -k bob doc");
    }
}

#[test]
fn a_pub_file_names_a_member() {
    let dir = team();
    dir.ok(
        "ringseal ring contains team.ring bob.pub; ringseal ring remove team.ring bob.pub -o out",
    );
    dir.exits(1, "ringseal ring contains out bob.pub");
    dir.refuses(
        "ambiguous-member",
        "cat alice.pub bob.pub > two; ringseal ring contains team.ring two",
    );
}

#[test]
fn keys_are_read_as_people_save_them() {
    let dir = team();
    let text = list(&dir, "# Zo\u{eb}'s\n<alice> Zo\u{eb}\n<bob> b\n<carol> c\n");
    let mut lists = encodings(&text);
    lists.push(text.replace('\n', "\r").into());
    lists.push(text.replace('\n', "\n\u{feff}").into());
    for variant in lists {
        dir.write("variant", variant);
        dir.ok(&format!("{BUILD} - -o team.ring < variant"));
        assert_eq!(names(&dir, "team.ring"), ["Zo\u{eb}", "b", "c"]);
    }
    dir.write("latin-1", text.chars().map(|c| c as u8).collect::<Vec<_>>());
    dir.ok(&format!("{BUILD} latin-1 -o team.ring"));
    assert_eq!(names(&dir, "team.ring"), ["Zo\u{fffd}", "b", "c"]);

    let key = dir.text("alice");
    let mut keys = encodings(&key);
    keys.extend([
        key.replace('\n', " ").into(),
        key.replace('\n', "\n    ").into(),
    ]);
    for variant in keys {
        dir.write("variant", variant);
        dir.ok(&format!("{SIGN_AS} variant"));
    }
}

#[test]
fn a_list_has_a_largest_size_and_a_most_keys() {
    let dir = team();
    let build = format!("{CAPPED} ring build --scheme clsag carol.pub big.pub -o out");
    let mut padded = [dir.read("alice.pub"), b"#".into()].concat();
    padded.resize(16 << 20, b'#');
    dir.write("big.pub", padded);
    dir.ok(&build);
    dir.refuses("limit", &format!("echo >> big.pub; {build}"))
        .says("16 MiB");
    dir.extend("big.pub", 1 << 36);
    dir.refuses("limit", &build).says("16 MiB");

    dir.write("big.pub", list(&dir, "<alice>\n").repeat((1 << 16) + 1));
    dir.refuses("limit", &build).says("65537 members");
    // The type's name claims to be 4 GiB long.
    dir.write("big.pub", "ssh-rsa /////3NzaC1yc2EA");
    dir.refuses("malformed", &build);
    dir.write("big.pub", "ssh-\n".repeat(1000));
    assert_eq!(dir.refuses("malformed", &build).out.lines().count(), 20);
}
