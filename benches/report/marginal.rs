//! What one more file costs the release binary, against Triptych in process.

use std::fs;

use crate::{
    fixture::{Folder, SIGN, VERIFY},
    peers::Triptych,
    row,
    timing::{Times, heading, milliseconds, shown},
};

const MEMBERS: usize = 1024;
const FILES: usize = 400;
const ROUNDS: usize = 9;
/// Triptych's runs in each round.
const PEER_RUNS: usize = 10;

pub fn report() {
    let (folder, peer) = (Folder::new(MEMBERS), Triptych::new(MEMBERS));
    let files: Vec<_> = (0..FILES).map(|number| format!("file-{number}")).collect();
    for file in &files {
        fs::write(folder.path(file), file).unwrap();
    }
    let one_more = |line: &str| {
        let [one, all] = [&files[..1], &files].map(|files| {
            let line = line.replace("message", &files.join(" "));
            milliseconds(|| folder.run_on(1, &line))
        });
        (all - one) / (FILES - 1) as f64
    };
    let proof = peer.sign();

    heading(&["One more file", "Time", "Triptych", "Speed", "Its range"]);
    compare("`sign`", || one_more(SIGN), || drop(peer.sign()));
    compare("`verify`", || one_more(VERIFY), || peer.verify(&proof));
}

/// Each round times both, so a change in the machine's speed leaves its ratio alone.
fn compare(job: &str, ours: impl Fn() -> f64, theirs: impl Fn()) {
    let [mut own, mut peer, mut ratios] = [(); 3].map(|()| Times::default());
    for round in 0..ROUNDS {
        own.0.push(ours());
        let runs = (0..PEER_RUNS).map(|_| milliseconds(&theirs));
        peer.0.push(Times(runs.collect()).median());
        ratios.0.push(peer.0[round] / own.0[round]);
    }
    ratios.0.sort_by(f64::total_cmp);
    row!(
        job,
        shown(own.median()),
        shown(peer.median()),
        format!("{:.1}×", ratios.median()),
        format!("{:.1} to {:.1}", ratios.0[0], ratios.0[ROUNDS - 1])
    );
}
