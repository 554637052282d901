//! The claims, summed under each of the four weight vectors.
//!
//! A sum `F_t` is a ring element whose constant coefficient is the weighted sum of the claims.
//! That rests on one fact: the constant coefficient of `σ(u)·v` is `⟨u, v⟩`.

use std::array::from_fn;

use crate::{
    algebra::{Poly, Spectrum, dot, field, transform_all},
    form::{Form, Quadratic},
    key::KEY_ROW,
    params::{
        ARITY, CHECKS, DEGREE, FIRST_BLINDER, FIRST_NODE, FIRST_SELECTOR, KEY_POLYS,
        PROJECTION_ROWS, Shape, TAG_BITS,
    },
    projection::Projection,
    tree::{Checks, Root},
};

/// The public values that the claims speak of.
pub struct Relation<'a> {
    pub shape: Shape,
    pub tag_row: &'a [Spectrum],
    pub tag: &'a Poly,
    pub projection: &'a Projection,
    pub projected: &'a [Poly; 2],
    pub checks: &'a [Checks],
    pub root: &'a Root,
}

/// One weight vector, by claim.
struct Weights<'a> {
    binary: u32,
    projection: &'a [u32],
    tag: &'a [u32],
    /// For each level: four on the path, one on the selector's sum, one on its unused part.
    levels: &'a [u32],
}

impl<'a> Weights<'a> {
    fn split(weights: &'a [u32]) -> Self {
        let (projection, rest) = weights[1..].split_at(PROJECTION_ROWS);
        let (tag, levels) = rest.split_at(DEGREE);
        Self {
            binary: weights[0],
            projection,
            tag,
            levels,
        }
    }
}

impl Relation<'_> {
    pub fn sum(&self, weights: &[Vec<u32>; CHECKS]) -> ClaimSums {
        let weights = weights.each_ref().map(|weights| Weights::split(weights));
        let on_rows = weights.each_ref().map(|weights| weights.projection);
        let on_columns = self.projection.weigh_vartime(on_rows);
        let sums: [_; CHECKS] = from_fn(|t| {
            let mut sum = Quadratic::zero(self.shape);
            add_binary_claim(&mut sum, weights[t].binary);
            self.add_projection_claims(&mut sum, on_rows[t], &on_columns[t]);
            self.add_tag_claims(&mut sum, weights[t].tag);
            for (level, weights) in weights[t].levels.chunks(CHECKS + 2).enumerate() {
                self.add_path_claims(&mut sum, level, weights);
            }
            sum
        });
        ClaimSums {
            shape: self.shape,
            sums,
        }
    }

    /// `mask + R·w − projected = 0`.
    fn add_projection_claims(&self, sum: &mut Quadratic, on_rows: &[u32], on_columns: &[Poly]) {
        for (term, weights) in sum.on_witness().iter_mut().zip(on_columns) {
            *term += weights.conjugate();
        }
        for (slot, projected) in self.projected.iter().enumerate() {
            let weights = Poly::from_fn(|k| on_rows[slot * DEGREE + k]);
            sum.on_slots()[slot] += weights.conjugate();
            let products = weights.zip(projected, field::mul);
            sum.subtract_constant(Poly::monomial(
                0,
                products.0.into_iter().fold(0, field::add),
            ));
        }
    }

    /// `b·s − Σ 2^i·bits_i − 16·T = 0`.
    fn add_tag_claims(&self, sum: &mut Quadratic, weights: &[u32]) {
        let weights = Poly::from_fn(|k| weights[k]).conjugate();
        let spectrum = weights.transform();
        add_multiple(sum.on_witness(), &spectrum, self.tag_row);
        for i in 0..TAG_BITS {
            sum.on_witness()[KEY_POLYS + i] += -weights.scaled(1 << i);
        }
        sum.subtract_constant(spectrum.times(&self.tag.scaled(1 << TAG_BITS).transform()));
    }

    /// The node below agrees with the selected child of the node above, and one child is selected.
    fn add_path_claims(&self, sum: &mut Quadratic, level: usize, weights: &[u32]) {
        let (on_checks, on_one) = (&weights[..CHECKS], weights[CHECKS]);
        let on_node_below = combine(on_checks, &self.checks[level].vectors).conjugate();
        match level {
            0 => add_multiple(sum.on_witness(), &on_node_below.transform(), &KEY_ROW),
            _ => sum.on_slots()[FIRST_NODE + level - 1] += on_node_below,
        }
        let on_selector = if level + 1 < self.shape.levels {
            let spread = Poly::from_fn(|k| on_checks[k / ARITY] * u32::from(k % ARITY == 0));
            sum.on_selected_nodes()[level] = -spread.conjugate();
            let on_unused = weights[CHECKS + 1];
            Poly::from_fn(|k| if k < ARITY { on_one } else { on_unused })
        } else {
            Poly([on_one; DEGREE]) - combine(on_checks, self.root)
        };
        sum.on_witness()[FIRST_SELECTOR + level] += on_selector.conjugate();
        sum.subtract_constant(Poly::monomial(0, on_one));
    }
}

