//! The post-quantum schemes against Triptych and ML-DSA, by ring size.

use std::{cell::RefCell, hint::black_box, rc::Rc, sync::Arc};

use curve25519_dalek::RistrettoPoint;
use libcrux_ml_dsa::ml_dsa_44;
use rand_core::{OsRng, RngCore};
use triptych::{
    Transcript, TriptychInputSet, TriptychParameters, TriptychProof, TriptychStatement,
    TriptychWitness,
};

use crate::{
    fixture::{Folder, MESSAGE, SIGN, Signed, VERIFY},
    plot::{self, Point},
    row,
    timing::{each_in_turn, heading, in_turn, shown},
    vole,
};

const WHOLE_PROCESS: &str = "lattice, whole process";
const TRIPTYCH: &str = "Triptych";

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

/// One way to sign in one ring.
struct Contender {
    name: &'static str,
    members: usize,
    sign: Box<dyn Fn()>,
    /// Checks a signature, which `sign` may have to make first, and gives its size.
    verify: Box<dyn Fn() -> usize>,
}

impl Contender {
    fn in_process(name: &'static str, signed: Signed) -> Self {
        let signed = Rc::new(signed);
        let signer = signed.clone();
        Self {
            name,
            members: signed.ring.header().members,
            sign: Box::new(move || drop(signer.sign())),
            verify: Box::new(move || {
                signed.verify(1);
                signed.proof.len()
            }),
        }
    }

    fn whole_process(signed: &Signed) -> Self {
        let (folder, bytes) = (Rc::new(Folder::of(&signed.ring)), signed.proof.len());
        let signer = folder.clone();
        Self {
            name: WHOLE_PROCESS,
            members: signed.ring.header().members,
            sign: Box::new(move || signer.run(SIGN)),
            verify: Box::new(move || {
                folder.run(VERIFY);
                bytes
            }),
        }
    }

    fn triptych(members: usize) -> Self {
        let peer = Rc::new((Triptych::new(members), RefCell::new(None)));
        let signer = peer.clone();
        Self {
            name: TRIPTYCH,
            members,
            sign: Box::new(move || drop(signer.1.replace(Some(signer.0.sign())))),
            verify: Box::new(move || {
                let proof = peer.1.borrow();
                let proof = proof.as_ref().unwrap();
                peer.0.verify(proof);
                // The linking tag travels beside the proof.
                proof.to_bytes().len() + 32
            }),
        }
    }

    fn ours(members: usize) -> Vec<Self> {
        let lattice = Signed::new("lattice", members);
        let whole_process = Self::whole_process(&lattice);
        let mut all = vec![Self::in_process("lattice", lattice), whole_process];
        all.extend(vole::SCHEMES.map(|name| Self::in_process(name, Signed::new(name, members))));
        all
    }

    fn all(members: usize) -> Vec<Self> {
        let mut all = Self::ours(members);
        all.push(Self::triptych(members));
        all
    }
}

fn measure(contenders: Vec<Contender>, rounds: usize) -> Vec<Point> {
    let signers = Vec::from_iter(contenders.iter().map(|one| &one.sign));
    let signing = each_in_turn(rounds, &signers);
    let verifiers = Vec::from_iter(contenders.iter().map(|one| || _ = (one.verify)()));
    let verifying = each_in_turn(rounds.max(5), &verifiers);
    let point = |(i, one): (usize, &Contender)| Point {
        name: one.name,
        members: one.members,
        sign: signing[i].mean(),
        verify: verifying[i].median(),
        bytes: (one.verify)(),
    };
    contenders.iter().enumerate().map(point).collect()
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
        name: "ML-DSA-44 (no ring)",
        members: 1,
        sign: signing.mean(),
        verify: verifying.median(),
        bytes: signature.as_slice().len(),
    }
}

fn table(points: &[Point]) {
    heading(&[
        "Members",
        "Scheme",
        "Sign",
        "Verify",
        "Bytes",
        "Speed against Triptych",
    ]);
    for point in points {
        let is_peer = |peer: &&Point| (peer.name, peer.members) == (TRIPTYCH, point.members);
        let ratios = points.iter().find(is_peer).map(|peer| {
            let (sign, verify) = (peer.sign / point.sign, peer.verify / point.verify);
            format!("{sign:.1}× and {verify:.1}×")
        });
        row!(
            point.members,
            point.name,
            shown(point.sign),
            shown(point.verify),
            point.bytes,
            ratios.unwrap_or_default()
        );
    }
}

pub fn headline() {
    table(&measure(Contender::all(1024), 200));
}

pub fn report() {
    let mut points = Vec::new();
    for members in [16, 128, 1024] {
        points.extend(measure(Contender::all(members), 100));
    }
    // One signature by Triptych takes seconds at 2^16 members, and minutes at 2^20.
    points.extend(measure(Contender::ours(1 << 16), 20));
    points.extend(measure(vec![Contender::triptych(1 << 16)], 1));
    points.extend(measure(Contender::ours(1 << 20), 7));
    let floor = ml_dsa();
    table(&[&points[..], &[floor]].concat());

    points.extend([16, 1 << 20].map(|members| Point { members, ..floor }));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/performance.svg");
    plot::draw(path, &points).unwrap();
}
