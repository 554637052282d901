//! Which of the files in some folders form a tally's ballots.

use std::collections::{BTreeMap, BTreeSet};

use super::examine::Tally;
use crate::{
    ballots::{BallotSource, Fault, FolderBallot, Folders, ListedFile},
    error::Result,
    memory::push,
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
}

/// What a file that is not named `*.sig` turned out to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    SignedMessage,
    Signature,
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
            folders.visible().filter(|file| signed_by(file).is_none()),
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
        match file.signature().and_then(|file| self.read_signature(file)) {
            Ok(signature) if signature.attached.is_some() => Ok(Some(Content::SignedMessage)),
            Ok(_) => Ok(Some(Content::Signature)),
            Err(Fault::Ballot(_)) => Ok(None),
            Err(Fault::Machine(cause)) => Err(cause.in_file(file.name())),
        }
    }
}

impl<'a> Listing<'a> {
    fn add_signatures(&mut self, folders: &'a Folders, renamed: &Renamed) -> Result<()> {
        for file in folders.visible() {
            let is_signature =
                signed_by(file).is_some() || renamed.contains_key(file.name.as_str());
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
                (_, Some(Content::SignedMessage)) => {}
                (_, Some(Content::Signature)) => match message_of_renamed(folders, name) {
                    None if is_signed => continue,
                    message => ballot.message = message,
                },
                _ if signed.is_some() => {}
                _ if is_signed || messages.contains(&file.name) => continue,
                _ if file.refusal.is_some() => {}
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
