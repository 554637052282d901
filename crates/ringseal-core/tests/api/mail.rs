//! Mails laid out as mail programs save them, and mailboxes.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD};
use ringseal_core::{
    Error, Form, Kind, PublicKey, Scheme, SecretKey, Source,
    mail::{Inbox, Item, Place},
};

const SEPARATOR: &str = "From 1745@xxx Tue Mar 02 09:15:00 +0000 2027\n";
const SSH_KEY: &str =
    "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIFhmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZm nia";

fn key(seed: u8) -> PublicKey {
    let key = SecretKey::from_seed(Scheme::default(), &[seed; 32]);
    key.public_key().unwrap()
}

fn written(seed: u8, form: Form) -> String {
    String::from_utf8(key(seed).to_bytes(form).unwrap()).unwrap()
}

fn wrapped(text: &str, width: usize, line_end: &str) -> String {
    let wrap = |line: &str| {
        let pieces = line.as_bytes().chunks(width).map(String::from_utf8_lossy);
        pieces.collect::<Vec<_>>().join(line_end) + "\n"
    };
    text.lines().map(wrap).collect()
}

fn quoted(text: &str) -> String {
    text.lines().map(|line| format!("> {line}\n")).collect()
}

fn plain(content_type: &str, text: &str) -> String {
    format!("Content-Type: {content_type}\n\n{text}")
}

fn in_base64(content_type: &str, bytes: impl AsRef<[u8]>) -> String {
    let digits = wrapped(&STANDARD.encode(bytes), 76, "\n");
    "Content-Transfer-Encoding: BASE64\n".to_owned() + &plain(content_type, &digits)
}

fn printable(content_type: &str, text: &str) -> String {
    let escaped = |line| wrapped(line, 25, "\0").replace('=', "=3D");
    let body: String = text.split_inclusive('\n').map(escaped).collect();
    let body = body.replace('\0', "=\n");
    "Content-Transfer-Encoding: quoted-printable\n".to_owned() + &plain(content_type, &body)
}

fn multipart(subtype: &str, boundary: &str, parts: &[String]) -> String {
    let parts = parts.iter().map(|part| format!("--{boundary}\n{part}\n"));
    let body = format!("{}--{boundary}--\n", parts.collect::<String>());
    let content_type = format!("multipart/{subtype};\n\tboundary=\"{boundary}\"");
    plain(&content_type, &format!("This is a MIME message.\n{body}"))
}

fn mail(body: &str) -> String {
    "Received: by mx.example.org;\n Tue, 2 Mar 2027 09:15:00 +0000\nSubject: As promised\n\
     From: =?UTF-8?Q?Nia_V=C3=A4le?= <Nia@Example.org>\nMIME-Version: 1.0\n"
        .to_owned()
        + body
}

fn lines_as(text: &str, before: &str, after: &str) -> String {
    let escaped = text.replace('"', "&quot;").replace('+', "&#43;");
    let line = |line: &str| format!("{before}{}{after}", line.replace("  ", "&nbsp; "));
    escaped.lines().map(line).collect()
}

