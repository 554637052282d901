//! Armour, signed messages, `open` and claims.

use serde_json::json;

use crate::{harness::*, limits::CAPPED, tally::totals};

const OPEN: &str = "ringseal open -r team.ring";
const MAKE: &str = "ringseal claim make -r team.ring";
const CHECK: &str = "ringseal claim verify -r team.ring";

/// The team, and `mail`: alice's signed `note`, quoted in a reply.
fn mailed() -> Dir {
    let dir = Dir::team();
    dir.write("note", b"line\r\n\x1b[2J\xff");
    dir.ok(&format!("{SIGN} --attach note -o signed --scope s
        (echo 'Not signed: hello'; fold -w 50 signed | sed 's/^/> > /'; echo 'Not signed: bye') > mail"));
    dir
}

#[test]
fn every_command_reads_armour() {
    let dir = Dir::team();
    dir.ok("mkdir a; for file in alice.key alice.pub bob.pub team.ring doc.sig; do
            ringseal convert $file --format armor -o - | sed 's/^/> /' > a/$file; done
        cp doc a; cd a; chmod 600 alice.key
        ringseal verify -r team.ring doc; ringseal verify -r . doc; ringseal link -r team.ring doc.sig doc.sig
        ringseal sign -k alice.key -r team.ring doc --format armor --strict --force
        ringseal tally -r team.ring --link-by ring doc; ringseal ring contains team.ring bob.pub
        ringseal ring build alice.pub bob.pub -o two --format armor; ringseal ring list two
        ringseal key public alice.key | cmp - ../alice.pub; ringseal key passphrase alice.key --remove");
    assert_eq!(dir.fact("a/alice.key", "format"), "armor");
    let text = dir.text("a/doc.sig");
    assert!(
        text.starts_with("-----BEGIN RINGSEAL SIGNATURE-----\n")
            && text.lines().all(|line| line.len() <= 64)
    );
    dir.refuses(
        "malformed",
        "cat a/alice.pub a/bob.pub > both.pub; ringseal ring build both.pub -o out",
    )
    .says("more than one");
    dir.refuses(
        "malformed",
        &format!("head -n 9 a/doc.sig > cut; {VERIFY} doc -s cut"),
    )
    .says("cut off");
}

#[test]
fn open_gives_out_the_message_and_nothing_else() {
    let dir = mailed();
    dir.ok(&format!("{OPEN} mail -o out; cmp out note; {OPEN} - --scope s < mail 2> said | cmp - note; grep -q 'valid, by one of 3' said"));
    let json = dir
        .ok(&format!("{OPEN} mail -o again --scope s --json"))
        .json();
    assert_eq!(
        json["link_tag"],
        dir.ok(&format!("{VERIFY} note -s mail --scope s --json"))
            .json()["link_tag"]
    );
    dir.refuses("exists", &format!("{OPEN} mail -o out"));
    dir.refuses("usage", &format!("{OPEN} mail"))
        .says("not UTF-8");
    assert_eq!(
        dir.ok(&format!("{SIGN} --attach doc -o - | {OPEN} - --json"))
            .json()["text"],
        "text\n"
    );
    dir.refuses("wrong-kind", &format!("{OPEN} doc.sig"))
        .says("ringseal verify");
    dir.refuses("not-found", &format!("{VERIFY} mail"))
        .says("ringseal open");
    dir.ok("ringseal inspect mail")
        .prints("signed-message")
        .never_shows("line");
}

#[test]
fn open_gives_out_nothing_unless_it_is_valid() {
    let dir = mailed();
    dir.ok("ringseal convert mail --format json -o json; ringseal ring add team.ring dave.pub -o four.ring");
    dir.edit("json", "forged", |signed| {
        signed["content"] = encode(b"forged")
    });
    for (reason, command) in [
        ("bad-proof", format!("{OPEN} forged")),
        ("other-scope", format!("{OPEN} mail --scope t")),
        ("other-ring", "ringseal open -r four.ring mail".into()),
    ] {
        assert_eq!(dir.exits(1, &command).says(reason).out, "");
        dir.finds_invalid(reason, &format!("{command} -o out"));
        assert!(
            !dir.exists("out")
                && dir
                    .run(&format!("{command} --json"))
                    .json()
                    .get("text")
                    .is_none()
        );
    }
    dir.refuses(
        "ring-digest",
        &format!("{OPEN} mail --ring-digest {}", "0".repeat(64)),
    );
}

#[test]
fn signed_messages_link_and_are_ballots() {
    let dir = mailed();
    dir.ok("mkdir box; printf yes > yes; cp mail box/1.txt
        for voter in bob carol; do ringseal sign -k $voter.key -r team.ring --scope s --attach yes -o box/$voter; done
        ringseal link -r team.ring mail signed; ringseal link -r team.ring mail box/bob --expect unlinked");
    let report = dir
        .ok("ringseal tally -r team.ring --scope s box --json")
        .json();
    assert_eq!(
        (totals(&report), &report["messages"][0]["text"]),
        ([3, 0, 3, 0, 3], &json!("yes"))
    );
    let report = dir
        .exits(
            1,
            "ringseal tally -r team.ring --scope s box --message yes --json",
        )
        .json();
    assert_eq!(
        column(&report["ballots"], "reason"),
        json!(["other-message", null, null])
    );
}

#[test]
fn an_attached_message_has_a_limit_and_is_not_written_over() {
    let dir = mailed();
    dir.extend("large", 1 << 36);
    dir.extend("just-over", (4 << 20) + 1);
    for file in ["large", "just-over", "/dev/zero"] {
        dir.refuses(
            "limit",
            &format!("{CAPPED} sign -k alice.key -r team.ring --attach {file} -o out"),
        )
        .says("4 MiB");
    }
    dir.refuses("limit", &format!("{CAPPED} open -r team.ring large"))
        .says("16 MiB");
    dir.refuses("exists", &format!("{SIGN} --attach doc -o signed"))
        .says("--force");
    dir.refuses("usage", &format!("{SIGN} --attach alice.key -o out"))
        .never_shows("alice");
}

#[test]
fn sign_shows_the_link_tag_only_when_asked() {
    let dir = Dir::team();
    let tag = dir.ok(&format!("{VERIFY} doc --json")).json()["link_tag"].take();
    let hex = tag.as_str().unwrap();
    dir.ok(&format!("{SIGN} doc --force; {SIGN} doc --force --json"))
        .never_shows(hex)
        .prints("--link-by none");
    assert_eq!(
        dir.ok(&format!("{SIGN} doc --force --show-tag --json"))
            .json()["link_tag"],
        tag
    );
    dir.ok(&format!("{SIGN} doc --show-tag -o -")).says(hex);
}

#[test]
fn every_sound_scheme_claims_in_every_scope_and_no_broken_one_does() {
    for scheme in ringseal_core::Scheme::all() {
        let dir = Dir::team_of(&scheme.to_string());
        if scheme.flaw().is_some() {
            dir.refuses(
                "unsupported",
                &format!("{MAKE} -k alice.key doc.sig -o claim --allow-broken"),
            );
            continue;
        }
        for scope in [
            "",
            "--scope s",
            "--link-by key",
            "--link-by message",
            "--link-by none",
        ] {
            dir.ok(&format!("{SIGN} doc --force {scope}; {MAKE} -k alice.key doc.sig -o claim --force --all-in-scope; {CHECK} -p alice.pub -s doc.sig claim {scope}"));
        }
    }
}

#[test]
fn a_claim_says_what_it_reveals_and_only_the_signer_can_make_one() {
    let dir = mailed();
    dir.ok(&format!(
        "{MAKE} -k alice.key mail -o claim --statement 'It was \x1b me'"
    ))
    .prints("every other of yours with scope \"s\"");
    let check = format!("{CHECK} -s mail claim -p");
    dir.ok(&format!("{check} alice.pub"))
        .prints(r#"statement: "It was \u{1b} me""#);
    dir.finds_invalid("bad-claim", &format!("{check} bob.pub"));
    dir.finds_invalid("not-member", &format!("{check} dave.pub"));
    dir.finds_invalid("other-scope", &format!("{check} alice.pub --scope t"));
    dir.finds_invalid(
        "other-signature",
        &format!("{CHECK} -s doc.sig claim -p alice.pub"),
    );
    dir.edit("claim", "claim", |claim| {
        claim["statement"] = "It was not me".into()
    });
    dir.finds_invalid("bad-claim", &format!("{check} alice.pub"));
    for other in ["bob", "dave"] {
        dir.refuses("not-signer", &format!("{MAKE} -k {other}.key mail -o no"))
            .never_shows(other);
    }
    assert!(!dir.exists("no"));
}

#[test]
fn adding_files_neither_spoils_nor_hides_a_signed_message() {
    let dir = Dir::team();
    dir.ok("mkdir box; printf yes > yes; printf no > no
        vote() { ringseal sign -k $1.key -r team.ring --scope vote --attach $2 -o box/$3; }
        vote alice yes 1.txt; vote alice no 2.txt; vote bob yes 3.sig; vote bob yes 4.sig
        touch box/1.txt.sig box/3; ln -s nowhere box/4; ringseal sign -k carol.key -r team.ring --scope vote box/2.txt");
    assert_eq!(
        totals(&dir.exits(1, &format!("{TALLY} box --json")).json()),
        [5, 1, 3, 1, 2]
    );
}

#[test]
fn a_text_around_a_block_is_not_written_over_and_a_long_one_is_read() {
    let dir = mailed();
    dir.refuses("exists", &format!("{SIGN} note -o mail"));
    dir.ok(&format!("{SIGN} --attach note -o signed --scope s --strict --force; (seq 30000; cat signed) > long; ringseal inspect long"));
}

#[test]
fn a_message_in_json_is_delivered_or_is_an_error() {
    let dir = Dir::team();
    dir.ok(&format!(
        "{SIGN} --attach doc -o signed; {OPEN} signed --json -q"
    ))
    .prints("\"text\":");
    dir.exits(2, &format!("{OPEN} signed --json >&-"));
    dir.exits(2, "ringseal completions bash >&-");
    dir.refuses(
        "usage",
        &format!("{SIGN} --attach doc --passphrase-file doc -o out"),
    );
}
