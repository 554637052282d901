//! What a relation computes with: many wires at once.

use std::{
    borrow::Cow,
    ops::{Add, AddAssign, Mul, Range},
};

use super::{
    points::Polynomials,
    pool::{Buffer, Pool},
};
use crate::{
    backend::Field,
    block::{Block, bit},
};

/// Wires side by side. Sums and products are taken wire by wire.
///
/// A wire is a polynomial in `Y`, held as its values at as few points as its degree needs, so a
/// product of low degree is cheap. The verifier's wires are constants, and have one point.
#[derive(Clone)]
pub struct Bundle {
    field: &'static dyn Field,
    width: usize,
    degree: usize,
    /// More than the degree.
    points: usize,
    /// All wires at one point, and then at the next.
    values: Buffer,
}

impl Bundle {
    /// From the values of all wires at each point, whose number is one more than the degree.
    pub fn new(field: &'static dyn Field, points: &[&[Block]]) -> Self {
        let (width, degree) = (points[0].len(), points.len() - 1);
        let mut bundle = Self::empty(field).blank(width, degree, points.len());
        for (point, values) in points.iter().enumerate() {
            bundle.at_mut(point).copy_from_slice(values);
        }
        bundle
    }

    /// No wires, and a pool that all bundles made from it will share.
    pub fn empty(field: &'static dyn Field) -> Self {
        Self {
            field,
            width: 0,
            degree: 0,
            points: 1,
            values: Pool::default().take(0),
        }
    }

    /// Constant wires with the bits of `bytes`.
    pub fn constants(&self, bytes: &[u8]) -> Self {
        let mut constants = self.blank(8 * bytes.len(), 0, 1);
        for (index, wire) in constants.values.iter_mut().enumerate() {
            *wire = Block::new(bit(bytes, index).into());
        }
        constants
    }

    /// The caller sets every value.
    fn blank(&self, width: usize, degree: usize, points: usize) -> Self {
        Self {
            field: self.field,
            width,
            degree,
            points,
            values: self.values.pool.take(points * width),
        }
    }

    pub fn field(&self) -> &'static dyn Field {
        self.field
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// No wire has a higher one.
    pub fn degree(&self) -> usize {
        self.degree
    }

    /// All wires at one point.
    pub fn at(&self, point: usize) -> &[Block] {
        &self.values[point * self.width..][..self.width]
    }

    fn at_mut(&mut self, point: usize) -> &mut [Block] {
        &mut self.values[point * self.width..][..self.width]
    }

    /// All wires at the first `points` points.
    fn up_to(&self, points: usize) -> &[Block] {
        &self.values[..points * self.width]
    }

