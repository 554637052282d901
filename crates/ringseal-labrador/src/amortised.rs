//! What is left to check at the end of a round, as constraints on the next witness.

use rayon::prelude::*;

use crate::{
    coins::Coins,
    commitment::CommitmentKey,
    limbs::{Multiplier, add_products},
    matrix::Matrix,
    relation::{Equation, Relation},
    ring::{Element, dot},
    round::{Round, pairs},
};

pub struct Amortised {
    pub round: Round,
    pub key: CommitmentKey,
    /// The round's two commitment messages. Only outer commitments make constraints.
    pub messages: [Vec<Element>; 2],
    pub challenges: Vec<Element>,
    /// The round's one equation, with the pieces of its linear part combined by the challenges.
    pub folded: Equation,
}

/// A combination under way: weights on the values that the next witness holds in digits.
struct Combination {
    opening: Vec<Element>,
    inner_commitments: Vec<Element>,
    linear_garbage: Vec<Element>,
    value: Element,
}

impl Amortised {
    /// `A·z = Σ c_i·t_i`, row by row.
    fn opening_matches_commitments(&self, sum: &mut Combination, coins: &mut Coins) {
        let weights = (self.key.inner).add_random_combination(&mut sum.opening, coins);
        let by_piece = |&challenge: &Element| weights.iter().map(move |&w| -(w * challenge));
        add(
            &mut sum.inner_commitments,
            self.challenges.iter().flat_map(by_piece),
        );
    }

    /// `Σ c_i·⟨φ_i, z⟩ = Σ c_i·c_j·h_ij`.
    fn opening_matches_linear_garbage(&self, sum: &mut Combination, weight: Element) {
        let multiplier = Multiplier::new(&weight);
        let pairs_of_entries = sum.opening.par_iter_mut().zip(&self.folded.linear);
        pairs_of_entries.for_each(|(sum, entry)| add_products(sum, [(&multiplier, entry)]));
        let c = &self.challenges;
        add(
            &mut sum.linear_garbage,
            pairs(c.len()).map(|(i, j)| -(weight * c[i] * c[j])),
        );
    }

    /// `Σ h_ii = b`.
    fn garbage_satisfies_equation(&self, sum: &mut Combination, weight: Element) {
        let diagonal = |(i, j)| if i == j { weight } else { Element::ZERO };
        add(
            &mut sum.linear_garbage,
            pairs(self.round.pieces).map(diagonal),
        );
        sum.value += weight * self.folded.value;
    }

    /// Restates a combination over digits, and adds `B·digits(t) = u1` and `D·digits(h) = u2`.
    fn over_digits(&self, sum: Combination, coins: &mut Coins) -> Equation {
        let round = &self.round;
        let mut linear = Vec::with_capacity(round.next_shape().elements());
        round.opening_digits.spread(&sum.opening, &mut linear);
        let mut value = sum.value;
        let mut committed = |weights: &[Element], matrix: &Matrix, message: &[Element]| {
            let start = linear.len();
            round.residue_digits.spread(weights, &mut linear);
            if !round.is_last() {
                let row_weights = matrix.add_random_combination(&mut linear[start..], coins);
                value += dot(&row_weights, message);
            }
        };
        committed(
            &sum.inner_commitments,
            &self.key.first_outer,
            &self.messages[0],
        );
        committed(
            &sum.linear_garbage,
            &self.key.second_outer,
            &self.messages[1],
        );
        Equation { linear, value }
    }
}

impl Relation for Amortised {
    fn combine_whole(&self, coins: &mut Coins) -> Equation {
        let round = &self.round;
        let zeros = |len| vec![Element::ZERO; len];
        let mut sum = Combination {
            opening: zeros(round.piece_len),
            inner_commitments: zeros(round.pieces * round.inner_rank),
            linear_garbage: zeros(round.pairs()),
            value: Element::ZERO,
        };
        self.opening_matches_commitments(&mut sum, coins);
        self.opening_matches_linear_garbage(&mut sum, coins.element());
        self.garbage_satisfies_equation(&mut sum, coins.element());
        self.over_digits(sum, coins)
    }
}

fn add(sums: &mut [Element], terms: impl IntoIterator<Item = Element>) {
    sums.iter_mut()
        .zip(terms)
        .for_each(|(sum, term)| *sum += term);
}
