//! Rings, and all that is verified against one.

use std::io::Read;

use ringseal_core::{
    self as core, Error, Form, KeySet, MessageDigest, Pin, RingBuilder, RingDigest, Signature,
    Source, Verified, scope_field, tally::Tally,
};
use serde_json::json;

use crate::{
    Described, Listener,
    failure::{Failure, Result},
    files::Files,
    keys::PublicKey,
    options,
};

/// The members of a ring in the making.
#[derive(Default)]
pub struct Members(Vec<KeySet>);

impl Members {
    pub fn add(&mut self, name: &str, key: &PublicKey) {
        self.0.push(KeySet::key(name, key.0.clone()));
    }
}

pub struct Ring(pub(crate) core::Ring);

impl Ring {
    pub fn build(members: Members, to: &impl Listener) -> Result<Self> {
        let mut builder = RingBuilder::new(None);
        members.0.into_iter().for_each(|key| builder.add(key));
        Ok(Self(builder.build(|warning| to.warn(warning))?))
    }

    pub fn read(file: impl Read, options: &str) -> Result<Self> {
        let announced = options::announced(options)?;
        let ring = core::Ring::read(Source::reader(file)?)?;
        if let Some(digest) = announced {
            ring.pin(&[RingDigest::from_bytes(digest.0)])?;
        }
        let ring = ring.cached(u64::MAX)?;
        ring.check()?;
        Ok(Self(ring))
    }

    pub fn write(&self, options: &str) -> Result<Vec<u8>> {
        Ok(self.0.to_bytes(options::form(options, Form::Binary)?)?)
    }

    pub fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    pub fn scheme(&self) -> &'static str {
        self.0.scheme().name()
    }

    pub fn size(&self) -> usize {
        self.0.members()
    }

    pub fn members(&self) -> Result<String> {
        let mut members = Vec::new();
        self.0.for_each_member(|member| {
            members.push((member.name.to_owned(), member.fingerprint()));
            Ok::<_, Error>(())
        })?;
        to_json(&members)
    }

    pub fn contains(&self, key: &PublicKey) -> Result<bool> {
        Ok(self.0.contains(&key.0)?)
    }

    pub fn verify(&self, message: impl Read, file: impl Read, options: &str) -> Result<String> {
        let (pin, signature) = (options::pin(options)?, signature(file)?);
        let message = MessageDigest::of_reader(message)?;
        describe(&self.0.verify_digest(message, &signature, &pin)?)
    }

    pub fn open(&self, file: impl Read, options: &str) -> Result<Described> {
        let pin = options::pin(options)?;
        let signature = Signature::read_attached(Source::reader(file)?)?;
        let (message, verified) = self.0.open(&signature, &pin)?;
        let (file, json) = (message.into(), describe(&verified)?);
        Ok(Described { file, json })
    }

    pub fn link(&self, first: impl Read, second: impl Read, options: &str) -> Result<bool> {
        let pin = options::pin(options)?;
        let first = signature(first).map_err(|cause| cause.in_file("the first"))?;
        let second = signature(second).map_err(|cause| cause.in_file("the second"))?;
        Ok(self.0.link(&first, &second, &pin)?)
    }

    pub fn tally(&self, files: Files, options: &str, to: &impl Listener) -> Result<String> {
        let scope = match options::pin(options)? {
            Pin::Any => return Err(Failure::usage("a tally has no default scope: give one")),
            pin => pin.signing_scope()?,
        };
        let mut tally = Tally::new(&self.0, &scope)?;
        for (choice, number) in files.choices.into_iter().zip(1..) {
            tally = tally.choice(format!("choice {number}"), choice);
        }
        let count = tally.count(files.ballots)?;
        count.warnings().for_each(|warning| to.warn(warning));
        to_json(&count)
    }
}

fn signature(file: impl Read) -> Result<Signature> {
    Ok(Signature::read(Source::reader(file)?)?)
}

fn describe(verified: &Verified) -> Result<String> {
    let scope = verified.scope();
    let (tag, message) = (
        verified.link_tag()?.to_string(),
        verified.message().to_string(),
    );
    to_json(&json!([
        tag,
        scope.link_by().name(),
        scope_field(scope),
        message
    ]))
}

pub fn to_json(value: &impl serde::Serialize) -> Result<String> {
    serde_json::to_string(value).map_err(|cause| Failure::new("system", cause))
}
