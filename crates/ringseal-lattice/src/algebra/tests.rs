use proptest::prelude::*;

use super::{
    Poly, Spectrum, field, inner_product, short_inner_product,
    spectrum::{MAX_TERMS, dot_on, short_product_on, sum_on, transform_on},
};
use crate::{
    params::{DEGREE, Q},
    testing::{backends, extreme_poly, extreme_value, seeded},
};

fn modulo_q(x: i128) -> u32 {
    x.rem_euclid(Q.into()) as u32
}

fn schoolbook(pairs: &[(Poly, Poly)]) -> Poly {
    let mut sum = [0i128; 2 * DEGREE];
    for (a, b) in pairs {
        for i in 0..DEGREE {
            for j in 0..DEGREE {
                sum[i + j] += i128::from(a.0[i]) * i128::from(b.0[j]);
            }
        }
    }
    Poly::from_fn(|k| modulo_q(sum[k] - sum[k + DEGREE]))
}

fn assert_dot_is_schoolbook(pairs: &[(Poly, Poly)]) {
    let expected = schoolbook(pairs);
    // Each back end must also read what the other wrote.
    for forward in backends() {
        let transform = |poly| {
            let mut spectrum = Spectrum::default();
            transform_on(forward, poly, &mut spectrum);
            spectrum
        };
        let (a, b): (Vec<_>, Vec<_>) = (pairs.iter())
            .map(|(a, b)| (transform(a), transform(b)))
            .unzip();
        for backward in backends() {
            let parts = [[&a[..1], &b[..1]], [&a[1..], &b[1..]]];
            assert_eq!(dot_on(backward, &parts), expected);
        }
    }
}

#[test]
fn the_largest_sums_of_either_sign_are_exact() {
    for a in [(1 << 31) - 1, 1 << 31, Q / 2, Q / 2 + 1] {
        for b in [(1 << 31) - 1, 1 << 31] {
            assert_dot_is_schoolbook(&[(Poly([a; DEGREE]), Poly([b; DEGREE])); MAX_TERMS]);
        }
    }
}

#[test]
fn reduction_is_exact_around_each_carry() {
    let q = u64::from(Q);
    for base in [0, q, 1 << 32, 2 * q, q * q, q << 32, u64::MAX] {
        for x in (-200..=200).map(|offset| base.wrapping_add_signed(offset)) {
            assert_eq!(u64::from(field::reduce(x)), x % q);
        }
    }
    for x in [-(i64::from(Q) << 30), -1, 0, (i64::from(Q) << 30) - 1] {
        assert_eq!(field::reduce_signed(x), modulo_q(x.into()));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn field_operations_match_wide_integers(a in extreme_value(), b in extreme_value()) {
        let (x, y) = (i128::from(a), i128::from(b));
        prop_assert_eq!(field::add(a, b), modulo_q(x + y));
        prop_assert_eq!(field::sub(a, b), modulo_q(x - y));
        prop_assert_eq!(field::mul(a, b), modulo_q(x * y));
        prop_assert!(field::centre(a).unsigned_abs() <= Q / 2);
        prop_assert_eq!(modulo_q(field::centre(a).into()), a);
        prop_assert_eq!(field::from_signed(field::centre(a)), a);
    }

    #[test]
    fn dot_products_are_schoolbook(
        pairs in prop::collection::vec((extreme_poly(), extreme_poly()), 1..4),
        longest in any::<bool>(),
    ) {
        let terms = if longest { MAX_TERMS } else { pairs.len() };
        let pairs: Vec<_> = pairs.into_iter().cycle().take(terms).collect();
        assert_dot_is_schoolbook(&pairs);
    }

    #[test]
    fn short_sums_and_products_are_schoolbook_up_to_their_limits(
        a in extreme_poly(),
        b in extreme_poly(),
        c in extreme_poly(),
    ) {
        let clamped = |poly: &Poly, limit: i32| {
            poly.map(|x| field::from_signed(field::centre(x).clamp(1 - limit, limit - 1)))
        };
        for backend in backends() {
            let (x, y) = (clamped(&a, 1 << 9), clamped(&b, 1 << 8));
            let product = short_product_on(backend, &x.transform(), &y.transform());
            prop_assert_eq!(product, schoolbook(&[(x, y)]));

            let [x, y] = [&a, &b].map(|poly| [clamped(poly, 1 << 24); 64]);
            prop_assert_eq!(i128::from(short_inner_product(&x, &y)), inner_product(&x, &y));

            let (x, y) = (clamped(&a, 1 << 30), clamped(&b, 1 << 30));
            let sum = sum_on(backend, &x.transform(), &y.transform());
            prop_assert_eq!(sum.times(&c.transform()), schoolbook(&[(x + y, c)]));
        }
    }

    #[test]
    fn conjugating_turns_a_product_into_an_inner_product(a in extreme_poly(), b in extreme_poly()) {
        let product = a.conjugate().transform().times(&b.transform());
        prop_assert_eq!(product, a.transform().conjugate().times(&b.transform()));
        prop_assert_eq!(product.0[0], modulo_q(inner_product(&[a], &[b])));
    }

    #[test]
    fn a_half_turn_is_a_product_with_x_to_the_64(a in extreme_poly()) {
        prop_assert_eq!(a.half_turned(), schoolbook(&[(a, Poly::monomial(64, 1))]));
    }
}
