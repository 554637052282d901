//! The helper primes and their roots of unity. The build script uses them too.

pub const MODULI: [u64; 3] = [67_106_561, 67_104_769, 67_093_249];
/// Of order 256.
pub const ROOTS: [u64; 3] = [28_185_120, 24_638_671, 26_433_747];

/// A spectrum is multiplied this many values at a time, and the fixed matrices are stored so.
pub const SLICE_VALUES: usize = 32;

pub const fn power(base: u64, exponent: u64, modulus: u64) -> u64 {
    if exponent == 0 {
        return 1;
    }
    let base = base % modulus;
    let rest = power(base * base, exponent / 2, modulus);
    if exponent % 2 == 1 {
        rest * base % modulus
    } else {
        rest
    }
}
