//! A trustee's key, and what she does with a box.

use std::io::Read;

use ringseal_core::{Error, Hash, Passphrase, Source};
use ringseal_election::{
    Act, BallotBox, CheckedBox, Pending, StepOptions, StoredTrusteeKey, Time, TrusteeKey,
};
use serde::Deserialize;
use serde_json::json;
use zeroize::Zeroizing;

use crate::{
    Described, Listener,
    election::{Election, announced, hear},
    failure::{Failure, Result},
    files::Files,
    options, to_json,
};

/// A trustee's key file, which must be saved before what comes with it goes anywhere.
pub struct Keyed {
    pub key: Zeroizing<Vec<u8>>,
    pub made: Described,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Naming {
    name: String,
    title: String,
    closes: String,
}

/// A new key, with its public half.
pub fn generate_trustee_key(passphrase: Option<&[u8]>, options: &str) -> Result<Keyed> {
    let asked: Naming = options::parse(options)?;
    let key = TrusteeKey::generate(&asked.name, &asked.title, asked.closes.parse()?)?;
    let public = key.public_key();
    let passphrase = passphrase.map(Passphrase::new).transpose()?;
    Ok(Keyed {
        key: key.to_bytes(passphrase.as_ref())?,
        made: Described::new(public.to_bytes()?, &public.fingerprint())?,
    })
}

pub fn inspect_trustee_key(file: impl Read) -> Result<String> {
    let key = read_key(file)?;
    to_json(&json!({
        "name": key.name(), "title": key.title(), "closes": key.closes(),
        "encrypted": key.is_encrypted(), "boxes": key.boxes(), "released": key.released_box(),
    }))
}

fn read_key(file: impl Read) -> Result<StoredTrusteeKey> {
    Ok(StoredTrusteeKey::read(Source::reader(file)?)?)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Checking {
    box_digest: Hash,
    #[serde(default)]
    earlier_digests: Vec<Hash>,
    now: u64,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Duty {
    Shuffle,
    Skip(String),
    Release,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Acting {
    duty: Duty,
    election_digest: Hash,
    box_digest: Hash,
    #[serde(default)]
    earlier_digests: Vec<Hash>,
    #[serde(default)]
    missing: usize,
    now: u64,
}

fn recorded<T>(pending: Pending<T>) -> Result<(Zeroizing<Vec<u8>>, T)> {
    let mut key = Zeroizing::default();
    let made = pending.record(|file| {
        key = Zeroizing::new(file.to_vec());
        Ok::<_, Failure>(())
    })?;
    Ok((key, made))
}

impl Election {
    pub fn check_box(
        &self,
        file: impl Read,
        complaints: &Files,
        key: Option<impl Read>,
        options: &str,
        to: &impl Listener,
    ) -> Result<String> {
        let asked: Checking = options::parse(options)?;
        let announced = announced(asked.box_digest, asked.earlier_digests);
        let ballot_box = self.read_box(file, &announced)?;
        let (mut shown, due) = (json!(ballot_box), ballot_box.due());
        shown["duty"] = json!(null);
        if let Some(key) = key.map(read_key).transpose()? {
            let act = Act::open_to(key.name(), due.as_ref());
            key.check_may(act, &self.0, &ballot_box, Time::from_millis(asked.now)?)?;
            shown["duty"] = json!(match act {
                Act::Shuffle => "shuffle",
                Act::Skip(_) => "skip",
                Act::Release => "release",
            });
        }
        let checked = self.checked(&ballot_box, &announced, complaints, to)?;
        if shown["duty"] == "release" {
            checked.check_release(checked.missing())?;
        }
        shown["turnout"] = json!(checked.turnout());
        shown["missing"] = json!(checked.missing());
        to_json(&shown)
    }

    pub fn act(
        &self,
        key: impl Read,
        passphrase: Option<&[u8]>,
        file: impl Read,
        complaints: &Files,
        options: &str,
        to: &impl Listener,
    ) -> Result<Keyed> {
        let asked: Acting = options::parse(options)?;
        self.0.pin(asked.election_digest)?;
        let announced = announced(asked.box_digest, asked.earlier_digests);
        let (mut key, ballot_box) = (read_key(key)?, self.read_box(file, &announced)?);
        let act = match &asked.duty {
            Duty::Shuffle => Act::Shuffle,
            Duty::Skip(name) => Act::Skip(name),
            Duty::Release => Act::Release,
        };
        let now = Time::from_millis(asked.now)?;
        key.check_may(act, &self.0, &ballot_box, now)?;
        if key.is_encrypted() && passphrase.is_none() {
            return Err(Error::PassphraseNeeded.into());
        }
        let passphrase = passphrase.map(Passphrase::new).transpose()?;
        let how = StepOptions::at(now).passphrase(passphrase.as_ref());
        let checked = self.checked(&ballot_box, &announced, complaints, to)?;

        let pending = match act {
            Act::Shuffle => key.shuffle(&checked, how)?,
            Act::Skip(name) => key.skip(name, &checked, how)?,
            Act::Release => {
                let (key, release) = recorded(key.release(&checked, asked.missing, how)?)?;
                let json = json!({"box": release.ballot_box(), "turnout": checked.turnout(), "next": null});
                let made = Described::new(release.to_bytes()?, &json)?;
                return Ok(Keyed { key, made });
            }
        };
        let (key, mut next) = recorded(pending)?;
        let made = Described::new(next.to_bytes()?, &next)?;
        Ok(Keyed { key, made })
    }

    fn checked<'a>(
        &'a self,
        ballot_box: &'a BallotBox,
        announced: &[Hash],
        complaints: &Files,
        to: &impl Listener,
    ) -> Result<CheckedBox<'a>> {
        let progress = |done, total| to.progress(done, total);
        let mut checked = self.0.check_box_with(ballot_box, announced, &progress)?;
        hear(complaints, to, |complaint| checked.hear(complaint))?;
        Ok(checked)
    }
}
