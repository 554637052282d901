//! The rounds of Keccak-f[1600] on wires, forward and backward.
//!
//! Bit `z` of lane `(x, y)` is wire `64·(x + 5y) + z`.

use crate::backend::Wire;

pub const STATE_BITS: usize = 1600;
pub const STATE_BYTES: usize = STATE_BITS / 8;

/// The rounds between two committed states.
pub const SEGMENT_ROUNDS: usize = 6;
pub const SEGMENTS: usize = 24 / SEGMENT_ROUNDS;

type Lane<W> = [W; 64];
type Plane<W> = [Lane<W>; 5];

/// For each lane after ρ and π: the lane that it was, and how far it has turned.
const MOVES: [(usize, usize); 25] = {
    let (mut moves, mut x, mut y, mut t) = ([(0, 0); 25], 1, 0, 0);
    while t < 24 {
        let from = x + 5 * y;
        (x, y) = (y, (2 * x + 3 * y) % 5);
        moves[x + 5 * y] = (from, (t + 1) * (t + 2) / 2 % 64);
        t += 1;
    }
    moves
};

/// Bit `j` of a round's entry says whether ι flips bit `2^j − 1` of the first lane.
const FLIPS: [u8; 24] = {
    let (mut flips, mut register, mut t) = ([0; 24], 1u8, 0);
    while t < 7 * 24 {
        flips[t / 7] |= (register & 1) << (t % 7);
        register = (register << 1) ^ (0x71 * (register >> 7));
        t += 1;
    }
    flips
};

/// SHAKE256's one block for a seed and the two bytes after it, with its padding and the capacity.
pub fn absorb<W: Wire>(state: &mut [W], seed: &[W], [is_65, is_87]: [W; 2]) {
    const DIMENSIONS: [[u8; 2]; 3] = [[4, 4], [6, 5], [8, 7]];
    let [of_44, of_65, of_87] = DIMENSIONS.map(u16::from_le_bytes);
    state.fill(W::default());
    state[..256].copy_from_slice(seed);
    for (i, wire) in state[256..272].iter_mut().enumerate() {
        let bit = |word: u16| W::bit((word >> i & 1) as u8);
        *wire = bit(of_44) + is_65 * bit(of_44 ^ of_65) + is_87 * bit(of_44 ^ of_87);
    }
    state[272..277].fill(W::bit(1));
    state[8 * 136 - 1] = W::bit(1);
}

/// Round `round`, which doubles the degree.
pub fn forward<W: Wire>(state: &[W], round: usize, next: &mut [W]) {
    let (lanes, next) = (lanes(state), lanes_mut(next));
    W::accelerated(
        #[inline(always)]
        || {
            let mut effect = [[W::default(); 64]; 5];
            add_effect(&parities(lanes), 1, &mut effect);
            let mut plane = [[W::default(); 64]; 5];
            for y in 0..5 {
                // θ, ρ and π
                for (lane, &(from, turn)) in plane.iter_mut().zip(&MOVES[5 * y..]) {
                    add_turned(lane, &lanes[from], &effect[from % 5], turn);
                }
                // χ
                for x in 0..5 {
                    let (a, b, c) = (&plane[x], &plane[(x + 1) % 5], &plane[(x + 2) % 5]);
                    for (z, wire) in next[x + 5 * y].iter_mut().enumerate() {
                        *wire = a[z] + (b[z] + W::bit(1)) * c[z];
                    }
                }
            }
            iota(&mut next[0], round);
        },
    );
}

/// Undoes round `round`, which triples the degree. `state` is used up.
pub fn backward<W: Wire>(state: &mut [W], round: usize, previous: &mut [W]) {
    let (lanes, previous) = (lanes_mut(state), lanes_mut(previous));
    W::accelerated(
        #[inline(always)]
        || {
            iota(&mut lanes[0], round);
            // The inverses of χ, π and ρ
            for (to, &(from, turn)) in MOVES.iter().enumerate() {
                let [a, b, c, d, e] = [0, 1, 2, 3, 4].map(|i| &lanes[to - to % 5 + (to + i) % 5]);
                for z in 0..64 {
                    let inner = c[z] + (d[z] + W::bit(1)) * e[z];
                    previous[from][(z + 64 - turn) % 64] = a[z] + (b[z] + W::bit(1)) * inner;
                }
            }
            // On the parities θ has order 192, and its 2^i-th power is θ with steps of 2^i.
            let after = parities(previous);
            let mut before = after;
            for step in [1, 2, 4, 8, 16, 32, 128] {
                add_effect(&{ before }, step, &mut before);
            }
            for (at, lane) in previous.iter_mut().enumerate() {
                for (z, wire) in lane.iter_mut().enumerate() {
                    *wire = *wire + after[at % 5][z] + before[at % 5][z];
                }
            }
        },
    );
}

fn lanes<W>(state: &[W]) -> &[Lane<W>; 25] {
    state.as_chunks().0.try_into().expect("a whole state")
}

fn lanes_mut<W>(state: &mut [W]) -> &mut [Lane<W>; 25] {
    state.as_chunks_mut().0.try_into().expect("a whole state")
}

#[inline(always)]
fn parities<W: Wire>(lanes: &[Lane<W>; 25]) -> Plane<W> {
    let mut parities = [[W::default(); 64]; 5];
    for (x, parity) in parities.iter_mut().enumerate() {
        for (z, wire) in parity.iter_mut().enumerate() {
            for y in 0..5 {
                *wire = *wire + lanes[x + 5 * y][z];
            }
        }
    }
    parities
}

/// Adds what θ adds to each column, for a `step` of 1.
#[inline(always)]
fn add_effect<W: Wire>(parities: &Plane<W>, step: usize, to: &mut Plane<W>) {
    for (x, lane) in to.iter_mut().enumerate() {
        let (left, right) = (&parities[(x + 4 * step) % 5], &parities[(x + step) % 5]);
        for (z, wire) in lane.iter_mut().enumerate() {
            *wire = *wire + left[z] + right[(z + 128 - step) % 64];
        }
    }
}

/// Sets `to` to `a + b`, turned toward the higher bits.
#[inline(always)]
fn add_turned<W: Wire>(to: &mut Lane<W>, a: &Lane<W>, b: &Lane<W>, turn: usize) {
    for z in 0..64 {
        to[(z + turn) % 64] = a[z] + b[z];
    }
}

#[inline(always)]
fn iota<W: Wire>(lane: &mut Lane<W>, round: usize) {
    for j in 0..7 {
        let wire = &mut lane[(1 << j) - 1];
        *wire = *wire + W::bit(FLIPS[round] >> j & 1);
    }
}
