//! A voter who cheats can lose her own vote, and change no other.

use ringseal_core::{
    MessageDigest, Scope,
    extend::{proof_of, seed_of},
};
use x_wing::{CIPHERTEXT_SIZE, Decapsulate, DecapsulationKey, KeyInit};

use super::*;
use crate::sealing::{ENVELOPE_LEN, Sealing};

const MARKS_LEN: usize = 12;

#[test]
fn the_highest_revision_stands_and_two_at_it_cancel() {
    for poll in [Poll::open(), Poll::sealed()] {
        let cases = [
            (poll.vote(0, "Ada", 1), Standing::Superseded),
            (poll.vote(0, "Cy", 1), Standing::Superseded),
            (poll.vote(0, "Bo", u32::MAX), Standing::Stands),
            (poll.vote(1, "Ada", 1), Standing::Superseded),
            (poll.vote(1, "Bo", 2), Standing::Conflict),
            (poll.vote(1, "Cy", 2), Standing::Conflict),
            (poll.vote(1, "Ada", 2), Standing::Conflict),
            (poll.vote(3, "Ada", 1), Standing::Stands),
            (poll.vote(3, "#1", 1), Standing::Stands),
        ];
        let ballots = cases.clone().map(|(ballot, _)| ballot);
        assert!(
            ballots[7].proof != ballots[8].proof && ballots[7].receipt() == ballots[8].receipt()
        );
        let closed = poll.close(&ballots);
        assert_eq!(closed.ballots(), 8);
        assert_eq!(figures(&poll.count(&closed)), ([2, 3, 1, 0, 0], [10, 1, 0]));
        for (ballot, standing) in &cases {
            assert_eq!(poll.standing(&closed, ballot), *standing);
        }
        assert_eq!(
            poll.standing(&closed, &poll.vote(2, "Ada", 1)),
            Standing::Missing
        );
    }
}

#[test]
fn a_voter_finds_her_own_open_ballot_and_only_in_the_announced_box() {
    let poll = Poll::open();
    let cast = [
        (0, "Ada", 1),
        (0, "Bo", 2),
        (1, "Ada", 1),
        (1, "Bo", 2),
        (1, "Cy", 2),
    ];
    let ballots = cast.map(|(voter, chair, revision)| poll.vote(voter, chair, revision));
    let file = poll.closed(&ballots);
    let fates = [0, 1, 2].map(|voter| poll.fate(&file, voter));
    assert_eq!(
        fates,
        [Standing::Stands, Standing::Conflict, Standing::Missing]
    );
    let followed = poll.follow(&file, 0).unwrap();
    assert_eq!(followed.receipt(), Some(ballots[1].receipt()));
    assert_eq!((followed.made(), ballots[1].made()), (None, None));

    let (election, closed) = (&poll.election, mixing::read(&file));
    let standing = election.standing(&closed, Hash([0; 32]), ballots[1].receipt());
    refused(standing, "not the one given");
    let results = election.count(&closed, None).unwrap();
    results.pin(closed.digest()).unwrap();
    assert_eq!((results.conflicts(), results.absent()), (1, 4));
    assert!(results.set_aside.is_sorted());
}

#[test]
fn a_file_has_room_for_the_longest_ballot_six_times_over_and_no_more() {
    let voters = keys(clsag(), 5);
    let rings = vec![ring_of(&voters[..2]), ring_of(&voters[2..])];
    let election = create(rings, Vec::new()).unwrap();
    let most = (192 << 10) + 6 * election.ballot_len(1);
    let invalid = [most, most + 1].map(|len| {
        let ballot = election.vote(&voters[0], &election.abstention(), Some(1), at(1));
        let mut file = ballot.unwrap().to_bytes().unwrap();
        file.resize(len, b' ');
        election
            .count_files(&[BallotFile::new("long", file)])
            .unwrap()
            .invalid()
    });
    assert_eq!(invalid, [0, 1]);
}

#[test]
fn answers_that_break_a_rule_are_spoiled_and_bring_back_no_earlier_ballot() {
    let cases: [(usize, [u8; 3], bool); 12] = [
        (0, [0, 0, 1], true),
        (0, [1, 1, 0], false),
        (0, [2, 0, 0], false),
        (1, [1, 0, 1], true),
        (1, [1, 1, 1], false),
        (1, [1, 2, 0], false),
        (2, [2, 1, 2], true),
        (2, [1, 3, 0], false),
        (2, [255, 0, 0], false),
        (3, [3, 1, 2], true),
        (3, [1, 1, 0], false),
        (3, [0, 2, 3], false),
    ];
    for (poll, cases) in [(Poll::open(), &cases[..]), (Poll::sealed(), &cases[..2])] {
        for (question, own, is_valid) in cases {
            let mut marks = [0; MARKS_LEN];
            marks[3 * question..][..3].copy_from_slice(own);
            let cheat = poll.cheat(0, 2, |ballot| {
                let sealing = Sealing {
                    election: &poll.election,
                    tag: ballot.tag,
                    revision: 2,
                };
                ballot.answers = match poll.election.threshold() {
                    Some(_) => sealing.seal(seed_of(&poll.voters[0]), &marks),
                    None => marks.into(),
                };
            });
            let closed =
                poll.close(&[poll.vote(0, "Ada", 1), cheat.clone(), poll.vote(1, "Bo", 1)]);
            let (counts, [ada, bo, _]) = figures(&poll.count(&closed));
            let valid = u64::from(*is_valid);
            assert_eq!(
                (counts, ada, bo),
                ([1 + valid, 1, 0, 1 - valid, 0], 0, 1),
                "{marks:?}"
            );
            let is_known_spoiled = !is_valid && poll.trustees.is_empty();
            assert_eq!(
                poll.standing(&closed, &cheat) == Standing::Spoiled,
                is_known_spoiled
            );
        }
    }
}

