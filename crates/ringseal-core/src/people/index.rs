//! Finding a person by her name, her address or a file's name, and telling people apart.

use std::collections::HashMap;

use unicode_security::skeleton;

use super::person::Person;
use crate::{
    error::{Breach, Error},
    ring::folded,
    shown::{FileName, quote},
};

/// Any other ending is part of the name, as in `ann.lee`.
const EXTENSIONS: [&str; 9] = [
    "pub", "txt", "asc", "json", "pem", "der", "crt", "cer", "eml",
];

#[derive(Default)]
pub struct Index {
    names: HashMap<String, usize>,
    addresses: HashMap<String, usize>,
    /// By [`handle`]. `None` where two people have the same.
    handles: HashMap<String, Option<usize>>,
}

impl Index {
    /// Gives `faults` each person who cannot be told from an earlier one.
    pub fn new(persons: &[Person], faults: &mut Vec<Error>) -> Self {
        let (mut index, mut looks) = (Self::default(), HashMap::new());
        for (at, person) in persons.iter().enumerate() {
            let name = folded(&person.name);
            // Folding hides that a Cyrillic В looks like a B, so both cases are compared.
            let firsts = [(true, &*name), (false, &person.name)]
                .map(|(is_folded, name)| *looks.entry((is_folded, look(name))).or_insert(at));
            let alike = firsts.into_iter().find(|first| *first != at);
            let mut clash = alike.map(|first| (first, "their names look the same".to_owned()));
            for address in &person.addresses {
                let first = *index.addresses.entry(address.to_lowercase()).or_insert(at);
                if first != at {
                    clash.get_or_insert((first, format!("both are {}", quote(address))));
                }
                index.add_handle(address, at);
            }
            faults.extend(clash.map(|(first, why)| {
                let other = &persons[first];
                let detail = format!(
                    "{person} cannot be told from {other} in {}: {why}",
                    other.origin
                );
                person.origin.breach(Breach::AlikePeople, detail)
            }));
            index.add_handle(&name, at);
            index.names.entry(name.into()).or_insert(at);
        }
        index
    }

    /// Lets a file be named after a person by `text`, unless somebody else has that too.
    pub fn add_handle(&mut self, text: &str, person: usize) {
        let found = self.handles.entry(handle(text)).or_insert(Some(person));
        found.take_if(|found| *found != person);
    }

    pub fn by_name(&self, name: &str) -> Option<usize> {
        self.names.get(&*folded(name)).copied()
    }

    pub fn by_address(&self, address: &str) -> Option<usize> {
        self.addresses.get(&address.to_lowercase()).copied()
    }

    /// The person whom a file is named after.
    pub fn by_file(&self, file: &FileName) -> Option<usize> {
        let mut name = file.as_str().rsplit('/').next()?;
        while let Some((stem, end)) = name.rsplit_once('.')
            && EXTENSIONS
                .iter()
                .any(|known| known.eq_ignore_ascii_case(end))
        {
            name = stem;
        }
        let loosely = || *self.handles.get(&handle(name))?;
        (self.by_name(name).or_else(|| self.by_address(name))).or_else(loosely)
    }
}

/// A name without its case, spaces and punctuation, which people change in a file's name.
fn handle(name: &str) -> String {
    folded(name).replace(
        |c: char| c.is_whitespace() || c.is_ascii_punctuation() || c == '’',
        "",
    )
}

/// Equal for names that a reader would take for one.
fn look(name: &str) -> String {
    skeleton(name).collect()
}
