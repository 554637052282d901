//! The ring's root: six levels, in each of which a parent is `Σ b_j·child_j` over sixteen children.
//!
//! Keys are taken as they come, so memory does not grow with the ring.

use ringseal_scheme::internal::Wiped;

use crate::{
    backend::Vector,
    block::{Block, blocks_of},
    engine::{
        Constraints,
        universal::{ZkHash, ZkKey},
    },
    params::{ARITY, KEY_BYTES, Kind, LEVELS},
};

/// A key's two halves, or one coefficient of each half of a node.
pub type Node = [Block; 2];

/// The selectors are polynomials in `Y` of `TERMS` coefficients: one for the verifier, who has their
/// values, and two for the prover. So a node is a polynomial too, of a degree that grows by level.
pub struct Fold<const TERMS: usize> {
    /// For each level and coefficient, `b_0` to `b_15`.
    selectors: Wiped<[Block; ARITY]>,
    /// The unfinished group of each level, one for each coefficient. The level past the last has the root.
    groups: Wiped<[Node; ARITY]>,
    filled: [usize; LEVELS + 1],
}

impl<const TERMS: usize> Fold<TERMS> {
    /// `wire` gives the coefficients of a bit of the witness.
    pub fn new(kind: Kind, wire: impl Fn(usize) -> [Block; TERMS]) -> Self {
        let mut selectors = Wiped::<[Block; ARITY]>::zeroed(LEVELS * TERMS);
        for (level, selector) in selectors.chunks_mut(TERMS).enumerate() {
            selector[0][0] = Block::ONE;
            for child in 1..ARITY {
                let wire = wire(kind.first_selector() + (ARITY - 1) * level + child - 1);
                for (bits, coefficient) in selector.iter_mut().zip(wire) {
                    bits[child] = coefficient;
                    bits[0] += coefficient;
                }
            }
        }
        Self {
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
    pub fn absorb<V: Vector>(&mut self, keys: &[u8]) {
        let (groups, rest) = keys.as_chunks::<{ ARITY * KEY_BYTES }>();
        let nodes = |keys| blocks_of(keys).as_chunks::<2>().0;
        V::accelerated(
            #[inline(always)]
            || {
                for group in groups {
                    let parents = &mut self.groups[Self::first_group(1)..];
                    for (parents, selector) in parents.iter_mut().zip(&self.selectors[..TERMS]) {
                        parents[self.filled[1]] = select::<V>(selector, nodes(group));
                    }
                    self.filled[1] += 1;
                    if self.filled[1] == ARITY {
                        self.close::<V>(1);
                    }
                }
            },
        );
        self.filled[0] = nodes(rest).len();
        self.groups[0][..self.filled[0]].copy_from_slice(nodes(rest));
    }

    /// Turns a level's group into a parent. A short group repeats its last node, so that every
    /// selector picks a member.
    #[inline(never)]
    fn close<V: Vector>(&mut self, level: usize) {
        let (below, parents) = self.groups.split_at_mut(Self::first_group(level + 1));
        let children = &mut below[Self::first_group(level)..];
        let selectors = &self.selectors[TERMS * level..][..TERMS];
        let (filled, place) = (self.filled[level], self.filled[level + 1]);
        for parents in &mut parents[..Self::coefficients(level + 1)] {
            parents[place] = Node::default();
        }
        for (degree, children) in children.iter_mut().enumerate() {
            let last = children[filled - 1];
            children[filled..].fill(last);
            for (parents, selector) in parents[degree..].iter_mut().zip(selectors) {
                let term: Node = V::accelerated(
                    #[inline(always)]
                    || select::<V>(selector, children),
                );
                parents[place] = [0, 1].map(|half| parents[place][half] + term[half]);
            }
        }
        (self.filled[level], self.filled[level + 1]) = (0, place + 1);
        if place + 1 == ARITY {
            self.close::<V>(level + 1);
        }
    }

    /// The root's coefficients, the constant one first.
    pub fn root<V: Vector>(mut self) -> Wiped<Node> {
        for level in 0..LEVELS {
            if self.filled[level] > 0 {
                self.close::<V>(level);
            }
        }
        let root = &self.groups[Self::first_group(LEVELS)..];
        Wiped::from_fn(root.len(), |degree| root[degree][0])
    }
}

#[inline(always)]
fn select<V: Vector>(selector: &[Block; ARITY], children: &[Node]) -> Node {
    let mut parent = Node::default();
    for first in (0..2).step_by(V::LANES) {
        let terms = selector.iter().zip(&children[..ARITY]);
        let sums = V::dot(terms.map(|(&bit, child)| (V::splat(bit), V::load(&child[first..]))));
        for lane in 0..V::LANES {
            parent[first + lane] = sums.lane(lane);
        }
    }
    parent
}

/// What `root`, added to the last two constraints, adds to their ZKHash.
pub fn hashed<V: Vector>(key: &ZkKey, root: Node) -> Block {
    let mut hash = ZkHash::new(key);
    hash.require("ring entry", &root.map(V::Single::splat));
    hash.finish().lane(0)
}
