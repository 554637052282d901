//! Fiat–Shamir. A proof's bytes are hashed as they are written or read, so none can be left out.

use crate::{
    Invalid, coins::Coins, field::Zq, plan::Plan, rice::Rice, ring::Element, version::Version,
};

const MESSAGE: u8 = 0;
const DRAW: u8 = 1;

#[derive(Clone)]
pub struct Transcript(blake3::Hasher);

impl Transcript {
    /// `statement` must bind everything that the constraints depend on.
    pub fn new(statement: &[u8; 32], plan: &Plan) -> Self {
        let version = plan.rounds[0].shape.version;
        let mut transcript = Self(blake3::Hasher::new_derive_key(match version {
            Version::One => "ringseal labrador v1 transcript",
            Version::Two => "ringseal labrador v2 transcript",
        }));
        transcript.absorb(statement);
        transcript.absorb(&plan.to_bytes());
        transcript
    }

    fn absorb(&mut self, message: &[u8]) {
        let len = (message.len() as u64).to_le_bytes();
        self.0.update(&[MESSAGE]).update(&len).update(message);
    }

    pub fn seed(&mut self) -> [u8; 32] {
        self.0.update(&[DRAW]).finalize().into()
    }

    pub fn coins(&mut self) -> Coins {
        Coins::new(self.seed())
    }
}

/// The prover's end.
pub struct Sender {
    pub transcript: Transcript,
    proof: Vec<u8>,
}

impl Sender {
    pub fn new(transcript: Transcript) -> Self {
        Self {
            transcript,
            proof: Vec::new(),
        }
    }

    pub fn bytes(&mut self, message: &[u8]) {
        self.transcript.absorb(message);
        self.proof.extend(message);
    }

    pub fn residues(&mut self, residues: &[Zq]) {
        let bytes: Vec<u8> = residues
            .iter()
            .flat_map(|residue| residue.to_bytes())
            .collect();
        self.bytes(&bytes);
    }

    /// Elements travel as their slots.
    pub fn elements(&mut self, elements: &[Element]) {
        elements
            .iter()
            .for_each(|element| self.residues(element.0.as_flattened()));
    }

    /// Sends the first nonce for which `try_seed` accepts the seed that is drawn after it.
    pub fn grind<T>(&mut self, mut try_seed: impl FnMut([u8; 32]) -> Option<T>) -> Option<T> {
        let (nonce, found) = (0..=u8::MAX).find_map(|nonce| {
            let mut fork = self.transcript.clone();
            fork.absorb(&[nonce]);
            Some((nonce, try_seed(fork.seed())?))
        })?;
        self.bytes(&[nonce]);
        self.transcript.seed();
        Some(found)
    }

    pub fn into_proof(self) -> Vec<u8> {
        self.proof
    }
}

/// The verifier's end.
pub struct Receiver<'a> {
    pub transcript: Transcript,
    unread: &'a [u8],
}

impl<'a> Receiver<'a> {
    pub fn new(transcript: Transcript, proof: &'a [u8]) -> Self {
        Self {
            transcript,
            unread: proof,
        }
    }

    pub fn bytes(&mut self, len: usize) -> Result<&'a [u8], Invalid> {
        let message = self.unread.split_off(..len).ok_or(Invalid::Format)?;
        self.transcript.absorb(message);
        Ok(message)
    }

    pub fn byte(&mut self) -> Result<u8, Invalid> {
        Ok(self.bytes(1)?[0])
    }

    /// Reads one message of as many residues as `residues` holds.
    pub fn residues(&mut self, residues: &mut [Zq]) -> Result<(), Invalid> {
        let encodings = self.bytes(residues.len() * Zq::BYTES)?.as_chunks().0;
        for (residue, encoding) in residues.iter_mut().zip(encodings) {
            *residue = Zq::from_bytes(encoding).ok_or(Invalid::Format)?;
        }
        Ok(())
    }

    pub fn elements(&mut self, count: usize) -> Result<Vec<Element>, Invalid> {
        let mut elements = vec![Element::ZERO; count];
        for element in &mut elements {
            self.residues(element.0.as_flattened_mut())?;
        }
        Ok(elements)
    }

    pub fn short_vector(&mut self, code: Rice) -> Result<Vec<i64>, Invalid> {
        code.decode(self.bytes(code.byte_len())?)
    }

    /// The seed that [`Sender::grind`] settled on.
    pub fn ground_seed(&mut self) -> Result<[u8; 32], Invalid> {
        self.byte()?;
        Ok(self.transcript.seed())
    }

    pub fn finish(self) -> Result<(), Invalid> {
        self.unread.is_empty().then_some(()).ok_or(Invalid::Format)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{field::MODULUS, round::Shape};

    fn transcript(statement: u8, norm: u128) -> Transcript {
        let plan = Plan::search(Shape::first(Version::One, 1, 1, norm)).unwrap();
        Transcript::new(&[statement; 32], &plan)
    }

    #[test]
    fn a_draw_depends_on_all_that_came_before() {
        let draw = |statement, norm, proof: [u8; 12]| {
            let mut receiver = Receiver::new(transcript(statement, norm), &proof);
            receiver.residues(&mut [Zq::ZERO; 2]).unwrap();
            [(); 2].map(|()| receiver.transcript.seed())
        };
        let [first, second] = draw(0, 100, [0; 12]);
        assert_ne!(first, second);
        for [other, _] in [
            draw(1, 100, [0; 12]),
            draw(0, 101, [0; 12]),
            draw(0, 100, [1; 12]),
        ] {
            assert_ne!(other, first);
        }
    }

    #[test]
    fn a_residue_that_is_not_reduced_is_refused() {
        for (value, expected) in [(MODULUS - 1, Ok(())), (MODULUS, Err(Invalid::Format))] {
            let proof = value.to_le_bytes();
            let mut receiver = Receiver::new(transcript(0, 100), &proof);
            assert_eq!(receiver.residues(&mut [Zq::ZERO]), expected);
        }
    }
}
