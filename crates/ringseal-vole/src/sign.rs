//! The signer: find her place, commit to the witness, fold the ring, answer, and check the result.

use ringseal_scheme::{
    Error,
    internal::{Ring, Seed, Statement, Wiped},
};

use crate::{
    backend::Backend,
    block::Block,
    engine::{
        challenge::Choice,
        prove::{Bound, Coins, Committed},
    },
    fold::{self, Fold, Keys},
    key::{self, Bytes, Key},
    params::Kind,
    relation::Membership,
    verify::Verifying,
    witness::{find, witness},
};

#[derive(Clone, Copy)]
pub struct Signing<'a> {
    pub backend: Backend,
    pub kind: Kind,
    pub seed: &'a Seed,
    pub ring: &'a Ring,
    pub statement: &'a Statement,
    pub fresh: &'a [u8; 32],
}

impl Signing<'_> {
    pub fn run(self) -> Result<Vec<u8>, Error> {
        self.ring.check_scheme(self.kind.info())?;
        // Otherwise the owner of a damaged key would fail sooner than the rest, and with another error.
        self.ring.check_memory()?;
        let key = Key::new(self.kind, self.seed);
        let position = find(self.ring, &key.entry)?;
        let tag_cipher = &key::tag_cipher(&self.statement.scope_bytes(&self.ring.header().digest));
        let (witness, tag) = witness(self.kind, self.seed, &key, tag_cipher, position);
        let relation = Membership {
            kind: self.kind,
            tag_cipher,
            tag: &tag,
        };
        let (mu, coins) = self.coins(&witness, &tag);
        #[cfg(test)]
        let witness = ringseal_scheme::internal::testing::struck("witness", witness);
        let bound = Committed::new(self.backend, self.kind.shape(), coins).bind(&mu, witness);
        let polynomial = self.polynomial(&bound, &relation)?;
        let answered = bound.answer(&polynomial);
        let draw = answered.grind().ok_or(Error::Signing("no counter works"))?;
        self.check_tree(&answered.bound, &tag, &Choice::of(draw.challenge))?;
        self.release(&Wiped::concat(&[&tag, &answered.open(draw)]))
    }

    /// `μ`, and the coins. Whatever changes the challenges changes the tree too, even if `fresh` repeats.
    pub fn coins(&self, witness: &[u8], tag: &Bytes) -> ([u8; 32], Coins) {
        let mu = key::mu(self.kind, self.ring.header(), self.statement, tag);
        let coins = key::digest("coins", &[witness, self.fresh, &mu]);
        let [root, iv_pre]: [Block; 2] = bytemuck::cast(coins);
        (mu, Coins { root, iv_pre })
    }

    /// The hash of all constraints, the ring's included, as a polynomial.
    pub fn polynomial(&self, bound: &Bound, relation: &Membership) -> Result<Wiped<Block>, Error> {
        let field = self.backend.field;
        let mut fold = Fold::new(field, self.kind, |index| bound.wires.line(index));
        self.ring.pass(&mut |keys| {
            fold.absorb(&Keys::new(field, keys));
            Ok(())
        })?;
        let root = fold::hashed(field, &bound.key, &fold.root());
        Ok(bound.polynomial(relation, &root))
    }

    /// A fault in a selector of the witness, or in a node of the tree that stays closed, leaves the proof
    /// valid. Beside the undamaged proof from the same fresh bytes, it would open one tree in two ways.
    fn check_tree(&self, bound: &Bound, tag: &Bytes, choice: &Choice) -> Result<(), Error> {
        let (_, coins) = self.coins(&bound.wires.bits, tag);
        match (bound.committed.tree).follows_from(self.backend.prg, coins.root, &choice.hidden) {
            true => Ok(()),
            false => Err(Error::Signing(
                "the tree of seeds does not follow from the witness",
            )),
        }
    }

    /// A proof that a fault has spoilt could give away the seed, so only a valid one leaves.
    pub fn release(&self, proof: &[u8]) -> Result<Vec<u8>, Error> {
        self.ring.check_memory()?;
        let verifying = Verifying {
            backend: self.backend,
            kind: self.kind,
            ring: self.ring,
            batch: &[(self.statement, proof)],
        };
        match verifying.run()?[0] {
            Ok(_) => Ok(proof.to_vec()),
            Err(_) => Err(Error::Signing("the proof failed its own check")),
        }
    }
}
