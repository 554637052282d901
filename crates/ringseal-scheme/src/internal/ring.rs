//! What a scheme offers to the library, and a ring's keys, in memory or in a file.
//!
//! A ring names its scheme and a scheme reads rings, so they share a module. Everything crosses as bytes.

use std::{
    any::Any,
    fmt, io,
    sync::{Arc, OnceLock},
};

use super::{
    Checksum, Info, NO_PROGRESS, Parameters, Progress, Seed, Statement, Verdict, audit::Audit,
    classify, entropy,
};
use crate::{Error, LinkTag, RingDigest};

pub trait Scheme: Send + Sync {
    fn info(&self) -> &'static Info;

    /// The bytes of a public key.
    fn key_len(&self, parameters: Parameters) -> usize;

    /// The leading bytes of a key that fix its link tags. Keys that agree in them are duplicates.
    fn linking_len(&self, parameters: Parameters) -> usize {
        self.key_len(parameters)
    }

    /// The bytes of every proof for a ring of `members`.
    fn proof_len(&self, parameters: Parameters, members: usize) -> usize;

    /// Refuses, with [`Error::BadKey`], bytes of any length that may not stand in a ring.
    fn check_key(&self, parameters: Parameters, key: &[u8]) -> Result<(), Error>;

    /// A good key whose secret nobody knows, made from the hash output that `uniform` fills its
    /// argument with. Claims need one, so every sound scheme has it.
    fn unowned_key(
        &self,
        _parameters: Parameters,
        _uniform: &mut dyn FnMut(&mut [u8]),
    ) -> Result<Vec<u8>, Error> {
        Err(Error::Unsupported(
            "this scheme's signatures cannot be claimed",
        ))
    }

    fn signer(&self, parameters: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error>;

    /// Does the work that all batches share.
    fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error>;

    /// Preprocesses a ring, for [`Ring::with_prepared`].
    fn prepare(&self, _ring: &Ring, _progress: Progress) -> Result<Vec<u8>, Error> {
        Err(Error::Unsupported("this scheme's rings need no preparing"))
    }
}

pub trait Signer: Send + Sync {
    /// While signing this is a secret, since it names the signer.
    fn public_key(&self) -> Vec<u8>;

    /// The tag that this key's signature on `statement` verifies to.
    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag;

    /// Finds the signer's place, signs, and verifies the proof. `fresh` is hashed with the seed and
    /// the statement before it is used, so it may repeat without harm.
    fn sign_with(
        &self,
        ring: &Ring,
        statement: &Statement,
        fresh: &[u8; 32],
        progress: Progress,
    ) -> Result<Vec<u8>, Error>;

    /// [`Signer::sign_with`] the system's randomness.
    fn sign(&self, ring: &Ring, statement: &Statement) -> Result<Vec<u8>, Error> {
        let mut fresh = entropy()?;
        classify(&mut *fresh);
        self.sign_with(ring, statement, &fresh, NO_PROGRESS)
    }
}

pub trait Verifier: Send + Sync {
    /// One verdict for each proof, in order, from at most one pass over a ring's file.
    ///
    /// The error is about the ring, never about a proof. `Ok` means that [`Ring::pass`] has
    /// succeeded and that no key is bad, here or in [`Scheme::verifier`], even for an empty batch.
    /// (A prepared ring's keys are taken on trust, like the rest of it.)
    /// Memory grows with the batch, so the caller bounds it. It runs on the calling thread.
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error>;
}

/// The keys in each block of a pass but the last. A power of two keeps BLAKE3 at full width.
pub const BLOCK_KEYS: usize = 128;

#[derive(Clone, Copy)]
pub struct Header {
    pub scheme: &'static dyn Scheme,
    pub parameters: Parameters,
    pub members: usize,
    /// For a streamed ring this is only what its file states, until a pass has succeeded.
    pub digest: RingDigest,
}

impl Header {
    pub fn key_len(&self) -> usize {
        self.scheme.key_len(self.parameters)
    }

    /// Ends the checksum of a ring's keys, so that it also covers what is said of them.
    fn end_checksum(&self, mut checksum: Checksum) -> u64 {
        checksum.update(&self.members.to_le_bytes());
        checksum.update(self.digest.as_bytes());
        checksum.finish()
    }
}

impl fmt::Debug for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Header")
            .field("scheme", &self.scheme.info().name)
            .field("parameters", &self.parameters)
            .field("members", &self.members)
            .field("digest", &self.digest)
            .finish()
    }
}

/// Bytes that may be outside memory. Several threads may read at once.
pub trait ReadAt: Send + Sync {
    /// Fills `buffer`, starting at `offset`.
    fn read_exact_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<()>;
}

