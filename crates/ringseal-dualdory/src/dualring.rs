//! DualRing over the points `com − key`: step 2 of the paper's Figure 1.
//!
//! It yields challenges `c` with `Σ c[i] = h` and `Σ c[i]·(com − key[i]) = y·Q − X`. They are
//! uniform on that sum whoever signs, so all that follows this step works on public values.

use blstrs::{G1Affine, Scalar};
use ff::Field;
use group::Group;
use ringseal_scheme::{
    Error,
    internal::{declassified, declassify},
};
use subtle::{Choice, ConditionallySelectable};
use zeroize::Zeroizing;

use crate::{
    algebra::{G1, sum_published, sum_secret},
    generators::{blinding_base, pedersen_bases},
    transcript::Transcript,
    wire::wire_struct,
};

/// The secret key and the blinding factor: the multiples of `P` and `Q` in `com`.
pub type Opening = Zeroizing<[Scalar; 2]>;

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
    /// the signer's by zero. `is_signer` comes from [`locate`].
    pub fn prove(
        mut transcript: Transcript,
        keys: &[G1],
        is_signer: &[Scalar],
        opening: &Opening,
        nonces: &mut Transcript,
    ) -> Self {
        let [_, blinding] = &**opening;
        // `com` and `X` are in the signature.
        let commitment = sum_published(&pedersen_bases(), &**opening);
        let nonce = Zeroizing::new(nonces.scalar("x"));
        // Secret, because they differ from the final challenges at the signer's slot alone.
        let drafts = Zeroizing::new(Vec::from_iter(keys.iter().map(|_| nonces.scalar("c"))));
        let mut bases = Vec::from_iter(keys.iter().map(|key| key - commitment));
        bases.push(blinding_base());
        let scalars = Zeroizing::new([&drafts[..], &[*nonce]].concat());
        let announcement = Announcement {
            commitment,
            mask: sum_published(&bases, &scalars),
        };

        let total = announcement.draw_total(&mut transcript);
        let correction = Zeroizing::new(total - drafts.iter().sum::<Scalar>());
        let corrected = |(draft, is_signer): (&Scalar, &Scalar)| draft + is_signer * *correction;
        let mut challenges = Vec::from_iter(drafts.iter().zip(is_signer).map(corrected));
        // Plain DualRing publishes the challenges, and `y` is in the signature.
        declassify(&mut challenges[..]);
        let response = declassified(*nonce + *correction * blinding);
        Self {
            announcement,
            challenges,
            response,
        }
    }
}

/// One at the signer's slot and zero elsewhere.
pub fn locate(keys: &[G1], secret: &Scalar) -> Result<Zeroizing<Vec<Scalar>>, Error> {
    // The signer's public key names her, so it stays projective and is never encoded here.
    let own = sum_secret(&[G1::generator()], std::slice::from_ref(secret));
    let mut found = Choice::from(0);
    let marks = keys.iter().map(|key| {
        let here = (own - key).is_identity();
        found |= here;
        Scalar::conditional_select(&Scalar::ZERO, &Scalar::ONE, here)
    });
    let marks = Zeroizing::new(Vec::from_iter(marks));
    // Whether there is a signature at all is public.
    if declassified(found).into() {
        Ok(marks)
    } else {
        Err(Error::NotMember)
    }
}
