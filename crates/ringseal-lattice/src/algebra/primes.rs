//! The three helper primes, and their constants, worked out at compile time.
//!
//! Each prime lies just below 2^26 and is 1 modulo 256, so `X^128 + 1` splits over it. A sum of
//! products comes out divided by the Montgomery factor `R = 2^32`.

use super::{
    field,
    moduli::{MODULI, ROOTS, power},
};
use crate::{
    params::Q,
    simd::{Constants, SIDE},
};

/// The twiddles of three layers on eight rows: one, then two, then four, each for every column.
pub type ThreeLayers = [Constants; 7];

pub struct Twiddles {
    /// The layers that pair whole rows.
    pub outer: ThreeLayers,
    /// The layers within a row, done after transposing.
    pub inner: ThreeLayers,
    /// The layer that pairs the two halves of a polynomial.
    pub top: Constants,
}

pub struct Prime {
    pub p: i32,
    /// Modulo 2^32.
    pub p_inverse: i32,
    pub one: Constants,
    /// Undoes the `1/R` of a product and the 128 of the inverse transform, and divides by `P/p`.
    pub unscale: Constants,
    /// The same without the division, for a product that this prime holds alone.
    pub unscale_alone: Constants,
    /// `P/p` modulo `q`, where `P` is the product of the primes.
    pub cofactor: i32,
    pub forward: Twiddles,
    pub inverse: Twiddles,
}

const PRODUCT: u128 = MODULI[0] as u128 * MODULI[1] as u128 * MODULI[2] as u128;

/// `P` modulo `q`.
pub const PRODUCT_MOD_Q: i32 = field::centre((PRODUCT % Q as u128) as u32);

pub static PRIMES: [Prime; 3] = [prime(0), prime(1), prime(2)];

const fn prime(index: usize) -> Prime {
    let (p, root) = (MODULI[index], ROOTS[index]);
    assert!(power(root, 128, p) == p - 1);
    let cofactor = (PRODUCT / p as u128) as u64;
    Prime {
        p: p as i32,
        p_inverse: power(p, (1 << 31) - 1, 1 << 32) as i32,
        one: in_each_column(1, p),
        unscale: in_each_column((1 << 32) % p * power(128 * cofactor, p - 2, p) % p, p),
        unscale_alone: in_each_column((1 << 32) % p * power(128, p - 2, p) % p, p),
        cofactor: field::centre(field::reduce(cofactor)),
        forward: twiddles(root, p),
        inverse: twiddles(power(root, 255, p), p),
    }
}

const fn twiddles(root: u64, p: u64) -> Twiddles {
    Twiddles {
        top: in_each_column(twiddle(1, root, p), p),
        outer: three_layers([2, 3], 0, root, p),
        inner: three_layers([16, 24], 1, root, p),
    }
}

/// Column `c` of a half gets the subtree under node `first[half] + c·column_step`.
const fn three_layers(first: [u8; 2], column_step: u8, root: u64, p: u64) -> ThreeLayers {
    let mut layers = [in_each_column(0, p); 7];
    let mut at = 0;
    while at < 7 * 2 * SIDE {
        let (position, column) = (at / (2 * SIDE) + 1, at % (2 * SIDE));
        let depth = position.ilog2();
        let subtree = first[column / SIDE] + (column % SIDE) as u8 * column_step;
        let node = (subtree << depth) + (position as u8 - (1 << depth));
        let own = in_each_column(twiddle(node, root, p), p);
        layers[position - 1].montgomery[column] = own.montgomery[column];
        layers[position - 1].plain[column] = own.plain[column];
        layers[position - 1].quotients[column] = own.quotients[column];
        layers[position - 1].fractions[column] = own.fractions[column];
        at += 1;
    }
    layers
}

/// Nodes of the splitting tree are numbered from 1; the children of `n` are `2n` and `2n + 1`.
pub const fn twiddle(node: u8, root: u64, p: u64) -> u64 {
    power(root, node.reverse_bits() as u64 >> 1, p)
}

const fn centred(x: u64, p: u64) -> i64 {
    ((x + p / 2) % p) as i64 - (p / 2) as i64
}

const fn in_each_column(x: u64, p: u64) -> Constants {
    let (plain, montgomery) = (centred(x, p), centred(x << 32, p));
    Constants {
        montgomery: [montgomery as i32; 2 * SIDE],
        plain: [plain as i32; 2 * SIDE],
        quotients: [(((plain << 32) - montgomery) / p as i64) as i32; 2 * SIDE],
        fractions: [(((x as u128) << 64) / p as u128) as i64; 2 * SIDE],
    }
}
