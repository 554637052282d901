//! Skipping a trustee who is away, and cheating at it.

use super::{mixing::*, *};
use crate::ballot_box::step::StepKind;

const AS_CAST: ([usize; 4], [u64; 3]) = ([4, 0, 0, 0], [1, 2, 10]);

#[test]
fn any_two_of_three_finish_whichever_is_away() {
    let poll = Poll::shuffled();
    let closed = poll.closed(&poll.four_ballots());
    for (away, present) in [(0, [1, 2]), (1, [2, 0]), (2, [0, 1])] {
        let (mut keys, name, mut file) = (
            [0, 1, 2].map(|at| poll.key(at)),
            format!("t{away}"),
            closed.clone(),
        );
        for turn in 0..3 {
            let acts = match turn == away {
                true => [present, present]
                    .concat()
                    .iter()
                    .map(|by| (*by, Act::Skip(&name)))
                    .collect(),
                false => vec![(turn, Act::Shuffle)],
            };
            for (by, what) in acts {
                file = act(&poll, &mut keys[by], what, &file).unwrap();
            }
        }
        assert_eq!(poll.fate(&file, 0), Standing::Counts);
        refused(
            act(&poll, &mut keys[away], Act::Release, &file),
            "was skipped, and does not release",
        );
        let releases = present.map(|by| {
            Release::from_bytes(&act(&poll, &mut keys[by], Act::Release, &file).unwrap()).unwrap()
        });
        let last = read(&file);
        let others = (0..3).filter(|at| *at != away).map(|at| format!("t{at}"));
        assert_eq!(json!(last.due())["by"], json!(Vec::from_iter(others)));
        let releases = poll.releases(&last, &releases.each_ref()).unwrap();
        let results = poll.election.count(&last, Some(&releases)).unwrap();
        assert_eq!(
            (totals(&results), &json!(results)["skipped"]),
            (AS_CAST, &json!([name]))
        );
    }
}

#[test]
fn a_threshold_must_shuffle_and_nobody_who_was_skipped_helps_to_skip() {
    let poll = Poll::new(clsag(), 5);
    let file = poll.skip(&poll.closed(&[poll.vote(0, "Ada", 1)]), &[1, 2, 3, 4, 3, 1]);
    refused(
        act(&poll, &mut poll.key(0), Act::Skip("t1"), &file),
        "\"t0\" was skipped",
    );
    let file = poll.skip(&file, &[2, 3, 4, 2, 3, 4]);
    refused(
        act(&poll, &mut poll.key(3), Act::Skip("t2"), &file),
        "3 of the 5 must shuffle",
    );
    assert_eq!(
        totals(&poll.result(&poll.finish(&file)).unwrap()).1,
        [1, 0, 0]
    );

    // Where all are needed, a layer has no envelope but its own trustee's.
    let poll = Poll::new(clsag(), 2);
    let ballot = poll.vote(0, "Bo", 1);
    assert_eq!(poll.layer(&ballot, 1).len(), 1152 + 32 + 96);
    let closed = poll.closed(&[ballot]);
    refused(
        act(&poll, &mut poll.key(1), Act::Skip("t0"), &closed),
        "cannot be skipped",
    );
    assert_eq!(
        totals(&poll.result(&poll.finish(&closed)).unwrap()).1,
        [0, 1, 0]
    );
}

#[test]
fn the_parts_join_in_any_order_and_the_first_round_gives_nothing_away() {
    let poll = Poll::shuffled();
    let closed = poll.closed(&[poll.vote(0, "Ada", 1)]);
    let begun = poll.skip(&closed, &[2]);
    let agreed = poll.skip(&begun, &[1]);
    assert!(agreed == poll.skip(&closed, &[1, 2]));
    assert!(read(&begun).digest() == read(&closed).digest() && read(&agreed).history().len() == 2);
    assert_eq!(
        json!(read(&begun).due()),
        json!({"step": "skip", "trustee": "t0", "needed": 1, "by": ["t1"]})
    );
    let holds = |file: &[u8], number| {
        file.windows(32)
            .any(|it| *it == *poll.trustees[2].sealing_seed(number))
    };
    let given = poll.skip(&agreed, &[2]);
    assert!((0..8).all(|number| !holds(&agreed, number) && holds(&given, number) == (number == 1)));

    for (by, what, file, words) in [
        (2, Act::Skip("t0"), &begun, "has signed this step already"),
        (0, Act::Skip("t0"), &begun, "cannot skip herself"),
        (2, Act::Skip("t1"), &closed, "only when it is her turn"),
        (2, Act::Skip("t9"), &closed, "is no trustee"),
        (0, Act::Shuffle, &agreed, "not due"),
    ] {
        refused(act(&poll, &mut poll.key(by), what, file), words);
    }
    // Until the first round is complete, she may still come back.
    assert!(poll.shuffle(&begun) == poll.shuffle(&closed));
}

