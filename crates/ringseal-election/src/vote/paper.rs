//! A paper: what is left of a ballot once the trustees have taken off every layer.

use ringseal_core::{Hash, MessageDigest};

use crate::{
    election::Election,
    sealing::{ENVELOPE_LEN, Layer, Sealing},
    wire::Version,
};

/// Sealed marks under a ring signature of their own, so that no shuffler can make one up.
pub(crate) struct Paper<'a> {
    pub sealed: &'a [u8],
    /// What it states. The proof must give the same.
    pub tag: Hash,
    pub proof: &'a [u8],
}

impl<'a> Paper<'a> {
    /// `bytes` have a paper's length.
    pub fn split(election: &Election, bytes: &'a [u8]) -> Self {
        let (sealed, rest) = bytes.split_at(election.sealed_len());
        let (tag, proof) = rest.split_first_chunk().expect("a paper has a tag");
        let tag = Hash(*tag);
        Self { sealed, tag, proof }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [self.sealed, &self.tag.0, self.proof].concat()
    }

    /// What is signed.
    pub fn content(&self, election: &Election) -> Hash {
        Version::Two.hash("paper content", &[&election.digest().0, self.sealed])
    }

    pub fn message(&self, election: &Election) -> MessageDigest {
        MessageDigest::from_bytes(self.content(election).0)
    }
}

impl Election {
    /// The bytes of the marks, with the trustees' envelopes if there are any.
    pub(crate) fn sealed_len(&self) -> usize {
        self.marks_len() + self.trustees().len() * ENVELOPE_LEN
    }

    /// A paper has no revision, and takes 0.
    pub(crate) fn sealing(&self, tag: Hash, revision: u32) -> Sealing<'_> {
        Sealing {
            election: self,
            tag,
            revision,
        }
    }

    /// The layer with this number, from 1. Only the first is tied to the tag of its ballot.
    pub(crate) fn layer(&self, ring: usize, number: usize, tag: Option<Hash>) -> Layer<'_> {
        Layer {
            election: self,
            ring,
            number,
            tag: tag.filter(|_| number == 1),
        }
    }

    /// The bytes of every packet of this ring once so many layers are off. The last is a paper.
    pub(crate) fn packet_len(&self, ring: usize, layers_off: usize) -> usize {
        let layers_left = self.trustees().len() - layers_off;
        self.sealed_len()
            + 32
            + self.proof_len(ring)
            + layers_left * self.layer(ring, 1, None).len()
    }
}
