//! What every scheme must do, written once against the trait.
//!
//! The modules follow sections 3.2 to 3.5 of Goodell, Noether and Blue, "Concise Linkable Ring
//! Signatures and Forgery Against Adversarial Keys", with scopes added. A test can play only the
//! plain strategies of those games: each scheme's crate has the cheating signers.

use std::collections::HashSet;

use ringseal::SCHEMES;
use ringseal_scheme::{
    Error, LinkTag, MessageDigest, Scope,
    internal::{Parameters, Ring, Scheme, Seed, Signer, Statement, Verdict},
};

/// A scheme with its parameters. A member is named by the byte that fills her seed.
#[derive(Clone, Copy)]
struct Subject(&'static dyn Scheme, Parameters);

/// Every scheme, in dimensions 1 and 3 where it has any.
fn subjects() -> impl Iterator<Item = Subject> {
    let each = |&scheme: &&'static dyn Scheme| {
        let parameters = [None, Some(3)].map(|dimension| scheme.info().parameters(dimension));
        parameters
            .into_iter()
            .flatten()
            .map(move |p| Subject(scheme, p))
    };
    // A failing test's output then ends with the scheme that failed it.
    let announce = |subject: &Subject| println!("{} {:?}", subject.0.info().name, subject.1);
    SCHEMES.iter().flat_map(each).inspect(announce)
}

impl Subject {
    fn signer(self, member: u8) -> Box<dyn Signer> {
        let seed = Seed::from_bytes(&[member; 32]);
        self.0.signer(self.1, &seed).unwrap()
    }

    fn key(self, member: u8) -> Vec<u8> {
        self.signer(member).public_key()
    }

    fn try_ring(self, members: &[u8]) -> Result<Ring, Error> {
        let keys: Vec<_> = members.iter().map(|&member| self.key(member)).collect();
        Ring::from_keys(self.0, self.1, keys.iter().map(Vec::as_slice))
    }

    fn ring(self, members: &[u8]) -> Ring {
        self.try_ring(members).unwrap()
    }

    fn sign(self, member: u8, ring: &Ring, statement: &Statement) -> Vec<u8> {
        self.signer(member).sign(ring, statement).unwrap()
    }

    fn verify(self, ring: &Ring, batch: &[(Statement, &[u8])]) -> Vec<Verdict> {
        let verdicts = self.0.verifier(ring).unwrap().verify(batch).unwrap();
        assert_eq!(verdicts.len(), batch.len());
        verdicts
    }

    /// Signs, and returns the tag that the verifier finds.
    fn tag(self, member: u8, ring: &Ring, statement: &Statement) -> LinkTag {
        let proof = self.sign(member, ring, statement);
        self.verify(ring, &[(statement.clone(), &proof)])[0].unwrap()
    }

    fn honours(self, scope: &Scope) -> bool {
        self.0.info().check_scope(scope).is_ok()
    }
}

fn scopes() -> [Scope; 6] {
    let [a, b] = ["a", "b"].map(|text| Scope::text(text).unwrap());
    let nonce = Scope::from_nonce([7; 32]);
    [Scope::ring(), a, b, Scope::key(), Scope::message(), nonce]
}

fn on(message: &str, scope: Scope) -> Statement {
    let message = MessageDigest::of(message.as_bytes());
    Statement { scope, message }
}

/// Section 3.2, definition 4.
mod correctness {
    use super::*;

    #[test]
    fn a_seed_gives_one_valid_key() {
        for subject in subjects() {
            let (Subject(scheme, parameters), key) = (subject, subject.key(1));
            assert_eq!(key, subject.key(1));
            assert_ne!(key, subject.key(2));
            assert_eq!(key.len(), scheme.key_len(parameters));
            scheme.check_key(parameters, &key).unwrap();
            for bad in [&[][..], &key[1..], &[&key[..], &[0]].concat()] {
                let checked = scheme.check_key(parameters, bad);
                assert!(matches!(checked, Err(Error::BadKey(_))));
            }
        }
    }