enum Keys {
    /// Cannot change, so it is checked once, on construction. The checksum is for faults.
    Memory { keys: Vec<u8>, checksum: u64 },
    /// Can change at any time, so each pass checks it.
    File(Box<dyn ReadAt>),
}

/// Clones share the keys.
#[derive(Clone)]
pub struct Ring {
    header: Header,
    keys: Arc<Keys>,
    prepared: Option<Arc<Vec<u8>>>,
    decoded: Arc<OnceLock<Arc<dyn Any + Send + Sync>>>,
}

impl Ring {
    /// Sorts `keys`, and checks each of them and the whole.
    pub fn from_keys<'k>(
        scheme: &'static dyn Scheme,
        parameters: Parameters,
        keys: impl IntoIterator<Item = &'k [u8]>,
    ) -> Result<Self, Error> {
        let mut keys: Vec<_> = keys.into_iter().collect();
        check_size(scheme, keys.len())?;
        for key in &keys {
            scheme.check_key(parameters, key)?;
        }
        keys.sort_unstable();
        Self::from_sorted(scheme, parameters, keys.concat())
    }

    /// Takes keys back to back, checks their count and order, and computes the digest.
    /// Bad keys are left to [`Ring::check`], or to the signer or verifier.
    pub fn from_sorted(
        scheme: &'static dyn Scheme,
        parameters: Parameters,
        keys: Vec<u8>,
    ) -> Result<Self, Error> {
        let key_len = scheme.key_len(parameters);
        if !keys.len().is_multiple_of(key_len) {
            return Err(Error::RingTruncated);
        }
        let members = keys.len() / key_len;
        check_size(scheme, members)?;
        // The checksum comes first, so that it also covers a fault during the hashing.
        let (mut checksum, mut audit) = (Checksum::default(), audit(scheme, parameters));
        checksum.update(&keys);
        audit.check_order(&keys)?;
        audit.hash(&keys);
        let header = Header {
            scheme,
            parameters,
            members,
            digest: audit.digest(),
        };
        let checksum = header.end_checksum(checksum);
        Ok(Self {
            header,
            keys: Arc::new(Keys::Memory { keys, checksum }),
            prepared: None,
            decoded: Arc::default(),
        })
    }

    /// A ring that is read again, and held to `header`, on every pass.
    pub fn streamed(header: Header, keys: Box<dyn ReadAt>) -> Result<Self, Error> {
        check_size(header.scheme, header.members)?;
        Ok(Self {
            header,
            keys: Arc::new(Keys::File(keys)),
            prepared: None,
            decoded: Arc::default(),
        })
    }

    /// Attaches the output of [`Scheme::prepare`], which nothing can check cheaply.
    pub fn with_prepared(mut self, prepared: Vec<u8>) -> Self {
        self.prepared = Some(Arc::new(prepared));
        self
    }

    pub fn without_prepared(mut self) -> Self {
        self.prepared = None;
        self
    }

    pub fn prepared(&self) -> Option<&[u8]> {
        self.prepared.as_deref().map(Vec::as_slice)
    }

    /// This ring as it would be after a fault in the memory that holds its keys.
    #[cfg(feature = "testing")]
    pub fn damaged(&self, damage: impl FnOnce(&mut [u8])) -> Self {
        let Keys::Memory { keys, checksum } = &*self.keys else {
            panic!("the ring is in a file");
        };
        let (mut keys, checksum) = (keys.clone(), *checksum);
        damage(&mut keys);
        Self {
            keys: Arc::new(Keys::Memory { keys, checksum }),
            decoded: Arc::default(),
            ..self.clone()
        }
    }

    /// The same for the memory that holds its digest.
    #[cfg(feature = "testing")]
    pub fn with_damaged_digest(&self) -> Self {
        let mut ring = self.clone();
        ring.header.digest.0[5] ^= 1;
        ring
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub fn is_in_memory(&self) -> bool {
        matches!(*self.keys, Keys::Memory { .. })
    }

    /// Gives `each` all keys in order, [`BLOCK_KEYS`] at a time.
    /// Nothing computed from them may be released unless this returns `Ok`.
    pub fn pass(&self, each: &mut dyn FnMut(&[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let header = &self.header;
        let key_len = header.key_len();
        let file = match &*self.keys {
            Keys::Memory { keys, .. } => {
                return keys.chunks(BLOCK_KEYS * key_len).try_for_each(each);
            }
            Keys::File(file) => file,
        };
        let mut audit = audit(header.scheme, header.parameters);
        let mut buffer = vec![0; BLOCK_KEYS.min(header.members) * key_len];
        for first in (0..header.members).step_by(BLOCK_KEYS) {
            let block = &mut buffer[..BLOCK_KEYS.min(header.members - first) * key_len];
            file.read_exact_at(block, first as u64 * key_len as u64)
                .map_err(|cause| match cause.kind() {
                    io::ErrorKind::UnexpectedEof => Error::RingTruncated,
                    _ => Error::RingRead(cause),
                })?;
            audit.check_order(block)?;
            #[cfg(feature = "testing")]
            super::testing::strike_bytes("block of keys", block);
            each(block)?;
            // The hash comes last, so that it also covers a fault while the block is in use.
            audit.hash(block);
        }
        audit.finish(&header.digest)
    }

    /// A pass that also notices a fault in keys that are in memory, as every pass does for a file.
    /// A signer needs it, or a flipped bit would deceive her and her own check alike.
    pub fn guarded_pass(
        &self,
        each: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Keys::Memory { checksum, .. } = *self.keys else {
            return self.pass(each);
        };
        let mut now = Checksum::default();
        self.pass(&mut |block| each(block).map(|()| now.update(block)))?;
        (self.header.end_checksum(now) == checksum)
            .then_some(())
            .ok_or(Error::RingDigest)
    }

    /// What [`Ring::guarded_pass`] adds to a pass.
    pub fn check_memory(&self) -> Result<(), Error> {
        match self.is_in_memory() {
            true => self.guarded_pass(&mut |_| Ok(())),
            false => Ok(()),
        }
    }

    /// All keys back to back. Reading them first refuses a damaged file as such, before any
    /// arithmetic is spent on it.
    pub fn read_keys(&self) -> Result<Vec<u8>, Error> {
        let mut keys = Vec::new();
        self.pass(&mut |block| append(&mut keys, block))?;
        Ok(keys)
    }

    /// The same keys in memory, without any prepared data.
    pub fn loaded(&self) -> Result<Self, Error> {
        let (mut keys, mut checksum) = (Vec::new(), Checksum::default());
        self.guarded_pass(&mut |block| {
            checksum.update(block);
            append(&mut keys, block)
        })?;
        let checksum = self.header.end_checksum(checksum);
        Ok(Self {
            header: self.header,
            keys: Arc::new(Keys::Memory { keys, checksum }),
            prepared: None,
            decoded: self.decoded.clone(),
        })
    }

    /// What `decode` makes of the keys, kept for the ring's life: a scheme's signer and verifier
    /// decode its points once between them. Only the first type asked for is kept.
    pub fn decoded<T: Any + Send + Sync>(
        &self,
        decode: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Arc<T>, Error> {
        if let Some(Ok(kept)) = self.decoded.get().cloned().map(Arc::downcast) {
            return Ok(kept);
        }
        let decoded = Arc::new(decode()?);
        self.decoded.get_or_init(|| decoded.clone());
        Ok(decoded)
    }

    /// Keeps a scheme from cutting another's keys to its own length.
    pub fn check_scheme(&self, wanted: &Info) -> Result<(), Error> {
        if self.header.scheme.info().id == wanted.id {
            Ok(())
        } else {
            Err(Error::Unsupported("the ring belongs to another scheme"))
        }
    }

    /// A pass that also has the scheme check every key.
    pub fn check(&self) -> Result<(), Error> {
        let header = &self.header;
        self.pass(&mut |block| {
            block
                .chunks_exact(header.key_len())
                .try_for_each(|key| header.scheme.check_key(header.parameters, key))
        })
    }
}

impl fmt::Debug for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ring").field(&self.header).finish()
    }
}

fn audit(scheme: &dyn Scheme, parameters: Parameters) -> Audit {
    // Where a scheme has a dimension, an absent one is 1, and must give the same digest.
    let least = scheme.info().max_dimension.map(|_| 1);
    Audit::new(
        scheme.info().name,
        parameters.dimension().or(least),
        scheme.key_len(parameters),
        scheme.linking_len(parameters),
    )
}

fn append(keys: &mut Vec<u8>, block: &[u8]) -> Result<(), Error> {
    (keys.try_reserve(block.len()))
        .map_err(|_| Error::RingRead(io::ErrorKind::OutOfMemory.into()))?;
    keys.extend_from_slice(block);
    Ok(())
}

fn check_size(scheme: &dyn Scheme, members: usize) -> Result<(), Error> {
    let max = scheme.info().max_members;
    if (2..=max).contains(&members) {
        Ok(())
    } else {
        Err(Error::RingSize { members, max })
    }
}
