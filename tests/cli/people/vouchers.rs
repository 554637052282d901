//! Twelve maintainers with every kind of SSH key, from `tests/vouchers`, and those who cheat.

use std::sync::OnceLock;

use serde_json::json;

use super::*;

const BUILD: &str = "ringseal ring build --people allowed_signers keys";
const CHECK: &str = "ringseal ring check team.ring --people allowed_signers keys";
const TWELVE: [&str; 12] = [
    "ada", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo", "kim", "lee",
];

/// Their ring is built once, since the tests' build checks RSA and ECDSA slowly.
fn maintainers() -> Dir {
    static RING: OnceLock<Vec<u8>> = OnceLock::new();
    let dir = Dir::copy_of(&in_repository("tests/vouchers"));
    let build = || {
        dir.ok(&format!("{BUILD} -o team.ring --strict"));
        dir.read("team.ring")
    };
    dir.write("team.ring", RING.get_or_init(build));
    dir
}

/// Neither the operator's build nor a member's check gets past `cheat`.
#[track_caller]
fn is_caught(cheat: &str, errors: &[&str], cause: &str) {
    let dir = maintainers();
    dir.ok(cheat);
    stops(&dir, BUILD, errors).says(cause);
    dir.exits(2, CHECK).says(cause);
}

fn with_options(name: &str, options: &str) -> String {
    format!("sed -i 's/^{name}@example.org/& {options}/' allowed_signers")
}

fn twelve_make_one_ring_and_three_approve(dir: &Dir) {
    let built = dir
        .ok(&format!("{BUILD} -o team.ring --strict --json"))
        .json();
    assert_eq!(
        (&built["scheme"], &built["missing"]),
        (&json!("lattice"), &json!([]))
    );
    assert_eq!(
        names(dir, "team.ring"),
        TWELVE.map(|name| format!("{name}@example.org"))
    );
    let check = dir.ok(&format!("{CHECK} --strict --json")).json();
    assert_eq!(
        (&check["same"], &check["vouched"]),
        (&json!(true), &json!(true))
    );

    let approve = |seed: u32| {
        dir.ok(&format!(
            "printf %064d {seed} > seed; ringseal keygen -q --seed-file seed m{seed}
            ringseal sign -k m{seed}.key -r team.ring --link-by message app.tar -o approvals/{seed}.sig"
        ))
    };
    let gate =
        "ringseal tally -r team.ring --link-by message --message app.tar --at-least 3 approvals";
    dir.ok("echo release > app.tar; mkdir approvals");
    approve(1);
    approve(9);
    dir.exits(1, gate);
    approve(12);
    dir.ok(gate);
}

#[test]
fn every_kind_of_ssh_key_vouches() {
    twelve_make_one_ring_and_three_approve(&maintainers());
}

#[test]
fn a_swapped_key_is_caught_under_every_kind_of_voucher() {
    let swap = "for key in keys/*.pub; do cp cheats/spare.pub $key; done";
    is_caught(swap, &["bad-voucher"; 12], "its voucher is invalid");
}

#[test]
fn a_key_needs_a_voucher_from_somebody_on_the_list() {
    let swap = "cp cheats/spare.pub keys/flo.pub";
    is_caught(
        &format!("{swap}; rm keys/flo.pub.sig"),
        &["bad-voucher"],
        "it has no voucher",
    );
    is_caught(
        &format!("{swap}; cp cheats/spare-by-stranger.sig keys/flo.pub.sig"),
        &["bad-voucher"],
        "which is not on the list",
    );
    is_caught(
        "sed -i 3d keys/flo.pub.sig",
        &["bad-voucher", "bad-voucher"],
        "keys/flo.pub.sig: the voucher is damaged",
    );
}

#[test]
fn a_signature_in_another_namespace_is_no_voucher() {
    let cheat = "cp cheats/flo-for-git.sig keys/flo.pub.sig";
    is_caught(cheat, &["bad-voucher"], "for the namespace \"git\"");
}