    #[test]
    fn a_ring_is_a_set_of_at_least_two() {
        for subject in subjects() {
            let digest = |members: &[u8]| subject.ring(members).header().digest;
            assert_eq!(digest(&[1, 2, 3]), digest(&[3, 1, 2]));
            assert_ne!(digest(&[1, 2, 3]), digest(&[1, 2, 4]));
            let [repeated, alone] = [&[1, 2, 1][..], &[1]].map(|keys| subject.try_ring(keys));
            assert!(matches!(repeated, Err(Error::DuplicateKey)));
            assert!(matches!(alone, Err(Error::RingSize { .. })));
        }
    }

    #[test]
    fn an_outsider_cannot_sign_nor_anyone_in_a_scope_not_honoured() {
        for subject in subjects() {
            let ring = subject.ring(&[1, 2, 3]);
            let signed = subject.signer(4).sign(&ring, &on("m", Scope::ring()));
            assert!(matches!(signed, Err(Error::NotMember)));
            for scope in scopes().into_iter().filter(|scope| !subject.honours(scope)) {
                let signed = subject.signer(1).sign(&ring, &on("m", scope));
                assert!(matches!(signed, Err(Error::UnsupportedScope(_))));
            }
        }
    }

    #[test]
    fn every_member_signs_with_a_tag_of_her_own() {
        for subject in subjects() {
            for members in [&[1, 2][..], &[1, 2, 3, 4, 5]] {
                let (ring, statement) = (subject.ring(members), on("m", Scope::ring()));
                let tags = members.iter().map(|&m| subject.tag(m, &ring, &statement));
                assert_eq!(tags.collect::<HashSet<_>>().len(), members.len());
            }
        }
    }

    #[test]
    fn tags_are_equal_exactly_for_one_key_in_one_scope() {
        for subject in subjects() {
            let rings = [subject.ring(&[1, 2]), subject.ring(&[1, 2, 3])];
            let mut seen = Vec::new();
            for scope in scopes().into_iter().filter(|scope| subject.honours(scope)) {
                for (member, ring, message) in [(1, 0, "m"), (1, 0, "n"), (1, 1, "m"), (2, 0, "m")]
                {
                    let (ring, statement) = (&rings[ring], on(message, scope.clone()));
                    let who = (member, statement.scope_bytes(&ring.header().digest));
                    let tag = subject.tag(member, ring, &statement);
                    for (other, other_tag) in &seen {
                        assert_eq!(tag == *other_tag, who == *other, "{who:?} and {other:?}");
                    }
                    seen.push((who, tag));
                }
            }
        }
    }
}

/// Section 3.3.
mod linkability {
    use super::*;

    /// Definition 6, the pigeonhole.
    #[test]
    fn three_keys_get_three_tags_whatever_rings_they_choose() {
        for subject in subjects().filter(|subject| subject.honours(&Scope::key())) {
            let mut tags = HashSet::new();
            for members in [[1, 2], [2, 3], [3, 1]] {
                let ring = subject.ring(&members);
                let statement = on(&format!("{members:?}"), Scope::key());
                tags.extend(members.map(|member| subject.tag(member, &ring, &statement)));
            }
            assert_eq!(tags.len(), 3);
        }
    }

    #[test]
    fn auxiliary_keys_do_not_change_a_tag() {
        for subject in subjects().filter(|subject| subject.1.dimension() > Some(1)) {
            let flat = Subject(subject.0, subject.0.info().parameters(None).unwrap());
            let tag = |s: Subject| s.tag(1, &s.ring(&[1, 2]), &on("m", Scope::key()));
            assert_eq!(tag(subject), tag(flat));
        }
    }
}

/// Section 3.4.
mod unforgeability {
    use super::*;

