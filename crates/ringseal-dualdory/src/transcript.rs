//! All hashing to scalars: Fiat–Shamir challenges, and the signer's key and nonces.

use blstrs::Scalar;
use ff::Field;
use zeroize::Zeroizing;

use crate::wire::Wire;

/// A running hash, wiped on drop. Each output depends on all that came before it.
#[derive(Clone)]
pub struct Transcript(Box<Zeroizing<blake3::Hasher>>);

/// A challenge that is not zero.
#[derive(Clone, Copy)]
pub struct Challenge {
    pub value: Scalar,
    pub inverse: Scalar,
}

impl Transcript {
    /// `purpose` starts with a scheme's name.
    pub fn new(purpose: &str) -> Self {
        let context = format!("ringseal-1 {purpose}");
        Self(Box::new(blake3::Hasher::new_derive_key(&context).into()))
    }

    pub fn absorb_bytes(&mut self, label: &str, bytes: &[u8]) {
        for part in [label.as_bytes(), bytes] {
            self.0.update(&(part.len() as u64).to_le_bytes());
            self.0.update(part);
        }
    }

    pub fn absorb(&mut self, label: &str, value: &impl Wire) {
        self.absorb_bytes(label, &value.encode());
    }

    /// A uniform scalar, in constant time.
    pub fn scalar(&mut self, label: &str) -> Scalar {
        self.absorb_bytes(label, &[]);
        let mut wide = Zeroizing::new([0; 64]);
        Zeroizing::new(self.0.finalize_xof()).fill(&mut *wide);
        Scalar::from_be_bytes_mod_order(&*wide)
    }

    pub fn challenge(&mut self, label: &str) -> Challenge {
        loop {
            let value = self.scalar(label);
            if let Some(inverse) = value.invert().into_option() {
                return Challenge { value, inverse };
            }
        }
    }

    /// The hash so far.
    pub fn digest(&self) -> [u8; 32] {
        self.0.finalize().into()
    }
}
