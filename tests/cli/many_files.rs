//! `sign` of many files, whose signatures go to the disk together.

use std::{
    process::{Command, Stdio},
    thread,
};

use serde_json::json;

use crate::harness::*;

fn with_files(count: usize) -> Dir {
    let dir = Dir::team();
    (0..count).for_each(|number| dir.write(&format!("in/{number:04}"), number.to_string()));
    dir
}

#[test]
fn all_are_signed_and_reported_in_order_even_with_few_descriptors() {
    for limit in [12, 256] {
        let dir = with_files(70);
        let run = dir.ok(&format!("ulimit -n {limit}; {SIGN} --json in/*"));
        let expected: Vec<_> = (0..70).map(|number| format!("in/{number:04}")).collect();
        assert_eq!(column(&run.lines(), "file"), json!(expected));
        dir.ok(&format!("{VERIFY} in/*; ls -A in"))
            .never_shows(".ringseal");
    }
}

#[test]
fn an_error_or_a_warning_keeps_its_place_among_the_reports() {
    let dir = with_files(4);
    dir.ok("ringseal sign -k bob.key -r team.ring in/0002");
    let command = format!("{SIGN} --json in/0000 absent in/0001 in/0002 in/0003");
    let lines = dir.exits(2, &command).lines();
    assert_eq!(
        column(&lines, "error"),
        json!([null, "not-found", null, null, null])
    );
    let warned: Vec<_> = (0..5)
        .map(|line| lines[line].get("warnings").is_some())
        .collect();
    assert_eq!(warned, [false, false, false, true, false]);
    assert_eq!(lines[3]["file"], "in/0002");
    dir.ok(&format!("{VERIFY} in/*"));
}

#[test]
fn under_strict_the_files_before_a_warning_are_signed_and_none_after() {
    let dir = with_files(3);
    dir.ok("ringseal sign -k bob.key -r team.ring in/0001");
    let bobs = dir.read("in/0001.sig");
    dir.exits(2, &format!("{SIGN} --strict in/0000 in/0001 in/0002"));
    dir.ok(&format!("{VERIFY} in/0000"));
    assert!(dir.read("in/0001.sig") == bobs && !dir.exists("in/0002.sig"));
}

#[test]
fn a_file_may_be_named_twice() {
    let dir = with_files(2);
    dir.ok(&format!(
        "{SIGN} --strict in/0000 in/0001 ./in/0000; {VERIFY} in/*"
    ));
}

#[test]
fn a_signal_leaves_only_whole_signatures() {
    let dir = with_files(3000);
    let mut sign = Command::new(env!("CARGO_BIN_EXE_ringseal"));
    sign.args(["sign", "-k", "alice.key", "-r", "team.ring"])
        .args((0..3000).map(|number| format!("in/{number:04}")))
        .current_dir(dir.path(""));
    let mut child = sign.stdout(Stdio::null()).spawn().unwrap();
    while !dir.exists("in/0040.sig") {
        assert!(child.try_wait().unwrap().is_none());
        thread::yield_now();
    }
    dir.ok(&format!("kill {}", child.id()));
    assert!(child.wait().unwrap().code().is_none());
    assert!(!dir.exists("in/2999.sig"));
    dir.ok("ls -A in").never_shows(".ringseal");
    dir.ok(&format!("{VERIFY} $(ls in/*.sig | sed s/.sig$//)"));
}
