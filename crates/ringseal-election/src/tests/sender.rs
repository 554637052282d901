//! A voter who cheats in an election that is shuffled can lose her own vote, and change no other.

use ringseal_core::extend::seed_of;
use zeroize::Zeroizing;

use super::{mixing::*, *};
use crate::sealing::ENVELOPE_LEN;

#[test]
fn the_clock_is_the_revision_and_nothing_cancels() {
    let poll = Poll::shuffled();
    let (election, key, blank) = (&poll.election, &poll.voters[0], poll.election.abstention());
    refused(
        election.vote(key, &blank, Some(1), at(1)),
        "takes no revision",
    );
    refused(
        election.vote(key, &blank, None, at(CLOSES)),
        "voting closed on 1 March 2027",
    );
    let last = election.vote(key, &blank, None, at(CLOSES - 1)).unwrap();
    assert_eq!(last.made(), Some(at(CLOSES - 1)));
    let open = Poll::open();
    refused(
        open.election
            .vote(&open.voters[0], &open.election.abstention(), None, at(1)),
        "needs a revision",
    );

    let mut twins = [poll.vote(1, "Ada", 5), poll.vote(1, "Bo", 5)];
    twins.sort_by_key(SignedBallot::receipt);
    // No later ballot of hers could replace one that states a time after the close.
    let late = poll.cheat(2, 1, |ballot| ballot.revision = CLOSES);
    let old = poll.cheat(2, 1, |ballot| ballot.version = Version::One);
    let received = files(&[late, old, twins[1].clone(), twins[0].clone()]);
    let reasons = election
        .close(&received)
        .unwrap()
        .left_out()
        .iter()
        .map(|it| it.reason)
        .collect::<Vec<_>>();
    assert_eq!(reasons, [Rejection::Malformed; 2]);
    let closed = read(&box_file(election, &received));
    assert_eq!(
        twins.each_ref().map(|it| poll.standing(&closed, it)),
        [Standing::Stands, Standing::Superseded]
    );
}

/// A voter must not be able to blame a trustee, or to have her vote depend on whether one is skipped.
#[test]
fn a_packet_opens_for_its_trustee_and_for_any_threshold_of_others_or_for_none() {
    let poll = Poll::shuffled();
    let ballot = poll.vote(0, "Ada", 1);
    let packet = poll.inside(0, &ballot).swap_remove(1);
    let (layer, openers) = (
        poll.layer(&ballot, 2),
        [poll.opener(&[1], 2), poll.opener(&[0, 2], 2)],
    );
    let sigma = layer.secrets(seed_of(&poll.voters[0])).sigma;
    let verdicts = |packet: &[u8]| {
        let [own, others] = openers
            .each_ref()
            .map(|keys| layer.open(keys, packet).is_some());
        [own, others, layer.open_with(&sigma, packet).is_some()]
    };
    assert_eq!(verdicts(&packet), [true; 3]);
    let in_envelopes =
        (0..3).flat_map(|at| [0, 1119, 1151].map(|offset| at * ENVELOPE_LEN + offset));
    for at in in_envelopes.chain([3 * ENVELOPE_LEN, 3 * ENVELOPE_LEN + 32, packet.len() - 1]) {
        let mut changed = packet.clone();
        changed[at] ^= 0x40;
        assert_eq!(verdicts(&changed), [false; 3], "{at}");
    }
    // Nor does it open in another ring's list, another layer or another election.
    let twin = poll.twin();
    for other in [
        poll.election.layer(1, 2, None),
        poll.election.layer(0, 3, None),
        twin.layer(0, 2, None),
    ] {
        assert!(other.open_with(&sigma, &packet).is_none());
    }
    assert!(layer.open(&poll.opener(&[0], 2), &packet).is_none());
}

