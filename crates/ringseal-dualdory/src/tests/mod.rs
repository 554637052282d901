//! Both schemes, as their users and the library see them.

mod dory;
mod dualdory;
mod example;
mod seam;

use ringseal_scheme::internal::{Parameters, Ring, Scheme, Signer, Statement, Verdict};

use crate::{Error, LinkTag, MessageDigest, PublicKey, Scope, SecretKey};

fn key(i: u8) -> SecretKey {
    SecretKey::from_seed(&[i; 32])
}

fn keys(numbers: impl IntoIterator<Item = u8>) -> Vec<PublicKey> {
    numbers.into_iter().map(|i| key(i).public_key()).collect()
}

/// A ring as a file gives it: sorted, and not prepared.
struct Plain(Ring);

impl Plain {
    fn new(scheme: &'static dyn Scheme, keys: Vec<PublicKey>) -> Self {
        let keys = keys.iter().map(|key| &key[..]);
        Self(Ring::from_keys(scheme, Parameters::default(), keys).unwrap())
    }

    fn signer(&self, i: u8) -> Box<dyn Signer> {
        let scheme = self.0.header().scheme;
        scheme.signer(Parameters::default(), &key(i).0).unwrap()
    }

    fn sign(&self, i: u8, scope: &Scope, message: &MessageDigest) -> Result<Vec<u8>, Error> {
        self.signer(i).sign(&self.0, &statement(scope, message))
    }

    fn link_tag(&self, i: u8, scope: &Scope, message: &MessageDigest) -> LinkTag {
        (self.signer(i)).link_tag(self.0.header(), &statement(scope, message))
    }

    fn verify(&self, scope: &Scope, message: &MessageDigest, proof: &[u8]) -> Verdict {
        let verifier = self.0.header().scheme.verifier(&self.0).unwrap();
        let verdicts = verifier.verify(&[(statement(scope, message), proof)]);
        verdicts.unwrap()[0]
    }
}

fn statement(scope: &Scope, message: &MessageDigest) -> Statement {
    Statement {
        scope: scope.clone(),
        message: *message,
    }
}
