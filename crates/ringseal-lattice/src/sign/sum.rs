//! Step 4: send the blinded claim sums.

use ringseal_scheme::internal::declassified;

use super::{Prover, path::Path, project::Projected, respond::Responder};
use crate::{
    algebra::{Poly, transform_all},
    claims::Relation,
    proof::carries_a_sum,
};

impl Prover {
    /// Step 4.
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
        let blinded = claims.blinded(witness, &self.commitment.slots, &Poly::ONE.transform());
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
            dropped: transform_all(&self.commitment.dropped),
        }
    }
}
