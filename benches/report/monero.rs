//! Our CLSAG beside `monero-clsag`, in Monero's setting: two keys a member, 16 members.

use std::hint::black_box;

use curve25519_dalek::EdwardsPoint;
use monero_clsag::{ClsagContext, Decoys};
use monero_ed25519::{Commitment, Point, Scalar};
use rand_core::OsRng;
use ringseal_curve::internal::Clsag;
use ringseal_scheme::{
    MessageDigest, Scope,
    internal::{Ring, Scheme, Seed, Statement},
};
use zeroize::Zeroizing;

use crate::{
    row,
    timing::{heading, in_turn, shown},
};

const MEMBERS: u8 = 16;

pub fn report() {
    let random = || Scalar::random(&mut OsRng);
    let secrets: Vec<_> = (0..MEMBERS)
        .map(|_| (random(), Commitment::new(random(), 1)))
        .collect();
    let member = |(key, amount): &(Scalar, Commitment)| {
        [
            Point::from(EdwardsPoint::mul_base(&(*key).into())),
            amount.commit(),
        ]
    };
    let members: Vec<_> = secrets.iter().map(member).collect();
    let decoys = Decoys::new(vec![1; MEMBERS.into()], 0, members.clone()).unwrap();
    let (key, amount) = secrets[0].clone();
    let (context, outputs) = (ClsagContext::new(decoys, amount).unwrap(), random());
    let peer_sign = || {
        let inputs = vec![(Zeroizing::new(key), context.clone())];
        monero_clsag::Clsag::sign(&mut OsRng, inputs, outputs, [1; 32])
            .unwrap()
            .remove(0)
    };
    let (peer_signature, output) = peer_sign();
    let base = Point::biased_hash(members[0][0].compress().to_bytes());
    let (image, output) = (
        Point::from(base.into() * key.into()).compress(),
        output.compress(),
    );
    let encoded: Vec<_> = members
        .iter()
        .map(|keys| keys.map(Point::compress))
        .collect();

    let parameters = Clsag.info().parameters(Some(2)).unwrap();
    let signer = |n| Clsag.signer(parameters, &Seed::from_bytes(&[n; 32]));
    let keys = Vec::from_iter((0..MEMBERS).map(|n| signer(n).unwrap().public_key()));
    let ring = Ring::from_keys(&Clsag, parameters, keys.iter().map(Vec::as_slice)).unwrap();
    let statement = Statement {
        scope: Scope::ring(),
        message: MessageDigest::of(b"yes\n"),
    };
    let (key, verifier) = (signer(0).unwrap(), Clsag.verifier(&ring).unwrap());
    let sign = || key.sign(&ring, &statement).unwrap();
    let signature = sign();
    let batch = [(statement.clone(), &signature[..])];

    let [sign, verify, peer_sign, peer_verify, decode] = in_turn(
        300,
        [
            &|| drop(sign()),
            &|| _ = verifier.verify(&batch).unwrap()[0].unwrap(),
            &|| drop(peer_sign()),
            &|| {
                peer_signature
                    .verify(encoded.clone(), &image, &output, &[1; 32])
                    .unwrap()
            },
            &|| {
                encoded
                    .iter()
                    .flatten()
                    .for_each(|point| _ = black_box(point.decompress()))
            },
        ],
    )
    .map(|times| times.median());
    heading(&["CLSAG, d = 2, 16 members, ring decoded", "Sign", "Verify"]);
    row!("ringseal", shown(sign), shown(verify));
    // Its verifier takes only an encoded ring, so the time to decode one is taken off.
    row!(
        "`monero-clsag`",
        shown(peer_sign),
        shown(peer_verify - decode)
    );
}
