//! Timing, and tables in Markdown.

use std::time::Instant;

/// Milliseconds, one for each run.
#[derive(Clone, Default)]
pub struct Times(pub Vec<f64>);

impl Times {
    /// For signing, whose time varies with the number of tries.
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len() as f64
    }

    pub fn median(&self) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2]
    }
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// Runs each job `rounds` times. They take about ten turns, so that a change in the machine's speed
/// touches them alike, and yet each mostly runs in its own caches.
pub fn in_turn<const N: usize>(rounds: usize, jobs: [&dyn Fn(); N]) -> [Times; N] {
    let mut times = each_in_turn(rounds, &jobs).into_iter();
    jobs.map(|_| times.next().unwrap())
}

/// [`in_turn`], for any number of jobs.
pub fn each_in_turn(rounds: usize, jobs: &[impl Fn()]) -> Vec<Times> {
    let mut times = vec![Times::default(); jobs.len()];
    let at_once = (rounds / 10).max(1);
    for _ in 0..rounds / at_once {
        for (job, times) in jobs.iter().zip(&mut times) {
            times.0.extend((0..at_once).map(|_| milliseconds(job)));
        }
    }
    times
}

/// Three significant digits, with a unit.
pub fn shown(ms: f64) -> String {
    let (value, unit) = if ms < 1e3 {
        (ms, "ms")
    } else {
        (ms / 1e3, "s")
    };
    let decimals = (2.0 - value.log10().floor()).max(0.0) as usize;
    format!("{value:.decimals$} {unit}")
}

pub fn heading(cells: &[&str]) {
    println!("| {} |\n|{}", cells.join(" | "), "---|".repeat(cells.len()));
}

#[macro_export]
macro_rules! row {
    ($($cell:expr),+ $(,)?) => {
        println!("| {} |", [$($cell.to_string()),+].join(" | "))
    };
}
