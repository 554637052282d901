//! Whoever keeps the box, or runs a shard, cheats or slips.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ringseal_core::{FileName, Message, Source, ballots::Fault};

use super::{mixing::read, *};

#[test]
fn no_ballot_can_be_added_dropped_or_swapped_after_the_release() {
    let poll = Poll::sealed();
    let [a, b, late] = [
        poll.vote(0, "Ada", 1),
        poll.vote(1, "Bo", 1),
        poll.vote(2, "Bo", 1),
    ];
    let file = box_file(&poll.election, &files(&[a.clone(), b.clone()]));
    let closed = BallotBox::from_bytes(&file).unwrap();
    let [first, second] = [0, 1].map(|trustee| poll.release(trustee, &closed));
    let releases = poll.releases(&closed, &[&first, &second]).unwrap();
    let again = poll.vote(1, "Bo", 1);
    for ballots in [&[&a, &b, &late][..], &[&a], &[&a, &late], &[&a, &again]] {
        let changed = poll.close(&ballots.iter().copied().cloned().collect::<Vec<_>>());
        refused(
            poll.releases(&changed, &[&first, &second]),
            "released another box",
        );
        refused(
            poll.election.count(&changed, Some(&releases)),
            "for another box",
        );
        assert!(matches!(
            changed.pin(closed.digest()),
            Err(Error::BoxNotPinned(_))
        ));
    }
    // The same, under the index and the digest that were released.
    let (kept, late) = (file.len() - a.to_binary().len(), late.to_binary());
    for (changed, words) in [
        ([&file[..], &late].concat(), "extra bytes"),
        (file[..kept].into(), "cut short"),
        ([&file[..kept], &late].concat(), "does not match its digest"),
    ] {
        let changed = BallotBox::from_bytes(&changed).unwrap();
        refused(poll.election.count(&changed, Some(&releases)), words);
        refused(
            poll.election
                .standing(&changed, changed.digest(), a.receipt()),
            words,
        );
    }
}

#[test]
fn a_receipt_shows_a_ballot_that_was_dropped_before_the_release() {
    let poll = Poll::sealed();
    let (first, second) = (poll.vote(0, "Ada", 1), poll.vote(0, "Bo", 2));
    assert_eq!(
        poll.standing(&poll.close(&[first]), &second),
        Standing::Missing
    );
    // A ballot with her receipt and a broken proof would not be counted, so it must not reassure her.
    let mut broken = second.clone();
    broken.proof[0] ^= 1;
    let stuffed = BallotBox::from_bytes(&poll.stuffed(&[(0, broken.to_binary())])).unwrap();
    assert_eq!(poll.standing(&stuffed, &second), Standing::Missing);
}

#[test]
fn the_count_verifies_again_what_a_keeper_did_not() {
    let poll = Poll::sealed();
    let honest = poll.vote(0, "Ada", 1);
    let forged = SignedBallot {
        revision: 2,
        ..honest.clone()
    };
    let stuffed = poll.stuffed(&[
        (0, honest.to_binary()),
        (0, poll.vote(0, "Ada", 1).to_binary()),
        (0, forged.to_binary()),
        (0, vec![0xff; honest.to_binary().len()]),
        // A ballot of weight 1, listed in the ring of weight 10, and the reverse.
        (1, poll.vote(1, "Bo", 1).to_binary()),
        (
            0,
            SignedBallot {
                ring: 1,
                ..poll.vote(2, "Bo", 1)
            }
            .to_binary(),
        ),
    ]);
    let stuffed = BallotBox::from_bytes(&stuffed).unwrap();
    assert_eq!(figures(&poll.count(&stuffed)), ([1, 0, 0, 0, 4], [1, 0, 0]));
    assert_eq!(poll.standing(&stuffed, &honest), Standing::Stands);

    let twice = poll.stuffed(&[(0, honest.to_binary()), (0, honest.to_binary())]);
    refused(BallotBox::from_bytes(&twice), "out of order");
    let no_such_ring = BallotBox::from_bytes(&poll.stuffed(&[(2, honest.to_binary())])).unwrap();
    refused(
        poll.election
            .check_box(&no_such_ring, &[no_such_ring.digest()]),
        "does not have",
    );
}

#[test]
fn a_keeper_gets_nothing_counted_that_the_close_would_leave_out() {
    let poll = Poll::open();
    let (election, twin) = (&poll.election, poll.twin());
    let foreign = poll.cheat(0, 1, |ballot| ballot.election = twin.digest());
    let mut relabelled = poll.vote(1, "Bo", 1).to_binary();
    relabelled[..wire::PREAMBLE_LEN]
        .copy_from_slice(&wire::preamble(kinds::Code::Release, Version::One));
    let file = poll.stuffed(&[(0, foreign.to_binary()), (0, relabelled)]);
    assert_eq!(
        figures(&poll.count(&read(&file))),
        ([0, 0, 0, 0, 2], [0; 3])
    );
    refused(
        BallotBox::read_for(&twin, Source::bytes(&file).unwrap()),
        "another election",
    );

    let poll = Poll::new(clsag(), 1);
    let no_such_ring = poll.stuffed(&[(2, Vec::new())]);
    BallotBox::read_for(&poll.election, Source::reader(&no_such_ring[..]).unwrap()).unwrap();
    refused(poll.may_release(&no_such_ring, 0, &[]), "does not have");

    let part = Examiner::new(election).ballot_box(&read(&file), None);
    let closed = Closed::merge(election, [part.map(|part| ("part".into(), part))]);
    refused(closed, "closed already");
}

