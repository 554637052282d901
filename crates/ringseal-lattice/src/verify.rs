//! The verifier. Its steps are those of "Verifying" in `docs/spec/lattice.md`.

use ringseal_scheme::{
    Error, Invalid,
    internal::{Header, Ring, Statement, Verdict},
};

use crate::{
    algebra::{Poly, Spectrum, squared_norm, transform_all},
    challenge::challenge,
    claims::Relation,
    commitment::{Matrices, distance, use_hint},
    hash::Query,
    key,
    params::{CROSS_SLOT, FIRST_NODE, PROJECTION_BOUND, RESPONSE_BOUND, Shape},
    proof::Proof,
    simd::without_secrets,
    tag::{link_tag, tag_row},
    transcript::{Committed, Folding, Stated},
    tree::{Checks, Folder, Root},
    wiped::Wiped,
};

/// A pass over this many keys in memory costs less than the 100 KB that each waiting proof holds,
/// so only a few proofs then share one.
const CACHED_MEMBERS: usize = 4096;
const FEW_PROOFS: usize = 8;

/// Steps 1 to 5 for all of `batch`, which shares step 3's pass over `ring`.
pub fn verify_batch(ring: &Ring, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
    let in_one_pass = |batch| {
        verify_folding(ring.header(), batch, |folders| {
            key::pass(ring, |keys| {
                folders.iter_mut().for_each(|folder| folder.absorb(keys))
            })
        })
    };
    let is_in_cache = ring.is_in_memory() && ring.header().members <= CACHED_MEMBERS;
    if !is_in_cache || batch.len() <= FEW_PROOFS {
        return in_one_pass(batch);
    }
    let verdicts: Result<Vec<_>, _> = batch.chunks(FEW_PROOFS).map(in_one_pass).collect();
    Ok(verdicts?.concat())
}

/// The same, where `feed` gives the ring to a folder for each proof that gets as far as step 3.
pub fn verify_folding(
    ring: &Header,
    batch: &[(Statement, &[u8])],
    feed: impl FnOnce(&mut [Folder]) -> Result<(), Error>,
) -> Result<Vec<Verdict>, Error> {
    without_secrets(|| verdicts(ring, batch, feed))
}

fn verdicts(
    ring: &Header,
    batch: &[(Statement, &[u8])],
    feed: impl FnOnce(&mut [Folder]) -> Result<(), Error>,
) -> Result<Vec<Verdict>, Error> {
    let decoded = (batch.iter()).map(|(statement, proof)| decode(ring, statement, proof));
    let pending: Vec<_> = answered(decoded, Pending::new).collect();
    let mut folders: Vec<_> = (pending.iter().flatten())
        .map(|pending| Folder::new(&pending.checks))
        .collect();
    feed(&mut folders)?;
    // A tally's proofs all have one scope, so the last `b` is kept.
    let (mut folders, mut last) = (folders.into_iter(), None);
    let evaluated = pending.iter().map(|pending| {
        let pending = pending.as_ref().map_err(|invalid| *invalid)?;
        let folder = folders.next().expect("one for each");
        let scope = &pending.decoded.scope;
        last.take_if(|(last, _)| *last != scope);
        let (_, row) = last.get_or_insert_with(|| (scope, tag_row(scope)));
        Ok((pending, pending.evaluate(row, &folder.finish())?))
    });
    Ok(answered(evaluated, Pending::verdict)
        .map(|verdict| verdict?)
        .collect())
}

/// Takes each proof that is not yet refused through `next`, with the answer to its query.
/// The two longest hashes of a batch run side by side in this way.
fn answered<T, U>(
    asking: impl Iterator<Item = Result<(T, Query), Invalid>>,
    next: impl Fn(T, [u8; 32]) -> U,
) -> impl Iterator<Item = Result<U, Invalid>> {
    let mut askers = Vec::new();
    let queries = asking.filter_map(|asking| {
        let mut query = None;
        askers.push(asking.map(|(asker, own)| {
            query = Some(own);
            asker
        }));
        query
    });
    let mut answers = Query::answer_all(queries).into_iter();
    (askers.into_iter()).map(move |asker| Ok(next(asker?, answers.next().expect("one for each"))))
}

