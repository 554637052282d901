//! What a round needs of the constraints that it proves: random combinations, and no more.

use crate::{
    coins::Coins,
    lanes::{Lanes, Weights},
    ring::Element,
};

/// `⟨linear, s⟩ = value`. Terms beyond the list's end are zero.
#[derive(Debug, Clone, Default)]
pub struct Equation {
    pub linear: Vec<Element>,
    pub value: Element,
}

/// Given the index of a coefficient of a block, adds the weights of those from there on.
pub type AddWeights<'a> = Box<dyn Fn(usize, &mut [Lanes]) + Sync + 'a>;

/// For each lift, one equation between constant terms for each block. Only their values differ.
pub struct ConstantTerms<'a> {
    pub linear: AddWeights<'a>,
    pub values: Vec<Weights>,
}

pub trait Relation {
    /// A combination, with uniform weights in the ring, of the constraints on whole elements.
    fn combine_whole(&self, _coins: &mut Coins) -> Equation {
        Equation::default()
    }

    /// Independent combinations, with uniform weights in `Z_q`, of those on constant terms.
    fn combine_constant_terms(&self, blocks: usize, _coins: &mut Coins) -> ConstantTerms<'_> {
        ConstantTerms {
            linear: Box::new(|_, _| ()),
            values: vec![Weights::default(); blocks],
        }
    }
}
