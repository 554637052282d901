//! Every kind of file in every form, whole and damaged.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use ringseal_core::{
    Document, Error, Form, KeyType, Kind, Passphrase, Ring, Scope, SecretKey, SignOptions, Source,
    StoredKey,
};

fn key(dimension: u8, first: u8) -> SecretKey {
    let key_type = KeyType::new("clsag".parse().unwrap(), Some(dimension)).unwrap();
    SecretKey::from_seed(key_type, &std::array::from_fn(|i| first + i as u8))
}

/// `key(2, 0xa0)` under the passphrase "café", at costs that take no time: 16 KiB, a pass and a lane.
fn sealed() -> StoredKey {
    let file = "8952534c0d0a1a0a03010202100000000100000001000000000102030405060708090a0b0c0d\
                0e0f101112131415161718191a1b1c1d1e1f2021222324252627d9fee976f60fd96f58881e8a\
                3d6e959d8186af05c4ee0bc4d36c720127799ef9812253f29f18f0a92bc662295f7c85db";
    StoredKey::from_bytes(&hex::decode(file).unwrap()).unwrap()
}

fn ring() -> Ring {
    let names = ["z\"\n".into(), String::new(), "\u{e9}".repeat(127)];
    Ring::new(
        names
            .iter()
            .zip([0xa0, 1, 2].map(|first| key(2, first).public_key().unwrap())),
    )
    .unwrap()
}

static SAMPLES: LazyLock<Vec<Document>> = LazyLock::new(|| {
    let (key, ring) = (key(2, 0xa0), ring());
    let scopes = [
        Scope::ring(),
        Scope::key(),
        Scope::message(),
        Scope::from_nonce([9; 32]),
        Scope::text("a \"b\"\0").unwrap(),
    ];
    let attached = key
        .sign_attached(&ring, b"a\r\n\xff", &scopes[4], SignOptions::default())
        .unwrap();
    let pairing = [1, 2].map(|seed| {
        SecretKey::from_seed(
            "dualdory".parse::<ringseal_core::Scheme>().unwrap(),
            &[seed; 32],
        )
    });
    let prepared = Ring::new(pairing.map(|key| ("", key.public_key().unwrap())))
        .unwrap()
        .prepare(&|_, _| ())
        .unwrap();
    let mut samples = vec![
        Document::PublicKey(key.public_key().unwrap()),
        Document::SecretKey(key.store(None).unwrap()),
        Document::SecretKey(sealed()),
        Document::Ring(ring.clone()),
        Document::Ring(prepared),
        Document::Claim(key.claim(&ring, &attached, "\"mine\"\n").unwrap()),
        Document::Signature(attached),
    ];
    samples.extend(scopes.map(|scope| Document::Signature(key.sign(&ring, b"m", &scope).unwrap())));
    samples
});

fn written(document: &Document, form: Form) -> Vec<u8> {
    let mut bytes = Vec::new();
    document.write(form, &mut bytes).unwrap();
    bytes
}

fn parse(bytes: &[u8]) -> Result<Document, Error> {
    Ok(Document::read(Source::bytes(bytes)?)?.0)
}

#[test]
fn every_file_converts_between_all_forms_without_loss() {
    for (sample, from) in SAMPLES
        .iter()
        .flat_map(|sample| Form::ALL.iter().map(move |form| (sample, *form)))
    {
        let (parsed, form) =
            Document::read(Source::reader(&written(sample, from)[..]).unwrap()).unwrap();
        assert_eq!(form, from);
        for to in Form::ALL {
            assert_eq!(written(&parsed, *to), written(sample, *to));
        }
    }
}

#[test]
fn a_key_or_ring_of_another_length_is_refused() {
    let is_fixed = |sample: &&Document| {
        matches!(
            sample.kind(),
            Kind::PublicKey | Kind::SecretKey | Kind::Ring
        )
    };
    for sample in SAMPLES.iter().filter(is_fixed) {
        let bytes = written(sample, Form::Binary);
        for len in 0..bytes.len() {
            assert!(parse(&bytes[..len]).is_err(), "{len}");
        }
        assert!(parse(&[&bytes[..], &[0]].concat()).is_err());
    }
}

