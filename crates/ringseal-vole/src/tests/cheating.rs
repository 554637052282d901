//! Signers who break one rule each. A verifier without that rule accepts, or gives another verdict.

use ringseal_scheme::{Invalid, internal::Seed};

use super::{
    Case, KINDS,
    forger::{Change, Fault, Forger, has_zeros, opens},
    ring_of, statement, stranger,
};
use crate::{
    block::{Block, xor_into},
    engine::{challenge::Choice, fields::Fields},
    key::Bytes,
    params::{CIPHER_BYTES, Kind, LEVELS, MAX_MEMBERS},
    rijndael::{ROUNDS, SEGMENTS},
};

const NONZERO_INPUT: &str = "a²·b = a";
const ZERO_INPUT: &str = "a·b² = b";

/// A false witness, and the families of constraints that it breaks, each with the number of its use.
pub struct Cheat {
    pub name: String,
    pub forger: Forger,
    breaks: Vec<(&'static str, usize)>,
}

fn cheat(name: impl ToString, forger: Forger, breaks: &[(&'static str, usize)]) -> Cheat {
    Cheat {
        name: name.to_string(),
        forger,
        breaks: breaks.to_vec(),
    }
}

/// The uses of Rijndael's constraints that come before the tag's.
const fn before_tag(kind: Kind) -> usize {
    match kind {
        Kind::Compact => SEGMENTS,
        Kind::MlDsa => 0,
    }
}

const fn both(segment: usize) -> [(&'static str, usize); 2] {
    [(NONZERO_INPUT, segment), (ZERO_INPUT, segment)]
}

/// Each wrong state gives a key a second link tag, or a second secret.
fn cipher_cheats(kind: Kind) -> Vec<Cheat> {
    type Place = fn(usize, Change) -> Fault;
    let mut ciphers = vec![("tag", Fault::TagCipher as Place, before_tag(kind))];
    ciphers.extend((kind == Kind::Compact).then_some(("key", Fault::KeyCipher as Place, 0)));
    let mut cheats = Vec::new();
    for segment in 0..SEGMENTS {
        for &(cipher, fault, before) in &ciphers {
            let fault = fault(ROUNDS.min(3 * segment + 3), |state| state[31] ^= 0x80);
            let name = format!("a wrong state in segment {segment} of the {cipher}");
            let forger = Forger::new(Case::new(kind, 20), fault);
            cheats.push(cheat(name, forger, &both(before + segment)));
        }
        // The state after this round is the input of the inversion that the constraints are about.
        let (round, used) = (3 * segment + 1, before_tag(kind) + segment);
        let case = Forger::search(kind, round, |state| state[5] == 0);
        let forger = Forger::new(case, Fault::TagCipher(round, |state| state[5] = 1));
        let name = format!("a zero S-box input in segment {segment}");
        cheats.push(cheat(name, forger, &[(ZERO_INPUT, used)]));
        let case = Forger::search(kind, round, |state| state[5] != 0);
        let forger = Forger::new(case, Fault::TagCipher(round, |state| state[5] = 0));
        let name = format!("a zero inverse in segment {segment}");
        cheats.push(cheat(name, forger, &[(NONZERO_INPUT, used)]));
    }
    cheats
}

fn tag_cheats(kind: Kind) -> [Cheat; 2] {
    let (mut elsewhere, mut another) = (Case::new(kind, 20), Case::new(kind, 20));
    elsewhere.statement = statement("board-2028", "yes");
    another.seed = Seed::from_bytes(&[8; 32]);
    let [elsewhere, another] = [elsewhere, another].map(|case| Forger::new(case, Fault::None));

    let mut moved = Forger::honest(kind);
    moved.tag = elsewhere.tag;
    let mut framer = Forger::honest(kind);
    let states = kind.key_bytes()..kind.key_bytes() + CIPHER_BYTES;
    framer.witness[states.clone()].copy_from_slice(&another.witness[states]);
    framer.tag = another.tag;
    let (first, last) = (before_tag(kind), before_tag(kind) + SEGMENTS - 1);
    [
        cheat("another scope's tag", moved, &both(last)),
        cheat(
            "another key's tag",
            framer,
            &[both(first), both(last)].concat(),
        ),
    ]
}

fn ring_cheats(kind: Kind) -> Vec<Cheat> {
    let outsider = |keys: &[Bytes], members: usize, position: usize| {
        let mut forger = Forger::honest(kind);
        forger.case.ring = ring_of(kind, keys, members);
        forger.select(position);
        forger
    };
    let (entry, absent) = (Forger::honest(kind).entry, [("ring entry", 0)]);
    let mut cheats = vec![
        cheat("another member's position", outsider(&[], 20, 3), &absent),
        cheat(
            "a position past the ring's end",
            outsider(&[], 20, 20),
            &absent,
        ),
        cheat(
            "the last position of all",
            outsider(&[], 20, MAX_MEMBERS - 1),
            &absent,
        ),
    ];
    for half in 0..2 {
        let mut near = [entry; 2];
        near[0][16 * half + 15] ^= 1;
        near[1][16 * half + 15] ^= 2;
        let name = format!("a key that differs in half {half}");
        cheats.push(cheat(name, outsider(&near, 2, 0), &absent));
    }

    // Her key is not in the ring, but it is the sum of three that are.
    let mut three = [stranger(0), stranger(1), entry];
    xor_into(&mut three[2], &stranger(0));
    xor_into(&mut three[2], &stranger(1));
    let mut forger = outsider(&three, 3, 0);
    forger.choose(0, &[1, 2]);
    cheats.push(cheat(
        "three ones in a selector",
        forger,
        &[("one child", 0)],
    ));
    for level in 1..LEVELS {
        let mut forger = Forger::new(Case::new(kind, 16), Fault::None);
        forger.choose(level, &[14, 15]);
        let name = format!("three ones at level {level}");
        cheats.push(cheat(name, forger, &[("one child", level)]));
    }
    cheats
}

fn keccak_cheats() -> Vec<Cheat> {
    let forger = |fault| Forger::new(Case::new(Kind::MlDsa, 20), fault);
    let both_sets = forger(Fault::BothParameterSets);
    let mut cheats = vec![cheat(
        "two parameter sets",
        both_sets,
        &[("one parameter set", 0)],
    )];
    cheats.extend((0..4).map(|segment| {
        let name = format!("a wrong state in segment {segment} of Keccak");
        cheat(
            name,
            forger(Fault::Keccak(segment)),
            &[("Keccak's rounds meet", segment)],
        )
    }));
    cheats
}

pub fn false_witnesses(kind: Kind) -> Vec<Cheat> {
    let mut cheats = cipher_cheats(kind);
    cheats.extend(tag_cheats(kind));
    cheats.extend(ring_cheats(kind));
    if kind == Kind::MlDsa {
        cheats.extend(keccak_cheats());
    }
    cheats
}

/// Proofs of a true witness that break a rule of the proof system, each with its verdict.
pub fn lawless_proofs(kind: Kind) -> Vec<(&'static str, Vec<u8>, Invalid)> {
    let proof = |change: fn(&mut Forger)| {
        let mut forger = Forger::honest(kind);
        change(&mut forger);
        forger.prove()
    };
    let edited = |proof: Vec<u8>, challenge: Option<Block>, last_seed: Block| {
        let mut fields = Fields::decode(kind.shape(), &proof[32..]).unwrap();
        fields.challenge = challenge.unwrap_or(fields.challenge);
        let mut opening = fields.opening.to_vec();
        opening[Choice::of(fields.challenge).opened.len()..].fill(Block::ZERO);
        *opening.last_mut().unwrap() = last_seed;
        fields.opening = &opening;
        [&proof[..32], &fields.encode()].concat()
    };
    let with_room = proof(|forger| {
        forger.accepts = |draw| {
            draw.extra % 4 == 0 && has_zeros(draw) && Choice::of(draw.challenge).opened.len() < 110
        };
    });
    vec![
        (
            "a one in bit 121 of the last challenge",
            proof(|f| {
                f.accepts = |d| d.extra % 4 == 0 && d.challenge.bits() >> 121 == 1 && opens(d)
            }),
            Invalid::Format,
        ),
        (
            "a one in bit 127 of the last challenge",
            proof(|f| {
                f.accepts = |d| d.extra % 4 == 0 && d.challenge.bits() >> 121 == 64 && opens(d)
            }),
            Invalid::Format,
        ),
        (
            "a one in bit 128 of the last challenge",
            proof(|f| f.accepts = |d| d.extra % 4 == 1 && has_zeros(d) && opens(d)),
            Invalid::Challenge,
        ),
        (
            "a one in bit 129 of the last challenge",
            proof(|f| f.accepts = |d| d.extra % 4 == 2 && has_zeros(d) && opens(d)),
            Invalid::Challenge,
        ),
        (
            "an opening of 111 nodes",
            proof(|f| {
                f.accepts = |d| {
                    d.extra % 4 == 0 && has_zeros(d) && Choice::of(d.challenge).opened.len() == 111
                };
            }),
            Invalid::Format,
        ),
        (
            // The row is one that only masks VOLEHash, so that no constraint notices.
            "instances that do not share one u",
            proof(|f| f.meddle = |committed| *committed.corrections.last_mut().unwrap() ^= 1),
            Invalid::Challenge,
        ),
        (
            "a zero challenge",
            edited(with_room.clone(), Some(Block::ZERO), Block::ZERO),
            Invalid::Format,
        ),
        (
            "a one in the unused opening",
            edited(with_room, None, Block::ONE),
            Invalid::Format,
        ),
    ]
}

#[test]
fn a_forger_who_keeps_the_rules_is_the_signer() {
    for kind in KINDS {
        let forger = Forger::honest(kind);
        assert_eq!(forger.broken(), []);
        assert!(forger.prove() == forger.case.sign());
    }
}

#[test]
fn each_false_witness_breaks_only_its_own_constraints() {
    for cheat in KINDS.into_iter().flat_map(false_witnesses) {
        assert_eq!(cheat.forger.broken(), cheat.breaks, "{}", cheat.name);
    }
}

#[test]
fn proofs_of_false_witnesses_are_refused() {
    for Cheat { name, forger, .. } in KINDS.into_iter().flat_map(false_witnesses) {
        let verdict = forger.case.verify(&forger.prove());
        assert_eq!(verdict, Err(Invalid::Challenge), "{name}");
    }
}

#[test]
fn lawless_proofs_are_refused() {
    for kind in KINDS {
        let case = Forger::honest(kind).case;
        for (name, proof, verdict) in lawless_proofs(kind) {
            assert_eq!(case.verify(&proof), Err(verdict), "{name}");
        }
    }
}

#[test]
fn a_position_past_the_end_selects_a_member() {
    let mut forger = Forger::honest(Kind::Compact);
    let mut keys: [Bytes; 20] = std::array::from_fn(|i| {
        Block::new((i as u128) << 120)
            .0
            .repeat(2)
            .try_into()
            .unwrap()
    });
    keys[19] = forger.entry;
    forger.case.ring = ring_of(Kind::Compact, &keys, 20);
    for position in [19, 20, 31, 35, 0xff_ff1f] {
        forger.select(position);
        let tag = forger.case.verify(&forger.prove()).unwrap();
        assert_eq!(tag.as_bytes(), &forger.tag);
    }
}
