//! A fault in one signing, and the same fresh bytes in another.

use std::{cell::Cell, rc::Rc};

use ringseal_scheme::{
    Error,
    internal::{BLOCK_KEYS, Ring, testing::with_fault},
};
use zeroize::Zeroizing;

use super::{honest_prover, position_of, prover_at};
use crate::{
    algebra::{Packed, Poly, Spectrum},
    challenge::challenge,
    expand::uniform_row,
    params::{ARITY, CHECKS, CROSS_SLOT, FIRST_SELECTOR, KEY_BYTES, Shape},
    proof::Proof,
    sign::{
        MAX_TRIES, Prover, coins::Source, gaussian::RESPONSE, parents::Parents, sign_with,
        stream::Stream, witness::Witness,
    },
    testing::{fixed_proof, ring, seed, statement, streamed},
    tests::verify,
    tree::{Checks, Folder},
    wiped::Wiped,
};

const MEMBERS: usize = 200;
const SHAPE: Shape = Shape { levels: 2 };
const GROUPS: usize = MEMBERS.div_ceil(ARITY);

fn sign(ring: &Ring) -> Result<Vec<u8>, Error> {
    sign_with(&seed(0), &[0; 32], ring, &statement())
}

/// A group of the ring that the signer is not in.
fn other_group(ring: &Ring) -> usize {
    (position_of(ring, &seed(0)) as usize / ARITY + 1) % GROUPS
}

/// Runs `work` with a bit of the key at `at` flipped, as the signer's fold alone reads it.
fn with_flipped_key<T>(at: usize, work: impl FnOnce() -> T) -> T {
    let flip = move |passes, keys: &mut Vec<Packed>| {
        if passes == at / BLOCK_KEYS {
            keys[at % BLOCK_KEYS][36] ^= 1;
        }
    };
    with_fault("keys to fold", flip, work)
}

#[track_caller]
fn assert_withheld(outcome: Result<Vec<u8>, Error>) {
    assert!(outcome.unwrap_err().to_string().contains("does not verify"));
}

#[test]
fn a_key_that_is_damaged_during_the_fold_gives_no_proof() {
    let ring = ring(0..MEMBERS);
    for at in (3..MEMBERS).step_by(ARITY).chain([MEMBERS - 1]) {
        assert_withheld(with_flipped_key(at, || sign(&ring)));
    }
}

/// The signer and her verifier fold the same wrong parents, so their roots agree.
#[test]
fn parents_that_are_damaged_swapped_or_wrong_in_ways_that_cancel_give_no_proof() {
    let ring = ring(0..MEMBERS);
    let (own, other) = (
        position_of(&ring, &seed(0)) as usize / ARITY,
        other_group(&ring),
    );
    let third = (0..GROUPS)
        .find(|group| ![own, other].contains(group))
        .unwrap();
    let changes: [fn(&mut Poly); 4] = [
        |parent| parent.0[127] ^= 1,
        |parent| parent.0.swap(3, 4),
        |parent| parent.0.rotate_left(ARITY),
        |parent| *parent = *parent + Poly::monomial(3, 1) - Poly::monomial(3 + ARITY, 1),
    ];
    for change in changes {
        let damage = move |_, parents: &mut Vec<Packed>| {
            let mut parent = Poly::from_bytes(&parents[other]);
            change(&mut parent);
            parents[other] = parent.to_bytes();
        };
        assert_withheld(with_fault("parents", damage, || sign(&ring)));
    }
    let swap = move |_, parents: &mut Vec<Packed>| parents.swap(other, third);
    assert_withheld(with_fault("parents", swap, || sign(&ring)));
}

/// They agree with the keys' products under the signer's `Γ`.
#[test]
fn parents_under_another_gamma_do_not_stand_in_for_the_keys() {
    let ring = ring(0..MEMBERS);
    let checks = |row| Checks::new(&uniform_row("fold", b"", row, CHECKS));
    let parents = Parents::of(&ring, &checks(0), [3, 5, 7, 11]).unwrap();
    let stand_in = |row| parents.stand_in_for_keys(&mut Folder::new(&[checks(row), checks(2)]));
    assert!(stand_in(0) && !stand_in(1));
}

