//! The permutation's rounds (FIPS 202, section 3), over any vector.

/// The same lane of several states.
pub trait Lanes: Copy {
    fn xor(self, other: Self) -> Self;
    fn xor_each(self, word: u64) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// `bits` is below 64, and a constant once this is inlined.
    fn rotate_left(self, bits: u32) -> Self;
}

/// How far ρ turns lane `x + 5·y`.
const OFFSETS: [u32; 25] = {
    let (mut offsets, mut x, mut y, mut step) = ([0; 25], 1, 0, 0);
    while step < 24 {
        offsets[x + 5 * y] = (step + 1) * (step + 2) / 2 % 64;
        (x, y) = (y, (2 * x + 3 * y) % 5);
        step += 1;
    }
    offsets
};

/// What ι adds. Bit `2^j − 1` of each is the next output of a shift register.
const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut register, mut step) = ([0; 24], 1u8, 0);
    while step < 7 * 24 {
        constants[step / 7] |= (register as u64 & 1) << ((1 << (step % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// An array of five, written out, so that every index is a constant at any level of optimisation.
macro_rules! five {
    (|$index:ident| $element:expr) => {
        five!($index, $element, 0 1 2 3 4)
    };
    ($index:ident, $element:expr, $($value:literal)+) => {
        [$({
            const $index: usize = $value;
            $element
        }),+]
    };
}

/// Lane `x + 5·y` is `rows[y][x]`.
#[inline(always)]
pub fn permute<L: Lanes>(mut rows: [[L; 5]; 5]) -> [[L; 5]; 5] {
    for constant in ROUND_CONSTANTS {
        let [a, b, c, d, e] = rows;
        let parities = five!(|X| a[X].xor(b[X]).xor(c[X]).xor(d[X]).xor(e[X]));
        let theta = five!(|X| parities[(X + 4) % 5].xor(parities[(X + 1) % 5].rotate_left(1)));
        rows = five!(|Y| {
            let moved = five!(|X| {
                const FROM: usize = (X + 3 * Y) % 5;
                (rows[X][FROM].xor(theta[FROM])).rotate_left(OFFSETS[FROM + 5 * X])
            });
            five!(|X| moved[X].xor(moved[(X + 2) % 5].and_not(moved[(X + 1) % 5])))
        });
        rows[0][0] = rows[0][0].xor_each(constant);
    }
    rows
}
