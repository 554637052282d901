//! Prints sizes and times as a Markdown table. Each time is a median, on one thread unless the
//! feature `parallel` is on.

use std::{error::Error, hint::black_box, time::Instant};

use ringseal_dualdory::{DualDory, MessageDigest, PreparedRing, Scope, SecretKey};

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "| Members | Signature, bytes | Prepare, ms | Presign, ms | Online part of signing, ms \
         | Verify, ms | Remove and insert a key, ms |"
    );
    println!("{}|", "|---:".repeat(7));
    let (small, large) = (row(32)?, row(1024)?);
    let ratio = large / small;
    println!("\nPrepared verification takes {ratio:.2} times as long at 1,024 members as at 32.");
    Ok(())
}

/// Prints one row, and returns the time of prepared verification.
fn row(members: usize) -> Result<f64, Box<dyn Error>> {
    let keys = (0..members).map(|i| MessageDigest::of(&i.to_le_bytes()));
    let keys = Vec::from_iter(keys.map(|seed| SecretKey::from_seed(seed.as_bytes())));
    let public = Vec::from_iter(keys.iter().map(SecretKey::public_key));
    let (signer, member) = (&keys[0], keys[1].public_key());
    let (scope, message) = (Scope::ring(), MessageDigest::of(b"benchmark"));

    let (prepare, mut prepared) = median(5, || PreparedRing::<DualDory>::new(public.clone()))?;
    let (presign, _) = median(5, || signer.presign(&prepared))?;
    let presignatures = (0..3).map(|_| signer.presign(&prepared));
    let mut presignatures = presignatures.collect::<Result<Vec<_>, _>>()?;
    let (online, signature) = median(3, || presignatures.remove(0).sign(&scope, &message))?;
    let (verify, _) = median(51, || prepared.verify(&scope, &message, &signature))?;
    let (update, ()) = median(51, || {
        prepared.remove(&member)?;
        prepared.insert(&member)
    })?;
    let size = signature.len();
    println!(
        "| {members} | {size} | {prepare:.0} | {presign:.0} | {online:.1} | {verify:.1} | {update:.1} |"
    );
    Ok(verify)
}

/// The median time in milliseconds, and the result of that run.
fn median<T, E>(runs: usize, mut work: impl FnMut() -> Result<T, E>) -> Result<(f64, T), E> {
    let mut samples = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        let result = black_box(work()?);
        samples.push((start.elapsed().as_secs_f64() * 1e3, result));
    }
    samples.sort_by(|a, b| a.0.total_cmp(&b.0));
    Ok(samples.swap_remove(runs / 2))
}
