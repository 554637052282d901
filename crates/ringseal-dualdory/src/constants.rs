//! Dory's preprocessing of the generators. It is the same for all rings, so it is stored, and no
//! verifier touches the generators themselves.
//!
//! Line `k` of `constants.txt` is the [`Level`] for `2^k` slots, in hex. The `constants` example
//! prints the file afresh.

use std::sync::OnceLock;

use blstrs::{G2Affine, Gt};
use group::Curve;

use crate::{
    algebra::{G2, pair_vartime},
    generators::Generators,
    wire::{Wire, wire_struct},
    work::Work,
};

/// A ring has at most `2^MAX_ROUNDS` slots.
pub const MAX_ROUNDS: usize = 16;

const STORED: &str = include_str!("constants.txt");

/// For generators of one length, with halves `L` and `R`.
pub struct Level {
    /// `Σ Γ̃`.
    pub g2_sum: G2Affine,
    /// `⟨Γ, Γ̃⟩`.
    pub chi: Gt,
    /// `⟨Γ_R, Γ̃_L⟩`.
    pub delta1: Gt,
    /// `⟨Γ_L, Γ̃_R⟩`.
    pub delta2: Gt,
}

wire_struct!(Level {
    g2_sum,
    chi,
    delta1,
    delta2
});

/// The constants for `2^rounds` slots, decoded on first use.
pub fn level(rounds: usize) -> &'static Level {
    static LEVELS: [OnceLock<Level>; MAX_ROUNDS + 1] = [const { OnceLock::new() }; _];
    LEVELS[rounds].get_or_init(|| {
        let line = STORED.lines().nth(rounds);
        line.and_then(|line| Level::decode(&base16ct::lower::decode_vec(line).ok()?))
            .expect("a test decodes every stored level")
    })
}

/// Derives line `rounds` of the stored file from the generators.
pub fn derive_line(rounds: usize) -> String {
    let work = &Work::serial();
    let Generators { g1, g2 } = Generators::new(1 << rounds, work);
    let half = g1.len() / 2;
    let level = Level {
        g2_sum: g2.iter().sum::<G2>().to_affine(),
        chi: pair_vartime(&g1, &g2, work),
        delta1: pair_vartime(&g1[half..2 * half], &g2[..half], work),
        delta2: pair_vartime(&g1[..half], &g2[half..2 * half], work),
    };
    base16ct::lower::encode_string(&level.encode())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The larger levels take minutes to derive, so they are left to the example.
    #[test]
    fn the_levels_up_to_1024_slots_come_from_the_generators() {
        for (rounds, line) in STORED.lines().enumerate().take(11) {
            assert_eq!(derive_line(rounds), line, "level {rounds}");
        }
    }

    #[test]
    fn every_level_decodes_and_is_frozen() {
        let bytes = Vec::from_iter((0..=MAX_ROUNDS).flat_map(|rounds| level(rounds).encode()));
        assert_eq!(
            blake3::hash(&bytes).to_string(),
            "da18d376b4d4de56a4c28af32137f6938bf39cbb641c8f7ec03a0053ee916a07"
        );
    }
}
