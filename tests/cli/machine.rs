//! Single calls to the system, made to fail. Each run must give no answer or the right one.
#![cfg(target_os = "linux")]

use crate::harness::*;

/// Runs `command` in a copy of `dir` once for each time that it makes `call`, with that one failing.
/// `check` is given the copy and the run. strace counts each thread's calls apart.
fn fail_each(dir: &Dir, call: &str, error: &str, command: &str, check: impl Fn(&Dir, &Run)) {
    let mut refusals = 0;
    for nth in 1.. {
        let copy = Dir::copy_of(&dir.path(""));
        let inject = format!("-e trace={call} -e inject={call}:error={error}:when={nth}");
        let run = copy.run(&format!(
            "RAYON_NUM_THREADS=2 strace -f -o .trace {inject} ringseal {command}"
        ));
        if !copy.text(".trace").contains("INJECTED") {
            break;
        }
        assert!(matches!(run.code, Some(0 | 2)), "{nth}: {run:#?}");
        refusals += usize::from(run.code == Some(2));
        check(&copy, &run.never_shows("panicked"));
    }
    assert!(refusals > 0, "{command}: no failure of {call} was noticed");
}

#[test]
#[ignore = "needs strace"]
fn want_of_randomness_is_never_a_panic() {
    let dir = Dir::team();
    dir.vote(&[("1", "alice", "yes")]);
    for command in [
        "keygen k --count 40",
        "sign -k alice.key -r team.ring doc --force",
        "verify -r team.ring doc",
        "ring build alice.pub bob.pub -o two",
        "tally -r team.ring --scope vote box",
        "election trustee ann --title T --closes 2999-01-01T00:00Z",
        "falcon keygen k",
    ] {
        fail_each(
            &dir,
            "getrandom",
            "EIO",
            &format!("{command} --json"),
            |_, run| {
                assert!(run.code == Some(0) || run.json()["error"] == "system");
            },
        );
    }
}

#[test]
#[ignore = "needs strace"]
fn a_full_disk_leaves_both_halves_of_a_pair_or_neither() {
    for (command, name) in [
        ("keygen k", "k"),
        (
            "election trustee k --title T --closes 2999-01-01T00:00Z",
            "k.trustee",
        ),
        ("falcon keygen k", "k.falcon"),
    ] {
        let (dir, command) = (Dir::empty(), format!("{command} -q"));
        let halves = |dir: &Dir| {
            dir.ok("ls -A").never_shows(".ringseal");
            ["key", "pub"].map(|end| std::fs::read(dir.path(format!("{name}.{end}"))).ok())
        };
        for flag in ["", "--force"] {
            let before = halves(&dir);
            for call in ["write", "fsync", "/^rename"] {
                fail_each(
                    &dir,
                    call,
                    "ENOSPC",
                    &format!("{command} {flag}"),
                    |copy, _| {
                        let after = halves(copy);
                        assert_eq!(after[0] == before[0], after[1] == before[1], "{call}");
                    },
                );
            }
            dir.ok(&format!("ringseal {command} {flag}"));
        }
    }
}

#[test]
#[ignore = "needs strace"]
fn a_failed_stat_lets_no_output_replace_an_input() {
    let dir = Dir::team();
    dir.lock("bob.key", "secret");
    dir.write("pw", "secret\n");
    for (command, kept) in [
        ("-k alice.key doc -o alice.key", "alice.key"),
        ("-k bob.key --passphrase-file pw pw -o doc.sig", "doc.sig"),
    ] {
        let command = format!("sign -r team.ring --force {command}");
        fail_each(&dir, "statx", "EIO", &command, |copy, run| {
            assert!(run.code == Some(2) && copy.read(kept) == dir.read(kept));
        });
    }
}

#[test]
#[ignore = "needs strace"]
fn a_ring_is_not_changed_without_its_lock() {
    let (dir, command) = (
        Dir::team(),
        "ring add team.ring dave.pub -o team.ring --force",
    );
    fail_each(&dir, "flock", "EIO", command, |copy, _| {
        assert_eq!(copy.read("team.ring"), dir.read("team.ring"));
    });
}
