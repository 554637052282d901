//! The record of a voter's revisions, in a file beside her key.

use std::{
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail};
use ringseal_election::VoteRecord;

use crate::{
    context::Context,
    files::{Lock, Target, is_dash, is_regular_file, with_suffix},
    ui::{At, Failure, Label},
};

const ROLE: &str = "the key's .votes file";

#[derive(Default)]
pub struct RecordFile {
    pub record: VoteRecord,
    /// `None` where no record can be written. The lock keeps two votes from taking one revision.
    place: Option<(PathBuf, Lock)>,
}

impl RecordFile {
    /// Fails where no record can be kept, unless the voter has given the revision herself.
    pub fn open(cx: &Context, key: &Path, revision: Option<u32>) -> Result<Self> {
        let file = Self::beside(cx, key).map_err(unnamed)?;
        if file.place.is_none() && revision.is_none() {
            let detail = "no record of your votes can be kept beside a key that is piped in, or lies in a read-only folder";
            let hint = "give --revision 1 for your first ballot in this election, and a higher one each time after";
            bail!(Failure::usage(detail).hint(hint));
        }
        Ok(file)
    }

    fn beside(cx: &Context, key: &Path) -> Result<Self> {
        let mut file = Self::default();
        if is_dash(key) || !is_regular_file(key)? {
            return Ok(file);
        }
        let path = with_suffix(&key.canonicalize()?, ".votes");
        match Lock::on(&path) {
            Err(cause) if cause.downcast_ref().is_some_and(is_read_only) => {}
            lock => file.place = Some((path.clone(), lock?)),
        }
        if is_regular_file(&path)? {
            let hint = "if it is beyond repair, delete it, and give a --revision above all that you have used";
            let input = cx.inputs.open_as(&path, Some(ROLE))?;
            file.record = input.read(VoteRecord::read).hint(hint)?;
        }
        Ok(file)
    }

    pub fn save(&self, cx: &Context) -> Result<()> {
        let write = |(path, _): &(PathBuf, Lock)| {
            let output = cx.output(Target::in_place(path))?.secret().undated();
            output.stage_text(&self.record.to_bytes())?.commit()
        };
        self.place.iter().try_for_each(write).map_err(unnamed)
    }
}

fn is_read_only(cause: &io::Error) -> bool {
    [ErrorKind::PermissionDenied, ErrorKind::ReadOnlyFilesystem].contains(&cause.kind())
}

/// The record's path holds the key's, which could name the voter.
fn unnamed(cause: anyhow::Error) -> anyhow::Error {
    let mut failure = Failure::of(cause);
    failure.file = Some(Label::Role(ROLE));
    failure.into()
}
