//! An outside check of the engine: FAEST-EM-128s as a relation of ours, against the `faest` crate.

use std::{
    array,
    ops::{Add, Mul},
};

use aes::hazmat;
use ringseal_scheme::{Invalid, internal::Wiped};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

use super::backends;
use crate::{
    backend::Backend,
    block::{Block, bit, xor_into},
    engine::{
        Constraints, Relation, Shape,
        bundle::Bundle,
        prove::{Coins, Committed},
        universal::evaluate,
        verify::Opened,
    },
    gf256::{conjugate, power, times},
    rijndael::Cipher,
};

const SHAPE: Shape = Shape {
    witness_bytes: 120,
    degree: 3,
    opened_nodes: 103,
    extra_grinding: 0,
};

/// Generates GF(16), in which the witness gives the inverse of each byte's norm.
const BETA: u8 = 0x50;

/// A wire's value at one point.
#[derive(Clone, Copy)]
struct Value(Block);

impl Add for Value {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Mul for Value {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(Backend::PORTABLE.field.product(self.0, other.0))
    }
}

/// Conjugate `j` is `x^(2^j)`.
type Byte = [Value; 8];

/// The factors of a byte's conjugates, and a constant.
type Affine = ([u8; 8], u8);

const AFFINE: Affine = ([0x05, 0x09, 0xf9, 0x25, 0xf4, 0x01, 0xb5, 0x8f], 0x63);
const INVERSE_AFFINE: Affine = ([0x05, 0xfe, 0x7f, 0x5a, 0x78, 0x59, 0xdb, 0x6e], 0x05);

fn constant(byte: u8, j: usize) -> Value {
    Value(conjugate(byte, j))
}

/// Conjugate `j` of a sum of `count` terms, each a public byte times a wire.
fn combine(count: usize, j: usize, term: impl Fn(usize) -> (u8, Value)) -> Value {
    let terms = (0..count).map(term);
    terms.fold(Value(Block::ZERO), |sum, (byte, wire)| {
        sum + constant(byte, j) * wire
    })
}

fn apply((factors, last): Affine, x: &Byte, j: usize) -> Value {
    combine(8, j, |i| (factors[i], x[(i + j) % 8])) + constant(last, j)
}

fn shake(parts: &[&[u8]]) -> [u8; 32] {
    let mut output = [0; 32];
    let shake = Shake128::default().chain(parts.concat());
    shake.finalize_xof().read(&mut output);
    output
}

fn s_box(byte: u8) -> u8 {
    (0..5).fold(0x63, |sum, turn| sum ^ power(byte, 254).rotate_left(turn))
}

const fn shifted_from(at: usize) -> usize {
    5 * at % 16
}

/// A public key: `AES_x(k) ⊕ k = y`.
struct EvenMansour {
    round_keys: [[u8; 16]; 11],
    y: [u8; 16],
}

impl EvenMansour {
    fn new(public_key: &[u8]) -> Self {
        let (x, y) = public_key.split_at(16);
        let mut bytes = x.to_vec();
        for at in 16..176 {
            let term = match at % 16 {
                0 => s_box(bytes[at - 3]) ^ power(2, at as u8 / 16 - 1),
                1 | 2 => s_box(bytes[at - 3]),
                3 => s_box(bytes[at - 7]),
                _ => bytes[at - 4],
            };
            bytes.push(bytes[at - 16] ^ term);
        }
        Self {
            round_keys: bytes.as_chunks().0.try_into().unwrap(),
            y: y.try_into().unwrap(),
        }
    }

    fn mu(&self, message: &[u8]) -> [u8; 32] {
        shake(&[&self.round_keys[0], &self.y, message, &[8]])
    }

    /// `k`, then in turn the inverse norms of a state and the next state after ShiftRows.
    fn witness(&self, k: &[u8; 16]) -> Vec<u8> {
        let in_basis =
            |nibble: u8| (0..4).fold(0, |x, i| x ^ times(nibble >> i & 1, power(BETA, i)));
        let norm = |x| (0..16).find(|&n| in_basis(n) == power(x, 238)).unwrap();
        let (mut witness, mut state) = (k.to_vec(), *k);
        for round in 0..9 {
            xor_into(&mut state, &self.round_keys[round]);
            if round % 2 == 0 {
                witness.extend(state.chunks(2).map(|two| norm(two[0]) | norm(two[1]) << 4));
            }
            state = array::from_fn(|at| s_box(state[shifted_from(at)]));
            if round % 2 == 1 {
                witness.extend(state);
            }
            hazmat::mix_columns((&mut state).into());
        }
        witness
    }

    fn add_key(&self, state: [Byte; 16], round: usize) -> [Byte; 16] {
        let key = self.round_keys[round];
        array::from_fn(|at| array::from_fn(|j| state[at][j] + constant(key[at], j)))
    }