#[test]
fn a_line_vouches_only_in_its_namespaces_and_between_its_dates() {
    for (options, cause) in [
        (
            "valid-before=\"20200101\"",
            "line 1 of allowed_signers says that the key has expired",
        ),
        ("valid-after=\"29990101Z\"", "not valid yet"),
        (
            "namespaces=\"git\"",
            "limited to the namespaces \"git\": add ringseal",
        ),
        ("namespaces=\"*,!ringseal\"", "limited to the namespaces"),
    ] {
        is_caught(&with_options("ada", options), &["bad-voucher"], cause);
    }
    let dir = maintainers();
    dir.ok(&with_options(
        "ada",
        "namespaces=\"git,ring*\",valid-after=\"20200101\",valid-before=\"29990101\"",
    ));
    // She changed her address, and the old line stays for her old commits.
    dir.ok("sed -n 's/^bo@example.org/bo@old.example valid-before=\"20200101\"/p' allowed_signers > old; cat old >> allowed_signers");
    dir.ok(CHECK);
}

#[test]
fn what_openssh_finds_too_weak_is_no_voucher() {
    for (kind, cause) in [("rsa-sha1", "SHA-1"), ("rsa-768", "1,024 to 8,192 bits")] {
        let cheat = format!(
            "sed 's/^/max /' cheats/{kind}.ssh >> allowed_signers
            cp cheats/spare.pub keys/max.pub; cp cheats/spare-by-{kind}.sig keys/max.pub.sig"
        );
        is_caught(&cheat, &["bad-voucher"], cause);
    }
}

#[test]
fn a_ring_that_the_list_does_not_give_fails_the_check() {
    let dir = maintainers();
    dir.ok("mkdir honest; for key in keys/*.pub; do cp $key honest/$(basename $key .pub)@example.org.pub; done");
    let check = |code, cheat: &str| {
        dir.ok(&format!(
            "rm -rf own; cp -R honest own; cd own; {cheat}; cd ..; ringseal ring build own -o team.ring --force"
        ));
        dir.exits(code, &format!("{CHECK} --json")).json()
    };
    check(0, "true");
    for (cheat, field, name) in [
        (
            "cp ../cheats/spare.pub bo@example.org.pub",
            "rekeyed",
            "bo@example.org",
        ),
        ("mv bo@example.org.pub max.pub", "renamed", "bo@example.org"),
        ("rm bo@example.org.pub", "joined", "bo@example.org"),
        ("cp ../cheats/spare.pub max.pub", "left", "max"),
    ] {
        let found = check(1, cheat);
        assert_eq!(column(&found[field], "name"), json!([name]), "{cheat}");
    }
    dir.exits(1, CHECK).prints("is NOT the ring of this list");
}

#[test]
fn a_member_has_one_key_though_she_has_two_ssh_keys() {
    let cheat = "cp cheats/spare.pub keys/x.pub; cp cheats/spare-by-flo.sig keys/x.pub.sig";
    is_caught(cheat, &["two-keys"], "\"flo@example.org\" has two keys");
    let dir = maintainers();
    dir.ok("cp keys/flo.pub keys/x.pub; cp keys/flo.pub.sig keys/x.pub.sig");
    dir.ok(CHECK);
}

#[test]
fn a_member_cannot_take_anothers_key_or_name() {
    let cheat = "cp keys/ada.pub keys/flo.pub; cp cheats/ada-by-flo.sig keys/flo.pub.sig";
    is_caught(
        cheat,
        &["shared-key"],
        "is also that of \"ada@example.org\"",
    );
    let cheat = "rm keys/flo.*; cp cheats/spare.pub keys/ada.pub; cp cheats/spare-by-flo.sig keys/ada.pub.sig";
    is_caught(
        cheat,
        &["bad-voucher"],
        "its voucher was made by \"flo@example.org\"",
    );
}

#[test]
fn the_list_must_tell_its_people_apart() {
    let add = |principals: &str| {
        format!("sed 's/^/{principals} /' cheats/rsa-sha1.ssh >> allowed_signers")
    };
    let copy = "sed -n '$s/^flo/max/p' allowed_signers > line; cat line >> allowed_signers";
    is_caught(
        copy,
        &["shared-key"],
        "line 14: the SSH key of \"max@example.org\"",
    );
    is_caught(&add("max,bo@example.org"), &["alike-people"], "both are");
    is_caught(
        &add("b\u{43e}@example.org"),
        &["alike-people"],
        "look the same",
    );

    // One composite key, under its old name and its new.
    let dir = maintainers();
    let list = dir.text("allowed_signers");
    let kim = list.lines().find(|line| line.starts_with("kim")).unwrap();
    let blob = decode(&json!(kim.rsplit(' ').next()));
    let renamed = encode(&[b"\0\0\0\x13ssh-mldsa44-ed25519", &blob[35..]].concat());
    dir.write(
        "allowed_signers",
        format!(
            "{list}max ssh-mldsa44-ed25519 {}\n",
            renamed.as_str().unwrap()
        ),
    );
    stops(&dir, BUILD, &["shared-key"]);
}

