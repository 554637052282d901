//! The commitment's fixed matrices, and the rounding that shortens what is sent.

use std::sync::OnceLock;

use crate::{
    algebra::{Poly, Spectrum, dot, field},
    expand::uniform_row,
    params::{DROPPED_FROM_COMMITMENT, DROPPED_FROM_MASK, MAX_LEVELS, SIS_RANK, Shape},
    wiped::Wiped,
};

pub struct Matrices {
    shape: Shape,
    /// The rows of `[A1 | A2]`.
    a: Vec<Vec<Spectrum>>,
    b: Vec<Vec<Spectrum>>,
}

impl Matrices {
    /// Expanded once a process.
    pub fn of(shape: Shape) -> &'static Self {
        static BY_LEVELS: [OnceLock<Matrices>; MAX_LEVELS] = [const { OnceLock::new() }; _];
        BY_LEVELS[shape.levels - 1].get_or_init(|| {
            let row = |label, i, columns| {
                let polys = uniform_row(label, b"", i, columns);
                polys.into_iter().map(|poly| poly.transform())
            };
            let (witness, randomness) = (shape.witness(), shape.randomness());
            let a = (0..SIS_RANK).map(|i| row("A1", i, witness).chain(row("A2", i, randomness)));
            let b = (0..shape.slots()).map(|i| row("B", i, randomness));
            Self {
                shape,
                a: a.map(Iterator::collect).collect(),
                b: b.map(Iterator::collect).collect(),
            }
        })
    }

    /// `A1·w + A2·r`, for `vector = (w, r)`.
    pub fn bind(&self, vector: &[Spectrum]) -> Wiped<Poly> {
        Wiped::from_fn(SIS_RANK, |i| dot(&self.a[i], vector))
    }

    /// `B·r`, for `vector = (w, r)`.
    pub fn pads(&self, vector: &[Spectrum]) -> Wiped<Poly> {
        let randomness = &vector[self.shape.witness()..];
        Wiped::from_fn(self.b.len(), |i| dot(&self.b[i], randomness))
    }

    /// `A1·z + A2·z_r − c·t_A`, which is close to the signer's commitment to its masks.
    pub fn near(&self, response: &[Spectrum], challenge: &Spectrum, high: &[Poly]) -> Vec<Poly> {
        let bound = self.bind(response);
        let shifts = high.iter().map(|high| {
            let commitment = from_high_bits(high, DROPPED_FROM_COMMITMENT);
            challenge.times(&commitment.transform())
        });
        bound.iter().zip(shifts).map(|(&a, b)| a - b).collect()
    }
}

/// Rounds to nearest, wrapping at 2^32.
pub fn high_bits(poly: &Poly, dropped: u32) -> Poly {
    poly.map(|x| x.wrapping_add(1 << (dropped - 1)) >> dropped)
}

fn from_high_bits(high: &Poly, dropped: u32) -> Poly {
    high.map(|x| field::reduce(u64::from(x) << dropped))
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
