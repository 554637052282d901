//! The people of an `allowed_signers` file or of `NAME.keys` files, and the SSH keys that vouch for them.

use std::{collections::HashMap, time::SystemTime};

use super::{
    person::{Origin, Person},
    voucher::{NAMESPACE, SshKey},
};
use crate::{
    error::{Breach, Error, Result},
    foreign::ssh_line::{SshLine, lines},
    memory::push,
    shown::{FileName, quote},
};

/// Whose each SSH key is.
#[derive(Default)]
pub struct Signers {
    in_force: HashMap<SshKey, (usize, Origin)>,
    /// Keys whose line does not let them vouch now, and why.
    barred: HashMap<SshKey, String>,
}

impl Signers {
    pub fn person_of(&self, key: &SshKey) -> Result<usize> {
        let detail = match (self.in_force.get(key), self.barred.get(key)) {
            (Some((person, _)), _) => return Ok(*person),
            (None, Some(why)) => why.clone(),
            (None, None) => format!("{}, which is not on the list", key.described()),
        };
        let detail = format!("its voucher was made with {detail}");
        Err(Error::People(Breach::BadVoucher, detail))
    }
}

/// The lists read so far.
pub struct SignerLists {
    pub persons: Vec<Person>,
    pub signers: Signers,
    pub faults: Vec<Error>,
    now: SystemTime,
}

impl SignerLists {
    pub fn new(now: SystemTime) -> Self {
        Self {
            persons: Vec::new(),
            signers: Signers::default(),
            faults: Vec::new(),
            now,
        }
    }

    /// A person is the first principal of one or more lines. The others are her other addresses.
    pub fn read_allowed_signers(&mut self, file: &FileName, text: &str) -> Result<()> {
        let mut known = HashMap::new();
        self.each_line(file, text, |lists, line, origin| {
            let Some(first) = line.names().next() else {
                return Err(Error::malformed(
                    "it names no principal: a line of allowed_signers is `NAME KEY`",
                ));
            };
            if let Some(pattern) = line.names().find(|name| name.contains(['*', '?'])) {
                let detail = format!("the wildcard {} names no one person", quote(pattern));
                return Err(Error::OtherKeyType(detail));
            }
            if !known.contains_key(first) {
                push(&mut lists.persons, Person::new(first, origin.clone())?)?;
                known.insert(first.to_owned(), lists.persons.len() - 1);
            }
            (lists.persons[known[first]].addresses).extend(line.names().map(String::from));
            lists.add_key(known[first], line, origin)
        })
    }

    /// The person is the file, which may be empty.
    pub fn read_forge_keys(&mut self, file: &FileName, text: &str) -> Result<()> {
        let origin = Origin::whole(file.clone());
        let person = Person::new(&file.stem(), origin.clone());
        push(
            &mut self.persons,
            person.map_err(|cause| origin.blame(cause))?,
        )?;
        self.each_line(file, text, |lists, line, origin| match line.principals {
            Some(_) => Err(Error::malformed(
                "it names a principal, and a NAME.keys file holds only the keys of NAME",
            )),
            None => lists.add_key(lists.persons.len() - 1, line, origin),
        })
    }

    fn each_line(
        &mut self,
        file: &FileName,
        text: &str,
        mut take: impl FnMut(&mut Self, &SshLine, &Origin) -> Result<()>,
    ) -> Result<()> {
        for (number, line) in lines(text) {
            let origin = Origin::at(file, "line", number as u64);
            let taken = line.and_then(|line| match line.options()?.is_authority {
                true => Err(Error::OtherKeyType(
                    "a cert-authority names no one person, since it can certify any".into(),
                )),
                false => take(self, &line, &origin),
            });
            if let Err(cause) = taken {
                push(&mut self.faults, origin.blame(cause))?;
            }
        }
        Ok(())
    }

    fn add_key(&mut self, person: usize, line: &SshLine, origin: &Origin) -> Result<()> {
        let (key, options) = (SshKey::from_blob(&line.blob)?, line.options()?);
        let bar = match options.namespaces {
            Some(list) if !list.admits(NAMESPACE) => {
                let others = quote(&list.admitted().collect::<Vec<_>>().join(","));
                Some(format!(
                    "the key is limited to the namespaces {others}: add {NAMESPACE} to that list, \
                     as in namespaces=\"git,{NAMESPACE}\""
                ))
            }
            _ => (options.validity.check(Some(self.now)).err()).map(|why| why.to_string()),
        };
        let her = &self.persons[person];
        if let Some(why) = bar {
            let detail = format!("a key of {her}, but {origin} says that {why}");
            self.signers.barred.entry(key).or_insert(detail);
            return Ok(());
        }
        self.signers.in_force.try_reserve(1)?;
        match self
            .signers
            .in_force
            .entry(key)
            .or_insert((person, origin.clone()))
        {
            (owner, _) if *owner == person => Ok(()),
            (owner, first) => {
                let other = &self.persons[*owner];
                let detail = format!("the SSH key of {her} is also that of {other}, in {first}");
                Err(Error::People(Breach::SharedKey, detail))
            }
        }
    }
}
