//! Makes a key and signs with the seed and its parameter set marked as undefined memory, so that
//! Valgrind reports each branch or address that depends on them. The signer's position is found by
//! comparing the ring with the key, so it is undefined too. `.ci/leaks` runs this.
//!
//! Usage: `leak_check SCHEME MEMBERS [branch | division]`. The last argument plants a leak.
//! With `keys` in its place, it only writes the ring's keys.

use std::{
    env,
    hint::black_box,
    io::{self, Write},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use ringseal_core::internal::SCHEMES;
use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{ForeignKeys, Parameters, Ring, Scheme, Seed, Signer, Statement, classify},
};

type Kind = (&'static dyn Scheme, Parameters);

fn signer(kind: Kind, number: usize, mark: fn(&mut [u8])) -> Box<dyn Signer> {
    let mut seed = *MessageDigest::of(&number.to_le_bytes()).as_bytes();
    let has_sets = kind.0.info().foreign_keys == Some(ForeignKeys::MlDsa);
    let mut set = [if has_sets { (number % 3) as u8 } else { 0 }];
    mark(&mut seed);
    mark(&mut set);
    let seed = Seed::from_bytes(&seed).in_parameter_set(set[0]);
    kind.0.signer(kind.1, &seed).unwrap()
}

/// The check for divisions looks at all that runs within this function.
#[inline(never)]
fn with_secrets(ring: &Ring, statement: &Statement, planted: Option<&str>) -> Vec<u8> {
    let signer = signer(
        (ring.header().scheme, ring.header().parameters),
        1,
        classify,
    );
    let key = signer.public_key();
    match planted {
        Some("branch") if key[7] & 1 == 1 => println!("odd"),
        Some("division") => _ = black_box(black_box(1000) / (u32::from(key[7]) + 1)),
        _ => {}
    }
    signer.sign(ring, statement).unwrap()
}

fn main() -> Result<()> {
    let args: Vec<_> = env::args().collect();
    let [program, name, members, planted @ ..] = &args[..] else {
        bail!("usage: leak_check SCHEME MEMBERS [branch | division]");
    };
    let scheme = SCHEMES.iter().find(|scheme| scheme.info().name == name);
    let scheme = *scheme.context("no such scheme")?;
    let kind = (
        scheme,
        scheme
            .info()
            .parameters(scheme.info().max_dimension.map(|_| 2))?,
    );
    let count: usize = members.parse().context("MEMBERS is no number")?;
    if planted == ["keys"] {
        let keys = (0..count).flat_map(|number| signer(kind, number, |_| ()).public_key());
        return Ok(io::stdout().write_all(&keys.collect::<Vec<_>>())?);
    }
    // Valgrind does not follow a child, so the other members' keys are made at full speed.
    let made = Command::new(program)
        .args([name, members, "keys"])
        .output()?;
    ensure!(made.status.success() && count > 0, "no keys were made");
    let keys = made.stdout.chunks(made.stdout.len() / count);
    let ring = Ring::from_keys(scheme, kind.1, keys)?;
    let statement = Statement {
        scope: Scope::ring(),
        message: MessageDigest::of(b"yes\n"),
    };

    let proof = with_secrets(&ring, &statement, planted.first().map(String::as_str));
    // This branches on the whole proof, so it also shows that no secret is left in it.
    scheme.verifier(&ring)?.verify(&[(statement, &proof)])?[0]?;
    Ok(())
}
