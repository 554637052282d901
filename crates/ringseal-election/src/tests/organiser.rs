//! An organiser who cheats is refused by `create`, and again by whoever reads a file that she made by hand.

use ringseal_core::{KeyType, Source};

use super::*;
use crate::{
    kinds,
    wire::{PREAMBLE_LEN, hash, read_binary},
};

/// Where the ML-KEM key, the X25519 key and the ML-DSA key start, from the end of a trustee's key.
const FROM_END: [usize; 3] = [1216 + 1952, 32 + 1952, 1952];

fn binary_of(trustee: &Trustee) -> Vec<u8> {
    let text = trustee.to_bytes().unwrap();
    read_binary(
        Source::bytes(&text).unwrap(),
        kinds::TRUSTEE_PUBLIC_KEY,
        u64::MAX,
    )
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
    let digest = hash("ringseal-1 election", &file[PREAMBLE_LEN + 4..end]);
    file[end..][..32].copy_from_slice(&digest.0);
    Election::from_bytes(&file)
}

#[test]
fn a_trustee_cannot_be_repeated_even_in_part_or_in_disguise() {
    let poll = Poll::sealed();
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
    let last_years = TrusteeKey::generate("t", "S").unwrap().public_key();
    refused(with(last_years), "was made for \"S\", not for \"T\"");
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
fn no_byte_of_the_file_can_change_unnoticed() {
    let (open, sealed) = (Poll::open().election, Poll::sealed().election);
    for (election, step) in [(open, 1), (sealed, 37)] {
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
        refused(election.vote(key, &blank, 1), words);
        election.accept_terms().vote(key, &blank, 1).unwrap();
    }
}

#[test]
fn no_ring_is_opened_for_an_election_that_its_trustees_rule_out() {
    let text = format!(
        "title = 'T'\nvoters = [{{ ring = 'a' }}]\ntrustees = {{ keys = ['a'], threshold = 1 }}\n{QUESTIONS}"
    );
    let description = Description::from_bytes(text.as_bytes()).unwrap();
    let last_years = TrusteeKey::generate("t", "S").unwrap().public_key();
    let created = description.create_with(|_| panic!("a ring was opened"), vec![last_years]);
    refused(created, "was made for \"S\"");
}
