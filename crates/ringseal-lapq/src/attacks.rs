//! One attack on each property that the paper claims. None of them touches the verifier.
//!
//! They take rings and proofs as `ringseal-scheme` holds them. `examples/attacks.rs` runs all three.

use ringseal_scheme::internal::{Ring, Seed, entropy};
use zeroize::Zeroizing;

use crate::{
    Error, MessageDigest,
    algebra::Vector,
    fragment::{Challenger, Fragment},
    keygen,
    params::{D, ETA},
    proof::{Proof, signed_bytes},
    rounding::high_bits,
    sampling::{expand_a, expand_mask, expand_s, finish, hash, sample_in_ball_vartime},
    sign::{Blinders, sign_with},
    tree::{Root, for_each_key, height},
};

/// Signs `message` with no key, under the link tag of `victim`, a signature in the same ring.
///
/// `None` only if the ring or `victim` does not decode.
pub fn forge(ring: &Ring, message: &MessageDigest, victim: &[u8]) -> Option<Vec<u8>> {
    let root = Root::of(ring).ok()?;
    let Proof { lambda, .. } = Proof::decode(victim, root.height).ok()?;
    let m = signed_bytes(&root.digest, message);
    // Any values will do for these three, and no check relates one fragment to the next.
    let arbitrary = Zeroizing::new(finish(hash("forgery", &[&m])));
    let (z1, w) = (expand_s(&arbitrary, 0), expand_mask(&arbitrary, 0));
    let fragment = solve_for_z2(z1, &w, &lambda + &root.p_sum_shifted, &m);
    let fragments = vec![fragment; root.height];
    Some(Proof { lambda, fragments }.encode())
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

/// The key of the member who made an honest `signature`, from public data alone. A forgery can name anyone.
pub fn name_signer(ring: &Ring, signature: &[u8]) -> Option<Vec<u8>> {
    let proof = Proof::decode(signature, height(ring.header().members)).ok()?;
    let first = proof.fragments.first()?;
    // This is `A·d_1 + p_1·2^d`, and `A·d_1` is `p_1·2^d + p_0 − d_2`.
    let leaf = &first.parent - &first.t;
    let mut signer = None;
    for_each_key(ring, |key, p1| {
        let shifted = Vector::shifted(&p1);
        if (&leaf - &(&shifted + &shifted)).is_below((1 << (D - 1)) + ETA + 1) {
            signer = Some(key.to_vec());
        }
    })
    .ok()?;
    signer
}

/// A signature that links to no other, made by drawing `ρ_T` and `d_T` afresh as the paper does.
pub fn sign_unlinked(seed: &Seed, ring: &Ring, message: &MessageDigest) -> Result<Vec<u8>, Error> {
    let (key, entropy) = (keygen::key(seed.clone()), entropy()?);
    let blinders = Blinders::new(&key, &entropy);
    sign_with(blinders, &key, ring, message, &entropy)
}