/// `text` in a mail from each program.
fn saved(text: &str) -> Vec<(&'static str, String)> {
    let text = format!("Hello,\n\n{text}\nNia\n");
    let flowed = wrapped(&text, 70, " \n").replace("\n ", "\n  ");
    let flowed = plain(
        "text/plain; charset=UTF-8; format=flowed; delsp=yes",
        &flowed,
    );
    let word = lines_as(
        &text,
        "<p class=\"MsoNormal\"><span\nlang=\"EN\">",
        "<o:p></o:p></span></p>\n",
    );
    let word = format!("<html><head><style><!-- p {{margin:0}} --></style></head><body>{word}");
    let gmail = lines_as(&wrapped(&text, 30, "<wbr>"), "<div dir=\"ltr\">", "</div>");
    let both = [
        in_base64("text/plain; charset=\"UTF-8\"", &text),
        printable("text/html; charset=\"UTF-8\"", &gmail),
    ];
    let gmail = mail(&multipart("alternative", "000000000000a1", &both));
    let apple = [
        printable(
            "text/html;\n\tcharset=us-ascii",
            &lines_as(&text, "", "<br class=\"\">"),
        ),
        in_base64("image/png; name=logo.png", [0x89; 900]),
    ];
    let apple = mail(&multipart("related", "Apple-Mail=_5F", &apple));
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let crlf = |text: String| text.replace('\n', "\r\n");
    vec![
        ("Thunderbird", crlf(mail(&flowed))),
        (
            "Thunderbird's folder",
            crlf(format!("From \nX-Mozilla-Status: 0001\n{}", mail(&flowed))),
        ),
        (
            "Outlook",
            crlf(mail(&printable(
                "text/html; charset=\"Windows-1252\"",
                &word,
            ))),
        ),
        ("Gmail", crlf(gmail.clone())),
        (
            "Takeout",
            crlf(format!("{SEPARATOR}X-GM-THRID: 1745\n{gmail}\n")),
        ),
        (
            "Apple Mail's .emlx",
            format!("{}    \n{apple}<?xml?><plist/>\n", apple.len()),
        ),
        ("Apple Mail", apple),
        (
            "UTF-16",
            mail(&in_base64("text/plain; charset=utf-16be", utf16)),
        ),
        ("saved by Notepad", format!("\u{feff}{gmail}")),
    ]
}

fn items(bytes: impl AsRef<[u8]>) -> Vec<Item> {
    let items = Inbox::new()
        .with_other_keys()
        .items(Source::reader(bytes.as_ref()).unwrap());
    items.map(Result::unwrap).collect()
}

fn item(bytes: impl AsRef<[u8]>) -> Item {
    let [item] = items(bytes).try_into().unwrap();
    item
}

/// Each key, and whether it is quoted.
fn keys(item: &Item) -> Vec<(PublicKey, bool)> {
    let read = |source: Result<Source, Error>| PublicKey::read(source.unwrap()).unwrap();
    let files = item.files.iter();
    files
        .map(|file| (read(file.source()), file.is_quoted()))
        .collect()
}

fn fault(item: &Item) -> String {
    item.fault.iter().map(Error::to_string).collect()
}

#[test]
fn a_key_is_found_once_in_every_programs_mail() {
    for form in [Form::Json, Form::Armor] {
        for (program, mail) in saved(&written(1, form)) {
            let item = item(&mail);
            assert_eq!(
                (keys(&item), fault(&item)),
                (vec![(key(1), false)], "".into()),
                "{program}"
            );
            assert_eq!(item.sender.unwrap(), "nia@example.org");
            assert_eq!(PublicKey::from_bytes(mail.as_bytes()).unwrap(), key(1));
        }
    }
}

#[test]
fn another_tools_key_is_given_as_its_own_line() {
    for (program, mail) in saved(SSH_KEY) {
        let item = item(mail);
        let text = String::from_utf8_lossy(item.others[0].bytes());
        assert!(
            text.lines().any(|line| line.trim() == SSH_KEY),
            "{program}: {text}"
        );
    }
    let [_, earlier] = &item(format!("ssh-rsa AAAAB3 a\n{}", quoted(SSH_KEY))).others[..] else {
        panic!("the reply and the quotation are two");
    };
    assert!(earlier.is_quoted() && earlier.bytes().trim_ascii() == SSH_KEY.as_bytes());
}

#[test]
fn an_attachment_keeps_its_bytes_and_is_one_with_its_pasted_copy() {
    for form in Form::ALL {
        let file = key(1).to_bytes(*form).unwrap();
        let disposition = "Content-Disposition: attachment;\n filename*=UTF-8''ni%C3%A4.pub\n";
        let parts = [
            plain("text/plain", &quoted(&written(1, Form::Armor))),
            disposition.to_owned() + &in_base64("application/vnd.ms-publisher", &file),
        ];
        let item = item(mail(&multipart("mixed", "b", &parts)));
        assert_eq!(keys(&item), [(key(1), false)]);
        let found = &item.files[0];
        assert_eq!(
            (found.kind(), found.as_attached()),
            (Some(Kind::PublicKey), Some(&file[..]))
        );
    }
}

