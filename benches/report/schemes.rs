//! All of ringseal's schemes, through the seam that the commands use.

use ringseal::{SCHEMES, format::KeyType};

use crate::{
    fixture, monero, row,
    timing::{heading, in_turn, milliseconds, shown},
};

pub fn report() {
    heading(&["Scheme", "Members", "Sign", "Verify", "Proof bytes"]);
    for &scheme in SCHEMES {
        let kind = KeyType::new(scheme, None).unwrap();
        for members in [16, 128, 1024] {
            measure(kind, members);
        }
        if scheme.info().foreign_keys == Some(ringseal_scheme::internal::ForeignKeys::Ed25519) {
            measure(kind, 1 << 16);
        }
    }
    println!();
    monero::report();
}

/// Both times include decoding the ring, which is prepared first where the scheme can do that.
fn measure(kind: KeyType, members: usize) {
    let mut ring = fixture::ring(kind, members);
    if let Ok(prepared) = kind.scheme.prepare(&ring, ringseal_scheme::internal::NO_PROGRESS) {
        ring = ring.with_prepared(prepared);
    }
    let signer = fixture::signer(kind, 0);
    let sign = || signer.sign(&ring, &fixture::statement()).unwrap();
    let mut proof = Vec::new();
    let rounds = (3000.0 / milliseconds(|| proof = sign())).clamp(3.0, 200.0) as usize;
    let [signing, verifying] = in_turn(
        rounds,
        [&|| drop(sign()), &|| fixture::verify(&ring, &proof)],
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
