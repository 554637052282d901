//! An organiser who cheats is refused by `create`, and again by whoever reads a file that she made by hand.

use ringseal_core::{KeyType, Source};

use super::*;
use crate::{
    kinds,
    wire::{PREAMBLE_LEN, read_binary},
};

/// Where the ML-KEM key, the X25519 key and the ML-DSA key start, from the end of a trustee's key.
const FROM_END: [usize; 3] = [1216 + 1952, 32 + 1952, 1952];

fn binary_of(trustee: &Trustee) -> Vec<u8> {
    let text = trustee.to_bytes().unwrap();
    read_binary(Source::bytes(&text).unwrap(), kinds::TRUSTEE_PUBLIC_KEY)
        .unwrap()
        .to_vec()
}

/// `trustee` with one of her three keys replaced.
pub(super) fn with_key(
    trustee: &Trustee,
    key: usize,
    replace: impl FnOnce(&mut [u8]),
) -> Result<Trustee> {
    let mut bytes = binary_of(trustee);
    let (len, end) = (bytes.len(), FROM_END.get(key + 1).unwrap_or(&0));
    replace(&mut bytes[len - FROM_END[key]..len - end]);
    Trustee::from_bytes(&bytes)
}

pub(super) fn key_of(trustee: &Trustee, key: usize) -> Vec<u8> {
    let mut found = Vec::new();
    with_key(trustee, key, |bytes| found = bytes.into()).unwrap();
    found
}

/// The file with `from` replaced by `to`, and the digest made to fit.
fn forged(election: &Election, changes: &[(&[u8], &[u8])]) -> Result<Election> {
    let mut file = election.to_bytes().unwrap();
    let end = file
        .windows(32)
        .position(|bytes| bytes == election.digest().0)
        .unwrap();
    for (from, to) in changes {
        let at = file
            .windows(from.len())
            .rposition(|bytes| bytes == *from)
            .unwrap();
        file[at..][..to.len()].copy_from_slice(to);
    }
    let digest = Version::of(&file).hash("", &[&file[PREAMBLE_LEN + 4..end]]);
    file[end..][..32].copy_from_slice(&digest.0);
    Election::from_bytes(&file)
}

#[test]
fn a_trustee_cannot_be_repeated_even_in_part_or_in_disguise() {
    let poll = Poll::shuffled();
    let [a, b, c] = poll.election.trustees() else {
        panic!()
    };
    let with = |third: Trustee| {
        create(
            poll.voters.chunks(3).map(ring_of).collect(),
            vec![a.clone(), b.clone(), third],
        )
    };
    refused(
        with(a.clone()),
        "line 4: trustee 3, \"t0\", repeats the key of trustee 1",
    );
    // X25519 ignores the top bit.
    let mut disguised = key_of(b, 1);
    disguised[31] ^= 0x80;
    for (key, borrowed) in [
        (0, key_of(b, 0)),
        (1, key_of(b, 1)),
        (1, disguised),
        (2, key_of(b, 2)),
    ] {
        let words = "repeats the key of trustee 2";
        refused(
            with(with_key(c, key, |own| own.copy_from_slice(&borrowed)).unwrap()),
            words,
        );
        refused(
            forged(&poll.election, &[(&key_of(c, key), &borrowed)]),
            words,
        );
    }
    refused(
        with_key(c, 0, |key| key[..3].fill(0xff)),
        "ML-KEM key is malformed",
    );
    refused(with_key(c, 1, |key| key.fill(0)), "small order");
    let last_years = TrusteeKey::generate("t", "S", at(CLOSES))
        .unwrap()
        .public_key();
    refused(with(last_years), "was made for \"S\", not for \"T\"");

    // Her key to the last layer, which a skip gives away, would also be her key to the answers.
    let first = binary_of(c)[PREAMBLE_LEN + 5 + 6 + 8..][..1184].to_vec();
    let twice = with_key(c, 0, |last| last.copy_from_slice(&first));
    refused(with(twice.unwrap()), "repeats the key of trustee 3");
}

