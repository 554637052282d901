//! A signed message, as mail, chat and web forms deliver it.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use ringseal_core::{
    Error, Form, Pin, PublicKey, Reason, Ring, Scheme, Scope, SecretKey, SignOptions, Signature,
};

static TEAM: LazyLock<(SecretKey, Ring)> = LazyLock::new(|| {
    let scheme: Scheme = "clsag".parse().unwrap();
    let keys = [1, 2].map(|seed| SecretKey::from_seed(scheme, &[seed; 32]));
    let ring = Ring::new(keys.iter().map(|key| ("", key.public_key().unwrap())));
    (keys[0].clone(), ring.unwrap())
});

fn armoured(message: &[u8]) -> String {
    let signature = TEAM
        .0
        .sign_attached(&TEAM.1, message, &Scope::ring(), SignOptions::default());
    String::from_utf8(signature.unwrap().to_bytes(Form::Armor).unwrap()).unwrap()
}

fn opened(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    Ok(TEAM
        .1
        .open(&Signature::from_bytes(bytes)?, &Pin::Any)?
        .0
        .to_vec())
}

#[derive(Debug, Clone)]
enum Mangling {
    Surround(String, String),
    Prefix(&'static str),
    Fence,
    /// Breaks every line at this width, inside words and marker lines too.
    Wrap(usize),
    Replace(&'static str, &'static str),
}

impl Mangling {
    fn apply(&self, text: &str) -> String {
        match self {
            Self::Surround(before, after) => format!("{before}\n{text}\n{after}"),
            Self::Prefix(prefix) => text
                .lines()
                .map(|line| format!("{prefix}{line}\n"))
                .collect(),
            Self::Fence => format!("```text\n{text}```\n"),
            Self::Wrap(width) => (text.lines())
                .flat_map(|line| {
                    line.chars()
                        .collect::<Vec<_>>()
                        .chunks(*width)
                        .map(|piece| String::from_iter(piece) + "\n")
                        .collect::<Vec<_>>()
                })
                .collect(),
            Self::Replace(from, to) => text.replace(from, to),
        }
    }
}

/// Up to `most` characters, each from one of `classes`.
fn some_text(classes: &[&str], most: usize, rng: &mut StdRng) -> String {
    let classes = Vec::from_iter(classes.iter().map(|class| Vec::from_iter(class.chars())));
    let len = rng.random_range(0..=most);
    String::from_iter((0..len).map(|_| classes.choose(rng).unwrap().choose(rng).unwrap()))
}

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ\u{e9}";

fn mangling(rng: &mut StdRng) -> Mangling {
    let prose = |rng: &mut _| some_text(&[LETTERS, "{#>\u{2014}\u{674e} ,.:=\"\n-"], 60, rng);
    let prefixes = &["> ", ">", ">> > ", "    ", "\t", "\u{a0}\u{a0}", "| "][..];
    let replacements = &[
        ("\n", ""),
        ("\n", " "),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n"),
        ("\n", "\u{200b}\n"),
        (" ", "\u{a0}"),
        (" ", "\n"),
        ("--", "\u{2014}"),
    ][..];
    match rng.random_range(0..5) {
        0 => Mangling::Surround(prose(rng), prose(rng)),
        1 => Mangling::Prefix(prefixes.choose(rng).unwrap()),
        2 => Mangling::Fence,
        3 => Mangling::Wrap(rng.random_range(7..80)),
        _ => {
            let (from, to) = replacements.choose(rng).unwrap();
            Mangling::Replace(from, to)
        }
    }
}

fn encoded(text: &str, encoding: u8) -> Vec<u8> {
    let marked = format!("\u{feff}{text}");
    // A plain loop, since the tests' build is slow at `flat_map`.
    let utf16 = |bytes_of: fn(u16) -> [u8; 2]| {
        let mut units = Vec::with_capacity(marked.len());
        for unit in marked.encode_utf16() {
            units.push(bytes_of(unit));
        }
        units.into_flattened()
    };
    match encoding {
        0 => utf16(u16::to_le_bytes),
        1 => utf16(u16::to_be_bytes),
        2 => marked.into(),
        _ => text.into(),
    }
}

#[test]
fn any_mix_of_manglings_gives_the_same_bytes_back() {
    let rng = &mut StdRng::seed_from_u64(1);
    for _ in 0..1000 {
        let mut message = vec![0; rng.random_range(0..400)];
        rng.fill(&mut message[..]);
        let manglings = Vec::from_iter((0..rng.random_range(0..7)).map(|_| mangling(rng)));
        let text = (manglings.iter()).fold(armoured(&message), |text, each| each.apply(&text));
        let outcome = opened(&encoded(&text, rng.random_range(0..5)));
        assert_eq!(outcome.ok(), Some(message), "{manglings:?}");
    }
}

#[test]
fn a_key_in_json_survives_greetings_quoting_and_wrapping() {
    let (rng, key) = (&mut StdRng::seed_from_u64(1), TEAM.0.public_key().unwrap());
    let json = String::from_utf8(key.to_bytes(Form::Json).unwrap()).unwrap();
    for _ in 0..1000 {
        let greeting = some_text(&[LETTERS, "{} ,:\n"], 40, rng);
        let prefix = some_text(&["> \t\u{a0}|"], 4, rng);
        let lines = Mangling::Wrap(rng.random_range(7..80)).apply(&json);
        let quoted = String::from_iter(lines.lines().map(|line| format!("{prefix}{line}\r\n")));
        let text = Mangling::Surround(greeting.clone(), greeting).apply(&quoted);
        let read = PublicKey::from_bytes(&encoded(&text, rng.random_range(0..5)));
        assert_eq!(read.as_ref().ok(), Some(&key), "{text:?}");
    }
}

#[test]
fn two_blocks_or_part_of_one_are_named_as_such() {
    let block = armoured(b"report");
    let lines: Vec<_> = block.split_inclusive('\n').collect();
    for (text, cause) in [
        (block.clone() + &armoured(b"other"), "more than one"),
        (block.clone() + lines[0], "its END line is missing"),
        (lines[..3].concat(), "its END line is missing"),
        (lines[..3].concat() + &block, "its END line is missing"),
        (lines[1..].concat(), "its BEGIN line is missing"),
        (block.replace(lines[2], ""), "damaged"),
        (
            block.replace(lines[2], &format!("{}Sent from my phone\n", lines[2])),
            "damaged",
        ),
        (
            block.replace("SIGNED MESSAGE", "PUBLIC KEY"),
            "other than its BEGIN and END",
        ),
    ] {
        let error = opened(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_same_block_twice_is_one() {
    let block = armoured(b"report");
    let reply = block.clone() + "Earlier:\n" + &Mangling::Prefix("> ").apply(&block);
    assert_eq!(opened(reply.as_bytes()).unwrap(), b"report");
}

#[test]
fn a_block_inside_the_message_is_only_its_content() {
    let inner = armoured(b"inner");
    assert_eq!(
        opened(armoured(inner.as_bytes()).as_bytes()).unwrap(),
        inner.as_bytes()
    );
}

#[test]
fn a_changed_message_is_not_given_out() {
    let signature = Signature::from_bytes(armoured(b"pay Ann").as_bytes()).unwrap();
    let mut bytes = signature.to_bytes(Form::Binary).unwrap();
    let at = bytes
        .windows(3)
        .position(|window| window == b"Ann")
        .unwrap();
    bytes[at..at + 3].copy_from_slice(b"Eve");
    assert!(matches!(
        opened(&bytes),
        Err(Error::Invalid(Reason::BadProof))
    ));
}

#[test]
fn the_longest_message_fits_and_one_byte_more_does_not() {
    let mut message = vec![7; 4 << 20];
    let quoted = Mangling::Prefix("> ").apply(&armoured(&message));
    assert!(opened(&encoded(&quoted, 0)).unwrap() == message);
    message.push(7);
    let refused = TEAM
        .0
        .sign_attached(&TEAM.1, &message, &Scope::ring(), SignOptions::default());
    assert!(matches!(refused, Err(Error::Limit(_))));
}

/// A reader that went back over the text at each of these would not end.
#[test]
fn sixteen_mebibytes_of_near_misses_are_read() {
    let block = armoured(b"report");
    for miss in [
        "-----BEGIN RINGSEAL ",
        "-----BEGIN RINGSEA",
        "-",
        "RINGSEAL",
        "> ",
    ] {
        let text = miss.repeat(((16 << 20) - block.len() - 2) / miss.len()) + ".\n" + &block;
        let outcome = opened(text.as_bytes());
        assert_eq!(outcome.unwrap(), b"report", "{miss}");
    }
}