/// `⟨w, w⟩ − ⟨1, w⟩ = 0`. The spec's linear term is the conjugate of this one, which makes no
/// difference to `F + σF`.
fn add_binary_claim(sum: &mut Quadratic, weight: u32) {
    *sum.on_norm() = Poly::monomial(0, weight);
    let on_each = -Poly([weight; DEGREE]).conjugate();
    sum.on_witness()
        .iter_mut()
        .for_each(|term| *term += on_each);
}

fn add_multiple(terms: &mut [Poly], factor: &Spectrum, row: &[Spectrum]) {
    for (term, entry) in terms.iter_mut().zip(row) {
        *term += factor.times(entry);
    }
}

fn combine(weights: &[u32], vectors: &[Poly; CHECKS]) -> Poly {
    (vectors.iter().zip(weights)).fold(Poly::ZERO, |sum, (vector, &w)| sum + vector.scaled(w))
}

/// `F_0 … F_3`.
pub struct ClaimSums {
    shape: Shape,
    sums: [Quadratic; CHECKS],
}

impl ClaimSums {
    /// `f = Σ μ_i·(g_i + (F_2i + σF_2i) + X^64·(F_2i+1 + σF_2i+1) − h_i)`.
    ///
    /// With `ν = (μ_0, X^64·μ_0, μ_1, X^64·μ_1)`, the part in `σF` is `σ(Σ σ(ν_t)·F_t)`.
    pub fn merge(&self, mix: &[Poly; 2], h: &[Poly; 2]) -> Form {
        let half_turn = Poly::monomial(DEGREE / 2, 1).transform();
        let turned = mix.map(|mu| half_turn.times(&mu.transform()));
        let nu = [mix[0], turned[0], mix[1], turned[1]];
        let [mut direct, mirrored] = self.combinations([nu, nu.map(|nu| nu.conjugate())]);
        for i in 0..2 {
            direct.on_slots()[FIRST_BLINDER + i] += mix[i];
            direct.subtract_constant(mix[i].transform().times(&h[i].transform()));
        }
        Form::new(&direct, &mirrored)
    }

    fn combinations(&self, factors: [[Poly; CHECKS]; 2]) -> [Quadratic; 2] {
        let factors = factors.each_ref().map(|factors| transform_all(factors));
        let mut combined = [(); 2].map(|()| Quadratic::zero(self.shape));
        for term in 0..self.sums[0].coefficients().len() {
            let in_each = self.sums.each_ref().map(|sum| sum.coefficients()[term]);
            let in_each = transform_all(&in_each);
            for (combined, factors) in combined.iter_mut().zip(&factors) {
                combined.coefficients_mut()[term] = dot(factors, &in_each);
            }
        }
        combined
    }
}