/// Both of the signer's folds read the damaged block, and only its hash can tell.
#[test]
fn a_block_that_is_damaged_after_it_was_read_from_a_file_gives_no_proof() {
    let held = ring(0..MEMBERS);
    let ring = streamed(*held.header(), &[&[held.read_keys().unwrap()]]);
    let at = other_group(&ring) * ARITY + 3;
    // The first pass finds the signer's place, and the second folds.
    let when = MEMBERS.div_ceil(BLOCK_KEYS) + at / BLOCK_KEYS;
    let flip = move |passes, block: &mut Vec<u8>| {
        if passes == when {
            block[at % BLOCK_KEYS * KEY_BYTES + 36] ^= 1;
        }
    };
    assert!(sign(&ring).is_ok());
    let outcome = with_fault("block of keys", flip, || sign(&ring));
    assert!(matches!(outcome, Err(Error::RingDigest)));
}

#[test]
fn a_key_or_a_digest_that_stays_damaged_in_memory_gives_no_proof() {
    for members in [100, MEMBERS] {
        let ring = ring(0..members);
        let at = (position_of(&ring, &seed(0)) as usize + ARITY) % members * KEY_BYTES + 100;
        let outcome = sign(&ring.damaged(|keys| keys[at] ^= 1));
        assert!(matches!(outcome, Err(Error::RingDigest)));
        let all = ring.damaged(|keys| keys.chunks_mut(KEY_BYTES).for_each(|key| key[100] ^= 1));
        assert!(matches!(sign(&all), Err(Error::RingDigest)));
        assert!(matches!(
            sign(&ring.with_damaged_digest()),
            Err(Error::RingDigest)
        ));
    }
}

/// The first mask of each try of step 5 that passes the rejection test.
fn response_masks(mut prover: Prover, ring: &Ring) -> Vec<Poly> {
    let projected = prover.project().unwrap();
    let path = prover.fold(ring, &projected).unwrap();
    let responder = prover.sum(&projected, &path);
    let secret = prover.witness.polys[0].transform();
    let kept = (0..40).filter_map(|attempt| responder.try_masks(attempt));
    kept.map(|z| z.vector[0] - challenge(&z.challenge_seed).transform().times(&secret))
        .collect()
}

#[test]
fn a_changed_transcript_changes_the_masks_of_each_later_step() {
    let ring = ring(0..MEMBERS);
    let clean = response_masks(honest_prover(&ring), &ring);
    assert!(!clean.is_empty());
    assert_eq!(response_masks(honest_prover(&ring), &ring), clean);
    let prover = honest_prover(&ring);
    let faulty = with_flipped_key(other_group(&ring) * ARITY, || response_masks(prover, &ring));
    assert!(!faulty.is_empty() && faulty.iter().all(|mask| !clean.contains(mask)));

    let first_projection_mask = |flip: u32| {
        let (mut prover, seen) = (honest_prover(&ring), Rc::new(Cell::new(None)));
        prover.commitment.high[0].0[0] ^= flip;
        let first = seen.clone();
        let note = move |_, mask: &mut Wiped<i32>| first.set(first.get().or(Some(mask[0])));
        with_fault("masks", note, || prover.project().unwrap());
        seen.get().unwrap()
    };
    assert_ne!(first_projection_mask(0), first_projection_mask(1));
}

/// Past the last member stand copies of her, so a damaged selector can still give a valid proof.
#[test]
fn a_changed_position_or_selector_changes_the_commitment_s_randomness() {
    let ring = ring(0..3);
    let pad = |position, shift| {
        let turn = |w: &mut Witness| w.polys[FIRST_SELECTOR].0.rotate_right(shift);
        prover_at(&ring, &seed(0), position, turn).commitment.pads[0]
    };
    assert_ne!(pad(2, 0), pad(3, 0));
    assert_ne!(pad(2, 0), pad(2, 1));
}

