//! Step 5: open everything under masks.

use ringseal_scheme::{
    Error,
    internal::{declassified, declassify},
};
use subtle::ConstantTimeEq;
use zeroize::Zeroizing;

use super::{Prover, commit::Image, first_accepted, gaussian::RESPONSE};
#[cfg(test)]
use crate::testing::strike;
use crate::{
    algebra::{Poly, Spectrum},
    challenge::challenge,
    commitment::make_hint,
    form::Equation,
    params::{CROSS_SLOT, DROPPED_FROM_MASK, SIS_RANK},
    proof::Proof,
    transcript::Summed,
    verify::response_is_short,
    wiped::Wiped,
};

/// Everything that the tries share.
pub struct Responder<'p> {
    pub prover: &'p Prover,
    pub projected: [Poly; 2],
    pub sums: [Poly; 2],
    pub transcript: Summed,
    pub equation: Equation<'p>,
    /// The commitment's fields of these names, transformed.
    pub opening: Wiped<Spectrum>,
    pub dropped: Wiped<Spectrum>,
}

/// A try that has passed the rejection test. It is still secret.
pub struct Response {
    pub challenge_seed: [u8; 32],
    /// `(y, y_r, y_e) + c·(w, r, e)`. The last part is never sent.
    pub vector: Wiped<Poly>,
    pub mask_high: Wiped<Poly>,
    /// `A1·z + A2·z_r − c·t_A`, as the verifier will work it out.
    pub near: Wiped<Poly>,
    cross_slot: Poly,
}

impl Responder<'_> {
    /// Step 5, and the encoding.
    pub fn respond(&self) -> Result<Zeroizing<Vec<u8>>, Error> {
        let proof = first_accepted(|attempt, _| self.finish(self.try_masks(attempt)?))?;
        if !self.copies_are_intact() {
            return Err(Error::Signing(
                "a copy of the commitment changed while it was in use",
            ));
        }
        let bytes = proof.encode(self.prover.shape);
        bytes.ok_or(Error::Signing("the new proof does not fit"))
    }

    /// Both runs of a try read these copies. Damage to that of `e` changes only which try is
    /// accepted, so the proof would verify.
    fn copies_are_intact(&self) -> bool {
        let commitment = &self.prover.commitment;
        let pairs = (commitment.opening.iter().zip(&*self.opening))
            .chain(commitment.dropped.iter().zip(&*self.dropped));
        let difference = pairs.fold(0, |bits, (poly, copy)| {
            bits | poly.transform().difference(copy)
        });
        // Public: it is true but under a fault.
        declassified(difference.ct_eq(&0).unwrap_u8()) == 1
    }

    /// Step 5, one try, as far as the rejection test.
    pub fn try_masks(&self, attempt: usize) -> Option<Response> {
        let (shape, commitment) = (self.prover.shape, &self.prover.commitment);
        let (opening, slots) = (&commitment.opening, &commitment.slots);

        let mut coins = self
            .prover
            .coins
            .stream(self.transcript.as_bytes(), attempt);
        let masks = RESPONSE.sample(&mut coins, opening.len());
        let image = Image::of(shape, &masks, DROPPED_FROM_MASK);
        let slot_masks = Wiped::from_fn(image.pads.len(), |i| -image.pads[i]);

        let y = &image.spectra[..shape.witness()];
        let square = self.equation.square(y, &slot_masks);
        let masked = Wiped::from_fn(y.len(), |i| y[i].plus_short(&self.opening[i]));
        let one = Spectrum::constant(1);
        let whole = (self.equation).evaluate(&masked, &add(&slot_masks, slots), &one);
        let cross_slot = commitment.pads[CROSS_SLOT] + whole - square;
        let v = square - slot_masks[CROSS_SLOT];
        let challenge_seed = self.transcript.challenge_seed(&image.high, &cross_slot, &v);

        let c = challenge(&challenge_seed).transform();
        let shift = Wiped::from_fn(opening.len(), |i| c.times_short(&self.opening[i]));
        let vector = add(&masks, &shift);
        let kept = RESPONSE.keeps(&vector, &shift, coins.word());
        // Public: a try is kept with the same probability whatever the opening.
        (declassified(kept.unwrap_u8()) == 1).then(|| Response {
            challenge_seed,
            vector,
            near: Wiped::from_fn(SIS_RANK, |i| {
                image.bound[i] + c.times_short(&self.dropped[i])
            }),
            mask_high: image.high,
            cross_slot,
        })
    }

    /// Step 5, the rest of a try: `None` past the bound, or when the encoding would overflow.
    /// Such a try stays secret, since two cross slots under one `r` are equations in the witness.
    pub fn finish(&self, kept: Response) -> Option<Proof> {
        let (shape, commitment) = (self.prover.shape, &self.prover.commitment);
        let mut proof = Proof {
            challenge_seed: kept.challenge_seed,
            tag: self.prover.witness.tag,
            high: commitment.high.clone(),
            slots: commitment.sealed_slots(),
            sums: self.sums,
            projected: self.projected,
            response: Wiped::concat(&[&kept.vector[..shape.response()]]),
            hint: Wiped::from_fn(SIS_RANK, |i| make_hint(&kept.near[i], &kept.mask_high[i])),
        };
        proof.slots[CROSS_SLOT] = kept.cross_slot;
        #[cfg(test)]
        strike("finished try", &mut proof);
        let is_short = response_is_short(&proof.response, &kept.near, &kept.mask_high);
        // Public: past the rejection test, this bit can be simulated without the witness.
        if !declassified(is_short & proof.fits(shape)) {
            return None;
        }
        // Public: this is the proof.
        for polys in [&mut proof.slots, &mut proof.response, &mut proof.hint] {
            declassify(&mut polys[..]);
        }
        Some(proof)
    }
}

/// As long as `a`.
fn add(a: &[Poly], b: &[Poly]) -> Wiped<Poly> {
    let mut sums = Wiped::concat(&[a]);
    for (sum, b) in sums.iter_mut().zip(b) {
        *sum += b;
    }
    sums
}