#[test]
fn a_line_that_names_no_one_person_is_refused() {
    for (start, cause) in [
        (
            "*@example.org",
            "the wildcard \"*@example.org\" names no one person",
        ),
        ("max cert-authority", "a cert-authority names no one person"),
        ("max,!max", "match nobody"),
    ] {
        let add = format!("sed 's/^/{start} /' cheats/rsa-sha1.ssh >> allowed_signers");
        is_caught(&add, &["unsupported"], cause);
        maintainers()
            .ok(&format!("{add}; {CHECK} --skip-unsupported"))
            .says(cause);
    }
    is_caught(
        "cat cheats/rsa-sha1.ssh >> allowed_signers",
        &["malformed"],
        "no principal",
    );
}

#[test]
fn a_header_in_a_comment_does_not_waive_the_vouchers() {
    let cheat = "sed -i '1i #,name\\n#,ada\\n#,bo' allowed_signers; rm keys/*.sig; rm keys/[c-z]*";
    is_caught(cheat, &["bad-voucher"; 2], "it has no voucher");
}

#[test]
fn a_key_in_a_subfolder_is_taken_or_stops_the_build() {
    let dir = maintainers();
    dir.ok("mkdir keys/new; mv keys/lee.* keys/new");
    stops(&dir, BUILD, &["stray-key"]).says("--recursive");
    dir.ok(&format!("{CHECK} --recursive --strict"));
}

#[test]
fn one_run_lists_every_breach() {
    let cheat = "rm keys/ada.pub.sig; cp cheats/spare.pub keys/x.pub; cp cheats/spare-by-flo.sig keys/x.pub.sig
        sed -n 's/^bo@/max@/p' allowed_signers > line; cat line >> allowed_signers";
    is_caught(
        cheat,
        &["bad-voucher", "two-keys", "shared-key"],
        "keys/ada.pub",
    );
}

#[test]
fn a_voucher_outlives_changed_line_ends_and_forms() {
    let dir = maintainers();
    dir.ok(
        "sed -i 's/$/\\r/' keys/ada.pub keys/ada.pub.sig allowed_signers
        printf %s \"$(cat keys/bo.pub)\" > bare; mv bare keys/bo.pub
        ringseal convert keys/cy.pub --format armor -o armoured; mv armoured keys/cy.pub
        cat keys/di.pub.sig >> keys/di.pub; rm keys/di.pub.sig
        cp cheats/flo-on-windows.sig keys/flo.pub.sig
        echo 'Vouch with ssh-keygen, and put your key here.' > keys/README.md; touch keys/.gitkeep",
    );
    dir.ok(&format!("{CHECK} --strict"));
    dir.ok(&format!("{CHECK}/*.pub --strict"));
    dir.ok(&format!("{CHECK}/*.pub* --strict"));
}

#[test]
fn a_key_and_its_voucher_may_come_by_mail() {
    let dir = maintainers();
    let files = |name: &str| [".pub", ".pub.sig"].map(|end| dir.text(&format!("keys/{name}{end}")));
    let mails = [
        mail::attaching("ada@example.org", &files("ada")),
        mail::plain("other@example.net", &files("bo").concat()),
    ];
    dir.write("inbox.mbox", mails.concat());
    dir.ok(&format!(
        "rm keys/ada.* keys/bo.*; {CHECK} inbox.mbox --strict"
    ));

    // Her address does not stand in for her voucher.
    dir.write(
        "inbox.mbox",
        mail::plain("ada@example.org", &dir.text("cheats/spare.pub")),
    );
    stops(&dir, &format!("{BUILD} inbox.mbox"), &["bad-voucher"]);
}

