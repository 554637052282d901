//! A signer who breaks one rule at a time, against the real verifier.

use curve25519_dalek::{
    EdwardsPoint, Scalar, constants::EIGHT_TORSION, traits::VartimeMultiscalarMul,
};
use ringseal_scheme::{
    Scope,
    internal::{Ring, Seed, Statement, Verdict, Verifier},
};

use crate::{
    Invalid, MessageDigest,
    members::Members,
    proof::{self, Proof},
    secret::Secret,
    transcript::Transcript,
    variant::Kind,
    verify::check,
};

const MEMBERS: usize = 4;

/// She starts as an honest member 0; each test then changes what she knows or states.
struct Cheater {
    ring: Members,
    statement: Statement,
    scope: Vec<u8>,
    position: usize,
    scalars: Vec<Scalar>,
    tags: Vec<EdwardsPoint>,
}

fn cheaters() -> impl Iterator<Item = Cheater> {
    [(Kind::Lsag, 1), (Kind::Clsag, 1), (Kind::Clsag, 3)]
        .into_iter()
        .map(|(kind, dimension)| Cheater::new(kind, dimension))
}

/// One cheater for each point of her key.
fn cheaters_by_point() -> impl Iterator<Item = (Cheater, usize)> {
    cheaters().flat_map(|cheater| {
        let (kind, dimension) = (cheater.ring.kind, cheater.ring.dimension());
        (0..dimension).map(move |point| (Cheater::new(kind, dimension), point))
    })
}

impl Cheater {
    fn new(kind: Kind, dimension: usize) -> Self {
        let secrets: Vec<_> = (0..MEMBERS as u8)
            .map(|seed| Secret::expand(kind, dimension, Seed::from_bytes(&[seed; 32])))
            .collect();
        let parameters = kind.parameters(dimension).unwrap();
        let keys = secrets.iter().map(Secret::public_key);
        let ring = Ring::from_keys(kind.scheme(), parameters, keys).unwrap();
        let ring = Members::decode(kind, &ring).unwrap();
        let statement = Statement {
            scope: Scope::key(),
            message: MessageDigest::of(b"ballot"),
        };
        let scope = statement.scope_bytes(&ring.digest);
        Self {
            position: *ring.position(secrets[0].public_key()).unwrap() as usize,
            scalars: secrets[0].scalars.to_vec(),
            tags: secrets[0].tags(&scope),
            ring,
            statement,
            scope,
        }
    }

    fn transcript(&self) -> Transcript {
        let tags = self.encoded_tags();
        Transcript::new(&self.ring, &self.scope, &self.statement.message, &tags)
    }

    fn encoded_tags(&self) -> Vec<[u8; 32]> {
        self.tags.iter().map(|tag| tag.compress().0).collect()
    }

    /// The paper's signing algorithm, with no rotation and no check of its own.
    fn prove(&self, attempt: u8) -> Vec<u8> {
        let transcript = self.transcript();
        let weights = &transcript.weights;
        let bases = self.ring.tag_bases(&self.scope);
        let folded_tag = EdwardsPoint::vartime_multiscalar_mul(weights, &self.tags);
        let mut responses: Vec<_> = (0..MEMBERS as u32)
            .map(|index| transcript.nonce(&[0; 32], &[attempt; 32], index))
            .collect();
        let mut challenges = [Scalar::ZERO; MEMBERS];
        for member in (0..MEMBERS).map(|step| (self.position + step) % MEMBERS) {
            let (response, challenge) = (responses[member], challenges[member]);
            let points = self.ring.columns.iter().map(|column| column[member]);
            let folded_key = EdwardsPoint::vartime_multiscalar_mul(weights, points);
            challenges[(member + 1) % MEMBERS] = transcript.challenge(&[
                (EdwardsPoint::mul_base(&response) + challenge * folded_key)
                    .compress()
                    .0,
                (response * bases[member] + challenge * folded_tag)
                    .compress()
                    .0,
            ]);
        }
        for (weight, scalar) in weights.iter().zip(&self.scalars) {
            responses[self.position] -= challenges[self.position] * weight * scalar;
        }
        proof::encode(&challenges[0], &responses, &self.encoded_tags())
    }

    fn verdict(&self, proof: &[u8]) -> Verdict {
        let batch = [(self.statement.clone(), proof)];
        self.ring.verify(&batch).unwrap()[0]
    }

