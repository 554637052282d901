//! Arithmetic in GF(2^128), on slices.

use std::{marker::PhantomData, ops::Add};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use ringseal_scheme::internal::Wiped;

use crate::block::Block;

/// A key's two halves, or one coefficient of each half of a node above the keys.
pub type Node = [Block; 2];

/// The children of one node.
pub type Group = [Node; 16];

/// The slices of one call have one length.
pub trait Field: Sync {
    fn add_all(&self, sum: &mut [Block], terms: &[&[Block]]);

    fn multiply(&self, product: &mut [Block], a: &[Block], b: &[Block]);

    /// Keccak's `a + (b + 1)·c`.
    fn chi(&self, result: &mut [Block], inputs: [&[Block]; 3]);

    /// Adds `factor·term`.
    fn add_scaled(&self, sum: &mut [Block], term: &[Block], factor: Block);

    /// The same, and faster, for a public polynomial of a few bits.
    fn add_small_multiple(&self, sum: &mut [Block], term: &[Block], factor: u16);

    /// `Σ a·b`
    fn dot(&self, a: &[Block], b: &[Block]) -> Block;

    /// The same over their 64-bit words, as polynomials that are not reduced.
    fn dot_of_words(&self, a: &[Block], b: &[Block]) -> Block;

    /// For each group `g`, adds `Σ (g[i] + s[i + 2])·(g[i + 2] + s[i])` in each half, over the `i`
    /// that are 0 or 1 modulo 4. Without `s`, it is taken to be zero.
    fn add_crossed(&self, sums: &mut [Node], groups: &[Group], s: Option<&Group>);
}

impl dyn Field {
    pub fn add(&self, sum: &mut [Block], term: &[Block]) {
        self.add_all(sum, &[term]);
    }

    pub fn product(&self, a: Block, b: Block) -> Block {
        self.dot(&[a], &[b])
    }

    /// Each `1 / x`, as `x^(2^128 − 2)`.
    pub fn inverses(&self, x: &[Block]) -> Wiped<Block> {
        let (mut power, mut square) = (Wiped::concat(&[x]), Wiped::zeroed(x.len()));
        for _ in 1..127 {
            self.multiply(&mut square, &power, &power);
            self.multiply(&mut power, &square, x);
        }
        self.multiply(&mut square, &power, &power);
        square
    }

    /// The value at `point` of a polynomial whose constant coefficient comes first.
    pub fn horner(&self, coefficients: &[Block], point: Block) -> Block {
        (coefficients.iter().rev()).fold(Block::ZERO, |sum, &next| self.product(sum, point) + next)
    }

    /// `count` multiples of `last`, each of which is `ratio` times the next.
    pub fn falling_powers(&self, last: Block, ratio: Block, count: usize) -> Vec<Block> {
        let mut powers = vec![Block::ZERO; count];
        powers[count - 1] = last;
        let (mut missing, mut leap) = (count - 1, ratio);
        while missing > 0 {
            let (rest, known) = powers.split_at_mut(missing);
            let new = missing.min(known.len());
            missing -= new;
            self.add_scaled(&mut rest[missing..], &known[known.len() - new..], leap);
            leap = self.product(leap, leap);
        }
        powers
    }
}

/// [`Self::LANES`] blocks side by side. Each operation works within each lane.
pub trait Vector: Copy + Add<Output = Self> + 'static {
    const LANES: usize;

    /// [`Self::LANES`] blocks in memory.
    type Blocks: Pod + AsRef<[Block]>;

    /// The vector of one lane on the same processor, which takes the end of a slice.
    type Single: Vector;

    /// Runs `work` compiled for this type's instructions. Outside it each operation is a call, so
    /// mark the closure and what it calls `#[inline(always)]`.
    fn accelerated<T>(work: impl FnOnce() -> T) -> T;

    fn splat(block: Block) -> Self;

    fn load(blocks: Self::Blocks) -> Self;

    fn store(self) -> Self::Blocks;

    /// The carry-less product of the low halves, and that of the high halves.
    fn half_products(self, other: Self) -> [Self; 2];

    /// The whole carry-less product, as the coefficients of 1, `x^64` and `x^128`.
    fn product(self, other: Self) -> [Self; 3];

    /// `self·x^64`, reduced.
    fn times_x_64(self) -> Self;

    /// `self·factor`, reduced. Its time may depend on `factor`.
    fn times_small(self, factor: u16) -> Self;
}