#[test]
fn junk_and_a_copied_header_cost_only_their_senders_votes() {
    let poll = Poll::shuffled();
    let (election, victim) = (&poll.election, poll.vote(0, "Ada", 1));
    let around = |voter: usize, paper| {
        let packet = election
            .wrap(voter / 3, &poll.voters[voter], 1, paper)
            .unwrap();
        poll.cheat(voter, 1, |ballot| ballot.answers = packet)
    };
    let two_marks = [[1, 1, 0], [0; 3], [0; 3], [0; 3]].concat();
    let spoiled = election.paper(1, &poll.voters[3], &two_marks, SignOptions::default());
    let ballots = [
        // Her later ballot, which never reached the box, under his signature.
        poll.cheat(1, 1, |ballot| {
            ballot.answers = poll.vote(0, "Cy", 2).answers
        }),
        poll.vote(2, "Bo", 1),
        around(3, spoiled.unwrap()),
        around(4, Zeroizing::new(vec![0; election.packet_len(1, 3)])),
        around(5, Zeroizing::new(vec![0; election.packet_len(1, 3)])),
        victim,
    ];
    let file = poll.finish(&poll.closed(&ballots));
    let results = poll.result(&file).unwrap();
    assert_eq!(totals(&results), ([2, 0, 1, 3], [1, 1, 0]));
    assert_eq!(results.absent(), 0);
    assert_eq!(
        results.warnings()[0].detail,
        "3 papers are missing after the shuffles"
    );
    let followed = [0, 1, 4].map(|voter| poll.follow(&file, voter).unwrap());
    assert!(followed.iter().all(|it| it.complaint().is_none()));
    assert_eq!(
        followed.map(|it| it.standing()),
        [Standing::Counts, Standing::Spoiled, Standing::Spoiled]
    );
}

#[test]
fn no_trustee_shuffles_a_box_with_a_forged_ballot_and_no_count_takes_one() {
    let poll = Poll::new(clsag(), 1);
    let honest = poll.vote(0, "Ada", 1);
    let forged = SignedBallot {
        revision: 2,
        ..honest.clone()
    };
    let stuffed = poll.stuffed(&[(0, honest.to_binary()), (0, forged.to_binary())]);
    refused(
        act(&poll, &mut poll.key(0), Act::Shuffle, &stuffed),
        "only 1 of its 2 entries",
    );
    refused(
        poll.follow(&stuffed, 0),
        "a forged ballot in place of yours",
    );
    // Its list seems too long, but only by what a forged ballot states.
    let paper = poll.inside(0, &honest).swap_remove(1);
    let packets = vec![vec![paper.clone(), vec![255; paper.len()]], Vec::new()];
    refused(
        poll.result(&poll.with_shuffle(&stuffed, &packets)),
        "only 1 of its 2 entries",
    );
}

#[test]
fn shards_of_a_shuffled_box_give_the_count_of_one_run_and_every_check_is_in_one() {
    let poll = Poll::shuffled();
    let before = poll.shuffle(&poll.skip(&poll.closed(&poll.four_ballots()), &[1, 2, 1, 2]));
    let merged = |file: &[u8], shards| {
        let ballot_box = read(file);
        let releases = poll.released(&ballot_box);
        let part = |index| {
            let examiner = Examiner::new(&poll.election).shard(Shard::new(index, shards).unwrap());
            let file =
                serde_json::to_vec(&examiner.ballot_box(&ballot_box, Some(&releases))?).unwrap();
            Ok(("part".into(), ElectionPart::from_bytes(&file)?))
        };
        Results::merge::<Error>(&poll.election, (1..=shards).map(part))
    };
    let file = poll.shuffle(&before);
    let (results, history) = (merged(&file, 3).unwrap(), read(&file).history());
    results.pin_all(&history).unwrap();
    for announced in [&history[..1], &[results.ballot_box(), Hash([0; 32])]] {
        refused(results.pin_all(announced), "not the one given");
    }
    let mut report = json!(results);
    report.as_object_mut().unwrap().remove("merged");
    assert_eq!(report, json!(poll.result(&file).unwrap()));
    let mut packets = poll.list(&file, 3);
    packets[1].push(vec![255; poll.election.packet_len(1, 3)]);
    refused(
        merged(&poll.with_shuffle(&before, &packets), 3),
        "longer than the one before",
    );
}
