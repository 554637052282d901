//! A trustee who cheats in her shuffle, at every place.

use ringseal_core::extend::seed_of;

use super::{mixing::*, *};
use crate::ballot_box::step::StepKind;

#[test]
fn an_honest_run_counts_each_voters_latest_ballot_and_gives_the_same_file_again() {
    let Run {
        poll,
        ballots,
        boxes,
    } = Run::new(|poll| vec![poll.vote(0, "Cy", 999)]);
    assert!(poll.shuffle(&boxes[1]) == boxes[2] && boxes[3].starts_with(&boxes[2]));
    let fates = boxes.iter().map(|file| poll.fate(file, 0));
    assert!(fates.eq([
        Standing::Stands,
        Standing::Stands,
        Standing::Stands,
        Standing::Counts
    ]));
    let followed = poll.follow(&boxes[3], 0).unwrap();
    assert_eq!(
        (followed.made(), followed.receipt()),
        (Some(at(1000)), Some(ballots[0].receipt()))
    );
    assert!(
        followed
            .to_string()
            .starts_with("your ballot of 1 January 1970, 00:00:01 UTC counts")
    );
    assert_eq!(poll.fate(&boxes[3], 4), Standing::Missing);

    let halfway = read(&boxes[1]);
    let checked = poll.election.check_box(&halfway, &[halfway.digest()]);
    assert_eq!(checked.unwrap().missing(), 0);

    let last = read(&boxes[3]);
    assert_eq!(poll.standing(&last, &ballots[4]), Standing::Superseded);
    let of_another = poll.released(&read(&boxes[2]));
    refused(
        poll.election.count(&last, Some(&of_another)),
        "for another box",
    );
    let report = poll.count(&last);
    assert_eq!(figures(&report), ([4, 1, 0, 0, 0], [1, 2, 10]));
    assert_eq!(
        (&report["missing"], &report["absent"]),
        (&json!(0), &json!(2))
    );
    for unfinished in &boxes[..3] {
        refused(poll.result(unfinished), "the shuffles are not complete");
        refused(
            act(&poll, &mut poll.key(0), Act::Release, unfinished),
            "not complete",
        );
    }
}

#[test]
fn a_list_that_breaks_a_rule_is_refused_by_everyone_with_her_name() {
    type Edit = fn(&mut Packets);
    let run = Run::new(|_| Vec::new());
    let cheats: [(Edit, &str); 6] = [
        (|lists| lists[0].swap(0, 2), "a list that is not sorted"),
        (
            |lists| lists[0][1] = lists[0][0].clone(),
            "a list that is not sorted, or repeats",
        ),
        (
            |lists| {
                let len = lists[1][0].len();
                lists[1].push(vec![255; len])
            },
            "a list that is longer",
        ),
        (
            |lists| lists[1][0].push(0),
            "lists of the wrong number or packets of the wrong length",
        ),
        (|lists| drop(lists.pop()), "lists of the wrong number"),
        (|lists| lists.push(Vec::new()), "lists of the wrong number"),
    ];
    for (number, (edit, fault)) in (1..=3).flat_map(|number| cheats.map(|it| (number, it))) {
        let mut packets = run.list(number);
        edit(&mut packets);
        let file = run.poll.with_shuffle(&run.boxes[number - 1], &packets);
        let words = format!(
            "trustee \"t{}\" has cheated: her shuffle has {fault}",
            number - 1
        );
        refused(run.poll.may_release(&file, 0, &[]), &words);
        refused(run.poll.follow(&file, 0), &words);
        if number == 3 {
            refused(run.poll.result(&file), &words);
            refused(run.poll.follow(&file, 5), &words);
        }
    }
}

#[test]
fn a_paper_that_is_dropped_swapped_or_copied_over_is_missed_and_its_voter_can_prove_it() {
    let run = Run::new(|_| Vec::new());
    let (poll, hers) = (&run.poll, run.poll.inside(0, &run.ballots[0]));
    for (number, kind) in (1..=3).flat_map(|number| (0..3).map(move |kind| (number, kind))) {
        let mut swapped = hers[number].clone();
        *swapped.last_mut().unwrap() ^= 1;
        // Nothing, her own header with another body, or a packet from the other ring.
        let other = [None, Some(swapped), run.list(number)[1].pop()];
        let file = run.cheat(number, |lists| {
            replace(&mut lists[0], &hers[number], other[kind].as_deref())
        });
        let complaint = poll
            .follow(&file, 0)
            .unwrap()
            .complaint()
            .unwrap()
            .to_bytes()
            .unwrap();
        let (complaint, file) = (
            Complaint::from_bytes(&complaint).unwrap(),
            poll.finish(&file),
        );

        let followed = poll.follow(&file, 0).unwrap();
        assert!(followed.standing() == Standing::Lost && !followed.stands());
        let name = format!("t{}", number - 1);
        refused(
            poll.may_release(&file, 1, &[&complaint]),
            &format!("trustee \"{name}\" lost a voter's paper"),
        );
        let mut results = poll.result(&file).unwrap();
        results.hear(&read(&file), &complaint).unwrap();
        assert_eq!(totals(&results), ([3, 0, 0, 1], [0, 2, 10]));
        assert_eq!(json!(results)["lost_by"], json!([name]));
        assert!(
            results
                .to_string()
                .starts_with("Careful: a complaint proves")
        );
    }
}

