//! A progress bar that appears only on a terminal, and only once the work has taken a second.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};

use crate::process::{Uninterrupted, seed_hash_maps};

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(100);

/// The bar now on the screen. There is one terminal, so there is at most one.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

pub struct Progress {
    done: Arc<AtomicU64>,
    /// Dropping the sender stops the thread.
    painter: Option<(mpsc::Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub const SHARES: u64 = 1000;

    pub(super) fn new(task: &'static str, total: u64, visible: bool) -> Self {
        let done = Arc::new(AtomicU64::new(0));
        let start = || {
            let (done, (stop, stopped)) = (done.clone(), mpsc::channel());
            let wait = move |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            let _painter_takes_no_signal = Uninterrupted::new();
            let painter = thread::Builder::new().spawn(move || paint(task, total, &done, wait));
            Some((stop, painter.ok()?))
        };
        Self {
            painter: visible.then(start).flatten(),
            done,
        }
    }

    pub fn advance(&self, steps: usize) {
        self.done.fetch_add(steps as u64, Relaxed);
    }

    /// For work that knows its own size: shows `done` of `total` as a share of [`Progress::SHARES`].
    pub fn set_share(&self, done: u64, total: u64) {
        self.done
            .store(done.saturating_mul(Self::SHARES) / total.max(1), Relaxed);
    }

    /// Takes any bar off the screen while `print` runs.
    pub(super) fn suspend<T>(print: impl FnOnce() -> T) -> T {
        match &*SHOWN.lock().expect("never poisoned") {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, painter)) = self.painter.take() {
            drop(stop);
            // A painter that panicked has cost only its bar.
            let _ = painter.join();
        }
    }
}

/// `wait` sleeps, and says whether the work goes on.
fn paint(task: &'static str, total: u64, done: &AtomicU64, wait: impl Fn(Duration) -> bool) {
    if !wait(DELAY) || seed_hash_maps().is_err() {
        return;
    }
    let template = match total {
        0 | 1 => "{msg} {spinner} {elapsed}",
        _ => "{msg} [{wide_bar}] {percent}%, {eta} left",
    };
    let style = ProgressStyle::with_template(template).expect("a valid template");
    let style = style.progress_chars("=> ").tick_chars("-\\|/ ");
    let bar = ProgressBar::new(total)
        .with_style(style)
        .with_message(task)
        .with_elapsed(DELAY);
    {
        let mut shown = SHOWN.lock().expect("never poisoned");
        if shown.is_some() {
            return;
        }
        *shown = Some(bar.clone());
    }
    loop {
        bar.set_position(done.load(Relaxed));
        bar.tick();
        if !wait(REFRESH) {
            break;
        }
    }
    bar.finish_and_clear();
    *SHOWN.lock().expect("never poisoned") = None;
}
