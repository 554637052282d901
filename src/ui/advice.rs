//! What to do about each of the library's errors. No advice may lead to a second refusal.

use std::io::ErrorKind;

use ringseal_core::{Error, ForeignFile, Kind, Scheme, SchemeError};
use ringseal_election::kinds;

pub fn advice(error: &Error) -> Option<String> {
    let hint = match error.root() {
        Error::NeedsScheme(names) => {
            let flags: Vec<_> = names
                .iter()
                .map(|name| format!("--scheme {name}"))
                .collect();
            let is_classical =
                |name: &&str| name.parse().is_ok_and(|s: Scheme| !s.is_post_quantum());
            let caveat = if names.iter().all(is_classical) {
                ", which is not post-quantum"
            } else {
                ""
            };
            return Some(format!(
                "build a ring of their own with {}{caveat}",
                flags.join(" or ")
            ));
        }
        Error::Skippable { lost, all, .. } => {
            return Some(format!(
                "--skip-unsupported leaves out {lost} of the {all} keys"
            ));
        }
        Error::MostlyEd25519 {
            ed25519,
            ml_dsa,
            all,
        } => {
            return Some(format!(
                "--scheme clsag --skip-unsupported leaves out {} and is not post-quantum, and \
                 --scheme mldsa --skip-unsupported leaves out {}",
                all - ed25519,
                all - ml_dsa
            ));
        }
        Error::WrongKind { found, wanted } => wrong_kind(*found, *wanted),
        Error::NotADocument(Kind::TallyPart) => "parts are for `ringseal tally --merge`",
        Error::NotADocument(Kind::Other(_)) => {
            "an election's files have one form each, and `ringseal inspect` describes them"
        }
        Error::Foreign(ForeignFile::OpenSshSecret) => {
            "only signing takes it: a ring takes its .pub, which `ssh-keygen -y -f KEY` can make again"
        }
        Error::Foreign(ForeignFile::PemSecret) => {
            "only signing takes it: a ring takes what `openssl pkey -in KEY -pubout` prints"
        }
        Error::Foreign(ForeignFile::PuttySecret) => {
            "a ring takes what `puttygen KEY.ppk -L` prints"
        }
        Error::Foreign(ForeignFile::Other(format)) => format.way_out,
        Error::Foreign(_) => {
            "a ring is made of such keys, if they are Ed25519 or ML-DSA: see `ringseal ring build --help`"
        }
        Error::NewerVersion(_) | Error::UnknownScheme(_) => "a newer ringseal may read it",
        Error::WrongPassphrase => "spaces at either end of it count",
        Error::NoKeys(_) => {
            "a directory gives the keys in its files named *.pub, *.keys, *.pem or *.eml, among others"
        }
        Error::DuplicateKey(_) => "remove one of them, or keep the least name with --dedupe",
        Error::CopiedKey(_) => {
            "one may be a copy of that part of the other: keep the key of whoever can sign with it and claim the signature"
        }
        Error::StrayKey => {
            "to let it in, name it as an argument, rename it NAME.pub, unpack an archive, or for a subfolder give --recursive; else move it out"
        }
        Error::SeveralKeys(_) => {
            "keep one key for each person, and give two people two names; or let every key count with --allow-several-keys"
        }
        Error::AmbiguousMember(_) => "`ringseal ring list` shows each member's fingerprint",
        Error::NotComparable(_) => "only signatures made with one scheme and in one scope can link",
        Error::NotPinned(_) => "this is not the ring that --ring-digest names: get that one",
        Error::PreparedNotPinned => {
            "get that ring, or verify from this one's keys with --ring-digest in place of --prepared-digest"
        }
        Error::ClaimsAllInScope(_) => "if you mean to claim them all, add --all-in-scope",
        Error::LowersStrength => "use a key made for the ring alone, or add --lower-strength",
        Error::Broken { .. } => "choose another scheme, or accept this with --allow-broken",
        Error::BadPart(_) => {
            "run every shard once, with the same flags, on the same closed ballot box"
        }
        Error::Scheme(SchemeError::RingSize { members: 0 | 1, .. }) => {
            "a signer hides only among other members"
        }
        Error::Scheme(
            SchemeError::DuplicateKey
            | SchemeError::RingOrder
            | SchemeError::RingDigest
            | SchemeError::RingTruncated,
        ) => "fetch the ring again, or build it again from the keys",
        Error::Io(cause) if cause.kind() == ErrorKind::StorageFull => {
            "free some space and try again"
        }
        Error::Io(cause) if cause.kind() == ErrorKind::IsADirectory => {
            "name a file, not a directory"
        }
        _ => return None,
    };
    Some(hint.into())
}

pub fn election_advice(error: &ringseal_election::Error) -> Option<&'static str> {
    use ringseal_election::Error::*;
    Some(match error {
        ElectionNotPinned(_) => "do not use this file: get the election that was announced",
        BoxNotPinned(_) => "this is not the box that --box-digest names: get that box",
        OtherElection(_) => "`ringseal inspect` shows the digest of its election",
        NotVoter => "use the key whose public half you gave the organiser",
        UnsafeTerms(_) => "ask the organiser for a new election, or add --accept-terms",
        UsedRevision(_) => "give a higher --revision, or leave it out to take the next",
        PaddedBox { .. } => "tell the other trustees, and have the organiser close the box again",
        Closed(_) | NotClosed(_) => "if that seems wrong, check this machine's clock",
        BadStep(_) => "do not go on with this box: tell the other trustees and the voters",
        MissingPapers(1..) => {
            "any voter can cause that. If none has complained of a loss, give that number with --missing"
        }
        MissingPapers(0) => "leave out --missing",
        TwoBoxes(_) => "the second may have been made after reading the first: hold the vote again",
        TooFewReleases { .. } => "give each trustee's release of this box with --release",
        _ => return None,
    })
}

fn wrong_kind(found: Kind, wanted: Kind) -> &'static str {
    match (found, wanted) {
        (Kind::SecretKey, Kind::PublicKey) => {
            "use the .pub file, which `ringseal key public` can make again"
        }
        (Kind::Signature, Kind::SignedMessage) => {
            "its message is not attached: check the two with `ringseal verify`"
        }
        (kinds::TRUSTEE_SECRET_KEY, kinds::TRUSTEE_PUBLIC_KEY) => {
            "use the .trustee.pub file: the secret key must stay with its trustee"
        }
        (kinds::TRUSTEE_PUBLIC_KEY, Kind::PublicKey) => {
            "a trustee's key goes under [trustees] in an election's description, and in no ring"
        }
        (
            Kind::PublicKey | Kind::SecretKey,
            kinds::TRUSTEE_PUBLIC_KEY | kinds::TRUSTEE_SECRET_KEY,
        ) => "a trustee's keys come from `ringseal election trustee`",
        (kinds::BALLOT, Kind::Signature | Kind::SignedMessage) => {
            "ballots are verified by `ringseal election close` and `count`"
        }
        (Kind::TallyPart, _) => "parts are for `ringseal tally --merge`",
        (Kind::TallyReport, _) => "a part is what `ringseal tally --shard I/N --json` prints",
        _ => "check the order of the arguments",
    }
}
