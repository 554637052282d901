//! Keys that came by mail, for a CSV list.

use std::collections::BTreeMap;

use serde_json::json;

use super::*;

const BUILD: &str = "ringseal ring build --people members.csv inbox.mbox";

fn message(from: &str, headers: &str, body: &str) -> String {
    format!("From - Mon Jan  4 10:00:00 2027\nFrom: {from}\nSubject: Keys\n{headers}\n{body}\n\n")
}

pub fn plain(from: &str, body: &str) -> String {
    message(from, "", body)
}

fn in_utf8(from: &str, body: &str) -> String {
    message(from, "Content-Type: text/plain; charset=utf-8\n", body)
}

fn in_parts(from: &str, parts: impl Iterator<Item = String>) -> String {
    let parts: String = parts.map(|part| format!("--part\n{part}\n")).collect();
    let body = format!("--part\n\nSee below.\n{parts}--part--");
    message(
        from,
        "Content-Type: multipart/mixed; boundary=part\n",
        &body,
    )
}

pub fn attaching(from: &str, files: &[String]) -> String {
    let headers = "Content-Type: application/octet-stream\nContent-Transfer-Encoding: base64";
    let encoded = files.iter().map(|file| encode(file.as_bytes()));
    in_parts(
        from,
        encoded.map(|file| format!("{headers}\n\n{}", file.as_str().unwrap())),
    )
}

/// The ways in which mail programs put another mail into one.
fn quoting(style: usize, from: &str, own: &str, quoted: &str) -> String {
    let marked = quoted.replace('\n', "\n> ");
    let outlook = "From: Somebody\nSent: Monday, 4 January 2027 10:00\nTo: All\nSubject: Keys";
    match style % 8 {
        0 => plain(
            from,
            &format!("{own}\nOn Monday, somebody wrote:\n> {marked}"),
        ),
        1 => plain(
            from,
            &format!("{own}\n________________________________\n{outlook}\n\n{quoted}"),
        ),
        2 => plain(
            from,
            &format!("{own}\n---------- Forwarded message ---------\n{outlook}\n\n{quoted}"),
        ),
        3 => message(
            from,
            "Content-Type: text/html\n",
            &format!("<pre>{own}</pre><blockquote>{quoted}</blockquote>"),
        ),
        4 => in_utf8(
            from,
            &format!("{own}\n*De\u{a0}:* Quelqu'un\n*Envoyé\u{a0}:* lundi\n\n{quoted}"),
        ),
        5 => in_utf8(
            from,
            &format!("{own}\nBetreff: Keys\nDatum: Montag\nVon: Jemand\nAn: Alle\n\n{quoted}"),
        ),
        6 => plain(
            from,
            &format!("{own}\nFrom: Somebody\nSubject: Keys\nDate: Monday\n\n{quoted}"),
        ),
        _ => {
            let enclosed =
                format!("Content-Type: message/rfc822\n\nFrom: x@example.net\n\n{quoted}");
            in_parts(from, [format!("\n{own}"), enclosed].into_iter())
        }
    }
}

#[test]
fn three_hundred_members_come_from_a_sheet_and_one_mailbox() {
    let dir = Dir::empty();
    dir.ok("ringseal keygen -q m --count 301");
    let key = |number: usize| dir.text(&format!("m-{number:04}.pub"));
    let invitation = format!("Send me your key. Mine looks like this:\n{}", key(1));
    let mut sheet = String::from("Members 2027\n\nFirst name;Last name;E-mail\n");
    let (mut mailbox, mut expected) = (plain("m1@example.org", &invitation), BTreeMap::new());
    for number in 1..=300 {
        sheet += &format!("Zoë;No. {number};m{number}@Example.org\n");
        // The display name is another member's address.
        let from = &format!("\"m7@example.org\" <M{number}@example.org>");
        if number % 5 == 0 {
            if number % 25 == 0 {
                mailbox += &quoting(number / 25, from, "How do I do that?", &invitation);
            }
            continue;
        }
        expected.insert(format!("Zoë No. {number}"), key(number));
        mailbox += &match number % 4 {
            0 => attaching(from, &[key(number)]),
            1 => plain(from, &format!("Here it is:\n{}\nZoë", key(number))),
            2 => quoting(number / 4, from, &key(number), &invitation),
            _ => quoting(number / 4, from, &key(number), &key(301)),
        };
        mailbox += &match number % 7 {
            0 => plain(from, &key(number)),
            1 => quoting(number / 7, from, "Did you get it?", &key(number)),
            2 => quoting(number / 7, "m1@example.org", "Thank you.", &key(number)),
            3 => plain("at-work@example.net", &key(number)),
            _ => String::new(),
        };
    }
    dir.write("members.csv", sheet);
    dir.write("inbox.mbox", mailbox);
    let built = dir.ok(&format!("{BUILD} -o r.json --json")).json();
    let missing = (5..=300).step_by(5).map(|number| json!({"name": format!("Zoë No. {number}"), "email": format!("m{number}@Example.org")}));
    assert_eq!(
        (&built["members"], &built["missing"]),
        (&json!(240), &missing.collect())
    );
    for member in dir.json("r.json")["members"].as_array().unwrap() {
        let sent: Value =
            serde_json::from_str(&expected[member["name"].as_str().unwrap()]).unwrap();
        assert_eq!(member["key"], sent["key"]);
    }
    assert!(!dir.text("r.json").contains('@'));
    dir.ok("cat inbox.mbox | ringseal ring check r.json --people members.csv -");
}

