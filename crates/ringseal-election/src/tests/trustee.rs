//! Releases that do not hold, and a trustee who is asked to release what she should not.

use ringseal_core::{Passphrase, Source};

use super::{
    mixing::{Run, act, read},
    organiser::{key_of, with_key},
    *,
};
use crate::{
    Act, Due, kinds,
    trustee::Purpose,
    wire::{PREAMBLE_LEN, read_binary},
};

const SIGNED_LEN: usize = PREAMBLE_LEN + 4 * 32;

/// `release` with its election (0), box (1), trustee (2) or seed (3) replaced, and perhaps signed again.
fn edited(release: &Release, field: usize, new: [u8; 32], signer: Option<&TrusteeKey>) -> Release {
    let text = release.to_bytes().unwrap();
    let mut bytes = read_binary(Source::bytes(&text).unwrap(), kinds::RELEASE)
        .unwrap()
        .to_vec();
    bytes[PREAMBLE_LEN + 32 * field..][..32].copy_from_slice(&new);
    if let Some(signature) = signer.map(|key| key.sign(Purpose::Release, &bytes[..SIGNED_LEN])) {
        bytes.splice(SIGNED_LEN.., signature);
    }
    Release::from_bytes(&bytes).unwrap()
}

#[test]
fn a_release_that_does_not_hold_neither_counts_nor_stops_the_count() {
    let poll = Poll::sealed();
    let (closed, other) = (poll.close(&[poll.vote(0, "Ada", 1)]), poll.close(&[]));
    let [a, b, c] = [0, 1, 2].map(|trustee| poll.release(trustee, &closed));
    let (elsewhere, own) = (poll.release(2, &other), Some(&poll.trustees[2]));
    for (bad, words) in [
        (a.clone(), "\"t0\" was already given"),
        (elsewhere.clone(), "released another box"),
        (
            edited(&elsewhere, 1, closed.digest().0, None),
            "did not sign it",
        ),
        (
            edited(&elsewhere, 1, closed.digest().0, Some(&poll.trustees[0])),
            "did not sign it",
        ),
        (edited(&c, 0, [0; 32], own), "belongs to another election"),
        (
            edited(&c, 2, [0; 32], own),
            "none of the election's trustees",
        ),
        (edited(&c, 3, [0; 32], own), "gave another key"),
    ] {
        refused(poll.releases(&closed, &[&a, &bad]), words);
        let enough = poll.releases(&closed, &[&a, &bad, &b]).unwrap();
        assert!(enough.warnings()[0].detail.contains(words));
        assert_eq!(
            poll.election
                .count(&closed, Some(&enough))
                .unwrap()
                .outcomes()[0]
                .winners(),
            ["Ada"]
        );
    }
    refused(poll.releases(&closed, &[&a]), "1 of the 2 releases");
    refused(poll.election.count(&closed, None), "0 of the 2 releases");
    let received = files(&[poll.vote(0, "Ada", 1)]);
    refused(
        poll.election.count_files(&received),
        "counted from their box",
    );
    let part = Examiner::new(&poll.election).files(&received).unwrap();
    refused(
        Results::merge(&poll.election, [Ok(("part".into(), part))]),
        "counted from their box",
    );
}

#[test]
fn a_damaged_release_is_a_warning_but_a_foreign_box_is_an_error() {
    let (poll, other) = (Poll::sealed(), Poll::sealed());
    let closed = poll.close(&[poll.vote(0, "Ada", 1)]);
    let [a, b] = [0, 1].map(|trustee| poll.release(trustee, &closed).to_bytes().unwrap());
    let read = |ballot_box| {
        let sources = [&a[..], &a[..500], &b[..]].map(Source::bytes);
        let named = sources.map(|source| Ok(("file".into(), source?)));
        Releases::read::<Error>(&poll.election, ballot_box, named)
    };
    let releases = read(&closed).unwrap();
    assert!(releases.unwrap().warnings()[0].detail.contains("cut off"));
    let foreign = other.close(&[other.vote(0, "Ada", 1)]);
    assert!(matches!(
        read(&foreign),
        Err(Error::OtherElection(kinds::BALLOT_BOX))
    ));
}