#[test]
fn a_release_needs_the_exact_number_missing_and_never_opens_a_thinned_ring() {
    let run = Run::new(|_| Vec::new());
    let (poll, keep) = (&run.poll, |kept| {
        run.cheat(3, |lists| lists[0].truncate(kept))
    });
    let file = keep(2);
    refused(
        act(poll, &mut poll.key(0), Act::Release, &file),
        "1 paper is missing",
    );
    refused(poll.may_release(&file, 2, &[]), "1 paper is missing");
    poll.may_release(&file, 1, &[]).unwrap();
    refused(
        poll.may_release(&run.boxes[3], 1, &[]),
        "no paper is missing",
    );
    refused(
        poll.may_release(&keep(1), 2, &[]),
        "ring 1 has 1 valid paper for its 3 ballots",
    );
    // She may have kept one of them for herself, to open with the releases.
    refused(
        poll.may_release(&keep(0), 3, &[]),
        "ring 1 has 0 valid papers",
    );
    // A ring's only voter must not stop the count by sending junk.
    let lone = run.cheat(3, |lists| lists[1].clear());
    poll.may_release(&lone, 1, &[]).unwrap();
}

#[test]
fn a_complaint_against_an_honest_trustee_is_false() {
    let run = Run::new(|_| Vec::new());
    let (poll, hers) = (&run.poll, run.poll.inside(0, &run.ballots[0]));
    let lost = poll.finish(&run.cheat(2, |lists| replace(&mut lists[0], &hers[2], None)));
    let complaint = poll.follow(&lost, 0).unwrap().complaint().unwrap().clone();
    poll.may_release(&run.boxes[3], 0, &[&complaint]).unwrap();
    let edits: [fn(&mut Complaint); 7] = [
        |it| it.sigma[0] ^= 1,
        |it| it.header.0[0] ^= 1,
        |it| it.layer = 0,
        |it| it.layer = 3,
        |it| it.layer = 4,
        |it| it.ring = 1,
        |it| it.ring = 2,
    ];
    let edited = edits.map(|edit| {
        let mut other = complaint.clone();
        edit(&mut other);
        other
    });
    poll.may_release(&lost, 1, &edited.each_ref()).unwrap();
    let election = Hash([0; 32]);
    let foreign = Complaint {
        election,
        ..complaint.clone()
    };
    refused(poll.may_release(&lost, 1, &[&foreign]), "another election");
    let mut results = poll.result(&run.boxes[3]).unwrap();
    refused(results.hear(&read(&lost), &complaint), "not the one given");
}

#[test]
fn the_first_trustee_can_neither_mark_a_voter_nor_undo_her_vote_with_her_earlier_ballot() {
    let run = Run::new(|poll| vec![poll.vote(0, "Cy", 999)]);
    let poll = &run.poll;
    let [later, other, earlier] =
        [(0, 0), (1, 1), (0, 4)].map(|(voter, at)| poll.inside(voter, &run.ballots[at]));

    let longer = run.cheat(1, |lists| lists[0].push(earlier[1].clone()));
    refused(poll.may_release(&longer, 0, &[]), "a list that is longer");
    let both = poll.finish(&run.cheat(1, |lists| {
        replace(&mut lists[0], &other[1], Some(&earlier[1]))
    }));
    assert_eq!(poll.list(&both, 2)[0].len(), 2);
    assert_eq!(poll.fate(&both, 0), Standing::Counts);
    assert_eq!(
        totals(&poll.result(&both).unwrap()),
        ([3, 1, 0, 1], [1, 1, 10])
    );

    // The number of papers is right, and only the voter sees it.
    let undone = poll.finish(&run.cheat(1, |lists| {
        replace(&mut lists[0], &later[1], Some(&earlier[1]))
    }));
    let followed = poll.follow(&undone, 0).unwrap();
    poll.may_release(&undone, 0, &[]).unwrap();
    refused(
        poll.may_release(&undone, 0, &[followed.complaint().unwrap()]),
        "trustee \"t0\"",
    );

    // With the second trustee's help both come as far as her, and a complaint holds her to the later.
    let both = run.cheat(1, |lists| {
        replace(&mut lists[0], &other[1], Some(&earlier[1]))
    });
    let mut packets = poll.list(&poll.shuffle(&both), 2);
    replace(&mut packets[0], &later[2], Some(&earlier[2]));
    assert_eq!(
        json!(poll.follow(&poll.with_sorted(&both, packets), 0).unwrap())["lost_by"],
        "t1"
    );
}

