//! Two Dory arguments (Lee, TCC 2021) about one vector in G2, run in step.
//!
//! Argument `k` shows vectors `u[k]` in G1 and `v` in G2 with `D1[k] = ⟨u[k], Γ̃⟩`, `D2 = ⟨Γ, v⟩`
//! and `C[k] = ⟨u[k], v⟩`. Each round halves the vectors. The arguments share their challenges,
//! so `v` folds alike in both, and what depends on `v` alone is sent once.
//!
//! Nothing here hides anything or runs in constant time: the vectors must be public.

mod prove;
mod verify;

use blstrs::{G1Affine, G2Affine, Gt};

pub use prove::prove;
pub use verify::{Claim, verify};

use crate::{
    transcript::{Challenge, Transcript},
    wire::{Wire, wire_struct},
};

/// One value for each of the two arguments.
pub type Both<T> = [T; 2];

/// A round's first message: commitments to the left and right half of each vector.
#[derive(Clone)]
pub struct Halves {
    pub d1: Both<[Gt; 2]>,
    pub d2: [Gt; 2],
}

#[derive(Clone)]
pub struct Round {
    pub halves: Halves,
    /// The second message: `⟨u_L, v_R⟩` and `⟨u_R, v_L⟩`.
    pub cross: Both<[Gt; 2]>,
}

/// The vectors, folded down to one point each.
#[derive(Clone)]
pub struct Last {
    pub u: Both<G1Affine>,
    pub v: G2Affine,
}

wire_struct!(Halves { d1, d2 });
wire_struct!(Round { halves, cross });
wire_struct!(Last { u, v });

#[derive(Clone)]
pub struct Argument {
    pub rounds: Vec<Round>,
    pub last: Last,
}

impl Argument {
    pub fn write(&self, output: &mut Vec<u8>) {
        self.rounds.iter().for_each(|round| round.write(output));
        self.last.write(output);
    }

    pub fn read(input: &mut &[u8], rounds: usize) -> Option<Self> {
        let rounds = (0..rounds).map(|_| Round::read(input));
        Some(Self {
            rounds: rounds.collect::<Option<_>>()?,
            last: Last::read(input)?,
        })
    }
}

pub fn draw_beta(transcript: &mut Transcript, halves: &Halves) -> Challenge {
    transcript.absorb("halves", halves);
    transcript.challenge("beta")
}

pub fn draw_alpha(transcript: &mut Transcript, cross: &Both<[Gt; 2]>) -> Challenge {
    transcript.absorb("cross", cross);
    transcript.challenge("alpha")
}
