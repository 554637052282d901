//! All of ringseal's schemes, through the seam that the library uses.

use ringseal_core::internal::SCHEMES;
use ringseal_scheme::internal::{ForeignKeys, NO_PROGRESS, Ring};

use crate::{
    fixture::{self, KeyType},
    monero, row,
    timing::{heading, in_turn, milliseconds, shown},
};

pub fn report() {
    heading(&["Scheme", "Members", "Sign", "Verify", "Proof bytes"]);
    for &scheme in SCHEMES {
        let kind = KeyType::named(scheme.info().name);
        for members in [16, 128, 1024] {
            measure(kind, members);
        }
        if scheme.info().foreign_keys == Some(ForeignKeys::Ed25519) {
            measure(kind, 1 << 16);
        }
    }
    println!();
    monero::report();
}

/// Both times include decoding the ring, which is prepared first where the scheme can do that.
fn measure(kind: KeyType, members: usize) {
    let ring = fixture::ring(kind, members);
    let (keys, prepared) = (
        ring.read_keys().unwrap(),
        kind.scheme.prepare(&ring, NO_PROGRESS).ok(),
    );
    // A ring keeps its decoded points, so these schemes get a new one each time.
    let fresh = || {
        let ring = match kind.scheme.info().post_quantum {
            true => ring.clone(),
            false => Ring::from_sorted(kind.scheme, kind.parameters, keys.clone()).unwrap(),
        };
        prepared
            .iter()
            .fold(ring, |ring, prepared| ring.with_prepared(prepared.clone()))
    };
    let signer = fixture::signer(kind, 0);
    let sign = || signer.sign(&fresh(), &fixture::statement()).unwrap();
    let mut proof = Vec::new();
    let rounds = (3000.0 / milliseconds(|| proof = sign())).clamp(3.0, 200.0) as usize;
    let [signing, verifying] = in_turn(
        rounds,
        [&|| drop(sign()), &|| fixture::verify(&fresh(), &proof)],
    );
    let name = format!("`{}`", kind.scheme.info().name);
    row!(
        name,
        members,
        shown(signing.mean()),
        shown(verifying.median()),
        proof.len()
    );
}
