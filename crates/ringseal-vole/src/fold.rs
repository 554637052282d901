//! The ring's root: six levels, in each of which a parent is `Σ b_j·child_j` over sixteen children.
//!
//! Keys are taken as they come, so memory does not grow with the ring.

use std::slice;

use ringseal_scheme::internal::{BLOCK_KEYS, Wiped};

use crate::{
    backend::{Field, Group, Node},
    block::{Block, blocks_of},
    engine::universal::{ZkKey, weights},
    params::{ARITY, Kind, LEVELS},
};

const BLOCK_GROUPS: usize = BLOCK_KEYS / ARITY;

/// The selectors are polynomials in `Y` of `TERMS` coefficients: one for the verifier, who has their
/// values, and two for the prover. So a node is a polynomial too, of a degree that grows by level.
pub struct Fold<const TERMS: usize> {
    field: &'static dyn Field,
    /// For each level and coefficient, `b_0` to `b_15`, each in both halves.
    selectors: Wiped<Group>,
    /// For each of those, what [`Keys`] calls `b·b′`.
    products: Wiped<Node>,
    /// The unfinished group of each level, one for each coefficient. The level past the last has the root.
    groups: Wiped<Group>,
    filled: [usize; LEVELS + 1],
}

impl<const TERMS: usize> Fold<TERMS> {
    /// `wire` gives the coefficients of a bit of the witness.
    pub fn new(
        field: &'static dyn Field,
        kind: Kind,
        wire: impl Fn(usize) -> [Block; TERMS],
    ) -> Self {
        let mut selectors = Wiped::<Group>::zeroed(LEVELS * TERMS);
        for (level, selector) in selectors.chunks_mut(TERMS).enumerate() {
            selector[0][0] = [Block::ONE; 2];
            for child in 1..ARITY {
                let wire = wire(kind.first_selector() + (ARITY - 1) * level + child - 1);
                for (bits, coefficient) in selector.iter_mut().zip(wire) {
                    bits[child] = [coefficient; 2];
                    bits[0] = [bits[0][0] + coefficient; 2];
                }
            }
        }
        let mut products = Wiped::zeroed(selectors.len());
        field.add_crossed(&mut products, &selectors, None);
        Self {
            field,
            products,
            selectors,
            groups: Wiped::zeroed(Self::first_group(LEVELS + 1)),
            filled: [0; LEVELS + 1],
        }
    }

    const fn coefficients(level: usize) -> usize {
        1 + level * (TERMS - 1)
    }

    /// The sum of the coefficients of the levels below.
    const fn first_group(level: usize) -> usize {
        level + level * level.saturating_sub(1) / 2 * (TERMS - 1)
    }

    /// Takes the next keys. All calls but the last must bring whole groups.
    pub fn absorb(&mut self, keys: &Keys) {
        let mut done = 0;
        while done < keys.groups.len() {
            let place = self.filled[1];
            let taken = done..keys.groups.len().min(done + ARITY - place);
            for term in 0..TERMS {
                let parents = &mut self.groups[Self::first_group(1) + term][place..][..taken.len()];
                for (parent, &of_keys) in parents.iter_mut().zip(&keys.products[done..]) {
                    *parent = sum(of_keys, self.products[term]);
                }
                (self.field).add_crossed(
                    parents,
                    &keys.groups[taken.clone()],
                    Some(&self.selectors[term]),
                );
            }
            (done, self.filled[1]) = (taken.end, place + taken.len());
            if self.filled[1] == ARITY {
                self.close(1);
            }
        }
        self.filled[0] = keys.rest.len();
        self.groups[0][..keys.rest.len()].copy_from_slice(keys.rest);
    }

    /// Turns a level's group into a parent. A short group repeats its last node, so that every
    /// selector picks a member.
    fn close(&mut self, level: usize) {
        let (below, parents) = self.groups.split_at_mut(Self::first_group(level + 1));
        let children = &mut below[Self::first_group(level)..];
        let (filled, place) = (self.filled[level], self.filled[level + 1]);
        for parents in &mut parents[..Self::coefficients(level + 1)] {
            parents[place] = Node::default();
        }
        for (degree, children) in children.iter_mut().enumerate() {
            let last = children[filled - 1];
            children[filled..].fill(last);
            let (children, mut of_children) = (slice::from_ref(children), [Node::default()]);
            self.field.add_crossed(&mut of_children, children, None);
            for (term, parents) in (TERMS * level..).zip(&mut parents[degree..][..TERMS]) {
                let parent = &mut parents[place..=place];
                parent[0] = sum(parent[0], sum(of_children[0], self.products[term]));
                (self.field).add_crossed(parent, children, Some(&self.selectors[term]));
            }
        }
        (self.filled[level], self.filled[level + 1]) = (0, place + 1);
        if place + 1 == ARITY {
            self.close(level + 1);
        }
    }

    /// The root's coefficients, the constant one first.
    pub fn root(mut self) -> Wiped<Node> {
        for level in 0..LEVELS {
            if self.filled[level] > 0 {
                self.close(level);
            }
        }
        let root = &self.groups[Self::first_group(LEVELS)..];
        Wiped::from_fn(root.len(), |degree| root[degree][0])
    }
}

/// A block of the ring, with the work that all folds share.
///
/// Winograd's identity halves a fold's multiplications: `b·k + b′·k′` is `(b + k′)·(b′ + k)`, plus
/// `b·b′` and `k·k′`, of which one depends only on the proof and the other only on the ring.
pub struct Keys<'k> {
    groups: &'k [Group],
    products: [Node; BLOCK_GROUPS],
    rest: &'k [Node],
}

impl<'k> Keys<'k> {
    pub fn new(field: &dyn Field, block: &'k [u8]) -> Self {
        let (groups, rest) = blocks_of(block).as_chunks().0.as_chunks();
        let mut products = [Node::default(); BLOCK_GROUPS];
        field.add_crossed(&mut products[..groups.len()], groups, None);
        Self {
            groups,
            products,
            rest,
        }
    }
}

fn sum(a: Node, b: Node) -> Node {
    [a[0] + b[0], a[1] + b[1]]
}

/// What each coefficient of `root`, added to the last two constraints, adds to their ZKHash.
pub fn hashed(field: &'static dyn Field, key: &ZkKey, root: &[Node]) -> Wiped<Block> {
    let weights = weights(field, key, 2);
    Wiped::from_fn(root.len(), |degree| field.dot(&root[degree], &weights))
}
