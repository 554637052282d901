//! The weights of the three lifts on one coefficient, side by side.

use crate::{
    field::{Zq, reduce, reduce_limbs, store},
    quad::{Quad, with_quads},
    ring::{DEGREE, Element},
};

/// A false constraint survives a combination over `Z_q` at most twice in `q`, so there are three.
pub const LIFTS: usize = 3;

/// A residue for each lift.
pub type Weights = [Zq; LIFTS];
/// A ring element for each lift.
pub type Lifted = [Element; LIFTS];

/// A sum of up to `2^15` [`Weights`], not yet reduced, in the width of a vector register.
#[derive(Debug, Clone, Copy, Default)]
#[repr(align(32))]
pub struct Lanes(pub [u64; 4]);

impl Lanes {
    #[inline(always)]
    pub fn new([a, b, c]: Weights) -> Self {
        Self([a.value(), b.value(), c.value(), 0])
    }
}

/// Adds `constant + Σ weights[n]·numbers[n][first + k]` to each `columns[k]`. There are up to 256
/// numbers, each below `2^24`.
pub fn add_weighted<const TERMS: usize, const LEN: usize>(
    columns: &mut [Lanes],
    constant: Weights,
    weights: &[Weights; TERMS],
    numbers: &[[u32; LEN]; TERMS],
    first: usize,
) {
    let limb = |weights: Weights, limb: usize| weights.map(|w| Zq::new(w.limbs()[limb].into()));
    let weights = weights.map(|weights| [0, 1].map(|index| Lanes::new(limb(weights, index))));
    assert!(first + columns.len() <= LEN);
    with_quads!(|zero| {
        let constant = zero.load(Lanes::new(constant).0);
        for (column, lanes) in (first..LEN).zip(&mut *columns) {
            let mut sums = [constant, zero];
            for (weights, numbers) in weights.iter().zip(numbers) {
                let number = zero.splat_narrow(numbers[column]);
                sums[0] = sums[0] + number.narrow_mul(zero.load(weights[0].0));
                sums[1] = sums[1] + number.narrow_mul(zero.load(weights[1].0));
            }
            lanes.0 = (zero.load(lanes.0) + reduce_limbs(sums)).lanes();
        }
    });
}

/// Makes each of `elements` the one whose product with any `s` has the constant term
/// `Σ weights[i]·s[i]`, for its lift's weights.
pub fn to_functionals(weights: &[Lanes; DEGREE], elements: &mut Lifted) {
    let mut reduced = [[Zq::ZERO; 4]; DEGREE];
    with_quads!(|zero| {
        // The constant term of `φ·s` is `φ_0·s_0 − Σ φ_(64−i)·s_i`.
        let multiple = zero.splat(crate::MODULUS << 15);
        store(reduce(zero.load(weights[0].0)), &mut reduced[0]);
        for i in 1..DEGREE {
            store(
                reduce(multiple - zero.load(weights[DEGREE - i].0)),
                &mut reduced[i],
            );
        }
    });
    for (lift, element) in elements.iter_mut().enumerate() {
        for (coefficient, weights) in element.0.as_flattened_mut().iter_mut().zip(&reduced) {
            *coefficient = weights[lift];
        }
        element.transform();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{coins::Coins, ring::Element};

    #[test]
    fn a_functional_weighs_coefficients_as_the_numbers_say() {
        let mut coins = Coins::new([1; 32]);
        let (constant, weights) = (coins.residues(), [coins.residues(), [-Zq::ONE; 3]]);
        let numbers = [
            coins.residues::<70>().map(|x| x.limbs()[0]),
            [(1 << 24) - 1; 70],
        ];
        let mut lanes = [Lanes::default(); DEGREE];
        add_weighted(&mut lanes, constant, &weights, &numbers, 5);
        let mut functionals = [Element::ZERO; 3];
        to_functionals(&lanes, &mut functionals);

        let values: [Zq; DEGREE] = coins.residues();
        for (lift, functional) in functionals.into_iter().enumerate() {
            let term = |n: usize, k: usize| weights[n][lift] * Zq::new(numbers[n][5 + k].into());
            let weighed =
                (0..DEGREE).map(|k| (constant[lift] + term(0, k) + term(1, k)) * values[k]);
            let product = functional * Element::from_coefficients(values);
            assert_eq!(product.coefficients()[0], weighed.sum());
        }
    }
}