    /// Whether the chain of `bytes` closes when her tags are taken without the decoder's checks.
    fn chain_closes(&self, bytes: &[u8]) -> bool {
        let scalars = bytes.as_chunks().0[..=MEMBERS].iter();
        let mut scalars = scalars.map(|bytes| Scalar::from_bytes_mod_order(*bytes));
        let proof = Proof {
            first_challenge: scalars.next().unwrap(),
            responses: scalars.collect::<Vec<_>>().into(),
            tags: self.tags.clone(),
            encoded_tags: &self.encoded_tags(),
        };
        let (bases, message) = (self.ring.tag_bases(&self.scope), &self.statement.message);
        check(&self.ring, &bases, &self.scope, message, &proof).is_ok()
    }
}

#[test]
fn she_is_believed_while_she_follows_the_rules() {
    for cheater in cheaters() {
        let tag = cheater.verdict(&cheater.prove(0)).unwrap();
        assert_eq!(tag.as_bytes(), &cheater.encoded_tags()[0]);
    }
}

#[test]
fn a_small_order_part_in_any_tag_is_refused_though_the_chain_closes() {
    for (mut cheater, point) in cheaters_by_point() {
        let honest = cheater.tags[point];
        for torsion in &EIGHT_TORSION[1..] {
            cheater.tags[point] = honest + torsion;
            // At least one challenge in eight cancels the small-order part.
            let mut proofs = (0..=u8::MAX).map(|attempt| cheater.prove(attempt));
            let proof = proofs.find(|proof| cheater.chain_closes(proof)).unwrap();
            assert_eq!(cheater.verdict(&proof), Err(Invalid::Format));
        }
    }
}

#[test]
fn the_identity_is_no_tag() {
    for (mut cheater, point) in cheaters_by_point() {
        cheater.tags[point] = EdwardsPoint::default();
        assert_eq!(cheater.verdict(&cheater.prove(0)), Err(Invalid::Format));
    }
}

#[test]
fn a_tag_must_be_that_of_the_key() {
    for (mut cheater, point) in cheaters_by_point() {
        cheater.tags[point] *= Scalar::from(2u8);
        assert_eq!(cheater.verdict(&cheater.prove(0)), Err(Invalid::Challenge));
    }
}

#[test]
fn every_scalar_of_the_key_must_be_known() {
    for (mut cheater, point) in cheaters_by_point() {
        // Her tags fit her scalars, so only the equation on the ring's keys can object.
        cheater.scalars[point] *= Scalar::from(2u8);
        cheater.tags[point] *= Scalar::from(2u8);
        assert_eq!(cheater.verdict(&cheater.prove(0)), Err(Invalid::Challenge));
    }
}

#[test]
fn an_auxiliary_tag_cannot_cancel_a_false_link_tag() {
    // The first shift works against equal weights, the second against weights that ignore the tags.
    let weights = Cheater::new(Kind::Clsag, 2).transcript().weights;
    for ratio in [Scalar::ONE, weights[0] * weights[1].invert()] {
        let mut cheater = Cheater::new(Kind::Clsag, 2);
        let shift = EdwardsPoint::mul_base(&Scalar::ONE);
        cheater.tags[0] += shift;
        cheater.tags[1] -= ratio * shift;
        assert_eq!(cheater.verdict(&cheater.prove(0)), Err(Invalid::Challenge));
    }
}

#[test]
fn a_scalar_plus_the_group_order_is_refused_though_the_chain_closes() {
    for cheater in cheaters() {
        for index in 0..=MEMBERS {
            let mut proof = cheater.prove(0);
            // Adds `ℓ − 1`, with a carry in.
            let mut carry = 1;
            let scalar = proof[32 * index..].iter_mut();
            for (byte, addend) in scalar.zip((-Scalar::ONE).to_bytes()) {
                let sum = u16::from(*byte) + u16::from(addend) + carry;
                (*byte, carry) = (sum as u8, sum >> 8);
            }
            assert!(cheater.chain_closes(&proof));
            assert_eq!(cheater.verdict(&proof), Err(Invalid::Format));
        }
    }
}

#[test]
fn a_proof_has_exactly_one_length() {
    for cheater in cheaters() {
        let proof = cheater.prove(0);
        let padded = proof.repeat(2);
        for len in (0..=padded.len()).filter(|&len| len != proof.len()) {
            assert_eq!(cheater.verdict(&padded[..len]), Err(Invalid::Format));
        }
    }
}
