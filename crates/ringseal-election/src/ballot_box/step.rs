//! One step in a box: a trustee's shuffle, or one of the two rounds of a skip.

use std::sync::Arc;

use ringseal_core::{Hash, Result, extend::push};

use crate::{
    election::MAX_RINGS,
    kinds,
    trustee::Purpose,
    wire::{Reader, Secret, Version, put_list, put_u32, take_hash},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, strum::FromRepr)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StepKind {
    /// The layer's own trustee takes it off.
    Shuffle = 1,
    /// A threshold of the others sign that she is skipped, and give nothing away.
    Skip = 2,
    /// A threshold of the others give away their keys to her layer, which comes off in public.
    #[serde(rename = "give-keys")]
    Keys = 3,
}

/// What one trustee adds to a step.
#[derive(Clone)]
pub(crate) struct StepPart {
    /// Her place, from 0.
    pub signer: usize,
    /// The seed of her key to the layer, in a step of keys.
    pub key: Option<Secret>,
    pub signature: Vec<u8>,
}

/// One ring's packets after a step.
#[derive(Clone)]
pub(crate) struct List {
    pub packet_len: usize,
    pub digests: Vec<Hash>,
    /// Where the box's file has them.
    pub offset: u64,
}

#[derive(Clone)]
pub(crate) struct Step {
    pub kind: StepKind,
    /// The place, from 1, of the trustee whose turn it is.
    pub layer: usize,
    /// The box's digest before it.
    pub before: Hash,
    /// In the order of their signers.
    pub parts: Vec<StepPart>,
    /// One for each ring, once the layer is off.
    pub lists: Option<Arc<[List]>>,
}

impl StepPart {
    pub fn read(kind: StepKind, reader: &mut Reader) -> Result<Self> {
        let [signer] = reader.array()?;
        let key = (kind == StepKind::Keys).then(|| reader.array().map(Secret::new));
        Ok(Self {
            signer: signer.into(),
            key: key.transpose()?,
            signature: reader.take(Purpose::SIGNATURE_LEN)?,
        })
    }
}

impl List {
    pub fn digest_of(packet: &[u8]) -> Hash {
        Version::Two.hash("packet", &[packet])
    }

    /// Reads the index of every ring's list, and passes over their packets.
    pub fn read_all(reader: &mut Reader) -> Result<Arc<[Self]>> {
        let mut lists = Vec::new();
        for _ in 0..reader.number(MAX_RINGS)? {
            let packet_len = reader.number(kinds::BALLOT.max_file_len() as usize)?;
            let mut digests = Vec::new();
            reader.each_of_list(32, |cursor| push(&mut digests, take_hash(cursor)?))?;
            lists.push(Self {
                packet_len,
                digests,
                offset: 0,
            });
        }
        for list in &mut lists {
            list.offset = reader.offset;
            let len = list.digests.len() as u64 * list.packet_len as u64;
            reader.offset = reader.offset.saturating_add(len);
        }
        Ok(lists.into())
    }
}

impl Step {
    /// The box's digest once it is complete. It does not depend on which trustees signed.
    pub fn digest(&self) -> Hash {
        self.digest_with(&self.index())
    }

    /// What a part signs. One that gives a `key` comes before the lists, which follow from the keys.
    pub fn message(&self, key: Option<&Secret>) -> Vec<u8> {
        match key {
            Some(key) => [self.digest_with(&[]).0, **key].concat(),
            None => self.digest().0.into(),
        }
    }

    fn digest_with(&self, index: &[u8]) -> Hash {
        let what = [self.kind as u8, self.layer as u8];
        Version::Two.hash("step", &[&self.before.0, &what, index])
    }

    fn index(&self) -> Vec<u8> {
        let mut index = Vec::new();
        if let Some(lists) = &self.lists {
            put_list(&mut index, lists, |list, out| {
                put_u32(out, list.packet_len);
                put_list(out, &list.digests, |digest, out| {
                    out.extend_from_slice(&digest.0)
                });
            });
        }
        index
    }

    /// All of its bytes before its packets.
    pub fn head(&self) -> Vec<u8> {
        let mut head = vec![self.kind as u8];
        put_list(&mut head, &self.parts, |part, out| {
            out.push(part.signer as u8);
            out.extend(part.key.iter().flat_map(|key| **key));
            out.extend_from_slice(&part.signature);
        });
        [head, self.index()].concat()
    }

    /// The keys that its parts give away, each with its trustee's place.
    pub fn keys(&self) -> Vec<(usize, Secret)> {
        let given = |part: &StepPart| Some((part.signer, part.key.clone()?));
        self.parts.iter().filter_map(given).collect()
    }
}
