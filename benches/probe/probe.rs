//! Runs `lattice`, `compact` and `mldsa` on whatever machine it was built for. `benches/probe/build`
//! builds it, for `benches/paths` and `.ci/other-vectors`.

mod best;
mod vectors;

use std::{env, hint::black_box, process::ExitCode};

use ringseal_lattice::internal::Lattice;
use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{
        NO_PROGRESS, Parameters, Ring, Scheme, Seed, Signer, SimdLevel, Statement, Verdict,
    },
};
use ringseal_vole::internal::{Compact, MlDsa};

use crate::best::{mean_of_best, milliseconds};

const USAGE: &str = "\
usage: probe levels                                          lists those that this machine has
       probe vectors LEVEL                                   checks them, if that is the highest
       probe SCHEME MEMBERS (sign | verify | tally) CASES    the milliseconds that one takes
       probe SCHEME MEMBERS first CASE                       those of the process's first signature
       probe SCHEME MEMBERS (signs | verifies) COUNT         only does it, after one signature";

/// The ballots that `tally` verifies in one batch.
const BATCH: usize = 32;

fn scheme_named(name: &str) -> Option<&'static dyn Scheme> {
    let all: [&dyn Scheme; 3] = [&Lattice, &Compact, &MlDsa];
    all.into_iter().find(|scheme| scheme.info().name == name)
}

fn ring_of(scheme: &'static dyn Scheme, keys: &[Vec<u8>]) -> Ring {
    Ring::from_keys(
        scheme,
        Parameters::default(),
        keys.iter().map(Vec::as_slice),
    )
    .unwrap()
}

fn verify(ring: &Ring, batch: &[(Statement, &[u8])]) -> Vec<Verdict> {
    let verifier = ring.header().scheme.verifier(ring).unwrap();
    verifier.verify(batch).unwrap()
}

/// A signer among keys that nobody owns, so that making the ring warms up none of the arithmetic.
struct Member {
    signer: Box<dyn Signer>,
    ring: Ring,
    statement: Statement,
}

impl Member {
    fn new(scheme: &'static dyn Scheme, members: usize) -> Self {
        let parameters = Parameters::default();
        let signer = scheme.signer(parameters, &Seed::from_bytes(&[1; 32]));
        let (signer, mut stream) = (signer.unwrap(), blake3::Hasher::new().finalize_xof());
        let mut keys = vec![signer.public_key()];
        keys.resize_with(members, || {
            let key = scheme.unowned_key(parameters, &mut |bytes| stream.fill(bytes));
            key.unwrap()
        });
        let statement = Statement {
            scope: Scope::ring(),
            message: MessageDigest::of(b"yes\n"),
        };
        Self {
            signer,
            ring: ring_of(scheme, &keys),
            statement,
        }
    }

    /// A case has the same coins on every path, and so the same number of tries.
    fn sign(&self, case: usize) -> Vec<u8> {
        let fresh = blake3::hash(&(case as u64).to_le_bytes()).into();
        let proof = (self.signer).sign_with(&self.ring, &self.statement, &fresh, NO_PROGRESS);
        black_box(proof.unwrap())
    }

    fn verify(&self, proof: &[u8], copies: usize) {
        let verdicts = verify(&self.ring, &vec![(self.statement.clone(), proof); copies]);
        assert!(verdicts.iter().all(Result::is_ok));
    }

    fn time_to_verify(&self, cases: usize, copies: usize) -> f64 {
        let proofs = Vec::from_iter((0..cases).map(|case| self.sign(case)));
        mean_of_best(cases, |case| self.verify(&proofs[case], copies)) / copies as f64
    }
}

fn run(args: &[String]) -> Option<()> {
    match Vec::from_iter(args.iter().map(String::as_str))[..] {
        ["levels"] => println!("{}", levels().join(" ")),
        ["vectors", level] => {
            assert_eq!(levels().last(), Some(&level), "the highest level");
            print!("{level}: ");
            vectors::check();
        }
        [scheme, members, job, number] => measure(scheme, members, job, number)?,
        _ => return None,
    }
    Some(())
}

fn levels() -> Vec<&'static str> {
    let highest = SimdLevel::allowed_without_secrets();
    let levels = SimdLevel::ALL.into_iter();
    let usable = levels.filter(|level| *level <= highest && level.is_present());
    usable.map(SimdLevel::name).collect()
}

fn measure(scheme: &str, members: &str, job: &str, number: &str) -> Option<()> {
    let member = Member::new(scheme_named(scheme)?, members.parse().ok()?);
    let number = number.parse().ok()?;
    match job {
        "sign" => println!("{}", mean_of_best(number, |case| drop(member.sign(case)))),
        "verify" => println!("{}", member.time_to_verify(number, 1)),
        "tally" => println!("{}", member.time_to_verify(number, BATCH)),
        "first" => println!("{}", milliseconds(|| drop(member.sign(number)))),
        "signs" => (0..=number).for_each(|case| drop(member.sign(case))),
        "verifies" => {
            let proof = member.sign(0);
            (0..number).for_each(|_| member.verify(&proof, 1));
        }
        _ => return None,
    }
    Some(())
}

fn main() -> ExitCode {
    if run(&Vec::from_iter(env::args().skip(1))).is_none() {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    }
    ExitCode::SUCCESS
}
