//! Falcon's `HashToPoint`, over a message of any length.

use std::{io, slice};

use keccak::State1600;
use ringseal_scheme::internal::{SimdLevel, permute_all, vectorised};

use crate::{DEGREE, MODULUS};

/// The bytes that SHAKE256 takes in or gives out for each permutation.
const RATE: usize = 136;

/// The random bytes that a signer hashes before the message.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Salt(pub(crate) [u8; Salt::LEN]);

impl Salt {
    /// The length in bytes.
    pub const LEN: usize = 40;

    /// The bytes.
    pub fn as_bytes(&self) -> &[u8; Self::LEN] {
        &self.0
    }
}

/// A message hashed with the salt of one signature. Verification needs no more of it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct HashedMessage {
    pub(crate) salt: Salt,
    pub(crate) point: [u16; DEGREE],
}

impl HashedMessage {
    /// Hashes a message held in memory.
    pub fn new(salt: &Salt, message: &[u8]) -> Self {
        let mut hasher = MessageHasher::new(salt);
        hasher.update(message);
        hasher.finish()
    }

    /// Hashes all that `reader` yields.
    pub fn from_reader(salt: &Salt, mut reader: impl io::Read) -> io::Result<Self> {
        let mut hasher = MessageHasher::new(salt);
        io::copy(&mut reader, &mut hasher)?;
        Ok(hasher.finish())
    }
}

/// A message that is being hashed with a salt.
///
/// Most of the work on a short message is at its end. [`finish_all`](Self::finish_all) does that
/// for several at once, which is faster on a processor with vector instructions.
// The sponge is written out because `shake` cannot squeeze several side by side.
#[derive(Debug, Clone)]
pub struct MessageHasher {
    salt: Salt,
    state: State1600,
    /// The bytes of the current block so far, which are fewer than a whole one.
    filled: usize,
}

impl MessageHasher {
    /// Starts on a message.
    pub fn new(salt: &Salt) -> Self {
        let mut hasher = Self {
            salt: *salt,
            state: State1600::default(),
            filled: 0,
        };
        hasher.update(&salt.0);
        hasher
    }

    /// Takes the next part of the message.
    pub fn update(&mut self, mut bytes: &[u8]) {
        while let Some(part @ [_, ..]) = bytes.split_off(..bytes.len().min(RATE - self.filled)) {
            let mut block = [0; RATE];
            block[self.filled..][..part.len()].copy_from_slice(part);
            for (word, bytes) in self.state.iter_mut().zip(block.as_chunks().0) {
                *word ^= u64::from_le_bytes(*bytes);
            }
            self.filled = (self.filled + part.len()) % RATE;
            if self.filled == 0 {
                permute_all(SimdLevel::allowed(), slice::from_mut(&mut self.state));
            }
        }
    }

    /// Ends the message.
    pub fn finish(self) -> HashedMessage {
        let [message] = squeeze([self]);
        message
    }

    /// Ends each of the messages, and yields them in order.
    pub fn finish_all(
        hashers: impl IntoIterator<Item = Self>,
    ) -> impl Iterator<Item = HashedMessage> {
        const WAYS: usize = 4;
        let mut hashers = hashers.into_iter().fuse();
        let groups = std::iter::from_fn(move || {
            let (first, mut len) = (hashers.next()?, 1);
            // A short last group is filled with copies, which cost nothing beside the others.
            let mut group: [_; WAYS] = std::array::repeat(first);
            for (place, hasher) in group[1..].iter_mut().zip(&mut hashers) {
                (*place, len) = (hasher, len + 1);
            }
            Some(squeeze(group).into_iter().take(len))
        });
        groups.flatten()
    }

    fn padded_state(&self) -> State1600 {
        let mut state = self.state;
        state[self.filled / 8] ^= 0x1f << (8 * (self.filled % 8));
        state[RATE / 8 - 1] ^= 1 << 63;
        state
    }
}

/// Takes big-endian pairs of bytes from each sponge, and reduces the first 512 that are below `5p`.
fn squeeze<const WAYS: usize>(hashers: [MessageHasher; WAYS]) -> [HashedMessage; WAYS] {
    let mut states = hashers.each_ref().map(MessageHasher::padded_state);
    let (mut kept, mut counts) = ([[0; DEGREE + RATE / 2]; WAYS], [0; WAYS]);
    while counts.iter().any(|&count| count < DEGREE) {
        permute_all(SimdLevel::allowed(), &mut states);
        for ((state, kept), count) in states.iter().zip(&mut kept).zip(&mut counts) {
            if *count < DEGREE {
                *count += keep_uniform(state, &mut kept[*count..]);
            }
        }
    }
    std::array::from_fn(|way| {
        let mut point = [0; DEGREE];
        vectorised(
            #[inline(always)]
            || {
                for (residue, &number) in point.iter_mut().zip(&kept[way]) {
                    *residue = number % MODULUS;
                }
            },
        );
        let salt = hashers[way].salt;
        HashedMessage { salt, point }
    })
}

/// Writes every number of a block, but counts only those that it keeps: a branch would be mispredicted.
fn keep_uniform(state: &State1600, kept: &mut [u16]) -> usize {
    let mut count = 0;
    for word in &state[..RATE / 8] {
        for shift in [48, 32, 16, 0] {
            let number = (word.swap_bytes() >> shift) as u16;
            kept[count] = number;
            count += usize::from(number < 5 * MODULUS);
        }
    }
    count
}

impl io::Write for MessageHasher {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use fn_dsa::{DOMAIN_NONE, HASH_ID_ORIGINAL_FALCON};

    use super::*;

    #[test]
    fn every_length_hashes_as_in_fn_dsa_alone_or_among_others() {
        let bytes: Vec<u8> = (0..3 * RATE + 3).map(|i| (i * i) as u8).collect();
        let (mut hashers, mut expected) = (Vec::new(), Vec::new());
        for len in 0..bytes.len() {
            let (salt, message, mut point) = (Salt([len as u8; _]), &bytes[..len], [0; DEGREE]);
            let (context, round_3) = (&DOMAIN_NONE, &HASH_ID_ORIGINAL_FALCON);
            fn_dsa_comm::hash_to_point(&salt.0, &[0; 64], context, round_3, message, &mut point);
            expected.push(HashedMessage { salt, point });
            assert_eq!(HashedMessage::new(&salt, message), expected[len]);
            hashers.push(MessageHasher::new(&salt));
            message.chunks(7).for_each(|part| hashers[len].update(part));
        }
        assert!(MessageHasher::finish_all(hashers).eq(expected));
    }
}
