//! Step 1: commit to the witness, and get ready to commit to the slots.

use ringseal_scheme::internal::declassify;

use super::coins::Source;
use crate::{
    algebra::{Poly, Spectrum, field, transform_all},
    commitment::{Matrices, from_high_bits, high_bits},
    params::{CROSS_SLOT, DEGREE, DROPPED_FROM_COMMITMENT, FIRST_BLINDER, SIS_RANK, Shape},
    proof::carries_a_sum,
    wiped::Wiped,
};

pub struct Commitment {
    /// `(w, r, e)`.
    pub opening: Wiped<Poly>,
    /// The high bits of `t_A`.
    pub high: Wiped<Poly>,
    /// `A1·w + A2·r` less what `high` stands for. No coefficient reaches 2^14 in size.
    pub dropped: Wiped<Poly>,
    /// `B·r`.
    pub pads: Wiped<Poly>,
    /// `m`. The later steps fill in all but the blinders.
    pub slots: Wiped<Poly>,
}

impl Commitment {
    /// Step 1: draws `r` and `e`, and commits.
    pub fn draw(shape: Shape, witness: &[Poly], coins: &Source) -> Self {
        let count = shape.randomness() + SIS_RANK;
        let mut words = Wiped::zeroed(count * DEGREE);
        coins.stream(b"", 0).fill(&mut words);
        #[cfg(test)]
        crate::testing::strike("randomness", &mut words);
        let random = Wiped::from_fn(count, |i| Poly::from_fn(|k| ternary(words[i * DEGREE + k])));
        Self::new(shape, Wiped::concat(&[witness, &random]))
    }

    /// Step 1: `t_A`, and the blinders.
    pub fn new(shape: Shape, opening: Wiped<Poly>) -> Self {
        let Image {
            bound,
            mut high,
            pads,
            ..
        } = Image::of(shape, &opening, DROPPED_FROM_COMMITMENT);
        // Public: it is sent whichever tries are accepted.
        declassify(&mut high[..]);
        let mut slots = Wiped::zeroed(shape.slots());
        for i in FIRST_BLINDER..CROSS_SLOT {
            let cancelling: Poly = -pads[i];
            slots[i] = Poly::from_fn(|k| if carries_a_sum(k) { 0 } else { cancelling.0[k] });
        }
        Self {
            opening,
            dropped: Wiped::from_fn(SIS_RANK, |i| {
                bound[i] - from_high_bits(&high[i], DROPPED_FROM_COMMITMENT)
            }),
            high,
            pads,
            slots,
        }
    }

    /// `t_B`.
    pub fn sealed_slots(&self) -> Wiped<Poly> {
        Wiped::from_fn(self.slots.len(), |i| self.pads[i] + self.slots[i])
    }
}

/// What committing to a vector laid out as `(w, r, e)` gives.
pub struct Image {
    pub spectra: Wiped<Spectrum>,
    /// `A1·w + A2·r`.
    pub bound: Wiped<Poly>,
    /// The high bits of `A1·w + A2·r + e`.
    pub high: Wiped<Poly>,
    /// `B·r`.
    pub pads: Wiped<Poly>,
}

impl Image {
    /// Steps 1 and 5. `spectra` leaves out `e`.
    pub fn of(shape: Shape, vector: &[Poly], dropped: u32) -> Self {
        let (short, noise) = vector.split_at(shape.response());
        let (matrices, spectra) = (Matrices::of(shape), transform_all(short));
        let bound = matrices.bind(&spectra);
        let high = Wiped::from_fn(SIS_RANK, |i| high_bits(&(bound[i] + noise[i]), dropped));
        #[cfg(test)]
        let high = crate::testing::struck("high bits", high);
        Self {
            high,
            bound,
            pads: matrices.pads(&spectra),
            spectra,
        }
    }
}

/// Within 2^-64 of uniform on −1, 0 and 1.
fn ternary(word: u64) -> u32 {
    field::from_signed(((u128::from(word) * 3) >> 64) as i32 - 1)
}
