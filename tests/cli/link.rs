//! `link`.

use serde_json::json;

use crate::harness::*;

const LINK: &str = "ringseal link -r team.ring";

#[test]
fn one_key_links_and_expect_chooses_the_answer_that_is_zero() {
    let dir = Dir::team();
    dir.ok(&format!(
        "echo memo > memo; {SIGN} memo; ringseal sign -k bob.key -r team.ring memo -o bobs.sig"
    ));
    let messages = [b"text\n", b"memo\n"].map(|text| blake3::hash(text).to_string());
    for (other, linked, files) in [
        ("memo.sig", true, json!(["doc", "memo"])),
        ("bobs.sig", false, json!(["doc"])),
    ] {
        let json = dir
            .exits((!linked).into(), &format!("{LINK} doc.sig {other} --json"))
            .json();
        assert_eq!(
            [&json["linked"], &json["messages"], &json["files_checked"]],
            [&json!(linked), &json!(messages), &files]
        );
        dir.exits(
            (!linked).into(),
            &format!("{LINK} doc.sig {other} --expect linked"),
        );
        dir.exits(
            linked.into(),
            &format!("{LINK} doc.sig {other} --expect unlinked"),
        );
    }
}

#[test]
fn an_invalid_signature_is_never_not_linked() {
    let dir = Dir::team();
    dir.edit("doc.sig", "forged.sig", |signature| {
        signature["message"] = "0".repeat(64).into()
    });
    dir.ok("cp doc.sig changed.sig; echo other > changed");
    for expect in ["linked", "unlinked"] {
        for (pair, reason) in [
            ("doc.sig forged.sig", "bad-proof"),
            ("forged.sig doc.sig", "bad-proof"),
            ("doc.sig changed.sig", "other-message"),
            ("doc.sig doc.sig --scope s", "other-scope"),
        ] {
            dir.refuses(
                "invalid-signature",
                &format!("{LINK} {pair} --expect {expect}"),
            )
            .says(reason);
        }
    }
}

#[test]
fn signatures_compare_exactly_when_their_scope_bytes_are_equal() {
    let dir = Dir::team();
    dir.ok("ringseal ring add team.ring dave.pub -o four.ring; echo memo > memo");
    for (first, second, comparable) in [
        ("", "-r four.ring doc", false),
        ("--scope a", "-r four.ring memo --scope a", true),
        ("--scope a", "-r team.ring doc --scope b", false),
        ("--scope a", "-r team.ring doc", false),
        ("--link-by key", "-r four.ring memo --link-by key", true),
        (
            "--link-by message",
            "-r four.ring doc --link-by message",
            true,
        ),
        (
            "--link-by message",
            "-r team.ring memo --link-by message",
            false,
        ),
        ("--link-by none", "-r team.ring doc --link-by none", false),
    ] {
        dir.ok(&format!(
            "{SIGN} doc {first} -o 1.sig --force; ringseal sign -k alice.key {second} -o 2.sig --force"
        ));
        let command = format!("{LINK} -r four.ring 1.sig 2.sig");
        if comparable {
            dir.ok(&command)
        } else {
            dir.refuses("not-comparable", &command)
        };
    }
    dir.refuses("not-comparable", &format!("{LINK} 1.sig 1.sig"))
        .says("--link-by none");
}
