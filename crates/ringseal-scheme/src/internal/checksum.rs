//! Noticing faults in public data, several times faster than a cryptographic hash would.

use std::hash::Hasher;

use twox_hash::XxHash3_64;

/// Misses an accident with probability about 2^-64. Whoever chooses the change can defeat it.
#[derive(Default)]
pub struct Checksum(XxHash3_64);

impl Checksum {
    pub fn update(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    pub fn finish(&self) -> u64 {
        self.0.finish()
    }
}
