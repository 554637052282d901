//! Folding the ring into a root. Everything here is public.

use crate::{
    algebra::{Poly, field},
    params::{ARITY, CHECKS, DEGREE},
    simd::{Backend, LANES, Simd, dispatch},
};

const VECTORS: usize = DEGREE / LANES;

pub type Root = [Poly; CHECKS];

/// One level's `Γ_0 … Γ_3`.
#[derive(Clone)]
#[repr(align(32))]
pub struct Checks {
    /// For each `Γ_j`, the signed low and high 16 bits. A key times either stays within 2^53, so
    /// a whole inner product needs one reduction.
    limbs: [[[[i32; LANES]; 2]; VECTORS]; CHECKS],
    pub vectors: [Poly; CHECKS],
}

impl PartialEq for Checks {
    fn eq(&self, other: &Self) -> bool {
        self.limbs == other.limbs
    }
}

impl Checks {
    pub fn new(vectors: &[Poly]) -> Self {
        let mut limbs = [[[[0; LANES]; 2]; VECTORS]; CHECKS];
        for (limbs, vector) in limbs.iter_mut().zip(vectors) {
            for (k, &x) in vector.0.iter().enumerate() {
                let (x, [low, high]) = (field::centre(x), &mut limbs[k / LANES]);
                low[k % LANES] = i32::from(x as i16);
                high[k % LANES] = (x >> 16) + (x >> 15 & 1);
            }
        }
        let vectors = std::array::from_fn(|j| vectors[j]);
        Self { limbs, vectors }
    }

    /// Appends a parent for each group of 32 `children`. Only a level's last group may be short.
    pub fn fold(&self, children: &[Poly], parents: &mut Vec<Poly>) {
        parents.extend(children.chunks(ARITY).map(|group| {
            let products = self.padded_products::<ARITY>(Backend::active(), group);
            Poly::from_fn(|k| products[k / ARITY][k % ARITY])
        }));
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
            for (k, child) in children.iter().enumerate() {
                [products[0][k], products[1][k]] = self.two_products(simd, 0, child);
                [products[2][k], products[3][k]] = self.two_products(simd, 2, child);
            }
        });
        for row in &mut products {
            let last = row[children.len() - 1];
            row[children.len()..].fill(last);
        }
        products
    }

    /// Two at a time, because the sums for four do not fit in AVX2's registers.
    #[inline(always)]
    fn two_products<S: Simd>(&self, simd: S, first: usize, child: &Poly) -> [u32; 2] {
        let mut sums = [[simd.zero(); 2]; 2];
        for (at, lanes) in child.0.as_chunks().0.iter().enumerate() {
            let lanes = simd.load_signed(*lanes);
            for (j, sums) in sums.iter_mut().enumerate() {
                for (sum, limb) in sums.iter_mut().zip(self.limbs[first + j][at]) {
                    *sum = simd.mul_add(lanes, simd.load(limb), *sum);
                }
            }
        }
        let mut products = [0; 2];
        for (product, [low, high]) in products.iter_mut().zip(sums) {
            let high = i64::from(field::reduce_signed(simd.sum(high)));
            *product = field::reduce_signed(simd.sum(low) + (high << 16));
        }
        products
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