#[test]
fn a_later_ballot_that_was_kept_out_of_the_box_shows_as_a_replacement() {
    let run = Run::new(|_| Vec::new());
    let (poll, later) = (&run.poll, run.poll.vote(0, "Cy", 61_000));
    let (other, later) = (poll.inside(1, &run.ballots[1]), poll.inside(0, &later));
    let file = poll.finish(&run.cheat(1, |lists| {
        replace(&mut lists[0], &other[1], Some(&later[1]))
    }));
    let followed = poll.follow(&file, 0).unwrap();
    assert!(followed.standing() == Standing::Replaced && followed.complaint().is_none());
    assert!(
        followed.to_string().contains("00:01:01 UTC in place of"),
        "{followed}"
    );
}

#[test]
fn of_the_packets_under_one_header_the_latest_is_taken_wherever_it_lies() {
    let poll = Poll::new(clsag(), 2);
    let ballots = [0, 1, 2].map(|voter| poll.vote(voter, "Ada", 1));
    let closed = poll.closed(&ballots);
    let hers = |revision| poll.inside(0, &poll.vote(0, "Cy", revision));
    for lies_first in [false, true] {
        let mut pairs = (2..).map(|revision| (hers(revision), hers(revision + 1)));
        let (earlier, later) = pairs
            .find(|(earlier, later)| (later[1] < earlier[1]) == lies_first)
            .unwrap();
        let list = vec![
            poll.inside(0, &ballots[0]).swap_remove(1),
            earlier[1].clone(),
            later[1].clone(),
        ];
        let file = poll.with_sorted(&closed, vec![list, Vec::new()]);
        let file = poll.shuffle(&file);
        assert!(poll.list(&file, 2)[0] == later[2..]);
        assert_eq!(poll.fate(&file, 0), Standing::Replaced);
    }
}

#[test]
fn a_voter_is_not_told_that_she_counts_by_a_paper_in_another_ring_or_an_invalid_one() {
    let poll = Poll::new(clsag(), 1);
    let paper = |ballot: &SignedBallot| poll.inside(0, ballot).swap_remove(1);
    let [hers, second, third] = [0, 1, 3].map(|voter| poll.vote(voter, "Ada", 1));
    let closed = poll.closed(&[hers.clone(), second.clone(), third]);
    let moved = poll.with_sorted(&closed, vec![Vec::new(), vec![paper(&hers)]]);
    assert_eq!(poll.fate(&moved, 0), Standing::Lost);

    let mut broken = paper(&poll.vote(0, "Bo", 1));
    *broken.last_mut().unwrap() ^= 1;
    let packet = poll
        .election
        .wrap(0, &poll.voters[0], 1, broken.clone().into());
    let closed = poll.closed(&[poll.cheat(0, 1, |it| it.answers = packet.unwrap()), second]);
    let file = poll.with_sorted(&closed, vec![vec![broken, paper(&hers)], Vec::new()]);
    assert_eq!(poll.fate(&file, 0), Standing::Spoiled);
    // One of the ring's two papers is valid, and half is enough.
    poll.may_release(&file, 1, &[]).unwrap();
}

#[test]
fn two_neighbours_who_cheat_cannot_outbid_a_voters_packet_and_so_escape_blame() {
    let run = Run::new(|_| Vec::new());
    let (poll, layer) = (&run.poll, run.poll.layer(&run.ballots[0], 2));
    let [hers, other] = [0, 1].map(|voter| poll.inside(voter, &run.ballots[voter]));
    // The second trustee learns σ, and the first puts in what she makes with it.
    let (sigma, signer) = (
        layer.secrets(seed_of(&poll.voters[0])).sigma,
        &hers[1][3 * 1152..][..32],
    );
    let outbid = layer.enclose(
        &sigma,
        signer,
        &[&[255; 16], &vec![0; hers[2].len()], &[0; 64]],
    );
    assert_eq!(layer.header_of(&outbid), layer.header_of(&hers[1]));
    let first = run.cheat(1, |lists| replace(&mut lists[0], &other[1], Some(&outbid)));
    let mut packets = poll.list(&poll.shuffle(&first), 2);
    replace(&mut packets[0], &hers[2], Some(&vec![0; hers[2].len()]));
    assert_eq!(
        json!(poll.follow(&poll.with_sorted(&first, packets), 0).unwrap())["lost_by"],
        "t1"
    );
}

