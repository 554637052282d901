//! The transform modulo one helper prime. Sizes in comments are multiples of the prime.

use super::{
    Poly,
    moduli::SLICE_VALUES,
    primes::{Prime, ThreeLayers},
};
use crate::{
    params::DEGREE,
    simd::{LANES, Simd, unrolled},
};

const VECTORS: usize = DEGREE / LANES;

pub type Residues = [[i32; LANES]; VECTORS];

/// As much of a sum of products as the registers hold.
pub type Slice = [[i32; LANES]; SLICE_VECTORS];
const SLICE_VECTORS: usize = SLICE_VALUES / LANES;

#[derive(Clone, Copy)]
pub struct Modulo<S> {
    pub simd: S,
    pub prime: &'static Prime,
}

impl<S: Simd> Modulo<S> {
    #[inline(always)]
    fn reduce(self, a: S::Wide) -> S::Narrow {
        self.simd.montgomery(a, self.prime.p, self.prime.p_inverse)
    }

    /// At most `1/2 + |a|/128`, since constants are centred.
    #[inline(always)]
    pub fn mul(self, a: S::Narrow, constant: [i32; LANES]) -> S::Narrow {
        let simd = self.simd;
        self.reduce(simd.mul_add(a, simd.load(constant), simd.zero()))
    }

    #[inline(always)]
    fn split(self, a: S::Narrow, b: S::Narrow, twiddle: [i32; LANES]) -> (S::Narrow, S::Narrow) {
        let twisted = self.mul(b, twiddle);
        (self.simd.add(a, twisted), self.simd.sub(a, twisted))
    }

    #[inline(always)]
    fn merge(self, a: S::Narrow, b: S::Narrow, twiddle: [i32; LANES]) -> (S::Narrow, S::Narrow) {
        (self.simd.add(a, b), self.mul(self.simd.sub(a, b), twiddle))
    }

    /// Pairs vectors that are `GAP` apart.
    #[inline(always)]
    fn layer<const GAP: usize, const FORWARD: bool>(
        self,
        v: &mut [S::Narrow; LANES],
        twiddles: &ThreeLayers,
    ) {
        unrolled!(pair in [0, 1, 2, 3] {
            let (group, offset) = (pair / GAP, pair % GAP);
            let (i, twiddle) = (
                2 * GAP * group + offset,
                twiddles[LANES / 2 / GAP - 1 + group],
            );
            (v[i], v[i + GAP]) = match FORWARD {
                true => self.split(v[i], v[i + GAP], twiddle),
                false => self.merge(v[i], v[i + GAP], twiddle),
            };
        });
    }

    #[inline(always)]
    fn split_three_layers(self, v: &mut [S::Narrow; LANES], twiddles: &ThreeLayers) {
        self.layer::<4, true>(v, twiddles);
        self.layer::<2, true>(v, twiddles);
        self.layer::<1, true>(v, twiddles);
    }

    /// The first four vectors grow up to eightfold. The last four are products, and so reduced.
    #[inline(always)]
    fn merge_three_layers(self, v: &mut [S::Narrow; LANES], twiddles: &ThreeLayers) {
        self.layer::<1, false>(v, twiddles);
        self.layer::<2, false>(v, twiddles);
        self.layer::<4, false>(v, twiddles);
    }

    /// The top layer leaves at most 1.5, and each of the other six adds at most 0.54.
    #[inline(always)]
    pub fn forward(self, poly: &Poly, out: &mut Residues) {
        let (simd, twiddles, one) = (self.simd, &self.prime.forward, [self.prime.one; LANES]);
        let input = poly.0.as_chunks().0;
        for i in 0..LANES {
            let low = self.mul(simd.load_signed(input[i]), one);
            let high = simd.load_signed(input[i + LANES]);
            let (low, high) = self.split(low, high, [twiddles.top; LANES]);
            (out[i], out[i + LANES]) = (simd.store(low), simd.store(high));
        }
        for (half, out) in out.as_chunks_mut().0.iter_mut().enumerate() {
            let mut v = self.load_half(out);
            self.split_three_layers(&mut v, &twiddles.outer[half]);
            v = simd.transpose(v);
            self.split_three_layers(&mut v, &twiddles.inner[half]);
            self.store_half(v, out);
        }
    }

    #[inline(always)]
    fn load_half(self, half: &[[i32; LANES]; LANES]) -> [S::Narrow; LANES] {
        let mut v = [self.simd.load(half[0]); LANES];
        unrolled!(i in [1, 2, 3, 4, 5, 6, 7] { v[i] = self.simd.load(half[i]) });
        v
    }

    #[inline(always)]
    fn store_half(self, v: [S::Narrow; LANES], half: &mut [[i32; LANES]; LANES]) {
        unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] { half[i] = self.simd.store(v[i]) });
    }

    /// The sum is below `64·(4.75·2^26)² < 2^62.5`, and its reduction below 24.
    #[inline(always)]
    pub fn accumulate<'a>(
        self,
        parts: impl Iterator<Item = impl IntoIterator<Item = [&'a Slice; 2]>>,
        out: &mut Slice,
    ) {
        let simd = self.simd;
        let mut sums = [simd.zero(); SLICE_VECTORS];
        for pairs in parts {
            for [a, b] in pairs {
                unrolled!(i in [0, 1, 2, 3] {
                    sums[i] = simd.mul_add(simd.load(a[i]), simd.load(b[i]), sums[i]);
                });
            }
        }
        unrolled!(i in [0, 1, 2, 3] { out[i] = simd.store(self.reduce(sums[i])) });
    }

    /// Also multiplies by `factor`, which leaves at most 0.7. Each result is below `16·0.55`.
    #[inline(always)]
    pub fn inverse(self, residues: &mut Residues, factor: i32) {
        let (simd, prime, twiddles) = (self.simd, self.prime, &self.prime.inverse);
        for (half, residues) in residues.as_chunks_mut().0.iter_mut().enumerate() {
            let mut v = self.load_half(residues);
            unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] { v[i] = self.mul(v[i], [factor; LANES]) });
            self.merge_three_layers(&mut v, &twiddles.inner[half]);
            unrolled!(i in [0, 1, 2, 3] { v[i] = self.mul(v[i], [prime.one; LANES]) });
            v = simd.transpose(v);
            self.merge_three_layers(&mut v, &twiddles.outer[half]);
            self.store_half(v, residues);
        }
        for i in 0..LANES {
            let (low, high) = (simd.load(residues[i]), simd.load(residues[i + LANES]));
            let (low, high) = self.merge(low, high, [twiddles.top; LANES]);
            (residues[i], residues[i + LANES]) = (simd.store(low), simd.store(high));
        }
    }
}
