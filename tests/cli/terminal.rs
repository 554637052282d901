//! Prompts, colour and progress, in a pseudo-terminal.

use std::io::{Read, Write};

use pty_process::{Size, blocking};

use crate::harness::*;

/// Runs `script` on a terminal, typing each answer once its cue has appeared.
/// Returns the exit code and all that the terminal showed.
pub fn converse(
    dir: &Dir,
    script: &str,
    dialogue: &'static [(&str, &str)],
) -> (Option<i32>, String) {
    let (mut terminal, device) = blocking::open().unwrap();
    terminal.resize(Size::new(24, 100)).unwrap();
    let shell = blocking::Command::new("sh")
        .args(["-c", script])
        .current_dir(dir.path(""));
    let shell = shell
        .env("PATH", search_path())
        .env("TERM", "xterm")
        .env_remove("NO_COLOR");
    let mut child = shell.spawn(device).unwrap();
    finishes(script, move || {
        let (mut shown, mut answered, mut buffer) = (String::new(), 0, [0; 4096]);
        let mut dialogue = dialogue.iter().peekable();
        while let Ok(count @ 1..) = terminal.read(&mut buffer) {
            shown += &String::from_utf8_lossy(&buffer[..count]);
            if let Some((_, answer)) = dialogue.next_if(|(cue, _)| shown[answered..].contains(cue))
            {
                answered = shown.len();
                terminal.write_all(answer.as_bytes()).unwrap();
            }
        }
        assert!(dialogue.next().is_none(), "a cue never came: {shown}");
        (child.wait().unwrap().code(), shown)
    })
}

#[test]
fn a_new_passphrase_is_asked_twice_and_never_echoed() {
    let dir = Dir::empty();
    let command = "ringseal keygen erin --passphrase";
    let (code, shown) = converse(
        &dir,
        command,
        &[("New passphrase: ", "one\n"), ("Repeat it: ", "two\n")],
    );
    assert!(
        code == Some(2) && shown.contains("differ") && !dir.exists("erin.key"),
        "{shown}"
    );

    let (code, shown) = converse(
        &dir,
        command,
        &[
            ("New passphrase: ", "hunter2\n"),
            ("Repeat it: ", "hunter2\n"),
        ],
    );
    assert!(code == Some(0) && !shown.contains("hunter2"), "{shown}");
    dir.ok("echo hunter2 | ringseal key public erin.key --passphrase-file -");
}

#[test]
fn one_new_key_gets_a_prompt_unless_a_flag_says_otherwise() {
    const ASKED: &str = "New passphrase (or Enter for none): ";
    for (command, key) in [
        ("keygen a", "a.key"),
        (
            "election trustee a --title T --closes 2999-01-01T00:00Z",
            "a.trustee.key",
        ),
    ] {
        let (dir, command) = (Dir::empty(), format!("ringseal {command} --force"));
        let (code, _) = converse(&dir, &command, &[(ASKED, "\x04")]);
        assert!(code == Some(2) && !dir.exists(key));
        converse(
            &dir,
            &command,
            &[(ASKED, "one\n"), ("Repeat it: ", "one\n")],
        );
        assert_eq!(dir.fact(key, "encrypted"), "true");
        let (_, shown) = converse(&dir, &command, &[(ASKED, "\n")]);
        assert!(shown.contains("not encrypted") && dir.fact(key, "encrypted") == "false");
        for flag in ["--no-passphrase", "-q", "--json"] {
            assert_eq!(converse(&dir, &format!("{command} {flag}"), &[]).0, Some(0));
        }
    }
    let (code, _) = converse(&Dir::empty(), "ringseal keygen a --count 1", &[]);
    assert_eq!(code, Some(0));
}

#[test]
fn a_key_is_unlocked_at_a_prompt_while_the_message_is_piped() {
    let dir = Dir::team();
    dir.ok("echo old | ringseal key passphrase alice.key --new-passphrase-file -");
    let dialogue = &[
        ("Passphrase for alice.key: ", "old\n"),
        ("New passphrase: ", "new\n"),
        ("Repeat it: ", "new\n"),
    ];
    assert_eq!(
        converse(&dir, "ringseal key passphrase alice.key", dialogue).0,
        Some(0)
    );

    let (code, shown) = converse(
        &dir,
        &format!("cat doc | {SIGN} - > doc.sig"),
        &[("Passphrase for the key file: ", "new\n")],
    );
    assert!(code == Some(0) && !shown.contains("alice"), "{shown}");
    dir.ok(&format!("{VERIFY} doc"));
}

#[test]
fn an_openssh_key_is_unlocked_at_a_prompt() {
    let dir = Dir::copy_of(&in_repository("tests/openssh"));
    let script = "ringseal ring build --scheme lsag alice.pub gcm.pub -o r && ringseal sign -k gcm -r r make.sh";
    let dialogue = &[("Passphrase for the key file: ", "cafe\u{301} noir\n")];
    assert_eq!(converse(&dir, script, dialogue).0, Some(0));
}

#[test]
fn an_interrupted_prompt_gives_the_terminal_back() {
    let dir = Dir::empty();
    let script = "ringseal keygen erin --passphrase; echo status $?; stty -a";
    let (_, shown) = converse(&dir, script, &[("New passphrase: ", "hun\x03")]);
    // A test run in the background inherits an ignored signal.
    let stopped = shown.contains("status 130") || shown.contains("was interrupted");
    assert!(stopped && !dir.exists("erin.key"), "{shown}");
    assert!(
        ["echo", "isig"]
            .iter()
            .all(|mode| shown.split_whitespace().any(|word| word == *mode)),
        "{shown}"
    );
}

#[test]
fn colour_needs_a_terminal_and_yields_to_no_color() {
    let dir = Dir::empty();
    assert!(
        converse(&dir, "ringseal inspect missing", &[])
            .1
            .contains('\x1b')
    );
    for command in ["inspect missing", "--help", "nonsense"] {
        assert!(
            !converse(&dir, &format!("NO_COLOR=1 ringseal {command}"), &[])
                .1
                .contains('\x1b')
        );
        dir.run(&format!("TERM=xterm ringseal {command}"))
            .never_shows("\x1b");
    }
}

#[test]
fn slow_work_shows_progress_on_a_terminal_only() {
    let dir = Dir::team();
    // The message is the terminal's input, so the work lasts until the progress has been seen.
    let (code, _) = converse(
        &dir,
        &format!("{VERIFY} - -s doc.sig"),
        &[("reading", "text\n\x04")],
    );
    assert_eq!(code, Some(0));
    assert_eq!(
        dir.ok(&format!(
            "(sleep 2; cat doc) | TERM=xterm {VERIFY} - -s doc.sig"
        ))
        .err,
        ""
    );
}

#[test]
fn a_binary_file_is_not_written_to_a_terminal() {
    let (code, shown) = converse(&Dir::team(), "ringseal ring build team.ring -o -", &[]);
    assert!(
        code == Some(2) && shown.contains("--format json"),
        "{shown}"
    );
}

#[test]
fn an_opened_message_cannot_steer_the_terminal() {
    let dir = Dir::team();
    dir.write("note", "one\n\ttwo\x1b[2J\rthree");
    dir.ok(&format!("{SIGN} --attach note -o signed"));
    let (code, shown) = converse(&dir, "NO_COLOR=1 ringseal open -r team.ring signed", &[]);
    let expected = "one\r\n\ttwo\\u{1b}[2J\\rthree\r\nnote: signed: valid";
    assert!(code == Some(0) && shown.contains(expected), "{shown}");
}