/// Ann and Ben have sent their keys, and Cy has not.
fn two_have_answered() -> (Dir, impl Fn(&Dir, &[String])) {
    let dir = club();
    dir.write(
        "members.csv",
        "name,email\nAnn,ann@example.org\nBen,ben@example.org\nCy,cy@example.org\n",
    );
    let answers = ["ann", "ben"].map(|name| {
        plain(
            &format!("{name}@example.org"),
            &dir.text(&format!("{name}.pub")),
        )
    });
    (dir, move |dir: &Dir, more: &[String]| {
        dir.write("inbox.mbox", answers.concat() + &more.concat())
    })
}

#[test]
fn a_mail_that_breaks_the_rule_stops_the_build_and_is_named() {
    let (dir, then) = two_have_answered();
    let armoured = dir.ok("ringseal convert cy.pub --format armor -o -").out;
    for (from, body, error) in [
        ("ann@example.org", dir.text("spare.pub"), "two-keys"),
        ("cy@example.org", dir.text("ann.pub"), "shared-key"),
        (
            "\"cy@example.org\" <max@example.net>",
            dir.text("spare.pub"),
            "no-owner",
        ),
        (
            "cy@example.org",
            dir.text("cy.pub") + &dir.text("cy.key"),
            "no-owner",
        ),
        ("cy@example.org", armoured[..300].into(), "malformed"),
    ] {
        then(&dir, &[plain(from, &body)]);
        stops(&dir, BUILD, &[error]).says("inbox.mbox: mail 3: ");
    }
    then(
        &dir,
        &[&armoured[..300], &armoured].map(|body| plain("cy@example.org", body)),
    );
    dir.ok(&format!("{BUILD} -o r.ring"))
        .prints("3 members")
        .says("mail 3: the armoured block is cut off");

    let parts = std::iter::repeat_n("\nA part.".into(), 1000);
    then(&dir, &[in_parts("cy@example.org", parts)]);
    stops(&dir, BUILD, &["limit"]).says("mail 3: the mail is over the limit");
}

#[test]
fn a_quoted_key_is_not_the_senders() {
    let (dir, then) = two_have_answered();
    for style in 0..8 {
        let reply = quoting(
            style,
            "cy@example.org",
            "Like this?",
            &dir.text("spare.pub"),
        );
        then(
            &dir,
            &[
                reply,
                plain("news@example.net", "News."),
                plain("ann@example.org", "Hello."),
            ],
        );
        dir.ok(&format!("{BUILD} -o r.ring"))
            .prints("missing  Cy  cy@example.org")
            .says("inbox.mbox: no key was taken from mails 3-5")
            .says("mail 3: \"Cy\" wrote, but only quoted or forwarded a key")
            .says("mail 3: a key that is only quoted")
            .never_shows("\"Ann\" wrote");
    }
}

#[test]
fn one_mail_may_be_saved_under_its_senders_name_and_a_mailbox_may_not() {
    let (dir, then) = two_have_answered();
    then(&dir, &[]);
    let mail = plain("cy@example.net", &dir.text("cy.pub"));
    dir.write("saved/Cy.eml", mail.split_once('\n').unwrap().1);
    dir.ok(&format!("{BUILD} saved -o r.ring"))
        .prints("3 members");
    dir.write("cy", mail.repeat(2));
    stops(&dir, &format!("{BUILD} cy"), &["no-owner"]);
}

#[test]
fn another_tools_key_may_be_pasted_among_prose() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    dir.write(
        "members.csv",
        "name,email\nAnn,a@example.org\nBen,b@example.org\nCy,c@example.org\n",
    );
    let mails = [("a", "alice"), ("b", "bob"), ("c", "rsa")].map(|(from, key)| {
        let key = dir.text(&format!("{key}.pub"));
        plain(
            &format!("{from}@example.org"),
            &format!("Here it is:\n\n{key}\nRegards"),
        )
    });
    dir.write("inbox.mbox", mails.concat());
    dir.ok(&format!("{BUILD} --scheme lsag -o r.ring"))
        .prints("2 members")
        .says("\"Cy\" wrote, but the key is ssh-rsa");
}
