//! The rules of a count that the command never reaches, or reaches only with rare files.

use ringseal_core::{
    Error, Form, Kind, Pin, Reason, Ring, Scheme, SchemeError, Scope, SecretKey, SignOptions,
    Signature, Source,
    ballots::{Flaw, Piece, whole},
    extend::{from_parts, keys_of, nameless, proof_of},
    mail::Place,
    tally::*,
};
use ringseal_scheme::internal::Statement;
use serde_json::{Value, json};

const MAIL: &str = "From a@b Mon Mar  1 18:00:00 2027\nFrom: a@b\nSubject: vote\n\n";

/// Two voters, in the ring's own scope.
struct Poll([SecretKey; 2], Ring);

impl Poll {
    fn of(scheme: &str) -> Self {
        let scheme: Scheme = scheme.parse().unwrap();
        let keys = [1, 2].map(|seed| SecretKey::from_seed(scheme, &[seed; 32]));
        let ring = Ring::new(keys.iter().map(|key| ("", key.public_key().unwrap())));
        Self(keys, ring.unwrap())
    }

    fn signature(&self, voter: usize, message: &str) -> Signature {
        let ring = self.1.clone().allow_broken();
        (self.0[voter].sign(&ring, message.as_bytes(), &Scope::ring())).unwrap()
    }

    fn detached(&self, voter: usize, message: &str) -> Vec<u8> {
        self.signature(voter, message)
            .to_bytes(Form::Armor)
            .unwrap()
    }

    fn attached(&self, voter: usize, message: &str) -> Vec<u8> {
        let (scope, options) = (Scope::ring(), SignOptions::default());
        let signature = self.0[voter].sign_attached(&self.1, message.as_bytes(), &scope, options);
        signature.unwrap().to_bytes(Form::Armor).unwrap()
    }

    fn tally(&self) -> Tally<'static> {
        Tally::new(&self.1, &Scope::ring()).unwrap()
    }
}

fn altered(signature: &Signature, scope: Scope, proof: &[u8]) -> Signature {
    let message = signature.message();
    let statement = Statement { scope, message };
    from_parts(
        signature.scheme(),
        signature.ring(),
        statement,
        proof.into(),
    )
}

fn in_key_scope(signature: &Signature) -> Signature {
    altered(signature, Scope::key(), proof_of(signature))
}

fn reasons(count: &Count) -> Vec<Option<Reason>> {
    count.ballots().map(|(finding, _)| finding.reason).collect()
}

fn merged(parts: &[&Value]) -> Result<Count, Error> {
    let read = |part: &&Value| Part::read(Source::bytes(part.to_string().as_bytes())?);
    Part::merge(
        parts.iter().map(|part| Ok(("part".into(), read(part)?))),
        false,
    )
}

/// It has no checksum, so that edits reach the other checks.
fn in_version_one(part: &Value) -> Value {
    let mut part = part.clone();
    part.as_object_mut().unwrap().remove("checksum");
    part["version"] = json!(1);
    part
}

#[test]
fn the_library_itself_refuses_a_broken_scheme_and_a_scope_that_it_lacks() {
    let poll = Poll::of("lapq");
    let (Poll([key, _], ring), signature) = (&poll, poll.signature(0, "yes"));
    let allowed = ring.clone().allow_broken();
    let part = Tally::new(&allowed, &Scope::ring())
        .unwrap()
        .shard(Shard::WHOLE, [] as [Ballot; 0]);
    let part = json!(part.unwrap());
    assert_eq!(part["broken"], true);
    for refusal in [
        ring.verify(b"yes", &signature, &Pin::Any).err(),
        Tally::new(ring, &Scope::ring()).err(),
        merged(&[&part]).err(),
    ] {
        assert!(matches!(refusal, Some(Error::Broken { .. })));
    }
    let claim = key.claim_all_in_scope(&allowed, &signature, "");
    assert!(
        claim
            .unwrap_err()
            .to_string()
            .contains("nothing can be claimed")
    );

    assert!(Tally::new(&allowed, &Scope::key()).is_err());
    assert!(allowed.verify_all(&[], &Pin::To(Scope::key())).is_err());
    let verdict = allowed.verify(b"yes", &in_key_scope(&signature), &Pin::Any);
    assert!(matches!(verdict, Err(Error::Invalid(Reason::OtherScope))));
}

