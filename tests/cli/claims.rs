//! What a claim may reveal, and what checking one covers.

use serde_json::json;

use crate::{harness::*, terminal::converse};

const MAKE: &str = "ringseal claim make -r team.ring -k alice.key doc.sig -o claim";
const CHECK: &str = "ringseal claim verify -r team.ring claim";

/// The team, and alice's `claim` of `doc.sig`.
fn claimed(keygen_flags: &str) -> Dir {
    let dir = Dir::team_with(keygen_flags, "");
    dir.ok(&format!("{MAKE} --all-in-scope"));
    dir
}

#[test]
fn a_claim_in_the_ring_or_key_scope_needs_the_flag() {
    let dir = Dir::team();
    for scope in ["", "--link-by key"] {
        dir.ok(&format!("rm -f claim; {SIGN} doc --force {scope}"));
        dir.refuses("all-in-scope", MAKE).says("--all-in-scope");
        assert!(!dir.exists("claim"));
        dir.ok(&format!(
            "{MAKE} --all-in-scope --strict; {CHECK} -p alice.pub -s doc.sig"
        ));
    }
    for scope in ["--scope s", "--link-by message", "--link-by none"] {
        dir.ok(&format!(
            "{SIGN} doc --force {scope}; {MAKE} --force --strict"
        ));
    }
}

#[test]
fn at_a_terminal_it_asks_instead() {
    let dir = Dir::team();
    for no in [
        &[("[y/N] ", "\n")],
        &[("[y/N] ", "n\n")],
        &[("[y/N] ", "\x04")],
    ] {
        let (code, shown) = converse(&dir, MAKE, no);
        assert!(
            code == Some(2) && shown.contains("every other signature"),
            "{shown}"
        );
        assert!(!dir.exists("claim"));
    }
    assert_eq!(converse(&dir, MAKE, &[("[y/N] ", "Y\n")]).0, Some(0));
    dir.ok(&format!("{CHECK} -p alice.pub -s doc.sig"));
}

#[test]
fn the_file_beside_the_signature_is_checked_or_the_result_says_that_none_was() {
    let (dir, check) = (claimed(""), format!("{CHECK} -p alice.pub -s"));
    let checked = |signature: &str| {
        let json = dir.ok(&format!("{check} {signature} --json")).json();
        json!([json["message_checked"], json["files_checked"]])
    };
    assert_eq!(checked("doc.sig"), json!([true, ["doc"]]));
    dir.ok(&format!("{check} doc.sig"))
        .prints("message checked: doc");
    dir.finds_invalid(
        "other-message",
        &format!("echo changed > doc; {check} doc.sig"),
    );
    dir.exits(1, &format!("printf 'text\\r\\n' > doc; {check} doc.sig"))
        .prints("line ends");
    dir.ok(&format!("mv doc moved; {check} doc.sig"))
        .prints("no message was checked");
    assert_eq!(checked("doc.sig"), json!([false, []]));
    dir.ok(&format!(
        "{SIGN} moved --attach -o doc.sig --force --scope s; {MAKE} --force"
    ));
    assert_eq!(checked("doc.sig"), json!([true, []]));
}

#[test]
fn a_member_is_known_by_her_name_or_fingerprint() {
    let (dir, check) = (claimed(""), format!("{CHECK} -s doc.sig -p"));
    let fingerprint = dir.fact("alice.pub", "fingerprint");
    let by_name = dir
        .ok(&format!("{check} alice --json"))
        .says("not authenticated");
    assert_eq!(by_name.json()["fingerprint"], fingerprint);
    dir.ok(&format!("{check} alice"))
        .prints("valid: the key that this ring's file calls alice,");
    dir.ok(&format!("{check} {fingerprint} --strict"));
    dir.finds_invalid("bad-claim", &format!("{check} bob"));
    dir.refuses("not-member", &format!("{check} dave"));
    dir.ok("ringseal convert team.ring --format json -o - | sed 's/\"bob\"/\"alice\"/' > twins; mv twins team.ring");
    dir.refuses("ambiguous-member", &format!("{check} alice"));
}

#[test]
fn a_name_gives_no_answer_where_the_ring_has_only_a_part_of_her_key() {
    let (dir, check) = (claimed("--scheme mldsa"), format!("{CHECK} -s doc.sig -p"));
    dir.ok(&format!("{check} alice"));
    for file in ["ml44.key", "ml44.pem"] {
        dir.write(
            file,
            std::fs::read(in_repository("tests/other-tools").join(file)).unwrap(),
        );
    }
    dir.ok("ringseal ring add team.ring ml44.pem -o team.ring --force
        ringseal sign -k ml44.key -r team.ring doc --scope s --force
        ringseal claim make -k ml44.key -r team.ring doc.sig -o claim --force");
    dir.ok(&format!("{check} ml44.pem"));
    dir.refuses("unsupported", &format!("{check} ml44"))
        .says("public key's file");
}
