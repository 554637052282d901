//! No lane overflows for any input: the real kernels run over [`Intervals`], from the widest inputs
//! that their callers may give.

use super::{
    Factors, Poly, field, joint,
    moduli::SLICE_VALUES,
    ntt::{Modulo, Residues, signed},
    poly::{SHORT_POLYS, short_inner_product_on},
    primes::{PRIMES, PRODUCT_MOD_Q, Prime},
    products::{ESTIMATE_BITS, Multiplier, signed_limb},
    spectrum::{MAX_TERMS, recombine},
};
use crate::{
    params::{DEGREE, Q},
    simd::{Constants, PRIME_BITS, Portable, SIDE, Simd, dispatch, intervals::Intervals, steps},
    testing::{backends, cases},
};

/// `times_short` and `short_inner_product` ask for sizes below 2 to this power.
const SHORT_BITS: u32 = 24;
/// `field::reduce_signed` takes sizes below this.
const REDUCIBLE: i128 = (Q as i128) << 30;

fn modulo(prime: &'static Prime) -> Modulo<Intervals> {
    let simd = Intervals;
    Modulo { simd, prime }
}

fn largest(residues: &Residues) -> i32 {
    *residues.iter().max().unwrap()
}

/// At every place, since `σ` moves the values about.
fn any_spectrum(prime: &'static Prime) -> Residues {
    let mut residues = [0; DEGREE];
    let poly = signed(Intervals, &Poly([i32::MAX as u32; DEGREE]));
    modulo(prime).forward(&poly.0, &mut [0; DEGREE], &mut residues);
    [largest(&residues); DEGREE]
}

fn any_dot(prime: &'static Prime, terms: usize) -> Residues {
    let (slice, mut sum) = ([largest(&any_spectrum(prime)); SLICE_VALUES], [0; DEGREE]);
    for out in sum.as_chunks_mut().0 {
        modulo(prime).accumulate([vec![[&slice; 2]; terms]].into_iter(), out);
    }
    modulo(prime).inverse(&mut sum, &prime.unscale);
    sum
}

/// The size of a product, if no limb is larger than `limb`.
fn any_fold(limb: i16) -> i128 {
    let mut factors = Factors::new(&[Poly::ZERO]);
    factors.limbs = [[[[limb; 2]; DEGREE]; 3]];
    let [quarters] = Intervals.quarters(&factors, &[0; 4 * DEGREE]);
    quarters.into_iter().map(i128::from).sum()
}

#[test]
fn a_transform_bounds_every_other_kind_of_spectrum() {
    for prime in &PRIMES {
        let mut spectrum = any_spectrum(prime);
        let bound = largest(&spectrum);
        // The fixed matrices' entries are remainders, and so are a constant's values.
        assert!(prime.p <= bound && f64::from(bound) < 4.75 * f64::from(prime.p));
        modulo(prime).add_and_reduce(&mut spectrum, &[bound; DEGREE]);
        assert!(largest(&spectrum) <= bound);
    }
}

#[test]
fn the_joint_transform_fits_its_words_and_is_one_more_kind_of_spectrum() {
    let product = |a: i128, modulus: i128| modulus + ((a * modulus) >> 64) + 1;
    let size =
        (0..DEGREE.ilog2()).fold(1 << 31, |size, _| size + product(size, joint::BOTH.into()));
    assert!(size <= i64::MAX.into());
    let bounds = [0, 1].map(|i| product(size, PRIMES[i].p.into()));
    for (bound, prime) in bounds.into_iter().zip(&PRIMES) {
        assert!(bound <= largest(&any_spectrum(prime)).into());
    }
    for mut case in cases(200) {
        let (poly, mut both) = (signed(Portable, &case.extreme_poly()).0, [[0; DEGREE]; 2]);
        joint::forward(&poly, both.each_mut());
        for ((residues, bound), prime) in both.iter().zip(bounds).zip(&PRIMES) {
            let mut alone = [0; DEGREE];
            Modulo {
                simd: Portable,
                prime,
            }
            .forward(&poly, &mut [0; DEGREE], &mut alone);
            for (&joint, alone) in residues.iter().zip(alone) {
                assert!((joint - alone) % prime.p == 0 && i128::from(joint).abs() <= bound);
            }
        }
    }
}

fn scaled<S: Simd>(simd: S, a: i32, constants: &Constants, prime: &Prime) -> [i32; 2 * SIDE] {
    let mut products = [0; 2 * SIDE];
    for column in steps(2 * SIDE, S::LANES) {
        let product = simd.scale(simd.splat(a), constants, column, [prime.p, prime.p_inverse]);
        simd.store(product, &mut products[column..]);
    }
    products
}

