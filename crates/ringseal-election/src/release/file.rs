//! A trustee's release of one box, and its file.

use std::fmt;

use ringseal_core::{Hash, Source, extend::Cursor, quote};
use zeroize::Zeroizing;

use crate::{
    election::Election,
    error::{Error, Result},
    kinds::{self, Code},
    trustee::{PAPER_KEY, Purpose, TrusteeKey},
    wire::{PREAMBLE_LEN, Secret, Version, armoured, preamble, read_binary, take_hash},
};

/// A trustee's signature on one election's and one box's digests, with the key that opens her share
/// of all answers. It takes off no layer, but opens answers that are not in the box too.
#[derive(Clone)]
pub struct Release {
    election: Hash,
    ballot_box: Hash,
    trustee: Hash,
    sealing_seed: Secret,
    signature: Vec<u8>,
}

impl TrusteeKey {
    /// Signs for the box with this digest. It neither verifies the box nor keeps a record.
    pub(crate) fn release(&self, election: &Election, ballot_box: Hash) -> Result<Release> {
        let mut release = Release {
            election: election.digest(),
            ballot_box,
            trustee: self.public_key().fingerprint(),
            sealing_seed: self.sealing_seed(PAPER_KEY),
            signature: Vec::new(),
        };
        release.signature = self.sign(Purpose::Release, &release.signed());
        release.opening_key(election)?;
        Ok(release)
    }
}

impl Release {
    /// Reads a file, armoured or binary. [`Releases`](crate::Releases) checks it.
    pub fn read(source: Source) -> Result<Self> {
        let bytes = read_binary(source, kinds::RELEASE)?;
        let mut cursor = Cursor(&bytes[PREAMBLE_LEN..]);
        let release = Self {
            election: take_hash(&mut cursor)?,
            ballot_box: take_hash(&mut cursor)?,
            trustee: take_hash(&mut cursor)?,
            sealing_seed: Zeroizing::new(*cursor.array()?),
            signature: cursor.slice(Purpose::SIGNATURE_LEN)?.into(),
        };
        Ok(cursor.finish().map(|()| release)?)
    }

    /// [`Release::read`] from memory.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Self::read(Source::bytes(bytes)?)
    }

    /// The bytes of its file, which is armoured text, and meant to be published.
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        Ok(armoured(&[&self.signed()[..], &self.signature].concat())?)
    }

    /// The digest of the election that it says it is for.
    pub fn election(&self) -> Hash {
        self.election
    }

    /// The digest of the box that it says it is for.
    pub fn ballot_box(&self) -> Hash {
        self.ballot_box
    }

    /// The fingerprint of the trustee whose it says it is.
    pub fn trustee(&self) -> Hash {
        self.trustee
    }

    /// All of its file before the signature.
    fn signed(&self) -> Zeroizing<Vec<u8>> {
        let digests = [self.election.0, self.ballot_box.0, self.trustee.0];
        let start = preamble(Code::Release, Version::One);
        Zeroizing::new([&start, digests.as_flattened(), &*self.sealing_seed].concat())
    }

    /// The trustee's place in the election, and her key's seed, if this is her release of some box.
    pub(super) fn opening_key(&self, election: &Election) -> Result<(usize, Secret)> {
        if self.election != election.digest() {
            return Err(Error::OtherElection(kinds::RELEASE));
        }
        let refuse = |detail| Err(Error::BadRelease(detail));
        let mut trustees = election.trustees().iter().enumerate();
        let Some((at, trustee)) = trustees.find(|(_, each)| each.fingerprint() == self.trustee)
        else {
            return refuse("it is by none of the election's trustees".into());
        };
        let name = quote(trustee.name());
        if !trustee.signed(Purpose::Release, &self.signed(), &self.signature) {
            return refuse(format!("trustee {name} did not sign it"));
        }
        let given = trustee.check_given(PAPER_KEY, &self.sealing_seed);
        given.map_err(Error::BadRelease)?;
        Ok((at, self.sealing_seed.clone()))
    }
}

impl fmt::Debug for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Release")
            .field("ballot_box", &self.ballot_box)
            .field("trustee", &self.trustee)
            .finish_non_exhaustive()
    }
}
