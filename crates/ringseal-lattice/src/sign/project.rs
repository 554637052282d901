//! Step 2: show, through a masked random projection, that the witness is short.

use std::rc::Rc;

use ringseal_scheme::{
    Error,
    internal::{declassified, declassify},
};
use subtle::ConstantTimeGreater;

use super::{Prover, first_accepted, gaussian::PROJECTION};
use crate::{
    algebra::{Poly, squared_norm},
    params::{FIRST_BLINDER, PROJECTION_BOUND},
    projection::Projection,
    transcript::{Committed, Sealing},
};

/// An accepted try, all of it public.
pub struct Projected {
    pub transcript: Committed,
    pub matrix: Rc<Projection>,
    pub values: [Poly; 2],
}

/// The matrix follows from the transcript.
impl PartialEq for Projected {
    fn eq(&self, other: &Self) -> bool {
        (&self.transcript, &self.values) == (&other.transcript, &other.values)
    }
}

impl Prover {
    /// Step 2.
    pub(super) fn project(&mut self) -> Result<Projected, Error> {
        let sealing = self.stated.commit(&self.commitment.high);
        first_accepted(|attempt, first| self.try_to_project(&sealing, attempt, first))
    }

    /// Step 2, one try. Leaves its mask in the first slots. A second run does not expand `R` again,
    /// since a damaged `R` gives a proof that does not verify.
    pub(super) fn try_to_project(
        &mut self,
        sealing: &Sealing,
        attempt: usize,
        first_run: Option<&Projected>,
    ) -> Option<Projected> {
        let mut coins = self.coins.stream(&sealing.to_bytes(), attempt);
        let commitment = &mut self.commitment;
        let mask = PROJECTION.sample(&mut coins, FIRST_BLINDER);
        commitment.slots[..FIRST_BLINDER].copy_from_slice(&mask);

        let mut transcript = sealing.seal(&commitment.sealed_slots());
        // Until it is public it stays on the stack, which is wiped.
        let expanded = (first_run.is_none()).then(|| transcript.projection(self.shape).kept());
        let shared = first_run.map(|first| &first.matrix);
        let matrix = (expanded.as_ref()).or(shared.map(Rc::as_ref))?;
        let shift = matrix.apply(&self.witness.polys);
        let values = [mask[0] + shift[0], mask[1] + shift[1]];

        let kept = PROJECTION.keeps(&values, &shift, coins.word());
        let too_long = (squared_norm(&values) as u64).ct_gt(&(PROJECTION_BOUND.pow(2) as u64));
        // Public: a try is accepted with the same probability whatever the witness.
        if declassified((kept & !too_long).unwrap_u8()) == 0 {
            return None;
        }
        // Public: the values are sent, and the verifier derives the rest from the proof.
        declassify(&mut transcript);
        let published = expanded.map(|mut matrix| {
            matrix.declassify();
            Rc::new(matrix)
        });
        Some(Projected {
            transcript,
            matrix: published.or(shared.cloned())?,
            values: declassified(values),
        })
    }
}
