//! The commitment's fixed matrices, and the rounding that shortens what is sent.

use std::slice::from_ref;

use crate::{
    algebra::{Poly, Spectrum, dot, dot_parts, field},
    params::{DROPPED_FROM_COMMITMENT, DROPPED_FROM_MASK, LARGEST, SIS_RANK, Shape},
    wiped::Wiped,
};

#[repr(C, align(64))]
struct Aligned<T: ?Sized>(T);

/// `A1`, `A2` and `B` of the largest shape, row by row, from `build.rs`. Those of a smaller shape
/// are their top left corners.
static SPECTRA: &Aligned<[u8]> = &Aligned(*include_bytes!(concat!(env!("OUT_DIR"), "/matrices")));

pub struct Matrices {
    shape: Shape,
    a1: &'static [[Spectrum; LARGEST.witness()]],
    a2: &'static [[Spectrum; LARGEST.randomness()]],
    b: &'static [[Spectrum; LARGEST.randomness()]],
}

impl Matrices {
    pub fn of(shape: Shape) -> Self {
        let spectra: &[Spectrum] = bytemuck::cast_slice(&SPECTRA.0);
        let (a1, rest) = spectra.split_at(SIS_RANK * LARGEST.witness());
        let (a2, b) = rest.as_chunks().0.split_at(SIS_RANK);
        Self {
            shape,
            a1: a1.as_chunks().0,
            a2,
            b,
        }
    }

    /// `A1·w + A2·r`, for `vector = (w, r)`.
    pub fn bind(&self, vector: &[Spectrum]) -> Wiped<Poly> {
        Wiped::from_fn(SIS_RANK, |i| dot_parts(&self.row_against(i, vector)))
    }

    fn row_against<'v>(&self, i: usize, vector: &'v [Spectrum]) -> [[&'v [Spectrum]; 2]; 2] {
        let (w, r) = vector.split_at(self.shape.witness());
        [[&self.a1[i][..w.len()], w], [&self.a2[i][..r.len()], r]]
    }

    /// `B·r`, for `vector = (w, r)`.
    pub fn pads(&self, vector: &[Spectrum]) -> Wiped<Poly> {
        let r = &vector[self.shape.witness()..];
        Wiped::from_fn(self.shape.slots(), |i| dot(&self.b[i][..r.len()], r))
    }

    /// `A1·z + A2·z_r − c·t_A`, which is close to the signer's commitment to its masks.
    pub fn near(&self, response: &[Spectrum], challenge: &Spectrum, high: &[Poly]) -> Wiped<Poly> {
        Wiped::from_fn(SIS_RANK, |i| {
            let [on_z, on_z_r] = self.row_against(i, response);
            let minus_t_a = (-from_high_bits(&high[i], DROPPED_FROM_COMMITMENT)).transform();
            dot_parts(&[on_z, on_z_r, [from_ref(challenge), from_ref(&minus_t_a)]])
        })
    }
}

/// Rounds to nearest, wrapping at 2^32.
pub fn high_bits(poly: &Poly, dropped: u32) -> Poly {
    poly.map(move |x| x.wrapping_add(1 << (dropped - 1)) >> dropped)
}

pub fn from_high_bits(high: &Poly, dropped: u32) -> Poly {
    high.map(move |x| field::reduce(u64::from(x) << dropped))
}

/// The small signed difference, modulo 2^15, that leads from `near` to `mask_high`.
pub fn make_hint(near: &Poly, mask_high: &Poly) -> Poly {
    mask_high.zip(&high_bits(near, DROPPED_FROM_MASK), |wanted, rounded| {
        let difference = wanted.wrapping_sub(rounded) << DROPPED_FROM_MASK;
        field::from_signed(difference as i32 >> DROPPED_FROM_MASK)
    })
}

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
    use crate::expand::uniform_row;

    #[test]
    fn the_built_matrices_are_the_expanded_ones() {
        let (matrices, one) = (Matrices::of(LARGEST), Poly::monomial(0, 1).transform());
        for (label, spectra, columns) in [
            ("A1", matrices.a1.as_flattened(), LARGEST.witness()),
            ("A2", matrices.a2.as_flattened(), LARGEST.randomness()),
            ("B", matrices.b.as_flattened(), LARGEST.randomness()),
        ] {
            for (i, row) in spectra.chunks(columns).enumerate() {
                let polys: Vec<_> = row.iter().map(|spectrum| spectrum.times(&one)).collect();
                assert_eq!(polys, uniform_row(label, b"", i, columns));
            }
        }
        assert_eq!(matrices.b.len(), LARGEST.slots());
    }
}