/// A sum of products, which needs only one reduction.
struct Unreduced<V>([V; 3]);

impl<V: Vector> Unreduced<V> {
    #[inline(always)]
    fn zero() -> Self {
        Self([V::splat(Block::ZERO); 3])
    }

    #[inline(always)]
    fn plus(self, a: V, b: V) -> Self {
        let (Self(sum), term) = (self, a.product(b));
        Self([sum[0] + term[0], sum[1] + term[1], sum[2] + term[2]])
    }

    #[inline(always)]
    fn reduced(self) -> V {
        let [low, middle, high] = self.0;
        low + (middle + high.times_x_64()).times_x_64()
    }
}

/// The whole vectors at the front of a slice.
#[inline(always)]
pub fn vectors<V: Vector>(blocks: &[Block]) -> &[V::Blocks] {
    cast_slice(&blocks[..blocks.len() - blocks.len() % V::LANES])
}

#[inline(always)]
fn vectors_mut<V: Vector>(blocks: &mut [Block]) -> &mut [V::Blocks] {
    let whole = blocks.len() - blocks.len() % V::LANES;
    cast_slice_mut(&mut blocks[..whole])
}

/// Where the blocks that fill no vector start, if there are any.
#[inline(always)]
fn rest<V: Vector>(blocks: &[Block]) -> Option<usize> {
    let count = blocks.len() % V::LANES;
    (count > 0).then(|| blocks.len() - count)
}

#[inline(always)]
fn sum_of_lanes<V: Vector>(vector: V) -> Block {
    (vector.store().as_ref().iter()).fold(Block::ZERO, |sum, &lane| sum + lane)
}

pub struct Kernels<V>(PhantomData<fn() -> V>);

impl<V: Vector> Kernels<V> {
    pub const NEW: Self = Self(PhantomData);
    const SINGLE: Kernels<V::Single> = Kernels::NEW;

    /// Sets each vector of `out` to a function of its old value and of those of the `inputs`.
    #[inline(always)]
    fn update<const N: usize>(
        out: &mut [Block],
        inputs: [&[Block]; N],
        new: impl Fn(V, [V; N]) -> V,
    ) {
        V::accelerated(
            #[inline(always)]
            move || {
                let mut whole = [&[][..]; N];
                for (whole, input) in whole.iter_mut().zip(inputs) {
                    assert!(input.len() == out.len());
                    *whole = vectors::<V>(input);
                }
                for (at, out) in vectors_mut::<V>(out).iter_mut().enumerate() {
                    let mut values = [V::splat(Block::ZERO); N];
                    for (value, input) in values.iter_mut().zip(whole) {
                        *value = V::load(input[at]);
                    }
                    *out = new(V::load(*out), values).store();
                }
            },
        );
    }
}

impl<V: Vector> Field for Kernels<V> {
    #[inline(never)]
    fn add_all(&self, sum: &mut [Block], terms: &[&[Block]]) {
        let (fours, ones) = terms.as_chunks();
        for &four in fours {
            Self::update(
                sum,
                four,
                #[inline(always)]
                |sum, [a, b, c, d]| sum + a + b + c + d,
            );
        }
        for &one in ones {
            Self::update(
                sum,
                [one],
                #[inline(always)]
                |sum, [term]| sum + term,
            );
        }
        if let Some(at) = rest::<V>(sum) {
            for term in terms {
                Self::SINGLE.add_all(&mut sum[at..], &[&term[at..]]);
            }
        }
    }

    #[inline(never)]
    fn multiply(&self, product: &mut [Block], a: &[Block], b: &[Block]) {
        Self::update(
            product,
            [a, b],
            #[inline(always)]
            |_, [a, b]| Unreduced(a.product(b)).reduced(),
        );
        if let Some(at) = rest::<V>(product) {
            Self::SINGLE.multiply(&mut product[at..], &a[at..], &b[at..]);
        }
    }

