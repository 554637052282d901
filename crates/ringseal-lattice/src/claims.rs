//! "The claims" of `docs/spec/lattice.md`, summed under each of the four weight vectors.
//!
//! A sum `F_t` is a ring element whose constant coefficient is the weighted sum of the claims.
//! That rests on one fact: the constant coefficient of `σ(u)·v` is `⟨u, v⟩`.

use std::array::from_fn;

use crate::{
    algebra::{Poly, Spectrum, combine, field},
    form::{ClaimSums, Coefficients},
    params::{ARITY, CHECKS, DEGREE, FIRST_SELECTOR, KEY_POLYS, PROJECTION_ROWS, Shape, TAG_BITS},
    projection::Projection,
    tree::{Checks, Root},
};

/// The public values that the claims speak of.
pub struct Relation<'a> {
    pub shape: Shape,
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
    /// Signing, step 4: `F_0 … F_3`, in the scope whose `b` is `tag_row`.
    pub fn sum<'b>(&self, tag_row: &'b [Spectrum], weights: &[Vec<u32>; CHECKS]) -> ClaimSums<'b> {
        let weights = weights.each_ref().map(|weights| Weights::split(weights));
        let on_rows = weights.each_ref().map(|weights| weights.projection);
        let on_columns = self.projection.weigh_vartime(on_rows);
        let sums = from_fn(|t| {
            let mut sum = Coefficients::zero(self.shape);
            set_binary_claim(&mut sum, weights[t].binary);
            self.add_projection_claims(&mut sum, on_rows[t], &on_columns[t]);
            add_tag_claims(&mut sum, weights[t].tag);
            for (level, weights) in weights[t].levels.chunks(CHECKS + 2).enumerate() {
                self.add_path_claims(&mut sum, level, weights);
            }
            sum.transform()
        });
        let tag = (-self.tag.scaled(1 << TAG_BITS)).transform();
        ClaimSums { tag_row, tag, sums }
    }

    /// `mask + R·w − projected = 0`.
    fn add_projection_claims(&self, sum: &mut Coefficients, on_rows: &[u32], on_columns: &[Poly]) {
        for (term, weights) in sum.witness.iter_mut().zip(on_columns) {
            *term += &weights.conjugate();
        }
        let weights: [_; 2] = from_fn(|slot| Poly::from_fn(|k| on_rows[slot * DEGREE + k]));
        sum.mask = weights.map(|weights| weights.conjugate());
        for (weights, projected) in weights.iter().zip(self.projected) {
            sum.constant = field::sub(sum.constant, weights.zip(projected, field::mul).total());
        }
    }

    /// The node below agrees with the selected child of the node above, and one child is selected.
    fn add_path_claims(&self, sum: &mut Coefficients, level: usize, weights: &[u32]) {
        let (on_checks, on_one) = (&weights[..CHECKS], weights[CHECKS]);
        let on_node_below = combine(on_checks, self.checks[level].vectors()).conjugate();
        match level {
            0 => sum.key = on_node_below,
            _ => sum.nodes[level - 1] = on_node_below,
        }
        let on_selector = if level + 1 < self.shape.levels {
            let spread = Poly::from_fn(|k| on_checks[k / ARITY] * u32::from(k % ARITY == 0));
            sum.selected_nodes[level] = -spread.conjugate();
            let on_unused = weights[CHECKS + 1];
            Poly::from_fn(|k| if k < ARITY { on_one } else { on_unused })
        } else {
            Poly([on_one; DEGREE]) - combine(on_checks, self.root)
        };
        sum.witness[FIRST_SELECTOR + level] += &on_selector.conjugate();
        sum.constant = field::sub(sum.constant, on_one);
    }
}

/// `⟨w, w⟩ − ⟨1, w⟩ = 0`. The spec's linear term is the conjugate of this one, which makes no
/// difference to `F + σF`.
fn set_binary_claim(sum: &mut Coefficients, weight: u32) {
    sum.norm = weight;
    sum.witness.fill(-Poly([weight; DEGREE]).conjugate());
}

/// `b·s − Σ 2^i·bits_i − 16·T = 0`.
fn add_tag_claims(sum: &mut Coefficients, weights: &[u32]) {
    let weights = Poly::from_fn(|k| weights[k]).conjugate();
    sum.remainder = weights;
    for i in 0..TAG_BITS {
        sum.witness[KEY_POLYS + i] -= &weights.scaled(1 << i);
    }
}
