//! The verifier: open each proof, fold the ring under all their selectors at once, and finish each.

use ringseal_scheme::{
    Error, Invalid,
    internal::{Header, Ring, Statement, Verdict, link_tag},
};

use crate::{
    backend::{Task, Vector},
    block::Block,
    engine::{verify::Opened, wires::evaluate},
    fold::{self, Fold, Keys},
    key::{self, Bytes},
    params::Kind,
    relation::Membership,
};

pub struct Verifying<'a> {
    pub kind: Kind,
    pub ring: &'a Ring,
    pub batch: &'a [(Statement, &'a [u8])],
}

impl Task for Verifying<'_> {
    type Output = Result<Vec<Verdict>, Error>;

    fn run<V: Vector>(self) -> Self::Output {
        let (kind, header) = (self.kind, self.ring.header());
        let mut batch: Vec<_> = (self.batch.iter())
            .map(|(statement, proof)| Pending::new::<V>(kind, header, statement, proof))
            .collect();
        self.ring.pass(&mut |block| {
            let keys = Keys::new::<V>(block);
            for pending in batch.iter_mut().flatten() {
                pending.fold.absorb::<V>(&keys);
            }
            Ok(())
        })?;
        Ok(batch.into_iter().map(|one| one?.finish::<V>()).collect())
    }
}

/// A proof that waits for the ring's root.
struct Pending<'p> {
    tag: &'p Bytes,
    opened: Opened<'p>,
    /// ZKHash of the constraints, without the root.
    value: Block,
    fold: Fold<1>,
}

impl<'p> Pending<'p> {
    fn new<V: Vector>(
        kind: Kind,
        ring: &Header,
        statement: &Statement,
        proof: &'p [u8],
    ) -> Result<Self, Invalid> {
        let (tag, rest) = proof.split_first_chunk().ok_or(Invalid::Format)?;
        let mu = key::mu(kind, ring, statement, tag);
        let (opened, wires) = Opened::new::<V>(kind.shape(), &mu, rest)?;
        let relation = Membership {
            kind,
            tag_cipher: &key::tag_cipher(&statement.scope_bytes(&ring.digest)),
            tag,
        };
        Ok(Self {
            tag,
            value: evaluate(&relation, &opened.key, &wires).lane(0),
            opened,
            fold: Fold::new::<V>(kind, |index| [wires[index].lane(0)]),
        })
    }

    fn finish<V: Vector>(self) -> Verdict {
        let root = fold::hashed::<V>(&self.opened.key, self.fold.root::<V>()[0]);
        self.opened.finish::<V>(self.value + root)?;
        Ok(link_tag(*self.tag))
    }
}
