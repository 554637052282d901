//! The arguments' verifiers, unrolled into one equation.
//!
//! Dory's verifier updates its claim each round, with `′` marking the next level's values:
//!
//! ```text
//! C′  = C + χ + β·D2 + β⁻¹·D1 + α·C₊ + α⁻¹·C₋
//! D1′ = α·D1L + D1R + αβ·χ′ + β·Δ1
//! D2′ = α⁻¹·D2L + D2R + α⁻¹β⁻¹·χ′ + β⁻¹·Δ2
//! ```
//!
//! With one more `β` it ends by checking `e(u + β·Γ, v + β⁻¹·Γ̃) = C + χ + β·D2 + β⁻¹·D1`. So each
//! `D1′` and `D2′` is used once, times the next `β⁻¹` or `β`, and the right side is a sum over the
//! proof's elements. A further argument's equation is added to the first's with a random weight.

use blstrs::{Gt, Scalar};
use ff::Field;

use super::{Challenges, Last, Round};
use crate::{
    algebra::{Deferred, G1},
    constants::level,
    generators::Generators,
    transcript::Transcript,
    work::Work,
};

/// What one argument claims about its vector in G1.
#[derive(Default)]
pub struct InnerProduct {
    /// `D1`.
    pub commitment: Deferred,
    /// `C`.
    pub product: Deferred,
}

/// Checks all arguments. The transcript must already fix `claims`, `d2` and the rounds, and have
/// given their challenges. It takes in `last`.
pub fn pairing_equation_holds<const N: usize>(
    transcript: &mut Transcript,
    claims: &[InnerProduct; N],
    d2: Gt,
    rounds: &[(&Round<N>, Challenges)],
    last: &Last<N>,
) -> bool {
    transcript.absorb("last", last);
    let last_beta = transcript.challenge("beta");
    let mut betas = Vec::from_iter(rounds.iter().map(|(_, challenges)| challenges.beta));
    betas.push(last_beta);
    let mut weights = [Scalar::ONE; N];
    weights[1..].fill_with(|| transcript.challenge("weight").value);
    // The weight of a term that is in every equation.
    let shared: Scalar = weights.iter().sum();

    let mut sum = Deferred::default();
    for (claim, weight) in claims.iter().zip(weights) {
        sum.add_scaled(&claim.product, weight);
        sum.add_scaled(&claim.commitment, weight * betas[0].inverse);
    }
    sum.add_element(d2, shared * betas[0].value);
    sum.add_element(level(rounds.len()).chi, shared);

    for (i, &(round, Challenges { beta, alpha })) in rounds.iter().enumerate() {
        let next = betas[i + 1];
        for (k, weight) in weights.into_iter().enumerate() {
            let ([plus, minus], [left, right]) = (round.cross[k], round.halves.d1[k]);
            sum.add_element(plus, weight * alpha.value);
            sum.add_element(minus, weight * alpha.inverse);
            sum.add_element(left, weight * next.inverse * alpha.value);
            sum.add_element(right, weight * next.inverse);
        }
        let [left, right] = round.halves.d2;
        sum.add_element(left, shared * next.value * alpha.inverse);
        sum.add_element(right, shared * next.value);

        let (here, below) = (level(rounds.len() - i), level(rounds.len() - i - 1));
        let (in_d1, in_d2) = (next.inverse * beta.value, next.value * beta.inverse);
        sum.add_element(here.delta1, shared * in_d1);
        sum.add_element(here.delta2, shared * in_d2);
        let chi_weight = Scalar::ONE + in_d1 * alpha.value + in_d2 * alpha.inverse;
        sum.add_element(below.chi, shared * chi_weight);
    }

    let first = Generators::new(1, &Work::serial());
    let u: G1 = last.u.iter().zip(weights).map(|(u, w)| u * w).sum();
    sum.add_pairing(
        -(u + first.g1[0] * (shared * last_beta.value)),
        last.v + first.g2[0] * last_beta.inverse,
    );
    sum.is_identity_vartime()
}
