//! What someone can join who has all the mail, every published file and some trustees' keys.

use std::collections::{BTreeSet, HashSet};

use ringseal_core::extend::seed_of;

use super::{mixing::*, *};

/// Two values are alike if they share this many bytes in a row. Orders that shared a mask would.
const ALIKE: usize = 8;

/// A ballot, a packet or a paper, with everything that was got out of it.
struct Item {
    /// Its list, where a ballot is in list 0.
    number: usize,
    values: Vec<Vec<u8>>,
}

/// How many papers have a chain of alike values to some ballot, for someone who has all keys of the
/// `cheaters`. Every key that the box or the releases give away is hers too.
fn joined(poll: &Poll, mail: &[SignedBallot], file: &[u8], cheaters: &[usize]) -> usize {
    let (ballot_box, last) = (read(file), poll.trustees.len());
    let steps = &ballot_box.steps.as_ref().unwrap().done;
    let mut openers = vec![poll.opener(&[0, 1], 0)];
    for number in 1..=last {
        let given = steps
            .iter()
            .filter(|step| step.layer == number)
            .flat_map(|step| step.keys());
        let known: BTreeSet<_> = given
            .map(|(at, _)| at)
            .chain(cheaters.iter().copied())
            .collect();
        let (own, others): (Vec<_>, Vec<_>) = known.into_iter().partition(|at| at + 1 == number);
        openers.extend(
            [own, others]
                .iter()
                .filter(|it| !it.is_empty())
                .map(|it| poll.opener(it, number)),
        );
    }

    let mut items = Vec::new();
    let mut add = |number: usize, ring, tag, packet: &[u8], whole: Vec<u8>| {
        let mut values = vec![whole];
        if number < last {
            let layer = poll.election.layer(ring, number + 1, tag);
            for opened in openers.iter().filter_map(|keys| layer.open(keys, packet)) {
                let unmasked = mail
                    .iter()
                    .map(|ballot| opened.order.wrapping_sub(ballot.revision.into()));
                values.extend(
                    unmasked
                        .chain([opened.order])
                        .map(|it| it.to_le_bytes().into()),
                );
                values.push(opened.content.to_vec());
            }
        }
        items.push(Item { number, values });
    };
    for ballot in mail {
        add(
            0,
            ballot.ring,
            Some(ballot.tag),
            &ballot.answers,
            ballot.to_binary(),
        );
    }
    for number in 1..=last {
        for (ring, list) in poll.list(file, number).into_iter().enumerate() {
            list.into_iter()
                .for_each(|packet| add(number, ring, None, &packet, packet.clone()));
        }
    }

    // Each item comes after those that it may follow from, and a second pass goes the other way.
    let mut reached = HashSet::new();
    let mut is_reached = vec![false; items.len()];
    for at in (0..items.len())
        .chain((0..items.len()).rev())
        .chain(0..items.len())
    {
        let pieces = || {
            items[at]
                .values
                .iter()
                .flat_map(|value| value.windows(ALIKE))
        };
        if !is_reached[at]
            && (items[at].number == 0 || pieces().step_by(4).any(|it| reached.contains(it)))
        {
            is_reached[at] = true;
            reached.extend(pieces());
        }
    }
    let papers = items.iter().zip(is_reached);
    papers
        .filter(|(item, is_reached)| item.number == last && *is_reached)
        .count()
}

#[test]
fn with_all_the_mail_and_one_trustee_of_three_nothing_joins_a_ballot_to_a_paper() {
    let poll = Poll::shuffled();
    let mail = [
        poll.vote(0, "Cy", 7),
        poll.vote(0, "Ada", 1 << 31),
        poll.vote(1, "Bo", 9),
    ];
    let closed = poll.closed(&mail);
    let file = poll.finish(&closed);
    for cheater in 0..3 {
        assert_eq!(joined(&poll, &mail, &file, &[cheater]), 0, "{cheater}");
    }
    // With the first layer off in public, the one honest shuffle still hides them from the last trustee.
    let skipped = poll.finish(&poll.skip(&closed, &[1, 2, 1, 2]));
    assert_eq!(joined(&poll, &mail, &skipped, &[2]), 0);
    // The search does find them with a threshold of keys.
    assert_eq!(joined(&poll, &mail, &file, &[0, 2]), 2);

    // Nor does what she shows of her own check name her paper.
    let (followed, paper) = (
        poll.follow(&file, 0).unwrap(),
        poll.inside(0, &mail[1]).pop().unwrap(),
    );
    let tag = crate::vote::paper::Paper::split(&poll.election, &paper)
        .tag
        .to_string();
    assert!(!format!("{followed} {followed:?} {}", json!(followed)).contains(&tag[..8]));
}

/// A voter whose layers gave her away would still be counted, so this looks from inside.
#[test]
fn a_voters_headers_never_change_and_no_two_layers_share_a_secret() {
    let (poll, mut secrets) = (Poll::shuffled(), Vec::new());
    let twin = poll.twin();
    let [early, late] = [("Ada", 5), ("Bo", 8)].map(|(chair, time)| poll.vote(0, chair, time));
    let inside = [&early, &late].map(|ballot| poll.inside(0, ballot));
    for number in 1..=3 {
        let (layer, opener) = (
            poll.layer(&early, number),
            poll.opener(&[number - 1], number),
        );
        let [one, other] = inside.each_ref().map(|packets| &packets[number - 1]);
        assert_eq!(
            (layer.header_of(one), one.len()),
            (layer.header_of(other), other.len())
        );
        let [one, other] = [one, other].map(|packet| layer.open(&opener, packet).unwrap().order);
        assert!(other - one == 3 && one > u64::MAX.into());

        let layers = [
            layer,
            poll.election.layer(1, number, None),
            twin.layer(0, number, None),
        ];
        for (layer, voter) in layers.into_iter().zip([0; 3]).chain([(layer, 1)]) {
            let own = layer.secrets(seed_of(&poll.voters[voter]));
            let signer = layer.wrap(&own, 1, &[])[3 * 1152..][..32].to_vec();
            secrets.extend([
                own.sigma.to_vec(),
                own.revision_in(0).to_le_bytes().into(),
                signer,
            ]);
        }
    }
    secrets.extend((0..8).map(|number| poll.trustees[0].sealing_seed(number).to_vec()));
    let distinct: BTreeSet<_> = secrets.iter().map(|secret| &secret[..8]).collect();
    assert_eq!(distinct.len(), secrets.len());
}
