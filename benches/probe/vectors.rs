//! The schemes' frozen verdicts and proofs, through the seam that the library uses.

use base64::{Engine, prelude::BASE64_STANDARD};
use ringseal_lattice::internal::Lattice;
use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{NO_PROGRESS, Parameters, Ring, Scheme, Seed, Signer, Statement, Verdict},
};
use serde_json::Value;

use crate::{ring_of, scheme_named, verify};

const LATTICE: &str = include_str!("../../crates/ringseal-lattice/reference/vectors.json");
const FIXED_PROOFS: &str =
    include_str!("../../crates/ringseal-lattice/reference/fixed-proofs.blake3");
const VOLE: &str = include_str!("../../crates/ringseal-vole/reference/vectors.jsonl");

/// Under emulation, the keys of larger `lattice` rings take too long to derive. Their further levels
/// run the same kernels.
const MOST_MEMBERS: usize = 129;

/// Panics unless all hold.
pub fn check() {
    let keys = (0..MOST_MEMBERS).map(|number| lattice_signer(number).public_key());
    let keys = Vec::from_iter(keys);
    let (lattice, vole) = (lattice_verdicts(&keys), vole_verdicts_and_proofs());
    lattice_proofs(&keys);
    assert!(lattice > 0 && vole > 0);
    println!("{lattice} vectors of lattice hold, and {vole} of compact and mldsa");
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn number(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

fn from_base64(value: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(text(value)).unwrap()
}

fn from_hex(value: &Value) -> Vec<u8> {
    hex::decode(text(value)).unwrap()
}

fn statement(scope: Option<&str>, message: &str) -> Statement {
    Statement {
        scope: scope.map_or(Scope::key(), |text| Scope::text(text).unwrap()),
        message: MessageDigest::of(message.as_bytes()),
    }
}

fn sign_with_zeros(signer: &dyn Signer, ring: &Ring, statement: &Statement) -> Vec<u8> {
    (signer.sign_with(ring, statement, &[0; 32], NO_PROGRESS)).unwrap()
}

fn in_words(verdict: Verdict) -> String {
    let words = verdict.map_or_else(|invalid| format!("{invalid:?}"), |tag| tag.to_string());
    words.to_lowercase()
}

fn lattice_signer(number: usize) -> Box<dyn Signer> {
    let mut seed = [0; 32];
    seed[..8].copy_from_slice(&(number as u64).to_le_bytes());
    (Lattice.signer(Parameters::default(), &Seed::from_bytes(&seed))).unwrap()
}

fn lattice_verdicts(keys: &[Vec<u8>]) -> usize {
    let vectors: Value = serde_json::from_str(LATTICE).unwrap();
    let cases = vectors["cases"].as_array().unwrap().iter();
    let cases = Vec::from_iter(cases.filter(|case| number(&case["seeds"]) <= keys.len()));
    for case in &cases {
        let mut members = keys[..number(&case["seeds"])].to_vec();
        members.extend(
            case.get("extra_key")
                .filter(|key| key.is_string())
                .map(from_base64),
        );
        let scope = text(&case["scope"]).strip_prefix("scope:");
        let proof = from_base64(&case["proof"]);
        let batch = [(statement(scope, text(&case["message"])), &proof[..])];
        let expected = case["link_tag"].as_str().or(case["refused_for"].as_str());
        let verdict = verify(&ring_of(&Lattice, &members), &batch)[0];
        assert_eq!(in_words(verdict), expected.unwrap(), "{}", case["name"]);
    }
    cases.len()
}

/// As the crate's test `fixed_coins_give_the_same_proofs_on_every_path`.
fn lattice_proofs(keys: &[Vec<u8>]) {
    let (ring, statement) = (
        ring_of(&Lattice, &keys[..129]),
        statement(None, "vote: yes\n"),
    );
    let sign = |number| sign_with_zeros(&*lattice_signer(number), &ring, &statement);
    let proofs = Vec::from_iter((0..8).flat_map(sign));
    assert_eq!(MessageDigest::of(&proofs).to_string(), FIXED_PROOFS.trim());
}

fn vole_verdicts_and_proofs() -> usize {
    let statement = statement(Some("board-2027"), "yes");
    for line in VOLE.lines() {
        let vector: Value = serde_json::from_str(line).unwrap();
        let (name, proof) = (&vector["name"], from_base64(&vector["proof"]));
        let scheme = scheme_named(text(&vector["scheme"])).unwrap();
        let owned = vector["keys"].as_array().unwrap().iter().map(from_hex);
        let strangers = (0u32..).map(|at| blake3::hash(&at.to_le_bytes()).as_bytes().to_vec());
        let keys = Vec::from_iter(owned.chain(strangers).take(number(&vector["members"])));
        let ring = ring_of(scheme, &keys);

        let verdict = verify(&ring, &[(statement.clone(), &proof)])[0];
        let expected = text(&vector["verdict"]).to_lowercase();
        assert_eq!(in_words(verdict), expected, "{name}");
        if let Some([seed, set]) = vector["signer"].as_array().map(Vec::as_slice) {
            let seed = Seed::from_bytes(&from_hex(seed).try_into().unwrap());
            let seed = seed.in_parameter_set(number(set) as u8);
            let signer = scheme.signer(Parameters::default(), &seed).unwrap();
            assert!(
                sign_with_zeros(&*signer, &ring, &statement) == proof,
                "{name}"
            );
        }
    }
    VOLE.lines().count()
}
