//! Prints sizes and times of `dory` beside `dualdory`, as a Markdown table.
//!
//! Usage: `cargo bench -p ringseal-dualdory --features parallel --bench dory [-- SCHEME MEMBERS...]`.
//! `RAYON_NUM_THREADS` sets the threads. Each time is a median, and the schemes take turns.

use std::{env, error::Error, time::Instant};

use ringseal_dualdory::{
    MessageDigest, Scope, SecretKey,
    internal::{DORY, DUALDORY},
};
use ringseal_scheme::internal::{NO_PROGRESS, Parameters, Ring, Scheme, Seed, Statement};

const SCHEMES: [&dyn Scheme; 2] = [&DORY, &DUALDORY];

const STATEMENT: Statement = Statement {
    scope: Scope::ring(),
    message: MessageDigest::from_bytes([0; 32]),
};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// A prepared ring with a signature, and the seconds that each took.
struct Signed {
    ring: Ring,
    proof: Vec<u8>,
    seconds: [f64; 2],
}

fn main() -> Outcome<()> {
    let (mut schemes, mut sizes) = (SCHEMES.to_vec(), Vec::new());
    for arg in env::args().skip(1).filter(|arg| arg != "--bench") {
        match SCHEMES.into_iter().find(|scheme| scheme.info().name == arg) {
            Some(scheme) => schemes = vec![scheme],
            None => sizes.push(arg.parse()?),
        }
    }
    if sizes.is_empty() {
        sizes = vec![16, 256, 1024];
    }
    let mut rows = Vec::new();
    for members in sizes {
        rows.extend(sign_with_each(&schemes, members)?);
    }
    // All rows take turns, so that their times can be compared on a machine whose speed drifts.
    let verified = in_turn(rows.len(), 101, |row| {
        let Signed { ring, proof, .. } = &rows[row];
        let verifier = ring.header().scheme.verifier(ring)?;
        Ok(verifier.verify(&[(STATEMENT, proof)])?[0]?)
    })?;

    println!("| Scheme | Members | Proof, bytes | Prepare, s | Sign, s | Verify, ms |");
    println!("|---|{}", "--:|".repeat(5));
    for (row, (verify, _)) in rows.iter().zip(verified) {
        let (header, [prepare, sign]) = (row.ring.header(), row.seconds);
        let (name, members, bytes) = (header.scheme.info().name, header.members, row.proof.len());
        let verify = verify * 1e3;
        println!("| `{name}` | {members} | {bytes} | {prepare:.3} | {sign:.3} | {verify:.1} |");
    }
    Ok(())
}

fn sign_with_each(schemes: &[&'static dyn Scheme], members: usize) -> Outcome<Vec<Signed>> {
    let (plain, runs) = (Parameters::default(), if members > 4096 { 1 } else { 5 });
    let seed = |i: usize| *MessageDigest::of(&i.to_le_bytes()).as_bytes();
    let keys = Vec::from_iter((0..members).map(|i| SecretKey::from_seed(&seed(i)).public_key()));
    let keys = || keys.iter().map(|key| &key[..]);
    let rings = schemes.iter().map(|&s| Ring::from_keys(s, plain, keys()));
    let rings = rings.collect::<Result<Vec<_>, _>>()?;
    let prepared = in_turn(schemes.len(), runs, |k| {
        let data = schemes[k].prepare(&rings[k], NO_PROGRESS)?;
        Ok(rings[k].clone().with_prepared(data))
    })?;
    let signed = in_turn(schemes.len(), runs, |k| {
        let signer = schemes[k].signer(plain, &Seed::from_bytes(&seed(0)))?;
        Ok(signer.sign(&prepared[k].1, &STATEMENT)?)
    })?;
    let rows = prepared.into_iter().zip(signed);
    Ok(Vec::from_iter(rows.map(
        |((prepare, ring), (sign, proof))| Signed {
            ring,
            proof,
            seconds: [prepare, sign],
        },
    )))
}

/// For each of `jobs`, the median time in seconds, and the result of that run.
fn in_turn<T>(
    jobs: usize,
    runs: usize,
    work: impl Fn(usize) -> Outcome<T>,
) -> Outcome<Vec<(f64, T)>> {
    let mut samples = Vec::from_iter((0..jobs).map(|_| Vec::new()));
    for job in (0..jobs).cycle().take(jobs * runs) {
        let start = Instant::now();
        let result = work(job)?;
        samples[job].push((start.elapsed().as_secs_f64(), result));
    }
    Ok(Vec::from_iter(samples.into_iter().map(|mut samples| {
        samples.sort_by(|a, b| a.0.total_cmp(&b.0));
        samples.swap_remove(runs / 2)
    })))
}