#[test]
fn a_count_is_refused_only_if_another_box_has_a_threshold_too() {
    let poll = Poll::sealed();
    let [first, second, third] = [0, 1, 2].map(|voter| poll.close(&[poll.vote(voter, "Ada", 1)]));
    let [a, b] = [0, 1].map(|trustee| poll.release(trustee, &first));
    let [b2, c2] = [1, 2].map(|trustee| poll.release(trustee, &second));
    for (counted, other) in [(&first, &second), (&second, &first)] {
        assert!(matches!(
            poll.releases(counted, &[&a, &b, &b2, &c2]),
            Err(Error::TwoBoxes(digest)) if digest == other.digest()
        ));
    }
    // Nobody has a veto: not by repeating a release, forging one, or releasing a third box.
    let forged = edited(&b, 1, second.digest().0, Some(&poll.trustees[2]));
    for more in [&c2, &forged, &poll.release(1, &third)] {
        let releases = poll.releases(&first, &[&a, &b, &c2, more]).unwrap();
        assert_eq!(releases.warnings().len(), 2);
    }
}

#[test]
fn a_trustee_releases_only_a_whole_box_of_an_election_that_has_her_own_key() {
    let (poll, other) = (Poll::sealed(), Poll::sealed());
    let release = |election: &Election, file: &[u8]| {
        let ballot_box = BallotBox::from_bytes(file)?;
        let checked = election.check_box(&ballot_box, &[ballot_box.digest()])?;
        let mut key = poll.trustees[0].store(None)?;
        key.release(&checked, 0, after_the_close()).map(drop)
    };
    let [file, foreign] =
        [&poll, &other].map(|it| box_file(&it.election, &files(&[it.vote(0, "Ada", 1)])));
    refused(
        release(&other.election, &foreign),
        "is not among the election's trustees",
    );
    refused(
        release(&poll.election, &foreign),
        "belongs to another election",
    );
    let mut damaged = file.clone();
    *damaged.last_mut().unwrap() ^= 1;
    refused(release(&poll.election, &damaged), "damaged");

    // With her sealing key and his own signing key, an organiser could sign for any box.
    let (mut trustees, his) = (
        poll.election.trustees().to_vec(),
        key_of(&other.election.trustees()[0], 2),
    );
    trustees[0] = with_key(&trustees[0], 2, |signing| signing.copy_from_slice(&his)).unwrap();
    let rigged = Poll::election(&poll.voters, trustees);
    let ballot = rigged.vote(&poll.voters[0], &rigged.abstention(), Some(1), at(1));
    let file = box_file(&rigged, &files(&[ballot.unwrap()]));
    refused(release(&rigged, &file), "an altered copy");
}

#[test]
fn a_key_comes_back_from_its_file_and_its_release_does_not_hold_its_seed() {
    let longest = TrusteeKey::generate(&"n".repeat(255), &"t".repeat(1024), at(CLOSES)).unwrap();
    let stored = longest.store(Some(&Passphrase::new("right").unwrap()));
    let fullest = crate::trustee::Record {
        election: Hash([1; 32]),
        history: vec![Hash([2; 32]); 15],
        has_released: true,
    };
    let file = stored.unwrap().to_bytes_with(Some(&fullest)).unwrap();
    assert_eq!(
        file.capacity(),
        4096,
        "a buffer that grew would leave a copy"
    );
    let binary = read_binary(Source::bytes(&file).unwrap(), kinds::TRUSTEE_SECRET_KEY).unwrap();
    let longer = StoredTrusteeKey::from_bytes(&[&binary[..], &[0]].concat());
    refused(longer.map(drop), "extra bytes");
    let stored = StoredTrusteeKey::from_bytes(&file).unwrap();
    let unlock = |word| stored.unlock(|| Ok::<_, Error>(Passphrase::new(word)?));
    refused(unlock("wrong"), "wrong passphrase");
    assert_eq!(
        unlock("right").unwrap().public_key().fingerprint(),
        longest.public_key().fingerprint()
    );

    let plain = longest.to_bytes(None).unwrap();
    let binary = read_binary(Source::bytes(&plain).unwrap(), kinds::TRUSTEE_SECRET_KEY).unwrap();
    let (seed, released) = (binary.last_chunk::<32>().unwrap(), longest.sealing_seed(0));
    let verifying = ringseal_scheme::internal::ml_dsa::public_key_65(&released);
    assert!(*seed != *released && verifying != key_of(&longest.public_key(), 2));
}

