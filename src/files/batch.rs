//! Many small files that share their waits for the disk.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::Value;

use super::commit::Staged;
use crate::{
    process::{Uninterrupted, stdout_is_full},
    ui::{Console, Exit},
};

const MAX_FILES: usize = 32;
/// Ctrl-C waits while a file is staged. Files that are slower to make than this never wait.
const MAX_WAIT: Duration = Duration::from_millis(200);

/// What is printed once a file is in place, as JSON and as text.
pub type Report = (Value, String);

/// Prints each file's report, or else its error, in the order of the files.
pub struct Batch<'a> {
    console: &'a Console,
    waiting: Vec<(Staged, Report)>,
    since: Instant,
    pub written: usize,
    pub exit: Exit,
}

impl<'a> Batch<'a> {
    pub fn new(console: &'a Console) -> Self {
        Self {
            console,
            waiting: Vec::new(),
            since: Instant::now(),
            written: 0,
            exit: Exit::Yes,
        }
    }

    pub fn add(&mut self, stage: impl Fn() -> Result<Staged>, report: Report) {
        // The waiting files hold descriptors and space, so what fails beside them is tried without them.
        let staged = stage().or_else(|cause| match self.waiting.is_empty() {
            true => Err(cause),
            false => {
                self.settle();
                stage()
            }
        });
        match staged {
            Ok(staged) => self.waiting.push((staged, report)),
            Err(error) => self.fail(error),
        }
        if self.waiting.len() == MAX_FILES || self.since.elapsed() >= MAX_WAIT {
            self.settle();
        }
    }

    pub fn fail(&mut self, error: anyhow::Error) {
        self.settle();
        self.exit = self.console.fail(error);
    }

    /// Sends the waiting files to the disk, puts them in their places, and reports them.
    pub fn settle(&mut self) {
        let mut until_reported = Some(Uninterrupted::new());
        let (staged, reports): (Vec<_>, Vec<_>) = self.waiting.drain(..).unzip();
        let synced: Vec<_> = staged.into_iter().map(Staged::synced).collect();
        let placed: Vec<_> = synced.into_iter().map(|file| file?.commit()).collect();
        for (outcome, (json, text)) in placed.into_iter().zip(reports) {
            until_reported.take_if(|_| stdout_is_full());
            self.written += usize::from(outcome.is_ok());
            match outcome {
                Ok(()) => self.console.result(json, || text),
                Err(error) => self.exit = self.console.fail(error),
            }
        }
        self.since = Instant::now();
    }
}
