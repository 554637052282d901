//! `ring build` takes every public key in a folder or a mailbox, or stops.

use serde_json::json;

use crate::{harness::*, rings::names};

const BUILD: &str = "ringseal ring build keys -o out --force";

/// `keys` holds alice and bob. Carol's key is also in `carol.asc`, armoured.
fn folder() -> Dir {
    let dir = Dir::team();
    dir.ok("mkdir keys; cp alice.pub bob.pub keys; ringseal convert carol.pub --format armor -o carol.asc");
    dir
}

fn mail(sender: &str, body: &str) -> String {
    let body = encode(body.as_bytes());
    format!(
        "From: {sender}\nTo: clerk@example.org\nSubject: Key\nMIME-Version: 1.0\n\
         Content-Type: text/plain\nContent-Transfer-Encoding: base64\n\n{}\n\n",
        body.as_str().unwrap()
    )
}

fn mailbox(mails: &[(&str, &str)]) -> String {
    let entry = |(name, body): &(&str, &str)| {
        let sender = format!("{name}@example.org");
        format!(
            "From {sender} Mon Jan  4 10:00:00 2027\n{}",
            mail(&sender, body)
        )
    };
    mails.iter().map(entry).collect()
}

#[test]
fn a_key_that_a_folder_does_not_give_stops_the_build() {
    let dir = folder();
    let fixture = |path: &str| std::fs::read(in_repository(path)).unwrap();
    let (carol, armoured) = (dir.text("carol.pub"), dir.text("carol.asc"));
    let wide = armoured.bytes().flat_map(|byte| [byte, 0]);
    dir.ok("ringseal convert carol.pub --format binary -o carol.bin; ringseal convert dave.key --format binary -o dave.bin");
    let secret = dir.text("dave.key");
    let line = String::from_utf8(fixture("tests/openssh/rsa.pub")).unwrap();
    let in_a_field = secret.replacen('{', &format!("{{\"note\": {line:?},"), 1);
    for (file, content) in [
        (
            "joined.key",
            [dir.read("dave.bin"), carol.clone().into()].concat(),
        ),
        ("noted.key", in_a_field.into()),
        ("far.key", (secret + &" ".repeat(70_000) + &armoured).into()),
        ("carol.pub.txt", carol.clone().into()),
        ("carol.pub (1)", dir.read("carol.bin")),
        (".carol.pub", carol.clone().into()),
        ("carol.key", carol.clone().into()),
        ("more/below/carol.pub", carol.clone().into()),
        (
            "greeting.txt",
            format!("Hello, I use no ssh-agent.\n{carol}").into(),
        ),
        ("long.txt", ("Hello.\n".repeat(20_000) + &armoured).into()),
        ("household", (dir.text("bob.pub") + &armoured).into()),
        ("cut", armoured[..300].into()),
        ("carol.zip", b"PK\x03\x04\x14\0carol.pub\xed".to_vec()),
        ("saved", mail("carol@example.org", &carol).into()),
        (
            "carol.msg",
            b"\xd0\xcf\x11\xe0".iter().copied().chain(wide).collect(),
        ),
        ("allowed_signers", fixture("tests/openssh/rsa.pub")),
        ("carol.txt", fixture("tests/openssh/alice.ssh2")),
        ("certificate", fixture("tests/other-tools/ml65.cer")),
    ] {
        dir.write(&format!("keys/{file}"), content);
        let error = dir.refuses("stray-key", BUILD).json();
        assert_eq!(error["file"], format!("keys/{file}"));
        std::fs::remove_file(dir.path("keys").join(file)).unwrap();
    }
    dir.ok("mkdir elsewhere; cp dave.pub elsewhere; ln -s ../elsewhere keys/linked");
    dir.refuses(
        "stray-key",
        &format!("{BUILD} --recursive --skip-unsupported"),
    );
    assert!(!dir.exists("out"));

    dir.ok(&format!(
        "cp carol.pub keys/cy.txt; {BUILD} keys/cy.txt keys/linked --strict"
    ));
    assert_eq!(names(&dir, "out"), ["alice", "bob", "cy", "dave"]);
}

#[test]
fn what_holds_no_other_members_key_stops_nothing() {
    let dir = folder();
    for (file, fixture) in [
        ("id_ed25519", "openssh/alice"),
        ("own.pem", "other-tools/ml44.key"),
        ("own.p12", "other-tools/ed.p12"),
    ] {
        let content = std::fs::read(in_repository("tests").join(fixture)).unwrap();
        dir.write(&format!("keys/{file}"), content);
    }
    dir.write(
        "keys/README.md",
        "Run ssh-keygen, and send the line \"ssh-ed25519 AAAAC3Nz...\",\n\
         or all from -----BEGIN RINGSEAL PUBLIC KEY----- on.\n",
    );
    dir.write(
        "keys/alice.pub.sig",
        format!(
            "-----BEGIN SSH SIGNATURE-----\nU1NIU0lH{}\n-----END SSH SIGNATURE-----\n",
            "A".repeat(200)
        ),
    );
    dir.ok(&format!(
        "touch keys/.gitkeep; cp doc.sig team.ring keys; cp alice.pub keys/alice.pub~
         mkdir keys/.retired; cp dave.pub keys/.retired; ringseal convert team.ring --format armor -o keys/ring.asc
         {BUILD} --strict --recursive; ringseal ring build keys -o keys/team.ring --force --strict
         cp carol.key keys; {BUILD}"
    ));
    assert_eq!(names(&dir, "out"), ["alice", "bob"]);
}

