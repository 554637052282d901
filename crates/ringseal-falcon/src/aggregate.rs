//! An aggregate and its file: magic, version, count, salts and proof.

use ringseal_labrador::internal::map_in_parallel;

use crate::{
    Error, HashedMessage, Invalid, PublicKey, Salt, Signature, Version, proof::Statement,
    witness::Witness,
};

const MAGIC: &[u8; 8] = b"RSFALAGG";
const HEADER_LEN: usize = MAGIC.len() + 1 + 4;
/// Above the proof of any count.
const MAX_PROOF_LEN: usize = 1 << 17;

/// The salts of some signatures, and one proof that all of them are valid.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Aggregate {
    version: Version,
    salts: Vec<Salt>,
    proof: Vec<u8>,
}

impl Aggregate {
    /// The most signatures that an aggregate holds.
    pub const MAX_SIGNATURES: usize = crate::MAX_SIGNATURES;
    /// No valid aggregate is as long as this many bytes, so a reader may stop there.
    pub const MAX_LEN: usize = HEADER_LEN + Self::MAX_SIGNATURES * Salt::LEN + MAX_PROOF_LEN;

    /// Aggregates signatures, each with its key and its message. The same inputs in the same order
    /// give the same aggregate.
    ///
    /// If any are invalid, [`Error::InvalidSignatures`] names them all.
    pub fn prove(signed: &[(PublicKey, HashedMessage, Signature)]) -> Result<Self, Error> {
        Self::prove_as(Version::V2, signed)
    }

    /// Only the tests of its verifier ask for the first version.
    pub(crate) fn prove_as(
        version: Version,
        signed: &[(PublicKey, HashedMessage, Signature)],
    ) -> Result<Self, Error> {
        check_count(signed.len())?;
        let halves = map_in_parallel(signed.len(), &|index| {
            let (key, message, signature) = &signed[index];
            key.short_s1(message, signature)
        });
        let invalid: Vec<_> = (0..signed.len())
            .filter(|&index| halves[index].is_err())
            .collect();
        if !invalid.is_empty() {
            return Err(Error::InvalidSignatures(invalid));
        }
        let halves = halves.iter().flatten().zip(signed);
        let halves: Vec<_> = halves
            .map(|(s1, (_, _, signature))| [s1, &signature.s2])
            .collect();

        let statement = Statement::new(
            version,
            signed
                .iter()
                .map(|(key, message, _)| (key, message))
                .collect(),
        );
        let witness = Witness::new(&halves, statement.layout);
        Ok(Self {
            version,
            salts: signed.iter().map(|(_, message, _)| message.salt).collect(),
            proof: statement.prove(&witness)?,
        })
    }

    /// Checks that each key signed its message. Message `i` must be hashed with
    /// [`salts`](Self::salts)`[i]`.
    ///
    /// Whoever made the aggregate chose its [`version`](Self::version). Refuse [`Version::V1`] first
    /// if you need not read it: it costs many times as much, even when it is false, and has the same
    /// commitment matrices for every statement.
    pub fn verify(&self, instances: &[(PublicKey, HashedMessage)]) -> Result<(), Invalid> {
        if instances.len() != self.salts.len() {
            return Err(Invalid::Count);
        }
        if instances
            .iter()
            .zip(&self.salts)
            .any(|((_, message), salt)| message.salt != *salt)
        {
            return Err(Invalid::Salt);
        }
        Statement::new(
            self.version,
            instances
                .iter()
                .map(|(key, message)| (key, message))
                .collect(),
        )
        .verify(&self.proof)
    }

    /// A generous estimate of the bytes of memory that proving takes on the current `rayon` pool, with
    /// its inputs. Like any allocation, one that fails while proving ends the process.
    pub fn memory_to_prove(count: usize) -> usize {
        memory(count, 48)
    }

    /// The same for [`verify`](Self::verify).
    pub fn memory_to_verify(&self) -> usize {
        memory(self.salts.len(), 5)
    }

    /// Reads the header and the salts. Whatever follows is the proof, for [`verify`](Self::verify)
    /// to judge.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(Error::NotAggregate)?;
        let (&version, rest) = rest.split_first().ok_or(Error::Truncated)?;
        let version = Version::from_repr(version).ok_or(Error::Version(version))?;
        let (&count, rest) = rest.split_first_chunk().ok_or(Error::Truncated)?;
        let count = u32::from_le_bytes(count) as usize;
        check_count(count)?;
        let (salts, proof) = rest
            .split_at_checked(count * Salt::LEN)
            .ok_or(Error::Truncated)?;
        Ok(Self {
            version,
            salts: salts.as_chunks().0.iter().copied().map(Salt).collect(),
            proof: proof.to_vec(),
        })
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.total_len());
        bytes.extend(MAGIC);
        bytes.push(self.version as u8);
        bytes.extend((self.salts.len() as u32).to_le_bytes());
        bytes.extend(self.salts.iter().flat_map(Salt::as_bytes));
        bytes.extend(&self.proof);
        bytes
    }

    /// The version of the format.
    pub fn version(&self) -> Version {
        self.version
    }

    /// One salt for each signature, in order.
    pub fn salts(&self) -> &[Salt] {
        &self.salts
    }

    /// The bytes that the proof takes.
    pub fn proof_len(&self) -> usize {
        self.proof.len()
    }

    /// The bytes of the file: a short header, the salts and the proof.
    pub fn total_len(&self) -> usize {
        HEADER_LEN + self.salts.len() * Salt::LEN + self.proof_len()
    }
}

fn memory(count: usize, kibibytes_each: usize) -> usize {
    let threads = rayon::current_num_threads();
    let fixed = (count.min(128) << 18) + (4 << 20);
    let work = count
        .saturating_mul(kibibytes_each << 10)
        .saturating_add(fixed);
    // An allocator may take address space for each thread in steps of up to 64 MiB.
    work.saturating_add(work.min(threads.saturating_mul(64 << 20)))
        .saturating_add(threads << 22)
}

fn check_count(count: usize) -> Result<(), Error> {
    (1..=Aggregate::MAX_SIGNATURES)
        .contains(&count)
        .then_some(())
        .ok_or(Error::Count(count))
}
