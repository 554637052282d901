//! The verifier: open each proof, fold the ring under all their selectors at once, and finish each.

use ringseal_scheme::{
    Error, Invalid,
    internal::{Header, Ring, Statement, Verdict, link_tag},
};

use crate::{
    backend::Backend,
    block::Block,
    engine::{universal::evaluate, verify::Opened},
    fold::{self, Fold, Keys},
    key::{self, Bytes},
    params::Kind,
    relation::Membership,
};

pub struct Verifying<'a> {
    pub backend: Backend,
    pub kind: Kind,
    pub ring: &'a Ring,
    pub batch: &'a [(&'a Statement, &'a [u8])],
}

impl Verifying<'_> {
    pub fn run(self) -> Result<Vec<Verdict>, Error> {
        let (backend, kind, header) = (self.backend, self.kind, self.ring.header());
        let mut batch: Vec<_> = (self.batch.iter())
            .map(|(statement, proof)| Pending::new(backend, kind, header, statement, proof))
            .collect();
        self.ring.pass(&mut |block| {
            let keys = Keys::new(backend.field, block);
            for pending in batch.iter_mut().flatten() {
                pending.fold.absorb(&keys);
            }
            Ok(())
        })?;
        Ok(batch.into_iter().map(|one| one?.finish()).collect())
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
    fn new(
        backend: Backend,
        kind: Kind,
        ring: &Header,
        statement: &Statement,
        proof: &'p [u8],
    ) -> Result<Self, Invalid> {
        let (tag, rest) = proof.split_first_chunk().ok_or(Invalid::Format)?;
        let mu = key::mu(kind, ring, statement, tag);
        let (opened, wires) = Opened::new(backend, kind.shape(), &mu, rest)?;
        let relation = Membership {
            kind,
            tag_cipher: &key::tag_cipher(&statement.scope_bytes(&ring.digest)),
            tag,
        };
        Ok(Self {
            tag,
            value: evaluate(&relation, &opened.key, &wires).at(0)[0],
            opened,
            fold: Fold::new(backend.field, kind, |index| [wires.at(0)[index]]),
        })
    }

    fn finish(self) -> Verdict {
        let Opened { backend, key, .. } = &self.opened;
        let root = fold::hashed(backend.field, key, &self.fold.root())[0];
        self.opened.finish(self.value + root)?;
        Ok(link_tag(*self.tag))
    }
}
