//! One person has one seat, and nobody takes another's.

use crate::{harness::*, rings::names};

const BUILD: &str = "ringseal ring build --scheme clsag -o out --force";

/// The type and base64 of a key among the fixtures.
fn key(dir: &Dir, name: &str) -> String {
    let line = dir.text(&format!("{name}.pub"));
    Vec::from_iter(line.split_whitespace().take(2)).join(" ")
}

#[test]
fn several_keys_under_one_name_need_the_flag_and_keep_that_name() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    let (a, b) = (key(&dir, "alice"), key(&dir, "bob"));
    for (file, content, name) in [
        ("ann.keys", format!("{a}\n{b}\n"), "ann"),
        ("ann.keys", format!("{a} laptop\n{b} desk\n"), "ann"),
        (
            "signers",
            format!("ann {a}\nann namespaces=\"git\" {b}\n"),
            "ann",
        ),
        (
            "signers",
            format!("ann@work,ann@home {a}\nann@home {b}\n"),
            "ann@work",
        ),
    ] {
        dir.write(file, content);
        dir.refuses("several-keys", &format!("{BUILD} {file} carol.pub"))
            .says(&format!("2 keys are named \"{name}\", in {file}"))
            .says("--allow-several-keys");
        dir.ok(&format!(
            "{BUILD} {file} carol.pub --allow-several-keys --strict"
        ));
        assert_eq!(names(&dir, "out"), ["Carol at home", name, name]);
    }
    // What the ring repeats already stops neither a newcomer nor a leaver.
    dir.ok(
        "ringseal ring add out dave.pub -o more; ringseal ring remove more dave -o - | cmp - out",
    );
    dir.refuses("several-keys", "ringseal ring build out dave.pub -o again");
    dir.refuses(
        "several-keys",
        "cp dave.pub 'CAROL AT HOME.pub'; ringseal ring add out CAROL*.pub -o again",
    );
    dir.refuses(
        "several-keys",
        "ringseal keygen -q Zo\u{eb}; ringseal keygen -q zoe\u{308}; ringseal ring build Zo*.pub zo*.pub -o own",
    );

    dir.write("signers", format!("ann,all {a}\nann {a}\nbo,all {b}\n"));
    dir.ok(&format!("{BUILD} signers --strict"));
    assert_eq!(names(&dir, "out"), ["ann", "bo"]);
}

/// What comes before a key in `allowed_signers`, and whether it lets `bob` sign in the namespace `git`.
const SIGNERS: [(&str, bool); 22] = [
    ("bob", true),
    ("!al,bob", true),
    ("\"bob,Bob B\" NAMESPACES=\"file,g*\"", true),
    (
        "bob namespaces=\"*,!file\",valid-after=\"202001011200Z\"",
        true,
    ),
    ("bob valid-before=\"29990101\"", true),
    ("bob valid-before=\"99991231235959utc\"", true),
    ("!bob", false),
    ("bob,!b?b", false),
    ("bob namespaces=\"!*\"", false),
    ("bob namespaces=\"git,!g*\"", false),
    ("bob namespaces=\"\"", false),
    ("bob namespaces=git", false),
    ("bob namespaces=\"git\",", false),
    ("bob namespaces=\"git\",namespaces=\"git\"", false),
    ("bob colour=\"red\"", false),
    ("bob frobnicate", false),
    ("bob no-pty", false),
    ("bob cert-authority", false),
    ("bob valid-before=\"20200101\"", false),
    ("bob valid-after=\"29990101\"", false),
    ("bob valid-before=\"2999-01-01\"", false),
    ("bob valid-before=\"29991301\"", false),
];

#[test]
fn a_line_that_has_expired_or_that_openssh_rejects_is_unsupported() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    let logins = [
        ("expiry-time=\"29990101\",expiry-time=\"20200101\"", false),
        ("no-pty,colour", false),
        ("from=\"*.org\",restrict", true),
    ];
    for (start, is_member) in SIGNERS.into_iter().chain(logins) {
        dir.write("list", format!("{start} {}\n", key(&dir, "bob")));
        let build = format!("{BUILD} alice.pub carol.pub list");
        if is_member {
            dir.ok(&build).prints("3 members");
            continue;
        }
        dir.refuses("unsupported", &build)
            .says("list: line 1")
            .says("leaves out 1 of the 3 keys");
        dir.ok(&format!("{build} --skip-unsupported"))
            .prints("2 members");
    }
}

#[test]
#[ignore = "needs ssh-keygen, which .ci/run installs"]
fn those_lines_are_judged_alike_with_other_tools() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    dir.ok("echo text > doc; ssh-keygen -q -Y sign -n git -f dave doc");
    for (start, may_sign) in SIGNERS {
        dir.write("list", format!("{start} {}\n", key(&dir, "dave")));
        let run = dir.run("ssh-keygen -Y verify -n git -f list -I bob -s doc.sig < doc");
        assert_eq!(run.code == Some(0), may_sign, "{start}: {run:?}");
    }
}

#[test]
fn dedupe_never_gives_a_seat_to_whoever_copied_the_start_of_a_key() {
    let dir = Dir::copy_of(&in_repository("tests/other-tools"));
    let mut copy = dir.read("ml65.der");
    *copy.last_mut().unwrap() ^= 1;
    dir.write("copy.der", copy);
    dir.ok(
        "ringseal ring build ml44.pem ml65.pem -o team.ring; ringseal keygen own --scheme mldsa
        for name in a b; do ringseal keygen $name --scheme clsag --dimension 2; done",
    );
    dir.edit("own.pub", "entry.pub", |key| {
        key["key"] = encode(&dir.read("ml65.der")[22..54])
    });
    dir.edit("b.pub", "half.pub", |key| {
        let [a, b] = ["a.pub", "b.pub"].map(|file| decode(&dir.json(file)["key"]));
        key["key"] = encode(&[&a[..32], &b[32..]].concat());
    });
    for inputs in [
        "build ml44.pem ml65.pem copy.der",
        "build ml44.pem ml65.pem entry.pub",
        "add team.ring copy.der",
        "add team.ring entry.pub",
        "build a.pub b.pub half.pub",
    ] {
        let command = format!("ringseal ring {inputs} -o out");
        dir.refuses("duplicate-key", &command)
            .never_shows("--dedupe");
        dir.refuses("duplicate-key", &format!("{command} --dedupe"));
    }
    dir.ok(
        "ringseal ring add team.ring ml65.der ml65.cer --dedupe -o - | cmp - team.ring
        cp ml65.der able.der; ringseal ring build ml44.pem ml65.pem able.der --dedupe -o out",
    );
    assert_eq!(names(&dir, "out"), ["able", "ml44"]);
}

#[test]
fn one_ml_dsa_key_does_not_drop_the_ed25519_keys_around_it() {
    let dir = Dir::copy_of(&in_repository("tests/other-tools"));
    let build =
        "ringseal ring build ssh44.pub ml44.pem putty.pub ssh-latin-1.pub ed.pem p256.pem -o out";
    for flag in ["", "--skip-unsupported"] {
        dir.refuses("mixed-keys", &format!("{build} {flag}"))
            .says("--scheme clsag --skip-unsupported leaves out 3 ")
            .says("--scheme mldsa --skip-unsupported leaves out 4");
    }
    dir.refuses("unsupported", &format!("{build} --scheme mldsa"))
        .says("leaves out 4 of the 6 keys");
    dir.ok(&format!("{build} --scheme clsag --skip-unsupported"))
        .prints("3 members");
}
