//! The two schemes behind the seam.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use std::sync::Arc;

use ringseal_scheme::{
    Error, LinkTag,
    internal::{
        self as seam, ALL_LINK_KINDS, ForeignKeys, Header, Info, Parameters, Progress, Ring,
        Scheme, Seed, Signer, Statement, Verdict, Verifier, declassified,
    },
};
use subtle::ConstantTimeLess;

use crate::{
    backend::Backend,
    key::{self, Key},
    params::{KEY_BYTES, Kind, MAX_MEMBERS},
    sign::Signing,
    verify::Verifying,
};

/// More stack than signing uses, as a test shows.
pub(crate) const WIPED_STACK: usize = 128 * 1024;

fn with_wiped_stack<T>(work: impl FnOnce() -> T) -> T {
    seam::with_wiped_stack::<WIPED_STACK, T>(work)
}

impl Kind {
    pub(crate) const fn info(self) -> &'static Info {
        const COMPACT: Info = Info {
            name: Kind::Compact.name(),
            id: 7,
            max_members: MAX_MEMBERS,
            max_dimension: None,
            links_by: ALL_LINK_KINDS,
            post_quantum: true,
            foreign_keys: None,
            prepares: false,
            flaw: None,
        };
        const MLDSA: Info = Info {
            name: Kind::MlDsa.name(),
            id: 6,
            foreign_keys: Some(ForeignKeys::MlDsa),
            ..COMPACT
        };
        match self {
            Self::MlDsa => &MLDSA,
            Self::Compact => &COMPACT,
        }
    }
}

macro_rules! scheme {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Copy)]
        pub struct $name;

        impl Scheme for $name {
            fn info(&self) -> &'static Info {
                Kind::$name.info()
            }

            fn key_len(&self, _: Parameters) -> usize {
                KEY_BYTES
            }

            fn proof_len(&self, _: Parameters, _: usize) -> usize {
                Kind::$name.proof_bytes()
            }

            fn check_key(&self, _: Parameters, key: &[u8]) -> Result<(), Error> {
                match key.len() {
                    KEY_BYTES => Ok(()),
                    _ => Err(Error::BadKey("it is not 32 bytes long")),
                }
            }

            fn unowned_key(
                &self,
                _: Parameters,
                uniform: &mut dyn FnMut(&mut [u8]),
            ) -> Result<Vec<u8>, Error> {
                let mut key = vec![0; KEY_BYTES];
                uniform(&mut key);
                Ok(key)
            }

            fn signer(&self, _: Parameters, seed: &Seed) -> Result<Box<dyn Signer>, Error> {
                Ok(Box::new(Member::new(Kind::$name, seed)?))
            }

            fn verifier(&self, ring: &Ring) -> Result<Arc<dyn Verifier>, Error> {
                ring.check_scheme(self.info())?;
                Ok(Arc::new(Checker(Kind::$name, ring.clone())))
            }
        }
    };
}

scheme! {
    /// The `mldsa` scheme. A public key is `ρ`, the first 32 bytes of an ML-DSA public key.
    MlDsa
}

scheme! {
    /// The `compact` scheme.
    Compact
}

struct Member {
    kind: Kind,
    seed: Seed,
}

impl Member {
    fn new(kind: Kind, seed: &Seed) -> Result<Self, Error> {
        let is_known = seed.parameter_set().ct_lt(&kind.parameter_sets());
        // Public: it is true of every key that signs.
        if declassified(is_known.unwrap_u8()) == 0 {
            return Err(Error::Unsupported("this scheme has no such parameter set"));
        }
        let seed = seed.clone();
        Ok(Self { kind, seed })
    }
}

impl Signer for Member {
    fn public_key(&self) -> Vec<u8> {
        with_wiped_stack(|| Key::new(self.kind, &self.seed).entry.to_vec())
    }

    fn link_tag(&self, ring: &Header, statement: &Statement) -> LinkTag {
        let cipher = key::tag_cipher(&statement.scope_bytes(&ring.digest));
        let tag = with_wiped_stack(|| cipher.one_way(&Key::new(self.kind, &self.seed).k));
        // Public: it is the front of every proof in this scope.
        seam::link_tag(declassified(tag))
    }

    fn sign_with(
        &self,
        ring: &Ring,
        statement: &Statement,
        fresh: &[u8; 32],
        _: Progress,
    ) -> Result<Vec<u8>, Error> {
        let signing = Signing {
            backend: Backend::for_signing(),
            kind: self.kind,
            seed: &self.seed,
            ring,
            statement,
            fresh,
        };
        with_wiped_stack(|| signing.run())
    }
}

struct Checker(Kind, Ring);

impl Verifier for Checker {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        let Self(kind, ring) = self;
        let verifying = Verifying {
            backend: Backend::for_verifying(),
            kind: *kind,
            ring,
            batch: &Vec::from_iter(batch.iter().map(|(statement, proof)| (statement, *proof))),
        };
        verifying.run()
    }
}