/// Step 1's bound.
pub fn projection_is_short(projected: &[Poly; 2]) -> bool {
    squared_norm(projected) <= PROJECTION_BOUND.pow(2)
}

/// Step 4's bound covers the response and its distance from the masks' commitment, together.
/// The signer calls this too, so it takes constant time.
pub fn response_is_short(response: &[Poly], near: &[Poly], mask_high: &[Poly]) -> bool {
    let distances = Wiped::from_fn(near.len(), |i| distance(&near[i], &mask_high[i]));
    squared_norm(response) + squared_norm(&distances) <= RESPONSE_BOUND.pow(2)
}

struct Decoded {
    shape: Shape,
    scope: Vec<u8>,
    proof: Proof,
}

/// Step 1, and the query that commits to the proof's first messages.
fn decode(
    ring: &Header,
    statement: &Statement,
    bytes: &[u8],
) -> Result<(Box<Decoded>, Query), Invalid> {
    let shape = Shape::of(ring.members);
    let proof = Proof::decode(bytes, shape).ok_or(Invalid::Format)?;
    if !projection_is_short(&proof.projected) {
        return Err(Invalid::Bound);
    }
    let scope = statement.scope_bytes(&ring.digest);
    let stated = Stated::new(ring, &scope, &statement.message, &proof.tag);
    let query = stated.commit_query(&proof.high, &proof.slots);
    Ok((
        Box::new(Decoded {
            shape,
            scope,
            proof,
        }),
        query,
    ))
}

/// A proof that waits for the ring's root.
struct Pending {
    decoded: Box<Decoded>,
    committed: Committed,
    folded: Folding,
    checks: Vec<Checks>,
}

impl Pending {
    /// Step 2, as far as the `Γ`s.
    fn new(decoded: Box<Decoded>, commit_answer: [u8; 32]) -> Self {
        let (shape, proof) = (decoded.shape, &decoded.proof);
        let committed = Committed::new(commit_answer);
        let mut folded = committed.project(&proof.projected);
        let mut checks = Vec::with_capacity(shape.levels);
        checks.push(folded.checks());
        for node in &proof.slots[FIRST_NODE..] {
            folded.commit_to_node(node);
            checks.push(folded.checks());
        }
        Self {
            decoded,
            committed,
            folded,
            checks,
        }
    }

    /// Step 4, and step 5 as far as its hash. `root` comes from a checked pass over the ring, under
    /// [`Pending::checks`].
    fn evaluate(&self, tag_row: &[Spectrum], root: &Root) -> Result<Query, Invalid> {
        let (shape, proof) = (self.decoded.shape, &self.decoded.proof);
        let (matrices, response) = (Matrices::of(shape), transform_all(&proof.response));
        let c = challenge(&proof.challenge_seed);
        let [c, minus_c] = [c, -c].map(|c| c.transform());

        let near = matrices.near(&response, &minus_c, &proof.high);
        let mask_high = Wiped::from_fn(near.len(), |i| use_hint(&near[i], &proof.hint[i]));
        if !response_is_short(&proof.response, &near, &mask_high) {
            return Err(Invalid::Bound);
        }

        let relation = Relation {
            shape,
            tag: &proof.tag,
            projection: &self.committed.projection(shape),
            projected: &proof.projected,
            checks: &self.checks,
            root,
        };
        let summed = self.folded.sum(&proof.sums);
        let sums = relation.sum(tag_row, &self.folded.weights(shape));
        let equation = sums.mixed(&summed.mix(), &proof.sums);

        let masked_slots = matrices.masked_slots(&response, &minus_c, &proof.slots);
        let z = &response[..shape.witness()];
        let v = equation.evaluate(z, &masked_slots, &c) - masked_slots[CROSS_SLOT];
        Ok(summed.challenge_query(&mask_high, &proof.slots[CROSS_SLOT], &v))
    }

    /// The end of step 5.
    fn verdict(&self, seed: [u8; 32]) -> Verdict {
        let Decoded { scope, proof, .. } = &*self.decoded;
        if seed != proof.challenge_seed {
            return Err(Invalid::Challenge);
        }
        Ok(link_tag(scope, &proof.tag))
    }
}
