//! The rounds of `N` Dory arguments (Lee, TCC 2021) about one vector in G2, run in step.
//!
//! Argument `k` shows vectors `u[k]` in G1 and `v` in G2 with `D1[k] = ⟨u[k], Γ̃⟩`, `D2 = ⟨Γ, v⟩`
//! and `C[k] = ⟨u[k], v⟩`. Each round halves the vectors. The arguments share their challenges,
//! so `v` folds alike in all, and what depends on `v` alone is sent once. `dualdory` runs two
//! arguments. `dory` runs one, and adds messages of its own to each round.
//!
//! Nothing here hides anything or runs in constant time: the vectors must be public.

mod prove;
mod verify;

use blstrs::{G1Affine, G2Affine, Gt};

pub use prove::{Prover, split};
pub use verify::{InnerProduct, pairing_equation_holds};

use crate::{
    transcript::{Challenge, Transcript},
    wire::wire_struct,
};

/// A round's first message: commitments to the left and right half of each vector.
#[derive(Clone)]
pub struct Halves<const N: usize> {
    pub d1: [[Gt; 2]; N],
    pub d2: [Gt; 2],
}

/// A round's second message: `⟨u_L, v_R⟩` and `⟨u_R, v_L⟩`.
pub type Cross<const N: usize> = [[Gt; 2]; N];

#[derive(Clone)]
pub struct Round<const N: usize> {
    pub halves: Halves<N>,
    pub cross: Cross<N>,
}

#[derive(Clone, Copy)]
pub struct Challenges {
    pub beta: Challenge,
    pub alpha: Challenge,
}

/// The vectors, folded down to one point each.
#[derive(Clone)]
pub struct Last<const N: usize> {
    pub u: [G1Affine; N],
    pub v: G2Affine,
}

wire_struct!(Halves<N> { d1, d2 });
wire_struct!(Round<N> { halves, cross });
wire_struct!(Last<N> { u, v });

pub fn draw_beta<const N: usize>(transcript: &mut Transcript, halves: &Halves<N>) -> Challenge {
    transcript.absorb("halves", halves);
    transcript.challenge("beta")
}

pub fn draw_alpha<const N: usize>(transcript: &mut Transcript, cross: &Cross<N>) -> Challenge {
    transcript.absorb("cross", cross);
    transcript.challenge("alpha")
}
