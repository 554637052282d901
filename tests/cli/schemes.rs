//! What the commands owe every scheme, read from its `Info`, so that a new one is tested at once.

use std::thread;

use ringseal_core::internal::SCHEMES;
use ringseal_scheme::internal::{ALL_LINK_KINDS, Broken, Info};

use crate::{harness::*, limits::CAPPED, tally::totals};

const ALLOW: &str = "--allow-broken";

fn schemes() -> impl Iterator<Item = &'static Info> {
    SCHEMES.iter().map(|scheme| scheme.info())
}

fn teams() -> impl Iterator<Item = (&'static Info, Dir)> {
    schemes().map(|info| (info, Dir::team_of(info.name)))
}

/// Side by side, so that a long test does not end the run on one core.
fn for_each_team(test: impl Fn(&'static Info, Dir) + Sync) {
    thread::scope(|scope| {
        for info in schemes() {
            scope.spawn(|| test(info, Dir::team_of(info.name)));
        }
    });
}

#[test]
fn each_signs_verifies_and_links_in_the_scopes_that_it_honours() {
    for_each_team(|info, dir| {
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
                dir.refuses(
                    "unsupported",
                    &format!("ringseal link -r team.ring doc.sig doc.sig {flags}"),
                );
                continue;
            }
            dir.ok(&format!("{SIGN} doc {flags} --force; {VERIFY} doc {flags}; {SIGN} doc {flags} --force -o again.sig --format binary
                ringseal sign -k bob.key -r team.ring doc {flags} -o bobs.sig --force"));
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
            &format!("ringseal sign -k dave.key -r team.ring doc --force {ALLOW}"),
        );
    });
}

#[test]
fn the_ring_decides_the_scheme() {
    let teams: Vec<_> = teams().collect();
    for (index, (ours, dir)) in teams.iter().enumerate() {
        let (same, next) = (
            Dir::team_with(&format!("--scheme {}", ours.name), ALLOW),
            &teams[(index + 1) % teams.len()],
        );
        for (theirs, other) in [(ours, &same), (&next.0, &next.1)] {
            for file in ["doc.sig", "dave.pub", "dave.key"] {
                dir.write(&format!("their-{file}"), other.read(file));
            }
            let verify = format!("{VERIFY} doc -s their-doc.sig {ALLOW}");
            let add = format!("ringseal ring add team.ring their-dave.pub -o out {ALLOW}");
            if ours.id == theirs.id {
                dir.finds_invalid("other-ring", &verify);
                dir.ok(&add);
            } else {
                dir.finds_invalid("other-scheme", &verify);
                dir.refuses("mixed-keys", &add).says("their-dave.pub");
                let build = format!(
                    "ringseal ring build team.ring --scheme {} -o out {ALLOW}",
                    theirs.name
                );
                dir.refuses("bad-ring", &build);
            }
            dir.refuses(
                "not-member",
                &format!("ringseal sign -k their-dave.key -r team.ring doc --force {ALLOW}"),
            );
        }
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
        assert_eq!(
            [
                &dir.json("alice.key")["dimension"],
                &dir.json("alice.pub")["dimension"]
            ],
            [2, 2]
        );
        dir.ok(&keygen(&format!("widest --dimension {most}")));
        for beyond in [0, most + 1] {
            dir.refuses("unsupported", &keygen(&format!("x --dimension {beyond}")));
        }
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
        // An `mldsa` ring merges only keys of one name.
        dir.ok("mkdir twin");
        dir.edit("alice.pub", "twin/alice.pub", |key| {
            key["key"] = encode(&[&alice[..linking_len], &dave[linking_len..]].concat())
        });
        let add = format!("ringseal ring add team.ring twin/alice.pub -o out {ALLOW}");
        dir.refuses("duplicate-key", &add);
        match linking_len == alice.len() {
            true => dir.ok(&format!("{add} --dedupe; cmp out team.ring")),
            false => dir.refuses("duplicate-key", &format!("{add} --dedupe")),
        };
    }
}

#[test]
fn only_the_pairing_schemes_prepare() {
    for (info, dir) in teams().filter(|(info, _)| !["dory", "dualdory"].contains(&info.name)) {
        let prepare = format!("ringseal ring prepare team.ring -o ready {ALLOW}");
        assert!(!info.prepares);
        dir.refuses("unsupported", &prepare)
            .says("need no preparing");
    }
}

#[test]
fn a_broken_scheme_needs_the_flag_and_is_marked() {
    for_each_team(|info, dir| {
        let broken = info.flaw.map(|flaw| flaw.broken);
        let promised = match info.name {
            "lapq" => Some(Broken::Everything),
            "dualdory" => Some(Broken::Linking),
            _ => None,
        };
        assert_eq!(broken, promised);
        let keygen = format!("keygen x --force --scheme {}", info.name);
        for (needs_linking, command) in [
            (false, &*keygen),
            (false, "key public alice.key"),
            (false, "key passphrase alice.key --remove"),
            (false, "ring build team.ring -o copy"),
            (false, "ring add team.ring dave.pub -o four"),
            (false, "ring remove team.ring bob -o two"),
            (false, "ring contains team.ring bob.pub"),
            (false, "sign -k alice.key -r team.ring doc --force"),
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
        let refused = broken == Some(Broken::Everything);
        dir.exits(if refused { 2 } else { 0 }, "ringseal ring list team.ring");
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
    });
}

#[test]
fn no_lapq_file_passes_without_the_flag_by_any_route() {
    let (dir, sound) = (Dir::team_of("lapq"), Dir::team());
    dir.write("rings/sound.ring", sound.read("team.ring"));
    dir.ok("ringseal convert team.ring --format json -o rings/team.json");
    dir.edit("doc.sig", "relabelled.sig", |signature| {
        signature["scheme"] = "lattice".into();
        signature["ring"] = sound.fact("team.ring", "digest").into();
    });
    dir.edit("rings/team.json", "relabelled.json", |ring| {
        ring["scheme"] = "lattice".into()
    });
    for ring in ["team.ring", "rings", "rings/sound.ring", "relabelled.json"] {
        for signature in ["doc.sig", "relabelled.sig"] {
            for command in [
                format!("verify doc -s {signature}"),
                format!("link {signature} {signature}"),
                format!("link {signature} {signature} --expect unlinked"),
                format!("tally {signature} --link-by ring --message doc --allow-invalid"),
            ] {
                let run = dir.run(&format!("ringseal {command} -r {ring}"));
                assert!(matches!(run.code, Some(1 | 2)), "{run:#?}");
            }
        }
    }
    dir.ok(&format!("ringseal verify doc -r rings {ALLOW}"));
}

#[test]
fn each_tallies_and_catches_a_double_vote() {
    for (_, dir) in teams() {
        dir.ok(&format!(
            "mkdir box; printf yes > yes; printf no > no
            vote() {{ ringseal sign -k $1.key -r team.ring $2 -o box/$1-$2.sig {ALLOW}; }}
            vote alice yes; vote alice no; vote bob yes"
        ));
        let tally = format!(
            "ringseal tally -r team.ring --link-by ring --message yes --message no box --json {ALLOW}"
        );
        assert_eq!(totals(&dir.exits(1, &tally).json()), [3, 0, 2, 1, 1]);
    }
}

#[test]
fn each_has_its_limit_on_members() {
    for (info, dir) in teams() {
        let most: u32 = match info.name {
            "compact" | "mldsa" => 1 << 24,
            "lattice" => 1 << 22,
            _ => 1 << 16,
        };
        for (count, error) in [(most, "malformed"), (most + 1, "limit")] {
            let mut ring = dir.read("team.ring");
            ring[12..16].copy_from_slice(&count.to_le_bytes());
            dir.write("claimed", ring);
            dir.refuses(error, &format!("{CAPPED} verify doc -r claimed {ALLOW}"));
        }
    }
}
