//! Casts the ballots of a large secret election, for `benches/election`: `crowd DIR VOTERS PRECINCT`.
//!
//! Every voter ranks up to eight of ten options, and two of three trustees can open the box. With one
//! ring, each also signs a plain message, so that `ringseal tally` can be timed beside the count.

use std::{env, fs, num::NonZero, thread};

use ringseal_core::{Form, Ring, Scheme, Scope, SecretKey, SignOptions};
use ringseal_election::{Description, Election, Time, TrusteeKey};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// The election has closed, so that its trustees can act at once. The library takes any time.
const OPENS: &str = "2020-01-01T09:00:00Z";
const CLOSES: &str = "2020-01-01T18:00:00Z";

fn main() -> Result {
    let [_, folder, voters, precinct] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: crowd DIR VOTERS PRECINCT".into());
    };
    let precinct: usize = precinct.parse()?;
    fs::create_dir(folder)?;
    env::set_current_dir(folder)?;
    let keys = (0..voters.parse()?).map(|_: u32| SecretKey::generate(Scheme::default()));
    let keys: Vec<_> = keys.collect::<std::result::Result<_, _>>()?;
    let mut rings = Vec::new();
    for keys in keys.chunks(precinct) {
        let members = keys
            .iter()
            .zip(1..)
            .map(|(key, n)| Ok((format!("{n}"), key.public_key()?)));
        rings.push(Ring::new(members.collect::<Result<Vec<_>>>()?)?);
    }
    let election = create(&rings)?;
    fs::write(
        "voter.key",
        keys[keys.len() - 1].store(None)?.to_bytes(Form::Json)?,
    )?;
    fs::create_dir("ballots")?;
    let plain = if let [ring] = &rings[..] {
        Some(ring)
    } else {
        None
    };
    if let Some(ring) = plain {
        fs::write("voters.ring", ring.to_bytes(Form::Binary)?)?;
        fs::write("yes", "yes")?;
        fs::create_dir("signatures")?;
    }

    let threads = thread::available_parallelism().map_or(1, NonZero::get);
    let share = |first| {
        (first..keys.len())
            .step_by(threads)
            .try_for_each(|n| cast(&election, plain, &keys[n], n, n / precinct))
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..threads)
            .map(|first| scope.spawn(move || share(first)))
            .collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().expect("no panic"))
    })
}

fn create(rings: &[Ring]) -> Result<Election> {
    let mut trustees = Vec::new();
    for name in ["ann", "ben", "cat"] {
        let key = TrusteeKey::generate(name, "Crowd", CLOSES.parse()?)?;
        fs::write(format!("{name}.trustee.key"), key.to_bytes(None)?)?;
        trustees.push(key.public_key());
    }
    let description = format!(
        "title = 'Crowd'
         closes = {CLOSES}
         voters = [{}]
         question = [{{ id = 'board', method = 'stv', seats = 3, options = {:?} }}]
         trustees = {{ keys = ['ann', 'ben', 'cat'], threshold = 2 }}",
        "{ ring = 'in memory' },".repeat(rings.len()),
        ('A'..='J').collect::<Vec<_>>()
    );
    let election = Description::from_bytes(description.as_bytes())?.create(
        rings.into(),
        trustees,
        OPENS.parse()?,
    )?;
    election.write(fs::File::create("crowd.election")?)?;
    Ok(election)
}

fn cast(
    election: &Election,
    plain: Option<&Ring>,
    key: &SecretKey,
    number: usize,
    ring: usize,
) -> Result {
    let taste = *blake3::hash(&number.to_le_bytes()).as_bytes();
    let mut options: Vec<_> = (1..=10).collect();
    options.sort_by_key(|option: &usize| usize::from(taste[*option]) + 8 * option);
    let ranked = options[..=usize::from(taste[0] % 8)]
        .iter()
        .map(|option| format!("#{option}"));
    let answers = election.answers([("board", &*ranked.collect::<Vec<_>>().join(">"))])?;
    let now: Time = OPENS.parse()?;
    let ballot = election.vote_in(ring, key, &answers, None, now, SignOptions::default())?;
    fs::write(format!("ballots/{number}"), ballot.to_bytes()?)?;
    if let Some(ring) = plain {
        let signature = key.sign(ring, b"yes", &Scope::text("crowd")?)?;
        fs::write(
            format!("signatures/{number}.sig"),
            signature.to_bytes(Form::Json)?,
        )?;
    }
    Ok(())
}
