//! A fault of the machine is never an answer, and no race loses a change or signs the wrong bytes.

use std::{
    fs,
    os::unix::fs::{FileExt, MetadataExt},
    process::{Command, Stdio},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    thread,
    time::Duration,
};

use ringseal_core::{Form, PublicKey, SecretKey};

use crate::{harness::*, rings::names};

/// Runs `command` under ever larger limits on memory. Each run must give no answer or the right one.
#[cfg(target_os = "linux")]
pub fn starve(dir: &Dir, command: &str) {
    let right = dir.ok(&format!("ringseal {command} --json")).out;
    // Below the first limit at which it starts, the loader fails and not the command.
    let limits = (8..400).map(|step| step * 1024 + step * step * 16);
    let mut limits = limits
        .skip_while(|limit| dir.run(&format!("ulimit -v {limit}; ringseal -V")).code != Some(0));
    let mut refusals = 0;
    let answered = limits.any(|limit| {
        let run = dir.run(&format!(
            "ulimit -v {limit}; RAYON_NUM_THREADS=1 exec ringseal {command} --json"
        ));
        let has_no_answer =
            run.code == Some(2) && (run.out.is_empty() || run.json()["error"] == "system");
        refusals += usize::from(has_no_answer && !run.out.is_empty());
        assert!(
            has_no_answer || (run.code, &run.out) == (Some(0), &right),
            "{limit}: {run:#?}"
        );
        !has_no_answer
    });
    assert!(answered && refusals > 0, "{command}: {refusals} refusals");
}

