//! One flipped bit in the program's tables. A copy of this program is damaged, and then run.
#![cfg(target_os = "linux")]

use std::{env, fs, process::Command};

use super::honest_prover;
use crate::{
    challenge::COSINES,
    commitment::Matrices,
    params::Shape,
    sign::{
        gaussian::{PROJECTION, RESPONSE},
        sign_with, tables, tails,
    },
    testing::{ring, seed, statement},
};

/// Tells the damaged copy from the original.
const DAMAGED: &str = "RINGSEAL_TEST_DAMAGED";

/// Part of `r`, which shows whether the coins repeat, and what comes of signing.
fn report() -> [String; 2] {
    let ring = ring(0..3);
    let coins = honest_prover(&ring).commitment.opening[20];
    let signed = sign_with(&seed(0), &[0; 32], &ring, &statement());
    [
        format!("coins {};", hex::encode(&coins.to_bytes()[..256])),
        format!("signed {:?};", signed.map(|proof| proof.len())),
    ]
}

/// What a copy of this program reports when a bit is flipped in its one copy of `table`.
fn report_with_flip(test: &str, table: &[u8], at: usize) -> String {
    let program = env::current_exe().unwrap();
    let mut bytes = fs::read(&program).unwrap();
    let starts = (0..bytes.len())
        .step_by(4)
        .filter(|&start| bytes[start..].starts_with(table));
    let [start] = starts.collect::<Vec<_>>()[..] else {
        panic!("the program must hold the table exactly once");
    };
    bytes[start + at] ^= 1;
    let copy = program.with_extension(format!("damaged-{}", std::process::id()));
    fs::copy(&program, &copy).unwrap();
    fs::write(&copy, bytes).unwrap();
    let output = Command::new(&copy)
        .args([test, "--nocapture"])
        .env(DAMAGED, "1")
        .output();
    fs::remove_file(copy).unwrap();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn a_flipped_bit_in_a_table_changes_the_coins_or_spoils_the_proof_and_none_leaves() {
    let [coins, signed] = report();
    if env::var_os(DAMAGED).is_some() {
        return println!("{coins} {signed}");
    }
    assert_eq!((tables::damage(), &*signed), (0, "signed Ok(15768);"));
    let test = "a_flipped_bit_in_a_table";

    let terms = [&RESPONSE, &PROJECTION].map(|sampler| bytemuck::bytes_of(&sampler.weight.terms));
    for (table, at) in [
        (bytemuck::bytes_of(&tails::DEVIATION_4), 14),
        (bytemuck::bytes_of(&tails::DEVIATION_5), 16 * 55),
        (bytemuck::bytes_of(&COSINES), 4 * 70),
        (terms[0], 8),
        (terms[1], 8 * 17),
    ] {
        let damaged = report_with_flip(test, table, at);
        assert!(damaged.contains("the program is damaged"), "{damaged}");
        assert!(!damaged.contains(&coins), "{damaged}");
    }

    // The matrices are too large to check at each signing, and need no check.
    let first_entries = bytemuck::cast_slice(&Matrices::of(Shape::of(3)).a1.slices[..4]);
    let damaged = report_with_flip(test, first_entries, 0);
    assert!(damaged.contains("signed Err(Signing("), "{damaged}");
}