#[test]
fn a_close_lists_its_copies_and_says_whether_it_took_parts_on_trust() {
    let poll = Poll::sealed();
    let copies = [[0, 1]; 6]
        .concat()
        .into_iter()
        .map(|voter| poll.vote(voter, "Ada", 1));
    let mut received = files(&Vec::from_iter(copies));
    received.push(BallotFile::new("junk", ""));
    let part = |index| {
        let examiner = Examiner::new(&poll.election).shard(Shard::new(index, 2).unwrap());
        Ok(("part".into(), examiner.files(&received)?))
    };
    let merged = Closed::merge::<Error>(&poll.election, [1, 2].map(part)).unwrap();
    let single = poll.election.close(&received).unwrap();
    assert!(merged.is_merged() && !single.is_merged() && single.due().is_none());
    let reasons = merged.left_out().iter().map(|each| each.reason);
    assert!(
        reasons.eq([Rejection::Copy; 10]
            .into_iter()
            .chain([Rejection::Malformed]))
    );
}

#[test]
fn a_damaged_box_is_an_error_and_never_an_invalid_ballot() {
    let poll = Poll::open();
    let file = box_file(
        &poll.election,
        &files(&[poll.vote(0, "Ada", 1), poll.vote(1, "Bo", 1)]),
    );
    for at in 0..file.len() {
        let mut damaged = file.clone();
        damaged[at] ^= 1;
        assert!(
            BallotBox::from_bytes(&damaged)
                .and_then(|closed| poll.election.count(&closed, None))
                .is_err(),
            "{at}"
        );
    }
}

#[test]
fn a_damaged_box_is_an_error_and_never_a_trustees_fault() {
    let poll = Poll::new(clsag(), 1);
    let closed = poll.closed(&[poll.vote(0, "Ada", 1)]);
    let file = poll.finish(&closed);
    let announced = [read(&file).digest()];
    let check = |file: &[u8]| {
        poll.election
            .check_box(&BallotBox::from_bytes(file)?, &announced)
            .map(drop)
    };
    let (step, index) = (closed.len(), closed.len() + 6 + 3309);
    let places = (0..140)
        .chain(step..step + 7)
        .chain(index..index + 52)
        .chain((0..file.len()).step_by(601));
    for at in places {
        let mut damaged = file.clone();
        damaged[at] ^= 1;
        for cause in [check(&damaged), check(&file[..at])].map(Result::unwrap_err) {
            assert!(!cause.to_string().contains("cheated"), "{at}: {cause}");
        }
    }
    refused(check(&[&file[..], &[0]].concat()), "extra bytes");
}

#[test]
fn the_same_ballots_give_the_same_box_and_the_copy_with_the_lowest_digest() {
    let poll = Poll::open();
    let mut ballots: Vec<_> = [0, 3, 1, 1, 1, 4]
        .map(|voter| poll.vote(voter, "Ada", 1))
        .into();
    let file = box_file(&poll.election, &files(&ballots));
    let least = ballots[2..5]
        .iter()
        .map(SignedBallot::to_binary)
        .min_by_key(|binary| digest_of(binary))
        .unwrap();
    assert!(file.windows(least.len()).any(|bytes| bytes == least));
    ballots.reverse();
    ballots.push(ballots[0].clone());
    let same_name = |ballot: &SignedBallot| BallotFile::new("ballot.txt", ballot.to_binary());
    assert_eq!(
        box_file(
            &poll.election,
            &ballots.iter().map(same_name).collect::<Vec<_>>()
        ),
        file
    );
    let from_files = poll.election.count_files(&files(&ballots)).unwrap();
    let from_box = poll
        .election
        .count(&BallotBox::from_bytes(&file).unwrap(), None)
        .unwrap();
    assert_eq!(from_files.html(), from_box.html());
}

/// Gives another ballot once it has been read so often, or else fails as a disk does.
struct Fickle(BallotFile, Option<BallotFile>, AtomicUsize);

impl BallotSource for Fickle {
    fn name(&self) -> FileName {
        "fickle".into()
    }

    fn signature(&self) -> Result<Source<'_>, Fault> {
        match (self.2.fetch_sub(1, Relaxed), &self.1) {
            (0, Some(other)) => other.signature(),
            (0, None) => {
                Err(ringseal_core::Error::from(std::io::Error::other("the disk failed")).into())
            }
            _ => self.0.signature(),
        }
    }

    fn is_mailbox(&self) -> Result<bool, Fault> {
        Ok(false)
    }

    fn has_message(&self) -> bool {
        false
    }

    fn message(&self, most: u64) -> Result<Message, Fault> {
        self.0.message(most)
    }
}

