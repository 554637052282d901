//! What the commands owe every scheme, read from its `Info`, so that a new one is tested at once.

use ringseal::SCHEMES;
use ringseal_scheme::internal::{ALL_LINK_KINDS, Broken, Info};

use crate::harness::*;

const ALLOW: &str = "--allow-broken";

fn schemes() -> impl Iterator<Item = &'static Info> {
    SCHEMES.iter().map(|scheme| scheme.info())
}

fn teams() -> impl Iterator<Item = (&'static Info, Dir)> {
    schemes().map(|info| {
        (
            info,
            Dir::team_with(&format!("--scheme {}", info.name), ALLOW),
        )
    })
}

#[test]
fn each_signs_verifies_and_links_in_the_scopes_that_it_honours() {
    for (info, dir) in teams() {
        for kind in ALL_LINK_KINDS {
            let text = if kind.name() == "scope" {
                "--scope s"
            } else {
                ""
            };
            let flags = format!("--link-by {kind} {text} {ALLOW}");
            if !info.links_by.contains(kind) {
                dir.refuses("unsupported", &format!("{SIGN} doc {flags}"));
                dir.refuses("unsupported", &format!("{VERIFY} doc {flags}"));
                continue;
            }
            dir.ok(&format!("{SIGN} doc {flags}; {VERIFY} doc {flags}; {SIGN} doc {flags} -o again.sig --format binary
                ringseal sign -k bob.key -r team.ring doc {flags} -o bobs.sig"));
            for (other, code) in [("again.sig", 0), ("bobs.sig", 1)] {
                let code = if kind.name() == "none" { 2 } else { code };
                dir.exits(
                    code,
                    &format!("ringseal link -r team.ring doc.sig {other} {flags}"),
                );
            }
        }
        dir.refuses(
            "not-member",
            &format!("ringseal sign -k dave.key -r team.ring doc {ALLOW}"),
        );
    }
}

#[test]
fn the_ring_decides_the_scheme() {
    for ((ours, dir), (theirs, other)) in teams().zip(teams().skip(1).chain(teams())) {
        for file in ["doc.sig", "dave.pub", "dave.key"] {
            dir.write(&format!("their-{file}"), other.read(file));
        }
        let (verify, add) = (
            format!("{VERIFY} doc -s their-doc.sig {ALLOW}"),
            format!("ringseal ring add team.ring their-dave.pub -o out {ALLOW}"),
        );
        if ours.id == theirs.id {
            dir.finds_invalid("other-ring", &verify);
            dir.ok(&add);
        } else {
            dir.finds_invalid("other-scheme", &verify);
            dir.refuses("mixed-keys", &add).says("their-dave.pub");
            dir.refuses(
                "bad-ring",
                &format!(
                    "ringseal ring build team.ring --scheme {} -o out {ALLOW}",
                    theirs.name
                ),
            );
        }
        dir.refuses(
            "not-member",
            &format!("ringseal sign -k their-dave.key -r team.ring doc {ALLOW}"),
        );
    }
}

#[test]
fn a_dimension_is_taken_only_where_the_scheme_has_one() {
    for info in schemes() {
        let keygen =
            |flags: &str| format!("ringseal keygen --scheme {} {ALLOW} {flags}", info.name);
        let Some(most) = info.max_dimension else {
            Dir::empty().refuses("unsupported", &keygen("x --dimension 1"));
            continue;
        };
        let dir = Dir::team_with(&format!("--scheme {} --dimension 2", info.name), ALLOW);
        assert_eq!(dir.fact("team.ring", "dimension"), "2");
        dir.ok(&format!("{VERIFY} doc {ALLOW}; {}", keygen("flat")));
        dir.refuses(
            "mixed-keys",
            &format!("ringseal ring build flat.pub alice.pub bob.pub -o out {ALLOW}"),
        )
        .says("flat.pub");
        dir.refuses(
            "unsupported",
            &keygen(&format!("x --dimension {}", most + 1)),
        );
    }
}

#[test]
fn keys_that_would_link_alike_are_duplicates() {
    for scheme in SCHEMES {
        let (info, dimension) = (scheme.info(), scheme.info().max_dimension.map(|_| 2));
        let flag = dimension.map_or(String::new(), |d| format!("--dimension {d}"));
        let dir = Dir::team_with(&format!("--scheme {} {flag}", info.name), ALLOW);
        let linking_len = scheme.linking_len(info.parameters(dimension).unwrap());
        let [alice, dave] = ["alice.pub", "dave.pub"].map(|file| decode(&dir.json(file)["key"]));
        dir.edit("alice.pub", "twin.pub", |key| {
            key["key"] = encode(&[&alice[..linking_len], &dave[linking_len..]].concat())
        });
        let add = format!("ringseal ring add team.ring twin.pub -o out {ALLOW}");
        dir.refuses("duplicate-key", &add);
        dir.ok(&format!("{add} --dedupe; cmp out team.ring"));
    }
}

#[test]
fn a_prepared_ring_serves_as_a_ring_but_not_under_ring_digest() {
    for (_, dir) in teams() {
        let pin = format!("--ring-digest {} {ALLOW}", dir.fact("team.ring", "digest"));
        let prepare = format!("ringseal ring prepare team.ring -o ready {pin}");
        if dir.run(&prepare).code != Some(0) {
            dir.refuses("unsupported", &prepare)
                .says("need no preparing");
            continue;
        }
        dir.ok("ringseal convert ready --format json -o ready.json; ringseal convert ready.json --format binary -o - | cmp - ready");
        for ring in ["ready", "ready.json"] {
            dir.ok(&format!("ringseal sign -k bob.key -r {ring} doc {ALLOW}; ringseal verify -r {ring} doc {ALLOW}; {VERIFY} doc {ALLOW}"));
            dir.refuses(
                "ring-digest",
                &format!("ringseal verify -r {ring} doc {pin}"),
            )
            .says("prepared");
        }
        dir.ok(&format!("ringseal ring add ready dave.pub -o four {ALLOW}; ringseal sign -k dave.key -r four doc {ALLOW}
            ringseal verify -r four doc {ALLOW}; ringseal ring remove four dave -o - {ALLOW} | cmp - ready"));
        assert_eq!(dir.fact("four", "prepared"), "true");
    }
}

#[test]
fn a_broken_scheme_needs_the_flag_and_is_marked() {
    for (info, dir) in teams() {
        let broken = info.flaw.map(|flaw| flaw.broken);
        let keygen = format!("keygen x --force --scheme {}", info.name);
        for (needs_linking, command) in [
            (false, &*keygen),
            (false, "key public alice.key"),
            (false, "key passphrase alice.key --remove"),
            (false, "ring build team.ring -o copy"),
            (false, "ring contains team.ring bob.pub"),
            (false, "sign -k alice.key -r team.ring doc"),
            (false, "verify -r team.ring doc"),
            (true, "link -r team.ring doc.sig doc.sig"),
            (true, "tally -r team.ring --link-by ring doc"),
            (true, "tally -r team.ring --link-by ring doc --shard 1/1"),
            (true, "tally --merge part"),
        ] {
            let command = format!("ringseal {command}");
            let allowed = dir.ok(&format!("{command} --json {ALLOW}"));
            assert_eq!(
                allowed.json().get("broken").cloned(),
                broken.map(|_| true.into()),
                "{command}"
            );
            assert_eq!(
                allowed.err.contains("warning"),
                broken.is_some(),
                "{command}"
            );
            if command.contains("--shard") {
                dir.write("part", allowed.out);
            }
            match info.flaw {
                Some(flaw) if needs_linking || flaw.broken == Broken::Everything => {
                    dir.refuses("broken-scheme", &command).says(flaw.attack)
                }
                _ => dir.ok(&format!("{command} --json")),
            };
        }
        dir.ok("ringseal inspect doc.sig; ringseal convert team.ring --format json -o team.json");
        dir.ok(&format!("{VERIFY} doc --json {ALLOW}"))
            .prints("link_tag");
        for form in ["", "--json"] {
            let out = dir
                .run(&format!("{VERIFY} doc {form}"))
                .out
                .replace('_', " ");
            let is_verdict = out.contains("valid");
            assert_eq!(is_verdict && out.contains("link tag"), broken.is_none());
        }
    }
}
