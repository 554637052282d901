//! Cheating provers. Each breaks one thing, so that each check of the verifier has a test of its own.

mod first_version;
mod second_version;

use ringseal_labrador::internal::{Coins, ConstantTerms, Element, Lanes, Weights, Zq};

const ONE: Element = {
    let mut slot = [Zq::ZERO; _];
    slot[0] = Zq::ONE;
    Element([slot; _])
};

/// The constraints that the sum of each block's coefficients is its total.
fn summing_to(totals: &[Zq], coins: &mut Coins) -> ConstantTerms<'static> {
    let weights: Weights = coins.residues();
    let add = move |_, lanes: &mut [Lanes]| {
        for sum in lanes {
            for (lane, weight) in sum.0.iter_mut().zip(weights) {
                *lane += weight.value();
            }
        }
    };
    let weighed = |&total: &Zq| weights.map(|weight| weight * total);
    ConstantTerms {
        linear: Box::new(add),
        values: totals.iter().map(weighed).collect(),
    }
}