    #[inline(never)]
    fn chi(&self, result: &mut [Block], [a, b, c]: [&[Block]; 3]) {
        Self::update(
            result,
            [a, b, c],
            #[inline(always)]
            |_, [a, b, c]| a + c + Unreduced(b.product(c)).reduced(),
        );
        if let Some(at) = rest::<V>(result) {
            Self::SINGLE.chi(&mut result[at..], [&a[at..], &b[at..], &c[at..]]);
        }
    }

    #[inline(never)]
    fn add_scaled(&self, sum: &mut [Block], term: &[Block], factor: Block) {
        Self::update(
            sum,
            [term],
            #[inline(always)]
            move |sum, [term]| sum + Unreduced(term.product(V::splat(factor))).reduced(),
        );
        if let Some(at) = rest::<V>(sum) {
            Self::SINGLE.add_scaled(&mut sum[at..], &term[at..], factor);
        }
    }

    #[inline(never)]
    fn add_small_multiple(&self, sum: &mut [Block], term: &[Block], factor: u16) {
        match factor {
            0 => return,
            1 => return self.add_all(sum, &[term]),
            _ => Self::update(
                sum,
                [term],
                #[inline(always)]
                move |sum, [term]| sum + term.times_small(factor),
            ),
        }
        if let Some(at) = rest::<V>(sum) {
            Self::SINGLE.add_small_multiple(&mut sum[at..], &term[at..], factor);
        }
    }

    #[inline(never)]
    fn dot(&self, a: &[Block], b: &[Block]) -> Block {
        assert!(a.len() == b.len());
        let sum = V::accelerated(
            #[inline(always)]
            || {
                let mut sum = Unreduced::zero();
                for (&a, &b) in vectors::<V>(a).iter().zip(vectors::<V>(b)) {
                    sum = sum.plus(V::load(a), V::load(b));
                }
                sum_of_lanes(sum.reduced())
            },
        );
        rest::<V>(a).map_or(sum, |at| sum + Self::SINGLE.dot(&a[at..], &b[at..]))
    }

    #[inline(never)]
    fn dot_of_words(&self, a: &[Block], b: &[Block]) -> Block {
        assert!(a.len() == b.len());
        let sum = V::accelerated(
            #[inline(always)]
            || {
                let mut sum = V::splat(Block::ZERO);
                for (&a, &b) in vectors::<V>(a).iter().zip(vectors::<V>(b)) {
                    let [low, high] = V::load(a).half_products(V::load(b));
                    sum = sum + low + high;
                }
                sum_of_lanes(sum)
            },
        );
        rest::<V>(a).map_or(sum, |at| {
            sum + Self::SINGLE.dot_of_words(&a[at..], &b[at..])
        })
    }

    fn add_crossed(&self, sums: &mut [Node], groups: &[Group], s: Option<&Group>) {
        V::accelerated(
            #[inline(always)]
            move || match s {
                Some(s) => add_crossed::<V>(sums, groups, s),
                None => add_crossed::<V>(sums, groups, &[[Block::ZERO; 2]; 16]),
            },
        );
    }
}

#[inline(always)]
fn add_crossed<V: Vector>(sums: &mut [Node], groups: &[Group], s: &Group) {
    // A vector holds one half of a node, or both halves of one or more.
    let (passes, gap) = (2usize.div_ceil(V::LANES), 4 / V::LANES);
    let s = vectors::<V>(s.as_flattened());
    for (node, group) in sums.iter_mut().zip(groups) {
        let g = vectors::<V>(group.as_flattened());
        for pass in 0..passes {
            let mut sum = Unreduced::zero();
            for four in 0..4 {
                for step in 0..gap / passes {
                    let i = 2 * gap * four + passes * step + pass;
                    let a = V::load(g[i]) + V::load(s[i + gap]);
                    sum = sum.plus(a, V::load(g[i + gap]) + V::load(s[i]));
                }
            }
            for (lane, &half) in sum.reduced().store().as_ref().iter().enumerate() {
                node[(pass + lane) % 2] += half;
            }
        }
    }
}
