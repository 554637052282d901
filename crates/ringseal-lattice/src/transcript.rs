//! All Fiat–Shamir hashing. Each round is a type, so neither side can skip or reorder one.
//! The steps named here are the signer's, and the verifier repeats them all in its step 2.

use ringseal_scheme::{
    MessageDigest,
    internal::{Header, declassify},
};

use crate::{
    algebra::Poly,
    expand::{fill_uniform, uniform_row},
    hash::{Query, Unfinished, digest},
    params::{CHECKS, CROSS_SLOT, KEY_BYTES, Shape},
    projection::Projection,
    tree::Checks,
    wiped::Wiped,
};

type State = [u8; 32];

fn words(polys: &[Poly]) -> Wiped<u8> {
    let mut bytes = Wiped::zeroed(polys.len() * KEY_BYTES);
    for (chunk, poly) in bytes.as_chunks_mut().0.iter_mut().zip(polys) {
        *chunk = poly.to_bytes();
    }
    bytes
}

/// Binds the ring, the scope, the message and the tag.
pub struct Stated(State);

impl Stated {
    pub fn new(ring: &Header, scope: &[u8], message: &MessageDigest, tag: &Poly) -> Self {
        let parts: [&[u8]; 5] = [
            &(ring.members as u32).to_le_bytes(),
            ring.digest.as_bytes(),
            scope,
            message.as_bytes(),
            &tag.to_bytes(),
        ];
        Self(digest("statement", &parts))
    }

    pub fn as_bytes(&self) -> &State {
        &self.0
    }

    /// Step 1: takes the high bits of `t_A`.
    pub fn commit(&self, high: &[Poly]) -> Sealing {
        Sealing(Unfinished::new("commit", &[&self.0, &words(high)]))
    }

    /// [`Stated::commit`] and [`Sealing::seal`] at once, for a verifier.
    pub fn commit_query(&self, high: &[Poly], slots: &[Poly]) -> Query {
        Query::new(
            "commit",
            &[&self.0, &words(high), &words(&slots[..CROSS_SLOT])],
        )
    }
}

/// The part of step 2's hash that all tries share.
pub struct Sealing(Unfinished);

impl Sealing {
    /// For the signer's coins.
    pub fn to_bytes(&self) -> State {
        self.0.clone().output()
    }

    /// Step 2: takes the slots before the cross term, the projection's mask and the blinders.
    pub fn seal(&self, slots: &[Poly]) -> Committed {
        Committed(self.0.clone().with(&words(&slots[..CROSS_SLOT])).output())
    }
}

#[derive(PartialEq)]
pub struct Committed(State);

impl Committed {
    /// From the answer to [`Stated::commit_query`].
    pub fn new(answer: State) -> Self {
        Self(answer)
    }

    /// Step 2: `R`.
    pub fn projection(&self, shape: Shape) -> Projection {
        Projection::new(&self.0, shape)
    }

    /// Step 2: takes `projected`.
    pub fn project(&self, projected: &[Poly; 2]) -> Folding {
        Folding(digest("projected", &[&self.0, &words(projected)]))
    }
}

pub struct Folding(State);

impl Folding {
    /// Step 3: the `Γ` of the level that is folded next.
    pub fn checks(&self) -> Checks {
        Checks::new(&uniform_row("fold", &self.0, 0, CHECKS))
    }

    /// Step 3: `ρ`, with which the signer checks her fold. No verifier draws it.
    pub fn own_weights(&self) -> [u32; CHECKS] {
        let mut weights = [[0; CHECKS]];
        fill_uniform("own check", &self.0, |way| (0, way), &mut weights);
        weights[0]
    }

    /// Step 3: takes a path node's commitment.
    pub fn commit_to_node(&mut self, slot: &Poly) {
        self.0 = digest("node", &[&self.0, &slot.to_bytes()]);
    }

    /// Step 4: the four weight vectors.
    pub fn weights(&self, shape: Shape) -> [Vec<u32>; CHECKS] {
        let mut weights = [(); CHECKS].map(|()| vec![0; shape.claims()]);
        fill_uniform("weights", &self.0, |t| (t, 0), &mut weights);
        weights
    }

    /// Step 4: takes `h`.
    pub fn sum(&self, sums: &[Poly; 2]) -> Summed {
        Summed(digest("sums", &[&self.0, &words(sums)]))
    }
}

pub struct Summed(State);

impl Summed {
    pub fn as_bytes(&self) -> &State {
        &self.0
    }

    /// Step 5: `μ`.
    pub fn mix(&self) -> [Poly; 2] {
        let row = uniform_row("mix", &self.0, 0, 2);
        [row[0], row[1]]
    }

    /// Step 5: the query whose answer is the seed of `c`.
    pub fn challenge_query(&self, mask_high: &[Poly], cross_slot: &Poly, v: &Poly) -> Query {
        let (cross_slot, v) = (cross_slot.to_bytes(), v.to_bytes());
        Query::new("challenge", &[&self.0, &words(mask_high), &cross_slot, &v])
    }

    /// Step 5: that answer, for the signer.
    pub fn challenge_seed(&self, mask_high: &[Poly], cross_slot: &Poly, v: &Poly) -> State {
        let mut seed = self.challenge_query(mask_high, cross_slot, v).answer();
        // Public: it is sent if the try is accepted, and if not it is a hash of unused masks.
        declassify(&mut seed);
        seed
    }
}