/// Releases `ballot_box` with a key that is read from `file`, and saves its record there.
fn release_with(file: &mut Vec<u8>, poll: &Poll, ballot_box: &BallotBox) -> Result<Release> {
    let mut key = StoredTrusteeKey::from_bytes(file)?;
    let checked = poll
        .election
        .check_box(ballot_box, &[ballot_box.digest()])?;
    key.release(&checked, 0, after_the_close())?
        .record(|bytes| {
            *file = bytes.into();
            Ok(())
        })
}

#[test]
fn a_padded_empty_or_unannounced_box_is_not_released_and_spends_no_key() {
    let poll = Poll::sealed();
    let mut file = poll.trustees[0].to_bytes(None).unwrap().to_vec();
    let [kept, copy] = [(); 2].map(|()| poll.vote(0, "Ada", 1).to_binary());
    let with =
        |second| BallotBox::from_bytes(&poll.stuffed(&[(0, kept.clone()), (0, second)])).unwrap();
    for padding in [copy, vec![0; kept.len()]] {
        refused(
            release_with(&mut file, &poll, &with(padding)),
            "only 1 of its 2 entries",
        );
    }
    refused(release_with(&mut file, &poll, &poll.close(&[])), "is empty");

    let honest = with(poll.vote(1, "Bo", 1).to_binary());
    let mut key = StoredTrusteeKey::from_bytes(&file).unwrap();
    let full = |_: &[u8]| Err(Error::from(std::io::Error::other("the disk is full")));
    let unannounced = poll.election.check_box(&honest, &[Hash([0; 32])]);
    assert!(matches!(unannounced, Err(Error::BoxNotPinned(_))));
    let checked = poll
        .election
        .check_box(&honest, &[honest.digest()])
        .unwrap();
    for _ in 0..2 {
        refused(
            key.release(&checked, 0, after_the_close())
                .unwrap()
                .record(full),
            "the disk is full",
        );
    }
    release_with(&mut file, &poll, &honest).unwrap();
}

#[test]
fn the_record_holds_in_memory_and_in_a_file_that_is_written_again() {
    let poll = Poll::sealed();
    let [first, second] = [0, 1].map(|voter| poll.close(&[poll.vote(voter, "Ada", 1)]));
    let mut key = poll.trustees[0].store(None).unwrap();
    let mut release = |of: &BallotBox| {
        key.release(
            &poll.election.check_box(of, &[of.digest()])?,
            0,
            after_the_close(),
        )?
        .record(|_| Ok::<_, Error>(()))
    };
    release(&first).unwrap();
    refused(release(&second), "releases no other");

    let unlocked = key.unlock::<Error>(|| panic!("it is plain")).unwrap();
    let mut file = unlocked.to_bytes(None).unwrap().to_vec();
    refused(release_with(&mut file, &poll, &second), "releases no other");
    release_with(&mut file, &poll, &first).unwrap();
}

