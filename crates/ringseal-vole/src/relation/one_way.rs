//! The constraints of `E(key, k) = output`: three rounds of Rijndael for each committed state.

use super::conjugates::{AFFINE, Byte, INVERSE_AFFINE, constant, from_bits, invert, mix, unmix};
use crate::{
    backend::Vector,
    engine::Constraints,
    rijndael::{Cipher, ROUNDS, SEGMENT_ROUNDS, shifted_from},
};

type State<V> = [Byte<V>; 32];

/// Each segment goes forward and backward to the input `a` and the output `b` of its second
/// inversion. `b` is `a^254` exactly when `a²·b = a` and `a·b² = b`.
pub fn constrain<V: Vector>(
    cipher: &Cipher,
    k: &[V],
    states: &[V],
    output: &[V],
    constraints: &mut impl Constraints<V>,
) {
    let mut ciphertext = [V::default(); 256];
    for ((sum, &output), &k) in ciphertext.iter_mut().zip(output).zip(k) {
        *sum = output + k;
    }
    let mut start = state_of(k);
    add_key(&mut start, &cipher.round_keys[0]);
    let ends = states.chunks(256).chain([&ciphertext[..]]);
    for (first, end) in (1..).step_by(SEGMENT_ROUNDS).zip(ends) {
        invert_all(&mut start);
        let a = linear_layer(&start, cipher, first);
        start = state_of(end);
        let mut after = start;
        if first + 2 <= ROUNDS {
            after = undo_linear_layer(&mut after, cipher, first + 2);
            invert_all(&mut after);
        }
        let b = undo_linear_layer(&mut after, cipher, first + 1);
        constraints.require("a²·b = a", &square_times(&a, &b));
        constraints.require("a·b² = b", &square_times(&b, &a));
    }
}

/// `x²·y + x`. The square is a conjugate, and so adds no degree.
fn square_times<V: Vector>(x: &[[V; 2]; 32], y: &[[V; 2]; 32]) -> [V; 32] {
    V::accelerated(
        #[inline(always)]
        || {
            let mut zeros = [V::default(); 32];
            for (at, zero) in zeros.iter_mut().enumerate() {
                *zero = x[at][1] * y[at][0] + x[at][0];
            }
            zeros
        },
    )
}

fn state_of<V: Vector>(bits: &[V]) -> State<V> {
    V::accelerated(
        #[inline(always)]
        || {
            let mut state = [Byte::default(); 32];
            for (byte, bits) in state.iter_mut().zip(bits.as_chunks().0) {
                *byte = from_bits(bits);
            }
            state
        },
    )
}

fn add_key<V: Vector>(state: &mut State<V>, key: &[u8; 32]) {
    V::accelerated(
        #[inline(always)]
        || {
            for (byte, &key) in state.iter_mut().zip(key) {
                for (j, wire) in byte.iter_mut().enumerate() {
                    *wire = *wire + constant(key, j);
                }
            }
        },
    );
}

fn invert_all<V: Vector>(state: &mut State<V>) {
    V::accelerated(
        #[inline(always)]
        || {
            for byte in state {
                *byte = invert(byte);
            }
        },
    );
}

/// The first two conjugates after all of `round` that follows the inversion. It is not the last round.
fn linear_layer<V: Vector>(state: &State<V>, cipher: &Cipher, round: usize) -> [[V; 2]; 32] {
    V::accelerated(
        #[inline(always)]
        || {
            let mut next = [[V::default(); 2]; 32];
            for (first, bytes) in (0..).step_by(4).zip(next.chunks_mut(4)) {
                for j in 0..2 {
                    let mut column = [V::default(); 4];
                    for (at, wire) in (first..).zip(&mut column) {
                        *wire = AFFINE.apply(&state[shifted_from(at)], j);
                    }
                    for ((at, byte), wire) in (first..).zip(&mut *bytes).zip(mix(column, j)) {
                        byte[j] = wire + constant(cipher.round_keys[round][at], j);
                    }
                }
            }
            next
        },
    )
}

/// The first `N` conjugates of what the inversion of `round` gave. `state` is used up.
fn undo_linear_layer<V: Vector, const N: usize>(
    state: &mut State<V>,
    cipher: &Cipher,
    round: usize,
) -> [[V; N]; 32] {
    add_key(state, &cipher.round_keys[round]);
    V::accelerated(
        #[inline(always)]
        || {
            if round < ROUNDS {
                for [a, b, c, d] in state.as_chunks_mut().0 {
                    for j in 0..8 {
                        [a[j], b[j], c[j], d[j]] = unmix([a[j], b[j], c[j], d[j]], j);
                    }
                }
            }
            let mut previous = [[V::default(); N]; 32];
            for (at, byte) in state.iter().enumerate() {
                for (j, wire) in previous[shifted_from(at)].iter_mut().enumerate() {
                    *wire = INVERSE_AFFINE.apply(byte, j);
                }
            }
            previous
        },
    )
}
