//! The ring's root: six levels, in each of which a parent is `Σ b_j·child_j` over sixteen children.
//!
//! Keys are taken as they come, so memory does not grow with the ring.

use ringseal_scheme::internal::{BLOCK_KEYS, Wiped};

use crate::{
    backend::Vector,
    block::{Block, blocks_of},
    engine::{
        Constraints,
        universal::{ZkHash, ZkKey},
    },
    params::{ARITY, Kind, LEVELS},
};

/// A key's two halves, or one coefficient of each half of a node.
pub type Node = [Block; 2];

/// The selectors are polynomials in `Y` of `TERMS` coefficients: one for the verifier, who has their
/// values, and two for the prover. So a node is a polynomial too, of a degree that grows by level.
pub struct Fold<const TERMS: usize> {
    /// For each level and coefficient, `b_0` to `b_15`.
    selectors: Wiped<[Block; ARITY]>,
    /// For each coefficient of the first level's selector, what [`Keys`] calls `b·b′`.
    products: Wiped<Node>,
    /// The unfinished group of each level, one for each coefficient. The level past the last has the root.
    groups: Wiped<[Node; ARITY]>,
    filled: [usize; LEVELS + 1],
}

impl<const TERMS: usize> Fold<TERMS> {
    /// `wire` gives the coefficients of a bit of the witness.
    pub fn new<V: Vector>(kind: Kind, wire: impl Fn(usize) -> [Block; TERMS]) -> Self {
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
        let products = |term: usize| products_of_pairs::<V>(&selectors[term].map(|b| [b; 2]));
        Self {
            products: Wiped::from_fn(TERMS, products),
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
    pub fn absorb<V: Vector>(&mut self, keys: &Keys) {
        V::accelerated(
            #[inline(always)]
            || {
                for (group, &own) in keys.groups.iter().zip(&keys.products) {
                    let parents = &mut self.groups[Self::first_group(1)..];
                    for (term, parents) in parents[..TERMS].iter_mut().enumerate() {
                        let selector = &self.selectors[term];
                        parents[self.filled[1]] = each_half(
                            #[inline(always)]
                            |half| {
                                let both = V::load(&own[half..]) + V::splat(self.products[term][0]);
                                let factor = |bit: usize, key: usize| {
                                    V::splat(selector[bit]) + V::load(&group[key][half..])
                                };
                                let pair = |i| (factor(2 * i, 2 * i + 1), factor(2 * i + 1, 2 * i));
                                both + V::dot((0..ARITY / 2).map(pair))
                            },
                        );
                    }
                    self.filled[1] += 1;
                    if self.filled[1] == ARITY {
                        self.close::<V>(1);
                    }
                }
            },
        );
        self.filled[0] = keys.rest.len();
        self.groups[0][..keys.rest.len()].copy_from_slice(keys.rest);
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
                let term = dot::<V>(
                    selector
                        .iter()
                        .map(|&b| [b; 2])
                        .zip(children.iter().copied()),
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

/// A block of the ring, with the work that all folds share.
///
/// Winograd's identity halves a fold's multiplications: `b·k + b′·k′` is `(b + k′)·(b′ + k)`, plus
/// `b·b′` and `k·k′`, of which one depends only on the proof and the other only on the ring.
pub struct Keys<'k> {
    groups: &'k [[Node; ARITY]],
    products: [Node; BLOCK_KEYS / ARITY],
    rest: &'k [Node],
}

impl<'k> Keys<'k> {
    pub fn new<V: Vector>(block: &'k [u8]) -> Self {
        let (groups, rest) = blocks_of(block).as_chunks().0.as_chunks();
        let mut products = [Node::default(); BLOCK_KEYS / ARITY];
        for (index, group) in groups.iter().enumerate() {
            products[index] = products_of_pairs::<V>(group);
        }
        Self {
            groups,
            products,
            rest,
        }
    }
}

fn products_of_pairs<V: Vector>(group: &[Node; ARITY]) -> Node {
    dot::<V>(group.as_chunks().0.iter().map(|&[a, b]| (a, b)))
}

/// `Σ a·b`, in each half.
fn dot<V: Vector>(terms: impl Iterator<Item = (Node, Node)> + Clone) -> Node {
    V::accelerated(
        #[inline(always)]
        || {
            each_half(
                #[inline(always)]
                |half| {
                    let load = |node: Node| V::load(&node[half..]);
                    V::dot(terms.clone().map(|(a, b)| (load(a), load(b))))
                },
            )
        },
    )
}

/// A node from one vector of two lanes, or from two of one. `vector` is told its first half.
#[inline(always)]
fn each_half<V: Vector>(vector: impl Fn(usize) -> V) -> Node {
    let mut node = Node::default();
    for (index, halves) in node.chunks_exact_mut(V::LANES).enumerate() {
        let vector = vector(index * V::LANES);
        for (lane, half) in halves.iter_mut().enumerate() {
            *half = vector.lane(lane);
        }
    }
    node
}

/// What `root`, added to the last two constraints, adds to their ZKHash.
pub fn hashed<V: Vector>(key: &ZkKey, root: Node) -> Block {
    let mut hash = ZkHash::new(key);
    hash.require("ring entry", &root.map(V::Single::splat));
    hash.finish().lane(0)
}
