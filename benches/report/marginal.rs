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
/// A round of verifying is short, and a few could all fall in one slow spell of the machine.
const VERIFY_ROUNDS: usize = 99;

/// Each round has its own files: one to name alone, and the rest to name together.
fn files_of(round: usize) -> Vec<String> {
    (0..=FILES).map(|file| format!("{round}/{file}")).collect()
}

pub fn report() {
    let (folder, peer) = (Folder::new(MEMBERS), Triptych::new(MEMBERS));
    for round in 0..ROUNDS {
        fs::create_dir(folder.path(&round.to_string())).unwrap();
        for file in files_of(round) {
            fs::write(folder.path(&file), &file).unwrap();
        }
    }
    folder.run("sync");
    let one_more = |line: &str, round| {
        let files = files_of(round % ROUNDS);
        let [one, all] = [&files[..1], &files[1..]].map(|files| {
            let line = line.replace("message", &files.join(" "));
            milliseconds(|| folder.run_on(1, &line))
        });
        (all - one) / (FILES - 1) as f64
    };
    let proof = peer.sign();
    let (sign, verify) = (|| drop(peer.sign()), || peer.verify(&proof));

    heading(&[
        "One more file",
        "Time",
        "Triptych",
        "Speed",
        "Its middle half",
    ]);
    compare("`sign`", |round| one_more(SIGN, round), [ROUNDS, 4], sign);
    compare(
        "`verify`",
        |round| one_more(VERIFY, round),
        [VERIFY_ROUNDS, 20],
        verify,
    );
    let replacing = "`sign`, replacing a signature";
    compare(replacing, |round| one_more(SIGN, round), [ROUNDS, 4], sign);
}

/// Each round times `runs` of theirs before ours and after, so that a change in the machine's speed
/// leaves its ratio alone.
fn compare(job: &str, ours: impl Fn(usize) -> f64, [rounds, runs]: [usize; 2], theirs: impl Fn()) {
    let [mut own, mut peer, mut ratios] = [(); 3].map(|()| Times::default());
    let theirs = || milliseconds(|| (0..runs).for_each(|_| theirs())) / runs as f64;
    for round in 0..rounds {
        let before = theirs();
        own.0.push(ours(round));
        peer.0.push((before + theirs()) / 2.0);
        ratios.0.push(peer.0[round] / own.0[round]);
    }
    ratios.0.sort_by(f64::total_cmp);
    row!(
        job,
        shown(own.median()),
        shown(peer.median()),
        format!("{:.1}×", ratios.median()),
        format!(
            "{:.1} to {:.1}",
            ratios.0[rounds / 4],
            ratios.0[rounds - 1 - rounds / 4]
        )
    );
}
