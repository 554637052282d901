//! `sign` of many files, whose signatures go to the disk together.

use std::{
    fs::File,
    io::Write,
    os::{fd::OwnedFd, unix::net::UnixStream},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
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
fn an_error_keeps_its_place_among_the_reports() {
    let dir = with_files(4);
    dir.ok("ringseal sign -k bob.key -r team.ring in/0002");
    let bobs = dir.read("in/0002.sig");
    let command = format!("{SIGN} --json in/0000 absent in/0001 in/0002 in/0003");
    let lines = dir.exits(2, &command).lines();
    assert_eq!(
        column(&lines, "error"),
        json!([null, "not-found", null, "exists", null])
    );
    assert!(lines[3]["file"] == "in/0002.sig" && dir.read("in/0002.sig") == bobs);
    dir.ok(&format!("{VERIFY} in/*"));
}

#[test]
fn a_file_may_be_named_twice() {
    let dir = with_files(2);
    dir.ok(&format!(
        "{SIGN} --strict in/0000 in/0001 ./in/0000; {VERIFY} in/*"
    ));
}

fn signer(dir: &Dir) -> Command {
    let mut sign = Command::new(env!("CARGO_BIN_EXE_ringseal"));
    sign.args(SIGN.split(' ').skip(1)).current_dir(dir.path(""));
    sign
}

fn stop_after(dir: &Dir, file: &str, mut child: Child) {
    let (file, id) = (dir.path(file), child.id());
    finishes("the wait for a signature", move || {
        while !file.try_exists().unwrap() {
            thread::sleep(Duration::from_millis(1));
        }
    });
    dir.ok(&format!("kill {id}"));
    let status = finishes("the stopped signer", move || child.wait().unwrap());
    assert!(status.code().is_none());
    dir.ok("ls -A in").never_shows(".ringseal");
}

#[test]
fn a_signal_ends_a_signer_that_waits_for_its_reader() {
    let dir = with_files(2);
    dir.write("long", vec![b'x'; 1 << 20]);
    let mut sign = signer(&dir);
    sign.args(["--attach", "in/0000", "-"])
        .stdin(File::open(dir.path("long")).unwrap());
    stop_after(
        &dir,
        "in/0000.sig",
        sign.stdout(Stdio::piped()).spawn().unwrap(),
    );

    let (mut full, _reader) = UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(&[0; 64]).is_ok() {}
    full.set_nonblocking(false).unwrap();
    let mut sign = signer(&dir);
    sign.arg("in/0001").stdout(OwnedFd::from(full));
    stop_after(&dir, "in/0001.sig", sign.spawn().unwrap());
}

#[test]
fn a_signal_leaves_only_whole_signatures_and_each_is_reported() {
    let dir = with_files(3000);
    let mut sign = signer(&dir);
    sign.args((0..3000).map(|number| format!("in/{number:04}")));
    let log = File::create(dir.path("log")).unwrap();
    stop_after(&dir, "in/0040.sig", sign.stdout(log).spawn().unwrap());
    let signatures = dir.ok("ls in").out.matches(".sig").count();
    assert!(signatures < 3000);
    assert_eq!(dir.text("log").lines().count(), signatures);
    dir.ok(&format!("{VERIFY} $(ls in/*.sig | sed s/.sig$//)"));
}
