//! What the tests share.

mod bounds;
mod cheating;
mod faest;
mod faults;
mod forger;
mod hiding;
mod primitives;
mod rings;
mod tampering;
mod vectors;
#[cfg(target_os = "linux")]
mod wiping;

use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{
        Parameters, Ring, Scheme, Seed, SimdLevel, Statement, Verdict, testing::levels_to_compare,
    },
};

use crate::{
    backend::Backend,
    internal::{Compact, MlDsa},
    key::{self, Bytes, Key},
    params::Kind,
    rijndael::Cipher,
    sign::Signing,
};

/// Each that this processor has. The first is the portable one as it is without AES instructions.
fn backends() -> Vec<Backend> {
    let mut all = Vec::from_iter(
        levels_to_compare(&SimdLevel::ALL)
            .into_iter()
            .map(Backend::at),
    );
    if aes::hardware_accelerated() {
        all.insert(0, Backend::PORTABLE);
    }
    all
}

/// The one that no signer takes.
fn public_backend() -> Backend {
    Backend::without_secrets_at(SimdLevel::Portable)
}

const KINDS: [Kind; 2] = [Kind::Compact, Kind::MlDsa];

fn scheme(kind: Kind) -> &'static dyn Scheme {
    match kind {
        Kind::MlDsa => &MlDsa,
        Kind::Compact => &Compact,
    }
}

/// Bytes that look random and that nobody has a secret for.
fn stranger(number: usize) -> Bytes {
    *MessageDigest::of(&(number as u32).to_le_bytes()).as_bytes()
}

/// `keys`, and strangers from number 0 on, `members` in all.
fn ring_of(kind: Kind, keys: &[Bytes], members: usize) -> Ring {
    let strangers = (0..members - keys.len()).map(stranger);
    let keys = Vec::from_iter(keys.iter().copied().chain(strangers));
    let keys = keys.iter().map(|key| &key[..]);
    Ring::from_keys(scheme(kind), Parameters::default(), keys).unwrap()
}

fn statement(scope: &str, message: &str) -> Statement {
    Statement {
        scope: Scope::text(scope).unwrap(),
        message: MessageDigest::of(message.as_bytes()),
    }
}

/// A member, her ring, and what she signs.
#[derive(Clone)]
pub struct Case {
    kind: Kind,
    seed: Seed,
    ring: Ring,
    statement: Statement,
    fresh: [u8; 32],
}

impl Case {
    fn new(kind: Kind, members: usize) -> Self {
        Self::of_seed(kind, Seed::from_bytes(&[7; 32]), members)
    }

    fn of_seed(kind: Kind, seed: Seed, members: usize) -> Self {
        Self {
            kind,
            ring: ring_of(kind, &[Key::new(kind, &seed).entry], members),
            seed,
            statement: statement("board-2027", "yes"),
            fresh: [0; 32],
        }
    }

    fn signing(&self) -> Signing<'_> {
        Signing {
            backend: Backend::for_signing(),
            kind: self.kind,
            seed: &self.seed,
            ring: &self.ring,
            statement: &self.statement,
            fresh: &self.fresh,
        }
    }

    fn tag_cipher(&self) -> Cipher {
        key::tag_cipher(&self.statement.scope_bytes(&self.ring.header().digest))
    }

    fn sign(&self) -> Vec<u8> {
        self.signing().run().unwrap()
    }

    fn sign_on(&self, backend: Backend) -> Vec<u8> {
        let signing = self.signing();
        Signing { backend, ..signing }.run().unwrap()
    }

    fn verify(&self, proof: &[u8]) -> Verdict {
        let verifier = scheme(self.kind).verifier(&self.ring).unwrap();
        verifier.verify(&[(self.statement.clone(), proof)]).unwrap()[0]
    }
}
