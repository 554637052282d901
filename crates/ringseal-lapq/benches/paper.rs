//! Prints the paper's times and sizes beside ours, as a Markdown table.
//!
//! `cargo bench -p ringseal-lapq`

use std::{env, error::Error, time::Instant};

use ringseal_lapq::internal::Lapq;
use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{Parameters, Ring, Scheme, Seed, Statement},
};

/// Members, and milliseconds to sign (the paper's Table 7) and to verify (Table 8).
const PAPER: [(usize, f64, f64); 8] = [
    (8, 54.79, 30.69),
    (16, 73.34, 41.75),
    (32, 90.61, 54.37),
    (64, 110.42, 66.43),
    (128, 128.99, 77.12),
    (256, 147.52, 87.35),
    (512, 166.09, 98.74),
    (1024, 184.64, 109.26),
];
/// Table 5.
const PAPER_KB_A_LEVEL: f64 = 1.45;

struct Measured {
    sign_ms: f64,
    verify_ms: f64,
    bytes: usize,
}

/// Means, since rejection sampling makes signing vary. Each run starts from the seed and from the
/// ring's bytes, and reuses nothing.
fn measure(members: usize, runs: usize) -> Result<Measured, Box<dyn Error>> {
    let parameters = Parameters::default();
    let seeds = (0..members).map(|_| Seed::generate());
    let seeds = seeds.collect::<Result<Vec<_>, _>>()?;
    let public_key = |seed| Lapq.signer(parameters, seed).map(|key| key.public_key());
    let keys = seeds
        .iter()
        .map(public_key)
        .collect::<Result<Vec<_>, _>>()?;
    let ring = Ring::from_keys(&Lapq, parameters, keys.iter().map(Vec::as_slice))?;
    let statement = Statement {
        scope: Scope::ring(),
        message: MessageDigest::of(b"ballot"),
    };
    let mean_ms = |start: Instant| 1e3 * start.elapsed().as_secs_f64() / runs as f64;

    let start = Instant::now();
    let mut proofs = Vec::new();
    for seed in seeds.iter().cycle().take(runs) {
        proofs.push(Lapq.signer(parameters, seed)?.sign(&ring, &statement)?);
    }
    let sign_ms = mean_ms(start);

    let start = Instant::now();
    for proof in &proofs {
        let batch = [(statement.clone(), &proof[..])];
        Lapq.verifier(&ring)?.verify(&batch)?[0]?;
    }
    Ok(Measured {
        sign_ms,
        verify_ms: mean_ms(start),
        bytes: proofs[0].len(),
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    // `cargo test --all-targets` runs this too, without the flag.
    let timed = env::args().any(|argument| argument == "--bench");
    let runs = if timed { 200 } else { 1 };
    println!(
        "| Members | Sign, paper (ms) | Sign, here (ms) | Verify, paper (ms) | Verify, here (ms) \
         | Size, paper (KB) | Size, here (bytes) |"
    );
    println!("|{}", "--:|".repeat(7));
    for (members, paper_sign, paper_verify) in PAPER {
        let paper_kb = PAPER_KB_A_LEVEL * f64::from(members.ilog2());
        let here = measure(members, runs)?;
        println!(
            "| {members} | {paper_sign:.2} | {:.2} | {paper_verify:.2} | {:.2} | {paper_kb:.2} | {} |",
            here.sign_ms, here.verify_ms, here.bytes
        );
    }
    Ok(())
}
