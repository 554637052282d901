//! The rounds of Keccak-f[1600], forward and backward, in the clear or on wires.

use std::array;

pub const STATE_BITS: usize = 1600;
pub const STATE_BYTES: usize = STATE_BITS / 8;

/// The rounds between two committed states.
pub const SEGMENT_ROUNDS: usize = 6;
pub const SEGMENTS: usize = 24 / SEGMENT_ROUNDS;

/// 64 bits, or the wires that stand for them.
pub trait Lane: Clone {
    /// Public bits, as a lane like this one.
    fn constant(&self, bits: u64) -> Self;

    fn add(&mut self, other: &Self);

    /// `a + (b + 1)·c`
    fn chi(a: &Self, b: &Self, c: &Self) -> Self;

    /// Turned toward the higher bits, by fewer than 64.
    fn turned(&self, bits: usize) -> Self;

    /// A hint: it will stand in several products of so many lanes like it.
    fn expect_products_of(&mut self, _factors: usize) {}
}

impl Lane for u64 {
    fn constant(&self, bits: u64) -> Self {
        bits
    }

    fn add(&mut self, other: &Self) {
        *self ^= other;
    }

    fn chi(a: &Self, b: &Self, c: &Self) -> Self {
        a ^ !b & c
    }

    fn turned(&self, bits: usize) -> Self {
        self.rotate_left(bits as u32)
    }
}

/// Lane `(x, y)` is at `x + 5y`.
pub type State<L> = [L; 25];

type Plane<L> = [L; 5];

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

/// What ι adds to the first lane in each round.
const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut register, mut t) = ([0; 24], 1u8, 0);
    while t < 7 * 24 {
        constants[t / 7] |= (register as u64 & 1) << ((1 << (t % 7)) - 1);
        register = (register << 1) ^ (0x71 * (register >> 7));
        t += 1;
    }
    constants
};

/// SHAKE256's one block for a seed and the two bytes after it, with its padding and the capacity.
/// Each of `is_65` and `is_87` has one bit in all its places.
pub fn absorb<L: Lane>(seed: [L; 4], [is_65, is_87]: [L; 2]) -> State<L> {
    const DIMENSIONS: [[u8; 2]; 3] = [[4, 4], [6, 5], [8, 7]];
    let [of_44, of_65, of_87] = DIMENSIONS.map(|bytes| u64::from(u16::from_le_bytes(bytes)));
    let mut state: State<L> = array::from_fn(|at| match at {
        0..4 => seed[at].clone(),
        4 => is_65.constant(of_44 | 0x1f << 16),
        16 => is_65.constant(1 << 63),
        _ => is_65.constant(0),
    });
    for (is_set, bytes) in [(is_65, of_65), (is_87, of_87)] {
        state[4] = L::chi(&state[4], &is_set.constant(!(of_44 ^ bytes)), &is_set);
    }
    state
}

/// Round `round`, which doubles the degree.
pub fn forward<L: Lane>(state: State<L>, round: usize) -> State<L> {
    next_lanes(&mut forward_by_lanes(state, round))
}

/// The same, with only one plane of the result at a time.
pub fn forward_by_lanes<L: Lane>(mut state: State<L>, round: usize) -> impl Iterator<Item = L> {
    let effect = effect(&parities(&state), 1);
    (0..5).flat_map(move |y| {
        // θ, ρ, π and χ
        let mut s: Plane<L> = array::from_fn(|x| {
            let (from, turn) = MOVES[x + 5 * y];
            state[from].add(&effect[from % 5]);
            state[from].turned(turn)
        });
        s.iter_mut().for_each(|lane| lane.expect_products_of(2));
        let mut plane: Plane<L> =
            array::from_fn(|x| L::chi(&s[x], &s[(x + 1) % 5], &s[(x + 2) % 5]));
        if y == 0 {
            iota(&mut plane[0], round);
        }
        plane
    })
}

/// Undoes round `round`, which triples the degree.
pub fn backward<L: Lane>(mut moved: State<L>, round: usize) -> State<L> {
    iota(&mut moved[0], round);
    // The inverses of χ, π and ρ
    let mut state = [const { None }; 25];
    let mut moved = moved.into_iter();
    for y in 0..5 {
        let mut plane: Plane<L> = next_lanes(&mut moved);
        plane.iter_mut().for_each(|lane| lane.expect_products_of(3));
        for x in 0..5 {
            let (s, (from, turn)) = (|i: usize| &plane[(x + i) % 5], MOVES[x + 5 * y]);
            let lane = L::chi(s(0), s(1), &L::chi(s(2), s(3), s(4)));
            state[from] = Some(lane.turned((64 - turn) % 64));
        }
    }
    let mut state = state.map(|lane| lane.expect("each lane moves somewhere"));
    // On the parities θ has order 192, and its 2^i-th power is θ with steps of 2^i.
    let after = parities(&state);
    let mut before = after.clone();
    for step in [1, 2, 4, 8, 16, 32, 128] {
        let effect = effect(&before, step);
        (before.iter_mut().zip(&effect)).for_each(|(parity, effect)| parity.add(effect));
    }
    (before.iter_mut().zip(&after)).for_each(|(before, after)| before.add(after));
    for (at, lane) in state.iter_mut().enumerate() {
        lane.add(&before[at % 5]);
    }
    state
}

fn next_lanes<L, const COUNT: usize>(lanes: &mut impl Iterator<Item = L>) -> [L; COUNT] {
    array::from_fn(|_| lanes.next().expect("enough lanes"))
}

fn parities<L: Lane>(state: &State<L>) -> Plane<L> {
    array::from_fn(|x| {
        let mut parity = state[x].clone();
        (1..5).for_each(|y| parity.add(&state[x + 5 * y]));
        parity
    })
}

/// What θ adds to each column, for a `step` of 1.
fn effect<L: Lane>(parities: &Plane<L>, step: usize) -> Plane<L> {
    array::from_fn(|x| {
        let mut effect = parities[(x + step) % 5].turned(step % 64);
        effect.add(&parities[(x + 4 * step) % 5]);
        effect
    })
}

fn iota<L: Lane>(lane: &mut L, round: usize) {
    lane.add(&lane.constant(ROUND_CONSTANTS[round]));
}

pub fn lanes_of<const LANES: usize>(bytes: &[u8]) -> [u64; LANES] {
    array::from_fn(|at| u64::from_le_bytes(bytes.as_chunks().0[at]))
}

pub fn bytes_of(state: State<u64>) -> [u8; STATE_BYTES] {
    bytemuck::cast(state.map(u64::to_le_bytes))
}
