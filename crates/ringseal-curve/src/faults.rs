//! A fault in one signing and the same fresh bytes in another, and what signing leaves in memory.

use curve25519_dalek::{
    EdwardsPoint, Scalar,
    constants::{ED25519_BASEPOINT_POINT, EIGHT_TORSION},
};
use ringseal_scheme::{
    Scope,
    internal::{
        Ring, Seed, Statement,
        testing::{with_fault, within_stack},
    },
};
use zeroize::Zeroizing;

use crate::{
    Error, MessageDigest,
    group::decompress_vartime,
    internal::WIPED_STACK,
    members::Members,
    own_check::would_verify,
    secret::Secret,
    sign::{prove, sign},
    variant::Kind,
};

const MEMBERS: u8 = 4;
const KINDS: [(Kind, usize); 2] = [(Kind::Lsag, 1), (Kind::Clsag, 3)];
const FRESH: &[u8; 32] = &[0; 32];

/// Member `i` has the seed of 32 bytes `first + i`.
fn key_and_ring(kind: Kind, dimension: usize, first: u8) -> (Secret, Ring) {
    let secret = |i| Secret::expand(kind, dimension, Seed::from_bytes(&[first + i; 32]));
    let secrets: Vec<_> = (0..MEMBERS).map(secret).collect();
    let (keys, parameters) = (
        secrets.iter().map(Secret::public_key),
        kind.parameters(dimension),
    );
    let ring = Ring::from_keys(kind.scheme(), parameters.unwrap(), keys).unwrap();
    (secret(0), ring)
}

fn statement() -> Statement {
    Statement {
        scope: Scope::key(),
        message: MessageDigest::of(b""),
    }
}

#[track_caller]
fn assert_withheld(outcome: Result<Vec<u8>, Error>) {
    assert!(matches!(outcome, Err(Error::Signing(_))));
}

fn others(secret: &Secret, ring: &Ring) -> impl Iterator<Item = usize> + use<> {
    let members = Members::decode(secret.kind, ring).unwrap();
    let own = *members.position(secret.public_key()).unwrap() as usize;
    (0..members.count()).filter(move |&member| member != own)
}

#[test]
fn a_damaged_secret_gives_no_proof() {
    for (kind, dimension) in KINDS {
        let (mut secret, ring) = key_and_ring(kind, dimension, 0);
        assert!(sign(&secret, &ring, &statement(), FRESH).is_ok());
        secret.scalars[0] += Scalar::ONE;
        assert_withheld(sign(&secret, &ring, &statement(), FRESH));
    }
}

/// With one of these damaged for the whole signing, the proof would verify.
#[test]
fn a_damaged_nonce_or_response_gives_no_proof() {
    for (kind, dimension) in KINDS {
        let (secret, ring) = key_and_ring(kind, dimension, 0);
        for (when, index) in [(0, 0), (0, 2), (1, 0), (1, 2)] {
            let damage = move |passes, nonces: &mut Zeroizing<Vec<Scalar>>| {
                nonces[index] += Scalar::from(u8::from(passes == when));
            };
            let work = || sign(&secret, &ring, &statement(), FRESH);
            assert_withheld(with_fault("nonces", damage, work));
        }
    }
}

#[test]
fn another_member_s_damaged_point_or_tag_base_gives_no_proof() {
    for (kind, dimension) in KINDS {
        let (secret, ring) = key_and_ring(kind, dimension, 0);
        for member in others(&secret, &ring) {
            let damage = move |passes, bases: &mut Vec<EdwardsPoint>| {
                bases[member] += ED25519_BASEPOINT_POINT * Scalar::from(u8::from(passes == 0));
            };
            let work = || sign(&secret, &ring, &statement(), FRESH);
            assert_withheld(with_fault("tag bases", damage, work));

            let (_, ring) = key_and_ring(kind, dimension, 0);
            let mut members = Members::decode(kind, &ring).unwrap();
            members.columns[dimension - 1][member] += ED25519_BASEPOINT_POINT;
            ring.decoded(|| Ok(members)).unwrap();
            assert_withheld(sign(&secret, &ring, &statement(), FRESH));
        }
    }
}

/// The chain still closes, so only the sum can tell.
#[test]
fn a_damaged_commitment_gives_no_proof() {
    for (kind, dimension) in KINDS {
        let (secret, ring) = key_and_ring(kind, dimension, 0);
        for error in [ED25519_BASEPOINT_POINT, EIGHT_TORSION[4]] {
            for (when, side) in (0..MEMBERS.into()).flat_map(|when| [(when, 0), (when, 1)]) {
                let damage = move |passes, points: &mut [EdwardsPoint; 2]| {
                    points[side] += error * Scalar::from(u8::from(passes == when));
                };
                let work = || sign(&secret, &ring, &statement(), FRESH);
                assert_withheld(with_fault("commitments", damage, work));
            }
        }
    }
}