#[test]
fn the_last_trustee_can_make_up_no_paper_and_count_none_twice() {
    let run = Run::new(|_| Vec::new());
    let (poll, election) = (&run.poll, &run.poll.election);
    let [hers, other] = [0, 1].map(|voter| poll.inside(voter, &run.ballots[voter]).pop().unwrap());
    let paper = |voter: usize, chair| {
        poll.inside(voter, &poll.vote(voter, chair, 1))
            .pop()
            .unwrap()
    };
    let mut retagged = paper(0, "Cy");
    retagged[election.sealed_len()] ^= 1;
    let mut changed = other.clone();
    changed[0] ^= 1;
    for (forged, expected, fate) in [
        (
            paper(0, "Ada"),
            ([3, 0, 0, 1], [1, 1, 10]),
            Standing::Counts,
        ),
        (
            paper(0, "Cy"),
            ([2, 0, 0, 2], [0, 1, 10]),
            Standing::Conflict,
        ),
        (retagged, ([3, 0, 0, 1], [1, 1, 10]), Standing::Counts),
        (changed, ([3, 0, 0, 1], [1, 1, 10]), Standing::Counts),
        // Her tag on what she did not sign must not cancel her paper.
        (
            [
                &other[..election.sealed_len()],
                &hers[election.sealed_len()..],
            ]
            .concat(),
            ([3, 0, 0, 1], [1, 1, 10]),
            Standing::Counts,
        ),
    ] {
        let file = run.cheat(3, |lists| replace(&mut lists[0], &other, Some(&forged)));
        assert_eq!(
            (totals(&poll.result(&file).unwrap()), poll.fate(&file, 0)),
            (expected, fate)
        );
    }

    // A member with no ballot can lend a paper that fills the gap. The voter still sees her loss.
    let file = run.cheat(3, |lists| lists[1][0] = paper(4, "Ada"));
    let results = poll.result(&file).unwrap();
    assert_eq!(
        (totals(&results), results.absent()),
        (([4, 0, 0, 0], [11, 2, 0]), 2)
    );
    assert_eq!(poll.fate(&file, 3), Standing::Lost);
}

#[test]
fn a_step_is_signed_by_the_trustee_whose_turn_it_is_for_this_very_box() {
    let run = Run::new(|_| Vec::new());
    let (poll, packets) = (&run.poll, run.list(2));
    let step =
        |parts: &[Forged]| poll.with_step(&run.boxes[1], StepKind::Shuffle, Some(&packets), parts);
    let stolen = step(&[Forged {
        signer: 0,
        ..Forged::by(1)
    }]);
    refused(poll.may_release(&stolen, 0, &[]), "\"t1\" did not sign");
    refused(poll.follow(&stolen, 0), "\"t1\" did not sign");
    refused(
        BallotBox::from_bytes(&step(&[Forged::by(2)])),
        "\"t2\" does not shuffle now",
    );
    refused(BallotBox::from_bytes(&step(&[])), "nobody has signed it");
    refused(
        act(poll, &mut poll.key(2), Act::Shuffle, &run.boxes[1]),
        "\"t1\" must shuffle",
    );
    refused(
        act(poll, &mut poll.key(2), Act::Shuffle, &run.boxes[3]),
        "not due",
    );

    // Her signed step, moved behind a box with one more ballot.
    let more = poll.closed(&[run.ballots.clone(), vec![poll.vote(4, "Bo", 1)]].concat());
    let moved = [&more[..], &run.boxes[1][run.boxes[0].len()..]].concat();
    refused(poll.may_release(&moved, 0, &[]), "\"t0\" did not sign");
    // The first trustee closes it again herself. Only the close's own digest shows that.
    let (again, closed) = (read(&poll.shuffle(&more)), read(&run.boxes[0]).digest());
    for announced in [&[again.digest(), closed][..], &again.history()[..1], &[]] {
        refused(
            poll.election.check_box(&again, announced),
            "not the one given",
        );
        refused(
            poll.election.follow(&again, announced, &poll.voters[0]),
            "not the one given",
        );
    }
    poll.election.check_box(&again, &again.history()).unwrap();
}
