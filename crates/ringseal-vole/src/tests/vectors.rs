//! The frozen files of `reference/`.

use base64::{Engine, prelude::BASE64_STANDARD};
use ringseal_scheme::internal::{Parameters, Seed, Verdict};
use serde::Deserialize;

use super::{Case, KINDS, backends, ring_of, scheme, statement};
use crate::{params::Kind, verify::Verifying};

fn kind_named(name: &str) -> Kind {
    KINDS.into_iter().find(|kind| kind.name() == name).unwrap()
}

fn seed_of(hex: &str, parameter_set: u8) -> Seed {
    Seed::from_bytes(&hex::decode(hex).unwrap().try_into().unwrap()).in_parameter_set(parameter_set)
}

#[test]
fn keys_and_tags_are_the_frozen_ones() {
    #[derive(Deserialize)]
    struct Frozen {
        scheme: String,
        parameter_set: u8,
        seed: String,
        key: String,
        scope: String,
        link_tag: String,
    }
    let all: Vec<Frozen> = serde_json::from_str(include_str!("../../reference/keys.json")).unwrap();
    assert_eq!(all.len(), 12);
    for frozen in all {
        let seed = seed_of(&frozen.seed, frozen.parameter_set);
        let mut case = Case::of_seed(kind_named(&frozen.scheme), seed, 2);
        case.statement = statement(&frozen.scope, "");
        let signer = scheme(case.kind).signer(Parameters::default(), &case.seed);
        let signer = signer.unwrap();
        assert_eq!(hex::encode(signer.public_key()), frozen.key);
        let tag = signer.link_tag(case.ring.header(), &case.statement);
        assert_eq!(tag.to_string(), frozen.link_tag);
        assert_eq!(case.verify(&case.sign()), Ok(tag));
    }
}

/// A proof of the message `yes` in the scope `board-2027`.
#[derive(Deserialize)]
struct Vector {
    name: String,
    scheme: String,
    /// The ring is `keys`, filled up with the BLAKE3 hashes of 0, 1, 2 … as four bytes.
    members: usize,
    keys: Vec<String>,
    /// For a valid proof: the seed and parameter set that make it when the fresh bytes are zeros.
    signer: Option<(String, u8)>,
    /// A link tag, `Format` or `Challenge`.
    verdict: String,
    proof: String,
}

fn in_words(verdict: Verdict) -> String {
    verdict.map_or_else(|invalid| format!("{invalid:?}"), |tag| tag.to_string())
}

fn vectors() -> impl Iterator<Item = (Vector, Case, Vec<u8>)> {
    let lines = include_str!("../../reference/vectors.jsonl").lines();
    assert!(lines.clone().count() >= 23);
    lines.map(|line| {
        let vector: Vector = serde_json::from_str(line).unwrap();
        let mut case = Case::new(kind_named(&vector.scheme), 2);
        let keys = vector.keys.iter().map(|key| *seed_of(key, 0).expose());
        case.ring = ring_of(case.kind, &Vec::from_iter(keys), vector.members);
        let proof = BASE64_STANDARD.decode(&vector.proof).unwrap();
        (vector, case, proof)
    })
}

#[test]
fn every_backend_gives_the_frozen_verdicts() {
    for (vector, case, proof) in vectors() {
        for backend in backends().into_iter().chain([super::public_backend()]) {
            let verifying = Verifying {
                backend,
                kind: case.kind,
                ring: &case.ring,
                batch: &[(&case.statement, &proof)],
            };
            let verdict = in_words(verifying.run().unwrap()[0]);
            assert_eq!(verdict, vector.verdict, "{}", vector.name);
        }
    }
}

#[test]
fn every_backend_gives_the_frozen_proofs() {
    for (vector, mut case, proof) in vectors() {
        if let Some((seed, parameter_set)) = &vector.signer {
            case.seed = seed_of(seed, *parameter_set);
            for backend in backends() {
                assert!(case.sign_on(backend) == proof, "{}", vector.name);
            }
        }
    }
}
