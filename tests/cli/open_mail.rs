//! `open` on saved mails and mailboxes.

use serde_json::json;

use crate::{harness::*, terminal::converse};

const OPEN: &str = "ringseal open -r team.ring";

/// A mail whose every header says `Nia`, with `body` as an attachment in base64.
fn mail(body: &str) -> String {
    let encoded = encode(body.as_bytes());
    let lines = encoded.as_str().unwrap().as_bytes().chunks(76);
    let lines: Vec<_> = lines.map(|line| str::from_utf8(line).unwrap()).collect();
    format!(
        "From: Nia <Nia@example.org>\nTo: desk@example.org\nSubject: From Nia\nMessage-ID: <Nia.1@example.org>\n\
         MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=Nia\n\n\
         --Nia\nContent-Type: text/plain\n\nSee the file. Nia\n\
         --Nia\nContent-Type: application/octet-stream\nContent-Disposition: attachment; filename=Nia.txt\n\
         Content-Transfer-Encoding: base64\n\n{}\n--Nia--\n",
        lines.join("\n")
    )
}

fn mailbox(bodies: &[&str]) -> String {
    let start = "From Nia@example.org Mon Jan  4 10:00:00 2027";
    (bodies
        .iter()
        .map(|body| format!("{start}\n{}\n", mail(body))))
    .collect()
}

/// The team, and signed messages that say `one` and `two`.
fn signed() -> (Dir, [String; 2]) {
    let dir = Dir::team();
    let sign = |text| dir.ok(&format!("echo {text} | {SIGN} --attach -")).out;
    let texts = ["one", "two"].map(sign);
    (dir, texts)
}

fn shows_no_header(run: Run) -> Run {
    run.never_shows("Nia").never_shows("example.org")
}

#[test]
fn a_saved_mail_gives_its_message_and_no_header() {
    let (dir, [one, _]) = signed();
    dir.write("tip.eml", mail(&one));
    dir.write("repeated.mbox", mailbox(&[&one, &one]));
    for file in ["tip.eml", "repeated.mbox", "- < repeated.mbox"] {
        assert_eq!(
            shows_no_header(dir.ok(&format!("{OPEN} --strict {file}"))).out,
            "one\n"
        );
        assert_eq!(
            shows_no_header(dir.ok(&format!("{OPEN} --json {file}"))).json()["text"],
            "one\n"
        );
    }
    for (text, cause) in [
        (mail("Hello"), "no signed message"),
        (mailbox(&["Hello", "Again"]), "no signed message"),
        (mail(&one[..900]), "cut off"),
    ] {
        dir.write("none", text);
        shows_no_header(dir.refuses("malformed", &format!("{OPEN} none"))).says(cause);
    }
}

#[test]
fn each_mail_of_a_mailbox_is_reported_by_its_place() {
    let (dir, [one, two]) = signed();
    let elsewhere = dir
        .ok(&format!("echo three | {SIGN} --attach --scope s -"))
        .out;
    dir.write("inbox", mailbox(&[&one, "Hello", &elsewhere, &two, &one]));
    let open = format!("{OPEN} inbox --link-by ring");
    let run = shows_no_header(dir.exits(1, &format!("{open} --json")));
    let lines = run
        .says("inbox: mail 2: it holds no signed message")
        .lines();
    assert_eq!(
        column(&lines, "file"),
        json!(["inbox: mail 1", "inbox: mail 3", "inbox: mail 4"])
    );
    assert_eq!(column(&lines, "text"), json!(["one\n", null, "two\n"]));
    shows_no_header(dir.exits(1, &format!("mkdir out; {open} -o out")));
    assert_eq!(
        dir.ok("ls out; cat out/*").out,
        "message-1\nmessage-3\none\ntwo\n"
    );

    dir.write("inbox", mailbox(&[&one[..900], &two]));
    let lines = shows_no_header(dir.exits(2, &format!("{open} --json"))).lines();
    assert_eq!(
        column(&lines, "file"),
        json!(["inbox: mail 1", "inbox: mail 2"])
    );
    assert_eq!(column(&lines, "text"), json!([null, "two\n"]));
}

#[test]
fn two_messages_are_never_joined_in_one_file_or_pipe() {
    let (dir, [one, two]) = signed();
    dir.write("inbox", mailbox(&[&one, &two]));
    dir.write(
        "reply.eml",
        mail(&format!("{two}\n> {}", one.replace('\n', "\n> "))),
    );
    for file in ["inbox", "reply.eml"] {
        assert_eq!(
            dir.exits(2, &format!("{OPEN} {file}"))
                .says("more than one")
                .out,
            ""
        );
        dir.refuses("usage", &format!("{OPEN} {file} -o out --force"));
        assert!(!dir.exists("out"));
        let (code, shown) = converse(&dir, &format!("{OPEN} {file}"), &[]);
        assert!(
            code == Some(0) && shown.matches(": valid").count() == 2,
            "{shown}"
        );
    }
}
