//! What every scheme must do, written once against the public types.
//!
//! The modules follow sections 3.2 to 3.5 of Goodell, Noether and Blue, "Concise Linkable Ring
//! Signatures and Forgery Against Adversarial Keys", with scopes added. A test can play only the
//! plain strategies of those games: each scheme's crate has the cheating signers.

use std::collections::HashSet;

use ringseal_core::{
    Error, Form, KeyType, LinkBy, LinkTag, MessageDigest, Pin, PublicKey, Reason, Ring, Scheme,
    SchemeError, Scope, SecretKey, SignOptions, Signature,
};
use serde_json::Value;

/// A type of key. A member is named by the byte that fills her seed.
#[derive(Clone, Copy)]
struct Subject(KeyType);

/// Every scheme, in dimensions 1 and 3 where it has any.
fn subjects() -> impl Iterator<Item = Subject> {
    let each = |scheme| [None, Some(3)].map(|dimension| KeyType::new(scheme, dimension));
    // A failing test's output then ends with the scheme that failed it.
    (Scheme::all().flat_map(each).flatten())
        .inspect(|key_type| println!("{key_type}"))
        .map(Subject)
}

/// A message and a scope.
type Statement = (&'static str, Scope);

impl Subject {
    fn signer(self, member: u8) -> SecretKey {
        SecretKey::from_seed(self.0, &[member; 32])
    }

    fn key(self, member: u8) -> PublicKey {
        self.signer(member).public_key().unwrap()
    }

    fn try_ring(self, members: &[u8]) -> Result<Ring, Error> {
        Ring::new(members.iter().map(|&member| ("", self.key(member)))).map(Ring::allow_broken)
    }

    fn ring(self, members: &[u8]) -> Ring {
        self.try_ring(members).unwrap()
    }

    fn sign(self, member: u8, ring: &Ring, (message, scope): &Statement) -> Signature {
        self.signer(member)
            .sign(ring, message.as_bytes(), scope)
            .unwrap()
    }

    /// Signs, and returns the tag that the verifier finds, which the signer can foretell.
    fn tag(self, member: u8, ring: &Ring, statement: &Statement) -> LinkTag {
        let (signature, (message, scope)) = (self.sign(member, ring, statement), statement);
        let tag = ring
            .verify(message.as_bytes(), &signature, &scope.into())
            .unwrap()
            .link_tag()
            .unwrap();
        assert_eq!(
            self.signer(member)
                .link_tag(ring, signature.message(), scope)
                .unwrap(),
            tag
        );
        tag
    }

    fn honours(self, scope: &Scope) -> bool {
        self.0.scheme().check_links_by(scope.link_by()).is_ok()
    }
}

/// The proof ends the binary form.
fn proof(signature: &Signature) -> Vec<u8> {
    let bytes = signature.to_bytes(Form::Binary).unwrap();
    bytes[bytes.len() - signature.proof_len()..].to_vec()
}

fn with_proof(signature: &Signature, proof: &[u8]) -> Signature {
    let bytes = signature.to_bytes(Form::Binary).unwrap();
    Signature::from_bytes(&[&bytes[..bytes.len() - signature.proof_len()], proof].concat()).unwrap()
}

/// The same proof, in a file that says it is about another ring and statement.
fn relabelled(signature: &Signature, ring: &Ring, (message, scope): &Statement) -> Signature {
    let mut json: Value = serde_json::from_slice(&signature.to_bytes(Form::Json).unwrap()).unwrap();
    json["scheme"] = ring.scheme().name().into();
    json["ring"] = ring.digest().to_string().into();
    json["message"] = MessageDigest::of(message.as_bytes()).to_string().into();
    json["link_by"] = scope.link_by().name().into();
    json["scope"] = ringseal_core::scope_field(scope).into();
    Signature::from_bytes(json.to_string().as_bytes()).unwrap()
}

/// Which of them are valid for what they say of themselves.
fn validity(ring: &Ring, signatures: &[Signature]) -> Vec<bool> {
    let signed: Vec<_> = signatures
        .iter()
        .map(|each| (each.message(), each))
        .collect();
    let verdicts = ring.verify_all(&signed, &Pin::Any).unwrap();
    assert_eq!(verdicts.len(), signatures.len());
    verdicts.iter().map(Result::is_ok).collect()
}

fn scopes() -> [Scope; 6] {
    let [a, b] = ["a", "b"].map(|text| Scope::text(text).unwrap());
    let nonce = Scope::from_nonce([7; 32]);
    [Scope::ring(), a, b, Scope::key(), Scope::message(), nonce]
}

/// Section 3.2, definition 4.
mod correctness {
    use super::*;

    #[test]
    fn a_seed_gives_one_valid_key() {
        for subject in subjects() {
            let key = subject.key(1);
            assert_eq!(key, subject.key(1));
            assert_ne!(key, subject.key(2));
            let bytes = key.as_raw();
            assert_eq!(PublicKey::from_raw(subject.0, bytes).unwrap(), key);
            for bad in [&[][..], &bytes[1..], &[bytes, &[0]].concat()] {
                let checked = PublicKey::from_raw(subject.0, bad);
                assert!(matches!(
                    checked,
                    Err(Error::Scheme(SchemeError::BadKey(_)))
                ));
            }
        }
    }

    #[test]
    fn a_ring_is_a_set_of_at_least_two() {
        for subject in subjects() {
            let digest = |members: &[u8]| subject.ring(members).digest();
            assert_eq!(digest(&[1, 2, 3]), digest(&[3, 1, 2]));
            assert_ne!(digest(&[1, 2, 3]), digest(&[1, 2, 4]));
            let [repeated, alone] = [&[1, 2, 1][..], &[1]].map(|keys| subject.try_ring(keys));
            assert!(matches!(
                repeated.unwrap_err().root(),
                Error::DuplicateKey(_)
            ));
            assert!(matches!(
                alone,
                Err(Error::Scheme(SchemeError::RingSize { .. }))
            ));
        }
    }

    #[test]
    fn an_outsider_cannot_sign_nor_anyone_in_a_scope_not_honoured() {
        for subject in subjects() {
            let ring = subject.ring(&[1, 2, 3]);
            let signed = subject.signer(4).sign(&ring, b"m", &Scope::ring());
            assert!(matches!(signed, Err(Error::NotMember(_))));
            for scope in scopes().into_iter().filter(|scope| !subject.honours(scope)) {
                let signed = subject.signer(1).sign(&ring, b"m", &scope);
                assert!(matches!(
                    signed,
                    Err(Error::Scheme(SchemeError::UnsupportedScope(_)))
                ));
            }
        }
    }

    #[test]
    fn every_member_signs_with_a_tag_of_her_own() {
        for subject in subjects() {
            for members in [&[1, 2][..], &[1, 2, 3, 4, 5]] {
                let (ring, statement) = (subject.ring(members), ("m", Scope::ring()));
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
            let links = |scope: &Scope| subject.honours(scope) && scope.nonce().is_none();
            for scope in scopes().into_iter().filter(links) {
                for (member, ring, message) in [(1, 0, "m"), (1, 0, "n"), (1, 1, "m"), (2, 0, "m")]
                {
                    let (ring, statement) = (&rings[ring], (message, scope.clone()));
                    let within = match scope.link_by() {
                        LinkBy::Ring => ring.digest().to_string(),
                        LinkBy::Message => message.into(),
                        _ => String::new(),
                    };
                    let who = (member, scope.clone(), within);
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
            for (message, members) in [("a", [1, 2]), ("b", [2, 3]), ("c", [3, 1])] {
                let ring = subject.ring(&members);
                let statement = (message, Scope::key());
                tags.extend(members.map(|member| subject.tag(member, &ring, &statement)));
            }
            assert_eq!(tags.len(), 3);
        }
    }

    #[test]
    fn auxiliary_keys_do_not_change_a_tag() {
        for subject in subjects().filter(|subject| subject.0.dimension() > Some(1)) {
            let flat = Subject(subject.0.scheme().into());
            let tag = |s: Subject| s.tag(1, &s.ring(&[1, 2]), &("m", Scope::key()));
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
            let signed = ("m", scope.unwrap());
            let signature = subject.sign(1, &ring, &signed);

            let claims = scopes().map(|scope| ["m", "n"].map(|text| (text, scope.clone())));
            let claims = claims.as_flattened();
            let relabel = |claim| relabelled(&signature, &ring, claim);
            let expected: Vec<_> = claims.iter().map(|claim| *claim == signed).collect();
            assert_eq!(
                validity(&ring, &claims.iter().map(relabel).collect::<Vec<_>>()),
                expected
            );
            for members in [&[1, 2][..], &[1, 2, 4], &[1, 2, 3, 4]] {
                let other = subject.ring(members);
                assert_eq!(
                    validity(&other, &[relabelled(&signature, &other, &signed)]),
                    [false]
                );
            }
        }
    }

    /// Definition 8: a member who has seen another's signature tries to pass for her.
    #[test]
    fn no_piece_of_a_victims_proof_fits_into_another() {
        for subject in subjects() {
            let (ring, statement) = (subject.ring(&[1, 2]), ("m", Scope::ring()));
            let signatures = [1, 2].map(|member| subject.sign(member, &ring, &statement));
            let [victims, own] = signatures.each_ref().map(proof);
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
                .map(|proof| with_proof(&signatures[1], proof))
                .collect();
            let first_valid = validity(&ring, &batch).iter().position(|valid| *valid);
            assert_eq!(first_valid, Some(forgeries.len()));
        }
    }
}

/// Section 3.5.
mod anonymity {
    use super::*;

    /// Whether some place holds one value in all proofs by one member, and another in the other's.
    fn tells_apart(subject: Subject, scope: fn() -> Scope) -> bool {
        let ring = subject.ring(&[1, 2]);
        let [first, second] = [1, 2]
            .map(|member| [(); 6].map(|()| proof(&subject.sign(member, &ring, &("m", scope())))));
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
fn a_signature_of_another_scheme_is_refused_under_either_name() {
    let statement = ("m", Scope::ring());
    let rings: Vec<_> = subjects().map(|subject| subject.ring(&[1, 2])).collect();
    for (subject, own) in subjects().zip(&rings) {
        let signature = subject.sign(1, own, &statement);
        for ring in rings.iter().filter(|ring| ring.scheme() != own.scheme()) {
            let verdict = ring.verify(b"m", &signature, &Pin::Any);
            assert!(matches!(verdict, Err(Error::Invalid(Reason::OtherScheme))));
            assert_eq!(
                validity(ring, &[relabelled(&signature, ring, &statement)]),
                [false]
            );
        }
    }
}

/// Gives the same byte for ever.
struct Stuck(u8);

impl rand::TryRng for Stuck {
    type Error = std::convert::Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Ok(u32::from_le_bytes([self.0; 4]))
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Ok(u64::from_le_bytes([self.0; 8]))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.fill(self.0);
        Ok(())
    }
}

impl rand::TryCryptoRng for Stuck {}

#[test]
fn the_callers_randomness_is_used_and_hedged() {
    for subject in subjects().filter(|subject| subject.0.scheme().flaw().is_none()) {
        let ring = subject.ring(&[1, 2]);
        let sign = |byte, message: &[u8]| {
            let (key, mut rng) = (subject.signer(1), Stuck(byte));
            let options = SignOptions::default().rng(&mut rng);
            let signature =
                key.sign_digest(&ring, MessageDigest::of(message), &Scope::ring(), options);
            proof(&signature.unwrap())
        };
        let first = sign(0, b"m");
        assert_eq!(first, sign(0, b"m"));
        // Tags, and what depends on the ring alone, stay the same. Each scheme tests its own coins.
        for other in [sign(1, b"m"), sign(0, b"n")] {
            let changed = first.iter().zip(&other).filter(|(a, b)| a != b).count();
            assert!(changed > first.len() / 3, "{changed} of {}", first.len());
        }
        let generated = SecretKey::generate_with(subject.0, &mut Stuck(1));
        assert_eq!(generated.public_key().unwrap(), subject.key(1));
    }
}

#[test]
fn repeated_randomness_does_not_link_what_links_with_nothing() {
    let scope = Scope::from_nonce([7; 32]);
    for subject in subjects().filter(|subject| subject.honours(&scope)) {
        let rings = [subject.ring(&[1, 2]), subject.ring(&[1, 2, 3])];
        let (mut nonces, mut tags) = (HashSet::new(), HashSet::new());
        let cases = [
            (1, 0, "m", 0),
            (1, 0, "n", 0),
            (1, 1, "m", 0),
            (2, 0, "m", 0),
            (1, 0, "m", 1),
        ];
        for (member, ring, message, byte) in cases {
            let (key, ring, mut rng) = (subject.signer(member), &rings[ring], Stuck(byte));
            let options = SignOptions::default().rng(&mut rng);
            let signature = key
                .sign_attached(ring, message.as_bytes(), &scope, options)
                .unwrap();
            let tag = ring
                .open(&signature, &Pin::Unlinkable)
                .unwrap()
                .1
                .link_tag()
                .unwrap();
            assert_eq!(
                key.link_tag(ring, signature.message(), signature.scope())
                    .unwrap(),
                tag
            );
            assert!(nonces.insert(*signature.scope().nonce().unwrap()) && tags.insert(tag));
        }
    }
}

#[test]
fn an_unpinned_scope_gives_no_tag_and_still_links() {
    let subject = Subject(Scheme::default().into());
    let ring = subject.ring(&[1, 2]);
    for scope in [Scope::text("a").unwrap(), Scope::key(), Scope::message()] {
        let statement = ("m", scope);
        let [first, again, other] = [1, 1, 2].map(|member| subject.sign(member, &ring, &statement));
        let unpinned = ring.verify(b"m", &first, &Pin::Any).unwrap();
        assert!(matches!(unpinned.link_tag(), Err(Error::UnpinnedScope)));
        let tag = subject.tag(1, &ring, &statement).to_string();
        assert!(!format!("{unpinned:?}{}", serde_json::json!(unpinned)).contains(&tag));
        assert!(ring.link(&first, &again, &Pin::Any).unwrap());
        assert!(!ring.link(&first, &other, &Pin::Any).unwrap());
    }
}

#[test]
fn a_proof_has_the_length_that_bounds_a_ballot() {
    for (subject, members) in subjects().zip([2, 5].into_iter().cycle()) {
        let scheme = ringseal_core::internal::SCHEMES
            .iter()
            .find(|each| each.info().name == subject.0.scheme().name());
        let (scheme, ring) = (scheme.unwrap(), subject.ring(&[1, 2, 3, 4, 5][..members]));
        let parameters = scheme.info().parameters(subject.0.dimension()).unwrap();
        let signature = subject.sign(1, &ring, &("m", Scope::ring()));
        assert_eq!(signature.proof_len(), scheme.proof_len(parameters, members));
    }
}

/// Its keys would be cut to the wrong length, and some or all of them never folded.
#[test]
fn lattice_refuses_a_ring_of_another_scheme() {
    use ringseal_curve::internal::Lsag;
    use ringseal_lattice::internal::Lattice;
    use ringseal_scheme::internal::{Parameters, Ring, Scheme};

    let keys = [[1; 32], [2; 32]].concat();
    let ring = Ring::from_sorted(&Lsag, Parameters::default(), keys).unwrap();
    let outcome = Lattice.verifier(&ring).unwrap().verify(&[]);
    assert!(matches!(outcome, Err(SchemeError::Unsupported(_))));
}

#[test]
fn the_lattice_crates_own_types_agree_with_these() {
    use ringseal_lattice as own;
    let subject = Subject("lattice".parse::<Scheme>().unwrap().into());
    let keys = [1, 2].map(|member| own::SecretKey::from_seed(&[member; 32]));
    assert_eq!(keys[0].seed(), &[1; 32]);
    assert_eq!(format!("{:?}", keys[0]), "SecretKey(..)");
    let public = |key: &own::SecretKey| own::PublicKey::from_bytes(key.public_key().as_bytes());
    let ring = own::Ring::new(keys.iter().map(|key| public(key).unwrap())).unwrap();
    let same_ring = subject.ring(&[1, 2]);
    assert_eq!((ring.digest(), ring.members()), (same_ring.digest(), 2));

    let (statement, message) = (("m", Scope::key()), MessageDigest::of(b"m"));
    let (tag, scope) = (subject.tag(1, &same_ring, &statement), &statement.1);
    let file = subject.sign(1, &same_ring, &statement);
    let file = file.to_bytes(Form::Binary).unwrap();
    let proof = keys[0].sign(&ring, scope, &message).unwrap();
    let from_file = own::Signature::from_bytes(&file[file.len() - proof.as_bytes().len()..]);
    for each in [&proof, &from_file] {
        assert_eq!(ring.verify(scope, &message, each), Ok(tag));
    }
    assert_eq!(keys[0].link_tag(&ring, scope, &message), tag);
    assert!(ring.verify(&Scope::ring(), &message, &proof).is_err());
}