    /// The same wires, with the points that a result of `degree` needs.
    fn with_room(&self, degree: usize) -> Cow<'_, Self> {
        if degree < self.points {
            return Cow::Borrowed(self);
        }
        let (field, width, known) = (self.field, self.width, self.degree + 1);
        let mut wider = self.blank(width, self.degree, degree + 1);
        wider.values[..known * width].copy_from_slice(self.up_to(known));
        let pool = &self.values.pool;
        Polynomials { field, pool, width }.extend(&mut wider.values, 0, known, degree + 1);
        Cow::Owned(wider)
    }

    /// Keeps the points that a result of `degree` needs, which each operation would otherwise find anew.
    pub fn make_room(&mut self, degree: usize) {
        if let Cow::Owned(wider) = self.with_room(degree) {
            *self = wider;
        }
    }

    /// `width` new wires. `map` must be linear, and set all of them.
    pub fn mapped(&self, width: usize, map: &dyn Fn(&[Block], &mut [Block])) -> Self {
        let mut image = self.blank(width, self.degree, self.degree + 1);
        for point in 0..image.points {
            map(self.at(point), image.at_mut(point));
        }
        image
    }

    pub fn slice(&self, wires: Range<usize>) -> Self {
        self.mapped(wires.len(), &|from, to| {
            to.copy_from_slice(&from[wires.clone()]);
        })
    }

    /// Wire `i` of the result is wire `source(i)`.
    pub fn picked(&self, width: usize, source: impl Fn(usize) -> usize) -> Self {
        self.mapped(width, &|from, to| {
            for (i, wire) in to.iter_mut().enumerate() {
                *wire = from[source(i)];
            }
        })
    }

    /// One wire: the sum of all, each times its weight.
    pub fn dot(&self, weights: &[Block]) -> Self {
        self.mapped(1, &|from, to| to[0] = self.field.dot(from, weights))
    }

    pub fn concat(parts: &[&Self]) -> Self {
        let width = parts.iter().map(|part| part.width).sum();
        let degree = highest_degree(parts);
        let (mut all, mut first) = (parts[0].blank(width, degree, degree + 1), 0);
        for part in parts {
            let part = part.with_room(all.degree);
            for point in 0..all.points {
                all.at_mut(point)[first..][..part.width].copy_from_slice(part.at(point));
            }
            first += part.width;
        }
        all
    }

    /// There are at most 32, and they have one degree.
    pub fn sum<'t>(mut terms: impl Iterator<Item = &'t Self>) -> Self {
        let first = terms.next().expect("a term");
        let mut sum = first.blank(first.width, first.degree, first.degree + 1);
        sum.values.copy_from_slice(first.up_to(sum.points));
        let (mut rest, mut count) = ([&[][..]; 31], 0);
        for term in terms {
            assert!(term.degree == sum.degree);
            (rest[count], count) = (term.up_to(sum.points), count + 1);
        }
        sum.field.add_all(&mut sum.values, &rest[..count]);
        sum
    }

    /// `a + (b + 1)·c`, at all the points that `b` and `c` have room for.
    pub fn chi(a: &Self, b: &Self, c: &Self) -> Self {
        let degree = a.degree.max(b.degree + c.degree);
        let points = b.points.min(c.points).max(degree + 1);
        let mut result = a.blank(a.width, degree, points);
        let [a, b, c] = [
            a.with_room(points - 1),
            b.with_room(points - 1),
            c.with_room(points - 1),
        ];
        let inputs = [a.up_to(points), b.up_to(points), c.up_to(points)];
        result.field.chi(&mut result.values, inputs);
        result
    }

    /// Adds one constant to each wire.
    pub fn add_constants(&mut self, constants: &[Block]) {
        for point in 0..self.points {
            self.field.add(self.at_mut(point), constants);
        }
    }

    /// Adds `factor·term`.
    pub fn add_scaled(&mut self, term: &Self, factor: Block) {
        let term = self.meet(term);
        (self.field).add_scaled(&mut self.values, term.up_to(self.points), factor);
    }

    /// Readies both for a sum.
    fn meet<'t>(&mut self, term: &'t Self) -> Cow<'t, Self> {
        self.make_room(term.degree);
        self.degree = self.degree.max(term.degree);
        term.with_room(self.points - 1)
    }
}

fn highest_degree(bundles: &[&Bundle]) -> usize {
    (bundles.iter()).fold(0, |degree, bundle| degree.max(bundle.degree))
}

impl AddAssign<&Self> for Bundle {
    fn add_assign(&mut self, term: &Self) {
        let term = self.meet(term);
        self.field.add(&mut self.values, term.up_to(self.points));
    }
}

impl Add<&Self> for Bundle {
    type Output = Self;

    fn add(mut self, term: &Self) -> Self {
        self += term;
        self
    }
}

impl Mul for &Bundle {
    type Output = Bundle;

    #[allow(clippy::suspicious_arithmetic_impl)]
    fn mul(self, other: Self) -> Bundle {
        let degree = self.degree + other.degree;
        let mut product = self.blank(self.width, degree, degree + 1);
        let (a, b) = (self.with_room(degree), other.with_room(degree));
        let (a, b) = (a.up_to(product.points), b.up_to(product.points));
        self.field.multiply(&mut product.values, a, b);
        product
    }
}
