use super::{
    Poly, Spectrum, field, inner_product, short_inner_product,
    spectrum::{MAX_TERMS, dot_on, short_product_on, sum_on, transform_on},
};
use crate::{
    params::{DEGREE, Q},
    testing::{backends, cases},
};

fn modulo_q(x: i128) -> u32 {
    x.rem_euclid(Q.into()) as u32
}

fn schoolbook(pairs: &[(Poly, Poly)]) -> Poly {
    let mut sum = [0i128; 2 * DEGREE];
    for (a, b) in pairs {
        for i in 0..DEGREE {
            for j in 0..DEGREE {
                sum[i + j] += i128::from(u64::from(a.0[i]) * u64::from(b.0[j]));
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

#[test]
fn field_operations_match_wide_integers() {
    for mut case in cases(300) {
        let (a, b) = (case.extreme_value(), case.extreme_value());
        let (x, y) = (i128::from(a), i128::from(b));
        assert_eq!(field::add(a, b), modulo_q(x + y));
        assert_eq!(field::sub(a, b), modulo_q(x - y));
        assert_eq!(field::mul(a, b), modulo_q(x * y));
        assert!(field::centre(a).unsigned_abs() <= Q / 2);
        assert_eq!(modulo_q(field::centre(a).into()), a);
        assert_eq!(field::from_signed(field::centre(a)), a);
    }
}

#[test]
fn dot_products_are_schoolbook() {
    for mut case in cases(300) {
        let pairs: Vec<_> = (0..case.within(1..4))
            .map(|_| (case.extreme_poly(), case.extreme_poly()))
            .collect();
        let longest = case.within(0..2) == 0;
        let terms = if longest { MAX_TERMS } else { pairs.len() };
        let pairs: Vec<_> = pairs.into_iter().cycle().take(terms).collect();
        assert_dot_is_schoolbook(&pairs);
    }
}

#[test]
fn short_sums_and_products_are_schoolbook_up_to_their_limits() {
    for mut case in cases(300) {
        let [a, b, c] = [(); 3].map(|()| case.extreme_poly());
        let clamped = |poly: &Poly, limit: i32| {
            poly.map(|x| field::from_signed(field::centre(x).clamp(1 - limit, limit - 1)))
        };
        for backend in backends() {
            let (x, y) = (clamped(&a, 1 << 9), clamped(&b, 1 << 8));
            let product = short_product_on(backend, &x.transform(), &y.transform());
            assert_eq!(product, schoolbook(&[(x, y)]));

            let [x, y] = [&a, &b].map(|poly| [clamped(poly, 1 << 24); 64]);
            assert_eq!(
                i128::from(short_inner_product(&x, &y)),
                inner_product(&x, &y)
            );

            let (x, y) = (clamped(&a, 1 << 30), clamped(&b, 1 << 30));
            let sum = sum_on(backend, &x.transform(), &y.transform());
            assert_eq!(sum.times(&c.transform()), schoolbook(&[(x + y, c)]));
        }
    }
}

#[test]
fn conjugating_turns_a_product_into_an_inner_product() {
    for mut case in cases(300) {
        let (a, b) = (case.extreme_poly(), case.extreme_poly());
        let product = a.conjugate().transform().times(&b.transform());
        assert_eq!(product, a.transform().conjugate().times(&b.transform()));
        assert_eq!(product.0[0], modulo_q(inner_product(&[a], &[b])));
    }
}

#[test]
fn a_half_turn_is_a_product_with_x_to_the_64() {
    for mut case in cases(300) {
        let a = case.extreme_poly();
        assert_eq!(a.half_turned(), schoolbook(&[(a, Poly::monomial(64, 1))]));
    }
}