#[test]
fn coins_or_a_witness_that_change_after_step_1_fail_its_second_run() {
    let ring = ring(0..3);
    let check = |damage: fn(&mut Prover)| {
        let mut prover = honest_prover(&ring);
        damage(&mut prover);
        prover.check_commitment(&seed(0), &[0; 32])
    };
    assert!(check(|_| ()).is_ok());
    assert!(check(|p| p.coins = Source::new(&seed(1), &[0; 32], &p.stated, &[])).is_err());
    assert!(check(|p| p.witness.polys[FIRST_SELECTOR].0.rotate_right(1)).is_err());
    // The last polynomial belongs to `e`, which then enters only the rejection test.
    assert!(check(|p| p.commitment.opening.last_mut().unwrap().0[0] ^= 2).is_err());
    assert!(check(|p| p.commitment.dropped[3].0[9] ^= 1).is_err());
}

#[test]
fn a_damaged_copy_that_both_runs_of_step_5_read_gives_no_proof() {
    let ring = ring(0..3);
    let mut prover = honest_prover(&ring);
    let projected = prover.project().unwrap();
    let path = prover.fold(&ring, &projected).unwrap();
    let flip = |spectrum: &mut Spectrum, at: usize| bytemuck::bytes_of_mut(spectrum)[at] ^= 1;
    // These bytes belong to the third prime, which no short product reads, and so leave tries to accept.
    for damage in 0..2 {
        let mut responder = prover.sum(&projected, &path);
        let copy = [&mut responder.opening, &mut responder.dropped]
            .into_iter()
            .nth(damage);
        flip(copy.unwrap().last_mut().unwrap(), 1100);
        assert!(
            responder
                .respond()
                .unwrap_err()
                .to_string()
                .contains("a copy")
        );
    }

    // Damage to the first prime's part of `e` often gives a second valid proof under the same `r`.
    let mut second_proofs = 0;
    for fresh in 0..8 {
        prover.coins = Source::new(&seed(0), &[fresh; 32], &prover.stated, &[]);
        let mut responder = prover.sum(&projected, &path);
        let clean = responder.respond().unwrap();
        flip(responder.opening.last_mut().unwrap(), 0);
        let unchecked = (0..MAX_TRIES).find_map(|n| responder.finish(responder.try_masks(n)?));
        let unchecked = unchecked.unwrap().encode(prover.shape).unwrap();
        let is_valid = verify(&ring, &statement(), &unchecked).is_ok();
        second_proofs += usize::from(is_valid && unchecked != clean);
        assert!(responder.respond().is_err());
    }
    assert!(second_proofs > 0);
}

fn nudge_mask(masks: &mut Wiped<i32>) {
    masks[70] ^= 1;
}

fn nudge_high(high: &mut Wiped<Poly>) {
    high[1].0[5] ^= 1;
}

/// Why the verifier is not check enough.
#[test]
fn a_damaged_try_would_verify_and_give_away_the_key() {
    let ring = ring(0..MEMBERS);
    let mut prover = honest_prover(&ring);
    let projected = prover.project().unwrap();
    let path = prover.fold(&ring, &projected).unwrap();
    let responder = prover.sum(&projected, &path);
    let clean = Proof::decode(&responder.respond().unwrap(), SHAPE).unwrap();
    let unchecked = || (0..).find_map(|n| responder.finish(responder.try_masks(n)?));
    for faulty in [
        with_fault("masks", |_, masks| nudge_mask(masks), unchecked).unwrap(),
        with_fault("high bits", |_, high| nudge_high(high), unchecked).unwrap(),
    ] {
        let challenges = challenge(&clean.challenge_seed) - challenge(&faulty.challenge_seed);
        let secret = prover.witness.polys[1].transform();
        assert_ne!(challenges, Poly::ZERO);
        assert_eq!(
            clean.response[1] - faulty.response[1],
            challenges.transform().times(&secret)
        );
        assert!(verify(&ring, &statement(), &faulty.encode(SHAPE).unwrap()).is_ok());
    }
}

/// Signs once for each time that the signer passes `site`, with the fault at that time alone.
/// Returns how many signings were stopped, and the proofs that differ from the undamaged one.
fn under_each_fault<V: 'static>(site: &'static str, damage: fn(&mut V)) -> (usize, Vec<Proof>) {
    let ring = ring(0..MEMBERS);
    let clean = fixed_proof(&ring, 0);
    let (mut stopped, mut others) = (0, Vec::new());
    for when in 0.. {
        let struck = Rc::new(Cell::new(false));
        let note = struck.clone();
        let fault = move |passes, value: &mut V| {
            if passes == when {
                note.set(true);
                damage(value);
            }
        };
        match with_fault(site, fault, || sign(&ring)) {
            Ok(proof) if proof == clean => {}
            Ok(proof) => others.extend(Proof::decode(&proof, SHAPE)),
            Err(error) => stopped += usize::from(error.to_string().contains("was repeated")),
        }
        if !struck.get() {
            break;
        }
    }
    (stopped, others)
}

