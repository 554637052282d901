//! The formats under a toy scheme that has dimensions and prepared rings.

use proptest::{prelude::*, test_runner::RngSeed};
use ringseal_scheme::{
    Error as SchemeError, MessageDigest, RingDigest, Scope,
    internal::{ALL_LINK_KINDS, Info, Parameters, Ring, Scheme, Seed, Signer, Statement, Verifier},
};

use crate::internal::*;

struct Toy;

const SCHEMES: Schemes = &[&Toy];
const FORMS: [Form; 2] = [Form::Json, Form::Binary];

impl Scheme for Toy {
    fn info(&self) -> &'static Info {
        &Info {
            name: "toy",
            id: 200,
            max_members: 4,
            max_dimension: Some(3),
            links_by: ALL_LINK_KINDS,
            post_quantum: false,
            foreign_keys: None,
            prepares: true,
            flaw: None,
        }
    }

    fn key_len(&self, parameters: Parameters) -> usize {
        2 * usize::from(parameters.dimension().unwrap())
    }

    fn check_key(&self, parameters: Parameters, key: &[u8]) -> Result<(), SchemeError> {
        let fits = key.len() == self.key_len(parameters);
        fits.then_some(())
            .ok_or(SchemeError::BadKey("wrong length"))
    }

    fn signer(&self, _: Parameters, _: &Seed) -> Result<Box<dyn Signer>, SchemeError> {
        Err(SchemeError::Unsupported("a toy cannot sign"))
    }

    fn proof_len(&self, _: Parameters, _: usize) -> usize {
        0
    }

    fn verifier(&self, _: &Ring) -> Result<std::sync::Arc<dyn Verifier>, SchemeError> {
        Err(SchemeError::Unsupported("a toy cannot verify"))
    }
}

fn key_type(dimension: u8) -> KeyType {
    KeyType::new(&Toy, Some(dimension)).unwrap()
}

fn seed() -> Seed {
    Seed::from_bytes(&std::array::from_fn(|i| 0xa0 + i as u8))
}

fn passphrase(text: &str) -> Passphrase {
    Passphrase::parse(text.as_bytes()).unwrap()
}

fn sealed() -> Sealed {
    Sealed::seal(
        key_type(2),
        &seed(),
        &passphrase("caf\u{e9}"),
        Costs::new(16, 1, 1).unwrap(),
    )
    .unwrap()
}

fn secret_key(secret: Secret) -> Document {
    Document::SecretKey(SecretKey {
        key_type: key_type(2),
        secret,
    })
}

fn samples() -> Vec<Document> {
    let ring = || Ring::from_sorted(&Toy, key_type(2).parameters, b"aaaabbbbcccc".into()).unwrap();
    let names = || vec!["z\"\n".into(), String::new(), "\u{e9}".repeat(127)];
    let scopes = [
        Scope::ring(),
        Scope::key(),
        Scope::message(),
        Scope::from_nonce([9; 32]),
        Scope::text("a \"b\"\0").unwrap(),
    ];
    let signatures = scopes.map(|scope| {
        Document::Signature(Signature {
            scheme: &Toy,
            ring: RingDigest::from_bytes([1; 32]),
            statement: Statement {
                scope,
                message: MessageDigest::of(b"m"),
            },
            proof: vec![7; 10],
        })
    });
    let mut samples = vec![
        Document::PublicKey(PublicKey {
            key_type: key_type(2),
            key: b"abcd".into(),
        }),
        secret_key(Secret::Plain(seed())),
        secret_key(Secret::Sealed(sealed())),
        Document::Ring(NamedRing {
            ring: ring(),
            names: names(),
        }),
        Document::Ring(NamedRing {
            ring: ring().with_prepared(b"prepared".into()),
            names: names(),
        }),
    ];
    samples.extend(signatures);
    samples
}

fn written(document: &Document, form: Form) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(form, &mut bytes).unwrap();
    bytes
}

#[test]
fn every_file_converts_both_ways_without_loss() {
    for sample in samples() {
        for (from, to) in [(Form::Json, Form::Binary), (Form::Binary, Form::Json)] {
            let parsed = Document::parse(&written(&sample, from), SCHEMES).unwrap();
            assert_eq!(written(&parsed, to), written(&sample, to));
        }
    }
}

#[test]
fn a_key_or_ring_of_another_length_is_refused() {
    for sample in samples()
        .iter()
        .filter(|sample| sample.kind() != Kind::Signature)
    {
        let bytes = written(sample, Form::Binary);
        for len in 0..bytes.len() {
            assert!(Document::parse(&bytes[..len], SCHEMES).is_err(), "{len}");
        }
        assert!(Document::parse(&[&bytes[..], &[0]].concat(), SCHEMES).is_err());
    }
}

#[test]
fn a_rings_digest_covers_its_dimension_and_its_size_is_limited() {
    let ring = String::from_utf8(written(&samples()[3], Form::Json)).unwrap();
    let error = |text: String| {
        Document::parse(text.as_bytes(), SCHEMES)
            .err()
            .unwrap()
            .to_string()
    };
    assert!(error(ring.replace("\"dimension\": 2", "\"dimension\": 258")).contains("out of range"));
    assert!(error(ring.replace("\"dimension\": 2", "\"dimension\": 1")).contains("2 bytes"));
    assert!(error(ring.replace('[', "[0, 0,")).contains("5 members, more than the limit of 4"));
}

#[test]
fn every_byte_of_an_encrypted_key_is_authenticated() {
    let bytes = written(&secret_key(Secret::Sealed(sealed())), Form::Binary);
    let opened = |bytes: &[u8]| match Document::parse(bytes, SCHEMES).ok()? {
        Document::SecretKey(SecretKey {
            key_type,
            secret: Secret::Sealed(sealed),
        }) => sealed.open(key_type, &passphrase("cafe\u{301}\r\n")).ok(),
        _ => None,
    };
    assert_eq!(opened(&bytes).unwrap().expose(), seed().expose());
    for index in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[index] ^= 1;
        assert!(opened(&altered).is_none(), "byte {index}");
    }
}

#[test]
fn no_error_repeats_a_seed() {
    let text = String::from_utf8(written(&secret_key(Secret::Plain(seed())), Form::Json)).unwrap();
    let digits = hex::encode(seed().expose());
    let words = [
        "type",
        "secret-key",
        "version",
        "1,",
        "scheme",
        "toy",
        "dimension",
        "2,",
        "seed",
    ];
    let misplaced = words.into_iter().flat_map(|word| {
        let variants = [
            digits.clone(),
            format!("\"{digits}\","),
            format!("x{}", &digits[..16]),
        ];
        variants.map(|digits| text.replacen(word, &digits, 1))
    });
    let broken = (0..text.len() - 1).map(|at| [&text[..at], "\"", &text[at..]].concat());
    for damaged in misplaced.chain(broken) {
        let error = Document::parse(damaged.as_bytes(), SCHEMES)
            .err()
            .unwrap()
            .to_string();
        assert!(
            (0..58).all(|at| !error.contains(&digits[at..at + 6])),
            "{error}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_survives_a_round_trip(
        sample in 0..10usize,
        form in 0..2usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..3),
    ) {
        let mut bytes = written(&samples()[sample], FORMS[form]);
        for (index, byte) in edits {
            *index.get_mut(&mut bytes) = byte;
        }
        if let Ok(parsed) = Document::parse(&bytes, SCHEMES) {
            let again = Document::parse(&written(&parsed, Form::Json), SCHEMES).unwrap();
            prop_assert_eq!(written(&again, Form::Binary), written(&parsed, Form::Binary));
        }
    }
}
