//! Polynomials of degree two in the witness `z` and the slots `m`, homogenised with `c`.

use crate::{
    algebra::{Poly, Spectrum, dot, transform_all},
    params::{FIRST_NODE, FIRST_SELECTOR, Shape},
    wiped::Wiped,
};

/// Coefficients of the only terms that the claims have, in this order: `σ(z)·z`,
/// `σ(selector)·node` for each level below the root, `c²`, each `c·z_i`, each `c·m_i`.
pub struct Quadratic {
    shape: Shape,
    coefficients: Vec<Poly>,
}

impl Quadratic {
    pub fn zero(shape: Shape) -> Self {
        let terms = shape.levels + 1 + shape.witness() + shape.slots();
        Self {
            shape,
            coefficients: vec![Poly::ZERO; terms],
        }
    }

    pub fn coefficients_mut(&mut self) -> &mut [Poly] {
        &mut self.coefficients
    }

    pub fn coefficients(&self) -> &[Poly] {
        &self.coefficients
    }

    pub fn on_norm(&mut self) -> &mut Poly {
        &mut self.coefficients[0]
    }

    pub fn on_selected_nodes(&mut self) -> &mut [Poly] {
        &mut self.coefficients[1..self.shape.levels]
    }

    pub fn subtract_constant(&mut self, constant: Poly) {
        self.coefficients[self.shape.levels] += -constant;
    }

    pub fn on_witness(&mut self) -> &mut [Poly] {
        &mut self.coefficients[self.shape.levels + 1..][..self.shape.witness()]
    }

    pub fn on_slots(&mut self) -> &mut [Poly] {
        &mut self.coefficients[self.shape.levels + 1 + self.shape.witness()..]
    }
}

/// `direct + σ(mirrored)`, ready to be evaluated many times.
pub struct Form {
    shape: Shape,
    halves: [Wiped<Spectrum>; 2],
}

impl Form {
    pub fn new(direct: &Quadratic, mirrored: &Quadratic) -> Self {
        Self {
            shape: direct.shape,
            halves: [direct, mirrored].map(|half| transform_all(&half.coefficients)),
        }
    }

    /// `f(z, m, c)` in constant time, for a `c` with `σ(c) = c`.
    pub fn evaluate(&self, z: &[Spectrum], m: &[Poly], c: &Spectrum) -> Poly {
        let slots = transform_all(m);
        let products = self.products(z, &slots[FIRST_NODE..]);
        let square_of_c = c.times(c).transform();
        let [direct, mirrored] = self.halves.each_ref().map(|half| {
            let (quadratic, rest) = half.split_at(products.len());
            let (on_witness, on_slots) = rest[1..].split_at(z.len());
            let linear = (dot(on_witness, z) + dot(on_slots, &slots)).transform();
            dot(quadratic, &products) + dot(&[rest[0], linear], &[square_of_c, *c])
        });
        direct + mirrored.conjugate()
    }

    /// `f(z, m, 0)`.
    pub fn square(&self, z: &[Spectrum], m: &[Poly]) -> Poly {
        let products = self.products(z, &transform_all(&m[FIRST_NODE..]));
        let [direct, mirrored] =
            (self.halves.each_ref()).map(|half| dot(&half[..products.len()], &products));
        direct + mirrored.conjugate()
    }

    /// The terms without `c`.
    fn products(&self, z: &[Spectrum], nodes: &[Spectrum]) -> Wiped<Spectrum> {
        let conjugates = Wiped::from_fn(z.len(), |i| z[i].conjugate());
        Wiped::from_fn(self.shape.levels, |term| {
            let product = match term {
                0 => dot(&conjugates, z),
                _ => conjugates[FIRST_SELECTOR + term - 1].times(&nodes[term - 1]),
            };
            product.transform()
        })
    }
}
