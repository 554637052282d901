//! One attack on each property that the paper claims. None of them touches the verifier.

use ringseal_scheme::internal::entropy;
use zeroize::Zeroizing;

use crate::{
    Error, Invalid, MessageDigest, PublicKey, Ring, SecretKey, Signature,
    algebra::Vector,
    fragment::{Challenger, Fragment},
    params::{D, ETA},
    proof::{Proof, signed_bytes},
    rounding::high_bits,
    sampling::{expand_a, expand_mask, expand_s, finish, hash, sample_in_ball_vartime},
    sign::{Blinders, sign_with},
    tree::for_each_key,
};

/// Signs `message` with no key, under the link tag of `victim`, a signature in the same ring.
///
/// Fails only if `victim` does not decode.
pub fn forge(
    ring: &Ring,
    message: &MessageDigest,
    victim: &Signature,
) -> Result<Signature, Invalid> {
    let Proof { lambda, .. } = Proof::decode(victim.as_bytes(), ring.root.height)?;
    let m = signed_bytes(&ring.digest(), message);
    // Any values will do for these three, and no check relates one fragment to the next.
    let arbitrary = Zeroizing::new(finish(hash("forgery", &[&m])));
    let (z1, w) = (expand_s(&arbitrary, 0), expand_mask(&arbitrary, 0));
    let fragment = solve_for_z2(z1, &w, &lambda + &ring.root.p_sum_shifted, &m);
    let fragments = vec![fragment; ring.root.height];
    Ok(Signature(Proof { lambda, fragments }.encode()))
}

/// A fragment whose equation holds, whatever `z1`, `w` and `T` are.
pub(crate) fn solve_for_z2(z1: Vector, w: &Vector, parent: Vector, m: &[u8]) -> Fragment {
    let (t, rho_t) = (Vector::zero(), [0; 32]);
    let c = Challenger::new(&t, m).challenge(&w.map(high_bits));
    let c_parent = &sample_in_ball_vartime(&c) * &parent.ntt();
    Fragment {
        z2: &(w + &c_parent) - &(&expand_a(&rho_t) * &z1.ntt()),
        z1,
        h: Vector::zero(),
        c,
        t,
        rho_t,
        parent,
    }
}

/// The member who made an honest `signature`, from public data alone. A forgery can name anyone.
pub fn name_signer(ring: &Ring, signature: &Signature) -> Option<PublicKey> {
    let proof = Proof::decode(signature.as_bytes(), ring.root.height).ok()?;
    let first = proof.fragments.first()?;
    // This is `A·d_1 + p_1·2^d`, and `A·d_1` is `p_1·2^d + p_0 − d_2`.
    let leaf = &first.parent - &first.t;
    let mut signer = None;
    for_each_key(&ring.keys, |key, p1| {
        let shifted = Vector::shifted(&p1);
        if (&leaf - &(&shifted + &shifted)).is_below((1 << (D - 1)) + ETA + 1) {
            signer = Some(PublicKey(key.to_vec()));
        }
    })
    .ok()?;
    signer
}

/// A signature that links to no other, made by drawing `ρ_T` and `d_T` afresh as the paper does.
pub fn sign_unlinked(
    key: &SecretKey,
    ring: &Ring,
    message: &MessageDigest,
) -> Result<Signature, Error> {
    let entropy = entropy()?;
    let blinders = Blinders::new(&key.0, &entropy);
    sign_with(blinders, &key.0, &ring.keys, message, &entropy).map(Signature)
}
