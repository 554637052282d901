//! Dot-product constraints, and lists of them as a [`Relation`].

use std::array;

use crate::{
    aggregation::Weights,
    coins::Coins,
    field::Zq,
    lanes::Lanes,
    relation::{ConstantTerms, Equation, Relation},
    ring::{DEGREE, Element, dot},
    round::{Shape, pair_index},
};

/// An element of `Z_q[X]/(X^64 + 1)`: its coefficients, lowest first, taken modulo `q`.
pub type Polynomial = [i64; DEGREE];

/// `Σ a·⟨s_i, s_j⟩ + Σ φ·s_i[k] = value`, over the witness's vectors `s_i`.
#[derive(Debug, Clone)]
pub struct Constraint {
    /// Each with `i ≤ j`.
    products: Vec<([usize; 2], Element)>,
    entries: Vec<([usize; 2], Element)>,
    value: Element,
    constant_term_only: bool,
}

fn element(polynomial: &Polynomial) -> Element {
    Element::from_coefficients(polynomial.map(Zq::from_signed))
}

impl Constraint {
    /// A sum, empty so far, that must equal `value`.
    pub fn equal_to(value: &Polynomial) -> Self {
        Self {
            products: Vec::new(),
            entries: Vec::new(),
            value: element(value),
            constant_term_only: false,
        }
    }

    /// A sum, empty so far, whose constant term must equal `value`.
    pub fn with_constant_term(value: i64) -> Self {
        let value = Element::constant(Zq::from_signed(value));
        Self {
            value,
            constant_term_only: true,
            ..Self::equal_to(&[0; DEGREE])
        }
    }

    /// Adds `weight·⟨s_i, s_j⟩` to the sum.
    #[must_use]
    pub fn plus_product(mut self, weight: &Polynomial, i: usize, j: usize) -> Self {
        self.products.push(([i.min(j), i.max(j)], element(weight)));
        self
    }

    /// Adds `weight·s_i[k]` to the sum.
    #[must_use]
    pub fn plus_entry(mut self, weight: &Polynomial, i: usize, k: usize) -> Self {
        self.entries.push(([i, k], element(weight)));
        self
    }

    pub(crate) fn is_quadratic(&self) -> bool {
        !self.products.is_empty()
    }

    pub(crate) fn fits(&self, shape: &Shape) -> bool {
        self.products.iter().all(|&([_, j], _)| j < shape.vectors)
            && self
                .entries
                .iter()
                .all(|&([i, k], _)| i < shape.vectors && k < shape.rank)
    }

    pub(crate) fn holds(&self, vectors: &[&[Element]]) -> bool {
        let products = self
            .products
            .iter()
            .map(|&([i, j], a)| a * dot(vectors[i], vectors[j]));
        let entries = self
            .entries
            .iter()
            .map(|&([i, k], phi)| phi * vectors[i][k]);
        let sum: Element = products.chain(entries).sum();
        match self.constant_term_only {
            true => sum.coefficients()[0] == self.value.coefficients()[0],
            false => sum == self.value,
        }
    }

    pub(crate) fn hash_into(&self, hasher: &mut blake3::Hasher) {
        let mut put = |numbers: [usize; 2], element: &Element| {
            let numbers = numbers.map(|number| number as u64).into_iter();
            for word in numbers.chain(element.0.as_flattened().iter().map(|x| x.value())) {
                hasher.update(&word.to_le_bytes());
            }
        };
        put([self.products.len(), self.entries.len()], &self.value);
        for (place, weight) in self.products.iter().chain(&self.entries) {
            put(*place, weight);
        }
        hasher.update(&[self.constant_term_only.into()]);
    }
}

/// Constraints that fit `shape`.
#[derive(Clone, Copy)]
pub struct Constraints<'a> {
    pub shape: Shape,
    pub list: &'a [Constraint],
}

impl Constraints<'_> {
    fn combine(&self, constant_term_only: bool, mut draw: impl FnMut() -> Element) -> Equation {
        let Shape {
            vectors,
            rank,
            quadratic,
            ..
        } = self.shape;
        let mut sum = Equation {
            quadratic: vec![Element::ZERO; usize::from(quadratic) * pair_index(0, vectors)],
            linear: vec![Element::ZERO; vectors * rank],
            value: Element::ZERO,
        };
        for constraint in self
            .list
            .iter()
            .filter(|c| c.constant_term_only == constant_term_only)
        {
            let weight = draw();
            for &([i, j], a) in &constraint.products {
                sum.quadratic[pair_index(i, j)] += weight * a;
            }
            for &([i, k], phi) in &constraint.entries {
                sum.linear[i * rank + k] += weight * phi;
            }
            sum.value += weight * constraint.value;
        }
        sum
    }
}

impl Relation for Constraints<'_> {
    fn combine_whole(&self, coins: &mut Coins) -> Equation {
        self.combine(false, || coins.element())
    }

    fn combine_constant_terms(&self, _blocks: usize, coins: &mut Coins) -> ConstantTerms<'_> {
        let sums = array::from_fn(|_| self.combine(true, || Element::constant(coins.residue())));
        let values: Weights = sums.each_ref().map(|sum| sum.value.coefficients()[0]);
        let quadratic = sums.each_ref().map(|sum| sum.quadratic.clone());
        let add_weights = move |start: usize, lanes: &mut [Lanes]| {
            for (index, lanes) in (start / DEGREE..).zip(lanes.chunks_mut(DEGREE)) {
                let phi = sums.each_ref().map(|sum| sum.linear[index].coefficients());
                // The constant term of `φ·s` is `φ_0·s_0 − Σ φ_(64−i)·s_i`.
                for (i, lanes) in lanes.iter_mut().enumerate() {
                    let weight =
                        |phi: &[Zq; DEGREE]| if i == 0 { phi[0] } else { -phi[DEGREE - i] };
                    lanes.add(phi.each_ref().map(weight));
                }
            }
        };
        ConstantTerms {
            quadratic,
            linear: Box::new(add_weights),
            values: vec![values],
        }
    }
}
