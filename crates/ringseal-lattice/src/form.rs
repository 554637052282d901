//! Polynomials of degree two in the witness `z` and the slots `m`, homogenised with `c`.
//!
//! All of it runs in constant time, and takes only a `c` with `σ(c) = c`.

use std::{array::from_fn, slice::from_ref};

use crate::{
    algebra::{Poly, Spectrum, dot, dot_parts, transform_all, transform_public},
    key::KEY_ROW,
    params::{CHECKS, FIRST_BLINDER, FIRST_NODE, FIRST_SELECTOR, KEY_POLYS, Shape},
    wiped::Wiped,
};

/// One claim sum `F_t`, by the coefficients of the only terms that it has.
pub struct Coefficients {
    /// On `σ(z)·z`.
    pub norm: u32,
    /// On `σ(selector)·node`, for each level below the root.
    pub selected_nodes: Vec<Poly>,
    /// On `c` times each of `z`, `a·s`, `b·s − 16·T·c`, the projection's mask, the nodes, and `c`.
    pub witness: Vec<Poly>,
    pub key: Poly,
    pub remainder: Poly,
    pub mask: [Poly; FIRST_BLINDER],
    pub nodes: Vec<Poly>,
    pub constant: u32,
}

impl Coefficients {
    pub fn zero(shape: Shape) -> Self {
        Self {
            norm: 0,
            selected_nodes: vec![Poly::ZERO; shape.levels - 1],
            witness: vec![Poly::ZERO; shape.witness()],
            key: Poly::ZERO,
            remainder: Poly::ZERO,
            mask: [Poly::ZERO; FIRST_BLINDER],
            nodes: vec![Poly::ZERO; shape.levels - 1],
            constant: 0,
        }
    }

    pub fn transform(&self) -> ClaimSum {
        let derived = [self.key, self.remainder, self.mask[0], self.mask[1]];
        ClaimSum {
            norm: Spectrum::constant(self.norm),
            selected_nodes: transform_public(&[&self.selected_nodes]),
            linear: transform_public(&[&self.witness, &derived, &self.nodes]),
            constant: Spectrum::constant(self.constant),
        }
    }
}

/// [`Coefficients`], transformed.
pub struct ClaimSum {
    norm: Spectrum,
    selected_nodes: Vec<Spectrum>,
    /// From `witness` to `nodes`, in their order.
    linear: Vec<Spectrum>,
    constant: Spectrum,
}

/// `F_0 … F_3`.
pub struct ClaimSums<'a> {
    pub tag_row: &'a [Spectrum],
    /// `−16·T`.
    pub tag: Spectrum,
    pub sums: [ClaimSum; CHECKS],
}

impl<'a> ClaimSums<'a> {
    /// Signing, step 4: `c·g_i + (F_2i + σF_2i) + X^64·(F_2i+1 + σF_2i+1)`.
    /// At the witness this is `h_i`.
    pub fn blinded(&self, z: &[Spectrum], m: &[Poly], c: &Spectrum) -> [Poly; 2] {
        let (key, nodes) = (&z[..KEY_POLYS], transform_all(&m[FIRST_NODE..]));
        let remainder = dot_parts(&[[self.tag_row, key], [from_ref(&self.tag), from_ref(c)]]);
        let derived = transform_all(&[dot(&KEY_ROW, key), remainder, m[0], m[1]]);
        let others = Wiped::concat(&[&derived, &nodes]);
        let linear = self.packed(|sum| {
            let (on_z, on_others) = sum.linear.split_at(z.len());
            dot_parts(&[
                [on_z, z],
                [on_others, &others],
                [from_ref(&sum.constant), from_ref(c)],
            ])
        });
        let quadratic = self.quadratic(z, &nodes);
        from_fn(|i| quadratic[i] + c.times(&(linear[i] + m[FIRST_BLINDER + i]).transform()))
    }

    /// [`ClaimSums::blinded`] at `c = 0`.
    fn quadratic(&self, z: &[Spectrum], nodes: &[Spectrum]) -> [Poly; 2] {
        let conjugates = Wiped::from_fn(z.len(), |i| z[i].conjugate());
        let terms = Wiped::from_fn(1 + nodes.len(), |term| {
            let product = match term {
                0 => dot(&conjugates, z),
                _ => conjugates[FIRST_SELECTOR + term - 1].times(&nodes[term - 1]),
            };
            product.transform()
        });
        self.packed(|sum| {
            dot_parts(&[
                [from_ref(&sum.norm), &terms[..1]],
                [&sum.selected_nodes, &terms[1..]],
            ])
        })
    }

    /// Puts twice the constant coefficients of two sums at coefficients 0 and 64 of one polynomial.
    fn packed(&self, value: impl Fn(&ClaimSum) -> Poly) -> [Poly; 2] {
        let doubled = |t: usize| {
            let value = value(&self.sums[t]);
            value + value.conjugate()
        };
        from_fn(|i| doubled(2 * i) + doubled(2 * i + 1).half_turned())
    }

    /// Signing, step 5: `f`, for these `μ` and `h`.
    pub fn mixed(self, mix: &[Poly; 2], h: &[Poly; 2]) -> Equation<'a> {
        let mix = transform_all(mix);
        Equation {
            sums: self,
            constant: dot(&mix, &transform_all(h)).transform(),
            mix,
        }
    }
}

/// `f = Σ μ_i·(blinded_i − c²·h_i)`, which is zero at the witness.
pub struct Equation<'a> {
    sums: ClaimSums<'a>,
    mix: Wiped<Spectrum>,
    /// `Σ μ_i·h_i`.
    constant: Spectrum,
}

impl Equation<'_> {
    /// Signing and verifying, step 5: `f(z, m, c)`.
    pub fn evaluate(&self, z: &[Spectrum], m: &[Poly], c: &Spectrum) -> Poly {
        self.mix(&self.sums.blinded(z, m, c)) - self.constant.times(&c.times(c).transform())
    }

    /// Signing, step 5: `square`, which is `f(z, m, 0)`.
    pub fn square(&self, z: &[Spectrum], m: &[Poly]) -> Poly {
        self.mix(&self.sums.quadratic(z, &transform_all(&m[FIRST_NODE..])))
    }

    fn mix(&self, values: &[Poly; 2]) -> Poly {
        dot(&self.mix, &transform_all(values))
    }
}