#[test]
fn a_key_cannot_be_in_two_rings() {
    let poll = Poll::open();
    let rings = [ring_of(&poll.voters[..3]), ring_of(&poll.voters[2..5])];
    refused(
        create(rings.to_vec(), Vec::new()),
        "line 3: the key of \"v0\" is in both ring 1 and ring 2",
    );

    let (old, new) = (ring_of(&poll.voters[3..]), &rings[1]);
    let keys_in = |ring| ringseal_core::extend::keys_of(ring).read_keys().unwrap();
    let digests = [old.digest(), new.digest()];
    let changes: [(&[u8], &[u8]); 2] = [
        (digests[0].as_bytes(), digests[1].as_bytes()),
        (&keys_in(&old), &keys_in(new)),
    ];
    refused(
        forged(&poll.election, &changes),
        "one key is in both ring 1 and ring 2",
    );
}

#[test]
fn keys_that_differ_only_where_they_do_not_link_are_one_key() {
    let pair = KeyType::new(clsag(), Some(2)).unwrap();
    let members = [(); 4].map(|()| SecretKey::generate(pair).unwrap().public_key().unwrap());
    let mut file = members[3].to_bytes(ringseal_core::Form::Binary).unwrap();
    file[12..44].copy_from_slice(&members[0].as_raw()[..32]);
    let [a, b, c, _] = members;
    let again = ringseal_core::PublicKey::from_bytes(&file).unwrap();
    let rings =
        [[("a", a), ("b", b)], [("c", c), ("again", again)]].map(|keys| Ring::new(keys).unwrap());
    refused(
        create(rings.to_vec(), Vec::new()),
        "the key of \"again\" is in both",
    );
    let mixed = vec![rings[0].clone(), ring_of(&keys(clsag(), 2))];
    refused(create(mixed, Vec::new()), "all rings need one scheme");
}

#[test]
fn a_key_in_two_rings_cannot_hide_before_keys_that_start_like_it() {
    let honest = keys("compact".parse().unwrap(), 1)[0].public_key().unwrap();
    let ending_in = |last: u8| {
        let mut file = honest.to_bytes(ringseal_core::Form::Binary).unwrap();
        let at = file.windows(32).position(|key| key == honest.as_raw());
        file[at.unwrap() + 31] = last;
        (
            last.to_string(),
            ringseal_core::PublicKey::from_bytes(&file).unwrap(),
        )
    };
    let with = |rings: [[u8; 2]; 2]| {
        let rings = rings.map(|ring| Ring::new(ring.map(ending_in)).unwrap());
        create(rings.into(), Vec::new())
    };
    with([[1, 2], [3, 4]]).unwrap();
    refused(with([[1, 2], [1, 3]]), "is in both ring 1 and ring 2");
}

#[test]
fn terms_that_no_description_gives_are_refused_too() {
    let election = Poll::open().election;
    assert_eq!(election.quorum(), None);
    let with = |edit: fn(&mut Terms)| {
        let mut terms = election.terms.clone();
        edit(&mut terms);
        Election::new(terms, &mut |_, _| None).unwrap()
    };
    assert!(with(|terms| terms.voters.clear()).is_err());
    assert!(with(|terms| terms.questions.clear()).is_err());
    assert!(with(|terms| terms.quorum = Some(6)).is_ok());

    // Version 1 has no motions.
    let old = with(|terms| terms.version = Version::One).ok().unwrap();
    refused(
        forged(&old, &[(b"chair\x01", b"chair\x05")]),
        "unknown method 5",
    );
    // A stream would be read as far as this length.
    let mut file = election.to_bytes().unwrap();
    file[PREAMBLE_LEN..][..4].fill(255);
    refused(Election::from_bytes(&file), "does not match its digest");
    refused(TrusteeKey::generate("", "T", at(CLOSES)), "name is empty");
    refused(TrusteeKey::generate("t", "", at(CLOSES)), "title is empty");
}

#[test]
fn no_byte_of_the_file_can_change_unnoticed() {
    let [open, sealed, shuffled] =
        [Poll::open(), Poll::sealed(), Poll::shuffled()].map(|it| it.election);
    for (election, step) in [(open, 1), (sealed, 37), (shuffled, 397)] {
        let file = election.to_bytes().unwrap();
        for at in (0..file.len()).step_by(step) {
            let mut changed = file.clone();
            changed[at] ^= 1;
            assert!(
                Election::from_bytes(&changed).is_err()
                    && Election::from_bytes(&file[..at]).is_err(),
                "{at}"
            );
        }
        refused(
            Election::from_bytes(&[&file[..], &[0]].concat()),
            "extra bytes",
        );
    }
}

