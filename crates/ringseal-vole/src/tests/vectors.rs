//! The frozen files of `reference/`.

use ringseal_scheme::internal::{Parameters, Seed};
use serde::Deserialize;

use super::{BACKENDS, Case, KINDS, scheme, statement};
use crate::params::Kind;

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

#[test]
fn fixed_coins_give_one_proof_on_every_backend() {
    for kind in KINDS {
        let case = Case::new(kind, 300);
        let proofs = BACKENDS.map(|backend| backend.run(case.signing()).unwrap());
        assert!(proofs.iter().all(|proof| *proof == proofs[0]));
    }
}
