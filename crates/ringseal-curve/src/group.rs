//! Strict decoding into the prime-order subgroup of edwards25519.

use curve25519_dalek::{EdwardsPoint, Scalar, edwards::CompressedEdwardsY, traits::IsIdentity};
use sha2::Sha512;

use crate::Error;

/// The bytes of a point or of a scalar.
pub const ENCODING_LEN: usize = 32;

pub type Encoding = [u8; ENCODING_LEN];

/// Decodes a generator of the subgroup, or says what is wrong with it.
pub fn decode_point_vartime(bytes: &Encoding) -> Result<EdwardsPoint, &'static str> {
    let point = decompress_vartime(bytes)?;
    if point.is_identity() {
        return Err("it is the identity");
    }
    if !is_torsion_free_vartime(&point) {
        return Err("it has a small-order part");
    }
    Ok(point)
}

/// Any point of the curve.
pub fn decompress_vartime(bytes: &Encoding) -> Result<EdwardsPoint, &'static str> {
    CompressedEdwardsY(*bytes)
        .decompress_rfc8032()
        .ok_or("it is not the canonical encoding of a curve point")
}

/// Tests `(ℓ − 1)·P = −P`. Half the bits of `ℓ − 1` are one run of zeros, which a variable-time
/// multiplication skips and the library's constant-time test does not.
fn is_torsion_free_vartime(point: &EdwardsPoint) -> bool {
    EdwardsPoint::vartime_double_scalar_mul_basepoint(&-Scalar::ONE, point, &Scalar::ZERO) == -point
}

pub fn check_key_vartime(key: &[u8], dimension: usize) -> Result<(), Error> {
    if key.len() != dimension * ENCODING_LEN {
        return Err(Error::BadKey("it has the wrong length"));
    }
    let mut points = key.as_chunks().0.iter();
    points.try_for_each(|point| decode_point_vartime(point).map(drop).map_err(Error::BadKey))
}

/// A point whose logarithm nobody knows: 32 uniform bytes, hashed to the curve.
pub fn unowned_point(uniform: &mut dyn FnMut(&mut [u8])) -> Encoding {
    let mut bytes = [0; 32];
    uniform(&mut bytes);
    let domain = b"ringseal-1-decoy-with-edwards25519_XMD:SHA-512_ELL2_RO_";
    (EdwardsPoint::hash_to_curve::<Sha512>(&[&bytes], &[domain]).compress()).0
}
