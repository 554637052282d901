//! Claimants who make the second signature themselves, honest in all but one thing.

use ringseal_scheme::Scope;

use super::*;

struct Scene {
    keys: [SecretKey; 3],
    ring: Ring,
    /// By the first key.
    signature: Signature,
}

/// In every sound scheme, a ring of the first two keys. The third is an outsider's.
fn scenes(scope: Scope) -> impl Iterator<Item = Scene> {
    Scheme::all()
        .filter(|scheme| scheme.flaw().is_none())
        .map(move |scheme| {
            let keys = [1, 2, 3].map(|seed| SecretKey::from_seed(scheme, &[seed; 32]));
            let ring =
                Ring::new(keys[..2].iter().map(|key| ("", key.public_key().unwrap()))).unwrap();
            let signature = keys[0].sign(&ring, b"report", &scope).unwrap();
            Scene {
                keys,
                ring,
                signature,
            }
        })
}

impl Scene {
    fn public(&self, who: usize) -> PublicKey {
        self.keys[who].public_key().unwrap()
    }

    /// A claim that `signer` makes in `pair`, about `subject`.
    fn forge(&self, signer: usize, pair: &seam::Ring, subject: &Statement) -> Claim {
        let signer = self.keys[signer].signer(self.ring.key_type()).unwrap();
        Claim {
            scheme: self.ring.scheme(),
            signature: name_of(&self.signature).unwrap(),
            statement: String::new(),
            proof: signer.sign(pair, subject).unwrap(),
        }
    }

    fn pair(&self, who: usize) -> seam::Ring {
        ring_of_two(self.ring.key_type(), &self.public(who)).unwrap()
    }

    fn subject(&self, who: usize) -> Statement {
        subject(&self.signature, "", &self.public(who)).unwrap()
    }

    fn verdict(&self, claim: &Claim, who: usize) -> Result<(), Reason> {
        match self
            .ring
            .verify_claim(&self.signature, claim, &self.public(who), &Pin::Any)
        {
            Ok(_) => Ok(()),
            Err(Error::Invalid(reason)) => Err(reason),
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn another_member_or_an_outsider_cannot_claim_it() {
    for scene in scenes(Scope::ring()) {
        let verdicts = [0, 1, 2].map(|who| {
            let claim = scene.forge(who, &scene.pair(who), &scene.subject(who));
            scene.verdict(&claim, who)
        });
        assert_eq!(
            verdicts,
            [Ok(()), Err(Reason::BadClaim), Err(Reason::NotMember)]
        );
        for key in &scene.keys[1..] {
            let made = key.claim(&scene.ring, &scene.signature, "");
            assert!(matches!(made, Err(Error::NotSigner)));
        }
    }
}

#[test]
fn the_signer_cannot_pin_it_on_another_by_choosing_the_decoy() {
    for scene in scenes(Scope::key()) {
        let claim = scene.forge(0, &scene.ring.keys, &scene.subject(1));
        assert_eq!(scene.verdict(&claim, 1), Err(Reason::BadClaim));
    }
}

#[test]
fn a_claim_in_another_scope_is_refused() {
    for scene in scenes(Scope::ring()) {
        // The pair's own ring scope has other bytes than the first signature's.
        for scope in [Scope::ring(), Scope::key()] {
            let subject = Statement {
                scope,
                ..scene.subject(0)
            };
            let claim = scene.forge(0, &scene.pair(0), &subject);
            assert_eq!(scene.verdict(&claim, 0), Err(Reason::BadClaim));
        }
    }
}

#[test]
fn a_claim_holds_for_its_own_statement_and_signature_alone() {
    for mut scene in scenes(Scope::key()) {
        let mut claim = scene.keys[0]
            .claim_all_in_scope(&scene.ring, &scene.signature, "mine")
            .unwrap();
        assert_eq!(scene.verdict(&claim, 0), Ok(()));
        let reworded = Claim {
            statement: "not mine".into(),
            ..claim.clone()
        };
        assert_eq!(scene.verdict(&reworded, 0), Err(Reason::BadClaim));

        // The tag is the same, so only the signed bytes tell these two apart.
        scene.signature = scene.keys[0]
            .sign(&scene.ring, b"other", &Scope::key())
            .unwrap();
        assert_eq!(scene.verdict(&claim, 0), Err(Reason::OtherSignature));
        claim.signature = name_of(&scene.signature).unwrap();
        assert_eq!(scene.verdict(&claim, 0), Err(Reason::BadClaim));
    }
}

#[test]
fn an_invalid_signature_with_her_own_tag_cannot_be_claimed() {
    for mut scene in scenes(Scope::key()) {
        scene.signature.statement.message = MessageDigest::of(b"never signed");
        let claim = scene.forge(0, &scene.pair(0), &scene.subject(0));
        assert_eq!(scene.verdict(&claim, 0), Err(Reason::BadProof));
    }
}

#[test]
fn a_name_stands_for_that_members_key_alone() {
    for mut scene in scenes(Scope::message()) {
        scene.ring = Ring::new([("ann", scene.public(0)), ("bo", scene.public(1))]).unwrap();
        let verdict = |claim: &Claim, name| {
            let (signed, name) = (
                (&scene.signature, Likeness::Same),
                Selector::parse(name).unwrap(),
            );
            scene.ring.judge_claim(signed, claim, &name, &Pin::Any)
        };
        let [anns, bos] = [0, 1].map(|who| scene.forge(who, &scene.pair(who), &scene.subject(who)));
        let claimant = verdict(&anns, "ann").unwrap().unwrap().claimant();
        assert_eq!(claimant, Some(scene.public(0).fingerprint()));
        assert_eq!(
            verdict(&bos, "bo").unwrap().unwrap_err().reason,
            Reason::BadClaim
        );
        assert!(!matches!(verdict(&anns, "bo"), Ok(Ok(_))));
        assert!(matches!(verdict(&anns, "cy"), Err(Error::NotMember(_))));
    }
}

#[test]
fn a_claim_has_its_signatures_scheme_and_a_statement_of_limited_length() {
    let scene = scenes(Scope::key()).next().unwrap();
    let claim = |who: usize, len| {
        scene.keys[who].claim_all_in_scope(&scene.ring, &scene.signature, &"x".repeat(len))
    };
    assert!(matches!(claim(0, 4097), Err(Error::Limit(_))));
    assert!(matches!(claim(1, 0), Err(Error::NotSigner)));
    let relabelled = Claim {
        scheme: Scheme::all().nth(1).unwrap(),
        ..claim(0, 4096).unwrap()
    };
    assert_eq!(scene.verdict(&relabelled, 0), Err(Reason::OtherSignature));
}
