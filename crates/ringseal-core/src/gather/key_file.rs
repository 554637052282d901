//! Reading the members in a file, a saved mail or a mailbox.

use std::collections::{HashMap, HashSet};

use super::key_set::{Content, KeySet};
use crate::{
    error::{Error, Result},
    foreign::{self, KeyList, MAX_FAULTS},
    format::{self, Codec, Source, sniff, text::holds},
    keys::PublicKey,
    kind::{ForeignFile, Kind},
    mail::{Found, Inbox, Item, Place},
    ring::Ring,
    shown::FileName,
    warning::{Warning, WarningCode},
};

const NO_KEY: &str = "it holds no public key";

impl KeySet {
    /// Reads a file. A key with no name of its own is named by `file`, without folder and extension.
    /// In a mailbox the number of its sender's first mail is added, so that no address enters the ring.
    pub fn read(file: impl Into<FileName>, source: Source) -> Result<Self> {
        let file = file.into();
        if source.is_mail() {
            let sets = read_mails(&file, source)?;
            if (sets.iter()).all(|set| matches!(set.content, Content::Nothing(_))) {
                return Err(Error::malformed(NO_KEY));
            }
            return Ok(Self::new(file, Content::Several(sets)));
        }
        let content = match source.foreign_file()? {
            _ if is_falcon_key(source.start()) => {
                let reason = "it is a Falcon key, and cannot join a ring";
                Content::List(KeyList::of_other_type(reason.into())?.into())
            }
            Some(found) => Content::List(foreign::public_keys(source, found)?.into()),
            None => read_own(&file, source)?,
        };
        Ok(Self::new(file, content))
    }
}

/// Falcon-512's standard encoding: a byte for the degree, and 14 bits for each coefficient.
pub fn is_falcon_key(bytes: &[u8]) -> bool {
    bytes.len() == 1 + 512 * 14 / 8 && bytes[0] == 9 && !bytes.is_ascii()
}

fn read_own(file: &FileName, source: Source) -> Result<Content> {
    // A file that ends where its JSON does is spared the search, since there may be a million.
    let text = source.start().trim_ascii();
    let is_alone = text.starts_with(b"{") && text.ends_with(b"}");
    let has_other_key = !is_alone && sniff::shows_foreign_key(text)?;
    let largest = if file.has_extension("pub") {
        Kind::PublicKey
    } else {
        Kind::Ring
    };
    let take = |body: format::Body| match body.kind() {
        Kind::PublicKey if has_other_key => Err(Error::malformed(
            "it holds another tool's key beside ringseal's own: give each a file",
        )),
        Kind::PublicKey => Ok(Content::Key(file.stem(), PublicKey::decode(body)?.into())),
        Kind::Ring => Ok(Content::Ring(Ring::decode(body)?.into())),
        _ => Err(body.instead_of(Kind::PublicKey)),
    };
    Ok(format::decode(source, largest, format::as_text, take)?.0)
}

/// A key that was sent again is one, and so is a key that a reply quotes.
pub(super) fn read_mails(file: &FileName, source: Source) -> Result<Vec<KeySet>> {
    let (mut names, mut offers, mut faults) = (HashMap::new(), Vec::new(), Vec::new());
    for item in Inbox::new().with_other_keys().items(source) {
        let mut item = item?;
        let (place, mut name) = (item.place.name(file), file.stem());
        if let Place::Mail { number, .. } = item.place {
            name += &format!(" {number}");
        }
        if let Some(sender) = item.sender.take() {
            name = names.entry(sender).or_insert(name).clone();
        }
        match read_mail(item, &name) {
            Ok(found) if found.is_empty() => {
                let warning = Warning::new(WarningCode::LeftOut, NO_KEY).about(place.clone());
                let nothing = Content::Nothing(Some(warning.into()));
                offers.push((false, name, KeySet::new(place, nothing)));
            }
            Ok(found) => offers.extend(found.into_iter().map(|(is_quoted, content)| {
                (is_quoted, name.clone(), KeySet::new(place.clone(), content))
            })),
            Err(cause) if cause.is_system() => return Err(cause),
            Err(cause) if faults.len() < MAX_FAULTS => faults.push(cause.in_file(place)),
            Err(_) => break,
        }
    }
    Error::all(faults)?;

    offers.sort_by_key(|(is_quoted, ..)| *is_quoted);
    let (mut seen, mut sent) = (HashSet::new(), HashSet::new());
    offers.retain_mut(|(is_quoted, name, set)| {
        let mut is_new = |key: &[u8]| {
            let hash = blake3::hash(key);
            let is_first = seen.insert(hash);
            sent.insert((hash, name.clone())) && (is_first || !*is_quoted)
        };
        match &mut set.content {
            Content::Key(_, key) => return is_new(key.published()),
            Content::List(list) => list.keys.retain(|(_, listed)| is_new(&listed.key.whole)),
            _ => {}
        }
        true
    });
    Ok(offers.into_iter().map(|(.., set)| set).collect())
}

/// Its keys, all under `name`, each with whether it was only quoted.
fn read_mail(item: Item, name: &str) -> Result<Vec<(bool, Content)>> {
    item.fault.map_or(Ok(()), Err)?;
    let mut offers = Vec::new();
    let may_be_key = |found: &&Found| found.kind().is_none_or(|kind| kind == Kind::PublicKey);
    for found in item.files.iter().filter(may_be_key) {
        let key = PublicKey::read(found.source()?)?;
        offers.push((found.is_quoted(), Content::Key(name.into(), key.into())));
    }
    let has_own = offers.iter().any(|(is_quoted, _)| !is_quoted);
    for found in &item.others {
        // Mail programs attach their user's OpenPGP key or S/MIME signature unasked.
        let is_incidental =
            has_own && matches!(found.source()?.foreign_file()?, Some(ForeignFile::Other(_)));
        if !is_incidental && sniff::shows_foreign_key(found.bytes())? {
            let mut list = among_prose(found)?;
            for (_, listed) in &mut list.keys {
                listed.name = Some(name.into());
            }
            offers.push((found.is_quoted(), Content::List(list.into())));
        }
    }
    Ok(offers)
}

/// Other tools' keys in a mail's text or attachment. In a list, the lines of prose would be faults.
pub fn among_prose(found: &Found) -> Result<KeyList> {
    let source = found.source()?;
    match source.foreign_file()?.ok_or(Error::Unrecognised)? {
        file @ ForeignFile::OpenSshPublic => {
            let text = format::text::ascii_of(found.bytes())?;
            let is_kept = |line: &&[u8]| {
                let marks = ["AAAA", "-BEGIN ", "BEGIN SSH2"];
                marks.iter().any(|mark| holds(line, mark)) && !holds(line, "SIGNATURE-")
            };
            let lines = text.split_inclusive(|byte| *byte == b'\n').filter(is_kept);
            foreign::public_keys(Source::bytes(&lines.collect::<Vec<_>>().concat())?, file)
        }
        file => foreign::public_keys(source, file),
    }
}
