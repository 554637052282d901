//! Which of the files in some folders form a tally's ballots.

use std::collections::{BTreeMap, BTreeSet};

use super::examine::{SIGNATURES, Tally};
use crate::{
    ballots::{BallotSource, Fault, Flaw, FolderBallot, Folders, ListedFile, Piece},
    error::Result,
    kind::Kind,
    mail::Place,
    memory::push,
    reason::Reason,
    threads::map_in_shares,
    verify::BATCH_LEN,
};

/// What a tally makes of some folders.
///
/// Internal to ringseal: this may change in any release.
#[doc(hidden)]
#[derive(Default)]
pub struct Listing<'a> {
    pub ballots: Vec<FolderBallot<'a>>,
    /// All else, but for the messages beside their signatures.
    pub passed_over: Vec<&'a ListedFile>,
    /// If so, there may be many more ballots than are listed.
    pub has_mailbox: bool,
}

/// What a file that is not named `*.sig` turned out to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Mailbox,
    SignedMessage,
    Signature,
    /// A damaged signature, or a mail with none. That is an invalid ballot, unless it is a message.
    Flawed,
}

/// The signatures that a browser, a mail program or a person has given another name than `*.sig`.
type Renamed<'a> = BTreeMap<&'a str, Content>;

impl Tally<'_> {
    /// With choices, a ballot is a signature alone. Without, it is a message with its signature.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn list<'a>(&self, folders: &'a Folders) -> Result<Listing<'a>> {
        let renamed = self.renamed(folders)?;
        let mut listing = Listing {
            ballots: Vec::new(),
            passed_over: folders.hidden_ballots()?,
            has_mailbox: renamed.values().any(|each| *each == Content::Mailbox),
        };
        match self.has_choices() {
            true => listing.add_signatures(folders, &renamed)?,
            false => listing.add_pairs(folders, &renamed)?,
        }
        Ok(listing)
    }

    fn renamed<'a>(&self, folders: &'a Folders) -> Result<Renamed<'a>> {
        let look = |file: &&'a ListedFile| {
            let content = self.content(&folders.alone(file))?;
            Ok(content.map(|content| (file.name.as_str(), content)))
        };
        let mut renamed = Renamed::new();
        map_in_shares(
            folders
                .visible()
                .filter(|file| signed_by(file).is_none() && file.refusal.is_none()),
            BATCH_LEN,
            |files| files.iter().map(look).collect(),
            |found: Vec<_>| {
                renamed.extend(found.into_iter().flatten());
                Ok(())
            },
        )?;
        Ok(renamed)
    }

    fn content(&self, file: &FolderBallot) -> Result<Option<Content>> {
        match file.is_mailbox() {
            Ok(true) => return Ok(Some(Content::Mailbox)),
            Err(Fault::Machine(cause)) => return Err(cause.in_file(file.name())),
            Ok(false) | Err(Fault::Ballot(_)) => {}
        }
        let piece = Piece {
            file,
            place: Place::File,
        };
        let held = piece.read(SIGNATURES, self.max_file_len(), |found| Ok(found.kind()))?;
        Ok(match held[0] {
            _ if held.contains(&Ok(Some(Kind::SignedMessage))) => Some(Content::SignedMessage),
            _ if held.contains(&Ok(Some(Kind::Signature))) => Some(Content::Signature),
            Ok(_) | Err(Flaw::Lost(_) | Flaw::Junk(Reason::NoBallot)) => Some(Content::Flawed),
            Err(Flaw::Junk(_) | Flaw::OtherKind) => None,
        })
    }
}

impl<'a> Listing<'a> {
    fn add_signatures(&mut self, folders: &'a Folders, renamed: &Renamed) -> Result<()> {
        for file in folders.visible() {
            let is_signature = match renamed.get(file.name.as_str()) {
                Some(Content::Flawed) => !is_signed(folders, file),
                content => content.is_some() || signed_by(file).is_some(),
            };
            if is_signature || file.is_folder() {
                push(&mut self.ballots, folders.alone(file))?;
            } else if !is_signed(folders, file) {
                push(&mut self.passed_over, file)?;
            }
        }
        Ok(())
    }

    /// A signed message is a ballot whatever else lies there, and so is a signature beside its file,
    /// so that nobody can spoil or hide a ballot by adding files.
    fn add_pairs(&mut self, folders: &'a Folders, renamed: &Renamed) -> Result<()> {
        let detached = renamed
            .iter()
            .filter(|(_, content)| **content == Content::Signature);
        let messages = detached.filter_map(|(name, _)| message_of_renamed(folders, name));
        let messages: BTreeSet<_> = messages.map(|file| &file.name).collect();
        for file in folders.visible() {
            let (name, mut ballot) = (file.name.as_str(), folders.alone(file));
            let (signed, is_signed) = (signed_by(file), is_signed(folders, file));
            match (
                signed.and_then(|name| folders.find(name)),
                renamed.get(name),
            ) {
                _ if file.is_folder() => {}
                (Some(message), _) => (ballot.goes_by, ballot.message) = (message, Some(message)),
                (_, Some(Content::SignedMessage | Content::Mailbox)) => {}
                (_, Some(Content::Signature)) => match message_of_renamed(folders, name) {
                    None if is_signed => continue,
                    message => ballot.message = message,
                },
                _ if signed.is_some() => {}
                _ if is_signed || messages.contains(&file.name) => continue,
                (_, content) if content.is_some() || file.refusal.is_some() => {}
                _ => ballot.signature = None,
            }
            push(&mut self.ballots, ballot)?;
        }
        Ok(())
    }
}

/// `FILE` for `FILE.sig`.
fn signed_by(file: &ListedFile) -> Option<&str> {
    file.name.as_str().strip_suffix(".sig")
}

fn is_signed(folders: &Folders, file: &ListedFile) -> bool {
    (folders.find(&format!("{}.sig", file.name.as_str()))).is_some()
}

/// `b` for `b.sig.txt`, `b.SIG`, `b.sig (1)` or `b.asc`.
fn message_of_renamed<'a>(folders: &'a Folders, name: &str) -> Option<&'a ListedFile> {
    let start = name.rfind('/').map_or(0, |slash| slash + 1);
    let own = name[start..].to_ascii_lowercase();
    let ends = [own.rfind(".sig"), own.rfind('.')].into_iter().flatten();
    ends.filter_map(|end| folders.find(&name[..start + end]))
        .find(|file| file.refusal.is_none())
}