#[test]
#[cfg(target_os = "linux")]
fn want_of_memory_is_never_an_answer_nor_an_abort() {
    use ringseal_core::{Ring, Scheme};

    let dir = Dir::team();
    let key = || SecretKey::generate(Scheme::default())?.public_key();
    let others = Ring::new((0..4000).map(|n| (format!("k-{n:04}"), key().unwrap())));
    dir.write("others", others.unwrap().to_bytes(Form::Binary).unwrap());
    dir.ok("ringseal ring add others alice.pub -o team.ring --force
        ringseal convert team.ring --format json -o team.json");
    dir.vote(&[("1", "alice", "yes")]);
    dir.ok(&format!("{TALLY} box --shard 1/1 --json > part"));
    dir.edit("part", "part", |part| {
        crate::shards::as_version_1(part);
        part["ballots"] = vec![part["ballots"][0].clone(); 20_000].into();
        part["tally"]["listed"] = 20_000.into();
    });
    starve(&dir, "tally -r team.ring --scope vote box");
    starve(&dir, "ring contains team.json alice.pub");
    starve(&dir, "tally --merge part");
}

/// Just above the least memory in which the command starts, a stack cannot grow, nor a scheme allocate.
#[test]
#[cfg(target_os = "linux")]
fn the_least_memory_brings_no_crash() {
    let dir = Dir::team();
    dir.ok(&format!("{SIGN} --attach doc -o signed"));
    let under = |limit: u32, command: &str| {
        dir.run(&format!(
            "ulimit -c 0; ulimit -v {limit}; RUST_BACKTRACE=0 exec ringseal {command}"
        ))
    };
    let limits: Vec<_> = (4_000..200_000).step_by(100).collect();
    let starts = |limit: &u32| matches!(under(*limit, "-V").code, Some(0 | 2));
    // The layout of memory differs a little from run to run.
    let least = limits.partition_point(|limit| !starts(limit)) + 1;
    for command in [
        "open -r team.ring signed",
        "election trustee t --title T --closes 2999-01-01T00:00Z --force",
    ] {
        let answered = limits[least..].iter().any(|limit| {
            let run = under(*limit, command);
            assert!(matches!(run.code, Some(0 | 2)), "{limit}: {run:#?}");
            run.code == Some(0)
        });
        assert!(answered, "{command}");
    }
}

#[test]
fn only_the_ring_that_a_signature_names_decides() {
    let dir = Dir::team();
    dir.ok("mkdir rings; ringseal ring add team.ring dave.pub -o four.ring; cp team.ring rings/team; cp doc.sig changed.sig; echo other > changed");
    let damaged = |from: &str, to: &str, at: usize| {
        let mut ring = dir.read(from);
        ring[at] ^= 1;
        dir.write(to, ring);
    };
    damaged("four.ring", "rings/other.ring", 100);
    damaged("team.ring", "rings/a-damaged-copy.ring", 100);
    dir.ok("ringseal verify -r rings doc");
    dir.finds_invalid("other-message", "ringseal verify -r rings changed");
    dir.ok("rm rings/other.ring rings/a-damaged-copy.ring; cp four.ring rings");
    // In its digest, its magic and its count.
    for at in [20, 5, 12] {
        damaged("team.ring", "rings/team", at);
        dir.exits(2, "ringseal verify -r rings doc")
            .says("rings/team");
    }
    dir.exits(
        2,
        "rm rings/team; ln -s nowhere rings/team.ring; ringseal verify -r rings doc",
    );
    dir.write("rings/other.json", r#"{"members": ["a"]}"#);
    dir.refuses("malformed", &format!("{VERIFY} doc -r changed"));
    dir.finds_invalid(
        "other-ring",
        "rm rings/team.ring; ringseal verify -r rings doc",
    );
}

#[test]
fn many_large_rings_need_few_descriptors() {
    let dir = Dir::team();
    dir.ok("mkdir keys rings; ringseal keygen -q keys/k --count 130; ringseal ring build keys alice.pub -o all
        for n in $(seq 10 49); do ringseal ring remove all k-00$n -o rings/$n; done
        ringseal sign -k alice.key -r rings/49 doc --force; ulimit -n 24; ringseal verify -r rings doc --strict");
}

#[test]
fn a_closed_stream_neither_takes_a_file_nor_gives_an_empty_one() {
    let dir = Dir::team();
    for command in [
        "sign -k alice.key -r team.ring doc -o -",
        "key public alice.key",
        "tally -r team.ring --link-by ring doc --shard 1/1 --json",
    ] {
        dir.exits(2, &format!("ringseal {command} >&-"))
            .says("standard output: it is closed");
        dir.ok(&format!("ringseal {command} 1<> /dev/null"));
    }
    dir.ok(&format!("{VERIFY} doc >&-"));
    dir.exits(2, &format!("{SIGN} - -o out <&-"))
        .says("standard input is closed");
}

#[test]
fn one_stream_cannot_serve_under_two_names() {
    let dir = Dir::team();
    dir.lock("bob.key", "secret");
    dir.ok("echo secret > pw; ringseal falcon keygen f; mkfifo fifo");
    let bobs = "ringseal sign -k bob.key -r team.ring -o out --passphrase-file";
    for command in [
        "cat alice.key | ringseal sign -k /dev/stdin -r team.ring - -o out".into(),
        "cat alice.key | ringseal sign -k - -r team.ring /dev/fd/0 -o out".into(),
        "cat alice.key > fifo & ringseal sign -k fifo -r team.ring fifo -o out".into(),
        format!("cat pw | {bobs} /dev/stdin -"),
        format!("< pw {bobs} /dev/stdin -"),
        format!("{bobs} pw ./pw"),
        "cat f.falcon.key | ringseal falcon sign -k /dev/stdin - -o out".into(),
        "cat team.ring | ringseal verify -r /dev/stdin - -s doc.sig".into(),
    ] {
        dir.refuses("usage", &command);
        assert!(!dir.exists("out"));
    }
}

#[test]
fn a_file_that_changes_while_it_is_read_is_not_signed() {
    let dir = Dir::team();
    // Hashed on one thread, and on all.
    for len in [7 << 20, 64 << 20] {
        dir.extend("busy", len);
        let (file, done) = (
            fs::File::options()
                .write(true)
                .open(dir.path("busy"))
                .unwrap(),
            AtomicBool::new(false),
        );
        let refused = thread::scope(|scope| {
            scope.spawn(|| {
                while !done.load(Relaxed) {
                    file.write_all_at(b"x", 0).unwrap()
                }
            });
            // A file's time moves in steps, and one read may fit between two.
            let refused = (0..200).any(|_| {
                dir.run(&format!("{SIGN} busy --force"))
                    .err
                    .contains("changed while it was being read")
            });
            done.store(true, Relaxed);
            refused
        });
        assert!(refused);
    }
}

#[test]
fn a_change_to_a_ring_waits_for_the_one_before_it() {
    let dir = Dir::team();
    // The first command has read the ring once it opens the FIFO, and then waits there.
    dir.ok(
        "mkfifo slow.pub; ringseal ring add team.ring slow.pub -o team.ring --force & first=$!
        exec 3> slow.pub
        ringseal ring remove team.ring bob -o team.ring --force 3>&- & second=$!
        sleep 1; cat dave.pub >&3; exec 3>&-; wait $first; wait $second",
    );
    assert_eq!(names(&dir, "team.ring"), ["alice", "carol", "slow"]);
    dir.ok("ls -A").never_shows(".ringseal");
}

#[test]
fn key_pairs_made_at_once_still_match() {
    let dir = Dir::empty();
    for _ in 0..5 {
        dir.ok("for each in 1 2 3 4; do ringseal keygen -q k --count 30 --force & done; wait");
        for number in 1..=30 {
            let [key, public] = ["key", "pub"].map(|end| dir.read(&format!("k-{number:04}.{end}")));
            let half = SecretKey::from_bytes(&key).unwrap().public_key().unwrap();
            assert_eq!(half.to_bytes(Form::Json).unwrap(), public);
        }
    }
}

#[test]
fn a_changed_passphrase_keeps_the_owner_and_needs_force_for_a_hard_link() {
    let dir = Dir::team();
    // Only root can give it away. For anyone else the owner is herself before and after.
    dir.run("chown 4321:4321 alice.key");
    let owner = || {
        fs::metadata(dir.path("alice.key"))
            .map(|found| (found.uid(), found.gid()))
            .unwrap()
    };
    let before = owner();
    let change = "ringseal key passphrase alice.key --new-passphrase-file pw";
    dir.refuses(
        "exists",
        &format!("echo secret > pw; ln alice.key plain; {change}"),
    )
    .says("1 other hard link");
    dir.ok(&format!("cmp alice.key plain; {change} --force --strict"));
    assert_eq!(dir.fact("alice.key", "encrypted"), "true");
    assert_eq!(owner(), before);
}

#[test]
fn a_signal_leaves_no_temporary_key_and_no_half_pair() {
    for signal in ["INT", "TERM"] {
        let dir = Dir::empty();
        let mut keygen = Command::new(env!("CARGO_BIN_EXE_ringseal"));
        keygen
            .args(["keygen", "k", "--count", "20000"])
            .current_dir(dir.path(""));
        let mut child = keygen.stdout(Stdio::null()).spawn().unwrap();
        while !dir.exists("k-00001.pub") {
            thread::sleep(Duration::from_millis(1));
        }
        dir.ok(&format!("kill -s {signal} {}", child.id()));
        let status = child.wait().unwrap();
        // A shell that runs the tests in the background has them ignore SIGINT.
        assert!(status.code().is_none() || signal == "INT", "{status}");
        let listing = dir.ok("ls -A").never_shows(".ringseal").out;
        assert_eq!(
            listing.matches(".key").count(),
            listing.matches(".pub").count()
        );
    }
}

#[test]
fn a_kill_while_keys_are_replaced_leaves_each_file_whole() {
    let dir = Dir::empty();
    dir.ok("ringseal keygen -q k --count 100");
    let first = dir.read("k-0001.key");
    let mut keygen = Command::new(env!("CARGO_BIN_EXE_ringseal"));
    keygen
        .args(["keygen", "k", "--count", "9999", "--force"])
        .current_dir(dir.path(""));
    let mut child = keygen.stdout(Stdio::null()).spawn().unwrap();
    while dir.read("k-0001.key") == first && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().code(), None);
    for number in 1..=100 {
        SecretKey::from_bytes(&dir.read(&format!("k-{number:04}.key"))).unwrap();
        PublicKey::from_bytes(&dir.read(&format!("k-{number:04}.pub"))).unwrap();
    }
}
