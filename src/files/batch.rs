//! Many small files that share their waits for the disk.

use std::time::{Duration, Instant};

use anyhow::Result;
use ringseal_core::{Document, Form};

use super::staged::{Output, Staged, Syncing};
use crate::process::{Uninterrupted, stdout_is_full};

const MAX_FILES: usize = 32;
/// Ctrl-C waits while a file is staged. Files that are slower to make than this never wait.
const MAX_WAIT: Duration = Duration::from_millis(200);

/// Each file comes with a note. `report` is given that once the file is in place, or else the error,
/// in the order of the files.
pub struct Batch<T, R: FnMut(Result<T>)> {
    waiting: Vec<(Staged, T)>,
    since: Instant,
    report: R,
}

impl<T, R: FnMut(Result<T>)> Batch<T, R> {
    pub fn new(report: R) -> Self {
        Self {
            waiting: Vec::new(),
            since: Instant::now(),
            report,
        }
    }

    pub fn holds(&self, is_wanted: impl Fn(&T) -> bool) -> bool {
        self.waiting.iter().any(|(_, note)| is_wanted(note))
    }

    /// The waiting files hold descriptors and space, so what fails beside them is tried without them.
    pub fn attempt<U>(&mut self, work: impl Fn() -> Result<U>) -> Result<U> {
        match work() {
            Err(_) if !self.waiting.is_empty() => {
                self.settle();
                work()
            }
            outcome => outcome,
        }
    }

    pub fn write(&mut self, output: Output, document: &Document, form: Option<Form>, note: T) {
        // No signal may be held back while a reader keeps the process waiting.
        if output.is_stdout() {
            self.settle();
        }
        match self.attempt(|| output.clone().stage(document, form, Syncing::Later)) {
            Ok(staged) => self.waiting.push((staged, note)),
            Err(error) => self.fail(error),
        }
        if self.waiting.len() == MAX_FILES || self.since.elapsed() >= MAX_WAIT {
            self.settle();
        }
    }

    pub fn fail(&mut self, error: anyhow::Error) {
        self.settle();
        (self.report)(Err(error));
    }

    /// Sends the waiting files to the disk, puts them in their places, and reports them.
    pub fn settle(&mut self) {
        let mut until_reported = Some(Uninterrupted::new());
        let sync = |(staged, note): (Staged, T)| (staged.synced(), note);
        let synced: Vec<_> = self.waiting.drain(..).map(sync).collect();
        let commit = |(staged, note): (Result<Staged>, T)| staged?.commit().map(|()| note);
        for outcome in synced.into_iter().map(commit).collect::<Vec<_>>() {
            until_reported.take_if(|_| stdout_is_full());
            (self.report)(outcome);
        }
        self.since = Instant::now();
    }
}
