//! What an election's files say of themselves, for `ringseal inspect`.

use ringseal_core::{Form, Source, extend::MAGIC};
use serde_json::{Value, json};

use crate::{
    BallotBox, Complaint, Election, ElectionPart, Release, SignedBallot, StoredTrusteeKey, Trustee,
    error::{Result, usage},
    kinds,
};

/// The form of a file for which [`Source::other_kind`] gives a kind, and its facts by name. The
/// first is its `type`. None is a secret, and no proof or signature is verified.
pub fn facts(source: Source) -> Result<(Vec<(&'static str, Value)>, Form)> {
    kinds::define();
    let kind = source
        .other_kind()
        .ok_or(usage("this is none of an election's files"))?;
    let form = match kind {
        kinds::PART => Form::Json,
        _ if source.start().starts_with(&MAGIC) => Form::Binary,
        _ => Form::Armor,
    };
    let mut facts = match kind {
        kinds::ELECTION => Election::read(source).map(|election| {
            vec![
                ("election", json!(election.digest())),
                ("title", json!(election.title())),
                ("scheme", json!(election.key_type().scheme().name())),
                ("voters", json!(election.voters())),
                ("rings", json!(election.rings().len())),
                ("questions", json!(election.questions().len())),
                ("sealed", json!(election.threshold().is_some())),
                ("trustees", json!(election.trustees().len())),
                ("threshold", json!(election.threshold())),
                ("shuffled", json!(election.is_shuffled())),
                ("closes", json!(election.closes())),
            ]
        }),
        kinds::BALLOT => SignedBallot::read(source).map(|ballot| {
            vec![
                ("election", json!(ballot.election)),
                ("ring", json!(ballot.ring as u64 + 1)),
                ("revision", json!(ballot.revision)),
                ("made", json!(ballot.made())),
                ("receipt", json!(ballot.receipt())),
                ("link_tag", json!(ballot.tag)),
                ("proof_bytes", json!(ballot.proof.len())),
            ]
        }),
        kinds::BALLOT_BOX => BallotBox::read(source).map(|closed| {
            vec![
                ("election", json!(closed.election())),
                ("box", json!(closed.digest())),
                ("ballots", json!(closed.ballots())),
                ("steps", json!(closed.history().len() - 1)),
            ]
        }),
        kinds::TRUSTEE_PUBLIC_KEY => Trustee::read(source).map(|trustee| {
            vec![
                ("name", json!(trustee.name())),
                ("title", json!(trustee.title())),
                ("closes", json!(trustee.closes())),
                ("fingerprint", json!(trustee.fingerprint())),
            ]
        }),
        kinds::TRUSTEE_SECRET_KEY => StoredTrusteeKey::read(source).map(|key| {
            vec![
                ("name", json!(key.name())),
                ("title", json!(key.title())),
                ("closes", json!(key.closes())),
                ("encrypted", json!(key.is_encrypted())),
                ("last_box", json!(key.boxes().last())),
                ("released_box", json!(key.released_box())),
            ]
        }),
        kinds::RELEASE => Release::read(source).map(|release| {
            vec![
                ("election", json!(release.election())),
                ("box", json!(release.ballot_box())),
                ("trustee", json!(release.trustee())),
            ]
        }),
        kinds::COMPLAINT => Complaint::read(source).map(|complaint| {
            vec![
                ("election", json!(complaint.election)),
                ("ring", json!(complaint.ring as u64 + 1)),
                ("layer", json!(complaint.layer)),
            ]
        }),
        _ => ElectionPart::read(source).map(|ElectionPart(part)| {
            vec![
                ("election", json!(part.job.election)),
                ("shard", json!(part.shard)),
                ("shards", json!(part.job.shards)),
                ("ballots", json!(part.valid.len() + part.left_out.len())),
            ]
        }),
    }?;
    facts.insert(0, ("type", kind.name().into()));
    Ok((facts, form))
}
