//! Many small files that share their waits for the disk.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::{platform::open_file_limit, staged::Staged};

const MAX_FILES: u64 = 32;
/// Ctrl-C waits while a file is staged.
const MAX_WAIT: Duration = Duration::from_millis(200);

/// Files staged with [`Syncing::Later`](super::Syncing::Later), each with what the caller will report.
pub struct Batch<T> {
    waiting: Vec<(Staged, T)>,
    room: usize,
    since: Instant,
}

impl<T> Batch<T> {
    pub fn new() -> Self {
        Self {
            waiting: Vec::new(),
            // Each holds a file open.
            room: MAX_FILES.min(open_file_limit() / 8) as usize,
            since: Instant::now(),
        }
    }

    pub fn push(&mut self, staged: Staged, report: T) {
        self.waiting.push((staged, report));
    }

    pub fn holds(&self, is_wanted: impl Fn(&T) -> bool) -> bool {
        self.waiting.iter().any(|(_, report)| is_wanted(report))
    }

    /// Whether to commit before making another file. Files that are slow to make never wait.
    pub fn is_due(&self) -> bool {
        self.waiting.len() >= self.room || self.since.elapsed() >= MAX_WAIT
    }

    /// Sends all to the disk, and then puts each in its place. One outcome for each, in order.
    pub fn commit(&mut self) -> Vec<Result<T>> {
        let sync = |(staged, report): (Staged, T)| (staged.synced(), report);
        let synced: Vec<_> = self.waiting.drain(..).map(sync).collect();
        self.since = Instant::now();
        let outcomes =
            (synced.into_iter()).map(|(staged, report)| staged?.commit().map(|()| report));
        outcomes.collect()
    }
}
