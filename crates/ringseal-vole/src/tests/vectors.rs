//! The frozen files of `reference/`.

use std::{collections::HashSet, fs, io::Write};

use base64::{Engine, prelude::BASE64_STANDARD};
use ringseal_scheme::internal::{Parameters, Seed, Verdict};
use serde::{Deserialize, Serialize};

use super::{
    Case, KINDS, backends,
    cheating::{false_witnesses, lawless_proofs},
    forger::Forger,
    ring_of, scheme, statement, stranger,
};
use crate::{params::Kind, verify::Verifying};

const VECTORS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/reference/vectors.jsonl");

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
#[derive(Serialize, Deserialize)]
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

impl Vector {
    fn new(name: &str, case: &Case, proof: &[u8]) -> Self {
        let (members, verdict) = (case.ring.header().members, case.verify(proof));
        let strangers = HashSet::<_>::from_iter((0..members).map(stranger));
        let keys = case.ring.read_keys().unwrap();
        let keys = keys
            .as_chunks()
            .0
            .iter()
            .filter(|&key| !strangers.contains(key));
        let signer = (hex::encode(case.seed.expose()), case.seed.parameter_set());
        Self {
            name: name.into(),
            scheme: case.kind.name().into(),
            members,
            keys: keys.map(hex::encode).collect(),
            signer: verdict.is_ok().then_some(signer),
            verdict: in_words(verdict),
            proof: BASE64_STANDARD.encode(proof),
        }
    }

    fn all() -> Vec<Self> {
        let lines = fs::read_to_string(VECTORS).unwrap();
        lines
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

fn in_words(verdict: Verdict) -> String {
    verdict.map_or_else(|invalid| format!("{invalid:?}"), |tag| tag.to_string())
}

#[test]
fn every_backend_gives_the_frozen_verdicts_and_proofs() {
    let vectors = Vector::all();
    assert!(vectors.len() >= 23);
    for vector in vectors {
        let mut case = Case::new(kind_named(&vector.scheme), 2);
        let keys = vector.keys.iter().map(|key| *seed_of(key, 0).expose());
        case.ring = ring_of(case.kind, &Vec::from_iter(keys), vector.members);
        let proof = BASE64_STANDARD.decode(&vector.proof).unwrap();
        for backend in backends().into_iter().chain([super::public_backend()]) {
            let verifying = Verifying {
                backend,
                kind: case.kind,
                ring: &case.ring,
                batch: &[(&case.statement, &proof)],
            };
            assert_eq!(
                in_words(verifying.run().unwrap()[0]),
                vector.verdict,
                "{}",
                vector.name
            );
        }
        if let Some((seed, parameter_set)) = &vector.signer {
            case.seed = seed_of(seed, *parameter_set);
            for backend in backends() {
                assert!(case.sign_on(backend) == proof, "{}", vector.name);
            }
        }
    }
}

#[test]
#[ignore = "it adds to the frozen vectors those that they lack"]
fn freeze() {
    const COMPACT: [&str; 8] = [
        "a wrong state in segment 2 of the key",
        "a wrong state in segment 0 of the tag",
        "a zero S-box input in segment 4",
        "a zero inverse in segment 1",
        "another scope's tag",
        "a position past the ring's end",
        "a key that differs in half 1",
        "three ones in a selector",
    ];
    const MLDSA: [&str; 2] = ["two parameter sets", "a wrong state in segment 3 of Keccak"];
    let mut vectors = Vec::new();
    let (compact, mldsa) = (Kind::Compact, Kind::MlDsa);
    let signers = [
        (compact, 0, 2),
        (compact, 0, 4097),
        (mldsa, 0, 17),
        (mldsa, 1, 256),
        (mldsa, 2, 300),
    ];
    for (kind, set, members) in signers {
        let seed = Seed::from_bytes(&[members as u8; 32]).in_parameter_set(set);
        let (name, case) = (
            format!("a member of {members}"),
            Case::of_seed(kind, seed, members),
        );
        vectors.push(Vector::new(&name, &case, &case.sign()));
    }
    for (kind, names) in [(compact, &COMPACT[..]), (mldsa, &MLDSA)] {
        let cheats = false_witnesses(kind).into_iter();
        let cheats = cheats.filter(|cheat| names.contains(&&*cheat.name));
        vectors.extend(cheats.map(|c| Vector::new(&c.name, &c.forger.case, &c.forger.prove())));
    }
    let case = Forger::honest(compact).case;
    let lawless = lawless_proofs(compact).into_iter();
    vectors.extend(lawless.map(|(name, proof, _)| Vector::new(name, &case, &proof)));

    let mut file = fs::File::options().append(true).open(VECTORS).unwrap();
    let frozen = Vector::all();
    vectors.retain(|new| frozen.iter().all(|old| old.name != new.name));
    for vector in vectors {
        writeln!(file, "{}", serde_json::to_string(&vector).unwrap()).unwrap();
    }
}
