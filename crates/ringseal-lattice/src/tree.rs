//! "The tree" of `docs/spec/lattice.md`: step 3 of signing and of verifying. Everything here is public.

use crate::{
    algebra::{Factors, Packed, Poly},
    params::{ARITY, CHECKS},
    simd::Backend,
};

pub type Root = [Poly; CHECKS];

/// One level's `Γ_0 … Γ_3`.
#[derive(Clone)]
pub struct Checks {
    factors: Factors<CHECKS>,
}

impl Checks {
    pub fn new(vectors: &[Poly]) -> Self {
        let factors = Factors::new(&std::array::from_fn(|j| vectors[j]));
        Self { factors }
    }

    pub fn vectors(&self) -> &[Poly; CHECKS] {
        &self.factors.vectors
    }

    /// Appends a parent for each group of 32 `children`. Only a level's last group may be short.
    /// It repeats its last child, since zero would be a key that anyone has.
    pub fn fold(&self, children: &[Packed], parents: &mut Vec<Packed>) {
        for group in children.chunks(ARITY) {
            let products = self.factors.times::<ARITY>(Backend::active(), group);
            parents.push(Poly(bytemuck::cast(products)).to_bytes());
        }
    }

    pub fn root(&self, children: &[Packed]) -> Root {
        self.factors.times(Backend::active(), children).map(Poly)
    }
}

/// Folds all levels in one pass, as a verifier can, holding a few nodes of each.
pub struct Folder<'c> {
    checks: &'c [Checks],
    /// For each level, the nodes that are not folded yet.
    waiting: Vec<Vec<Packed>>,
}

impl<'c> Folder<'c> {
    pub fn new(checks: &'c [Checks]) -> Self {
        let waiting = vec![Vec::new(); checks.len()];
        Self { checks, waiting }
    }

    /// Each block but the last is a whole number of groups.
    pub fn absorb(&mut self, keys: &[Packed]) {
        match self.waiting.get_mut(1) {
            Some(parents) => self.checks[0].fold(keys, parents),
            None => self.waiting[0].extend(keys),
        }
        self.fold_waiting(|nodes| nodes - nodes % ARITY);
    }

    /// In place of keys, takes their parents. The tree has at least two levels.
    pub fn absorb_parents(&mut self, parents: &[Packed]) {
        self.waiting[1].extend(parents);
        self.fold_waiting(|nodes| nodes - nodes % ARITY);
    }

    /// The `Γ` that folds the keys.
    pub fn lowest(&self) -> &'c Checks {
        &self.checks[0]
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
