//! "The tree" of `docs/lattice.md`: step 3 of signing and of verifying. Everything here is public.

use crate::{
    algebra::{Poly, field},
    params::{ARITY, CHECKS, DEGREE},
    simd::{Backend, LANES, Simd, dispatch, unrolled},
};

const VECTORS: usize = DEGREE / LANES;

pub type Root = [Poly; CHECKS];

/// With these bits flipped, a coefficient's two halves are `i16`s, short of it by this much.
const HALVES_BIAS: u32 = 0x8000_8000;
const LIMBS: usize = 3;
const LIMB_BITS: usize = 11;
const JOIN_BIAS: u32 =
    field::reduce((LANES as u64) << 31) * (1 + (1 << LIMB_BITS) + (1 << (2 * LIMB_BITS)));

/// One level's `Γ_0 … Γ_3`.
#[derive(Clone)]
#[repr(C, align(32))]
pub struct Checks {
    /// A lane's low half is a signed limb of `Γ_j`, and its high half that of `2^16·Γ_j`. Times a
    /// child's halves that is at most 2^26, so the sixteen vectors of a child add up in an `i32`.
    limbs: [[[[i32; LANES]; LIMBS]; CHECKS]; VECTORS],
    /// What [`HALVES_BIAS`] takes from each product, less what [`Simd::join`] adds.
    biases: [u32; CHECKS],
    pub vectors: [Poly; CHECKS],
}

/// Limb `i` of a centred value, between `−2^10` and `2^10`.
#[inline(always)]
fn signed_limb(x: u32, i: usize) -> i32 {
    // Half a limb is added at each place, and taken off again once they are cut apart.
    const HALF: i64 = 1 << (LIMB_BITS - 1);
    let raised = i64::from(field::centre(x)) + HALF * (1 + 2 * HALF + 4 * HALF * HALF);
    ((raised >> (i * LIMB_BITS) & (2 * HALF - 1)) - HALF) as i32
}

impl Checks {
    pub fn new(vectors: &[Poly]) -> Self {
        let vectors: [Poly; CHECKS] = std::array::from_fn(|j| vectors[j]);
        let mut limbs = [[[[0; LANES]; LIMBS]; CHECKS]; VECTORS];
        for (j, low) in vectors.iter().enumerate() {
            let high = low.scaled(1 << 16);
            unrolled!(i in [0, 1, 2] {
                let halves = low.zip(&high, |low, high| {
                    ((signed_limb(high, i) << 16) + (signed_limb(low, i) & 0xffff)) as u32
                });
                for (limbs, lanes) in limbs.iter_mut().zip(halves.0.as_chunks().0) {
                    limbs[j][i] = lanes.map(u32::cast_signed);
                }
            });
        }
        let biases = vectors.map(|v| field::sub(field::mul(v.total(), HALVES_BIAS), JOIN_BIAS));
        Self {
            limbs,
            biases,
            vectors,
        }
    }

    /// Appends a parent for each group of 32 `children`. Only a level's last group may be short.
    pub fn fold(&self, children: &[Poly], parents: &mut Vec<Poly>) {
        for group in children.chunks(ARITY) {
            let products = self.padded_products::<ARITY>(Backend::active(), group);
            parents.push(Poly(bytemuck::cast(products)));
        }
    }

    pub fn root(&self, children: &[Poly]) -> Root {
        self.padded_products(Backend::active(), children).map(Poly)
    }

    /// `⟨Γ_j, child_k⟩`. A short group repeats its last child: zero would be a key anyone has.
    fn padded_products<const N: usize>(
        &self,
        backend: Backend,
        children: &[Poly],
    ) -> [[u32; N]; CHECKS] {
        let mut products = [[0; N]; CHECKS];
        dispatch!(backend, |simd| {
            let mut lanes = [[[0; 4]; N]; CHECKS];
            for (k, child) in (0..N).zip(children) {
                let sums = self.limb_sums(simd, child);
                unrolled!(j in [0, 1, 2, 3] { lanes[j][k] = simd.join(sums[j], LIMB_BITS) });
            }
            for j in 0..CHECKS {
                for (product, [a, b, c, d]) in products[j].iter_mut().zip(&lanes[j]) {
                    *product = field::reduce(a + b + c + d + u64::from(self.biases[j]));
                }
            }
        });
        for row in &mut products {
            let last = row[children.len() - 1];
            row[children.len()..].fill(last);
        }
        products
    }

    #[inline(always)]
    fn limb_sums<S: Simd>(&self, simd: S, child: &Poly) -> [[S::Narrow; LIMBS]; CHECKS] {
        let mut sums = [[simd.load([0; LANES]); LIMBS]; CHECKS];
        for (lanes, limbs) in child.0.as_chunks::<LANES>().0.iter().zip(&self.limbs) {
            let mut halves = [0; LANES];
            for i in 0..LANES {
                halves[i] = (lanes[i] ^ HALVES_BIAS) as i32;
            }
            unrolled!(j in [0, 1, 2, 3] {
                unrolled!(i in [0, 1, 2] {
                    let product = simd.mul_halves(simd.load(halves), simd.load(limbs[j][i]));
                    sums[j][i] = simd.add(sums[j][i], product);
                });
            });
        }
        sums
    }
}

/// Folds all levels in one pass, as a verifier can, holding a few nodes of each.
pub struct Folder<'c> {
    checks: &'c [Checks],
    /// For each level, the nodes that are not folded yet.
    waiting: Vec<Vec<Poly>>,
}

impl<'c> Folder<'c> {
    pub fn new(checks: &'c [Checks]) -> Self {
        let waiting = vec![Vec::new(); checks.len()];
        Self { checks, waiting }
    }

    /// Each block but the last is a whole number of groups.
    pub fn absorb(&mut self, keys: &[Poly]) {
        match self.waiting.get_mut(1) {
            Some(parents) => self.checks[0].fold(keys, parents),
            None => self.waiting[0].extend(keys),
        }
        self.fold_waiting(|nodes| nodes - nodes % ARITY);
    }

    pub fn finish(mut self) -> Root {
        self.fold_waiting(|nodes| nodes);
        let top = self.checks.len() - 1;
        self.checks[top].root(&self.waiting[top])
    }

    fn fold_waiting(&mut self, ready: impl Fn(usize) -> usize) {
        for level in 1..self.checks.len() - 1 {
            let (below, above) = self.waiting.split_at_mut(level + 1);
            let nodes = &mut below[level];
            let count = ready(nodes.len());
            self.checks[level].fold(&nodes[..count], &mut above[0]);
            nodes.drain(..count);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{
        params::Q,
        testing::{backends, extreme_poly, seeded},
    };

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn products_are_schoolbook_and_a_short_group_repeats_its_last_child(
            vectors in prop::collection::vec(extreme_poly(), CHECKS),
            children in prop::collection::vec(extreme_poly(), 1..=4),
        ) {
            let expected: [[u32; 4]; CHECKS] = std::array::from_fn(|j| std::array::from_fn(|k| {
                let pairs = vectors[j].0.iter().zip(children[k.min(children.len() - 1)].0);
                let sum: u128 = pairs.map(|(&a, b)| u128::from(a) * u128::from(b)).sum();
                (sum % u128::from(Q)) as u32
            }));
            for backend in backends() {
                prop_assert_eq!(Checks::new(&vectors).padded_products(backend, &children), expected);
            }
        }
    }
}