/// The intervals follow Montgomery's method, and some back ends take another.
#[test]
fn each_back_end_s_product_with_a_constant_is_within_its_interval() {
    let backends = backends();
    for prime in &PRIMES {
        let (
            p,
            Prime {
                forward, inverse, ..
            },
        ) = (prime.p, prime);
        let edges = [0, 1, p / 2, p / 2 + 1, p, 31 * p + p / 2, i32::MAX - 1];
        let single = [
            prime.one,
            prime.unscale,
            prime.unscale_alone,
            forward.top,
            inverse.top,
        ];
        let rows = [
            &single[..],
            &forward.outer,
            &forward.inner,
            &inverse.outer,
            &inverse.inner,
        ];
        for constants in &rows.concat() {
            for a in edges.into_iter().flat_map(|a| [a, -a, -a - 1]) {
                let bounds = scaled(Intervals, a, constants, prime);
                for &backend in &backends {
                    let products = dispatch!(backend, |simd| scaled(simd, a, constants, prime));
                    for (column, product) in products.into_iter().enumerate() {
                        let times_r = i64::from(a) * i64::from(constants.montgomery[column]);
                        assert_eq!(((i64::from(product) << 32) - times_r) % i64::from(p), 0);
                        assert!(product.abs() <= bounds[column]);
                    }
                }
            }
        }
    }
}

fn reduced<S: Simd>(simd: S, a: i32, prime: &'static Prime) -> i32 {
    let mut lanes = [0; 2 * SIDE];
    simd.store(Modulo { simd, prime }.reduce(simd.splat(a)), &mut lanes);
    lanes[0]
}

#[test]
fn each_back_end_s_reduction_is_within_its_interval() {
    let halves = (-63..64).map(|count| count << (PRIME_BITS - 1));
    let edges = Vec::from_iter(halves.flat_map(|a| [a - 1, a]).chain([-i32::MAX, i32::MAX]));
    for backend in backends() {
        for (prime, &a) in PRIMES
            .iter()
            .flat_map(|prime| edges.iter().map(move |a| (prime, a)))
        {
            let rest = dispatch!(backend, |simd| reduced(simd, a, prime));
            assert_eq!((i64::from(a) - i64::from(rest)) % i64::from(prime.p), 0);
            assert!(rest.abs() <= reduced(Intervals, a, prime));
        }
    }
}

#[test]
fn the_longest_sum_of_products_is_recombined_exactly() {
    let sums = (PRIMES.each_ref()).map(|prime| any_dot(prime, MAX_TERMS));
    let sizes = sums.map(|sum| largest(&sum));
    // In tests `recombine` checks its own sums, which are largest where all signs agree.
    for sign in [1, -1] {
        recombine(&sizes.map(|size| [sign * size; DEGREE]));
    }
    let (mut weighted, mut product, mut drift) = (0, 1.0, 0.0);
    for (size, prime) in sizes.into_iter().zip(&PRIMES) {
        weighted += i128::from(size) * i128::from(prime.cofactor).abs();
        product *= f64::from(prime.p);
        drift += f64::from(size) * (1.0 / f64::from(prime.p) - 0.5f64.powi(PRIME_BITS as i32));
    }
    let wraps = i128::from(sizes.iter().sum::<i32>() >> PRIME_BITS) + 2;
    assert!(weighted + wraps * i128::from(PRODUCT_MOD_Q).abs() < REDUCIBLE);
    let largest_integer = (MAX_TERMS * DEGREE) as f64 * 2f64.powi(62);
    assert!(largest_integer / product + drift < 0.5);
}

#[test]
fn one_prime_holds_a_short_product() {
    let prime = &PRIMES[0];
    let mut product = any_spectrum(prime);
    modulo(prime).multiply(&mut product, &any_spectrum(prime));
    modulo(prime).inverse(&mut product, &prime.unscale_alone);
    modulo(prime).add_and_reduce(&mut product, &[0; DEGREE]);
    assert!(largest(&product) + (1 << SHORT_BITS) <= prime.p);
}

#[test]
fn a_short_inner_product_fits_even_in_one_lane() {
    let polys = [Poly([(1 << SHORT_BITS) - 1; DEGREE]); SHORT_POLYS];
    assert!(short_inner_product_on(Intervals, &polys, &polys) > 1 << 60);
}

#[test]
fn a_fold_of_any_key_can_be_reduced() {
    // A limb is a field of bits less a constant, so these values give it each value that it can have.
    let values = (0..3).flat_map(|i| (-4096..4096).map(move |x: i32| x.wrapping_shl(11 * i)));
    let limbs = values.flat_map(|x| [0, 1, 2].map(|i| signed_limb(field::from_signed(x), i)));
    assert!(any_fold(limbs.map(i16::abs).max().unwrap()) + i128::from(Q) < REDUCIBLE);
}

#[test]
fn the_portable_fold_s_estimate_fits_and_misses_less_than_a_wrap() {
    const { assert!(DEGREE << ESTIMATE_BITS <= 1 << 16) };
    // Each product loses the low bits of the key's word, those of the factor, and its own.
    let unit = 1u128 << (64 - ESTIMATE_BITS);
    assert!(DEGREE as u128 * ((1 << 48) + unit + unit) < 1 << 64);
}

#[test]
#[should_panic(expected = "a lane of 64 bits may overflow")]
fn twice_the_terms_are_caught() {
    any_dot(&PRIMES[0], 2 * MAX_TERMS);
}

#[test]
#[should_panic(expected = "a lane of 32 bits may overflow")]
fn one_more_bit_in_a_limb_is_caught() {
    any_fold(1 << 11);
}
