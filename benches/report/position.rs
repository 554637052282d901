//! Does signing take as long for the first member of a ring as for the last?

use rand_core::{OsRng, RngCore};

use crate::{
    fixture::{self, lattice, signer},
    row,
    timing::{Times, heading, milliseconds, shown},
};

const MEMBERS: usize = 1024;
const SIGNATURES: usize = 20_000;

pub fn report() {
    let ring = fixture::ring(lattice(), MEMBERS);
    let mut numbers: Vec<_> = (0..MEMBERS).collect();
    numbers.sort_by_cached_key(|&number| signer(lattice(), number).public_key());
    let signers = [numbers[0], numbers[MEMBERS - 1]].map(|number| signer(lattice(), number));

    // In random order, so that no drift of the machine can pass for a difference.
    let mut times = [Times::default(), Times::default()];
    for _ in 0..SIGNATURES {
        let which = OsRng.next_u32() as usize % 2;
        let sign = || drop(signers[which].sign(&ring, &fixture::statement()).unwrap());
        times[which].0.push(milliseconds(sign));
    }

    // The number of tries adds most of the noise. The fastest tenth has least of it.
    let mut all = [&times[0].0[..], &times[1].0[..]].concat();
    all.sort_by(f64::total_cmp);
    heading(&[
        "Signatures",
        "First member",
        "Last member",
        "Standard error",
        "Welch's t",
    ]);
    for (name, count) in [("all", SIGNATURES), ("the fastest", SIGNATURES / 10)] {
        let [first, last] = times.clone().map(|mut times| {
            times.0.retain(|&time| time <= all[count - 1]);
            times
        });
        let error = (variance_of_mean(&first) + variance_of_mean(&last)).sqrt();
        let t = format!("{:.2}", (first.mean() - last.mean()) / error);
        row!(
            format!("{name} {count}"),
            shown(first.mean()),
            shown(last.mean()),
            shown(error),
            t
        );
    }
}

fn variance_of_mean(times: &Times) -> f64 {
    let (mean, count) = (times.mean(), times.0.len() as f64);
    let squares: f64 = times.0.iter().map(|time| (time - mean).powi(2)).sum();
    squares / (count - 1.0) / count
}