#[test]
fn two_schemes_do_not_compare_and_linking_by_message_needs_one_choice() {
    let verified = ["clsag", "lsag"].map(|scheme| {
        let Poll([key, _], ring) = Poll::of(scheme);
        let signature = key.sign(&ring, b"yes", &Scope::key()).unwrap();
        ring.verify(b"yes", &signature, &Pin::To(Scope::key()))
            .unwrap()
    });
    assert!(matches!(
        verified[0].links_with(&verified[1]),
        Err(Error::NotComparable(_))
    ));
    let tally = Tally::new(&Poll::of("clsag").1, &Scope::message()).unwrap();
    assert!(matches!(
        tally.count([] as [Ballot; 0]),
        Err(Error::Usage(_))
    ));
}

#[test]
fn a_ballot_is_held_to_the_choices_and_the_size_whatever_lies_beside_it() {
    let poll = Poll::of("clsag");
    let beside = |name, message| Ballot::new(name, poll.detached(0, message)).with_message(message);
    let ballots = [
        beside("5", "no"),
        beside("1", "yes"),
        beside("2", "four"),
        Ballot::new("3", poll.attached(1, "yes")).with_message("no"),
        Ballot::new("4", poll.attached(1, "four")),
    ];
    let (large, other) = (Some(Reason::TooLarge), Some(Reason::OtherMessage));
    let count = poll
        .tally()
        .max_ballot_size(3)
        .count(ballots.clone())
        .unwrap();
    assert_eq!(reasons(&count), [None, large, None, large, None]);
    let count = poll
        .tally()
        .choice("y", &b"yes"[..])
        .count(ballots)
        .unwrap();
    assert_eq!(reasons(&count), [None, other, None, other, other]);
    assert_eq!(json!(count)["messages"][0]["file"], "y");

    // Each verdict of a batch must go to its own signature.
    let valid = poll.signature(0, "yes");
    let foreign = in_key_scope(&poll.signature(0, "no"));
    let both = [&foreign, &valid].map(|each| (each.message(), each));
    let verdicts = poll.1.verify_all(&both, &Pin::To(Scope::ring())).unwrap();
    assert!(verdicts[0].is_err() && verdicts[1].is_ok());
}

#[test]
fn a_mailbox_may_be_long_and_a_signature_in_it_may_not() {
    let poll = Poll::of("clsag");
    let honest = poll.signature(0, "yes");
    let most = (192 << 10) + 6 * honest.proof_len();
    let long = altered(&honest, Scope::ring(), &vec![0; most]);
    let mails = [long.to_bytes(Form::Armor).unwrap(), poll.attached(1, "yes")];
    let mailbox = mails.map(|body| [MAIL.as_bytes(), &body, b"\n"].concat());
    let count = poll.tally().count([Ballot::new("inbox", mailbox.concat())]);
    assert_eq!(reasons(&count.unwrap()), [Some(Reason::TooLarge), None]);
}

#[test]
fn what_may_have_been_a_ballot_is_told_from_junk_and_from_a_fault_of_the_machine() {
    let poll = Poll::of("clsag");
    let (signature, key) = (poll.signature(0, "yes"), poll.0[0].public_key().unwrap());
    for (bytes, most, flaw) in [
        (
            signature.to_bytes(Form::Binary),
            20,
            Flaw::Lost(Reason::TooLarge),
        ),
        (
            signature.to_bytes(Form::Json),
            20,
            Flaw::Lost(Reason::TooLarge),
        ),
        (key.to_bytes(Form::Binary), 20, Flaw::OtherKind),
        (key.to_bytes(Form::Armor), 1000, Flaw::OtherKind),
    ] {
        let (file, place) = (&Ballot::new("file", bytes.unwrap()), Place::File);
        let held = Piece { file, place }.read(&[Kind::Signature], most, |_| Ok(()));
        assert_eq!(held.unwrap(), [Err(flaw)]);
    }
    assert!(matches!(Error::Memory.into(), Fault::Machine(_)));
    assert!(matches!(
        Error::TooLarge(Kind::Signature).into(),
        Fault::Ballot(Reason::TooLarge)
    ));
}

