//! Opening and verifying ballots, on all threads and in bounded batches.

use std::path::Path;

use ringseal_scheme::MessageDigest;

use super::{
    folder::Folder,
    listing::{Entry, Shape},
    part::{Caption, Finding, Question},
};
use crate::{
    check::{BATCH_LEN, Checker, Claim, Reason, next_batch},
    context::Context,
    files::{Input, signature_of},
    threads,
    ui::{Code, Failure, Label, Result},
};

pub struct Examiner<'a> {
    pub checker: Checker<'a>,
    pub question: &'a Question,
}

/// A ballot whose files were read.
struct Opened {
    claim: Claim,
    /// Its message, if that is short text.
    text: Option<String>,
}

/// Why a ballot was not read.
enum Fault {
    Ballot(Reason),
    /// To leave the ballot out would change the answer, so there is none.
    Machine(Failure),
}

impl<E: Into<Failure>> From<E> for Fault {
    fn from(cause: E) -> Self {
        let failure = cause.into();
        match failure.code {
            Code::System => Self::Machine(failure),
            Code::Limit => Self::Ballot(Reason::TooLarge),
            Code::Io | Code::NotFound => Self::Ballot(Reason::Unreadable),
            _ => Self::Ballot(Reason::Malformed),
        }
    }
}

impl Examiner<'_> {
    /// A finding for each entry, in order, and the text of the valid ballots' messages.
    pub fn run(&self, cx: &Context, entries: &[Entry]) -> Result<(Vec<Finding>, Vec<Caption>)> {
        let progress = cx
            .console
            .progress("verifying ballots", entries.len() as u64);
        // The same number of equal shares for each thread, so that none is left working alone.
        let threads = threads::pool().current_num_threads();
        let shares = entries
            .len()
            .div_ceil(BATCH_LEN)
            .next_multiple_of(threads)
            .max(1);
        let shares: Vec<_> = entries
            .chunks(entries.len().div_ceil(shares).max(1))
            .collect();
        let examined: Result<Vec<_>> = threads::map(&shares, 2, |share| {
            self.examine(share)
                .inspect(|_| progress.advance(share.len()))
        });
        let (findings, captions): (Vec<_>, Vec<_>) = examined?.into_iter().flatten().unzip();
        self.checker.confirm_rings()?;
        Ok((findings, captions.into_iter().flatten().collect()))
    }

    fn examine(&self, entries: &[Entry]) -> Result<Vec<(Finding, Option<Caption>)>> {
        let mut ballots = entries.iter().map(|entry| (entry, self.open(entry)));
        let mut findings = Vec::new();
        loop {
            let batch = next_batch(&mut ballots, |(_, opened)| {
                Some(&opened.as_ref().ok()?.claim)
            });
            if batch.is_empty() {
                return Ok(findings);
            }
            let claims = batch
                .iter()
                .filter_map(|(_, opened)| Some(&opened.as_ref().ok()?.claim));
            let mut verdicts = self.checker.check(&claims.collect::<Vec<_>>())?.into_iter();
            for (entry, opened) in batch {
                let (message, verdict, text) = match opened {
                    Ok(Opened { claim, text }) => {
                        let verdict = verdicts.next().expect("one verdict for each claim");
                        (
                            Some(claim.signature.statement.message.into()),
                            verdict,
                            text,
                        )
                    }
                    Err(Fault::Ballot(reason)) => (None, Err(reason), None),
                    Err(Fault::Machine(failure)) => {
                        let file = Some(entry.root.join(&entry.below).as_path().into());
                        return Err(Failure { file, ..failure });
                    }
                };
                let shown = message.filter(|_| verdict.is_ok() && text.is_some());
                let caption = shown.map(|digest| Caption {
                    digest,
                    text,
                    file: None,
                });
                let (link_tag, reason) = (verdict.ok().map(Into::into), verdict.err());
                findings.push((
                    Finding {
                        file: entry.file.clone(),
                        message,
                        link_tag,
                        reason,
                    },
                    caption,
                ));
            }
        }
    }

    fn open(&self, entry: &Entry) -> Result<Opened, Fault> {
        let path = match entry.shape {
            Shape::Refused(reason) => return Err(Fault::Ballot(reason)),
            Shape::Signature => entry.below.clone(),
            Shape::Pair => signature_of(&entry.below),
        };
        let folder = folder_of(entry)?;
        let signature = open_file(&folder, &path)?.signature()?;
        let signed: MessageDigest = signature.statement.message;
        let (on_message, text) = match entry.shape {
            // A ballot that is invalid anyway is not worth reading.
            _ if self.checker.screen(&signature).is_err() => (false, None),
            Shape::Pair => {
                let file = open_file(&folder, &entry.below)?;
                let read = file.digest_and_text_within(self.question.max_ballot_size);
                let (digest, text) = read?.ok_or(Fault::Ballot(Reason::TooLarge))?;
                (digest == signed, text)
            }
            _ => (self.question.messages.contains(&signed.into()), None),
        };
        Ok(Opened {
            claim: Claim {
                signature,
                on_message,
            },
            text,
        })
    }
}

fn folder_of(entry: &Entry) -> std::io::Result<Folder> {
    let root = Folder::open(&Path::new(".").join(&entry.root))?;
    entry
        .below
        .parent()
        .into_iter()
        .flatten()
        .try_fold(root, |folder, name| folder.child(name))
}

fn open_file(folder: &Folder, path: &Path) -> Result<Input, Fault> {
    let file = folder.file(path.file_name().unwrap_or_default())?;
    Ok(Input::new(
        file.ok_or(Fault::Ballot(Reason::NotAFile))?,
        Label::Role("a ballot"),
    )?)
}

#[cfg(all(test, unix))]
mod tests {
    use std::io;

    use rustix::io::Errno;

    use super::*;

    /// A test of the binary cannot make a disk fail, nor close a file to root.
    #[test]
    fn only_what_the_box_can_cause_makes_a_ballot_unreadable() {
        let fault = |number| Fault::from(io::Error::from(number));
        for number in [Errno::ACCESS, Errno::NOENT, Errno::LOOP] {
            assert!(matches!(fault(number), Fault::Ballot(Reason::Unreadable)));
        }
        for number in [Errno::IO, Errno::MFILE, Errno::NFILE, Errno::NOMEM] {
            assert!(matches!(fault(number), Fault::Machine(_)));
        }
    }
}