#[test]
fn what_is_quoted_or_forwarded_is_told_from_the_senders_own() {
    for form in [Form::Json, Form::Armor] {
        let (new, old) = (written(1, form), written(2, form));
        let own = plain("text/plain", &new);
        let html = |text| lines_as(text, "", "<br>");
        let earlier = mail(&in_base64("text/plain", &old));
        let reply = format!("{new}On Monday you wrote:\n{}", quoted(&old));
        let unmarked = plain("text/html", &(html(&new) + &html(&old)));
        for body in [
            plain("text/plain", &reply),
            plain("text/plain", &wrapped(&reply, 60, "\n")),
            plain(
                "text/plain",
                &format!("{new}\n_____\nFrom: Clerk\nSent: Monday\n\n{old}"),
            ),
            plain(
                "text/html",
                &format!("{}<BLOCKQUOTE type=cite>{}", html(&new), html(&old)),
            ),
            multipart("alternative", "b", &[plain("text/plain", &reply), unmarked]),
            multipart(
                "mixed",
                "b",
                &[own.clone(), plain("message/rfc822", &earlier)],
            ),
            multipart("digest", "b", &[own.clone(), format!("\n{earlier}")]),
            multipart(
                "mixed",
                "b",
                &[
                    own,
                    in_base64("application/octet-stream; name=a.eml", &earlier),
                ],
            ),
        ] {
            let item = item(mail(&body));
            assert_eq!(keys(&item), [(key(1), false), (key(2), true)], "{body}");
            assert_eq!(fault(&item), "");
        }
    }
}

#[test]
fn a_damaged_block_is_named_and_hides_no_whole_one() {
    for form in [Form::Json, Form::Armor] {
        let (whole, other) = (written(1, form), written(2, form));
        let (cut, holed) = (
            other[..300].to_owned() + "\n",
            other[..200].to_owned() + &other[265..],
        );
        for damaged in [cut, holed] {
            for text in [damaged.clone() + &whole, whole.clone() + &damaged] {
                let item = item(&text);
                assert_eq!(keys(&item), [(key(1), false)]);
                assert!(item.fault.is_some() && PublicKey::from_bytes(text.as_bytes()).is_err());
            }
            assert!(item(&damaged).fault.is_some());
            let trimmed_reply = whole.clone() + &quoted(&damaged);
            assert_eq!(
                PublicKey::from_bytes(trimmed_reply.as_bytes()).unwrap(),
                key(1)
            );
        }
    }
    let cut = mail(&in_base64("text/plain", written(1, Form::Armor)));
    assert!(fault(&item(&cut[..cut.len() - 3])).contains("damaged or cut off"));
}

#[test]
fn a_mailbox_gives_each_mail_in_order_and_again_by_its_place() {
    let bodies = [
        format!("From 10:00 on I am away.\n{}", written(1, Form::Armor)),
        "Thanks!\n".into(),
        written(2, Form::Json),
    ];
    let mails = bodies.map(|body| format!("{SEPARATOR}{}\n", mail(&plain("text/plain", &body))));
    let mailbox = mails.concat().repeat(20);
    let source = || Source::bytes(mailbox.as_bytes()).unwrap();
    let (all, places) = (items(&mailbox), Inbox::places(source()).unwrap());
    assert_eq!((all.len(), places.len()), (60, 60));
    let expected = [vec![(key(1), false)], vec![], vec![(key(2), false)]];
    for ((item, place), expected) in all.iter().zip(places).zip(expected.iter().cycle()) {
        assert_eq!((item.place, &keys(item)), (place, expected));
        for source in [source(), Source::reader(mailbox.as_bytes()).unwrap()] {
            assert_eq!(
                &keys(&Inbox::new().item_at(source, place).unwrap()),
                expected
            );
        }
    }
    assert_eq!(
        all[16].place.name(&"in.mbox".into()).as_str(),
        "in.mbox: mail 17"
    );
}

