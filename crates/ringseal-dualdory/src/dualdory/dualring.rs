//! DualRing over the points `com − key`: step 2 of the paper's Figure 1.
//!
//! It yields challenges `c` with `Σ c[i] = h` and `Σ c[i]·(com − key[i]) = y·Q − X`. They are
//! uniform on that sum whoever signs, so all that follows this step works on public values.

use blstrs::{G1Affine, Scalar};
use ff::Field;
use group::Group;
use ringseal_scheme::internal::{Seed, Wiped, declassified, declassify};
use subtle::ConditionallySelectable;
use zeroize::Zeroizing;

use crate::{
    algebra::G1,
    fault,
    generators::blinding_base,
    secret::{secret_key, sum_published, with_wiped_stack},
    signing_ring::Opened,
    summary::Summary,
    transcript::Transcript,
    wire::wire_struct,
};

/// The secret key and the blinding factor: the multiples of `P` and `Q` in `com`.
pub type Opening = Zeroizing<[Scalar; 2]>;

/// The start of every proof's transcript.
pub fn start_transcript(ring: &Summary) -> Transcript {
    let mut transcript = Transcript::new("dualdory proof");
    transcript.absorb("ring", ring);
    transcript
}

/// `P` and `Q`.
pub fn pedersen_bases() -> [G1; 2] {
    [G1::generator(), blinding_base()]
}

/// The signer's secrets, all on the heap.
pub struct Coins {
    pub opening: Box<Opening>,
    /// `x`, and then a draft of each slot's challenge. The drafts are secret, because they differ
    /// from the final challenges at the signer's slot alone.
    pub masks: Wiped<Scalar>,
    /// Where the tag proof's nonces come from.
    pub rest: Transcript,
}

impl Coins {
    fn draw(seed: &Seed, entropy: &[u8; 32], ring: &Summary) -> Self {
        let mut rest = Transcript::new("dualdory nonces");
        rest.absorb_bytes("seed", seed.expose());
        rest.absorb_bytes("entropy", entropy);
        rest.absorb("ring", ring);
        let opening = Box::new(Zeroizing::new([*secret_key(seed), rest.scalar("r")]));
        let masks = Wiped::from_fn(1 + ring.slots(), |i| {
            rest.scalar(if i == 0 { "x" } else { "c" })
        });
        let coins = Self {
            opening,
            masks,
            rest,
        };
        fault::site("coins", coins)
    }
}

/// The first message.
#[derive(Clone)]
pub struct Announcement {
    /// `com`, a commitment to the secret key.
    pub commitment: G1Affine,
    /// `X`.
    pub mask: G1Affine,
}

wire_struct!(Announcement { commitment, mask });

impl Announcement {
    fn new(keys: &[G1], coins: &Coins) -> Self {
        // `com` and `X` are in the signature.
        let commitment = sum_published(&pedersen_bases(), &**coins.opening);
        let mut bases = vec![blinding_base()];
        bases.extend(keys.iter().map(|key| key - commitment));
        Self {
            commitment,
            mask: sum_published(&bases, &coins.masks),
        }
    }

    /// `h`, which the challenges must add up to.
    pub fn draw_total(&self, transcript: &mut Transcript) -> Scalar {
        transcript.absorb("announcement", self);
        transcript.scalar("total")
    }
}

/// A whole DualRing proof, before Dory shortens it.
pub struct DualRing {
    pub announcement: Announcement,
    /// `c`.
    pub challenges: Vec<Scalar>,
    /// `y`.
    pub response: Scalar,
}

impl DualRing {
    /// Treats every slot alike: each gets a random challenge, and then each is corrected, all but
    /// the signer's by zero.
    ///
    /// The response comes from coins that are drawn a second time. A fault in either draw then
    /// spoils the proof, where it would otherwise answer a new `h` with the other coins unchanged.
    pub fn prove(ring: &Opened, seed: &Seed, entropy: &[u8; 32]) -> (Self, Coins) {
        with_wiped_stack(|| {
            let draw = || Coins::draw(seed, entropy, &ring.summary);
            let announcement = Announcement::new(&ring.keys, &draw());
            let total = announcement.draw_total(&mut start_transcript(&ring.summary));

            let coins = draw();
            let (nonce, drafts) = (&coins.masks[0], &coins.masks[1..]);
            let correction = total - drafts.iter().sum::<Scalar>();
            let mut challenges = Vec::from_iter(drafts.iter().enumerate().map(|(slot, draft)| {
                draft
                    + Scalar::conditional_select(&Scalar::ZERO, &correction, ring.position.is(slot))
            }));
            // Plain DualRing publishes the challenges, and `y` is in the signature.
            declassify(&mut challenges[..]);
            let proof = Self {
                announcement,
                challenges,
                response: declassified(nonce + correction * coins.opening[1]),
            };
            (proof, coins)
        })
    }
}
