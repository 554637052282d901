//! A signer who will commit to any witness and skip any rule.

use std::collections::HashMap;

use ringseal_scheme::internal::{Seed, Wiped};

use super::{Case, ring_of};
use crate::{
    backend::{Backend, Node},
    block::{Block, bit, xor_into},
    engine::{
        Constraints, Relation,
        bundle::Bundle,
        challenge::{Choice, Draw},
        prove::Committed,
    },
    fold::{Fold, Keys},
    key::{self, Bytes, KEY_CIPHER, Key},
    params::{ARITY, Kind, LEVELS},
    relation::Membership,
    rijndael::{Cipher, ROUNDS, SEGMENT_ROUNDS, State},
    witness::{find, keccak_segment},
};

pub type Change = fn(&mut State);

/// A step that is computed wrongly. All later steps follow from it, so only its own rule is broken.
#[derive(Clone, Copy)]
pub enum Fault {
    None,
    BothParameterSets,
    /// A bit of the state that ends this segment.
    Keccak(usize),
    /// A change to the state after this round, in the cipher of `compact`'s keys.
    KeyCipher(usize, Change),
    TagCipher(usize, Change),
}

#[derive(Clone)]
pub struct Forger {
    pub case: Case,
    pub witness: Vec<u8>,
    pub entry: Bytes,
    pub tag: Bytes,
    /// What she does between committing and the first challenge.
    pub meddle: fn(&mut Committed),
    /// The last challenge that she settles for.
    pub accepts: fn(Draw) -> bool,
}

/// Appends the committed states to `witness`, and gives the output.
fn one_way(
    cipher: &Cipher,
    k: &State,
    fault: Option<(usize, Change)>,
    witness: &mut Vec<u8>,
) -> State {
    let mut state = cipher.start(*k);
    for round in 1..=ROUNDS {
        state = cipher.round(state, round);
        if let Some((_, change)) = fault.filter(|&(after, _)| after == round) {
            change(&mut state);
        }
        if round % SEGMENT_ROUNDS == 0 {
            witness.extend(state);
        }
    }
    xor_into(&mut state, k);
    state
}

impl Forger {
    /// The ring has the entry that the fault leads to, and she selects it.
    pub fn new(case: Case, fault: Fault) -> Self {
        let (kind, mut witness) = (case.kind, Vec::new());
        let both = u8::from(matches!(fault, Fault::BothParameterSets));
        let key = match kind {
            Kind::Compact => {
                let (k, mut states) = (Key::new(kind, &case.seed).k, Vec::new());
                let fault = match fault {
                    Fault::KeyCipher(round, change) => Some((round, change)),
                    _ => None,
                };
                let entry = one_way(&KEY_CIPHER, &k, fault, &mut states);
                witness.extend([&k, &entry, &states[..]].concat());
                Key { entry, k }
            }
            Kind::MlDsa => {
                witness.extend(case.seed.expose());
                let mut state = key::first_state(case.seed.expose(), [both; 2]);
                for segment in 0..4 {
                    state = keccak_segment(&state, segment);
                    state[140] ^= u8::from(matches!(fault, Fault::Keccak(at) if at == segment));
                    witness.extend(state);
                }
                Key::in_state(&state)
            }
        };
        let fault = match fault {
            Fault::TagCipher(round, change) => Some((round, change)),
            _ => None,
        };
        let tag = one_way(&case.tag_cipher(), &key.k, fault, &mut witness);
        witness.resize(kind.shape().witness_bytes, 0);
        let ring = ring_of(kind, &[key.entry], case.ring.header().members);
        let mut forger = Self {
            case: Case { ring, ..case },
            witness,
            entry: key.entry,
            tag,
            meddle: |_| (),
            accepts: |draw| draw.extra % 4 == 0 && has_zeros(draw) && opens(draw),
        };
        forger.select(find(&forger.case.ring, &key.entry).unwrap() as usize);
        kind.set_bits().iter().for_each(|&at| forger.set(at, both));
        forger
    }

    pub fn honest(kind: Kind) -> Self {
        Self::new(Case::new(kind, 20), Fault::None)
    }

