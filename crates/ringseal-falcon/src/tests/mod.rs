//! The crate as its users see it.

mod aggregates;
mod example;
mod foreign;
#[cfg(feature = "pqclean")]
mod live_peer;
mod peer;
mod pqclean;

fn with_bit_flipped(file: &[u8], index: usize) -> Vec<u8> {
    let mut changed = file.to_vec();
    changed[index] ^= 1 << (index % 8);
    changed
}
