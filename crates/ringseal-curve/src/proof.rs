//! The bytes of a proof: `c_0 ‖ s_0 … s_(n−1) ‖ T ‖ D_1 … D_(d−1)`.

use curve25519_dalek::{EdwardsPoint, Scalar};
use zeroize::Zeroizing;

use crate::{
    Invalid,
    group::{ENCODING_LEN, Encoding, decode_point_vartime},
};

/// A proof whose every part is canonical and in range.
pub struct Proof<'a> {
    pub first_challenge: Scalar,
    /// Wiped, since a signer also decodes proofs that she must not send.
    pub responses: Zeroizing<Vec<Scalar>>,
    /// The link tag `T`, then the auxiliary tags.
    pub tags: Vec<EdwardsPoint>,
    pub encoded_tags: &'a [Encoding],
}

impl<'a> Proof<'a> {
    pub fn decode(bytes: &'a [u8], members: usize, dimension: usize) -> Result<Self, Invalid> {
        if bytes.len() != (1 + members + dimension) * ENCODING_LEN {
            return Err(Invalid::Format);
        }
        let (scalars, encoded_tags) = bytes.as_chunks().0.split_at(1 + members);
        let mut responses = Zeroizing::new(Vec::with_capacity(members));
        for response in &scalars[1..] {
            responses.push(decode_scalar(response)?);
        }
        Ok(Self {
            first_challenge: decode_scalar(&scalars[0])?,
            responses,
            tags: encoded_tags
                .iter()
                .map(|tag| decode_point_vartime(tag).map_err(|_| Invalid::Format))
                .collect::<Result<_, _>>()?,
            encoded_tags,
        })
    }
}

pub fn encode(first_challenge: &Scalar, responses: &[Scalar], tags: &[Encoding]) -> Vec<u8> {
    let scalars = [first_challenge].into_iter().chain(responses);
    let parts = scalars.map(Scalar::as_bytes).chain(tags);
    // Exactly as long as needed, so that no reallocation leaves a copy of a faulty proof.
    parts.copied().collect::<Vec<_>>().into_flattened()
}

fn decode_scalar(bytes: &Encoding) -> Result<Scalar, Invalid> {
    Scalar::from_canonical_bytes(*bytes)
        .into_option()
        .ok_or(Invalid::Format)
}
