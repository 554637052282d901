//! Integers modulo `q = 2^32 − 99`, held as `u32` in `[0, q)`.
//!
//! Since `2^32 ≡ 99`, reducing is folding the high word onto the low one.

use crate::params::Q;

/// `2^32 − q`.
pub const GAP: u32 = Q.wrapping_neg();

#[inline(always)]
const fn fold(x: u64) -> u64 {
    (x >> 32) * GAP as u64 + (x & u32::MAX as u64)
}

#[inline(always)]
pub const fn reduce(x: u64) -> u32 {
    let below_twice_q = fold(fold(x));
    let reaches_q = (below_twice_q + GAP as u64) >> 32;
    (below_twice_q + reaches_q * GAP as u64) as u32
}

/// `|x|` is below `q·2^30`, just under 2^62.
#[inline(always)]
pub const fn reduce_signed(x: i64) -> u32 {
    reduce((x + ((Q as i64) << 30)) as u64)
}

#[inline(always)]
pub const fn from_signed(x: i32) -> u32 {
    (x as u32).wrapping_add((x >> 31) as u32 & Q)
}

/// The congruent value in `[−(q−1)/2, (q−1)/2]`.
#[inline(always)]
pub const fn centre(x: u32) -> i32 {
    x.wrapping_sub(Q & less_mask(Q / 2, x)) as i32
}

/// All ones if `a < b`, else zero: the borrow of `a − b`.
#[inline(always)]
const fn less_mask(a: u32, b: u32) -> u32 {
    ((!a & b | (!a | b) & a.wrapping_sub(b)) as i32 >> 31) as u32
}

/// `b` may also be `q`.
#[inline(always)]
pub const fn sub(a: u32, b: u32) -> u32 {
    a.wrapping_sub(b).wrapping_add(Q & less_mask(a, b))
}

#[inline(always)]
pub const fn add(a: u32, b: u32) -> u32 {
    sub(a, Q - b)
}

#[inline(always)]
pub const fn mul(a: u32, b: u32) -> u32 {
    reduce(a as u64 * b as u64)
}