/// Without the second sealing, the two trustees whose envelopes are sound would count the ballot.
#[test]
fn one_bad_share_or_encapsulation_spoils_a_ballot_for_every_set_of_trustees() {
    let poll = Poll::sealed();
    // In the ML-KEM ciphertext, in the X25519 point, and in the share.
    for offset in [0, CIPHERTEXT_SIZE - 1, ENVELOPE_LEN - 1] {
        let spoil = |trustee| {
            poll.cheat(trustee, 1, |ballot| {
                ballot.answers[MARKS_LEN + trustee * ENVELOPE_LEN + offset] ^= 0x80
            })
        };
        let closed = poll.close(&[spoil(0), spoil(1), spoil(2), poll.vote(3, "Ada", 1)]);
        assert_eq!(figures(&poll.count(&closed)), ([1, 0, 0, 3, 0], [10, 0, 0]));
    }
}

#[test]
fn an_encapsulation_that_fails_to_decapsulate_spoils_only_its_ballot() {
    let poll = Poll::sealed();
    let of_small_order = poll.cheat(0, 1, |ballot| {
        for envelope in ballot.answers[MARKS_LEN..].chunks_mut(ENVELOPE_LEN) {
            envelope[CIPHERTEXT_SIZE - 32..CIPHERTEXT_SIZE].fill(0);
        }
    });
    let closed = poll.close(&[of_small_order, poll.vote(3, "Ada", 1)]);
    assert_eq!(figures(&poll.count(&closed)), ([1, 0, 0, 1, 0], [10, 0, 0]));
}

#[test]
fn sealed_answers_cannot_be_copied_to_another_voter_revision_or_election() {
    let poll = Poll::sealed();
    let (victim, twin) = (poll.vote(0, "Ada", 1), poll.twin());
    let elsewhere = twin
        .vote(&poll.voters[2], &only_chair(&twin, "Ada"), Some(1), at(1))
        .unwrap();
    let closed = poll.close(&[
        poll.cheat(1, 1, |ballot| ballot.answers.clone_from(&victim.answers)),
        poll.cheat(2, 1, |ballot| ballot.answers = elsewhere.answers),
        poll.cheat(3, 2, |ballot| {
            ballot.answers = poll.vote(3, "Ada", 1).answers
        }),
        victim,
    ]);
    assert_eq!(figures(&poll.count(&closed)), ([1, 0, 0, 3, 0], [1, 0, 0]));
}

#[test]
fn a_ballot_that_is_not_what_was_signed_is_invalid_and_leaves_its_victim_standing() {
    let (poll, twin) = (&Poll::open(), Poll::open());
    let honest = poll.vote(0, "Ada", 1);
    let edited = |edit: fn(&mut SignedBallot)| {
        let mut ballot = honest.clone();
        edit(&mut ballot);
        ballot
    };
    let coaxed = |scope| {
        let ring = &poll.election.rings()[0].ring;
        let mut ballot = poll.vote(0, "Bo", 2);
        let signature =
            poll.voters[0].sign_digest(ring, ballot.message(), &scope, SignOptions::default());
        ballot.proof = proof_of(&signature.unwrap()).into();
        ballot.tag = poll.voters[0]
            .link_tag(ring, MessageDigest::of(&[]), &scope)
            .unwrap()
            .into();
        ballot
    };
    let cases = [
        (edited(|ballot| ballot.revision = 2), Rejection::BadProof),
        (
            edited(|ballot| ballot.answers.swap(0, 1)),
            Rejection::BadProof,
        ),
        (edited(|ballot| ballot.ring = 1), Rejection::BadProof),
        (edited(|ballot| ballot.proof[40] ^= 1), Rejection::BadProof),
        (edited(|ballot| ballot.ring = 2), Rejection::OtherRing),
        (edited(|ballot| ballot.proof.push(0)), Rejection::Malformed),
        // To vote again under a new tag, and to cancel another's ballot under hers.
        (
            poll.cheat(0, 1, |ballot| ballot.tag.0[0] ^= 1),
            Rejection::BadProof,
        ),
        (
            poll.cheat(1, 9, |ballot| ballot.tag = honest.tag),
            Rejection::BadProof,
        ),
        (
            poll.cheat(0, 2, |ballot| ballot.answers.push(0)),
            Rejection::Malformed,
        ),
        (
            poll.cheat(0, 1, |ballot| ballot.revision = 0),
            Rejection::Malformed,
        ),
        (
            poll.cheat(0, 2, |ballot| ballot.election = twin.election.digest()),
            Rejection::OtherElection,
        ),
        (
            coaxed(Scope::text(&format!("election:{}", honest.election)).unwrap()),
            Rejection::BadProof,
        ),
        (coaxed(Scope::ring()), Rejection::BadProof),
    ];
    for (forged, reason) in cases {
        let count = poll
            .election
            .count_files(&files(&[forged, honest.clone()]))
            .unwrap();
        assert_eq!(figures(&json!(count)), ([1, 0, 0, 0, 1], [1, 0, 0]));
        assert_eq!(count.left_out()[0].reason, reason);
    }
}