#[test]
fn a_forges_lists_are_people_too() {
    let dir = maintainers();
    dir.ok(
        "mkdir people; : > people/max.keys; echo notes > people/README
        while read -r who key; do echo \"$key\" >> people/${who%@*}.keys; done < allowed_signers",
    );
    let build = "ringseal ring build --people people keys";
    let built = dir.ok(&format!("{build} -o forge.ring --json")).json();
    assert_eq!(built["digest"], dir.fact("team.ring", "digest"));
    assert_eq!(built["missing"], json!([{"name": "max", "email": null}]));
    assert_eq!(names(&dir, "forge.ring"), TWELVE);
    dir.ok("cp people/ada.keys people/max.keys");
    stops(&dir, build, &["shared-key"]);
    dir.ok("sed 's/^/bo /' cheats/rsa-sha1.ssh > people/max.keys");
    stops(&dir, build, &["malformed"]).says("it names a principal");
    dir.ok("echo 'Not Found' > people/max.keys");
    stops(&dir, build, &["malformed"]).says("max.keys: line 1");
}

#[test]
fn adding_to_a_ring_keeps_the_rule() {
    let dir = maintainers();
    dir.ok("mkdir late; mv keys/lee.* late");
    let built = dir.ok(&format!("{BUILD} -o old.ring --json")).json();
    assert_eq!(
        built["missing"],
        json!([{"name": "lee@example.org", "email": "lee@example.org"}])
    );
    let add = "ringseal ring add old.ring --people allowed_signers";
    dir.ok(&format!(
        "{add} late/lee.pub -o new.ring; ringseal ring diff team.ring new.ring"
    ));

    dir.ok("cp cheats/spare.pub x.pub; cp cheats/spare-by-flo.sig x.pub.sig");
    stops(&dir, &format!("{add} x.pub"), &["two-keys"]);
    // Under other labels, the old members could be anybody's.
    dir.ok("ringseal ring build keys/ada.pub keys/flo.pub -o old.ring --force");
    stops(&dir, &format!("{add} x.pub"), &["no-owner"; 2]);
    dir.ok(&format!(
        "{add} keys late -o new.ring --force; ringseal ring diff team.ring new.ring"
    ));
}

mod with_other_tools {
    use super::*;

    /// The script has `ssh-keygen -Y verify` accept each voucher, the two of FIDO keys among them.
    #[test]
    #[ignore = "needs OpenSSH 10.5, OpenSSL 3 and Python, which .ci/run installs"]
    fn fresh_vouchers_from_ssh_keygen_and_an_agent_hold() {
        let dir = Dir::empty();
        std::os::unix::fs::symlink(in_repository("tests/vouchers"), dir.path("source")).unwrap();
        dir.ok("sh source/make.sh");
        twelve_make_one_ring_and_three_approve(&dir);
    }

    #[test]
    #[ignore = "needs OpenSSH 10.5, which .ci/run installs"]
    fn a_line_lets_a_key_vouch_exactly_when_ssh_keygen_does() {
        let dir = maintainers();
        let list = dir.text("allowed_signers");
        for start in [
            "ada",
            "\"ada\"",
            "ada,other",
            "!other,ada",
            "ada,!ada",
            "ada,!a*",
            "ada namespaces=\"git\"",
            "ada NAMESPACES=\"git,r?ng*\"",
            "ada namespaces=\"*,!ringseal\"",
            "ada namespaces=\"git, ringseal\"",
            "ada namespaces=ringseal",
            "ada valid-after=\"20200101\",valid-before=\"299901011200Z\"",
            "ada valid-before=\"20200101\"",
            "ada valid-after=\"29990101\"",
            "ada cert-authority",
            "ada no-pty",
        ] {
            dir.write("allowed_signers", list.replace("ada@example.org", start));
            let theirs = dir.run("ssh-keygen -Y verify -n ringseal -f allowed_signers -I ada -s keys/ada.pub.sig < keys/ada.pub");
            let ours = dir.run(&format!("{BUILD} -o new.ring --force --skip-unsupported"));
            assert_eq!(
                ours.code == Some(0),
                theirs.code == Some(0),
                "{start}: {ours:#?}"
            );
        }
    }
}