    #[test]
    fn a_proof_holds_for_its_own_ring_scope_and_message_alone() {
        for subject in subjects() {
            let ring = subject.ring(&[1, 2, 3]);
            // Where it can, in a scope whose bytes name neither the ring nor the message.
            let scope = [Scope::key(), Scope::ring()]
                .into_iter()
                .find(|s| subject.honours(s));
            let signed = on("m", scope.unwrap());
            let proof = subject.sign(1, &ring, &signed);

            let claims = scopes().map(|scope| ["m", "n"].map(|text| on(text, scope.clone())));
            let claims = claims.into_iter().flatten();
            let batch: Vec<_> = claims.map(|claim| (claim, &proof[..])).collect();
            for ((claim, _), verdict) in batch.iter().zip(subject.verify(&ring, &batch)) {
                assert_eq!(verdict.is_ok(), *claim == signed, "{claim:?}");
            }
            for members in [&[1, 2][..], &[1, 2, 4], &[1, 2, 3, 4]] {
                let verdicts = subject.verify(&subject.ring(members), &[(signed.clone(), &proof)]);
                assert!(verdicts[0].is_err(), "{members:?}");
            }
        }
    }

    /// Definition 8: a member who has seen another's signature tries to pass for her.
    #[test]
    fn no_piece_of_a_victims_proof_fits_into_another() {
        for subject in subjects() {
            let (ring, statement) = (subject.ring(&[1, 2]), on("m", Scope::ring()));
            let [victims, own] = [1, 2].map(|member| subject.sign(member, &ring, &statement));
            // For the shortest proofs, a piece is exactly one scalar or tag.
            let len = own.len().div_ceil(16).next_multiple_of(32);
            let mut forgeries = vec![Vec::new(), own[1..].to_vec(), [&own[..], &[0]].concat()];
            for (index, piece) in victims.chunks(len).enumerate() {
                let mut forgery = own.clone();
                forgery[index * len..][..piece.len()].copy_from_slice(piece);
                forgeries.extend((forgery != own).then_some(forgery));
            }
            let proofs = forgeries.iter().chain([&own]);
            let batch: Vec<_> = proofs
                .map(|proof| (statement.clone(), &proof[..]))
                .collect();
            let verdicts = subject.verify(&ring, &batch);
            assert_eq!(
                verdicts.iter().position(Result::is_ok),
                Some(forgeries.len())
            );
        }
    }
}

/// Section 3.5.
mod anonymity {
    use super::*;

    /// Whether some place holds one value in all proofs by one member, and another in the other's.
    fn tells_apart(subject: Subject, scope: fn() -> Scope) -> bool {
        let ring = subject.ring(&[1, 2]);
        let [first, second] =
            [1, 2].map(|member| [(); 6].map(|()| subject.sign(member, &ring, &on("m", scope()))));
        let all = first.iter().chain(&second);
        assert!(all.clone().all(|proof| proof.len() == first[0].len()));
        assert_eq!(all.collect::<HashSet<_>>().len(), 12, "a proof came twice");
        // Two bytes at a time, since a single one may hold only a few random bits.
        let fixed = |proofs: &[Vec<u8>], at: usize| {
            let value = |proof: &Vec<u8>| [proof[at - 1], proof[at]];
            let mut values = proofs.iter().map(value);
            values
                .all(|other| other == value(&proofs[0]))
                .then(|| value(&proofs[0]))
        };
        (1..first[0].len()).any(|at| {
            fixed(&first, at)
                .zip(fixed(&second, at))
                .is_some_and(|(a, b)| a != b)
        })
    }

    #[test]
    fn only_the_tag_marks_a_signer_and_only_within_its_scope() {
        for subject in subjects() {
            assert!(tells_apart(subject, Scope::ring));
            if subject.honours(&Scope::none().unwrap()) {
                assert!(!tells_apart(subject, || Scope::none().unwrap()));
            }
        }
    }
}

#[test]
fn a_ring_of_another_scheme_is_refused() {
    for subject in subjects() {
        for other in subjects().filter(|other| other.0.info().id != subject.0.info().id) {
            let ring = other.ring(&[1, 2]);
            let verdicts = subject
                .0
                .verifier(&ring)
                .and_then(|verifier| verifier.verify(&[]));
            assert!(matches!(verdicts, Err(Error::Unsupported(_))));
        }
    }
}
