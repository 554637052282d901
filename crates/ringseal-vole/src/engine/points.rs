//! Polynomials in `Y`, known by their values at the points 0, 1, 2 … Point `n` is the element of
//! the field that has the bits of the number `n`.
//!
//! The first `2^k` points are a subspace, so the additive FFT of Lin, Chung and Han takes values
//! there to values anywhere else. On these points its factors have only a few bits.

use super::pool::Pool;
use crate::{backend::Field, block::Block};

const POINT_BITS: usize = 5;
const MOST_POINTS: usize = 1 << POINT_BITS;

/// `FACTORS[k][n]` is the value at point `n` of the polynomial of degree `2^k` that is zero at the
/// first `2^k` points and one at the next. That of `k + 1` is `(f² + f) / (x^(2^(k+1)) + x)`.
const FACTORS: [[u16; MOST_POINTS]; POINT_BITS] = {
    let (mut table, mut point) = ([[0; MOST_POINTS]; POINT_BITS], 0);
    while point < MOST_POINTS {
        table[0][point] = point as u16;
        let mut k = 1;
        while k < POINT_BITS {
            let factor = table[k - 1][point] as u32;
            let (mut rest, mut bit) = (factor, 0);
            while bit < 16 {
                rest ^= (factor >> bit & 1) << (2 * bit);
                bit += 1;
            }
            while rest != 0 {
                let power = rest.ilog2() - (1 << k);
                table[k][point] |= 1 << power;
                rest ^= (1 << (1 << k) | 2) << power;
            }
            k += 1;
        }
        point += 1;
    }
    table
};

/// `width` polynomials. Their values at one point lie together, and then those at the next.
#[derive(Clone, Copy)]
pub struct Polynomials<'p> {
    pub field: &'static dyn Field,
    pub pool: &'p Pool,
    pub width: usize,
}

impl Polynomials<'_> {
    /// `values` has room for `wanted` points from `first` on. Their degree is below `known`, and
    /// they have values at that many points. This finds the others.
    pub fn extend(self, values: &mut [Block], first: usize, known: usize, wanted: usize) {
        let (width, k) = (self.width, known.ilog2() as usize);
        let size = 1 << k;
        // Each is `g + f·h`, where `g` has its first `size` values, and `f` is `FACTORS[k]`
        // moved to `first`.
        let (front, back) = values.split_at_mut(size * width);
        let mut g = self.pool.copy(front);
        self.to_coefficients(&mut g, first, size);
        let mut h = self.pool.take(back.len());
        let given = (known - size) * width;
        h[..given].copy_from_slice(&back[..given]);

        for coset in 1..=(wanted - 1) >> k {
            let (start, count) = (first + coset * size, size.min(wanted - coset * size));
            let place = &mut back[(coset - 1) * size * width..][..count * width];
            if count == size {
                place.copy_from_slice(&g);
                self.to_values(place, start, size, count);
            } else {
                self.to_values(&mut g, start, size, count);
                place.copy_from_slice(&g[..count * width]);
            }
        }
        if known == size {
            return;
        }
        self.field.add(&mut h[..given], &back[..given]);
        let is_constant = known == size + 1;
        if !is_constant {
            self.extend(&mut h, first + size, known - size, wanted - size);
        }
        for at in 0..wanted - size {
            let (value, f) = (
                &mut back[at * width..][..width],
                FACTORS[k][(first + size + at) ^ first],
            );
            let h = &h[if is_constant { 0 } else { at * width }..][..width];
            self.field.add_small_multiple(value, h, f);
        }
    }

    /// From the values at `size` points from `first` on, to coefficients in the FFT's basis.
    fn to_coefficients(self, values: &mut [Block], first: usize, size: usize) {
        if size > 1 {
            let half = size / 2;
            let (low, high) = values.split_at_mut(half * self.width);
            self.to_coefficients(low, first, half);
            self.to_coefficients(high, first + half, half);
            self.field.add(high, low);
            (self.field).add_small_multiple(low, high, FACTORS[half.ilog2() as usize][first]);
        }
    }

    /// The way back, but only to the first `count` values.
    fn to_values(self, coefficients: &mut [Block], first: usize, size: usize, count: usize) {
        if size > 1 {
            let half = size / 2;
            let (low, high) = coefficients.split_at_mut(half * self.width);
            (self.field).add_small_multiple(low, high, FACTORS[half.ilog2() as usize][first]);
            if count > half {
                self.field.add(high, low);
                self.to_values(high, first + half, half, count - half);
            }
            self.to_values(low, first, half, count.min(half));
        }
    }
}

/// Turns one polynomial's values into its coefficients, the constant one first, by Newton's method.
pub fn interpolate(field: &'static dyn Field, values: &mut [Block]) {
    let points = Vec::from_iter((0..values.len().next_power_of_two() as u128).map(Block::new));
    let inverses = field.inverses(&points);
    for gap in 1..values.len() {
        for i in (gap..values.len()).rev() {
            values[i] = field.product(values[i] + values[i - 1], inverses[i ^ (i - gap)]);
        }
    }
    for point in (0..values.len() - 1).rev() {
        for i in point..values.len() - 1 {
            values[i] += field.product(values[i + 1], points[point]);
        }
    }
}
