//! Members from lists of OpenSSH public keys.

use std::path::Path;

use ringseal_format::internal::{Error, KeyList, KeyType, Line, LineFault, ListedKey};
use ringseal_scheme::internal::Scheme;

use super::source::{Source, stem_as_name};
use crate::{
    schemes::SCHEMES,
    ui::{Code, Failure, PathText, Result, count},
};

/// After this many bad lines, the rest of a file is not worth listing.
const MAX_FAULTS: usize = 20;

/// What to make of OpenSSH keys.
#[derive(Clone, Copy)]
pub struct OpenSsh {
    /// The ring's, where it is known.
    pub scheme: Option<&'static dyn Scheme>,
    pub skip_unsupported: bool,
}

impl OpenSsh {
    pub(super) fn read(self, path: &Path, bytes: &[u8]) -> Result<Source, Vec<Failure>> {
        let alone = |failure: Failure| vec![failure.at(path)];
        let key_type = self.key_type().map_err(alone)?;
        let list = parse(bytes, key_type).map_err(alone)?;
        let stem = stem_as_name(path);

        let mut source = Source::empty(path, key_type);
        source.from_openssh = true;
        let (mut failures, mut skipped, mut dated) = (Vec::new(), Vec::new(), Vec::new());
        for Line { number, key } in list.lines() {
            let added = key.map_err(failure).and_then(|key| {
                dated.extend(key.dated.then_some(number));
                add(&mut source, &key, &stem)
            });
            match added {
                Ok(()) => {}
                Err(failure) if self.skip_unsupported && failure.code == Code::Unsupported => {
                    skipped.push(number);
                }
                Err(mut failure) => {
                    failure.detail = format!("line {number}: {}", failure.detail);
                    failures.push(failure.at(path));
                }
            }
            if failures.len() == MAX_FAULTS {
                break;
            }
        }
        let file = PathText::new(path);
        for (lines, what) in [
            (skipped, "skipped what is unsupported"),
            (dated, "a ring cannot honour the dates"),
        ] {
            source.warnings.extend(match lines[..] {
                [] => None,
                [only] => Some(format!("{file}: {what} on line {only}")),
                [first, ..] => Some(format!(
                    "{file}: {what} on line {first} and {}",
                    count(lines.len() - 1, "other")
                )),
            });
        }
        failures.is_empty().then_some(source).ok_or(failures)
    }

    fn key_type(self) -> Result<KeyType> {
        self.scheme.and_then(KeyType::of_openssh).ok_or_else(|| {
            let takers = SCHEMES
                .iter()
                .filter_map(|scheme| KeyType::of_openssh(*scheme));
            let flags: Vec<_> = takers
                .map(|taker| format!("--scheme {}", taker.scheme.info().name))
                .collect();
            let detail = format!("OpenSSH keys need a ring built with {}", flags.join(" or "));
            Failure::new(Code::MixedKeys, detail).hint("such a ring is not post-quantum")
        })
    }
}

/// The key of a file that names one member.
pub(super) fn only_key(bytes: &[u8]) -> Result<[u8; 32]> {
    let list = KeyList::parse(bytes)?;
    let mut lines = list.lines();
    match (lines.next(), lines.next()) {
        (Some(line), None) => Ok(line.key.map_err(failure)?.bytes),
        _ => Err(
            Failure::new(Code::AmbiguousMember, "it does not hold exactly one key")
                .hint("`ringseal ring list` shows each member's fingerprint"),
        ),
    }
}

/// Counts the keys before any arithmetic is spent on them.
fn parse(bytes: &[u8], key_type: KeyType) -> Result<KeyList<'_>> {
    let list = KeyList::parse(bytes)?;
    if list.lines().next().is_none() {
        return Err(Failure::new(Code::Malformed, "it holds only comments"));
    }
    let max = key_type.scheme.info().max_members;
    // Each key takes more than 64 bytes.
    if bytes.len() > 64 * max {
        let members = list.lines().filter(|line| line.key.is_ok()).count();
        if members > max {
            return Err(Error::TooManyMembers { members, max }.into());
        }
    }
    Ok(list)
}

fn add(source: &mut Source, key: &ListedKey, stem: &Result<String>) -> Result<()> {
    let KeyType { scheme, parameters } = source.key_type;
    scheme.check_key(parameters, &key.bytes)?;
    let name = key
        .name
        .map_or_else(|| stem.clone(), |name| Ok(name.into()));
    source.names.push(name?);
    source.keys.extend(key.bytes);
    Ok(())
}

fn failure(fault: LineFault) -> Failure {
    let with = |code| Failure::new(code, fault.to_string());
    match fault {
        LineFault::OtherType(_) | LineFault::Authority => {
            with(Code::Unsupported).hint("a build leaves such keys out with --skip-unsupported")
        }
        LineFault::LongName => with(Code::Limit),
        LineFault::Malformed(_) => with(Code::Malformed),
    }
}