#[test]
fn a_key_is_taken_from_a_greeting_a_reply_and_a_saved_mail() {
    let dir = folder();
    let (carol, armoured) = (dir.text("carol.pub"), dir.text("carol.asc"));
    let pgp = format!(
        "-----BEGIN PGP PUBLIC KEY BLOCK-----\n\n{}\n",
        "x".repeat(64)
    );
    let with_pgp = format!(
        "From: carol@example.org\nSubject: Key\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n\
         --b\n\n{carol}\n--b\nContent-Type: application/pgp-keys\n\n{pgp}\n--b--\n"
    );
    for (file, content) in [
        ("carol.eml", with_pgp),
        ("carol.pub", format!("Hello,\n\n{carol}\nCarol\n")),
        (
            "carol.asc",
            format!(
                "Again:\n{armoured}Earlier:\n> {}",
                armoured.replace('\n', "\n> ")
            ),
        ),
        (
            "carol.eml",
            mail("carol@example.org", &format!("Hello,\n{carol}")),
        ),
    ] {
        dir.write(&format!("keys/{file}"), content);
        dir.ok(&format!(
            "{BUILD} --strict; cmp out team.ring; rm keys/{file}"
        ));
    }
    let ssh_key = std::fs::read_to_string(in_repository("tests/openssh/alice.pub")).unwrap();
    dir.write("keys/carol.pub", carol + &ssh_key);
    dir.refuses("malformed", BUILD).says("keys/carol.pub");
}

#[test]
fn a_mailbox_gives_each_sender_one_seat() {
    let dir = folder();
    let [alice, bob, carol, dave] =
        ["alice", "bob", "carol", "dave"].map(|name| dir.text(&format!("{name}.pub")));
    let reply = format!("Mine:\n{bob}\n> {}", alice.replace('\n', "\n> "));
    let mut mails = vec![
        ("bob", &*reply),
        ("alice", &alice),
        ("oz", "Later."),
        ("alice", &alice),
        ("carol", &carol),
    ];
    let build = "ringseal ring build inbox.mbox -o out --force";
    dir.write("inbox.mbox", mailbox(&mails));
    let warnings = dir.ok(&format!("{build} --json")).json()["warnings"].take();
    assert_eq!(column(&warnings, "file"), json!(["inbox.mbox: mail 3"]));
    assert_eq!(dir.fact("out", "digest"), dir.fact("team.ring", "digest"));
    assert_eq!(names(&dir, "out"), ["inbox 1", "inbox 2", "inbox 5"]);

    let cut = dir.text("carol.asc")[..300].to_owned();
    for (last, error) in [
        (("alice", &*dave), "several-keys"),
        (("dave", &alice), "duplicate-key"),
        (("dave", &cut), "malformed"),
    ] {
        mails.push(last);
        dir.write("inbox.mbox", mailbox(&mails));
        dir.refuses(error, build).says("inbox.mbox: mail 6");
        mails.pop();
    }
}

#[test]
fn other_tools_keys_are_taken_from_mail_and_from_a_folder() {
    let dir = Dir::copy_of(&in_repository("tests/other-tools"));
    for (name, key) in [("ann", "ssh44.pub"), ("bo", "ml44.pem")] {
        let body = format!("Hello,\n\n{}\nRegards\n", dir.text(key));
        dir.write(
            &format!("keys/{name}.eml"),
            mail("member@example.org", &body),
        );
    }
    dir.ok(&format!(
        "cp ml65.cer ml87.pem keys; cp ssh44-locked.pub keys/x.keys; {BUILD} --strict"
    ));
    assert_eq!(
        names(&dir, "out"),
        ["ann", "bo", "ml65", "ml87", "ssh44-locked"]
    );

    dir.ok("cp ed.pem keys; ringseal falcon keygen -q f; cp f.falcon.pub keys");
    dir.refuses("unsupported", BUILD)
        .says("keys/ed.pem")
        .says("a Falcon key")
        .says("leaves out 2 of the 7 keys");
    dir.ok(&format!("{BUILD} --skip-unsupported"));
    assert_eq!(dir.fact("out", "members"), "5");
}
