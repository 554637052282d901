//! Results on standard output, diagnostics on standard error, and the exit code.

use std::{
    env,
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{
        OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use serde::Serialize;
use serde_json::json;

use super::{Code, Failure, Label, Progress, Result, escape};

/// With several outcomes, the highest wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Yes = 0,
    No = 1,
    Failed = 2,
}

impl From<bool> for Exit {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

const RED: u8 = 31;
const YELLOW: u8 = 33;
const CYAN: u8 = 36;

pub struct Console {
    json: bool,
    quiet: bool,
    /// Standard output carries a file, which results must not be mixed into.
    yielded: AtomicBool,
    write_error: OnceLock<io::Error>,
}

impl Console {
    pub fn new(json: bool, quiet: bool) -> Self {
        Self {
            json,
            quiet,
            yielded: AtomicBool::new(false),
            write_error: OnceLock::new(),
        }
    }

    pub fn is_json(&self) -> bool {
        self.json
    }

    /// Gives standard output over to a file.
    pub fn yield_stdout(&self) -> Result<()> {
        if self.json {
            return Err(
                Failure::usage("--json cannot share standard output with a file")
                    .hint("name a file with -o"),
            );
        }
        self.yielded.store(true, Relaxed);
        Ok(())
    }

    pub fn result(&self, json: impl Serialize, text: impl FnOnce() -> String) {
        if self.quiet || self.yielded.load(Relaxed) {
            return;
        }
        self.print(if self.json { json_line(json) } else { text() });
    }

    /// Prints a result that is the command's product, so that `-q` does not hide it and a reader
    /// who leaves early makes it fail.
    pub fn product(&self, bytes: &[u8]) -> Result<()> {
        let mut out = io::stdout().lock();
        let written = out.write_all(bytes).and_then(|()| out.flush());
        written.map_err(|cause| Failure::from(cause).at(Label::Role("standard output")))
    }

    pub fn json_product(&self, json: impl Serialize) -> Result<()> {
        self.product((json_line(json) + "\n").as_bytes())
    }

    pub fn warn(&self, warning: impl Display) {
        if !self.quiet {
            diagnose("warning", YELLOW, warning);
        }
    }

    pub fn fail(&self, failure: &Failure) -> Exit {
        diagnose("error", RED, failure);
        if let Some(hint) = failure.hint {
            diagnose("hint", CYAN, hint);
        }
        if self.json {
            let (file, detail) = match &failure.file {
                Some(Label::Path(path)) => (Some(path), failure.detail.clone()),
                _ => (None, failure.to_string()),
            };
            let (error, hint) = (failure.code, failure.hint);
            self.print(json_line(
                json!({"error": error, "file": file, "detail": detail, "hint": hint}),
            ));
        }
        Exit::Failed
    }

    /// Prints all of `failures` but the last, which it returns for the caller to end with.
    pub fn fail_all(&self, mut failures: Vec<Failure>) -> Result<()> {
        let last = failures.pop();
        for failure in &failures {
            self.fail(failure);
        }
        last.map_or(Ok(()), Err)
    }

    /// Shows `total` steps of work, or with 0 only the time, once it has taken a second.
    pub fn progress(&self, task: &'static str, total: u64) -> Progress {
        Progress::new(task, total, !self.quiet && io::stderr().is_terminal())
    }

    /// Prints the help, the version or a usage error.
    pub fn usage(&self, error: &clap::Error) -> Exit {
        if !error.use_stderr() {
            self.note_write(error.print());
            return self.finish(Ok(Exit::Yes));
        }
        // These quote the arguments, which a glob may have filled with hostile file names.
        let lines: Vec<_> = error.to_string().lines().map(escape).collect();
        let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
        if self.json {
            let cause = lines
                .iter()
                .take_while(|line| !line.is_empty())
                .map(|line| line.trim());
            let cause = cause.collect::<Vec<_>>().join(" ");
            let detail = cause.trim_start_matches("error: ");
            self.print(json_line(
                json!({"error": Code::Usage, "file": null, "detail": detail, "hint": null}),
            ));
        }
        Exit::Failed
    }

    pub fn finish(&self, outcome: Result<Exit>) -> Exit {
        let exit = outcome.unwrap_or_else(|failure| self.fail(&failure));
        match self.write_error.get() {
            // A reader that has seen enough changes no answer.
            Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                diagnose("error", RED, format!("standard output: {cause}"));
                Exit::Failed
            }
            _ => exit,
        }
    }

    fn print(&self, line: String) {
        if self.write_error.get().is_none() {
            let line = line + "\n";
            self.note_write(Progress::suspend(|| {
                io::stdout().write_all(line.as_bytes())
            }));
        }
    }

    fn note_write(&self, written: io::Result<()>) {
        if let Err(cause) = written {
            self.write_error.get_or_init(|| cause);
        }
    }
}

/// JSON lets through some characters that steer a terminal or end a line, so these are escaped too.
fn json_line(json: impl Serialize) -> String {
    let line = serde_json::to_string(&json).expect("results have only string keys");
    let steers =
        |c| matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !line.contains(steers) {
        return line;
    }
    let escaped = |c| {
        if steers(c) {
            format!("\\u{:04x}", c as u32)
        } else {
            c.into()
        }
    };
    line.chars().map(escaped).collect()
}

fn diagnose(level: &str, colour: u8, message: impl Display) {
    let plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var_os("TERM").is_none_or(|term| term == "dumb")
        || !io::stderr().is_terminal();
    let line = if plain {
        format!("{level}: {message}\n")
    } else {
        format!("\x1b[1;{colour}m{level}:\x1b[0m {message}\n")
    };
    // There is nowhere left to report a failure to write here.
    let _ = Progress::suspend(|| io::stderr().write_all(line.as_bytes()));
}
