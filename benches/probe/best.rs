//! Timing that holds on a busy machine.

const ROUNDS: usize = 7;

/// This thread's time on the processor, in milliseconds.
fn now() -> f64 {
    cfg_select! {
        // `wasi.mjs` makes this the same clock.
        target_os = "wasi" => {
            static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
            START.elapsed().as_secs_f64() * 1e3
        }
        _ => {
            let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
            time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
        }
    }
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = now();
    work();
    now() - start
}

/// Each case does the same work every time, so its best time is the one least disturbed.
pub fn mean_of_best(cases: usize, work: impl Fn(usize)) -> f64 {
    let mut best = vec![f64::INFINITY; cases];
    for _ in 0..ROUNDS {
        for (case, best) in best.iter_mut().enumerate() {
            *best = best.min(milliseconds(|| work(case)));
        }
    }
    best.iter().sum::<f64>() / cases as f64
}
