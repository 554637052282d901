//! Steps 4 and 5: send the blinded claim sums, then open everything under masks.

use ringseal_scheme::internal::{declassified, declassify};

use super::{
    Prover, coins::Use, commit::Image, path::Path, project::Projected, rejection::RESPONSE,
};
use crate::{
    algebra::{Poly, Spectrum, transform_all},
    challenge::challenge,
    claims::Relation,
    commitment::{Matrices, make_hint},
    form::Equation,
    params::{CROSS_SLOT, DROPPED_FROM_MASK},
    proof::{Proof, carries_a_sum},
    transcript::Summed,
    verify::response_is_short,
    wiped::Wiped,
};

const ONE: Poly = Poly::monomial(0, 1);

/// Everything that the tries of the last step share.
pub struct Responder<'p> {
    prover: &'p Prover,
    projected: [Poly; 2],
    sums: [Poly; 2],
    transcript: Summed,
    equation: Equation<'p>,
    opening: Wiped<Spectrum>,
}

/// A try that has passed the rejection test.
pub struct Response {
    pub challenge_seed: [u8; 32],
    /// `(y, y_r, y_e) + c·(w, r, e)`. The last part is never sent.
    pub vector: Wiped<Poly>,
    pub mask_high: Wiped<Poly>,
    cross_slot: Poly,
}

impl Prover {
    pub(super) fn sum(&self, projected: &Projected, path: &Path) -> Responder<'_> {
        let relation = Relation {
            shape: self.shape,
            tag: &self.witness.tag,
            projection: &projected.matrix,
            projected: &projected.values,
            checks: &path.checks,
            root: &path.root,
        };
        let claims = relation.sum(&self.tag_row, &path.transcript.weights(self.shape));
        let opening = transform_all(&self.commitment.opening);
        let witness = &opening[..self.shape.witness()];
        let blinded = claims.blinded(witness, &self.commitment.slots, &ONE.transform());
        let sums = blinded.map(|h| Poly::from_fn(|k| if carries_a_sum(k) { 0 } else { h.0[k] }));
        // Public: these coefficients are blinded, and sent.
        let sums = declassified(sums);
        let transcript = path.transcript.sum(&sums);
        Responder {
            prover: self,
            projected: projected.values,
            equation: claims.mixed(&transcript.mix(), &sums),
            sums,
            transcript,
            opening,
        }
    }
}

impl Responder<'_> {
    pub fn try_to_respond(&self, attempt: usize) -> Option<Vec<u8>> {
        self.finish_vartime(self.try_masks(attempt)?)
    }

    pub fn try_masks(&self, attempt: usize) -> Option<Response> {
        let (shape, coins) = (self.prover.shape, &self.prover.coins);
        let commitment = &self.prover.commitment;
        let (opening, slots) = (&commitment.opening, &commitment.slots);

        let streams = coins.streams(Use::ResponseMask, attempt);
        let masks = RESPONSE.masks.sample(streams, opening.len());
        let Image {
            spectra,
            high: mask_high,
            pads,
        } = Image::of(shape, &masks, DROPPED_FROM_MASK);
        let slot_masks = Wiped::from_fn(pads.len(), |i| -pads[i]);

        let square = (self.equation).square(&spectra[..shape.witness()], &slot_masks);
        let masked = Wiped::from_fn(shape.witness(), |i| spectra[i].plus_short(&self.opening[i]));
        let whole = (self.equation).evaluate(&masked, &add(&slot_masks, slots), &ONE.transform());
        let cross_slot = commitment.pads[CROSS_SLOT] + whole - square;
        let v = square - slot_masks[CROSS_SLOT];
        let challenge_seed = self.transcript.challenge_seed(&mask_high, &cross_slot, &v);

        let c = challenge(&challenge_seed).transform();
        let shift = Wiped::from_fn(opening.len(), |i| c.times_short(&self.opening[i]));
        let vector = add(&masks, &shift);
        let kept = RESPONSE.keeps(&vector, &shift, coins.word(Use::ResponseTest, attempt));
        // Public: a try is accepted with the same probability whatever the opening.
        (declassified(kept.unwrap_u8()) == 1).then_some(Response {
            challenge_seed,
            vector,
            mask_high,
            cross_slot,
        })
    }

    /// `None` past the bound, or when the encoding overflows.
    fn finish_vartime(&self, mut accepted: Response) -> Option<Vec<u8>> {
        let (shape, commitment) = (self.prover.shape, &self.prover.commitment);
        let response = &mut accepted.vector[..shape.response()];
        let mut slots = commitment.sealed_slots();
        slots[CROSS_SLOT] = accepted.cross_slot;
        // Public: past the rejection test these can be simulated without the witness, and they are
        // sent but for the rare failures below, which depend on them alone.
        declassify(response);
        declassify(&mut slots[..]);
        declassify(&mut accepted.mask_high[..]);

        let c = challenge(&accepted.challenge_seed).transform();
        let near = Matrices::of(shape).near(&transform_all(response), &c, &commitment.high);
        if !response_is_short(response, &near, &accepted.mask_high) {
            return None;
        }
        let hints = near.iter().zip(accepted.mask_high.iter());
        let proof = Proof {
            challenge_seed: accepted.challenge_seed,
            tag: self.prover.witness.tag,
            high: commitment.high.clone(),
            slots: slots.to_vec(),
            sums: self.sums,
            projected: self.projected,
            response: response.to_vec(),
            hint: hints.map(|(near, high)| make_hint(near, high)).collect(),
        };
        proof.encode(shape)
    }
}

/// As long as `a`.
fn add(a: &[Poly], b: &[Poly]) -> Wiped<Poly> {
    Wiped::from_fn(a.len(), |i| a[i] + b[i])
}
