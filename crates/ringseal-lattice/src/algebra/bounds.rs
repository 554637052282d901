//! No lane overflows for any input: the real kernels run over [`Intervals`], from the widest inputs
//! that their callers may give.

use super::{
    Factors, Poly, field,
    moduli::SLICE_VALUES,
    ntt::{Modulo, Residues},
    poly::{SHORT_POLYS, short_inner_product_on},
    primes::{PRIME_BITS, PRIMES, PRODUCT_MOD_Q, Prime},
    products::{Multiplier, signed_limb},
    spectrum::{MAX_TERMS, recombine},
};
use crate::{
    params::{DEGREE, Q},
    simd::{Portable, SIDE, Simd, intervals::Intervals},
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
    modulo(prime).forward(&Poly([i32::MAX as u32; DEGREE]), &mut residues);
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
        // The fixed matrices' entries are remainders.
        assert!(prime.p <= bound && f64::from(bound) < 4.75 * f64::from(prime.p));
        modulo(prime).add_and_reduce(&mut spectrum, &[bound; DEGREE]);
        assert!(largest(&spectrum) <= bound);
    }
}

/// The intervals follow Montgomery's method, which can leave more.
#[test]
fn the_portable_product_with_a_constant_is_the_centred_remainder() {
    for prime in &PRIMES {
        let p = i64::from(prime.p);
        let edges = [0, 1, p / 2, p / 2 + 1, p, 31 * p + p / 2, i32::MAX.into()];
        let rows = [&prime.forward.inner[..], &prime.inverse.inner, &[prime.one]].concat();
        for (constants, column) in rows
            .iter()
            .flat_map(|row| (0..2 * SIDE).map(move |at| (row, at)))
        {
            for a in edges.into_iter().flat_map(|a| [a, -a, -a - 1]) {
                let product = Portable.scale(a, constants, column, [prime.p, prime.p_inverse]);
                let times_r = a * i64::from(constants.montgomery[column]);
                assert!(product.abs() <= p / 2 && ((product << 32) - times_r) % p == 0);
            }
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
#[should_panic(expected = "a lane of 64 bits may overflow")]
fn twice_the_terms_are_caught() {
    any_dot(&PRIMES[0], 2 * MAX_TERMS);
}

#[test]
#[should_panic(expected = "a lane of 32 bits may overflow")]
fn one_more_bit_in_a_limb_is_caught() {
    any_fold(1 << 11);
}
