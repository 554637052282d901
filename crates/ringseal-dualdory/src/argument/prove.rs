//! The prover's side of Dory-Reduce.

use std::ops::{Add, Mul};

use blstrs::Scalar;
use ff::Field;
use group::{Curve, Group};

use super::{Challenges, Cross, Halves, Last};
use crate::{
    algebra::{G1, G2, pair_vartime, pair_with_multiples_vartime},
    constants::level,
    generators::Generators,
    transcript::Challenge,
    work::Work,
};

/// A round is [`halves`](Self::halves), [`shift`](Self::shift) and [`fold`](Self::fold).
pub struct Prover<'a, const N: usize> {
    generators: &'a Generators,
    work: &'a Work<'a>,
    u: [Vec<G1>; N],
    v: V,
}

enum V {
    /// In the first round `v` is known as multiples of `P̃`, which saves most of its pairings.
    Multiples(Vec<Scalar>),
    Points(Vec<G2>),
}

impl<'a, const N: usize> Prover<'a, N> {
    /// Starts from `v = c·P̃`. All vectors have the generators' length, a power of two above one.
    pub fn new(
        generators: &'a Generators,
        u: [Vec<G1>; N],
        c: Vec<Scalar>,
        work: &'a Work,
    ) -> Self {
        Self {
            generators,
            work,
            u,
            v: V::Multiples(c),
        }
    }

    /// The steps of all rounds. Those after the first have `slots − 2` entries between them.
    pub fn steps(slots: usize) -> usize {
        (slots * (4 * N + 3) + (slots - 2) * (5 * N + 7)) / 2
    }

    pub fn u(&self) -> &[Vec<G1>; N] {
        &self.u
    }

    /// The last points, once no round is left.
    pub fn last(&self) -> Option<Last<N>> {
        match &self.v {
            V::Points(v) if v.len() == 1 => Some(Last {
                u: self.u.each_ref().map(|u| u[0].to_affine()),
                v: v[0].to_affine(),
            }),
            _ => None,
        }
    }

    /// The first message.
    pub fn halves(&self) -> Halves<N> {
        let (half, work) = (self.u[0].len() / 2, self.work);
        let (g1, g2) = (&self.generators.g1[..half], &self.generators.g2[..half]);
        Halves {
            d1: (self.u.each_ref()).map(|u| split(u).map(|u| pair_vartime(u, g2, work))),
            d2: match &self.v {
                V::Multiples(c) => split(c).map(|c| pair_with_multiples_vartime(g1, c, work)),
                V::Points(v) => split(v).map(|v| pair_vartime(g1, v, work)),
            },
        }
    }

    /// Adds `β·Γ` to `u` and `β⁻¹·Γ̃` to `v`, and returns the second message.
    pub fn shift(&mut self, halves: &Halves<N>, beta: Challenge) -> Cross<N> {
        let (Generators { g1, g2 }, work) = (self.generators, self.work);
        let len = self.u[0].len();
        let shifts = work.map(len, |i| g1[i] * beta.value);
        let shifted = |u: &Vec<G1>| u.iter().zip(&shifts).map(|(u, shift)| u + shift).collect();
        let shifted = self.u.each_ref().map(shifted);
        let unshifted = std::mem::replace(&mut self.u, shifted);
        match &mut self.v {
            // `⟨u + β·Γ, v + β⁻¹·Γ̃⟩` splits into `⟨u + β·Γ, v⟩`, which is one pairing, `β⁻¹·⟨u, Γ̃⟩`,
            // and a stored constant. The shift of `v` waits until it has been folded.
            V::Multiples(c) => std::array::from_fn(|k| {
                let ([c_left, c_right], [u_left, u_right]) = (split(c), split(&self.u[k]));
                let level = level(len.ilog2() as usize);
                let left_by_right = pair_vartime(split(&unshifted[k])[0], split(g2)[1], work);
                let right_by_left = halves.d1[k][1];
                [
                    pair_with_multiples_vartime(u_left, c_right, work)
                        + (left_by_right * beta.inverse + level.delta2),
                    pair_with_multiples_vartime(u_right, c_left, work)
                        + (right_by_left * beta.inverse + level.delta1),
                ]
            }),
            V::Points(v) => {
                *v = work.map(len, |i| v[i] + g2[i] * beta.inverse);
                let [v_left, v_right] = split(v);
                self.u.each_ref().map(|u| {
                    let [u_left, u_right] = split(u);
                    [(u_left, v_right), (u_right, v_left)].map(|(u, v)| pair_vartime(u, v, work))
                })
            }
        }
    }

    pub fn fold(&mut self, Challenges { beta, alpha }: Challenges) {
        let (half, work) = (self.u[0].len() / 2, self.work);
        self.u = (self.u.each_ref()).map(|u| work.map(half, |i| folded(u, alpha.value, i)));
        self.v = V::Points(work.map(half, |i| match &self.v {
            V::Multiples(c) => {
                let shift = folded(&self.generators.g2, alpha.inverse, i) * beta.inverse;
                match folded(c, alpha.inverse, i) {
                    c if c.is_zero_vartime() => shift,
                    c => shift + G2::generator() * c,
                }
            }
            V::Points(v) => folded(v, alpha.inverse, i),
        }));
    }
}

pub fn split<T>(vector: &[T]) -> [&[T]; 2] {
    vector.split_at(vector.len() / 2).into()
}

/// Entry `i` of `factor·left + right`.
fn folded<T>(vector: &[T], factor: Scalar, i: usize) -> T
where
    T: Copy + Mul<Scalar, Output = T> + Add<Output = T>,
{
    let [left, right] = split(vector);
    left[i] * factor + right[i]
}