#[test]
fn parts_merge_whatever_the_order_of_their_files_and_however_many_ballots_a_file_holds() {
    let poll = Poll::of("clsag");
    let two = [poll.attached(0, "yes"), poll.attached(0, "yes")].concat();
    let mut ballots = [
        Ballot::new("a", two),
        Ballot::new("b", poll.attached(1, "no")),
    ];
    let single = poll.tally().count(ballots.clone()).unwrap();
    let [first, second] = [1, 2].map(|index| {
        ballots.reverse();
        let tally = poll.tally().passing_over(vec!["z".into(), "y".into()]);
        tally
            .shard(Shard::new(index, 2).unwrap(), ballots.clone())
            .unwrap()
    });
    let (new, old) = (json!(first), in_version_one(&json!(second)));
    assert_eq!(
        (&new["passed_over"], &new["broken"]),
        (&json!(["y", "z"]), &Value::Null)
    );
    let in_process = [first, second].map(|part| Ok(("part".into(), part)));
    for count in [
        Part::merge(in_process, false),
        merged(&[&new, &old]),
        merged(&[&old, &new]),
    ] {
        let count = count.unwrap();
        assert!(count.is_merged() && count.messages() == single.messages());
    }
}

#[test]
fn a_threshold_is_refused_if_any_part_found_several_keys_under_one_name() {
    let poll = Poll::of("clsag");
    let [first, mut second] = [1, 2].map(|index| {
        let (tally, shard) = (
            poll.tally().choice("y", &b"yes"[..]),
            Shard::new(index, 2).unwrap(),
        );
        in_version_one(&json!(tally.shard(shard, [] as [Ballot; 0]).unwrap()))
    });
    let has_threshold = |second: &Value| {
        let count = merged(&[&first, second]).unwrap();
        count.with_threshold(1.try_into().unwrap()).is_ok()
    };
    assert!(has_threshold(&second));
    second["several_keys"] = json!(true);
    assert!(!has_threshold(&second));
}

#[test]
fn a_ring_with_a_bad_key_gives_no_count_even_of_an_empty_box() {
    let poll = Poll::of("lattice");
    let (header, key) = (keys_of(&poll.1).header(), poll.0[0].public_key().unwrap());
    let keys = [&vec![0; header.key_len()], key.as_raw()].concat();
    let keys = ringseal_scheme::internal::Ring::from_sorted(header.scheme, header.parameters, keys);
    let tally = Tally::new(&nameless(keys.unwrap()), &Scope::ring());
    let count = tally.unwrap().count([] as [Ballot; 0]);
    assert!(matches!(count, Err(Error::Scheme(SchemeError::BadKey(_)))));
}

#[test]
fn a_part_that_no_shard_could_have_printed_is_refused() {
    let poll = Poll::of("clsag");
    let ballots = [Ballot::new("a", poll.detached(0, "yes"))];
    let tally = poll
        .tally()
        .choice("y", &b"yes"[..])
        .choice("n", &b"no"[..]);
    let part = in_version_one(&json!(tally.shard(Shard::WHOLE, ballots).unwrap()));
    let edited = |pointer, value| {
        let mut part = part.clone();
        *part.pointer_mut(pointer).unwrap() = value;
        part
    };
    for (pointer, value) in [
        ("/type", json!("other")),
        ("/tally/link_by", json!("scope")),
        ("/ballots/0/message", json!("00".repeat(32))),
        ("/ballots/0/link_tag", Value::Null),
        ("/tally/max_ballot_size", json!(-1.0)),
    ] {
        assert!(merged(&[&edited(pointer, value)]).is_err(), "{pointer}");
    }
    assert_eq!(whole::<_, u32>(json!(0.0)).unwrap(), 0);
    // A large part is parsed as it arrives.
    for part in [
        edited("/version", json!(0)),
        edited("/type", json!("other")),
    ] {
        let large = format!("{part}{}", " ".repeat(1 << 16));
        assert!(Part::read(Source::bytes(large.as_bytes()).unwrap()).is_err());
    }

    let loose = edited("/tally/link_by", json!("message"));
    let warnings = [&part, &loose].map(|part| merged(&[part]).unwrap().warnings().count());
    assert_eq!(warnings, [0, 1]);
}

#[cfg(all(unix, feature = "folders"))]
mod folders {
    use std::{fs, os::unix::fs::symlink};

    use ringseal_core::{FileName, ballots::list_folders};

    use super::*;

