//! Exit codes, streams and escaping, for all commands.

use std::process::{Command, Stdio};

use crate::harness::*;

#[test]
fn results_and_diagnostics_keep_to_their_streams() {
    let dir = Dir::team();
    assert_eq!(
        dir.ok(&format!("{VERIFY} doc")).prints("doc: valid").err,
        ""
    );
    assert_eq!(
        dir.exits(2, &format!("{VERIFY} missing"))
            .says("error: missing: no such file")
            .out,
        ""
    );
    let error = dir
        .refuses("wrong-kind", "ringseal verify -r alice.pub doc")
        .says("hint: ")
        .json();
    assert_eq!(
        [&error["file"], &error["detail"]],
        ["alice.pub", "this is a public key, not a ring"]
    );
    assert!(dir.refuses("usage", "ringseal verify --nonsense").json()["file"].is_null());
    dir.exits(2, "ringseal").says("Usage");
}

#[test]
fn every_command_honours_json_and_quiet() {
    let commands = [
        "keygen erin",
        "key public alice.key -o p",
        "key passphrase bob.key --remove",
        "ring build . -o all.ring",
        "ring add team.ring dave.pub -o 4.ring",
        "ring remove team.ring bob -o 2.ring",
        "ring list team.ring",
        "ring contains team.ring bob",
        "sign -k alice.key -r team.ring doc --force",
        "verify -r team.ring doc",
        "link -r team.ring doc.sig doc.sig",
        "tally -r team.ring --link-by ring doc",
        "inspect doc.sig",
        "convert doc.sig --format binary -o b",
        "completions bash",
    ];
    let (json, quiet) = (Dir::team(), Dir::team());
    for command in commands {
        assert!(json.ok(&format!("ringseal --json {command}")).lines()[0].is_object());
        let run = quiet.ok(&format!("ringseal {command} -q"));
        assert_eq!(run.out + &run.err, "", "{command}");
    }
    let run = quiet.exits(1, &format!("{VERIFY} doc --scope s -q"));
    assert_eq!(run.out + &run.err, "");
    quiet
        .exits(2, &format!("{VERIFY} missing -q"))
        .says("missing");
}

#[test]
fn a_closed_pipe_changes_no_answer() {
    let dir = Dir::team();
    for (code, command) in [
        (0, "verify -r team.ring doc"),
        (1, "verify -r team.ring doc --scope s"),
        (2, "verify -r team.ring missing --json"),
        (1, "tally -r team.ring --scope s doc"),
        (0, "ring list team.ring"),
        (0, "completions zsh"),
        (0, "--help"),
        (2, "sign -k alice.key -r team.ring doc -o -"),
        (2, "tally -r team.ring --scope s doc --shard 1/1 --json"),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = Command::new(env!("CARGO_BIN_EXE_ringseal"));
        child
            .args(command.split(' '))
            .current_dir(dir.path(""))
            .stdin(Stdio::null());
        let status = child
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .status()
            .unwrap();
        assert_eq!(status.code(), Some(code), "{command}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_cannot_be_written_is_an_error() {
    Dir::team()
        .exits(2, &format!("{VERIFY} doc > /dev/full"))
        .says("standard output");
}

#[test]
fn names_scopes_and_paths_cannot_steer_a_terminal() {
    let dir = Dir::team();
    let odd = "x\x1b[2J\r\u{9b}\u{202e}";
    dir.ok(&format!("cp bob.pub '{odd}.pub'; cp doc '{odd}'"));
    for command in [
        "ring build alice.pub \"$x.pub\" -o \"$x.ring\"",
        "ring list \"$x.ring\"",
        "ring contains \"$x.ring\" \"$x\"",
        "sign -k alice.key -r team.ring --force --scope \"$x\" \"$x\"",
        "verify -r team.ring \"$x\"",
        "inspect \"$x.sig\"",
        "link -r team.ring \"$x.sig\" doc.sig",
        "tally -r team.ring --scope \"$x\" \"$x\"",
        "inspect \"$x.missing\"",
        "keygen \"$x/key\"",
        "ring remove team.ring \"$x\" -o out",
    ] {
        let run = dir.run(&format!(
            "x='{odd}'; ringseal {command} || true; ringseal {command} --json"
        ));
        assert!(
            (run.out.clone() + &run.err).contains(r"x\u{1b}[2J\r\u{9b}\u{202e}"),
            "{run:#?}"
        );
        ["\x1b", "\r", "\u{9b}", "\u{202e}"]
            .into_iter()
            .fold(run, Run::never_shows);
    }
    let usage = dir.exits(2, &format!("ringseal inspect doc '--{odd}'"));
    ["\x1b", "\r", "\u{9b}", "\u{202e}"]
        .into_iter()
        .fold(usage, Run::never_shows);
}

#[test]
fn an_argument_makes_no_line_of_its_own_in_a_usage_error() {
    let dir = Dir::empty();
    for arguments in [
        "inspect a \"$x\"",
        "inspect \"--$x\"",
        "\"$x\"",
        "keygen a \"--scheme=$x\"",
        "keygen a --count \"$x\"",
        "inspect a \"--json=$x\"",
    ] {
        dir.exits(2, &format!("x='x\nforged\ny'; ringseal {arguments}"))
            .says(r"x\nforged\ny")
            .never_shows("\nforged");
    }
}

#[test]
fn the_vector_path_can_be_capped_but_not_misspelt() {
    let dir = Dir::team();
    dir.ok(&format!(
        "RINGSEAL_SIMD=portable {VERIFY} doc; RINGSEAL_SIMD=avx2 {VERIFY} doc"
    ));
    dir.refuses("usage", &format!("RINGSEAL_SIMD=protable {VERIFY} doc"))
        .says("RINGSEAL_SIMD");
}
