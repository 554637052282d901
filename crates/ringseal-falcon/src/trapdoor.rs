//! The conditions of Falcon's key generation (its Algorithm 5, NTRUGen). `fn-dsa` reads a key that
//! breaks them, and may then try for ever to sign with it.
//!
//! Nothing here branches on the key, indexes by it or divides by it. Only the verdict is public.

use std::{array, f64::consts::PI};

use fn_dsa_comm::codec::trim_i8_decode;
use ringseal_scheme::internal::with_wiped_stack;

use crate::{
    DEGREE, MODULUS, PublicKey,
    ntt::Transformed,
    polynomial::{Centred, centred},
};

/// `1.17²·p`, and a thousandth more for the rounding of other generators.
const MAX_SQUARED_NORM: f64 = 1.17 * 1.17 * MODULUS as f64 * 1.001;
const INVERSE_MODULUS: f64 = 1.0 / MODULUS as f64;
/// More than the check uses: its arrays come to about 20 KiB.
const STACK: usize = 64 << 10;

/// `encoded` is `f`, `g` and `F`, which `fn-dsa` has read, and made `public_key` of.
pub fn is_sound(encoded: &[u8], public_key: &PublicKey) -> bool {
    with_wiped_stack::<STACK, _>(|| {
        let mut rest = encoded;
        let [f, g, big_f] = [6, 6, 8].map(|bits| {
            let mut polynomial = [0; DEGREE];
            rest = &rest[trim_i8_decode(rest, &mut polynomial, bits).unwrap_or(0)..];
            polynomial.map(i16::from)
        });
        let h = Transformed::new(public_key.polynomial());
        let big_g = Transformed::of_centred(&big_f).times(&h).coefficients();
        solves_ntru_equation([&f, &g, &big_f, &big_g.map(centred)]) & is_short(&f, &g)
    })
}

/// `f·G − g·F = p`, over the integers.
fn solves_ntru_equation([f, g, big_f, big_g]: [&Centred; 4]) -> bool {
    let mut product = [0i32; 2 * DEGREE];
    for i in 0..DEGREE {
        for (j, sum) in product[i..][..DEGREE].iter_mut().enumerate() {
            *sum += i32::from(f[i]) * i32::from(big_g[j]) - i32::from(g[i]) * i32::from(big_f[j]);
        }
    }
    product[0] -= i32::from(MODULUS);
    (0..DEGREE).fold(0, |any, k| any | (product[k] - product[DEGREE + k])) == 0
}

/// Both Gram–Schmidt norms are within the bound. With `x = (|f|² + |g|²)/p` at each complex root of
/// `X^512 + 1`, their squares are `p` times the mean of `x`, and `p` times the mean of `1/x`.
fn is_short(f: &Centred, g: &Centred) -> bool {
    const ROOTS: usize = DEGREE / 2;
    let cosines: [f64; 2 * DEGREE] = array::from_fn(|k| (PI * k as f64 / DEGREE as f64).cos());
    // The sum of the inverses is kept as a fraction.
    let (mut sum, mut numerator, mut denominator) = (0.0, 0.0, 1.0);
    for root in (1..DEGREE).step_by(2) {
        let squared_part = |polynomial: &Centred, phase: usize| {
            let term =
                |i: usize| f64::from(polynomial[i]) * cosines[(i * root + phase) % (2 * DEGREE)];
            (0..DEGREE).map(term).sum::<f64>().powi(2)
        };
        let parts = [(f, 0), (f, ROOTS), (g, 0), (g, ROOTS)];
        let x = parts
            .map(|(p, phase)| squared_part(p, phase))
            .iter()
            .sum::<f64>()
            * INVERSE_MODULUS;
        (sum, numerator, denominator) = (sum + x, numerator * x + denominator, denominator * x);
    }
    let most = MAX_SQUARED_NORM * INVERSE_MODULUS * ROOTS as f64;
    (sum <= most) & (numerator < most * denominator)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A constant has one value at every root, so both norms are known.
    #[test]
    fn either_norm_may_reach_the_bound_and_no_more() {
        let constant = |value| array::from_fn(|i| if i == 0 { value } else { 0 });
        for (f, expected) in [
            (0, false),
            (94, false),
            (95, true),
            (129, true),
            (130, false),
        ] {
            assert_eq!(is_short(&constant(f), &constant(0)), expected, "{f}");
            assert_eq!(is_short(&constant(0), &constant(f)), expected, "{f}");
        }
    }
}