/// For damage that, with these coins, makes the signer pass over no try.
fn stopped_among_all_faults<V: 'static>(site: &'static str, damage: fn(&mut V)) -> usize {
    let (stopped, others) = under_each_fault(site, damage);
    assert!(others.is_empty(), "{site}");
    stopped
}

/// Steps 1, 2 and 5 each run twice, and a fault in either run stops the signing.
#[test]
fn a_step_with_damaged_randomness_masks_or_high_bits_is_never_sent() {
    let other_digit = |words: &mut Wiped<u64>| words[0] ^= 1 << 63;
    assert_eq!(stopped_among_all_faults("randomness", other_digit), 2);
    assert_eq!(stopped_among_all_faults("masks", nudge_mask), 4);
    assert_eq!(stopped_among_all_faults("high bits", nudge_high), 4);
}

#[test]
fn no_proof_is_sent_whose_coins_a_fault_made_guessable() {
    let erase = |key: &mut Zeroizing<[u8; 32]>| key.fill(0);
    assert_eq!(stopped_among_all_faults("source", erase), 2);

    // Either run of step 1, and the second run of steps 2 and 5, must stop the signing.
    let (stopped, others) = under_each_fault("step key", erase);
    assert!(stopped >= 4);
    // A first run may be rejected instead. The try that is then sent is an undamaged later one.
    let ring = ring(0..MEMBERS);
    let secret = honest_prover(&ring).witness.polys[0].transform();
    for proof in others {
        let mask = proof.response[0] - challenge(&proof.challenge_seed).transform().times(&secret);
        let guess = |attempt| RESPONSE.sample(&mut Stream::new(&[0; 32], attempt), 1)[0];
        assert!((0..64).all(|attempt| guess(attempt) != mask));
    }
}

/// This is not promised, as `docs/spec/lattice.md` says.
#[test]
fn damage_that_spoils_the_right_try_gives_a_second_proof_under_the_same_r() {
    let clean = Proof::decode(&fixed_proof(&ring(0..MEMBERS), 0), SHAPE).unwrap();
    let (_, others) = under_each_fault("masks", |masks: &mut Wiped<i32>| masks[70] ^= 1 << 22);
    assert_eq!(others.len(), 2, "one for each rejection loop");
    assert!(others.iter().all(|proof| proof.high == clean.high));
}

#[test]
fn a_try_that_a_fault_lets_through_the_rejection_test_gives_no_proof() {
    assert!(stopped_among_all_faults("rejection test", |word: &mut u64| *word = 0) > 0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_try_that_overflows_the_encoding_leaves_its_cross_slot_nowhere() {
    use ringseal_scheme::internal::testing::Snapshot;

    use crate::wiped::with_wiped_stack;

    let (ring, inverted) = (ring(0..MEMBERS), Rc::new(Cell::new(Poly::ZERO)));
    let note = inverted.clone();
    let overflow = move |passes, proof: &mut Proof| {
        if passes == 0 {
            note.set(proof.slots[CROSS_SLOT].map(|x| !x));
            proof.hint[0].0.fill(25);
        }
    };
    let (proof, memory) = with_fault("finished try", overflow, || {
        // No other test has these fresh bytes, and so this try.
        let sign = || sign_with(&seed(0), &[0xf5; 32], &ring, &statement()).unwrap();
        Snapshot::after(|| with_wiped_stack(sign))
    });
    let sent = Proof::decode(&proof, SHAPE).unwrap().slots[CROSS_SLOT];
    let discarded = inverted.get().map(|x| !x);
    assert!(discarded != sent && inverted.get() != Poly::ZERO);
    assert!(memory.holds(&sent.to_bytes()[64..96]));
    assert!(!memory.holds(&discarded.to_bytes()[64..96]));
}
