//! The two Dory arguments that shorten a DualRing proof, run in step.

use blstrs::{Gt, Scalar};

use crate::{
    algebra::G1,
    argument::{
        Challenges, InnerProduct, Last, Prover, Round, draw_alpha, draw_beta,
        pairing_equation_holds,
    },
    generators::Generators,
    transcript::Transcript,
    wire::wire_struct,
    work::Work,
};

#[derive(Clone)]
pub struct Arguments {
    pub rounds: Vec<Round<2>>,
    pub last: Last<2>,
}

wire_struct!(Arguments { rounds, last });

impl Arguments {
    /// Proves both claims for `v = c·P̃`. The transcript must already fix them.
    pub fn prove(
        mut transcript: Transcript,
        generators: &Generators,
        u: [Vec<G1>; 2],
        c: &[Scalar],
        work: &Work,
    ) -> Self {
        let (mut prover, mut rounds) = (Prover::new(generators, u, c.to_vec(), work), Vec::new());
        loop {
            if let Some(last) = prover.last() {
                return Self { rounds, last };
            }
            let halves = prover.halves();
            let beta = draw_beta(&mut transcript, &halves);
            let cross = prover.shift(&halves, beta);
            let alpha = draw_alpha(&mut transcript, &cross);
            prover.fold(Challenges { beta, alpha });
            rounds.push(Round { halves, cross });
        }
    }

    /// The transcript must already fix `claims` and `d2`, and takes in all of `self`.
    pub fn verify(&self, transcript: &mut Transcript, claims: &[InnerProduct; 2], d2: Gt) -> bool {
        let rounds = Vec::from_iter(self.rounds.iter().map(|round| {
            let beta = draw_beta(transcript, &round.halves);
            let alpha = draw_alpha(transcript, &round.cross);
            (round, Challenges { beta, alpha })
        }));
        pairing_equation_holds(transcript, claims, d2, &rounds, &self.last)
    }
}
