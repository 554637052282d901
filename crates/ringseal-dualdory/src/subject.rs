//! What is signed.

use ringseal_scheme::{MessageDigest, RingDigest, Scope, internal::Statement};

use crate::{fault, transcript::Transcript};

/// The scope, as its bytes, and the message.
pub struct Subject {
    pub scope: Vec<u8>,
    pub message: MessageDigest,
}

impl Subject {
    pub fn new(ring: &RingDigest, scope: &Scope, message: &MessageDigest) -> Self {
        let (scope, message) = (scope.clone(), *message);
        let scope = Statement { scope, message }.scope_bytes(ring);
        fault::site("subject", Self { scope, message })
    }

    pub fn absorb(&self, transcript: &mut Transcript) {
        transcript.absorb_bytes("scope", &self.scope);
        transcript.absorb_bytes("message", self.message.as_bytes());
    }
}
