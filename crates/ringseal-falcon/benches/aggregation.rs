//! Prints a Markdown table of sizes, times and memory for aggregates of PQClean's signatures.
//!
//! `cargo bench -p ringseal-falcon --features pqclean-vectors -- [COUNT]...`, by default 1,000 and 10,000.
//! With `RINGSEAL` set to the absolute path of the command, it also times the whole of
//! `falcon verify --aggregate`, and takes its peak memory from GNU time.

use std::{env, fs, path::PathBuf, process::Command, time::Instant};

use pqcrypto_falcon::falcon512 as pqclean;
use pqcrypto_traits::sign::{DetachedSignature, PublicKey as _};
use rayon::{ThreadPoolBuilder, prelude::*};
use ringseal_falcon::{Aggregate, HashedMessage, MessageHasher, PublicKey, Signature};

/// Making a key takes far longer than all else that is done with it, and reuse saves nothing later.
const KEYS: usize = 256;
const RUNS: usize = 5;

struct Signed {
    key: pqclean::PublicKey,
    message: Vec<u8>,
    signature: pqclean::DetachedSignature,
}

impl Signed {
    fn key(&self) -> PublicKey {
        PublicKey::from_bytes(self.key.as_bytes()).unwrap()
    }

    fn parsed(&self) -> (PublicKey, HashedMessage, Signature) {
        let signature = Signature::from_bytes(self.signature.as_bytes()).unwrap();
        let message = HashedMessage::new(signature.salt(), &self.message);
        (self.key(), message, signature)
    }
}

fn verify_aggregate(inputs: &[Signed], aggregate: &Aggregate) {
    let mut claims = Vec::with_capacity(inputs.len());
    let hashers = inputs.iter().zip(aggregate.salts()).map(|(input, salt)| {
        let mut hasher = MessageHasher::new(salt);
        hasher.update(&input.message);
        hasher
    });
    claims.extend((inputs.iter().map(Signed::key)).zip(MessageHasher::finish_all(hashers)));
    aggregate.verify(&claims).unwrap();
}

fn verify_with_pqclean(inputs: &[Signed]) {
    for input in inputs {
        pqclean::verify_detached_signature(&input.signature, &input.message, &input.key).unwrap();
    }
}

fn verify_one_by_one(inputs: &[Signed]) {
    for (key, message, signature) in inputs.iter().map(Signed::parsed) {
        key.verify(&message, &signature).unwrap();
    }
}

/// The command, and a folder with a key file and a message file for every signature.
struct Files {
    command: PathBuf,
    folder: tempfile::TempDir,
}

impl Files {
    fn new(inputs: &[Signed], aggregate: &Aggregate) -> Option<Self> {
        let (command, folder) = (
            env::var_os("RINGSEAL")?.into(),
            tempfile::tempdir().unwrap(),
        );
        let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
        let lines = inputs.iter().enumerate().map(|(index, input)| {
            write(&format!("{index}.pub"), input.key.as_bytes());
            write(&format!("{index}.txt"), &input.message);
            format!("{{\"key\": \"{index}.pub\", \"file\": \"{index}.txt\"}}\n")
        });
        write("list", lines.collect::<String>().as_bytes());
        write("all", &aggregate.to_bytes());
        Some(Self { command, folder })
    }

    /// Runs the verification, as the last arguments of `command`. Returns its standard error.
    fn verify(&self, command: &mut Command) -> Option<String> {
        let command = command.args(["falcon", "verify", "--aggregate", "all", "list"]);
        let command = command
            .current_dir(&self.folder)
            .env("RAYON_NUM_THREADS", "1");
        let output = command.output().ok()?;
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).ok()
    }

    fn peak_memory(&self) -> Option<String> {
        let report = self.verify(Command::new("time").args(["-f", "%M"]).arg(&self.command))?;
        Some(format!("{} MiB", report.trim().parse::<u64>().ok()? / 1024))
    }
}

fn timed<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> (f64, T) {
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .unwrap();
    let start = Instant::now();
    let result = pool.install(work);
    (start.elapsed().as_secs_f64(), result)
}

/// One column of the table, with the heading of each row.
fn measure(inputs: &[Signed]) -> Vec<(&'static str, String)> {
    let (proving, aggregate) = timed(1, || {
        let signed: Vec<_> = inputs.iter().map(Signed::parsed).collect();
        Aggregate::prove(&signed).unwrap()
    });
    let files = Files::new(inputs, &aggregate);
    let run_command = || {
        files.iter().for_each(|files| {
            files
                .verify(&mut Command::new(&files.command))
                .expect("the command runs");
        })
    };
    // They take turns, so that a change in the machine's speed falls on all alike.
    let runs = [(); RUNS].map(|()| {
        [
            timed(1, || verify_with_pqclean(inputs)).0,
            timed(1, || verify_one_by_one(inputs)).0,
            timed(1, || verify_aggregate(inputs, &aggregate)).0,
            timed(1, run_command).0,
        ]
    });
    let [pqclean, ours, in_memory, command] = [0, 1, 2, 3].map(|index| {
        let mut times = runs.map(|run| run[index]);
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    });
    let time = |seconds: f64| format!("{:.0} ms", 1000.0 * seconds);
    let ratios = |seconds| {
        format!(
            "{} ({:.2}, {:.2})",
            time(seconds),
            seconds / pqclean,
            seconds / ours
        )
    };
    let signatures = inputs.iter().map(|input| input.signature.as_bytes().len());
    let mut column = vec![
        ("Signatures", inputs.len().to_string()),
        ("Their bytes", signatures.sum::<usize>().to_string()),
        ("The aggregate's bytes", aggregate.total_len().to_string()),
        ("The proof's bytes", aggregate.proof_len().to_string()),
        ("Prove", format!("{proving:.2} s")),
        ("Verify one by one, PQClean", time(pqclean)),
        ("Verify one by one, ours", time(ours)),
        ("Verify the aggregate", ratios(in_memory)),
    ];
    if let Some(files) = files {
        column.push(("The whole command", ratios(command)));
        column.push((
            "Its peak memory",
            files.peak_memory().unwrap_or("unknown".into()),
        ));
    }
    column
}

fn main() {
    if !cfg!(feature = "pqclean-vectors") {
        return eprintln!("a fair comparison needs --features pqclean-vectors");
    }
    let mut arguments: Vec<_> = env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    if arguments.is_empty() {
        arguments = vec!["1000".into(), "10000".into()];
    }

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
    let columns = arguments.iter().map(|count| {
        let indices = (0..count.parse().expect("a count")).into_par_iter();
        measure(&indices.map(sign).collect::<Vec<_>>())
    });
    let columns: Vec<_> = columns.collect();
    println!(
        "One thread. In brackets: the time as a multiple of PQClean's and of ours, one by one.\n"
    );
    for (row, (heading, _)) in columns[0].iter().enumerate() {
        let cells: Vec<_> = columns.iter().map(|column| &*column[row].1).collect();
        println!("| {heading} | {} |", cells.join(" | "));
        if row == 0 {
            println!("|---{}|", "|--:".repeat(cells.len()));
        }
    }
}