#[test]
fn a_rings_digest_covers_its_dimension_and_its_size_is_limited() {
    let ring = String::from_utf8(ring().to_bytes(Form::Json).unwrap()).unwrap();
    let error = |text: String| parse(text.as_bytes()).unwrap_err().to_string();
    assert!(error(ring.replace("\"dimension\": 2", "\"dimension\": 258")).contains("out of range"));
    assert!(error(ring.replace("\"dimension\": 2", "\"dimension\": 1")).contains("32 bytes"));
    let more = format!("[{}", "0,".repeat(1 << 16));
    assert!(
        error(ring.replace('[', &more)).contains("65539 members, more than the limit of 65536")
    );
}

#[test]
fn every_byte_of_an_encrypted_key_is_authenticated() {
    let bytes = sealed().to_bytes(Form::Binary).unwrap();
    let opened = |bytes: &[u8]| {
        let stored = StoredKey::from_bytes(bytes)?;
        // A changed cost may be a large one, and is refused all the same.
        if stored
            .costs()
            .is_some_and(|costs| matches!(costs[0], ("memory_kib", 1025..)))
        {
            return Err(Error::WrongPassphrase);
        }
        stored
            .unlock(|| Passphrase::new("cafe\u{301}\r\n"))?
            .public_key()
    };
    assert_eq!(opened(&bytes).unwrap(), key(2, 0xa0).public_key().unwrap());
    for index in 0..bytes.len() {
        let mut altered = bytes.clone();
        altered[index] ^= 1;
        assert!(opened(&altered).is_err(), "byte {index}");
    }
    assert!(matches!(
        SecretKey::from_bytes(&bytes),
        Err(Error::PassphraseNeeded)
    ));
}

#[test]
fn no_error_repeats_a_seed() {
    let text = String::from_utf8(written(&SAMPLES[1], Form::Json)).unwrap();
    let digits = hex::encode((0xa0..0xc0).collect::<Vec<u8>>());
    assert!(text.contains(&digits));
    let words = [
        "type",
        "secret-key",
        "version",
        "1,",
        "scheme",
        "clsag",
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
    let broken = (1..text.len() - 1).map(|at| [&text[..at], "\"", &text[at..]].concat());
    for damaged in misplaced.chain(broken) {
        let error = parse(damaged.as_bytes()).unwrap_err().to_string();
        assert!(
            (0..58).all(|at| !error.contains(&digits[at..at + 6])),
            "{error}"
        );
    }
}

#[test]
fn no_changed_digit_of_an_armoured_key_gives_another_key() {
    for sample in &SAMPLES[..3] {
        let bytes = written(sample, Form::Armor);
        for index in (0..bytes.len()).filter(|index| bytes[*index].is_ascii_alphanumeric()) {
            let mut changed = bytes.clone();
            changed[index] = if bytes[index] == b'A' { b'B' } else { b'A' };
            assert!(parse(&changed).is_err(), "{index}");
            changed.remove(index);
            assert!(parse(&changed).is_err(), "{index}");
        }
    }
}

#[test]
fn a_damaged_file_is_refused_or_survives_a_round_trip() {
    let rng = &mut StdRng::seed_from_u64(1);
    for _ in 0..4000 {
        let form = *Form::ALL.choose(rng).unwrap();
        let mut bytes = written(SAMPLES.choose(rng).unwrap(), form);
        for _ in 0..rng.random_range(1..3) {
            let at = rng.random_range(0..bytes.len());
            bytes[at] = rng.random();
        }
        if let Ok(parsed) = parse(&bytes) {
            let binary = written(&parsed, Form::Binary);
            let again = parse(&written(&parsed, Form::Json)).unwrap();
            assert_eq!(written(&again, Form::Binary), binary);
        }
    }
}