    #[test]
    fn no_neighbour_hides_a_ballot_or_makes_one() {
        let (poll, root) = (Poll::of("clsag"), tempfile::tempdir().unwrap());
        let (alone, whole) = (&poll.detached(0, "yes")[..], &poll.attached(0, "yes")[..]);
        let (cut, junk) = (&alone[..100], &b"junk"[..]);
        // A folder's path may have 512 bytes.
        let deep = format!("{0}/{0}/", "x".repeat(250));
        for (name, content) in [
            ("Thumbs.db", &b"yes"[..]),
            ("Thumbs.db.sig", alone),
            ("a", whole),
            ("a.sig", junk),
            ("b.asc", alone),
            ("c.asc", alone),
            ("c.asc.sig", junk),
            ("d", junk),
            ("d.txt", whole),
            ("desktop.ini", junk),
            ("e.asc", alone),
            ("f", cut),
            ("f.sig", alone),
            ("g.sig", cut),
            ("g.sig.sig", alone),
            ("h", b"From me"),
            ("h.sig", &poll.detached(1, "From me")),
            (&format!("{deep}ten-letter/i"), whole),
            (&format!("{deep}twelve-letts/j"), whole),
            (&format!("{deep}twelve-letts.sig"), alone),
            ("é/k", b"yes"),
            ("é/k.asc", alone),
        ] {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        symlink("a", root.path().join("e")).unwrap();

        let folders = list_folders(&[root.path().into()], true).unwrap();
        let short = |name: &str| name.rsplit('/').next().unwrap().to_owned();
        let outcome = |tally: Tally| {
            let listing = tally.list(&folders).unwrap();
            let passed_over = listing
                .passed_over
                .iter()
                .map(|file| short(FileName::new(file.path()).as_str()));
            let passed_over: Vec<_> = passed_over.collect();
            let count = tally.count(listing.ballots).unwrap();
            let rows = count.ballots().map(|(it, _)| {
                let reason = json!(it.reason);
                format!(
                    "{} {}",
                    short(it.file.as_str()),
                    reason.as_str().unwrap_or("valid")
                )
            });
            (rows.collect::<Vec<_>>().join(", "), passed_over.join(" "))
        };
        assert_eq!(
            outcome(poll.tally()).0,
            "Thumbs.db.sig no-message, a malformed, a valid, b.asc no-message, c.asc malformed, \
             d no-signature, d.txt valid, e not-a-file, e.asc no-message, f other-message, \
             g.sig malformed, g.sig other-message, h valid, i valid, twelve-letts too-deep, \
             twelve-letts.sig no-message, k.asc valid"
        );
        let (rows, passed_over) = outcome(poll.tally().choice("y", &b"yes"[..]));
        assert_eq!(
            rows,
            "Thumbs.db.sig valid, a valid, a.sig malformed, b.asc valid, c.asc valid, \
             c.asc.sig malformed, d.txt valid, e.asc valid, f.sig valid, g.sig malformed, \
             g.sig.sig valid, h.sig other-message, i valid, twelve-letts too-deep, \
             twelve-letts.sig valid, k.asc valid"
        );
        assert_eq!(passed_over, "d e k");
    }

    #[test]
    fn to_name_a_file_is_to_name_only_it_and_its_pair() {
        let root = tempfile::tempdir().unwrap();
        let path = |name| root.path().join(name);
        let binary = Poll::of("clsag")
            .signature(0, "yes")
            .to_bytes(Form::Binary)
            .unwrap();
        for (name, content) in [
            ("a", &binary[..]),
            ("a.sig", b""),
            ("b.sig", b""),
            ("c.sig", b""),
        ] {
            fs::write(path(name), content).unwrap();
        }
        fs::create_dir(path("b")).unwrap();
        symlink("a", path("c")).unwrap();
        let list = |names: &[_], paired| {
            let paths: Vec<_> = names.iter().copied().map(path).collect();
            list_folders(&paths, paired).unwrap()
        };
        for (name, paired, files) in [("a.sig", true, 2), ("a.sig", false, 1), ("b.sig", true, 1)] {
            assert_eq!(list(&[name], paired).paths().count(), files);
        }
        for name in ["c", "c.sig"] {
            let listed = list(&[name], true);
            let refusal = listed.ballots()[0].signature().err();
            assert!(matches!(refusal, Some(Fault::Ballot(Reason::NotAFile))));
        }
        for (names, kind, is_found) in [
            (["", "a"], Kind::Signature, true),
            (["a", ""], Kind::Signature, true),
            (["", "a"], Kind::Claim, false),
            (["a.sig", ""], Kind::Signature, false),
            (["", ""], Kind::Signature, false),
        ] {
            assert_eq!(
                list(&names, false).named_box(kind).unwrap().is_some(),
                is_found
            );
        }
    }
}
