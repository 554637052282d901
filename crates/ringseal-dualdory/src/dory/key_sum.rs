//! Step 4: Dory's argument that `⟨K, s⟩ = S`, for the keys inside `A₀` and public scalars `s`.
//!
//! It starts from `u = K` and `v = 0`, and carries `E = ⟨u, s⟩` along. All of it is public.

use blstrs::{G1Affine, Gt, Scalar};
use ff::Field;
use group::{Curve, Group};

use crate::{
    algebra::{G1, sum_vartime},
    argument::{
        self, Challenges, InnerProduct, Last, Prover, draw_alpha, draw_beta,
        pairing_equation_holds, split,
    },
    generators::Generators,
    summary::Summary,
    transcript::Transcript,
    wire::wire_struct,
    work::Work,
};

#[derive(Clone)]
pub struct Round {
    /// `E_β = ⟨Γ, s⟩`, sent with the halves.
    pub shift: G1Affine,
    /// `E₊ = ⟨u_L, s_R⟩` and `E₋ = ⟨u_R, s_L⟩`, sent with the cross terms.
    pub sums: [G1Affine; 2],
    pub dory: argument::Round<1>,
}

#[derive(Clone)]
pub struct KeySum {
    pub rounds: Vec<Round>,
    pub last: Last<1>,
}

wire_struct!(Round { shift, sums, dory });
wire_struct!(KeySum { rounds, last });

/// Every product of one factor from each pair. The first pair tells the two halves apart.
pub fn tensor(factors: &[[Scalar; 2]]) -> Vec<Scalar> {
    factors.iter().fold(vec![Scalar::ONE], |products, pair| {
        Vec::from_iter(products.iter().flat_map(|p| pair.map(|factor| p * factor)))
    })
}

impl KeySum {
    /// The transcript must already fix `A₀`, `S` and the scalars.
    pub fn prove(
        mut transcript: Transcript,
        generators: &Generators,
        keys: Vec<G1>,
        mut scalars: Vec<Scalar>,
        work: &Work,
    ) -> Self {
        let zeros = vec![Scalar::ZERO; keys.len()];
        let (mut prover, mut rounds) = (Prover::new(generators, [keys], zeros, work), Vec::new());
        let sum =
            |points: &[G1], scalars: &[Scalar]| sum_vartime(points, scalars, work).to_affine();
        loop {
            if let Some(last) = prover.last() {
                return Self { rounds, last };
            }
            let (shift, halves) = (
                sum(&generators.g1[..scalars.len()], &scalars),
                prover.halves(),
            );
            transcript.absorb("shift", &shift);
            let beta = draw_beta(&mut transcript, &halves);

            let cross = prover.shift(&halves, beta);
            let ([u_left, u_right], [left, right]) = (split(&prover.u()[0]), split(&scalars));
            let sums = [sum(u_left, right), sum(u_right, left)];
            transcript.absorb("sums", &sums);
            let alpha = draw_alpha(&mut transcript, &cross);

            prover.fold(Challenges { beta, alpha });
            scalars = Vec::from_iter(left.iter().zip(right).map(|(l, r)| l * alpha.inverse + r));
            let dory = argument::Round { halves, cross };
            rounds.push(Round { shift, sums, dory });
        }
    }

    /// Takes the rounds into a transcript that already fixes `A₀`, `S` and the scalars.
    pub fn draw_challenges(&self, transcript: &mut Transcript) -> Vec<Challenges> {
        Vec::from_iter(self.rounds.iter().map(|round| {
            transcript.absorb("shift", &round.shift);
            let beta = draw_beta(transcript, &round.dory.halves);
            transcript.absorb("sums", &round.sums);
            let alpha = draw_alpha(transcript, &round.dory.cross);
            Challenges { beta, alpha }
        }))
    }

    /// `E − s·u` after the last round, from `E = sum` and `s = tensor(factors)` before the first.
    /// Check 4 is that it vanishes.
    pub fn remainder(&self, challenges: &[Challenges], factors: &[[Scalar; 2]], sum: G1) -> G1 {
        let (mut terms, mut folded) = (Vec::new(), Scalar::ONE);
        for ((round, challenges), [left, right]) in self.rounds.iter().zip(challenges).zip(factors)
        {
            let (Challenges { beta, alpha }, [plus, minus]) = (challenges, round.sums);
            terms.extend([
                (round.shift, beta.value),
                (plus, alpha.value),
                (minus, alpha.inverse),
            ]);
            folded *= left * alpha.inverse + right;
        }
        terms.push((self.last.u[0], -folded));
        let (points, scalars): (Vec<_>, Vec<_>) =
            terms.into_iter().map(|(p, s)| (G1::from(p), s)).unzip();
        sum + G1::multi_exp(&points, &scalars)
    }

    /// Check 5: the last `u` is the fold of the keys inside `A₀`. The transcript is the one that
    /// gave `challenges`.
    pub fn folds_the_ring(
        &self,
        mut transcript: Transcript,
        challenges: &[Challenges],
        ring: &Summary,
    ) -> bool {
        let mut claim = InnerProduct::default();
        claim.commitment.add_element(ring.keys, Scalar::ONE);
        let rounds = self.rounds.iter().map(|round| &round.dory);
        let rounds = Vec::from_iter(rounds.zip(challenges.iter().copied()));
        pairing_equation_holds(
            &mut transcript,
            &[claim],
            Gt::identity(),
            &rounds,
            &self.last,
        )
    }
}