    fn sign(&self, backend: Backend, k: &[u8; 16], message: &[u8]) -> Vec<u8> {
        let mu = self.mu(message);
        let [root, iv_pre]: [Block; 2] = bytemuck::cast(shake(&[k, &mu, &[3]]));
        let committed = Committed::new(backend, SHAPE, Coins { root, iv_pre });
        let bound = committed.bind(&mu, Wiped::concat(&[&self.witness(k)]));
        let polynomial = bound.polynomial(self, &[]);
        let answered = bound.answer(&polynomial);
        let draw = answered.grind().unwrap();
        answered.open(draw).to_vec()
    }

    fn verify(&self, backend: Backend, message: &[u8], signature: &[u8]) -> Result<(), Invalid> {
        let (opened, wires) = Opened::new(backend, SHAPE, &self.mu(message), signature)?;
        opened.finish(evaluate(self, &opened.key, &wires).at(0)[0])
    }
}

fn state_of(bits: &[Value]) -> [Byte; 16] {
    array::from_fn(|at| array::from_fn(|j| combine(8, j, |i| (1 << i, bits[8 * at + i]))))
}

fn mix_columns(state: [Byte; 16]) -> [Byte; 16] {
    let term =
        |at: usize, j: usize, i: usize| ([2, 3, 1, 1][i], state[at / 4 * 4 + (at + i) % 4][j]);
    array::from_fn(|at| array::from_fn(|j| combine(4, j, |i| term(at, j, i))))
}

impl Relation for EvenMansour {
    fn constraints(&self) -> usize {
        1 + 5 * 3 * 16
    }

    fn constrain(&self, bits: &Bundle, constraints: &mut dyn Constraints) {
        let (mut bits, degree) = (bits.clone(), SHAPE.degree * bits.degree());
        bits.make_room(degree);
        let at = |point| Vec::from_iter(bits.at(point).iter().copied().map(Value));
        let zeros = Vec::from_iter((0..=degree).map(|point| self.zeros(&at(point))));
        let zeros = Vec::from_iter(zeros.iter().map(Vec::as_slice));
        constraints.require("FAEST's", Bundle::new(bits.field(), &zeros));
    }
}

impl EvenMansour {
    /// The constraints at one point.
    fn zeros(&self, bits: &[Value]) -> Vec<Block> {
        let mut zeros = vec![bits[0] * bits[1]];
        let (k, rest) = bits.split_at(128);
        let mut state = self.add_key(state_of(k), 0);
        for (round, bits) in (1..).step_by(2).zip(rest.chunks(192)) {
            let (norms, shifted) = bits.split_at(64);
            let inverses: [Byte; 16] = array::from_fn(|at| {
                let term = |i: usize| (power(BETA, i as u8), norms[4 * at + i]);
                let (x, norm) = (state[at], |j| combine(4, j, term));
                zeros.push(norm(0) * x[4] * x[1] + x[0]);
                array::from_fn(|j| x[(j + 4) % 8] * norm(j))
            });
            let boxed = |at| array::from_fn(|j| apply(AFFINE, &inverses[shifted_from(at)], j));
            let inputs = self.add_key(mix_columns(array::from_fn(boxed)), round);
            let shifted = if shifted.is_empty() {
                let ciphertext = (0..128).map(|i| k[i] + constant(bit(&self.y, i), 0));
                self.add_key(state_of(&Vec::from_iter(ciphertext)), 10)
            } else {
                state_of(shifted)
            };
            for (at, a) in inputs.iter().enumerate() {
                let b = [0, 1].map(|j| apply(INVERSE_AFFINE, &shifted[13 * at % 16], j));
                zeros.extend([b[1] * a[0] + b[0], b[0] * a[1] + a[0]]);
            }
            state = self.add_key(mix_columns(shifted), round + 1);
        }
        zeros.into_iter().map(|zero| zero.0).collect()
    }
}

/// One of the crate's answers, which `benches/examples/faest_answers.rs` printed.
fn theirs(name: &str) -> Vec<u8> {
    let mut lines = include_str!("../../reference/faest.txt").lines();
    let digits = lines.find_map(|line| line.strip_prefix(name));
    hex::decode(digits.unwrap().trim()).unwrap()
}

#[test]
fn the_engine_accepts_the_faest_crates_signature_and_makes_the_same() {
    let [secret, public, message, signature] =
        ["secret", "public", "message", "signature"].map(|it| theirs(&format!("em-128s-{it}")));
    let key = EvenMansour::new(&public);
    for backend in backends() {
        assert_eq!(key.verify(backend, &message, &signature), Ok(()));
        assert!(key.verify(backend, b"another", &signature).is_err());
        // Neither signer has randomness here, so they must agree to the byte.
        assert!(key.sign(backend, secret.last_chunk().unwrap(), &message) == signature);
    }
}

#[test]
fn the_one_way_function_is_faest_em_256s() {
    let (secret, public) = (theirs("em-256s-secret"), theirs("em-256s-public"));
    let cipher = Cipher::new(secret.first_chunk().unwrap());
    assert_eq!(cipher.one_way(secret.last_chunk().unwrap()), public[32..]);
}
