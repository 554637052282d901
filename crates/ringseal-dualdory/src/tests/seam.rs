//! What is particular to these two schemes at the seam: prepared rings, progress and threads.

use std::{io, sync::Mutex};

use ringseal_scheme::internal::{
    NO_PROGRESS, Parameters, Progress, ReadAt, Ring, Scheme, Seed, Statement, Verdict,
};

use super::{Plain, key, keys};
use crate::{
    Error, Invalid, MessageDigest, Scope,
    internal::{DORY, DUALDORY},
};

type Either = &'static dyn Scheme;

const SCHEMES: [Either; 2] = [&DORY, &DUALDORY];

const STATEMENT: Statement = Statement {
    scope: Scope::ring(),
    message: MessageDigest::from_bytes([b'm'; 32]),
};

/// Where `A₀` starts in prepared data.
const COMMITMENT: usize = 34;

fn ring(scheme: Either, members: u8) -> Ring {
    Plain::new(scheme, keys(0..members)).0
}

fn prepared(scheme: Either, members: u8) -> Vec<u8> {
    scheme.prepare(&ring(scheme, members), NO_PROGRESS).unwrap()
}

fn sign_reporting(ring: &Ring, progress: Progress) -> Result<Vec<u8>, Error> {
    let seed = Seed::from_bytes(&[0; 32]);
    let signer = ring.header().scheme.signer(Parameters::default(), &seed)?;
    signer.sign_with(ring, &STATEMENT, &[7; 32], progress)
}

fn sign(ring: &Ring) -> Result<Vec<u8>, Error> {
    sign_reporting(ring, NO_PROGRESS)
}

fn verify(ring: &Ring, proof: &[u8]) -> Result<Verdict, Error> {
    let verifier = ring.header().scheme.verifier(ring)?;
    Ok(verifier.verify(&[(STATEMENT, proof)])?[0])
}

struct Unreadable;

