//! `lattice` against Triptych and ML-DSA, by ring size.

use std::{cell::RefCell, hint::black_box, sync::Arc};

use curve25519_dalek::RistrettoPoint;
use libcrux_ml_dsa::ml_dsa_44;
use rand_core::{OsRng, RngCore};
use triptych::{
    Transcript, TriptychInputSet, TriptychParameters, TriptychProof, TriptychStatement,
    TriptychWitness,
};

use crate::{
    fixture::{self, Folder, MESSAGE, SIGN, VERIFY},
    plot::{self, Point},
    row,
    timing::{heading, in_turn, shown},
};

/// Members, and how many times each thing is done.
const SIZES: [(usize, usize); 5] = [
    (16, 200),
    (128, 200),
    (1024, 200),
    (1 << 16, 9),
    (1 << 20, 1),
];

pub struct Triptych {
    witness: TriptychWitness,
    statement: TriptychStatement,
}

impl Triptych {
    /// Base 4, or base 2 where the size is no power of 4.
    pub fn new(members: usize) -> Self {
        let bits = members.ilog2();
        let (base, digits) = if bits.is_multiple_of(2) {
            (4, bits / 2)
        } else {
            (2, bits)
        };
        let parameters = Arc::new(TriptychParameters::new(base, digits).unwrap());
        let witness = TriptychWitness::random(&parameters, &mut OsRng);
        let mut keys: Vec<_> = (0..members)
            .map(|_| RistrettoPoint::random(&mut OsRng))
            .collect();
        keys[witness.get_l() as usize] = witness.compute_verification_key();
        let keys = Arc::new(TriptychInputSet::new(&keys).unwrap());
        let tag = witness.compute_linking_tag();
        let statement = TriptychStatement::new(&parameters, &keys, &tag).unwrap();
        Self { witness, statement }
    }

    pub fn sign(&self) -> TriptychProof {
        TriptychProof::prove(
            &self.witness,
            &self.statement,
            &mut Transcript::new(MESSAGE),
        )
        .unwrap()
    }

    pub fn verify(&self, proof: &TriptychProof) {
        proof
            .verify(&self.statement, &mut Transcript::new(MESSAGE))
            .unwrap();
    }
}

/// Ours in process, ours as a whole process, and Triptych.
fn measure(members: usize, rounds: usize) -> [Point; 3] {
    let (ring, folder) = (
        fixture::ring(fixture::lattice(), members),
        Folder::new(members),
    );
    let (signer, peer) = (
        fixture::signer(fixture::lattice(), 0),
        Triptych::new(members),
    );
    let sign = || signer.sign(&ring, &fixture::statement()).unwrap();
    let (proof, peer_proof) = (sign(), RefCell::new(None));
    let signing = in_turn(
        rounds,
        [&|| drop(sign()), &|| folder.run(SIGN), &|| {
            peer_proof.replace(Some(peer.sign()));
        }],
    );
    let peer_proof = peer_proof.take().unwrap();
    let verifying = in_turn(
        rounds.max(5),
        [
            &|| fixture::verify(&ring, &proof),
            &|| folder.run(VERIFY),
            &|| peer.verify(&peer_proof),
        ],
    );
    // Triptych's linking tag travels beside its proof.
    let bytes = [proof.len(), proof.len(), peer_proof.to_bytes().len() + 32];
    std::array::from_fn(|i| Point {
        members,
        sign: signing[i].mean(),
        verify: verifying[i].median(),
        bytes: bytes[i],
    })
}

fn ml_dsa() -> Point {
    let random = || {
        let mut bytes = [0; 32];
        OsRng.fill_bytes(&mut bytes);
        bytes
    };
    let pair = ml_dsa_44::generate_key_pair(random());
    let sign = || ml_dsa_44::sign(&pair.signing_key, MESSAGE, b"", random()).unwrap();
    let signature = sign();
    let [signing, verifying] = in_turn(
        1000,
        [&|| _ = black_box(sign()), &|| {
            ml_dsa_44::verify(&pair.verification_key, MESSAGE, b"", &signature).unwrap();
        }],
    );
    Point {
        members: 1,
        sign: signing.mean(),
        verify: verifying.median(),
        bytes: signature.as_slice().len(),
    }
}

const NAMES: [&str; 3] = ["lattice", "lattice, whole process", "Triptych"];

fn table(measured: &[[Point; 3]]) {
    heading(&[
        "Members",
        "Scheme",
        "Sign",
        "Verify",
        "Bytes",
        "Speed against Triptych",
    ]);
    for points in measured {
        for (name, point) in NAMES.iter().zip(points) {
            let (sign, verify) = (points[2].sign / point.sign, points[2].verify / point.verify);
            let ratios = format!("{sign:.1}× and {verify:.1}×");
            row!(
                point.members,
                name,
                shown(point.sign),
                shown(point.verify),
                point.bytes,
                ratios
            );
        }
    }
}

pub fn headline() {
    table(&[measure(1024, 200)]);
}

pub fn report() {
    let (measured, floor) = (
        SIZES.map(|(members, rounds)| measure(members, rounds)),
        ml_dsa(),
    );
    table(&measured);
    row!(
        "no ring",
        "ML-DSA-44",
        shown(floor.sign),
        shown(floor.verify),
        floor.bytes,
        ""
    );

    let mut series: Vec<_> = (0..3)
        .map(|i| (NAMES[i], measured.map(|all| all[i]).to_vec()))
        .collect();
    let flat = [16, 1 << 20].map(|members| Point { members, ..floor });
    series.push(("ML-DSA-44 (no ring)", flat.to_vec()));
    plot::draw(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.svg"),
        &series,
    )
    .unwrap();
}
