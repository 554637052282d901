//! What a round needs of the constraints that it proves: random combinations, and no more.

use crate::{
    aggregation::{LIFTS, Weights},
    coins::Coins,
    lanes::Lanes,
    products::inner_products,
    ring::{Element, dot},
    round::{Shape, pairs},
};

/// `Σ quadratic[u, v]·⟨s_u, s_v⟩ + ⟨linear, s⟩ = value`. Terms beyond a list's end are zero.
#[derive(Debug, Clone)]
pub struct Equation {
    /// In the order of [`pairs`].
    pub quadratic: Vec<Element>,
    pub linear: Vec<Element>,
    pub value: Element,
}

impl Equation {
    pub const TRIVIAL: Self = Self {
        quadratic: Vec::new(),
        linear: Vec::new(),
        value: Element::ZERO,
    };

    pub fn holds(&self, shape: &Shape, witness: &[Element]) -> bool {
        let vectors: Vec<_> = witness.chunks(shape.rank).take(shape.vectors).collect();
        dot(&self.quadratic, &gram(&vectors)) + dot(&self.linear, witness) == self.value
    }
}

/// `⟨vectors[i], vectors[j]⟩` in the order of [`pairs`].
pub fn gram(vectors: &[&[Element]]) -> Vec<Element> {
    let products = inner_products(vectors, vectors);
    pairs(vectors.len())
        .map(|(i, j)| products[i * vectors.len() + j])
        .collect()
}

/// Given the index of a coefficient of a block, adds the weights of those from there on.
pub type AddWeights<'a> = Box<dyn Fn(usize, &mut [Lanes]) + Sync + 'a>;

/// For each lift, one equation between constant terms for each block. Only their values differ.
pub struct ConstantTerms<'a> {
    pub quadratic: [Vec<Element>; LIFTS],
    pub linear: AddWeights<'a>,
    pub values: Vec<Weights>,
}

pub trait Relation {
    /// A combination, with uniform weights in the ring, of the constraints on whole elements.
    fn combine_whole(&self, _coins: &mut Coins) -> Equation {
        Equation::TRIVIAL
    }

    /// Independent combinations, with uniform weights in `Z_q`, of those on constant terms.
    fn combine_constant_terms(&self, blocks: usize, _coins: &mut Coins) -> ConstantTerms<'_> {
        ConstantTerms {
            quadratic: Default::default(),
            linear: Box::new(|_, _| ()),
            values: vec![Weights::default(); blocks],
        }
    }
}