#[test]
fn only_a_voter_votes_and_only_with_this_elections_answers() {
    let (poll, other) = (Poll::open(), Poll::open());
    let (election, blank) = (&poll.election, poll.election.abstention());
    for outsider in [&other.voters[0], &keys(Scheme::default(), 1)[0]] {
        assert!(matches!(
            election.vote(outsider, &blank, Some(1), at(1)),
            Err(Error::NotVoter)
        ));
    }
    refused(
        election.vote(&poll.voters[0], &blank, Some(0), at(1)),
        "start at 1",
    );
    refused(
        poll.twin().vote(&poll.voters[0], &blank, Some(1), at(1)),
        "another election's",
    );
    let report = json!(
        election
            .count_files(&files(&[election
                .vote(&poll.voters[5], &blank, Some(1), at(1))
                .unwrap()]))
            .unwrap()
    );
    assert_eq!(
        (&report["counted"], &report["questions"][3]["abstained"]),
        (&json!(1), &json!(10))
    );
}

/// A ballot that gave its answers away would still be counted, so this looks from inside.
#[test]
fn no_two_sealed_ballots_share_a_pad_a_share_or_an_encapsulation() {
    let poll = Poll::sealed();
    let twin = poll.twin();
    let answers = only_chair(&twin, "Ada");
    let ballots = [
        poll.vote(0, "Ada", 1),
        poll.vote(0, "Ada", 2),
        poll.vote(0, "Bo", 1),
        poll.vote(1, "Ada", 1),
        twin.vote(&poll.voters[0], &answers, Some(1), at(1))
            .unwrap(),
    ];
    // Whoever guesses the answers cannot test the guess without the voter's seed.
    let guessed = Sealing {
        election: &poll.election,
        tag: ballots[0].tag,
        revision: 1,
    };
    let guessed = guessed.seal(seed_of(&poll.voters[1]), &answers.marks);
    assert_ne!(ballots[0].tag, ballots[4].tag);

    let mut pieces = vec![vec![0; MARKS_LEN - 3]];
    for sealed in ballots
        .iter()
        .map(|ballot| &ballot.answers)
        .chain([&guessed])
    {
        assert_eq!(sealed.len(), MARKS_LEN + 3 * ENVELOPE_LEN);
        // These questions were left out, so their bytes are the pad itself.
        pieces.push(sealed[3..MARKS_LEN].into());
        for (envelope, trustee) in sealed[MARKS_LEN..].chunks(ENVELOPE_LEN).zip(&poll.trustees) {
            let (encapsulation, hidden) = envelope.split_first_chunk::<CIPHERTEXT_SIZE>().unwrap();
            let key = DecapsulationKey::new((&*trustee.sealing_seed(0)).into())
                .decapsulate(encapsulation.into());
            let share = hidden
                .iter()
                .zip(key)
                .map(|(byte, mask)| byte ^ mask)
                .collect();
            pieces.extend([
                share,
                hidden.into(),
                key.to_vec(),
                encapsulation[CIPHERTEXT_SIZE - 32..].into(),
            ]);
        }
    }
    let all = pieces.len();
    pieces.sort();
    pieces.dedup();
    assert_eq!(pieces.len(), all);
}

#[test]
fn her_record_notes_only_her_own_open_ballots_of_this_election() {
    let poll = Poll::open();
    let next_after = |change: fn(&mut SignedBallot)| {
        let (mut ballot, mut record) = (poll.vote(0, "Ada", 7), VoteRecord::default());
        change(&mut ballot);
        record
            .add(&poll.election, &poll.voters[0], &ballot)
            .unwrap();
        record.next(&poll.election, &poll.voters[0], None).unwrap()
    };
    assert_eq!(next_after(|_| ()), 8);
    assert_eq!(next_after(|ballot| ballot.election.0[0] ^= 1), 1);
    assert_eq!(next_after(|ballot| ballot.ring = 2), 1);
    assert_eq!(next_after(|ballot| ballot.version = Version::Two), 1);
}
