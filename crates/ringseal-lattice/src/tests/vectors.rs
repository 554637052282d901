//! Everything in `reference/vectors.json`.

use base64::prelude::*;
use ringseal_scheme::{
    Invalid, MessageDigest, Scope,
    internal::{Parameters, Ring, Statement},
};
use serde::Deserialize;
use sha3::{Digest, Sha3_256};

use super::verify;
use crate::{
    SecretKey,
    algebra::field,
    challenge::{COSINES, challenge},
    internal::Lattice,
    key,
    params::Shape,
    proof::Proof,
    testing,
};

/// Unknown fields are refused, so that nothing added to the file goes unchecked.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Vectors {
    keys: Vec<Key>,
    cosines_sha3_256: String,
    challenges: Vec<Challenge>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Key {
    seed: String,
    public_key: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Challenge {
    seed: String,
    coefficients: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    name: String,
    seeds: usize,
    extra_key: Option<String>,
    ring_digest: String,
    scope: String,
    message: String,
    valid: bool,
    link_tag: Option<String>,
    refused_for: Option<String>,
    proof: String,
}

fn vectors() -> Vectors {
    serde_json::from_str(include_str!("../../reference/vectors.json")).unwrap()
}

fn seed(text: &str) -> [u8; 32] {
    hex::decode(text).unwrap().try_into().unwrap()
}

fn bytes(text: &str) -> Vec<u8> {
    BASE64_STANDARD.decode(text).unwrap()
}

#[test]
fn keys() {
    let keys = vectors().keys;
    assert_eq!(keys.len(), 3);
    for key in keys {
        let public = SecretKey::from_seed(&seed(&key.seed)).public_key();
        assert_eq!(public.as_bytes(), bytes(&key.public_key));
    }
}

#[test]
fn cosines() {
    let table = COSINES.as_flattened().iter().flat_map(|x| x.to_le_bytes());
    let hash = Sha3_256::digest(table.collect::<Vec<_>>());
    assert_eq!(hex::encode(hash), vectors().cosines_sha3_256);
}

#[test]
fn challenges() {
    let challenges = vectors().challenges;
    assert_eq!(challenges.len(), 3);
    for expected in challenges {
        let c = challenge(&seed(&expected.seed));
        let coefficients = c.0.map(|x| field::centre(x).to_string());
        assert_eq!(coefficients.join(" "), expected.coefficients);
    }
}

#[test]
fn cases() {
    let cases = vectors().cases;
    let largest = cases.iter().map(|case| case.seeds).max().unwrap();
    // Too many to remember for the other tests, which would also have to wait for them.
    let derive = |number| {
        key::public_key(&key::secret(&testing::seed(number)))
            .to_bytes()
            .to_vec()
    };
    let keys: Vec<_> = (0..largest).map(derive).collect();
    for case in cases {
        let extra = case.extra_key.as_deref().map(bytes);
        let members = keys[..case.seeds].iter().chain(&extra).map(Vec::as_slice);
        let ring = Ring::from_keys(&Lattice, Parameters::default(), members).unwrap();
        assert_eq!(ring.header().digest.to_string(), case.ring_digest);

        let statement = Statement {
            scope: (case.scope.strip_prefix("scope:"))
                .map_or(Scope::key(), |text| Scope::text(text).unwrap()),
            message: MessageDigest::of(case.message.as_bytes()),
        };
        let scope = statement.scope_bytes(&ring.header().digest);
        assert_eq!(scope, case.scope.as_bytes());

        let expected = case
            .link_tag
            .ok_or_else(|| match case.refused_for.as_deref() {
                Some("format") => Invalid::Format,
                Some("bound") => Invalid::Bound,
                Some("challenge") => Invalid::Challenge,
                other => panic!("unknown refusal {other:?}"),
            });
        let proof = bytes(&case.proof);
        let verdict = verify(&ring, &statement, &proof).map(|tag| tag.to_string());
        assert_eq!(verdict, expected, "{}", case.name);
        assert_eq!(verdict.is_ok(), case.valid, "{}", case.name);

        let shape = Shape::of(ring.header().members);
        let encoded = Proof::decode(&proof, shape).and_then(|decoded| decoded.encode(shape));
        let well_formed = (expected != Err(Invalid::Format)).then_some(proof);
        assert!(encoded == well_formed.map(Into::into), "{}", case.name);
    }
}
