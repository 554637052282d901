//! `ring diff`.

use serde_json::json;

use super::*;

#[test]
fn each_kind_of_change_is_listed() {
    let dir = club();
    dir.ok("for name in di ed; do ringseal keygen -q $name; done
        ringseal ring build ann.pub ben.pub cy.pub di.pub -o old.ring
        mkdir new; cp ann.pub ed.pub new; cp ben.pub new/benjamin.pub; cp spare.pub new/cy.pub
        ringseal ring build new -o new.ring
        ringseal convert old.ring --format json -o copy.json");
    let key = |name: &str| dir.fact(&format!("{name}.pub"), "fingerprint");
    assert_eq!(
        dir.exits(1, "ringseal ring diff old.ring new.ring --json")
            .json(),
        json!({
            "same": false,
            "joined": [{"name": "ed", "fingerprint": key("ed")}],
            "left": [{"name": "di", "fingerprint": key("di")}],
            "renamed": [{"name": "benjamin", "old_name": "ben", "fingerprint": key("ben")}],
            "rekeyed": [{"name": "cy", "fingerprint": key("spare"), "old_fingerprint": key("cy")}],
        })
    );
    dir.exits(1, "ringseal ring diff old.ring new.ring")
        .prints("joined   ed\nleft     di\nrenamed  benjamin  was ben\nrekeyed  cy\n");
    dir.ok("ringseal ring diff old.ring copy.json")
        .prints("the same");
    dir.refuses("wrong-kind", "ringseal ring diff old.ring ann.pub");
}

#[test]
fn the_same_keys_in_another_scheme_are_another_ring() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    dir.ok("for s in clsag lsag; do ringseal ring build --scheme $s alice.pub bob.pub -o $s.ring; done");
    dir.exits(1, "ringseal ring diff clsag.ring lsag.ring")
        .prints("scheme");
}
