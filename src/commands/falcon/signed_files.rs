//! Reading what an aggregate is checked against: the key and the hashed file of each entry of a list.

use std::io;

use anyhow::Result;
use ringseal_falcon::{HashedMessage, MessageHasher, PublicKey, Salt};

use super::{
    files,
    list::{Entry, List},
};
use crate::context::Context;

const SHORT_FILE_LEN: usize = 16 << 10;

/// Every entry's key and hashed file, or else an error once all that is wrong with any has been printed.
pub fn read(cx: &Context, list: &List, salts: &[Salt]) -> Result<Vec<(PublicKey, HashedMessage)>> {
    let outcomes = list.map(cx, |first, entries| {
        let mut buffer = [0; SHORT_FILE_LEN];
        let started = entries.iter().zip(&salts[first..]);
        let started = started.map(|(entry, salt)| start(cx, list, entry, salt, &mut buffer));
        let started: Vec<_> = started.collect();
        let hashers = started.iter().flatten().map(|(_, hasher)| hasher.clone());
        let mut messages = MessageHasher::finish_all(hashers.collect::<Vec<_>>());
        // Boxed, since a pair has 2 KB and is moved many times on its way.
        let mut finish = |(key, _)| Box::new((key, messages.next().expect("one for each hasher")));
        started
            .into_iter()
            .map(|pair| pair.map(&mut finish))
            .collect()
    });
    let (mut pairs, mut errors) = (Vec::with_capacity(list.len()), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(pair) => pairs.push(*pair),
            Err(error) => errors.push(error),
        }
    }
    cx.console.fail_all(errors)?;
    Ok(pairs)
}

fn start(
    cx: &Context,
    list: &List,
    entry: &Entry,
    salt: &Salt,
    buffer: &mut [u8],
) -> Result<(PublicKey, MessageHasher)> {
    let key = match list
        .read_if_short(&entry.key, buffer)
        .map(PublicKey::import)
    {
        Some(Ok(key)) => key,
        _ => files::public_key(cx, &list.resolve(&entry.key)?)?,
    };
    let mut hasher = MessageHasher::new(salt);
    match list.read_if_short(&entry.file, buffer) {
        Some(message) => hasher.update(message),
        None => {
            let file = cx.inputs.open(&list.resolve(&entry.file)?)?;
            file.stream(|reader| io::copy(reader, &mut hasher))?;
        }
    }
    Ok((key, hasher))
}
