//! What a valid verdict gives away, and what it withholds.

use crate::harness::*;

#[test]
fn a_link_tag_is_given_only_in_a_pinned_scope_or_the_rings_own() {
    let dir = Dir::team();
    for scope in [
        "",
        "--scope s",
        "--link-by key",
        "--link-by message",
        "--link-by none",
    ] {
        let signed = dir.ok(&format!(
            "{SIGN} doc --attach --force --show-tag --json {scope}"
        ));
        let tag = signed.json()["link_tag"].as_str().unwrap().to_owned();
        dir.ok(
            "ringseal claim make -k alice.key -r team.ring doc.sig --all-in-scope --force -o claim",
        );
        for command in [
            "verify doc",
            "open doc.sig",
            "claim verify -p alice.pub -s doc.sig claim",
        ] {
            let command = format!("ringseal {command} -r team.ring --strict");
            assert_eq!(
                dir.ok(&format!("{command} --json {scope}")).json()["link_tag"],
                tag
            );
            let unpinned = dir.ok(&format!("{command} --json"));
            if scope.is_empty() {
                assert!(unpinned.json().get("hint").is_none());
            } else {
                assert!(
                    unpinned
                        .never_shows(&tag)
                        .prints("--scope")
                        .json()
                        .get("link_tag")
                        .is_none()
                );
                dir.ok(&command).never_shows(&tag);
            }
        }
    }
    dir.ok(&format!("{VERIFY} doc"))
        .prints("for a link tag, pin the scope");
}

#[test]
fn among_several_rings_the_one_that_matched_is_named() {
    let dir = Dir::team();
    dir.ok("mkdir rings; cp team.ring rings/; cp doc memo");
    dir.ok("ringseal verify -r rings doc")
        .prints("members of rings/team.ring,");
    dir.ok("ringseal ring add team.ring dave.pub -o rings/next; ringseal sign -k dave.key -r rings/next memo");
    let lines = dir.ok("ringseal verify -r rings doc memo --json").lines();
    assert_eq!(
        column(&lines, "ring_file"),
        serde_json::json!(["rings/team.ring", "rings/next"])
    );
    let unmatched = dir.exits(1, "rm rings/next; ringseal verify -r rings memo --json");
    assert!(unmatched.json().get("ring_file").is_none());
}

#[test]
fn a_digest_may_be_typed_in_groups() {
    let dir = Dir::team();
    let digest = dir.fact("team.ring", "digest").to_uppercase();
    dir.ok(&format!(
        "{VERIFY} doc --ring-digest '{} \n{}'",
        &digest[..32],
        &digest[32..]
    ));
}
