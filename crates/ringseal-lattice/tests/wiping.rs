//! After signing, the process's memory holds nothing of the key but its seed.
//!
//! It has a process to itself, since other tests would put secrets of their own there.
#![cfg(target_os = "linux")]

use std::{fs, os::unix::fs::FileExt};

use ringseal_lattice::{MessageDigest, Ring, Scope, SecretKey};
use shake::{ExtendableOutput, Shake256, Update, XofReader};

const SEED: &[u8; 32] = b"a seed that occurs nowhere else.";

/// Fills the front of `copy` with all writable memory but `copy` itself.
fn snapshot(copy: &mut [u8]) -> &[u8] {
    let (memory, mut len) = (fs::File::open("/proc/self/mem").unwrap(), 0);
    let own = copy.as_ptr() as u64..copy.as_ptr() as u64 + copy.len() as u64;
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    for line in maps.lines().filter(|line| line.contains(" rw-p ")) {
        let mut bounds = line
            .split(['-', ' '])
            .map(|hex| u64::from_str_radix(hex, 16));
        let (start, end) = (
            bounds.next().unwrap().unwrap(),
            bounds.next().unwrap().unwrap(),
        );
        for page in (start..end)
            .step_by(4096)
            .filter(|page| !own.contains(page))
        {
            len += memory.read_at(&mut copy[len..][..4096], page).unwrap_or(0);
        }
    }
    &copy[..len]
}

/// The bits of `s`, worked out apart from the crate.
fn secret_bits() -> [u8; 208] {
    let (mut shake, mut bits) = (Shake256::default(), [0; 208]);
    for part in [&b"ringseal-lattice-1"[..], b"secret", SEED] {
        shake.update(&(part.len() as u32).to_le_bytes());
        shake.update(part);
    }
    shake.finalize_xof().read(&mut bits);
    bits
}

#[test]
fn signing_leaves_no_secret_on_the_heap_or_the_stack() {
    let mut copies = vec![0; 128 << 20];
    let key = SecretKey::from_seed(SEED);
    let ring = Ring::new([&key, &SecretKey::from_seed(&[1; 32])].map(SecretKey::public_key));
    let signature = key.sign(&ring.unwrap(), &Scope::ring(), &MessageDigest::of(b""));
    let memory = snapshot(&mut copies);
    assert!(signature.is_ok());

    let holds = |needle: &[u8]| memory.windows(needle.len()).any(|window| window == needle);
    assert!(holds(SEED), "the search must find what is there");
    for packed in secret_bits().chunks(16) {
        let bits = (0..128).map(|k| u32::from(packed[k / 8] >> (k % 8) & 1));
        assert!(!holds(packed), "a part of s is left, as bits");
        assert!(
            !holds(&Vec::from_iter(bits.flat_map(u32::to_ne_bytes))),
            "or as a polynomial"
        );
    }
}