#[test]
fn a_file_that_was_made_again_fails_the_pin_and_must_keep_the_rules() {
    let poll = Poll::sealed();
    let election = &poll.election;
    election.pin(election.digest()).unwrap();
    let ten = [&[3, 0, 0, 0][..], &10u64.to_le_bytes()].concat();
    let weighted = |weight: u64| [&[3, 0, 0, 0][..], &weight.to_le_bytes()].concat();
    let threshold = |least: u8| [&key_of(&election.trustees()[2], 2)[..], &[least]].concat();
    for (from, to) in [
        (b"North".into(), b"South".into()),
        (ten.clone(), weighted(11)),
        (threshold(2), threshold(1)),
    ] {
        let other = forged(election, &[(&from, &to)]).unwrap();
        assert!(matches!(
            other.pin(election.digest()),
            Err(Error::ElectionNotPinned(_))
        ));
    }
    assert!(poll.twin().pin(election.digest()).is_err());
    for (from, to, words) in [
        (b"West".into(), b"EAST".into(), "are ambiguous"),
        // The id is the one that the text's length follows.
        (b"board\x05".into(), b"../..".into(), "an id is"),
        (ten.clone(), weighted(0), "at least 1"),
        (ten.clone(), weighted(u64::MAX), "more than the limit"),
        (threshold(2), threshold(4), "from 1 to 3"),
        (threshold(2), threshold(0), "no threshold"),
    ] {
        refused(forged(election, &[(&from, &to)]), words);
    }
}

#[test]
fn no_voter_votes_on_unsafe_terms_unless_she_accepts_them() {
    let poll = Poll::sealed();
    let threshold = |least: u8| [&key_of(&poll.election.trustees()[2], 2)[..], &[least]].concat();
    for (from, to, words) in [
        (threshold(2), threshold(1), "is no majority"),
        (
            b"\x02\0\0\0t2".into(),
            b"\x02\0\0\0T0".into(),
            "trustees #1 \"t0\" and #3 \"T0\"",
        ),
        (b"North".into(), "\u{415}ast".into(), "options #1"),
        (b"motion\x06".into(), "b\u{43e}ard".into(), "questions #3"),
    ] {
        let election = forged(&poll.election, &[(&from, &to)]).unwrap();
        let (key, blank) = (&poll.voters[0], election.abstention());
        refused(election.vote(key, &blank, Some(1), at(1)), words);
        election
            .accept_terms()
            .vote(key, &blank, Some(1), at(1))
            .unwrap();
    }
}

#[test]
fn no_ring_is_opened_for_an_election_that_its_trustees_rule_out() {
    let text = format!(
        "title = 'T'\nvoters = [{{ ring = 'a' }}]\ntrustees = {{ keys = ['a'], threshold = 1 }}\ncloses = 2027-03-01T18:00:00Z\n{QUESTIONS}"
    );
    let description = Description::from_bytes(text.as_bytes()).unwrap();
    let last_years = TrusteeKey::generate("t", "S", at(CLOSES))
        .unwrap()
        .public_key();
    let created = description.create_with(|_| panic!("a ring was opened"), vec![last_years], at(1));
    refused(created, "was made for \"S\"");
}

#[test]
fn a_shuffled_election_has_a_majority_a_time_and_one_roll_whoever_made_its_file() {
    let poll = Poll::shuffled();
    let election = &poll.election;
    let threshold = |least: u8| [&key_of(&election.trustees()[2], 2)[..], &[least]].concat();
    let closes = |time: u64| [&[2, 0, 0, 0][..], &time.to_le_bytes()].concat();
    for (from, to, words) in [
        (threshold(2), threshold(1), "is no majority"),
        (closes(CLOSES), closes(0), "need a closing time"),
        (
            closes(CLOSES),
            closes(CLOSES + 1),
            "an election that closes at 2027-03-01T18:00:00Z",
        ),
        (
            b"\x02\0\0\0v2".into(),
            b"\x01".into(),
            "one name for each key",
        ),
    ] {
        refused(forged(election, &[(&from, &to)]), words);
    }
    let renamed = forged(election, &[(b"\0v2", b"\0v9")]).unwrap();
    assert!(renamed.pin(election.digest()).is_err());
    for (line, key) in election.roll().unwrap().iter().zip(&poll.voters) {
        assert_eq!(line.fingerprint, key.public_key().unwrap().fingerprint());
    }
    let last = renamed.roll().unwrap().pop().unwrap();
    assert_eq!((last.ring, last.name), (2, Some("v9")));
}