    /// The first key of whose state after `round` of the tag's cipher `wanted` is true.
    pub fn search(kind: Kind, round: usize, wanted: fn(&State) -> bool) -> Case {
        let mut case = Case::new(kind, 20);
        let cipher = case.tag_cipher();
        let mut seeds = (0..).map(|number| Seed::from_bytes(&super::stranger(number)));
        let state = |k| (1..=round).fold(cipher.start(k), |state, n| cipher.round(state, n));
        case.seed = seeds
            .find(|seed| wanted(&state(Key::new(kind, seed).k)))
            .unwrap();
        case
    }

    fn set(&mut self, index: usize, value: u8) {
        self.witness[index / 8] ^= (bit(&self.witness, index) ^ value) << (index % 8);
    }

    /// Sets the committed bits of `children` in a level's selector, and clears the rest.
    pub fn choose(&mut self, level: usize, children: &[usize]) {
        for child in 1..ARITY {
            let index = self.case.kind.first_selector() + (ARITY - 1) * level + child - 1;
            self.set(index, children.contains(&child).into());
        }
    }

    pub fn select(&mut self, position: usize) {
        (0..LEVELS).for_each(|level| self.choose(level, &[position >> (4 * level) & 15]));
    }

    /// The relation run in the clear: each family that is broken, and in which of its uses.
    pub fn broken(&self) -> Vec<(&'static str, usize)> {
        let (kind, wire) = (self.case.kind, |index| bit(&self.witness, index));
        let field = Backend::for_signing().field;
        let mut fold = Fold::new(field, kind, |index| [Block::new(wire(index).into())]);
        for block in self.case.ring.read_keys().unwrap().chunks(16 * 32) {
            fold.absorb(&Keys::new(field, block));
        }
        let mut clear = Clear {
            root: fold.root()[0],
            ..Clear::default()
        };
        let wires = Bundle::empty(field).constants(&self.witness);
        self.relation(&self.case.tag_cipher())
            .constrain(&wires, &mut clear);
        clear.broken
    }

    pub fn relation<'a>(&'a self, tag_cipher: &'a Cipher) -> Membership<'a> {
        Membership {
            kind: self.case.kind,
            tag_cipher,
            tag: &self.tag,
        }
    }

    pub fn prove(&self) -> Vec<u8> {
        let (signing, cipher) = (self.case.signing(), self.case.tag_cipher());
        let (mu, coins) = signing.coins(&self.witness, &self.tag);
        let mut committed = Committed::new(signing.backend, self.case.kind.shape(), coins);
        (self.meddle)(&mut committed);
        let bound = committed.bind(&mu, Wiped::concat(&[&self.witness]));
        let polynomial = signing.polynomial(&bound, &self.relation(&cipher));
        let answered = bound.answer(&polynomial.unwrap());
        let draw = answered.grinder.draws(0).find(|&draw| (self.accepts)(draw));
        [&self.tag[..], &answered.open(draw.unwrap())].concat()
    }
}

pub fn has_zeros(draw: Draw) -> bool {
    draw.challenge.bits().leading_zeros() >= 7
}

pub fn opens(draw: Draw) -> bool {
    Choice::of(draw.challenge).opened.len() <= 110
}

#[derive(Default)]
struct Clear {
    root: Node,
    uses: HashMap<&'static str, usize>,
    broken: Vec<(&'static str, usize)>,
}

impl Constraints for Clear {
    fn require(&mut self, family: &'static str, zeros: Bundle) {
        let zeros = zeros.at(0);
        let holds = match family {
            "ring entry" => zeros == self.root,
            _ => zeros.iter().all(|&zero| zero == Block::ZERO),
        };
        let uses = self.uses.entry(family).or_default();
        if !holds {
            self.broken.push((family, *uses));
        }
        *uses += 1;
    }

    fn require_equal(
        &mut self,
        family: &'static str,
        pairs: &mut dyn Iterator<Item = (Bundle, Bundle)>,
    ) {
        let sums = Vec::from_iter(pairs.map(|(left, right)| left + &right));
        self.require(family, Bundle::concat(&Vec::from_iter(&sums)));
    }
}
