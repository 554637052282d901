//! The prover, in stages of which each consumes the one before.

use std::array;

use ringseal_scheme::internal::{Wiped, declassified, declassify};

use super::{
    INSTANCES, Relation, Shape,
    challenge::{self, Choice, Draw, Grinder},
    fields::Fields,
    hash,
    points::interpolate,
    tree::Tree,
    universal::{ColumnHash, VoleHash, ZkKey, evaluate},
    vole::Vole,
    wires::Wires,
};
use crate::{
    backend::Backend,
    block::{Block, blocks_of, xor_into},
};

/// All of a prover's randomness.
#[derive(Clone, Copy)]
pub struct Coins {
    pub root: Block,
    pub iv_pre: Block,
}

/// A VOLE that the prover is bound to, before any challenge.
pub struct Committed {
    pub backend: Backend,
    pub shape: Shape,
    pub iv_pre: Block,
    pub tree: Tree,
    pub vole: Vole,
    pub commitment: [u8; 32],
    pub corrections: Vec<u8>,
}

impl Committed {
    /// VOLECommit.
    pub fn new(backend: Backend, shape: Shape, coins: Coins) -> Self {
        let tree = Tree::grow(backend.prg, hash::iv(coins.iv_pre), &[(0, coins.root)]);
        let (vole, commitment) = Vole::of(backend, &tree, shape, None);
        let mut corrections = vole.u.get(0).repeat(INSTANCES - 1);
        for instance in 1..INSTANCES {
            let correction = &mut corrections[(instance - 1) * shape.column_bytes()..];
            xor_into(correction, vole.u.get(instance));
        }
        Self {
            backend,
            shape,
            iv_pre: coins.iv_pre,
            commitment,
            tree,
            vole,
            corrections,
        }
    }

    /// Shows that the instances share one `u`, and commits to the witness with it.
    pub fn bind(self, mu: &[u8; 32], witness: Wiped<u8>) -> Bound {
        let Vole { u, v } = &self.vole;
        let first = challenge::first(mu, &self.commitment, &self.corrections, self.tree.iv);
        let hash = VoleHash::new(self.backend.field, self.shape, &first);
        let u_hash = hash.of(u.get(0));
        let v_hashes = array::from_fn(|column| hash.of(v.get(column)));
        let mut masked_witness = u.get(0)[..self.shape.witness_bytes].to_vec();
        xor_into(&mut masked_witness, &witness);
        Bound {
            key: challenge::second(&first, &u_hash, &v_hashes, &masked_witness),
            wires: Wires {
                bits: witness,
                rows: v.rows(),
            },
            committed: self,
            u_hash,
            masked_witness,
        }
    }
}

/// A prover who is bound to her witness, and knows how the constraints will be summed.
pub struct Bound {
    pub committed: Committed,
    pub u_hash: ColumnHash,
    pub masked_witness: Vec<u8>,
    pub key: ZkKey,
    pub wires: Wires,
}

impl Bound {
    /// The coefficients, from `Y^0` to `Y^d`, of the hashed constraints plus `addend`.
    /// For a true witness the first is zero.
    pub fn polynomial(&self, relation: &dyn Relation, addend: &[Block]) -> Wiped<Block> {
        let (field, degree) = (self.committed.backend.field, self.committed.shape.degree);
        let mut hash = evaluate(relation, &self.key, &self.wires.lines(field));
        assert!(hash.degree() <= degree, "a constraint's degree is too high");
        hash.make_room(degree);
        let mut values = Wiped::from_fn(degree + 1, |point| hash.at(point)[0]);
        interpolate(field, &mut values);
        field.add(&mut values[..addend.len()], addend);
        values
    }

    /// Reverses the polynomial into one in `Δ = 1/Y`, and masks it.
    pub fn answer(self, polynomial: &[Block]) -> Answered {
        let Committed {
            backend,
            shape,
            vole,
            ..
        } = &self.committed;
        let mut coefficients = Wiped::from_fn(shape.degree, |j| polynomial[shape.degree - j]);
        let u = blocks_of(&vole.u.get(0)[shape.witness_bytes..shape.hashed_bytes()]);
        for (j, (v, &u)) in self.wires.masks(*shape).zip(u).enumerate() {
            coefficients[j] += v;
            coefficients[j + 1] += u;
        }
        // Public: the proof holds all but the first, and a verifier works out the first and the key.
        declassify(&mut coefficients[..]);
        Answered {
            grinder: Grinder::new(backend.level, &declassified(self.key), &coefficients),
            bound: self,
            coefficients,
        }
    }
}

/// A prover who has only to open her tree.
pub struct Answered {
    pub bound: Bound,
    pub coefficients: Wiped<Block>,
    pub grinder: Grinder,
}

impl Answered {
    /// The draw of the smallest counter that works. Any other rule could open one tree in two ways,
    /// which gives away the witness.
    pub fn grind(&self) -> Option<Draw> {
        let shape = self.bound.committed.shape;
        self.grinder.draws(0).find(|draw| {
            draw.has_extra_zeros(shape) && Choice::checked(shape, draw.challenge).is_some()
        })
    }

    /// The proof is wiped too, since the signer may yet hold it back.
    pub fn open(self, draw: Draw) -> Wiped<u8> {
        let (bound, choice) = (&self.bound, Choice::of(draw.challenge));
        let Committed {
            backend,
            shape,
            tree,
            ..
        } = &bound.committed;
        let mut opening = Wiped::zeroed(shape.opened_nodes);
        for (seed, &node) in opening.iter_mut().zip(&choice.opened) {
            *seed = tree.nodes[node];
        }
        let hidden_commitments: [_; INSTANCES] =
            array::from_fn(|i| tree.leaf_commitment(backend.prg, i, choice.hidden[i]));
        let fields = Fields {
            corrections: &bound.committed.corrections,
            u_hash: &bound.u_hash,
            masked_witness: &bound.masked_witness,
            coefficients: &self.coefficients[1..],
            hidden_commitments: &hidden_commitments,
            opening: &opening,
            challenge: draw.challenge,
            iv_pre: bound.committed.iv_pre,
            counter: draw.counter,
        };
        let mut proof = fields.encode();
        // Public: it is the proof.
        declassify(&mut proof[..]);
        proof
    }
}
