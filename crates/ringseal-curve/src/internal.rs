//! The two schemes as the commands see them.
//!
//! **Internal to the ringseal workspace.** Anything here may change in any release.

use ringseal_scheme::internal::{
    Info, Parameters, Ring, Scheme, Seed, Signer, Statement, Verdict, Verifier, entropy,
};

pub use crate::variant::{Clsag, Lsag};
use crate::{
    Error,
    group::{ENCODING_LEN, decode_key_vartime},
    members::Members,
    secret::Secret,
    sign::sign,
    variant::Sealed,
    verify::verify_batch,
};

// The orphan rule forbids one implementation for every `Variant`.
macro_rules! impl_scheme {
    ($variant:ty) => {
        impl Scheme for $variant {
            fn info(&self) -> &'static Info {
                Self::KIND.info()
            }

            fn key_len(&self, parameters: Parameters) -> usize {
                Self::KIND.dimension(parameters) * ENCODING_LEN
            }

            fn linking_len(&self, _: Parameters) -> usize {
                ENCODING_LEN
            }

            fn check_key(&self, parameters: Parameters, key: &[u8]) -> Result<(), Error> {
                decode_key_vartime(key, Self::KIND.dimension(parameters)).map(drop)
            }

            fn signer(
                &self,
                parameters: Parameters,
                seed: &Seed,
            ) -> Result<Box<dyn Signer>, Error> {
                let dimension = Self::KIND.dimension(parameters);
                Ok(Box::new(Secret::expand(
                    Self::KIND,
                    dimension,
                    seed.clone(),
                )))
            }

            fn verifier<'r>(&self, ring: &'r Ring) -> Result<Box<dyn Verifier + 'r>, Error> {
                Ok(Box::new(Members::decode(Self::KIND, ring)?))
            }
        }
    };
}

impl_scheme!(Clsag);
impl_scheme!(Lsag);

impl Signer for Secret {
    fn public_key(&self) -> Vec<u8> {
        self.public_key().to_vec()
    }

    fn sign(&self, ring: &Ring, statement: &Statement) -> Result<Vec<u8>, Error> {
        let members = Members::decode(self.kind, ring)?;
        sign(self, &members, statement, &*entropy()?)
    }
}

impl Verifier for Members {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        Ok(verify_batch(self, batch))
    }
}