#[test]
fn no_key_from_a_rehearsal_or_a_first_release_is_in_a_new_election() {
    let rings = || keys(clsag(), 4).chunks(2).map(ring_of).collect();
    for (closes, words) in [
        (Some(at(CLOSES - 1)), "that closes at"),
        (None, "has no closing time"),
    ] {
        let old = trustee_key("t", closes);
        refused(create(rings(), vec![old.public_key()]), words);
    }
    let trustee = TrusteeKey::generate("t", "T", at(CLOSES))
        .unwrap()
        .public_key();
    let with = |lines: &str, trustees: &[Trustee], now| {
        let text = format!(
            "title = 'T'\nvoters = [{{ ring = 'a' }}, {{ ring = 'b' }}]\n{lines}\n{QUESTIONS}"
        );
        Description::from_bytes(text.as_bytes())?.create(rings(), trustees.into(), at(now))
    };
    let (sealed, one) = ("trustees = { keys = ['t'], threshold = 1 }", &[trustee][..]);
    let timed = format!("closes = 2027-03-01T19:00:00+01:00\n{sealed}");
    assert_eq!(
        with(&timed, one, CLOSES - 1).unwrap().closes(),
        Some(at(CLOSES))
    );
    refused(
        with(&timed, one, CLOSES),
        "line 3: the closing time has passed",
    );
    refused(
        with(sealed, one, 1),
        "line 3: sealed ballots need a closing time",
    );
    refused(
        with(&format!("ballots = 'open'\n{timed}"), one, 1),
        "line 3: open ballots have no trustees",
    );
    refused(with("", &[], 1), "or write ballots = \"open\"");
    refused(
        with("ballots = 'open'\nmembers = 3", &[], 1),
        "line 4: members counts all",
    );
    refused(
        with("ballots = 'open'\nquorum = 5", &[], 1),
        "line 4: the quorum is more than all 4",
    );
}

#[test]
fn a_lone_trustee_is_spoken_of_in_the_singular() {
    let election = Poll::new(clsag(), 1).election;
    let (shown, secrecy) = (election.to_string(), election.secrecy());
    assert!(shown.contains("until the one trustee releases the box"));
    assert!(secrecy.ends_with("unless trustee \"t0\" cheats."));
}

#[test]
fn a_program_must_give_each_ring_and_trustee_that_the_description_names() {
    let text = format!("title = 'T'\nballots = 'open'\nvoters = [{{ ring = 'a' }}]\n{QUESTIONS}");
    let description = Description::from_bytes(text.as_bytes()).unwrap();
    let ring = ring_of(&keys(clsag(), 2));
    let two_rings = description.create(vec![ring.clone(); 2], Vec::new(), at(1));
    refused(two_rings, "one ring for each");
    let trustee = trustee_key("t", Some(at(CLOSES))).public_key();
    let one_trustee = description.create(vec![ring], vec![trustee], at(1));
    refused(one_trustee, "one trustee for each");
}

#[test]
fn too_much_weight_is_refused_at_its_ring_before_the_next_is_opened() {
    let voters = "{ ring = 'a', weight = 4999999999 },\n{ ring = 'b' },\n{ ring = 'c' }";
    let text = format!("title = 'T'\nballots = 'open'\nvoters = [{voters}]\n{QUESTIONS}");
    let open = |place| {
        assert!(place < 2);
        Ok(ring_of(&keys(clsag(), 2)))
    };
    let description = Description::from_bytes(text.as_bytes()).unwrap();
    let created = description.create_with(open, Vec::new(), at(1));
    refused(created, "line 4: the weights of all voters");
}
