//! The prover's side of Dory-Reduce.

use blstrs::Scalar;
use group::{Curve, Group};

use super::{Argument, Both, Halves, Last, Round, draw_alpha, draw_beta};
use crate::{
    algebra::{G1, G2, pair_vartime, pair_with_multiples_vartime},
    generators::Generators,
    transcript::Transcript,
};

/// Proves both claims for `v = c·P̃`. The transcript must already fix the claims, and all vectors
/// must have the generators' length, a power of two.
pub fn prove(
    mut transcript: Transcript,
    generators: &Generators,
    mut u: Both<Vec<G1>>,
    c: &[Scalar],
) -> Argument {
    let mut v = Vec::from_iter(c.iter().map(|c| G2::generator() * c));
    let mut rounds = Vec::new();
    while v.len() > 1 {
        let half = v.len() / 2;
        let (g1, g2) = (&generators.g1[..half], &generators.g2[..half]);
        let halves = Halves {
            d1: u.each_ref().map(|u| split(u).map(|u| pair_vartime(u, g2))),
            d2: if rounds.is_empty() {
                split(c).map(|c| pair_with_multiples_vartime(g1, c))
            } else {
                split(&v).map(|v| pair_vartime(g1, v))
            },
        };

        let beta = draw_beta(&mut transcript, &halves);
        for (i, (g1, g2)) in (0..v.len()).zip(generators.g1.iter().zip(&generators.g2)) {
            let shift = g1 * beta.value;
            u.iter_mut().for_each(|u| u[i] += shift);
            v[i] += g2 * beta.inverse;
        }
        let [v_left, v_right] = split(&v);
        let cross = u.each_ref().map(|u| {
            let [u_left, u_right] = split(u);
            [pair_vartime(u_left, v_right), pair_vartime(u_right, v_left)]
        });

        let alpha = draw_alpha(&mut transcript, &cross);
        u = u.map(|u| fold(&u, alpha.value));
        v = fold(&v, alpha.inverse);
        rounds.push(Round { halves, cross });
    }
    let last = Last {
        u: u.map(|u| u[0].to_affine()),
        v: v[0].to_affine(),
    };
    Argument { rounds, last }
}

fn split<T>(vector: &[T]) -> [&[T]; 2] {
    vector.split_at(vector.len() / 2).into()
}

/// `factor·left + right`.
fn fold<G: Group>(vector: &[G], factor: G::Scalar) -> Vec<G> {
    let [left, right] = split(vector);
    Vec::from_iter(left.iter().zip(right).map(|(&l, r)| l * factor + r))
}
