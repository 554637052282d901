//! Rings, and all that is verified against one.

use std::{
    io::Read,
    mem::take,
    time::{Duration, UNIX_EPOCH},
};

use blake3::Hasher;
use ringseal_core::{
    Error, Hash, KeySet, Kind, Message, MessageDigest, Ring, RingBuilder, Signature, Source,
    Verified,
    people::{People, Roll},
    scope_field,
    tally::Tally,
};
use serde::Deserialize;
use serde_json::json;

use crate::{Described, Listener, failure::Result, files::Files, options, to_json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Building {
    #[serde(default)]
    allow_several_keys: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Reading {
    digest: Option<Hash>,
    prepared_digest: Option<Hash>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Checking {
    /// In seconds since 1970, from the package: WebAssembly has no clock.
    now: u64,
    weight: Option<u64>,
    #[serde(default)]
    skip_unsupported: bool,
}

pub fn build(members: Vec<KeySet>, options: &str, to: &impl Listener) -> Result<Ring> {
    let asked: Building = options::parse(options)?;
    let mut builder = RingBuilder::new(None).allow_several_keys(asked.allow_several_keys);
    members.into_iter().for_each(|key| builder.add(key));
    Ok(builder.build(|warning| to.warn(warning))?)
}

pub fn read(file: impl Read, options: &str) -> Result<Ring> {
    let asked: Reading = options::parse(options)?;
    let mut ring = Ring::read(Source::reader(file)?)?;
    if let Some(digest) = asked.digest {
        ring.pin(&[digest.into()])?;
    }
    if let Some(digest) = asked.prepared_digest {
        ring = ring.trust_prepared(&[digest])?;
    }
    let ring = ring.cached(u64::MAX)?;
    ring.check()?;
    Ok(ring)
}

pub fn write(ring: &Ring, options: &str) -> Result<Vec<u8>> {
    Ok(ring.to_bytes(options::form(options, Kind::Ring)?)?)
}

pub fn check(
    ring: &Ring,
    people: Files,
    keys: &Files,
    options: &str,
    to: &impl Listener,
) -> Result<String> {
    let asked: Checking = options::parse(options)?;
    let people = People::read(people.named, UNIX_EPOCH + Duration::from_secs(asked.now))?;
    let mut roll = Roll::new(people, asked.weight)?.skip_unsupported(asked.skip_unsupported);
    for file in keys.sources() {
        let (name, source) = file?;
        roll.add(name, source)?;
    }
    to_json(&roll.check(ring, |warning| to.warn(warning))?)
}

pub fn members(ring: &Ring) -> Result<String> {
    let mut members = Vec::new();
    ring.for_each_member(|member| {
        members.push((member.name.to_owned(), member.fingerprint()));
        Ok::<_, Error>(())
    })?;
    to_json(&members)
}

pub fn verify(ring: &Ring, message: impl Read, file: impl Read, options: &str) -> Result<String> {
    let (pin, signature) = (options::pin(options)?, signature(file)?);
    let likeness = Message::read(message, None)?.likeness(signature.message());
    describe(&ring.judge([(&signature, likeness)], &pin)?.remove(0)?)
}

pub fn verify_hashed(
    ring: &Ring,
    message: &Hasher,
    file: impl Read,
    options: &str,
) -> Result<String> {
    let (pin, signature) = (options::pin(options)?, signature(file)?);
    let message = MessageDigest::from_bytes(message.finalize().into());
    describe(&ring.verify_digest(message, &signature, &pin)?)
}

pub fn open(ring: &Ring, file: impl Read, options: &str) -> Result<Described> {
    let pin = options::pin(options)?;
    let signature = Signature::read_attached(Source::reader(file)?)?;
    let (message, verified) = ring.open(&signature, &pin)?;
    let (file, json) = (message.into(), describe(&verified)?);
    Ok(Described { file, json })
}

pub fn link(ring: &Ring, first: impl Read, second: impl Read, options: &str) -> Result<bool> {
    let pin = options::pin(options)?;
    let first = signature(first).map_err(|cause| cause.in_file("the first"))?;
    let second = signature(second).map_err(|cause| cause.in_file("the second"))?;
    Ok(ring.link(&first, &second, &pin)?)
}

pub fn tally(ring: &Ring, mut files: Files, options: &str, to: &impl Listener) -> Result<String> {
    let mut tally = Tally::new(ring, &Tally::scope_of(&options::pin(options)?)?)?;
    for (choice, number) in take(&mut files.choices).into_iter().zip(1..) {
        tally = tally.choice(format!("choice {number}"), choice);
    }
    let count = tally.count(files.into_ballots())?;
    count.warnings().for_each(|warning| to.warn(warning));
    to_json(&count)
}

fn signature(file: impl Read) -> Result<Signature> {
    Ok(Signature::read(Source::reader(file)?)?)
}

fn describe(verified: &Verified) -> Result<String> {
    let scope = verified.scope();
    let tag = match verified.link_tag() {
        Err(Error::UnpinnedScope) => None,
        tag => Some(tag?.to_string()),
    };
    let message = verified.message().to_string();
    to_json(&json!([
        tag,
        scope.link_by().name(),
        scope_field(scope),
        message
    ]))
}
