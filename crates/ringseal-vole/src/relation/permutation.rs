//! Keccak's constraints: four rounds forward from one committed state meet two backward from the next.

use std::mem;

use ringseal_scheme::internal::Wiped;

use crate::{
    backend::Vector,
    engine::Constraints,
    keccak::{SEGMENT_ROUNDS, STATE_BITS, absorb, backward, forward},
};

/// They have degree 16, and the two backward degree 9.
const FORWARD_ROUNDS: usize = 4;

/// Gives the last of the committed `states`.
pub fn constrain<'w, V: Vector>(
    seed: &[V],
    set_bits: [V; 2],
    states: &'w [V],
    constraints: &mut impl Constraints<V>,
) -> &'w [V] {
    let [mut ahead, mut behind, mut spare] = [(); 3].map(|()| Wiped::zeroed(STATE_BITS));
    absorb(&mut ahead, seed, set_bits);
    for (segment, end) in states.chunks(STATE_BITS).enumerate() {
        let first = SEGMENT_ROUNDS * segment;
        for round in first..first + FORWARD_ROUNDS {
            forward(&ahead, round, &mut spare);
            mem::swap(&mut ahead, &mut spare);
        }
        behind.copy_from_slice(end);
        for round in (first + FORWARD_ROUNDS..first + SEGMENT_ROUNDS).rev() {
            backward(&mut behind, round, &mut spare);
            mem::swap(&mut behind, &mut spare);
        }
        V::accelerated(
            #[inline(always)]
            || {
                for (behind, &ahead) in behind.iter_mut().zip(&*ahead) {
                    *behind = *behind + ahead;
                }
            },
        );
        constraints.require("Keccak's rounds meet", &behind);
        ahead.copy_from_slice(end);
    }
    &states[states.len() - STATE_BITS..]
}
