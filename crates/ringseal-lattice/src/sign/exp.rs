//! `exp(−n / 2s²)` in fixed point and constant time.

use ringseal_scheme::internal::Checksum;

/// Probabilities are multiples of 2^-60.
pub const PROBABILITY_BITS: u32 = 60;
pub const ONE: u64 = 1 << PROBABILITY_BITS;

/// `exp(−4t)` on `[0, 23/32]`, with alternating signs and the lowest power first. After the 1 comes
/// the Chebyshev interpolant of `(1 − exp(−4t))/t`.
const TERMS: [u64; 18] = [
    ONE,
    0x3fffffffffffffff,
    0x7ffffffffffffb50,
    0xaaaaaaaaaaa8377b,
    0xaaaaaaaaaa28cea2,
    0x888888887a5d382d,
    0x5b05b05a153d69ea,
    0x340340297c69c07e,
    0x1a019fc7d6cb1b25,
    0xb8ef0041d8e45d5,
    0x49f8c6cd750e76c,
    0x1ae4d0864f45239,
    0x8f4055f067622d,
    0x2bc501c983d11e,
    0xc1fed278fe87a,
    0x2e5d6320e99a6,
    0x868334bb5bed,
    0xd67cd3c6c93,
];

#[derive(Clone, Copy)]
pub struct Weight {
    /// `2s²`.
    pub twice_variance: u64,
    /// Moves `n` to the top of 32 bits, where it is an exact fraction.
    shift: u32,
    /// [`TERMS`], as a polynomial in that fraction.
    pub terms: [u64; TERMS.len()],
}

impl Weight {
    pub const fn new(deviation: u64) -> Self {
        let twice_variance = 2 * deviation * deviation;
        let bits = (4 * twice_variance).ilog2();
        let (mut terms, mut power) = (TERMS, 1);
        while power < terms.len() {
            // 32 more bits keep the roundings below the last place.
            let (mut term, mut factors) = ((TERMS[power] as u128) << 32, 0);
            while factors < power {
                term = (term << bits) / (4 * twice_variance as u128);
                factors += 1;
            }
            terms[power] = ((term + (1 << 31)) >> 32) as u64;
            power += 1;
        }
        Self {
            twice_variance,
            shift: 32 - bits,
            terms,
        }
    }

    pub fn add_to(&self, checksum: &mut Checksum) {
        checksum.update(&self.twice_variance.to_le_bytes());
        checksum.update(&self.shift.to_le_bytes());
        checksum.update(self.terms.map(u64::to_le_bytes).as_flattened());
    }

    /// Within a relative 2^-54 of `exp(−n / 2s²)` for each `n` that the sampler can ask for, and
    /// 2^-52 for the rejection test's. It multiplies only 32-bit halves, which vector instructions can do.
    #[inline(always)]
    pub fn of<const N: usize>(&self, n: [u32; N]) -> [u64; N] {
        let mut values = [0; N];
        for term in self.terms.iter().rev() {
            for i in 0..N {
                let fraction = u64::from(n[i] << self.shift);
                let low = u64::from(values[i] as u32) * fraction;
                values[i] = term - (values[i] >> 32) * fraction - (low >> 32);
            }
        }
        values
    }
}

/// 1 if `a < b`, else 0, for values below 2^63.
#[inline(always)]
pub const fn is_below(a: u64, b: u64) -> u64 {
    a.wrapping_sub(b) >> 63
}
