//! The signer's position, and the bits that she commits to.

use ringseal_scheme::{
    Error,
    internal::{Ring, Seed, Wiped, declassified},
};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};

use crate::{
    keccak::{self, STATE_BYTES},
    key::{self, Bytes, KEY_CIPHER, Key},
    params::{ARITY, KEY_BYTES, Kind, LEVELS},
    rijndael::Cipher,
};

/// Compares `own` with every key of the ring.
pub fn find(ring: &Ring, own: &Bytes) -> Result<u32, Error> {
    let (mut position, mut found, mut index) = (0, Choice::from(0), 0);
    let words = |key: &Bytes| bytemuck::cast::<_, [u64; 4]>(*key);
    let own = words(own);
    ring.pass(&mut |block| {
        for key in block.as_chunks::<KEY_BYTES>().0 {
            let pairs = words(key).into_iter().zip(own);
            let is_own = pairs.fold(0, |bits, (a, b)| bits | a ^ b).ct_eq(&0);
            position.conditional_assign(&index, is_own);
            found |= is_own;
            index += 1;
        }
        Ok(())
    })?;
    // Public: only a member gets a signature, and it says that she is one.
    match declassified(found.unwrap_u8()) {
        0 => Err(Error::NotMember),
        _ => Ok(position),
    }
}

/// The witness, and the link tag that it proves.
pub fn witness(
    kind: Kind,
    seed: &Seed,
    key: &Key,
    tag_cipher: &Cipher,
    position: u32,
) -> (Wiped<u8>, Bytes) {
    let mut bytes = Wiped::zeroed(kind.shape().witness_bytes);
    let mut rest = &mut bytes[..];
    let mut commit = |part: &[u8]| {
        let place = rest.split_off_mut(..part.len());
        place.expect("room for it").copy_from_slice(part);
    };
    match kind {
        Kind::Compact => {
            commit(&key.k);
            commit(&key.entry);
            commit(KEY_CIPHER.trace(&key.k).1.as_flattened());
        }
        Kind::MlDsa => {
            commit(seed.expose());
            let mut state = key::first_state(seed.expose(), key::set_bits(seed));
            for segment in 0..keccak::SEGMENTS {
                state = keccak_segment(&state, segment);
                commit(&state);
            }
        }
    }
    let (tag, states) = tag_cipher.trace(&key.k);
    commit(states.as_flattened());

    let mut set = |index: usize, bit: u8| bytes[index / 8] |= bit << (index % 8);
    for level in 0..LEVELS {
        let digit = position >> (ARITY.ilog2() as usize * level) & (ARITY as u32 - 1);
        for child in 1..ARITY {
            let index = kind.first_selector() + (ARITY - 1) * level + child - 1;
            set(index, digit.ct_eq(&(child as u32)).unwrap_u8());
        }
    }
    for (index, bit) in kind.set_bits().into_iter().zip(key::set_bits(seed)) {
        set(index, bit);
    }
    // Public: it is the front of the proof.
    (bytes, declassified(tag))
}

pub fn keccak_segment(state: &[u8; STATE_BYTES], segment: usize) -> [u8; STATE_BYTES] {
    let rounds = keccak::SEGMENT_ROUNDS * segment..keccak::SEGMENT_ROUNDS * (segment + 1);
    keccak::bytes_of(rounds.fold(keccak::lanes_of(state), keccak::forward))
}
