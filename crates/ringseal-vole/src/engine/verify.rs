//! The verifier: rebuild the VOLE, run the relation on it, and derive the last challenge again.

use std::array;

use ringseal_scheme::{Invalid, internal::Wiped};

use super::{
    DELTA_BITS, DEPTH, Shape,
    bundle::Bundle,
    challenge::{self, Choice, Grinder},
    fields::Fields,
    hash,
    tree::Tree,
    universal::{VoleHash, ZkKey},
    vole::Vole,
    wires::Wires,
};
use crate::{
    backend::Backend,
    block::{Block, bit, xor_into},
};

/// A proof that waits for the value of its constraints.
pub struct Opened<'p> {
    pub backend: Backend,
    shape: Shape,
    fields: Fields<'p>,
    delta: Block,
    /// `q*`: the value at `Δ` of the polynomial's mask.
    mask: Block,
    pub key: ZkKey,
}

impl<'p> Opened<'p> {
    /// Also gives the wires of the committed bits, at `Y = 1/Δ`.
    pub fn new(
        backend: Backend,
        shape: Shape,
        mu: &[u8; 32],
        proof: &'p [u8],
    ) -> Result<(Self, Bundle), Invalid> {
        let fields = Fields::decode(shape, proof).ok_or(Invalid::Format)?;
        let choice = Choice::checked(shape, fields.challenge).ok_or(Invalid::Format)?;
        let mut unused = fields.opening.iter().skip(choice.opened.len());
        if unused.any(|&seed| seed != Block::ZERO) {
            return Err(Invalid::Format);
        }

        // VOLEReconstruct. The seeds of the hidden leaves are wrong, and cancel.
        // Copies of the proof are wiped, for the sake of a signer who checks one and holds it back.
        let opened = &choice.opened;
        let known = Wiped::from_fn(opened.len(), |i| (opened[i], fields.opening[i]));
        let tree = Tree::grow(backend.prg, hash::iv(fields.iv_pre), &known);
        let given = Some((&choice.hidden, fields.hidden_commitments));
        let (Vole { mut u, v: mut q }, commitment) = Vole::of(backend, &tree, shape, given);
        for (index, correction) in fields.corrections.chunks(shape.column_bytes()).enumerate() {
            xor_into(u.get_mut(index + 1), correction);
        }
        let ones = (0..DELTA_BITS).filter(|&column| bit(&choice.delta.0, column) == 1);
        for column in ones.clone() {
            xor_into(q.get_mut(column), u.get(column / DEPTH));
        }

        // These equal the hashes of the prover's `v` only if all instances share one `u`.
        let first = challenge::first(mu, &commitment, fields.corrections, tree.iv);
        let hash = VoleHash::new(backend.field, shape, &first);
        let mut v_hashes = array::from_fn(|column| hash.of(q.get(column)));
        ones.for_each(|column| xor_into(&mut v_hashes[column], fields.u_hash));

        let (field, delta) = (backend.field, choice.delta);
        let wires = Wires {
            bits: Wiped::concat(&[fields.masked_witness]),
            rows: q.rows(),
        };
        let opened = Self {
            backend,
            shape,
            fields,
            delta,
            mask: field.horner(&Vec::from_iter(wires.masks(shape)), delta),
            key: challenge::second(&first, fields.u_hash, &v_hashes, fields.masked_witness),
        };
        Ok((opened, wires.at(field, field.inverses(&[delta])[0])))
    }

    /// `value` is ZKHash of the constraints on the wires.
    pub fn finish(&self, value: Block) -> Result<(), Invalid> {
        // ã_0 is the one constant that makes the prover's polynomial right at Δ.
        let mut coefficients = Wiped::concat(&[&[self.mask], self.fields.coefficients, &[value]]);
        let Backend { level, field, .. } = self.backend;
        coefficients[0] = field.horner(&coefficients, self.delta);
        let grinder = Grinder::new(level, &self.key, &coefficients[..self.shape.degree]);
        let draw = grinder.draws(self.fields.counter).next();
        let draw = draw.expect("every counter has a draw");
        if draw.challenge != self.fields.challenge {
            return Err(Invalid::Challenge);
        }
        if !draw.has_extra_zeros(self.shape) {
            return Err(Invalid::Challenge);
        }
        Ok(())
    }
}
