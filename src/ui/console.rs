//! Results on standard output, diagnostics on standard error, and the exit code.

use std::{
    fmt::Display,
    io::{self, BufWriter, IsTerminal, Write},
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use anyhow::{Result, bail};
use clap::{Args, builder::styling::AnsiColor};
use ringseal_core::{Warning, write_json_line};
use serde::Serialize;
use serde_json::json;

use super::{
    failure::{At, Code, Failure},
    label::Label,
    progress::Progress,
    usage::harmless_text,
};
use crate::process::stdout_is_closed;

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

#[derive(Args, Default)]
pub struct OutputFlags {
    /// Print every outcome as one JSON object a line
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    /// Print nothing but errors
    #[arg(short, long, global = true, help_heading = "Global options")]
    quiet: bool,
    /// Take any warning for an error: print it, write no further file, and exit 2
    #[arg(long, global = true, help_heading = "Global options")]
    strict: bool,
}

#[derive(Default)]
pub struct Console {
    flags: OutputFlags,
    /// Standard output carries a file, which results must not be mixed into.
    yielded: AtomicBool,
    warned: AtomicBool,
    /// Those that the next JSON object will carry.
    warnings: Mutex<Vec<Warning>>,
    write_error: OnceLock<io::Error>,
}

impl Console {
    pub fn new(flags: OutputFlags) -> Self {
        Self {
            flags,
            ..Self::default()
        }
    }

    pub fn for_usage(json: bool) -> Self {
        Self::new(OutputFlags {
            json,
            ..OutputFlags::default()
        })
    }

    pub fn is_json(&self) -> bool {
        self.flags.json
    }

    /// Gives standard output over to a file.
    pub fn yield_stdout(&self) -> Result<()> {
        if self.flags.json {
            bail!(
                Failure::usage("--json cannot share standard output with a file")
                    .hint("name a file with -o")
            );
        }
        self.check_stdout_is_open()?;
        self.yielded.store(true, Relaxed);
        Ok(())
    }

    pub fn result<T: Display>(&self, json: impl Serialize, text: impl FnOnce() -> T) {
        match self.flags {
            _ if self.flags.quiet || self.yielded.load(Relaxed) => {}
            OutputFlags { json: true, .. } => self.print_json(json),
            _ => self.print(|out| writeln!(out, "{}", text())),
        }
    }

    /// Words for a person, which JSON leaves out.
    pub fn advise(&self, text: impl Display) {
        if self.is_for_people() {
            self.result((), || text);
        }
    }

    /// Whether neither `-q` nor `--json` is given.
    pub fn is_for_people(&self) -> bool {
        !self.flags.quiet && !self.flags.json
    }

    /// A result that must be seen even where standard output carries a file.
    pub fn remark(&self, text: impl Display) {
        if self.yielded.load(Relaxed) && !self.flags.quiet {
            diagnose("note", AnsiColor::Cyan, text);
        }
    }

    /// Prints a result that is the command's product, so that `-q` does not hide it and a reader
    /// who leaves early makes it fail.
    pub fn json_delivery(&self, json: impl Serialize) -> Result<()> {
        self.heed_warnings()?;
        self.check_stdout_is_open()?;
        buffered(|out| write_json_line(out, self.with_warnings(json))).at(STDOUT)
    }

    /// The same for a product that is a file, and so carries no warnings.
    pub fn json_product(&self, json: impl Serialize) -> Result<()> {
        self.heed_warnings()?;
        self.take_warnings();
        self.json_delivery(json)
    }

    pub fn check_stdout_is_open(&self) -> Result<()> {
        if stdout_is_closed() {
            bail!(Failure::new(Code::Io, "it is closed, so nothing can be delivered").at(STDOUT));
        }
        Ok(())
    }

    pub fn warn(&self, warning: Warning) {
        self.warned.store(true, Relaxed);
        if !self.flags.quiet || self.flags.strict {
            diagnose("warning", AnsiColor::Yellow, &warning);
        }
        if self.flags.json {
            self.warnings.lock().expect("never poisoned").push(warning);
        }
    }

    pub fn warn_all(&self, warnings: impl IntoIterator<Item = Warning>) {
        warnings.into_iter().for_each(|warning| self.warn(warning));
    }

    /// Fails under `--strict` if there has been a warning.
    pub fn heed_warnings(&self) -> Result<()> {
        if self.flags.strict && self.warned.load(Relaxed) {
            bail!(Failure::new(
                Code::Warning,
                "there was a warning, and --strict allows none"
            ));
        }
        Ok(())
    }

    pub fn fail(&self, error: impl Into<anyhow::Error>) -> Exit {
        for failure in Failure::all_of(error.into()) {
            diagnose("error", AnsiColor::Red, &failure);
            if let Some(hint) = &failure.hint {
                diagnose("hint", AnsiColor::Cyan, hint);
            }
            self.print_error(&failure);
        }
        Exit::Failed
    }

    /// Prints all of `errors` but the last, which it returns for the caller to end with.
    pub fn fail_all(&self, mut errors: Vec<impl Into<anyhow::Error>>) -> Result<()> {
        let last = errors.pop();
        errors.into_iter().for_each(|error| _ = self.fail(error));
        last.map_or(Ok(()), |last| Err(last.into()))
    }

    /// Shows `total` steps of work, or with 0 only the time, once it has taken a second.
    pub fn progress(&self, task: &'static str, total: u64) -> Progress {
        Progress::new(task, total, !self.flags.quiet && io::stderr().is_terminal())
    }

    /// Prints the help, the version or a usage error.
    pub fn usage(&self, error: clap::Error) -> Exit {
        if !error.use_stderr() {
            self.note_write(error.print());
            return self.finish(Ok(Exit::Yes));
        }
        let text = harmless_text(error);
        let _ = io::stderr().write_all(text.as_bytes());
        let cause = text.lines().take_while(|line| !line.is_empty());
        let cause = cause.map(str::trim).collect::<Vec<_>>().join(" ");
        self.print_error(&Failure::usage(cause.trim_start_matches("error: ")));
        Exit::Failed
    }

    pub fn finish(&self, outcome: Result<Exit>) -> Exit {
        let outcome = outcome.and_then(|exit| match exit {
            Exit::Failed => Ok(exit),
            _ => self.heed_warnings().map(|()| exit),
        });
        let exit = outcome.unwrap_or_else(|error| self.fail(error));
        match self.write_error.get() {
            // A reader that has seen enough changes no answer.
            Some(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                diagnose("error", AnsiColor::Red, format!("{STDOUT}: {cause}"));
                Exit::Failed
            }
            _ => exit,
        }
    }

    fn print_error(&self, failure: &Failure) {
        if self.flags.json {
            let (file, detail) = match &failure.file {
                Some(Label::Path(path)) => (Some(path), failure.detail.clone()),
                _ => (None, failure.to_string()),
            };
            self.print_json(json!({"error": failure.code, "file": file, "detail": detail, "hint": failure.hint}));
        }
    }

    fn take_warnings(&self) -> Vec<Warning> {
        std::mem::take(&mut self.warnings.lock().expect("never poisoned"))
    }

    fn print_json(&self, json: impl Serialize) {
        self.print(|out| write_json_line(out, self.with_warnings(json)));
    }

    fn with_warnings(&self, json: impl Serialize) -> impl Serialize {
        #[derive(Serialize)]
        struct Warned<T> {
            #[serde(flatten)]
            json: T,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            warnings: Vec<Warning>,
        }
        let warnings = self.take_warnings();
        Warned { json, warnings }
    }

    fn print(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
        if self.write_error.get().is_none() {
            self.note_write(buffered(write));
        }
    }

    fn note_write(&self, written: io::Result<()>) {
        if let Err(cause) = written {
            self.write_error.get_or_init(|| cause);
        }
    }
}

const STDOUT: Label = Label::Role("standard output");

fn buffered(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    Progress::suspend(|| {
        let mut out = BufWriter::new(io::stdout().lock());
        write(&mut out).and_then(|()| out.flush())
    })
}

fn diagnose(level: &str, colour: AnsiColor, message: impl Display) {
    let style = colour.on_default().bold();
    let is_plain = anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never;
    // There is nowhere left to report a failure to write here.
    let _ = Progress::suspend(|| match is_plain {
        // One write, so that the lines of several processes do not mix.
        true => io::stderr().write_all(format!("{level}: {message}\n").as_bytes()),
        false => writeln!(anstream::stderr(), "{style}{level}:{style:#} {message}"),
    });
}
