//! `--people`: opening the list and the files that were handed in.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use clap::Args;
use ringseal_core::{
    FoundFile, Search,
    people::{People, Roll},
};

use crate::{
    context::Context,
    files::{is_regular_file, signature_of},
    rings::KeyPaths,
    ui::At,
};

#[derive(Args)]
pub struct PeopleFlags {
    /// Give each person on this list at most one key: allowed_signers, a directory of NAME.keys, or CSV
    #[arg(long, value_name = "LIST", conflicts_with_all = ["dedupe", "allow_several_keys"])]
    pub people: Option<PathBuf>,
    /// Take only those who have this weight in a CSV list
    #[arg(long, value_name = "W", requires = "people")]
    weight: Option<u64>,
}

impl PeopleFlags {
    /// The list with the files of `keys`, if a list was given.
    pub fn roll(&self, cx: &Context, keys: &KeyPaths) -> Result<Option<Roll>> {
        let Some(list) = &self.people else {
            return Ok(None);
        };
        let roll = Roll::new(read_list(cx, list)?, self.weight);
        let roll = roll
            .at(list)
            .hint("--weight W chooses the ring of one weight")?;
        let mut roll = roll.skip_unsupported(keys.skip_unsupported);
        let _progress = cx.console.progress("reading keys", 0);
        let Search { files, errors } = Search::run(&with_vouchers(&keys.paths)?, keys.recursive);
        let mut errors: Vec<_> = errors.into_iter().map(anyhow::Error::from).collect();
        // The list may lie among the keys, and so may the ring that is written. They are set aside
        // before any key is opened, or a link to a key would hide that key.
        let mut handed_in = Vec::new();
        for (path, found) in files {
            let is_taken = match &found {
                Some(found) => found.may_be_handed_in() && cx.inputs.find(&path)?.is_none(),
                None => true,
            };
            if is_taken {
                handed_in.push((path, found));
            }
        }
        for (path, found) in handed_in {
            let added = cx.inputs.open(&path).and_then(|input| {
                input.read(|source| match &found {
                    None => roll.add(&path, source),
                    Some(found) => roll.add_found(found, source),
                })
            });
            errors.extend(added.err());
        }
        cx.console.fail_all(errors).map(|()| Some(roll))
    }
}

fn read_list(cx: &Context, list: &Path) -> Result<People> {
    let Search { files, errors } = Search::run(&[list.into()], false);
    cx.console.fail_all(errors)?;
    let mut lists = Vec::new();
    for (path, found) in &files {
        if found.as_ref().is_none_or(FoundFile::is_list) {
            lists.push((path, cx.inputs.open(path)?.read(People::file_of)?));
        }
    }
    let lists = lists.iter().map(|(path, bytes)| (*path, &**bytes));
    People::read(lists, SystemTime::now()).at(list)
}

/// A key that is named brings the voucher beside it.
fn with_vouchers(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut all = BTreeSet::from_iter(paths.iter().cloned());
    for voucher in paths.iter().map(|path| signature_of(path)) {
        all.extend(is_regular_file(&voucher)?.then_some(voucher));
    }
    Ok(all.into_iter().collect())
}
