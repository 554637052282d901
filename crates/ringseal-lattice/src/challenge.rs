//! The challenge `c`: coefficients in `[−2, 2]`, `σ(c) = c`, operator norm at most 32.

use std::hint::black_box;

use shake::XofReader;

use crate::{
    algebra::{Poly, field},
    hash,
    params::{DEGREE, MAX_DIGIT, OPERATOR_NORM},
    simd::{Backend, dispatch},
};

/// Free coefficients, and real embeddings.
pub const HALF: usize = DEGREE / 2;
pub const SCALE: i32 = 1 << 20;
/// The margin covers the rounding of [`COSINES`].
pub const EMBEDDING_LIMIT: i32 = OPERATOR_NORM * SCALE - 64;

/// `round(2^21·cos(πk/128))`, written out because `cos` differs between platforms.
const QUARTER_WAVE: [i32; HALF + 1] = [
    2097152, 2096520, 2094626, 2091470, 2087054, 2081380, 2074453, 2066277, 2056856, 2046196,
    2034303, 2021185, 2006849, 1991305, 1974561, 1956628, 1937516, 1917237, 1895803, 1873227,
    1849523, 1824705, 1798787, 1771786, 1743718, 1714600, 1684448, 1653282, 1621120, 1587982,
    1553887, 1518856, 1482910, 1446071, 1408361, 1369803, 1330419, 1290234, 1249272, 1207557,
    1165115, 1121971, 1078152, 1033682, 988591, 942903, 896648, 849853, 802545, 754755, 706509,
    657838, 608771, 559337, 509566, 459489, 409134, 358533, 307716, 256714, 205557, 154276, 102902,
    51467, 0,
];

/// Row `k` evaluates a challenge at the `k`-th root of `X^128 + 1`, times [`SCALE`].
pub static COSINES: [[i32; HALF]; HALF] = {
    let mut table = [[SCALE; HALF]; HALF];
    let mut at = 0;
    while at < HALF * HALF {
        let (k, j) = (at / HALF, at % HALF);
        let angle = DEGREE - ((2 * k + 1) * j % (2 * DEGREE)).abs_diff(DEGREE);
        if angle > HALF {
            table[k][j] = -QUARTER_WAVE[DEGREE - angle];
        } else if j > 0 {
            table[k][j] = QUARTER_WAVE[angle];
        }
        at += 1;
    }
    table
};

/// Signing, step 5, and verifying, step 4.
/// The time depends on `seed`, which is public even for a rejected try.
pub fn challenge(seed: &[u8; 32]) -> Poly {
    let mut stream = hash::stream("challenge", seed, (0, 0));
    let mut half = [0; HALF];
    loop {
        let mut bytes = [0; HALF];
        stream.read(&mut bytes);
        while bytes.contains(&255) {
            let at = bytes.iter().take_while(|&&byte| byte < 255).count();
            bytes.copy_within(at + 1.., at);
            stream.read(&mut bytes[HALF - 1..]);
        }
        let is_small = dispatch!(Backend::active(), |_| {
            for (coefficient, byte) in half.iter_mut().zip(bytes) {
                *coefficient = i32::from(byte % (2 * MAX_DIGIT as u8 + 1)) - MAX_DIGIT;
            }
            has_small_norm(&half)
        });
        if is_small {
            break;
        }
    }
    Poly::from_fn(|k| match k {
        0..HALF => field::from_signed(half[k]),
        HALF => 0,
        _ => field::from_signed(-half[DEGREE - k]),
    })
}

#[inline(always)]
pub fn has_small_norm(half: &[i32; HALF]) -> bool {
    for row in black_box(&COSINES) {
        let mut embedding = 0;
        for j in 0..HALF {
            embedding += row[j] * half[j];
        }
        if embedding.abs() > EMBEDDING_LIMIT {
            return false;
        }
    }
    true
}