#[test]
fn a_file_that_changes_or_a_disk_that_fails_gives_no_box() {
    let poll = Poll::open();
    let both = files(&[poll.vote(0, "Ada", 1), poll.vote(0, "Bo", 1)]);
    for (readings, other, words) in [
        (0, None, "the disk failed"),
        (2, None, "the disk failed"),
        (1, Some(both[1].clone()), "changed or removed"),
        (2, Some(both[1].clone()), "changed or removed"),
    ] {
        let files = [Fickle(both[0].clone(), other, readings.into())];
        refused(
            poll.election
                .close(&files)
                .and_then(|closed| closed.write(&files, Vec::new())),
            words,
        );
    }
}

#[test]
fn a_merge_takes_each_shard_of_one_job_once() {
    let poll = Poll::open();
    let ballots = [0, 1, 2, 3, 3]
        .into_iter()
        .zip(["Ada", "Bo", "Bo", "Cy", "Ada"]);
    let received = files(
        &ballots
            .map(|(voter, chair)| poll.vote(voter, chair, 1))
            .collect::<Vec<_>>(),
    );
    let part = |election, files, shard: &str| {
        json!(
            Examiner::new(election)
                .shard(shard.parse().unwrap())
                .files(files)
                .unwrap()
        )
    };
    let merge = |parts: &[&Value]| {
        let read = |part: &&Value| {
            Ok((
                "part".into(),
                ElectionPart::from_bytes(part.to_string().as_bytes())?,
            ))
        };
        Results::merge::<Error>(&poll.election, parts.iter().map(read))
    };
    let [a, b] = ["1/2", "2/2"].map(|shard| part(&poll.election, &received, shard));
    let (merged, single) = (
        merge(&[&b, &a]).unwrap(),
        poll.election.count_files(&received).unwrap(),
    );
    assert!(merged.is_merged() && !single.is_merged());
    let mut report = json!(merged);
    report.as_object_mut().unwrap().remove("merged");
    assert_eq!(report, json!(single));

    // Without a checksum, as in version 1, the other checks are reached.
    let mut whole = part(&poll.election, &received, "1/1");
    whole.as_object_mut().unwrap().remove("checksum");
    whole["version"] = json!(1);
    let edited = |pointer, value| {
        let mut part = whole.clone();
        *part.pointer_mut(pointer).unwrap() = value;
        part
    };
    let mut crowded = whole.clone();
    for (ballot, number) in crowded["valid"].as_array_mut().unwrap().iter_mut().zip(0..) {
        (ballot["ring"], ballot["link_tag"]) = (json!(0), json!(Hash([number; 32])));
    }
    let twin = poll.twin();
    for (parts, words) in [
        (vec![&crowded], "more keys have voted"),
        (vec![&a], "shard 2/2 is missing"),
        (vec![&a, &b, &a], "shard 1 was already given"),
        (
            vec![&a, &part(&poll.election, &received, "2/3")],
            "another number of shards",
        ),
        (
            vec![&a, &part(&poll.election, &received[1..], "2/2")],
            "other ballots",
        ),
        (vec![&a, &part(&twin, &received, "2/2")], "another election"),
        (vec![&edited("/valid", json!([]))], "0 ballots of the 5"),
        (vec![&edited("/valid/0/ring", json!(2))], "does not fit"),
        (vec![&edited("/valid/0/marks", json!("00"))], "does not fit"),
        (vec![&edited("/shard", json!(0))], "out of range"),
        (vec![&edited("/version", json!(2))], "checksum"),
        (vec![&edited("/version", json!(3))], "newer"),
    ] {
        refused(merge(&parts), words);
    }
}

#[test]
fn no_flipped_bit_changes_what_a_part_says() {
    let poll = Poll::open();
    let received = [
        files(&[poll.vote(0, "Ada", 1)]),
        vec![BallotFile::new("junk", "")],
    ]
    .concat();
    let part = Examiner::new(&poll.election).files(&received).unwrap();
    let file = serde_json::to_vec(&part).unwrap();
    assert_eq!(json!(ElectionPart::from_bytes(&file).unwrap()), json!(part));
    for bit in 0..8 * file.len() {
        let mut damaged = file.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        // Hex in upper case says the same.
        if let Ok(read) = ElectionPart::from_bytes(&damaged) {
            assert_eq!(json!(read), json!(part), "bit {bit}");
        }
    }
    let mut downgraded = json!(part);
    downgraded["version"] = json!(1);
    refused(
        ElectionPart::from_bytes(downgraded.to_string().as_bytes()),
        "checksum",
    );
}

#[test]
fn no_box_is_closed_without_a_valid_ballot() {
    let poll = Poll::open();
    let junk = vec![BallotFile::new("notes", "hello"); 7];
    refused(poll.election.close(&junk[..0]), "no valid ballot");
    refused(poll.election.close(&junk), "notes: malformed");
    refused(poll.election.close(&junk), "and 2 more");
    let part = Examiner::new(&poll.election).files(&junk);
    let merged = Closed::merge(&poll.election, [part.map(|part| ("part".into(), part))]);
    assert!(matches!(merged, Err(Error::EmptyBox(_))));
}