impl ReadAt for Unreadable {
    fn read_exact_at(&self, _: &mut [u8], _: u64) -> io::Result<()> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

#[test]
fn a_prepared_ring_verifies_without_reading_its_keys() {
    for scheme in SCHEMES {
        let keyless = || Ring::streamed(*ring(scheme, 5).header(), Box::new(Unreadable)).unwrap();
        let proof = sign(&ring(scheme, 5)).unwrap();
        let tag = verify(&ring(scheme, 5), &proof).unwrap().unwrap();
        let verdict = verify(&keyless().with_prepared(prepared(scheme, 5)), &proof);
        assert_eq!(verdict.unwrap(), Ok(tag));
        let unprepared = verify(&keyless(), &proof);
        assert!(matches!(unprepared, Err(Error::RingRead(_))));
    }
}

#[test]
fn a_proof_made_on_a_prepared_ring_holds_for_the_plain_one() {
    for scheme in SCHEMES {
        let proof = sign(&ring(scheme, 3).with_prepared(prepared(scheme, 3))).unwrap();
        assert!(verify(&ring(scheme, 3), &proof).unwrap().is_ok());
        assert_eq!(proof.len(), scheme.proof_len(Parameters::default(), 3));
        for wrong_length in [&[][..], &proof[1..], &[&proof[..], &[0]].concat()] {
            let verdict = verify(&ring(scheme, 3), wrong_length).unwrap();
            assert_eq!(verdict, Err(Invalid::Format));
        }
    }
}

#[test]
fn bad_prepared_data_is_an_error_that_names_the_cause() {
    for scheme in SCHEMES {
        let good = prepared(scheme, 3);
        let with_byte = |at: usize, byte: u8| [&good[..at], &[byte], &good[at + 1..]].concat();
        for (bytes, cause) in [
            (Vec::new(), "is damaged"),
            (good[..good.len() - 1].to_vec(), "is damaged"),
            ([&good[..], &[0]].concat(), "has the wrong length"),
            (with_byte(0, 0), "is damaged"),
            (with_byte(0, 2), "is of a newer version"),
            (with_byte(1, 0), "is damaged"),
            (with_byte(1, 17), "is damaged"),
            (with_byte(1, 3), "belongs to another ring"),
            (with_byte(COMMITMENT, !good[COMMITMENT]), "is damaged"),
            (prepared(scheme, 4), "belongs to another ring"),
        ] {
            let ring = ring(scheme, 3).with_prepared(bytes);
            let expected = format!("cannot read the ring: its prepared data {cause}");
            assert_eq!(verify(&ring, &[]).unwrap_err().to_string(), expected);
            assert_eq!(sign(&ring).unwrap_err().to_string(), expected);
        }
    }
}

#[test]
fn a_well_formed_commitment_to_other_keys_signs_and_verifies_nothing() {
    for scheme in SCHEMES {
        let proof = sign(&ring(scheme, 3)).unwrap();
        let identity = [0; 288];
        for commitment in [&prepared(scheme, 4)[COMMITMENT..], &identity] {
            let ring = ring(scheme, 3)
                .with_prepared([&prepared(scheme, 3)[..COMMITMENT], commitment].concat());
            let refusal = sign(&ring).unwrap_err().to_string();
            assert!(refusal.ends_with("prepared data does not fit its keys"));
            assert_eq!(verify(&ring, &proof).unwrap(), Err(Invalid::Challenge));
        }
    }
}

#[test]
fn a_bad_key_in_a_stored_ring_is_an_error() {
    let good = key(0).public_key();
    // Zeros are how a free slot is stored.
    for keys in [[good, [0xff; 48]], [[0; 48], good]] {
        for scheme in SCHEMES {
            let ring = Ring::from_sorted(scheme, Parameters::default(), keys.concat()).unwrap();
            let prepared = scheme.prepare(&ring, NO_PROGRESS);
            assert!(matches!(prepared, Err(Error::BadKey(_))));
            assert!(matches!(verify(&ring, &[]), Err(Error::BadKey(_))));
            assert!(matches!(sign(&ring), Err(Error::BadKey(_))));
        }
    }
}

#[test]
fn a_key_damaged_in_memory_stops_the_signer_whoever_owns_it() {
    for scheme in SCHEMES {
        for member in 0..3 {
            // This bit negates a point, so the key stays good.
            let ring = ring(scheme, 3).damaged(|keys| keys[48 * member] ^= 0x20);
            assert!(matches!(sign(&ring), Err(Error::RingDigest)));
        }
    }
}

#[test]
fn the_schemes_share_keys_but_no_ring_or_tag() {
    let [ours, theirs] = SCHEMES.map(|scheme| ring(scheme, 2));
    assert_eq!(ours.read_keys().unwrap(), theirs.read_keys().unwrap());
    let statement = Statement {
        scope: Scope::key(),
        ..STATEMENT
    };
    let [our_tag, their_tag] = SCHEMES.map(|scheme| {
        let signer = scheme.signer(Parameters::default(), &Seed::from_bytes(&[0; 32]));
        signer.unwrap().link_tag(ours.header(), &statement)
    });
    assert_ne!(our_tag, their_tag);
    let foreign = prepared(&DUALDORY, 2);
    assert!(verify(&ours.with_prepared(foreign.clone()), &[]).is_err());
    assert!(DORY.verifier(&theirs.with_prepared(foreign)).is_err());
}

/// Sees the reports of `work` rise to exactly the total that they name.
#[track_caller]
fn assert_reports_in_full<T>(work: impl FnOnce(Progress) -> Result<T, Error>) -> T {
    let reports = Mutex::new(Vec::new());
    let result = work(&|done, total| reports.lock().unwrap().push((done, total)));
    let reports = reports.into_inner().unwrap();
    let (done, total) = reports[reports.len() - 1];
    assert_eq!(done, total);
    let rises = |pair: &[(u64, u64)]| pair[0].0 < pair[1].0 && pair[0].1 == total;
    assert!(reports.len() > 2 && reports.windows(2).all(rises));
    result.unwrap()
}

#[test]
fn progress_rises_to_its_total() {
    for scheme in SCHEMES {
        for ring in [2, 5].map(|members| ring(scheme, members)) {
            let prepared = assert_reports_in_full(|progress| scheme.prepare(&ring, progress));
            for ring in [ring.clone(), ring.with_prepared(prepared)] {
                assert_reports_in_full(|progress| sign_reporting(&ring, progress));
            }
        }
    }
}

#[test]
fn work_runs_in_the_callers_pool_and_gives_the_same_bytes_on_any_number_of_threads() {
    let ring = ring(&DORY, 100);
    let [alone, together] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let (pool, workers) = (pool.unwrap(), Mutex::new(std::collections::HashSet::new()));
        let proof = assert_reports_in_full(|progress| {
            pool.install(|| {
                sign_reporting(&ring, &|done, total| {
                    workers.lock().unwrap().insert(pool.current_thread_index());
                    progress(done, total);
                })
            })
        });
        let workers = workers.into_inner().unwrap();
        assert!(!workers.contains(&None));
        assert_eq!(workers.len() > 1, cfg!(feature = "parallel") && threads > 1);
        proof
    });
    assert_eq!(alone, together);
    assert!(verify(&ring, &alone).unwrap().is_ok());
}
