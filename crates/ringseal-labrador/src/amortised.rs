//! What is left to check at the end of a round, as constraints on the next witness.

use rayon::prelude::*;

use crate::{
    coins::Coins,
    commitment::CommitmentKey,
    limbs::{Multiplier, add_products},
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
    pub linear: Vec<Element>,
    pub value: Element,
}

impl Relation for Amortised {
    /// Weighs `z`, `t` and `h`, and then the digits in which the next witness holds them.
    fn combine_whole(&self, coins: &mut Coins) -> Equation {
        let (round, c) = (&self.round, &self.challenges);

        // `A·z = Σ c_i·t_i`, row by row.
        let mut on_z = vec![Element::ZERO; round.piece_len];
        let rows = self.key.inner.add_random_combination(&mut on_z, coins);
        let by_piece = |&challenge: &Element| rows.iter().map(move |&w| -(w * challenge));
        let on_t: Vec<_> = c.iter().flat_map(by_piece).collect();

        // `Σ c_i·⟨φ_i, z⟩ = Σ c_i·c_j·h_ij`.
        let weight = coins.element();
        let multiplier = Multiplier::new(&weight);
        let entries = on_z.par_iter_mut().zip(&self.linear);
        entries.for_each(|(sum, entry)| add_products(sum, [(&multiplier, entry)]));
        let by_pair = |(i, j): (usize, usize)| -(weight * c[i] * c[j]);
        let mut on_h: Vec<_> = pairs(round.pieces).map(by_pair).collect();

        // `Σ h_ii = b`.
        let weight = coins.element();
        for ((i, j), sum) in pairs(round.pieces).zip(&mut on_h) {
            if i == j {
                *sum += weight;
            }
        }
        let mut value = weight * self.value;

        // Over the digits, with `B·digits(t) = u1` and `D·digits(h) = u2`.
        let mut linear = Vec::with_capacity(round.next_shape().elements());
        round.opening_digits.spread(&on_z, &mut linear);
        for (weights, matrix, message) in [
            (on_t, &self.key.first_outer, &self.messages[0]),
            (on_h, &self.key.second_outer, &self.messages[1]),
        ] {
            let start = linear.len();
            round.residue_digits.spread(&weights, &mut linear);
            if !round.is_last() {
                let rows = matrix.add_random_combination(&mut linear[start..], coins);
                value += dot(&rows, message);
            }
        }
        Equation { linear, value }
    }
}
