//! Prints a Markdown table of sizes, times and memory for aggregates of PQClean's signatures.
//!
//! `cargo bench -p ringseal-falcon -- [COUNT]...`, by default 1,000 and 10,000. Each time is the
//! median of three runs, from the bytes of keys, messages and signatures in memory.

use std::{env, fs, time::Instant};

use pqcrypto_falcon::falcon512 as pqclean;
use pqcrypto_traits::sign::{DetachedSignature, PublicKey as _};
use rayon::{ThreadPoolBuilder, prelude::*};
use ringseal_falcon::{Aggregate, HashedMessage, PublicKey, Salt, Signature};

/// Making a key takes far longer than all else that is done with it, and reuse saves nothing later.
const KEYS: usize = 256;
const RUNS: usize = 3;
/// Not measured here: Nevado, Kim and Stopar (2025), in C with AVX-512 on an Intel i5-11400H.
const PUBLISHED: &str = "| 10000, published | | 74070 | 474070 | 5.95 s | | 2.65 s | | | |";

struct Signed {
    key: pqclean::PublicKey,
    message: Vec<u8>,
    signature: pqclean::DetachedSignature,
}

impl Signed {
    fn claim(&self, salt: &Salt) -> (PublicKey, HashedMessage) {
        let key = PublicKey::from_bytes(self.key.as_bytes()).unwrap();
        (key, HashedMessage::new(salt, &self.message))
    }

    fn parsed(&self) -> (PublicKey, HashedMessage, Signature) {
        let signature = Signature::from_bytes(self.signature.as_bytes()).unwrap();
        let (key, message) = self.claim(signature.salt());
        (key, message, signature)
    }
}

fn prove(inputs: &[Signed]) -> Aggregate {
    Aggregate::prove(&inputs.par_iter().map(Signed::parsed).collect::<Vec<_>>()).unwrap()
}

fn verify(inputs: &[Signed], aggregate: &Aggregate) {
    let claims = inputs
        .par_iter()
        .zip(aggregate.salts())
        .map(|(input, salt)| input.claim(salt));
    aggregate.verify(&claims.collect::<Vec<_>>()).unwrap();
}

fn verify_one_by_one(inputs: &[Signed]) {
    for Signed {
        key,
        message,
        signature,
    } in inputs
    {
        pqclean::verify_detached_signature(signature, message, key).unwrap();
    }
}

fn seconds(threads: usize, work: impl Fn() + Sync) -> f64 {
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap();
    let mut times = [(); RUNS].map(|()| {
        let start = Instant::now();
        pool.install(&work);
        start.elapsed()
    });
    times.sort();
    times[RUNS / 2].as_secs_f64()
}

fn on_one_thread_and_two(work: impl Fn() + Sync) -> String {
    let [one, two] = [1, 2].map(|threads| seconds(threads, &work));
    format!("{one:.2} s | {two:.2} s ({:.2}×)", one / two)
}

/// The process's peak so far, where Linux tells it.
fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kibibytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} MiB", kibibytes / 1024))
}

fn print_row(inputs: &[Signed]) {
    let aggregate = prove(inputs);
    let memory = peak_memory().unwrap_or_else(|| "unknown".into());
    let signatures_len: usize = inputs
        .iter()
        .map(|input| input.signature.as_bytes().len())
        .sum();
    println!(
        "| {} | {signatures_len} | {} | {} | {} | {} | {memory} | {:.2} s |",
        inputs.len(),
        aggregate.proof_len(),
        aggregate.total_len(),
        on_one_thread_and_two(|| drop(prove(inputs))),
        on_one_thread_and_two(|| verify(inputs, &aggregate)),
        seconds(1, || verify_one_by_one(inputs)),
    );
}

fn main() {
    let arguments = env::args().skip(1).filter(|argument| argument != "--bench");
    let mut counts: Vec<usize> = arguments
        .map(|count| count.parse().expect("a count"))
        .collect();
    if counts.is_empty() {
        counts = vec![1_000, 10_000];
    }
    // In rising order, each count sets a new peak of memory.
    counts.sort();

    let keys: Vec<_> = (0..KEYS)
        .into_par_iter()
        .map(|_| pqclean::keypair())
        .collect();
    let sign = |index: usize| {
        let (key, secret_key) = &keys[index % KEYS];
        let message = format!("message {index}").into_bytes();
        Signed {
            key: *key,
            signature: pqclean::detached_sign(&message, secret_key),
            message,
        }
    };
    println!(
        "Signatures by PQClean under a pool of {KEYS} keys. Sizes in bytes, medians of {RUNS} runs.\n"
    );
    println!(
        "| Signatures | Their size | Proof | With salts | Prove, 1 thread | Prove, 2 threads \
         | Verify, 1 thread | Verify, 2 threads | Peak memory | One by one (PQClean, 1 thread) |"
    );
    println!("{}|", "|---:".repeat(10));
    for count in counts {
        print_row(&(0..count).into_par_iter().map(sign).collect::<Vec<_>>());
    }
    println!("{PUBLISHED}");
}
