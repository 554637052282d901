//! Collecting members from key files, directories and rings.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use ringseal_format::internal::{KeyType, NamedRing};
use ringseal_scheme::internal::Ring;

use super::{
    openssh::OpenSsh,
    search::Search,
    source::{Source, reserve},
};
use crate::{
    context::{Context, Need},
    threads,
    ui::{Code, Failure, PathText, Result, count, quote},
};

/// Fewer files are read faster than threads start.
const FILES_WORTH_THREADS: usize = 256;

#[derive(Clone, Copy)]
struct Member<'a> {
    key: &'a [u8],
    name: &'a str,
    source: &'a Source,
}

impl Member<'_> {
    /// Says which member is meant where the file holds several.
    fn within(&self) -> String {
        match self.source.names.len() {
            1 => String::new(),
            _ => format!(" (member {})", quote(self.name)),
        }
    }
}

/// A ring in the making. Every fault is kept, so that one run lists them all.
#[derive(Default)]
pub struct Gathering {
    sources: Vec<Source>,
    failures: Vec<Failure>,
}

impl Gathering {
    /// Starts from the members of a ring whose index passes `keep`.
    pub fn from_ring(path: &Path, named: &NamedRing, keep: impl Fn(usize) -> bool) -> Result<Self> {
        Ok(Self {
            sources: vec![Source::from_ring(path, named, keep)?],
            failures: Vec::new(),
        })
    }

    pub fn add(&mut self, cx: &Context, paths: &[PathBuf], recursive: bool, openssh: OpenSsh) {
        let search = Search::run(paths, recursive);
        if let Some(example) = search.secret_keys.iter().min() {
            cx.console.warn(format!(
                "skipped {} such as {}: secret keys belong with their owners",
                count(search.secret_keys.len(), "*.key file"),
                PathText::new(example),
            ));
        }
        self.failures.extend(search.failures);
        let progress = cx
            .console
            .progress("reading keys", search.files.len() as u64);
        let read: Vec<_> = threads::map(&search.files, FILES_WORTH_THREADS, |path| {
            progress.advance(1);
            Source::read(cx, path, openssh)
        });
        for outcome in read {
            match outcome {
                Ok(source) => {
                    source
                        .warnings
                        .iter()
                        .for_each(|text| cx.console.warn(text));
                    self.sources.push(source);
                }
                Err(failures) => self.failures.extend(failures),
            }
        }
    }

    /// Makes the ring, of the commonest type of key among those `wanted`.
    pub fn finish(
        mut self,
        cx: &Context,
        wanted: impl Fn(KeyType) -> bool,
        dedupe: bool,
    ) -> Result<NamedRing> {
        let types = self.sources.iter().map(|source| source.key_type);
        let Some(key_type) = commonest(types.clone().filter(|found| wanted(*found))) else {
            cx.console.fail_all(self.failures)?;
            let detail = match commonest(types) {
                Some(found) => format!("the keys are {found}, which is not the scheme asked for"),
                None => "no public key was found, and a ring needs at least 2".into(),
            };
            return Err(Failure::new(Code::BadRing, detail)
                .hint("from a directory come the files named *.pub; --recursive descends"));
        };
        cx.admit(key_type.scheme.info(), Need::Signatures)?;

        let mut members = Vec::new();
        for source in &self.sources {
            if source.key_type == key_type {
                let pairs = source
                    .keys
                    .chunks_exact(key_type.key_len())
                    .zip(&source.names);
                members.extend(pairs.map(|(key, name)| Member { key, name, source }));
            } else {
                let detail = format!(
                    "its scheme is {}, and the ring's is {key_type}",
                    source.key_type
                );
                self.failures
                    .push(Failure::new(Code::MixedKeys, detail).at(&source.path));
            }
        }
        let linking_len = key_type.scheme.linking_len(key_type.parameters);
        members.sort_by_key(|member| (&member.key[..linking_len], member.name, member.key));
        members.dedup_by(|later, kept| {
            let same = later.key[..linking_len] == kept.key[..linking_len];
            if same && !dedupe {
                self.failures.push(duplicate(later, kept));
            }
            same
        });
        cx.console.fail_all(self.failures)?;
        warn_of_repeated_names(cx, &members);

        let mut keys = Vec::new();
        reserve(&mut keys, members.len() * key_type.key_len())?;
        members.iter().for_each(|member| keys.extend(member.key));
        Ok(NamedRing {
            ring: Ring::from_sorted(key_type.scheme, key_type.parameters, keys)?,
            names: members.iter().map(|member| member.name.into()).collect(),
        })
    }
}

/// People often publish a key for each of their machines.
fn warn_of_repeated_names(cx: &Context, members: &[Member]) {
    let listed = members.iter().filter(|member| member.source.from_openssh);
    let mut counts: BTreeMap<_, usize> = listed.map(|member| (member.name, 0)).collect();
    for member in members {
        if let Some(count) = counts.get_mut(member.name) {
            *count += 1;
        }
    }
    for (name, count) in counts.into_iter().filter(|(_, count)| *count > 1) {
        cx.console.warn(format!(
            "{count} keys are named {}: that person has {count} votes",
            quote(name)
        ));
    }
}

/// Of equally common types, the first.
fn commonest(types: impl Iterator<Item = KeyType>) -> Option<KeyType> {
    let mut counts: Vec<(KeyType, usize)> = Vec::new();
    for key_type in types {
        match counts.iter_mut().find(|(counted, _)| *counted == key_type) {
            Some((_, count)) => *count += 1,
            None => counts.push((key_type, 1)),
        }
    }
    counts
        .into_iter()
        .rev()
        .max_by_key(|(_, count)| *count)
        .map(|(key_type, _)| key_type)
}

fn duplicate(later: &Member, kept: &Member) -> Failure {
    let other = PathText::new(&kept.source.path);
    let detail = format!(
        "its key{} is also in {other}{}",
        later.within(),
        kept.within()
    );
    Failure::new(Code::DuplicateKey, detail)
        .hint("remove one of them, or keep the least name with --dedupe")
        .at(&later.source.path)
}
