//! The number-theoretic transform of `Z_q[x]/(x^256 + 1)`, with the root and order of FIPS 204.
//!
//! Coefficients are `u32`, in `[0, q)` between functions. Every layer pairs `i` with `i + 128` and
//! interleaves the results (Pease's constant geometry), so all eight are one loop that the compiler
//! vectorises. As `512·q < 2^32`, sums need no reduction until the end.

use std::array;

use crate::params::{DEGREE, Q};

pub type Poly = [u32; DEGREE];

const HALF: usize = DEGREE / 2;
const LAYERS: usize = DEGREE.ilog2() as usize;
/// A primitive 512th root of unity.
const ZETA: u32 = 1753;
/// `−1/q mod 2^32`.
const MINUS_Q_INVERSE: u32 = 4_236_238_847;

static FORWARD: [Twiddles; LAYERS] = twiddles(ZETA);
static INVERSE: [Twiddles; LAYERS] = twiddles(power(ZETA, 511));

/// One layer's factors, each with its [`quotient`].
struct Twiddles {
    factors: [u32; HALF],
    quotients: [u32; HALF],
}

const fn twiddles(root: u32) -> [Twiddles; LAYERS] {
    let mut layers = [const {
        Twiddles {
            factors: [0; HALF],
            quotients: [0; HALF],
        }
    }; LAYERS];
    let mut index = 0;
    while index < LAYERS * HALF {
        let (layer, i) = (index / HALF, index % HALF);
        let block = (1 << layer) + i % (1 << layer);
        let factor = power(root, (block as u8).reverse_bits() as u32);
        layers[layer].factors[i] = factor;
        layers[layer].quotients[i] = quotient(factor);
        index += 1;
    }
    layers
}

const fn power(base: u32, exponent: u32) -> u32 {
    if exponent == 0 {
        return 1;
    }
    let root = power(base, exponent / 2) as u64;
    let odd = if exponent % 2 == 1 { base as u64 } else { 1 };
    (root * root % Q as u64 * odd % Q as u64) as u32
}

/// `⌊factor·2^32/q⌋`, for constants only.
const fn quotient(factor: u32) -> u32 {
    (((factor as u64) << 32) / Q as u64) as u32
}

/// Shoup's multiplication: `x·factor mod q` in `[0, 2q)`, for any `x`.
fn multiply(x: u32, factor: u32, quotient: u32) -> u32 {
    let estimate = ((u64::from(x) * u64::from(quotient)) >> 32) as u32;
    x.wrapping_mul(factor)
        .wrapping_sub(estimate.wrapping_mul(Q))
}

/// From `[0, 2q)` to `[0, q)`.
pub fn reduce_once(x: u32) -> u32 {
    let less = x.wrapping_sub(Q);
    less.wrapping_add((less as i32 >> 31) as u32 & Q)
}

/// `x·FACTOR mod q` in `[0, q)`, for any `x`.
pub fn scale<const FACTOR: u32>(x: u32) -> u32 {
    reduce_once(multiply(x, FACTOR, const { quotient(FACTOR) }))
}

pub fn forward(poly: &mut Poly) {
    let mut other = [0; DEGREE];
    for [first, second] in FORWARD.as_chunks().0 {
        forward_layer(poly, &mut other, first);
        forward_layer(&other, poly, second);
    }
    poly.iter_mut().for_each(|x| *x = scale::<1>(*x));
}

/// Raises the bound on the coefficients by `2q`.
fn forward_layer(from: &Poly, to: &mut Poly, twiddles: &Twiddles) {
    for i in 0..HALF {
        let twisted = multiply(from[i + HALF], twiddles.factors[i], twiddles.quotients[i]);
        to[2 * i] = from[i] + twisted;
        to[2 * i + 1] = from[i] + 2 * Q - twisted;
    }
}

/// Doubles the bound on the coefficients, which must be at most `128·q`.
fn inverse_layer(from: &Poly, to: &mut Poly, twiddles: &Twiddles) {
    for i in 0..HALF {
        let (even, odd) = (from[2 * i], from[2 * i + 1]);
        let difference = even + 128 * Q - odd;
        to[i] = even + odd;
        to[i + HALF] = multiply(difference, twiddles.factors[i], twiddles.quotients[i]);
    }
}

/// `Σ left_i·right_i`, from the NTT domain back to coefficients.
pub fn dot<const TERMS: usize>(left: &[Poly; TERMS], right: &[Poly; TERMS]) -> Poly {
    let mut poly = array::from_fn(|i| {
        let product = |term: usize| u64::from(left[term][i]) * u64::from(right[term][i]);
        let sum: u64 = (0..TERMS).map(product).sum();
        // Montgomery's reduction, which divides by 2^32.
        let multiple = u64::from((sum as u32).wrapping_mul(MINUS_Q_INVERSE)) * u64::from(Q);
        reduce_once(((sum + multiple) >> 32) as u32)
    });
    let mut other = [0; DEGREE];
    for [second, first] in INVERSE.as_chunks().0.iter().rev() {
        inverse_layer(&poly, &mut other, first);
        inverse_layer(&other, &mut poly, second);
    }
    // Undoes that division, and the factor 2 of each layer.
    poly.map(scale::<{ power(2, 32 - LAYERS as u32) }>)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn schoolbook(left: &Poly, right: &Poly) -> Poly {
        array::from_fn(|k| {
            let term = |i: usize| {
                let product = i64::from(left[i]) * i64::from(right[(k + DEGREE - i) % DEGREE]);
                if i <= k { product } else { -product }
            };
            (0..DEGREE).map(term).sum::<i64>().rem_euclid(Q.into()) as u32
        })
    }

    #[test]
    fn products_agree_with_the_schoolbook() {
        let scattered = |base| array::from_fn(|i| power(base, i as u32));
        let polys = [[0; DEGREE], [Q - 1; DEGREE], scattered(10), scattered(77)];
        let transformed = polys.map(|mut poly| {
            forward(&mut poly);
            [poly]
        });
        for (left, left_ntt) in polys.iter().zip(&transformed) {
            for (right, right_ntt) in polys.iter().zip(&transformed) {
                assert_eq!(dot(left_ntt, right_ntt), schoolbook(left, right));
            }
        }
    }
}
