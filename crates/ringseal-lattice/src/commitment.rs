//! The commitment's fixed matrices, and the rounding that shortens what is sent.

use crate::{
    algebra::{Matrix, Multiple, Poly, SLICES, Spectrum, field, multiply, transform_public},
    params::{DROPPED_FROM_COMMITMENT, DROPPED_FROM_MASK, MATRICES, SIS_RANK, Shape},
    wiped::Wiped,
};

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

/// `A1`, `A2` and `B` of the largest shape, from `build.rs`. Those of a smaller shape are their top
/// left corners.
static SPECTRA: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/matrices")));

pub struct Matrices {
    shape: Shape,
    pub a1: Matrix,
    a2: Matrix,
    b: Matrix,
}

impl Matrices {
    pub fn of(shape: Shape) -> Self {
        let mut rest = bytemuck::cast_slice(&SPECTRA.0);
        let [a1, a2, b] = MATRICES.map(|(_, rows, columns)| Matrix {
            slices: rest
                .split_off(..SLICES * rows * columns)
                .expect("it was built"),
            rows,
            columns,
        });
        Self { shape, a1, a2, b }
    }

    /// `A1·w + A2·r`, for `vector = (w, r)`.
    pub fn bind(&self, vector: &[Spectrum]) -> Wiped<Poly> {
        self.bind_plus(vector, None)
    }

    fn bind_plus(&self, vector: &[Spectrum], offset: Option<Multiple>) -> Wiped<Poly> {
        let (w, r) = vector.split_at(self.shape.witness());
        multiply(SIS_RANK, &[(self.a1, w), (self.a2, r)], offset)
    }

    /// `B·r`, for `vector = (w, r)`.
    pub fn pads(&self, vector: &[Spectrum]) -> Wiped<Poly> {
        self.pads_plus(vector, None)
    }

    fn pads_plus(&self, vector: &[Spectrum], offset: Option<Multiple>) -> Wiped<Poly> {
        let r = &vector[self.shape.witness()..];
        multiply(self.shape.slots(), &[(self.b, r)], offset)
    }

    /// Verifying, step 4: `A1·z + A2·z_r − c·t_A`, which is close to the masks' commitment.
    pub fn near(&self, response: &[Spectrum], minus_c: &Spectrum, high: &[Poly]) -> Wiped<Poly> {
        let whole = |high| from_high_bits(high, DROPPED_FROM_COMMITMENT).transform();
        let commitment: Vec<_> = high.iter().map(whole).collect();
        self.bind_plus(response, Some((minus_c, &commitment)))
    }

    /// Verifying, step 5: `z_m = c·t_B − B·z_r`.
    pub fn masked_slots(
        &self,
        response: &[Spectrum],
        minus_c: &Spectrum,
        slots: &[Poly],
    ) -> Wiped<Poly> {
        let mut masked = self.pads_plus(response, Some((minus_c, &transform_public(&[slots]))));
        masked.iter_mut().for_each(|slot| *slot = -*slot);
        masked
    }
}

/// Rounds to nearest, wrapping at 2^32.
pub fn high_bits(poly: &Poly, dropped: u32) -> Poly {
    poly.map(move |x| x.wrapping_add(1 << (dropped - 1)) >> dropped)
}

pub fn from_high_bits(high: &Poly, dropped: u32) -> Poly {
    high.map(move |x| field::reduce(u64::from(x) << dropped))
}

/// Signing, step 5: the small signed difference, modulo 2^15, that leads from `near` to `mask_high`.
pub fn make_hint(near: &Poly, mask_high: &Poly) -> Poly {
    mask_high.zip(&high_bits(near, DROPPED_FROM_MASK), |wanted, rounded| {
        let difference = wanted.wrapping_sub(rounded) << DROPPED_FROM_MASK;
        field::from_signed(difference as i32 >> DROPPED_FROM_MASK)
    })
}

/// Verifying, step 4: the masks' high bits.
pub fn use_hint(near: &Poly, hint: &Poly) -> Poly {
    high_bits(near, DROPPED_FROM_MASK).zip(hint, |rounded, hint| {
        rounded.wrapping_add_signed(field::centre(hint)) & (u32::MAX >> DROPPED_FROM_MASK)
    })
}

/// What stands in for the unsent part of the response, under the bound.
pub fn distance(near: &Poly, mask_high: &Poly) -> Poly {
    from_high_bits(mask_high, DROPPED_FROM_MASK) - *near
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{expand::uniform_row, params::LARGEST};

    #[test]
    fn the_built_matrices_are_the_expanded_ones() {
        let Matrices { a1, a2, b, .. } = Matrices::of(LARGEST);
        for (matrix, (label, rows, columns)) in [a1, a2, b].into_iter().zip(MATRICES) {
            let expanded: Vec<_> = (0..rows)
                .map(|i| uniform_row(label, b"", i, columns))
                .collect();
            for column in 0..columns {
                let mut unit = vec![Spectrum::default(); column];
                unit.push(Poly::ONE.transform());
                let expected: Vec<_> = expanded.iter().map(|row| row[column]).collect();
                assert_eq!(*multiply(rows, &[(matrix, &unit)], None), expected);
            }
        }
    }
}