#[test]
fn a_key_follows_the_shuffle_or_the_skip_and_never_both() {
    let poll = Poll::shuffled();
    let closed = poll.closed(&[poll.vote(0, "Ada", 1)]);
    let (shuffled, agreed) = (poll.shuffle(&closed), poll.skip(&closed, &[1, 2]));

    // She signed the first round, but the shuffle was announced first.
    let mut key = poll.key(1);
    act(&poll, &mut key, Act::Skip("t0"), &poll.skip(&closed, &[2])).unwrap();
    act(&poll, &mut key, Act::Shuffle, &shuffled).unwrap();
    for file in [&agreed, &closed] {
        refused(
            act(&poll, &mut key, Act::Skip("t0"), file),
            "another history",
        );
    }
    let mut key = poll.key(1);
    act(&poll, &mut key, Act::Skip("t0"), &agreed).unwrap();
    refused(
        act(&poll, &mut key, Act::Shuffle, &shuffled),
        "another history",
    );
}

#[test]
fn no_cheater_gets_a_key_or_changes_a_list_by_forging_a_skip() {
    let poll = Poll::shuffled();
    let ballots = poll.four_ballots();
    let closed = poll.closed(&ballots);
    let agreed = poll.skip(&closed, &[1, 2]);
    let honest = poll.list(&poll.skip(&agreed, &[1, 2]), 1);
    let (by, giving) = (Forged::by, Forged::giving);
    let round_one = |parts: &[Forged]| poll.with_step(&closed, StepKind::Skip, None, parts);
    let round_two = |packets: &Packets, parts: &[Forged]| {
        poll.with_step(&agreed, StepKind::Keys, Some(packets), parts)
    };
    let with_keys = |packets: &Packets| round_two(packets, &[giving(1, 1), giving(2, 1)]);
    let (mut fewer, mut unsorted) = (honest.clone(), honest.clone());
    replace(&mut fewer[0], &poll.inside(0, &ballots[0])[1], None);
    unsorted[0].reverse();
    let begun = round_one(&[by(2)]);
    for (file, words) in [
        (
            round_one(&[Forged { signer: 2, ..by(1) }, by(2)]),
            "\"t1\" did not sign",
        ),
        (
            round_one(&[Forged { signer: 1, ..by(2) }]),
            "\"t2\" did not sign",
        ),
        (round_one(&[by(2), by(2)]), "has signed this step already"),
        (round_one(&[by(2), by(1)]), "out of order"),
        (round_one(&[by(0), by(2)]), "cannot skip herself"),
        (
            round_one(&[Forged { stated: 3, ..by(2) }]),
            "names no trustee",
        ),
        (
            poll.with_step(&closed, StepKind::Keys, None, &[giving(2, 1)]),
            "not due",
        ),
        (
            poll.with_step(&begun, StepKind::Keys, None, &[giving(2, 1)]),
            "the round before it is not complete: 1 more trustee (of \"t1\") must sign",
        ),
        ([&begun[..], &[0]].concat(), "extra bytes"),
        (
            poll.with_step(&agreed, StepKind::Keys, None, &[giving(2, 2)]),
            "\"t2\" gave another key",
        ),
        (
            round_two(&honest, &[giving(0, 1), giving(2, 1)]),
            "\"t0\" was skipped",
        ),
        (with_keys(&fewer), "does not follow from its keys"),
        (
            with_keys(&unsorted),
            "the box was edited: the skip of trustee \"t0\" has a list that is not sorted",
        ),
    ] {
        refused(act(&poll, &mut poll.key(1), Act::Skip("t0"), &file), words);
    }
    refused(
        poll.follow(&with_keys(&fewer), 0),
        "does not follow from its keys",
    );
    assert_eq!(
        totals(&poll.result(&poll.finish(&with_keys(&honest))).unwrap()),
        AS_CAST
    );
}

#[test]
fn a_box_cannot_lower_its_own_threshold() {
    let poll = Poll::shuffled();
    let mut file = poll.closed(&[poll.vote(0, "Ada", 1)]);
    let digest = read(&file).digest().0;
    let end = file.windows(32).position(|bytes| bytes == digest).unwrap();
    let mut with_threshold = |least| {
        file[42] = least;
        let digest = Version::Two.hash("box", &[&file[10..end]]);
        file[end..][..32].copy_from_slice(&digest.0);
        poll.may_release(&file, 0, &[])
    };
    refused(with_threshold(1), "misstates its election's trustees");
    refused(with_threshold(4), "out of range");
}
