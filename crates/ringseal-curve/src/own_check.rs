//! The signer's check of her proof, in the ring's own order and in variable time.
//!
//! A verifier works out each member's `L` and `R` in turn. The signer hands them in, so the chain is
//! only hashed, and one random sum tests that they are what a verifier would get.

use std::iter;

use curve25519_dalek::{
    EdwardsPoint, Scalar,
    constants::ED25519_BASEPOINT_POINT,
    traits::{IsIdentity, MultiscalarMul, VartimeMultiscalarMul},
};
use ringseal_scheme::internal::Statement;
use zeroize::Zeroizing;

use crate::{
    group::{Encoding, decompress_vartime},
    members::Members,
    proof::Proof,
    transcript::Transcript,
};

/// A larger sum would take more memory, and little less time. The tests' rings take several too.
const MEMBERS_AT_ONCE: usize = if cfg!(test) { 3 } else { 512 };

/// One member's `L` and `R`.
pub type Commitments = [Encoding; 2];

/// Whether a verifier would accept `proof`. It finds faults in `stated` too, but it is no verifier:
/// a cheat could make two errors of small order cancel.
pub fn would_verify(
    ring: &Members,
    statement: &Statement,
    proof: &[u8],
    stated: &[Commitments],
) -> bool {
    let Ok(proof) = Proof::decode(proof, ring.count(), ring.dimension()) else {
        return false;
    };
    let scope = statement.scope_bytes(&ring.digest);
    let transcript = Transcript::new(ring, &scope, &statement.message, proof.encoded_tags);
    let folded_tag = EdwardsPoint::vartime_multiscalar_mul(&transcript.weights, &proof.tags);
    let bases = ring.tag_bases(&scope);

    let (mut challenge, mut sum, mut are_points) = (proof.first_challenge, Sum::new(), true);
    let (mut on_generator, mut on_tag) = (Scalar::ZERO, Scalar::ZERO);
    for (member, response) in proof.responses.iter().enumerate() {
        let next = transcript.challenge(&stated[member]);
        let [on_left, on_right] = odd_halves(&next);
        for (weight, encoding) in iter::zip([on_left, on_right], &stated[member]) {
            // To stop here would show how far the damaged member is from the signer.
            let point = decompress_vartime(encoding);
            are_points &= point.is_ok();
            sum.add(weight, point.unwrap_or_default());
        }
        on_generator -= on_left * response;
        for (weight, column) in iter::zip(&transcript.weights, &ring.columns) {
            sum.add(-(on_left * challenge * weight), column[member]);
        }
        sum.add_wiped(-(on_right * response), bases[member]);
        on_tag -= on_right * challenge;
        challenge = next;
    }
    sum.add(on_tag, folded_tag);
    sum.add_wiped(on_generator, ED25519_BASEPOINT_POINT);
    are_points & (challenge == proof.first_challenge) & sum.total().is_identity()
}

/// The sum's weights, from a hash. An odd one does not hide an error of small order.
fn odd_halves(hash: &Scalar) -> [Scalar; 2] {
    let halves = hash.as_bytes().as_chunks().0;
    [0, 1].map(|half| Scalar::from(u128::from_le_bytes(halves[half]) | 1))
}

struct Sum {
    done: EdwardsPoint,
    public: (Vec<Scalar>, Vec<EdwardsPoint>),
    /// These hold responses, which give away the key if the proof is a faulty one. Only the
    /// constant-time sum wipes its copies.
    wiped: (Zeroizing<Vec<Scalar>>, Vec<EdwardsPoint>),
}

impl Sum {
    fn new() -> Self {
        Self {
            done: EdwardsPoint::default(),
            public: Default::default(),
            wiped: (Vec::with_capacity(MEMBERS_AT_ONCE).into(), Vec::new()),
        }
    }

    fn add(&mut self, scalar: Scalar, point: EdwardsPoint) {
        self.public.extend([(scalar, point)]);
    }

    fn add_wiped(&mut self, scalar: Scalar, point: EdwardsPoint) {
        self.wiped.0.push(scalar);
        self.wiped.1.push(point);
        if self.wiped.0.len() == MEMBERS_AT_ONCE {
            self.total();
        }
    }

    fn total(&mut self) -> EdwardsPoint {
        let (public, wiped) = (&mut self.public, &mut self.wiped);
        self.done += EdwardsPoint::vartime_multiscalar_mul(public.0.drain(..), public.1.drain(..));
        self.done += EdwardsPoint::multiscalar_mul(wiped.0.drain(..), wiped.1.drain(..));
        self.done
    }
}