#[test]
fn a_key_acts_only_after_the_close_and_on_one_history_of_one_election() {
    let run = Run::new(|_| Vec::new());
    let (poll, mut key) = (&run.poll, run.poll.key(0));
    let (closed, early) = (read(&run.boxes[0]), at(CLOSES - 1));
    let checked = poll
        .election
        .check_box(&closed, &[closed.digest()])
        .unwrap();
    refused(
        key.shuffle(&checked, StepOptions::at(early)),
        "voting is open until 1 March 2027, 18:00:00 UTC",
    );
    refused(
        key.check_may(Act::Release, &poll.election, &read(&run.boxes[3]), early),
        "voting is open",
    );
    refused(
        key.check_may(
            Act::Shuffle,
            &poll.election,
            &read(&run.boxes[1]),
            at(CLOSES),
        ),
        "does not shuffle now",
    );

    let mut file = Vec::new();
    let save = |bytes: &[u8]| {
        file = bytes.into();
        Ok::<_, Error>(())
    };
    key.shuffle(&checked, after_the_close())
        .unwrap()
        .record(save)
        .unwrap();
    let mut key = StoredTrusteeKey::from_bytes(&file).unwrap();
    assert_eq!(
        (key.boxes(), key.released_box()),
        (&read(&run.boxes[1]).history()[..], None)
    );
    refused(
        act(
            poll,
            &mut key,
            Act::Shuffle,
            &poll.closed(&run.ballots[1..]),
        ),
        "another history",
    );
    let twin = poll.twin();
    let ballot = twin
        .vote(&poll.voters[0], &twin.abstention(), None, at(1))
        .unwrap();
    let elsewhere = read(&box_file(&twin, &files(&[ballot])));
    refused(
        key.check_may(Act::Shuffle, &twin, &elsewhere, at(CLOSES)),
        "another election",
    );

    act(poll, &mut key, Act::Release, &run.boxes[3]).unwrap();
    // Shuffling again takes nothing out of the record.
    assert!(act(poll, &mut key, Act::Shuffle, &run.boxes[0]).unwrap() == run.boxes[1]);
    assert_eq!(key.released_box(), Some(read(&run.boxes[3]).digest()));
    let other = run.cheat(3, |lists| lists[1].clear());
    refused(
        key.check_may(Act::Release, &poll.election, &read(&other), at(CLOSES)),
        "releases no other",
    );
}

#[test]
fn a_namesakes_key_is_refused_before_the_box_is_verified() {
    let poll = Poll::new(clsag(), 1);
    let closed = poll.close(&[poll.vote(0, "Ada", 1)]);
    let may = |key: &TrusteeKey, passphrase| {
        (key.store(passphrase)?).check_may(Act::Shuffle, &poll.election, &closed, at(CLOSES))
    };
    let locked = Passphrase::new("word").unwrap();
    may(&poll.trustees[0], None).unwrap();
    may(&poll.trustees[0], Some(&locked)).unwrap();
    for (title, closes, passphrase) in [
        ("T", CLOSES, None),
        ("U", CLOSES, Some(&locked)),
        ("T", CLOSES - 1, Some(&locked)),
    ] {
        let namesake = TrusteeKey::generate("t0", title, at(closes)).unwrap();
        refused(may(&namesake, passphrase), "is not among the election's");
    }
}

#[test]
fn a_release_that_cannot_be_read_is_an_error_and_open_ballots_take_none() {
    struct Failing;
    impl std::io::Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("the disk failed"))
        }
    }
    let (election, any_box) = (Poll::open().election, Hash([0; 32]));
    let read =
        |source| Releases::read_for::<Error>(&election, any_box, [Ok(("file".into(), source))]);
    // The source has read its first 64 KiB before it is handed over.
    let mail = format!(
        "From: a@b\nSubject: release\n\n{}",
        "text\n".repeat(1 << 14)
    );
    let failing = ringseal_core::Source::reader(std::io::Read::chain(mail.as_bytes(), Failing));
    refused(read(failing.unwrap()), "the disk failed");
    refused(
        read(ringseal_core::Source::bytes(b"junk").unwrap()),
        "takes no release",
    );
    let stranger = trustee_key("t", None);
    refused(
        stranger.release(&election, any_box),
        "none of the election's trustees",
    );
}

#[test]
fn a_trustee_shuffles_in_her_own_turn_until_she_is_skipped_and_skips_in_anothers() {
    let ann = || String::from("ann");
    let turn = Due::Shuffle { trustee: ann() };
    let skipping = Due::Skip {
        trustee: ann(),
        needed: 1,
        by: Vec::new(),
    };
    let skipped = Due::GiveKeys {
        trustee: ann(),
        needed: 1,
        by: Vec::new(),
    };
    for due in [&turn, &skipping] {
        assert!(matches!(Act::open_to("ann", Some(due)), Act::Shuffle));
        assert!(matches!(Act::open_to("ben", Some(due)), Act::Skip("ann")));
    }
    assert!(matches!(
        Act::open_to("ann", Some(&skipped)),
        Act::Skip("ann")
    ));
    let finished = Due::Release {
        needed: 1,
        by: Vec::new(),
    };
    for due in [Some(&finished), None] {
        assert!(matches!(Act::open_to("ann", due), Act::Release));
    }
}