#[test]
fn a_mail_over_a_limit_spoils_only_itself() {
    let block = written(1, Form::Armor);
    let text = plain("text/plain", &block);
    let nested = |depth| {
        (0..depth).fold(text.clone(), |inner, level| {
            multipart("mixed", &format!("b{level}"), &[inner])
        })
    };
    let distinct = |count| {
        (0..count)
            .map(|seed| written(seed, Form::Armor))
            .collect::<String>()
    };
    for body in [
        nested(16),
        multipart("mixed", "b", &vec![text.clone(); 1000]),
    ] {
        assert_eq!(keys(&item(mail(&body))), [(key(1), false)]);
    }
    assert_eq!(item(distinct(16)).files.len(), 16);
    for (body, limit) in [
        (nested(17), "16 deep"),
        (
            "Content-Type: message/rfc822\n\n".repeat(100_000) + &text,
            "16 deep",
        ),
        (
            multipart("mixed", "b", &vec![text.clone(); 1001]),
            "1,000 parts",
        ),
        (plain(&"text/plain; a*0*=b".repeat(1000), &block), "8 KiB"),
        (
            plain("text/plain", &("a".repeat(8 << 20) + &block)),
            "8 MiB",
        ),
        (plain("text/plain", &distinct(17)), "more files"),
    ] {
        let mailbox = [&body, &text].map(|body| format!("{SEPARATOR}{}\n", mail(body)));
        let [spoilt, next] = items(mailbox.concat()).try_into().unwrap();
        assert!(
            spoilt.files.is_empty() && fault(&spoilt).contains(limit),
            "{limit}"
        );
        assert_eq!(keys(&next), [(key(1), false)]);
    }
}

/// Yields what `reader` does, and then fails.
fn failing_after(reader: impl Read) -> impl Read {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("read too far"))
        }
    }
    reader.chain(Failing)
}

#[test]
fn a_huge_attachment_is_passed_over_and_an_endless_mail_is_refused() {
    let parts = [
        plain("application/pdf", "HERE"),
        plain("text/plain", &written(1, Form::Armor)),
    ];
    let mail = mail(&multipart("mixed", "b", &parts));
    let (before, after) = mail.split_once("HERE").unwrap();
    let read = |reader: &mut dyn Read| Inbox::new().item_at(Source::reader(reader)?, Place::File);
    // Unoptimised, `io::repeat` is slower than the reader.
    let mebibyte = vec![b'A'; 1 << 20];
    let huge = |mebibytes| {
        let nothing: Box<dyn Read> = Box::new(io::empty());
        (0..mebibytes).fold(nothing, |rest, _| Box::new(mebibyte.chain(rest)))
    };
    let item = read(&mut before.as_bytes().chain(huge(40)).chain(after.as_bytes())).unwrap();
    assert_eq!(
        (keys(&item), fault(&item)),
        (vec![(key(1), false)], "".into())
    );
    let item = read(&mut failing_after(before.as_bytes().chain(huge(257)))).unwrap();
    assert!(fault(&item).contains("256 MiB"));
    let failed = read(&mut failing_after(before.as_bytes().chain(huge(1))));
    assert!(matches!(failed, Err(Error::Io(_))));
}

#[test]
fn junk_holds_nothing_and_outlooks_own_format_is_named() {
    let junk: Vec<_> = (0..300_000u32)
        .map(|n| (n.wrapping_mul(n) >> 9) as u8)
        .collect();
    for bytes in [
        &junk[..],
        b"",
        b"{\"type\": \"note\"}",
        b"From: me\n\nHello",
    ] {
        let item = item(bytes);
        assert!(item.files.is_empty() && item.others.is_empty() && item.fault.is_none());
    }
    assert!(fault(&item([b"\xd0\xcf\x11\xe0", &junk[..]].concat())).contains(".eml"));
}
