//! The prover's side of Dory-Reduce.

use std::ops::{Add, Mul};

use blstrs::{Gt, Scalar};
use group::{Curve, Group};

use super::{Argument, Both, Halves, Last, Round, draw_alpha, draw_beta};
use crate::{
    algebra::{G1, G2, pair_vartime, pair_with_multiples_vartime},
    constants::level,
    generators::Generators,
    transcript::Transcript,
};

/// Proves both claims for `v = c·P̃`. The transcript must already fix the claims, and all vectors
/// must have the generators' length, a power of two above one.
pub fn prove(
    transcript: Transcript,
    generators: &Generators,
    u: Both<Vec<G1>>,
    c: &[Scalar],
) -> Argument {
    let mut prover = Prover {
        transcript,
        generators,
        u,
        v: Vec::new(),
    };
    let mut rounds = vec![prover.first_round(c)];
    while prover.v.len() > 1 {
        rounds.push(prover.round());
    }
    let last = Last {
        u: prover.u.map(|u| u[0].to_affine()),
        v: prover.v[0].to_affine(),
    };
    Argument { rounds, last }
}

struct Prover<'g> {
    transcript: Transcript,
    generators: &'g Generators,
    u: Both<Vec<G1>>,
    /// Empty until the first round is over.
    v: Vec<G2>,
}

impl Prover<'_> {
    fn round(&mut self) -> Round {
        let Generators { g1, g2 } = self.generators;
        let halves = Halves {
            d1: self.commit_to_u(),
            d2: split(&self.v).map(|v| pair_vartime(&g1[..v.len()], v)),
        };
        let beta = draw_beta(&mut self.transcript, &halves);
        self.shift_u(beta.value);
        for (v, g2) in self.v.iter_mut().zip(g2) {
            *v += g2 * beta.inverse;
        }
        let [v_left, v_right] = split(&self.v);
        let cross = self.u.each_ref().map(|u| {
            let [u_left, u_right] = split(u);
            [pair_vartime(u_left, v_right), pair_vartime(u_right, v_left)]
        });
        let alpha = draw_alpha(&mut self.transcript, &cross);
        self.fold_u(alpha.value);
        self.v = fold(&self.v, alpha.inverse);
        Round { halves, cross }
    }

    /// What [`Self::round`] would send, with far fewer pairings. `v` is still known as scalars, so
    /// `⟨u + β·Γ, v + β⁻¹·Γ̃⟩` splits into `⟨u + β·Γ, v⟩`, which is one pairing, `β⁻¹·⟨u, Γ̃⟩`, and a
    /// stored constant.
    fn first_round(&mut self, c: &[Scalar]) -> Round {
        let Generators { g1, g2 } = self.generators;
        let halves = Halves {
            d1: self.commit_to_u(),
            d2: split(c).map(|c| pair_with_multiples_vartime(&g1[..c.len()], c)),
        };
        let beta = draw_beta(&mut self.transcript, &halves);
        let ([c_left, c_right], [_, g2_right]) = (split(c), split(g2));
        let level = level(c.len().ilog2() as usize);
        let mut cross = [0, 1].map(|k| {
            let ([u_left, _], [_, d1_right]) = (split(&self.u[k]), halves.d1[k]);
            [
                pair_vartime(u_left, g2_right) * beta.inverse + level.delta2,
                d1_right * beta.inverse + level.delta1,
            ]
        });
        self.shift_u(beta.value);
        for ([plus, minus], u) in cross.iter_mut().zip(&self.u) {
            let [u_left, u_right] = split(u);
            *plus += pair_with_multiples_vartime(u_left, c_right);
            *minus += pair_with_multiples_vartime(u_right, c_left);
        }
        let alpha = draw_alpha(&mut self.transcript, &cross);
        self.fold_u(alpha.value);
        let folded = fold(c, alpha.inverse)
            .into_iter()
            .zip(fold(g2, alpha.inverse));
        self.v = Vec::from_iter(folded.map(|(c, g2)| G2::generator() * c + g2 * beta.inverse));
        Round { halves, cross }
    }

    fn commit_to_u(&self) -> Both<[Gt; 2]> {
        let commit = |half: &[G1]| pair_vartime(half, &self.generators.g2[..half.len()]);
        self.u.each_ref().map(|u| split(u).map(commit))
    }

    fn shift_u(&mut self, beta: Scalar) {
        for (i, g1) in self.generators.g1[..self.u[0].len()].iter().enumerate() {
            let shift = g1 * beta;
            self.u.iter_mut().for_each(|u| u[i] += shift);
        }
    }

    fn fold_u(&mut self, alpha: Scalar) {
        self.u = self.u.each_ref().map(|u| fold(u, alpha));
    }
}

fn split<T>(vector: &[T]) -> [&[T]; 2] {
    vector.split_at(vector.len() / 2).into()
}

/// `factor·left + right`.
fn fold<T>(vector: &[T], factor: Scalar) -> Vec<T>
where
    T: Copy + Mul<Scalar, Output = T> + Add<Output = T>,
{
    let [left, right] = split(vector);
    Vec::from_iter(left.iter().zip(right).map(|(&l, &r)| l * factor + r))
}