#[test]
fn the_signer_s_check_refuses_any_changed_part_of_a_proof_or_its_commitments() {
    for (kind, dimension) in KINDS {
        let (secret, ring) = key_and_ring(kind, dimension, 0);
        let members = Members::decode(kind, &ring).unwrap();
        let (proof, stated) = prove(&secret, &members, &statement(), FRESH).unwrap();
        assert!(would_verify(&members, &statement(), &proof, &stated));
        for at in (0..proof.len()).step_by(8) {
            let mut proof = proof.clone();
            proof[at] ^= 1;
            assert!(!would_verify(&members, &statement(), &proof, &stated));
        }
        for (member, at) in (0..stated.len()).flat_map(|i| [0, 9, 32, 41].map(|at| (i, at))) {
            let mut stated = stated.clone();
            stated[member].as_flattened_mut()[at] ^= 1;
            assert!(!would_verify(&members, &statement(), &proof, &stated));
        }
    }
}

/// Every commitment is then what a verifier would get, so only the chain can tell.
#[test]
fn the_signer_s_check_refuses_a_chain_that_does_not_close() {
    let (secret, ring) = key_and_ring(Kind::Lsag, 1, 0);
    let members = Members::decode(Kind::Lsag, &ring).unwrap();
    let (mut proof, mut stated) = prove(&secret, &members, &statement(), FRESH).unwrap();
    let last = usize::from(MEMBERS) - 1;
    let response = &mut proof.as_chunks_mut().0[1 + last];
    *response = (Scalar::from_bytes_mod_order(*response) + Scalar::ONE).to_bytes();
    let base = members.tag_bases(&statement().scope_bytes(&members.digest))[last];
    for (encoding, step) in stated[last].iter_mut().zip([ED25519_BASEPOINT_POINT, base]) {
        *encoding = (decompress_vartime(encoding).unwrap() + step).compress().0;
    }
    assert!(!would_verify(&members, &statement(), &proof, &stated));
}

#[test]
fn a_key_that_stays_damaged_in_memory_gives_no_proof() {
    for (kind, dimension) in KINDS {
        let (secret, ring) = key_and_ring(kind, dimension, 0);
        // The top bit is a point's sign, so the key stays a good one.
        let at = others(&secret, &ring).next().unwrap() * 32 * dimension + 31;
        let damaged = ring.damaged(|keys| keys[at] ^= 0x80);
        let outcome = sign(&secret, &damaged, &statement(), FRESH);
        assert!(matches!(outcome, Err(Error::RingDigest)));
    }
}

/// The thread has only the stack that is wiped, so a deeper signer would overflow it.
#[test]
fn the_largest_key_signs_within_the_wiped_stack() {
    let proof = within_stack(WIPED_STACK, || {
        let (secret, ring) = key_and_ring(Kind::Clsag, 16, 0);
        sign(&secret, &ring, &statement(), FRESH)
    });
    assert!(proof.is_ok());
}

/// Each caller has seeds that no other test uses.
#[cfg(target_os = "linux")]
fn assert_nothing_is_left(first: u8, work: impl Fn(&dyn ringseal_scheme::internal::Signer, &Ring)) {
    use ringseal_scheme::internal::testing::Snapshot;
    use sha2::{Digest, Sha512};

    use crate::transcript::Transcript;

    let (kind, dimension) = KINDS[1];
    let (scheme, parameters) = (kind.scheme(), kind.parameters(dimension).unwrap());
    let signer = |i| {
        scheme
            .signer(parameters, &Seed::from_bytes(&[first + i; 32]))
            .unwrap()
    };
    let ((ring, _seed), memory) = Snapshot::after(|| {
        let keys = [0, 1].map(|i| signer(i).public_key());
        let ring = Ring::from_keys(scheme, parameters, keys.iter().map(Vec::as_slice)).unwrap();
        work(&*signer(0), &ring);
        (ring, Seed::from_bytes(&[first; 32]))
    });
    assert!(
        memory.holds(&[first; 32]),
        "the search must find what is there"
    );

    let secret = Secret::expand(kind, dimension, Seed::from_bytes(&[first; 32]));
    let (members, scope) = (
        Members::decode(kind, &ring).unwrap(),
        statement().scope_bytes(&ring.header().digest),
    );
    let tags: Vec<_> = secret
        .tags(&scope)
        .iter()
        .map(|tag| tag.compress().0)
        .collect();
    let transcript = Transcript::new(&members, &scope, &statement().message, &tags);
    let weighted = transcript.weights.iter().zip(secret.scalars.iter());
    let folded_key = weighted.map(|(weight, key)| weight * key).sum();
    let nonce = transcript.nonce(&[first; 32], FRESH, 0);
    for scalar in secret.scalars.iter().chain([&folded_key, &nonce]) {
        assert!(
            !memory.holds(&scalar.as_bytes()[8..24]),
            "a secret scalar is left"
        );
    }
    assert!(
        !memory.holds(&Sha512::digest([first; 32])[8..24]),
        "the seed's hash is left"
    );
}

#[cfg(target_os = "linux")]
#[test]
fn no_use_of_a_key_leaves_its_secrets_on_the_heap_or_the_stack() {
    assert_nothing_is_left(0xa0, |_, _| ());
    assert_nothing_is_left(0xb0, |signer, ring| {
        _ = signer.link_tag(ring.header(), &statement())
    });
    assert_nothing_is_left(0xc0, |signer, ring| {
        signer
            .sign_with(
                ring,
                &statement(),
                FRESH,
                ringseal_scheme::internal::NO_PROGRESS,
            )
            .unwrap();
    });
}
