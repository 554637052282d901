//! Sealing a ballot's marks to the trustees, and opening them.
//!
//! All of a sealed ballot follows from 32 bytes, σ, which are shared among the trustees. The counter
//! rebuilds σ, seals again and requires the same bytes, so every set of trustees opens a ballot alike.

mod shamir;

use ringseal_core::Hash;
use ringseal_scheme::internal::{Seed, with_wiped_stack};
use shamir::Share;
use x_wing::{CIPHERTEXT_SIZE, ENCAPSULATION_RANDOMNESS_SIZE, TryDecapsulate};
use zeroize::Zeroizing;

use crate::election::Election;

/// A released key, as in draft 06 of X-Wing. Whether an X25519 point of small order fails to
/// decapsulate is open there. No honest ballot has one, so either way it spoils that ballot alone.
pub type OpeningKey = x_wing::DecapsulationKeyRejectNonContrib;

/// One trustee's part of a ballot: an encapsulation, and her share under its key.
pub const ENVELOPE_LEN: usize = CIPHERTEXT_SIZE + size_of::<Share>();
const STACK_USED: usize = 128 << 10;

/// Ties sealed marks to one ballot, so that nobody can cast another voter's as her own.
#[derive(Clone, Copy)]
pub struct Sealing<'a> {
    pub election: &'a Election,
    pub tag: Hash,
    pub revision: u32,
}

/// All that σ gives.
struct Coins {
    coefficients: Zeroizing<Vec<u8>>,
    encapsulations: Zeroizing<Vec<u8>>,
    pad: Zeroizing<Vec<u8>>,
}

fn xor(bytes: &[u8], pad: &[u8]) -> impl Iterator<Item = u8> {
    bytes.iter().zip(pad).map(|(byte, mask)| byte ^ mask)
}

impl Sealing<'_> {
    /// The encrypted marks, and then an envelope for each trustee. The same marks give the same
    /// bytes, so voting twice alike makes a copy and not a conflict.
    pub fn seal(self, voter: &Seed, marks: &[u8]) -> Vec<u8> {
        with_wiped_stack::<STACK_USED, _>(|| {
            let mut hasher =
                Zeroizing::new(blake3::Hasher::new_derive_key("ringseal-1 election sigma"));
            hasher
                .update(voter.expose())
                .update(&self.election.digest().0);
            hasher.update(&self.revision.to_le_bytes()).update(marks);
            let sigma = Zeroizing::new(hasher.finalize().into());
            let coins = self.coins(&sigma);
            let mut sealed: Vec<_> = xor(marks, &coins.pad).collect();
            for trustee in 0..self.election.trustees().len() {
                sealed.extend(self.envelope(&sigma, &coins, trustee));
            }
            sealed
        })
    }

    /// The marks, unless the ballot was not sealed by the rules. `sealed` has the right length.
    pub fn open(self, opener: &Opener, sealed: &[u8]) -> Option<Vec<u8>> {
        let (encrypted, envelopes) = sealed.split_at(self.election.marks_len());
        let (envelopes, mut sigma) = (envelopes.as_chunks::<ENVELOPE_LEN>().0, [0; 32]);
        for (trustee, key, factor) in &opener.0 {
            let (encapsulation, share) = envelopes[*trustee].split_first_chunk()?;
            let secret = key.try_decapsulate(encapsulation.into()).ok()?;
            let share: Vec<_> = xor(share, &secret).collect();
            shamir::add(&mut sigma, share.as_array()?, *factor);
        }
        let coins = self.coins(&sigma);
        let is_honest = |(at, found): (_, &[u8; _])| self.envelope(&sigma, &coins, at) == found;
        (envelopes.iter().enumerate().all(is_honest)).then(|| xor(encrypted, &coins.pad).collect())
    }

    fn coins(self, sigma: &Share) -> Coins {
        let mut hasher = Zeroizing::new(blake3::Hasher::new_derive_key(
            "ringseal-1 election sealing",
        ));
        hasher.update(sigma).update(&self.election.digest().0);
        hasher
            .update(&self.tag.0)
            .update(&self.revision.to_le_bytes());
        let mut stream = Zeroizing::new(hasher.finalize_xof());
        let mut next = |len| {
            let mut bytes = Zeroizing::new(vec![0; len]);
            stream.fill(&mut bytes);
            bytes
        };
        let threshold = self.election.threshold().expect("the election is sealed");
        Coins {
            coefficients: next((threshold - 1) * size_of::<Share>()),
            encapsulations: next(self.election.trustees().len() * ENCAPSULATION_RANDOMNESS_SIZE),
            pad: next(self.election.marks_len()),
        }
    }

    fn envelope(self, sigma: &Share, coins: &Coins, trustee: usize) -> Vec<u8> {
        let own = &coins
            .encapsulations
            .as_chunks::<ENCAPSULATION_RANDOMNESS_SIZE>()
            .0[trustee];
        let public = self.election.trustees()[trustee].encapsulation_key();
        let (encapsulation, key) = public.encapsulate_deterministic(own.into());
        let share = shamir::share(sigma, coins.coefficients.as_chunks().0, trustee);
        encapsulation
            .into_iter()
            .chain(xor(&*share, &key))
            .collect()
    }
}

/// The released keys of a threshold of trustees, each with its place and its Lagrange factor.
#[derive(Debug)]
pub struct Opener(Vec<(usize, OpeningKey, u8)>);

impl Opener {
    pub fn new(keys: Vec<(usize, OpeningKey)>) -> Self {
        let trustees: Vec<_> = keys.iter().map(|(trustee, _)| *trustee).collect();
        let with_factors = keys.into_iter().zip(shamir::factors(&trustees));
        Self(
            with_factors
                .map(|((trustee, key), factor)| (trustee, key, factor))
                .collect(),
        )
    }
}
