//! The transform modulo one helper prime. Sizes in comments are multiples of the prime.

use super::{
    Poly,
    moduli::SLICE_VALUES,
    primes::{Prime, ThreeLayers},
};
use crate::{
    params::DEGREE,
    simd::{Constants, SIDE, SQUARE, Simd, steps, unrolled},
};

/// Two squares, whose columns are numbered from 0 to 15.
pub type Residues = [i32; DEGREE];
const COLUMNS: usize = 2 * SIDE;

/// As much of a sum of products as AVX2's registers hold.
pub type Slice = [i32; SLICE_VALUES];

/// Constants, and the column of a vector's first lane.
type Twiddle<'c> = (&'c Constants, usize);

/// No vector of these straddles a cache line.
#[repr(align(64))]
pub struct Aligned(pub Residues);

#[derive(Clone, Copy)]
pub struct Modulo<S> {
    pub simd: S,
    pub prime: &'static Prime,
}

impl<S: Simd> Modulo<S> {
    /// At most `1/2 + |a|/128`, since constants are centred.
    #[inline(always)]
    fn mul(self, a: S::Narrow, (constants, column): Twiddle) -> S::Narrow {
        (self.simd).scale(a, constants, column, [self.prime.p, self.prime.p_inverse])
    }

    #[inline(always)]
    pub fn reduce(self, a: S::Narrow) -> S::Narrow {
        (self.simd).reduce(a, &self.prime.one, [self.prime.p, self.prime.p_inverse])
    }

    #[inline(always)]
    fn split(self, a: S::Narrow, b: S::Narrow, twiddle: Twiddle) -> (S::Narrow, S::Narrow) {
        let twisted = self.mul(b, twiddle);
        (self.simd.add(a, twisted), self.simd.sub(a, twisted))
    }

    #[inline(always)]
    fn merge(self, a: S::Narrow, b: S::Narrow, twiddle: Twiddle) -> (S::Narrow, S::Narrow) {
        (self.simd.add(a, b), self.mul(self.simd.sub(a, b), twiddle))
    }

    /// Pairs vectors that are `GAP` apart.
    #[inline(always)]
    fn layer<const GAP: usize, const FORWARD: bool>(
        self,
        v: &mut [S::Narrow; SIDE],
        twiddles: &ThreeLayers,
        column: usize,
    ) {
        unrolled!(pair in [0, 1, 2, 3] {
            let (group, offset) = (pair / GAP, pair % GAP);
            let i = 2 * GAP * group + offset;
            let twiddle = (&twiddles[SIDE / 2 / GAP - 1 + group], column);
            (v[i], v[i + GAP]) = match FORWARD {
                true => self.split(v[i], v[i + GAP], twiddle),
                false => self.merge(v[i], v[i + GAP], twiddle),
            };
        });
    }

    #[inline(always)]
    fn split_three_layers(self, v: &mut [S::Narrow; SIDE], twiddles: &ThreeLayers, column: usize) {
        self.layer::<4, true>(v, twiddles, column);
        self.layer::<2, true>(v, twiddles, column);
        self.layer::<1, true>(v, twiddles, column);
    }

    /// The first four vectors grow up to eightfold. The last four are products, and so reduced.
    #[inline(always)]
    fn merge_three_layers(self, v: &mut [S::Narrow; SIDE], twiddles: &ThreeLayers, column: usize) {
        self.layer::<1, false>(v, twiddles, column);
        self.layer::<2, false>(v, twiddles, column);
        self.layer::<4, false>(v, twiddles, column);
    }

    /// The top layer leaves at most 1.5, and each of the other six adds at most 0.54.
    /// `poly` is from [`signed`], and `between` is scratch space.
    #[inline(always)]
    pub fn forward(self, poly: &Residues, between: &mut Residues, out: &mut Residues) {
        let (simd, twiddles) = (self.simd, &self.prime.forward);
        for at in steps(SQUARE, S::LANES) {
            keep_scalar::<S>();
            let low = self.reduce(simd.load(&poly[at..]));
            let high = simd.load(&poly[SQUARE + at..]);
            let (low, high) = self.split(low, high, (&twiddles.top, 0));
            simd.store(low, &mut between[at..]);
            simd.store(high, &mut between[SQUARE + at..]);
        }
        unrolled!(square in [0, 1] {
            for column in columns_of::<S>(square) {
                keep_scalar::<S>();
                let mut v = self.load_columns(between, column);
                self.split_three_layers(&mut v, &twiddles.outer, SIDE * square);
                self.store_as_rows(v, out, column);
            }
        });
        unrolled!(square in [0, 1] {
            for column in columns_of::<S>(square) {
                keep_scalar::<S>();
                let mut v = self.load_columns(out, column);
                self.split_three_layers(&mut v, &twiddles.inner, column);
                self.store_columns(v, out, column);
            }
        });
    }

