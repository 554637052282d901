//! An outside check of the engine: FAEST-EM-128s as a relation of ours, against the `faest` crate.

use std::array;

use aes::hazmat;
use faest::{ByteEncoding, FAESTEM128sSignature, FAESTEM128sSigningKey, Keypair, Signer, Verifier};
use ringseal_scheme::{Invalid, internal::Wiped};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

use super::{BACKENDS, stranger};
use crate::{
    backend::{Task, Vector},
    block::{Block, bit, xor_into},
    engine::{
        Constraints, Relation, Shape,
        prove::{Coins, Committed},
        verify::Opened,
        wires::evaluate,
    },
    gf256::{power, times},
    relation::conjugates::{AFFINE, Byte, INVERSE_AFFINE, constant, from_bits, mix},
};

const SHAPE: Shape = Shape {
    witness_bytes: 120,
    degree: 3,
    opened_nodes: 103,
    extra_grinding: 0,
};

/// Generates GF(16), in which the witness gives the inverse of each byte's norm.
const BETA: u8 = 0x50;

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

    fn add_key<V: Vector>(&self, state: [Byte<V>; 16], round: usize) -> [Byte<V>; 16] {
        let key = self.round_keys[round];
        array::from_fn(|at| array::from_fn(|j| state[at][j] + constant(key[at], j)))
    }

    fn sign<V: Vector>(&self, k: &[u8; 16], message: &[u8]) -> Vec<u8> {
        let mu = self.mu(message);
        let [root, iv_pre]: [Block; 2] = bytemuck::cast(shake(&[k, &mu, &[3]]));
        let committed = Committed::new::<V>(SHAPE, Coins { root, iv_pre });
        let bound = committed.bind::<V>(&mu, Wiped::concat(&[&self.witness(k)]));
        let polynomial = bound.polynomial::<V>(self, &[]);
        let answered = bound.answer(&polynomial);
        let draw = answered.grind().unwrap();
        answered.open::<V>(draw).to_vec()
    }

    fn verify<V: Vector>(&self, message: &[u8], signature: &[u8]) -> Result<(), Invalid> {
        let (opened, wires) = Opened::new::<V>(SHAPE, &self.mu(message), signature)?;
        opened.finish::<V>(evaluate(self, &opened.key, &wires).lane(0))
    }
}

fn state_of<V: Vector>(bits: &[V]) -> [Byte<V>; 16] {
    array::from_fn(|at| from_bits(&bits.as_chunks().0[at]))
}

fn mix_columns<V: Vector>(state: [Byte<V>; 16]) -> [Byte<V>; 16] {
    let column = |at: usize, j: usize| array::from_fn(|row| state[at / 4 * 4 + row][j]);
    array::from_fn(|at| array::from_fn(|j| mix(column(at, j), j)[at % 4]))
}

impl Relation for EvenMansour {
    fn constrain<V: Vector>(&self, bits: &[V], constraints: &mut impl Constraints<V>) {
        constraints.require("key space", &[bits[0] * bits[1]]);
        let (k, rest) = bits.split_at(128);
        let mut state = self.add_key(state_of(k), 0);
        for (round, bits) in (1..).step_by(2).zip(rest.chunks(192)) {
            let (norms, shifted) = bits.split_at(64);
            let inverses: [Byte<V>; 16] = array::from_fn(|at| {
                let term = |i: usize, j| (norms[4 * at + i], constant(power(BETA, i as u8), j));
                let (x, norm) = (state[at], |j| V::dot((0..4).map(|i| term(i, j))));
                constraints.require("norm", &[norm(0) * x[4] * x[1] + x[0]]);
                array::from_fn(|j| x[(j + 4) % 8] * norm(j))
            });
            let boxed = |at| array::from_fn(|j| AFFINE.apply(&inverses[shifted_from(at)], j));
            let inputs = self.add_key(mix_columns(array::from_fn(boxed)), round);
            let shifted = if shifted.is_empty() {
                let ciphertext = (0..128).map(|i| k[i] + V::bit(bit(&self.y, i)));
                self.add_key(state_of(&Vec::from_iter(ciphertext)), 10)
            } else {
                state_of(shifted)
            };
            for (at, a) in inputs.iter().enumerate() {
                let b = [0, 1].map(|j| INVERSE_AFFINE.apply(&shifted[13 * at % 16], j));
                constraints.require("inverse", &[b[1] * a[0] + b[0], b[0] * a[1] + a[0]]);
            }
            state = self.add_key(mix_columns(shifted), round + 1);
        }
    }
}

/// Verifies the crate's signature, and gives ours.
struct Exchange<'a> {
    key: &'a EvenMansour,
    k: &'a [u8; 16],
    message: &'a [u8],
    theirs: &'a [u8],
}

impl Task for Exchange<'_> {
    type Output = Vec<u8>;

    fn run<V: Vector>(self) -> Vec<u8> {
        assert_eq!(self.key.verify::<V>(self.message, self.theirs), Ok(()));
        assert!(self.key.verify::<V>(b"another", self.theirs).is_err());
        self.key.sign::<V>(self.k, self.message)
    }
}

#[test]
fn the_engine_and_the_faest_crate_accept_each_other() {
    let (mut secret, message) = (stranger(0), b"a message");
    secret[16] &= !1;
    let their_key = FAESTEM128sSigningKey::try_from(&secret[..]).unwrap();
    let theirs: FAESTEM128sSignature = their_key.sign(message);
    let ours = BACKENDS.map(|backend| {
        backend.run(Exchange {
            key: &EvenMansour::new(&their_key.verifying_key().to_bytes()),
            k: secret.last_chunk().unwrap(),
            message,
            theirs: theirs.as_ref(),
        })
    });
    let parsed = FAESTEM128sSignature::try_from(&ours[0][..]).unwrap();
    assert!(their_key.verifying_key().verify(message, &parsed).is_ok());
    // Neither signer has randomness here, so they must agree to the byte.
    assert!(ours.iter().all(|ours| ours == theirs.as_ref()));
}
