//! The field `K = F_p[Y]/(Y¹² − 11)`, which is large enough for one sumcheck modulo `p` to be sound.

use std::{
    array,
    ops::{Add, Mul, Sub},
};

use ringseal_labrador::internal::{Coins, vectorised};

use crate::{
    DEGREE, MODULUS,
    polynomial::{Centred, centred, dot, for_each_mix, reduce, reduce_wide},
    sumcheck::Field,
};

pub const COORDINATES: usize = 12;
/// `Y¹²`.
const WRAP: i32 = 11;

/// Coordinates in `[−6144, 6144]`, lowest first.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dodecic(pub [i16; COORDINATES]);

/// 512 elements of `K`, as one *plane* for each coordinate.
pub type Planes = [Centred; COORDINATES];

pub const ZEROS: Planes = [[0; DEGREE]; COORDINATES];

impl Dodecic {
    /// The matrix that multiplies coordinates by this element.
    fn matrix(self) -> [[i16; COORDINATES]; COORDINATES] {
        let wrapped = self
            .0
            .map(|coordinate| reduce(WRAP * i32::from(coordinate)));
        array::from_fn(|row| {
            array::from_fn(|column| match row.checked_sub(column) {
                Some(index) => self.0[index],
                None => wrapped[COORDINATES + row - column],
            })
        })
    }

    /// Adds this element times each of `terms` to `sums`.
    pub fn add_multiples(self, terms: &Planes, sums: &mut Planes) {
        for_each_mix(
            &self.matrix(),
            terms,
            #[inline(always)]
            |plane, products| {
                for (sum, &product) in sums[plane].iter_mut().zip(products) {
                    *sum = reduce(product.wrapping_add((*sum).into()));
                }
            },
        );
    }
}

/// The 512 products of the elements at like places.
pub fn products(left: &Planes, right: &Planes) -> Planes {
    let mut products = ZEROS;
    vectorised(
        #[inline(always)]
        || {
            for (plane, products) in products.iter_mut().enumerate() {
                let mut sums = [[0i32; DEGREE]; 2];
                for (index, left) in left.iter().enumerate() {
                    let right = &right[(COORDINATES + plane - index) % COORDINATES];
                    for (k, sum) in sums[usize::from(index > plane)].iter_mut().enumerate() {
                        *sum = sum.wrapping_add(i32::from(left[k]) * i32::from(right[k]));
                    }
                }
                for (k, product) in products.iter_mut().enumerate() {
                    *product = reduce(sums[0][k] + WRAP * i32::from(reduce(sums[1][k])));
                }
            }
        },
    );
    products
}

pub fn inner_product(left: &Planes, right: &Planes) -> Dodecic {
    let products = products(left, right);
    Dodecic(array::from_fn(|plane| {
        reduce(products[plane].iter().map(|&x| i32::from(x)).sum())
    }))
}

/// The inner product with integers.
pub fn weigh(weights: &Planes, integers: &[i32; DEGREE]) -> Dodecic {
    Dodecic(
        weights
            .each_ref()
            .map(|plane| reduce_wide(dot(plane, integers))),
    )
}

impl Field for Dodecic {
    const ONE: Self = Self([1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    const BYTES: usize = 2 * COORDINATES;

    fn draw(coins: &mut Coins) -> Self {
        Self(array::from_fn(|_| centred(coins.below(MODULUS))))
    }

    fn write(self, bytes: &mut Vec<u8>) {
        bytes.extend(self.0.map(i16::to_le_bytes).as_flattened());
    }

    fn read(bytes: &[u8]) -> Option<Self> {
        let pairs: [_; COORDINATES] = bytes.as_chunks().0.try_into().ok()?;
        let coordinates = pairs.map(i16::from_le_bytes);
        let is_centred = |coordinate: &i16| coordinate.unsigned_abs() <= MODULUS / 2;
        coordinates
            .iter()
            .all(is_centred)
            .then_some(Self(coordinates))
    }
}

impl Add for Dodecic {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|i| reduce((self.0[i] + other.0[i]).into())))
    }
}

impl Sub for Dodecic {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|i| reduce((self.0[i] - other.0[i]).into())))
    }
}

impl Mul for Dodecic {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(self.matrix().map(|row| {
            let terms = row.iter().zip(other.0);
            reduce(terms.map(|(&a, b)| i32::from(a) * i32::from(b)).sum())
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn eleven_is_no_square_or_cube_so_this_is_a_field() {
        let power = |exponent| (0..exponent).fold(1, |power, _| reduce(WRAP * i32::from(power)));
        assert_eq!(MODULUS % 12, 1);
        assert!(power(MODULUS / 2) != 1 && power(MODULUS / 3) != 1);
        let y = Dodecic(array::from_fn(|i| (i == 1).into()));
        let twelfth = (0..12).fold(Dodecic::ONE, |power, _| power * y);
        assert_eq!(twelfth.0, Dodecic::ONE.0.map(|one| 11 * one));
    }

    #[test]
    fn planes_multiply_as_elements_do_even_at_their_largest() {
        let mut coins = Coins::new([1; 32]);
        let mut elements: Vec<_> = (0..DEGREE).map(|_| Dodecic::draw(&mut coins)).collect();
        elements[..2].copy_from_slice(&[6144, -6144].map(|edge| Dodecic([edge; _])));
        let planes = |each: &dyn Fn(Dodecic) -> Dodecic| -> Planes {
            array::from_fn(|plane| array::from_fn(|k| each(elements[k]).0[plane]))
        };
        for factor in [elements[0], elements[2]] {
            let (terms, mut sums) = (planes(&|x| x), planes(&|x| x));
            assert_eq!(
                products(&terms, &planes(&|_| factor)),
                planes(&|x| x * factor)
            );
            factor.add_multiples(&terms, &mut sums);
            assert_eq!(sums, planes(&|x| x + x * factor));
        }
    }

    #[test]
    fn an_element_has_one_encoding() {
        for (last, is_read) in [
            (6144i16, true),
            (-6144, true),
            (6145, false),
            (-6145, false),
        ] {
            let bytes = [&[0; 22][..], &last.to_le_bytes()].concat();
            assert_eq!(Dodecic::read(&bytes).is_some(), is_read);
        }
    }
}