    #[inline(always)]
    fn load_columns(self, residues: &Residues, column: usize) -> [S::Narrow; SIDE] {
        let (mut v, from_top) = ([self.simd.splat(0); SIDE], &residues[top_of(column)..]);
        unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] {
            v[row] = self.simd.load_row(&from_top[SIDE * row..]);
        });
        v
    }

    #[inline(always)]
    fn store_columns(self, v: [S::Narrow; SIDE], residues: &mut Residues, column: usize) {
        let from_top = &mut residues[top_of(column)..];
        unrolled!(row in [0, 1, 2, 3, 4, 5, 6, 7] {
            self.simd.store_row(v[row], &mut from_top[SIDE * row..]);
        });
    }

    /// Each column becomes the row of its number.
    #[inline(always)]
    fn store_as_rows(self, v: [S::Narrow; SIDE], residues: &mut Residues, column: usize) {
        let (rows, len) = (self.simd.transpose(v), S::LANES.min(SIDE));
        unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
            self.simd.store_row(rows[i], &mut residues[SIDE * column + len * i..]);
        });
    }

    /// The sum is below `64·(4.75·2^26)² < 2^62.5`, and its reduction below 24.
    #[inline(always)]
    pub fn accumulate<'a>(
        self,
        parts: impl Iterator<Item = impl IntoIterator<Item = [&'a Slice; 2]>> + Clone,
        out: &mut Slice,
    ) {
        let (simd, prime) = (self.simd, self.prime);
        let at_once = (4 * S::LANES).clamp(8, SLICE_VALUES);
        for start in steps(SLICE_VALUES, at_once) {
            let mut sums = [simd.zero(); 8];
            for pairs in parts.clone() {
                for [a, b] in pairs {
                    unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                        if i * S::LANES < at_once {
                            let at = start + i * S::LANES;
                            sums[i] = simd.mul_add(simd.load(&a[at..]), simd.load(&b[at..]), sums[i]);
                        }
                    });
                }
            }
            unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                if i * S::LANES < at_once {
                    let reduced = simd.montgomery(sums[i], prime.p, prime.p_inverse);
                    simd.store(reduced, &mut out[start + i * S::LANES..]);
                }
            });
        }
    }

    /// [`Modulo::accumulate`] for one product, on all slices.
    #[inline(always)]
    pub fn multiply(self, residues: &mut Residues, other: &Residues) {
        let (simd, prime) = (self.simd, self.prime);
        for at in steps(DEGREE, S::LANES) {
            let product = simd.mul_add(
                simd.load(&residues[at..]),
                simd.load(&other[at..]),
                simd.zero(),
            );
            simd.store(
                simd.montgomery(product, prime.p, prime.p_inverse),
                &mut residues[at..],
            );
        }
    }

    /// Also multiplies by `factor`, which leaves at most 0.7. Each result is below `16·0.55`.
    #[inline(always)]
    pub fn inverse(self, residues: &mut Residues, factor: &Constants) {
        let (simd, twiddles) = (self.simd, &self.prime.inverse);
        let Aligned(between) = &mut Aligned([0; DEGREE]);
        for column in steps(COLUMNS, S::LANES) {
            let mut v = self.load_columns(residues, column);
            unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] { v[i] = self.mul(v[i], (factor, 0)) });
            self.merge_three_layers(&mut v, &twiddles.inner, column);
            unrolled!(i in [0, 1, 2, 3] { v[i] = self.reduce(v[i]) });
            self.store_as_rows(v, between, column);
        }
        for column in steps(COLUMNS, S::LANES) {
            let mut v = self.load_columns(between, column);
            self.merge_three_layers(&mut v, &twiddles.outer, column);
            self.store_columns(v, between, column);
        }
        for at in steps(SQUARE, S::LANES) {
            keep_scalar::<S>();
            let (low, high) = (
                simd.load(&between[at..]),
                simd.load(&between[SQUARE + at..]),
            );
            let (low, high) = self.merge(low, high, (&twiddles.top, 0));
            simd.store(low, &mut residues[at..]);
            simd.store(high, &mut residues[SQUARE + at..]);
        }
    }

    /// Adds `other`, and leaves at most `1/2 + |sum|/128`.
    #[inline(always)]
    pub fn add_and_reduce(self, residues: &mut Residues, other: &Residues) {
        let simd = self.simd;
        for at in steps(DEGREE, S::LANES) {
            let sum = simd.add(simd.load(&residues[at..]), simd.load(&other[at..]));
            simd.store(self.reduce(sum), &mut residues[at..]);
        }
    }
}

/// The coefficients as congruent `i32`s.
#[inline(always)]
pub fn signed<S: Simd>(simd: S, poly: &Poly) -> Aligned {
    let mut signed = Aligned([0; DEGREE]);
    for at in steps(DEGREE, S::LANES) {
        simd.store(simd.load_signed(&poly.0[at..]), &mut signed.0[at..]);
    }
    signed
}

/// The first column of each vector that starts in `square`.
#[inline(always)]
fn columns_of<S: Simd>(square: usize) -> impl Iterator<Item = usize> {
    let [first, end] = [SIDE * square, SIDE * (square + 1)];
    (first.div_ceil(S::LANES)..end.div_ceil(S::LANES)).map(|vector| vector * S::LANES)
}

#[inline(always)]
const fn top_of(column: usize) -> usize {
    column / SIDE * SQUARE + column % SIDE
}

/// Keeps the compiler from vectorising a loop of one lane, with vectors that lack 64-bit products.
#[inline(always)]
fn keep_scalar<S: Simd>() {
    if S::LANES == 1 {
        std::hint::black_box(());
    }
}
