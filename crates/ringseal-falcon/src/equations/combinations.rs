//! The first version: eleven random combinations of all the equations, each with a transform for
//! every key.

use std::array;

use rayon::prelude::*;
use ringseal_labrador::{
    Invalid,
    internal::{Coins, Receiver, Zq, vectorised},
};

use super::{Coefficients, Forms, Instance, Sums, draw_rho};
use crate::{
    DEGREE, MODULUS,
    dodecic::{self, Dodecic, Planes},
    ntt::Transformed,
    polynomial::{centred, conjugate, reduce},
    witness::Layout,
};

/// A false equation survives one combination with chance `2/p`.
const COMBINATIONS: usize = 11;
pub const PROOF_LEN: usize = COMBINATIONS * Zq::BYTES;

/// The weights `ρ_k` on the coefficients of an equation, and `γ_ki` on the equations.
struct Combinations {
    rho: Box<Planes>,
    gamma: Vec<[i16; COMBINATIONS]>,
}

impl Combinations {
    fn draw(count: usize, mut coins: Coins) -> Self {
        let rho = draw_rho(COMBINATIONS, &mut coins);
        let mut draw = || array::from_fn(|_| centred(coins.below(MODULUS)));
        let gamma = (0..count).map(|_| draw()).collect();
        Self { rho, gamma }
    }

    /// `γ·ρ` on `s1`, and `γ·ρ·h(X⁻¹)` on `s2`.
    fn into_forms<'a>(self, instances: &'a [Instance<'a>]) -> Forms<'a> {
        let rho_transformed = self.rho.each_ref().map(Transformed::of_centred);
        let of_row = move |row: usize, [on_s1, on_s2]: &mut Coefficients| {
            let key = conjugate(&instances[row].0.polynomial().map(centred));
            let key = Transformed::of_centred(&key);
            for (k, gamma) in self.gamma[row].map(i32::from).into_iter().enumerate() {
                let product = key.clone().times(&rho_transformed[k]).coefficients();
                vectorised(
                    #[inline(always)]
                    || {
                        for i in 0..DEGREE {
                            on_s1[k][i] = reduce(gamma * i32::from(self.rho[k][i]));
                            on_s2[k][i] = reduce(gamma * i32::from(product[i]));
                        }
                    },
                );
            }
        };
        Forms {
            count: COMBINATIONS,
            of_row: Box::new(of_row),
        }
    }

    /// What the combinations come to modulo `p`, side by side.
    fn targets(&self, instances: &[Instance<'_>]) -> Dodecic {
        let terms = instances.par_iter().zip(&self.gamma);
        let terms = terms.map(|((_, message), gamma)| {
            let mut terms = dodecic::weigh(&self.rho, &message.point.map(i32::from));
            for (term, &gamma) in terms.0.iter_mut().zip(gamma) {
                *term = reduce(i32::from(*term) * i32::from(gamma));
            }
            terms
        });
        terms.reduce(Dodecic::default, |a, b| a + b)
    }
}

/// For the cheats that test [`verify`]. Returns the sums, which are yet to be sent.
#[cfg(test)]
pub fn prove<'a>(
    instances: &'a [Instance<'a>],
    witness: &crate::witness::Witness,
    sender: &mut ringseal_labrador::internal::Sender,
) -> Sums<'a> {
    let combinations = Combinations::draw(instances.len(), sender.transcript.coins());
    combinations.into_forms(instances).sums(witness)
}

pub fn verify<'a>(
    instances: &'a [Instance<'a>],
    layout: Layout,
    receiver: &mut Receiver<'_>,
) -> Result<Sums<'a>, Invalid> {
    let combinations = Combinations::draw(instances.len(), receiver.transcript.coins());
    let targets = combinations.targets(instances);
    let sums = combinations
        .into_forms(instances)
        .receive(layout, receiver)?;
    let holds = sums.modulo_p().eq([targets]);
    holds.then_some(sums).ok_or(Invalid::Challenge)
}
