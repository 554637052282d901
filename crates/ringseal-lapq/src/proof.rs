//! The ring signature `σ`: its bytes, its verification (Algorithm 5) and its link tag.

use ringseal_scheme::internal::{Statement, Verdict, Verifier, link_tag};

use crate::{
    Error, Invalid, LinkTag, MessageDigest, RingDigest,
    algebra::Vector,
    fragment::{FRAGMENT_LEN, Fragment},
    packing::{FULL_BITS, Reader, pack, packed_len},
    params::INFO,
    sampling::{finish, hash},
    tree::Root,
};

const CHECKSUM_LEN: usize = 32;

pub const fn proof_len(height: usize) -> usize {
    packed_len(FULL_BITS) + height * FRAGMENT_LEN + CHECKSUM_LEN
}

/// The paper's `M`.
pub fn signed_bytes(ring: &RingDigest, message: &MessageDigest) -> Vec<u8> {
    [*ring.as_bytes(), *message.as_bytes()].concat()
}

pub fn tag_of(lambda: &Vector) -> LinkTag {
    let mut packed = Vec::new();
    pack::<FULL_BITS>(lambda, &mut packed);
    link_tag(finish(hash("tag", &[&packed])))
}

/// The paper's verifier overlooks small changes to `z2` and `T`, so the encoding has to catch a
/// damaged file. Anyone can recompute this: it stops no attacker.
fn checksum(fields: &[u8]) -> [u8; CHECKSUM_LEN] {
    finish(hash("checksum", &[fields]))
}

#[derive(Clone)]
pub struct Proof {
    pub lambda: Vector,
    /// From the leaves to the root.
    pub fragments: Vec<Fragment>,
}

impl Proof {
    pub fn encode(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(proof_len(self.fragments.len()));
        pack::<FULL_BITS>(&self.lambda, &mut bytes);
        for fragment in &self.fragments {
            fragment.write(&mut bytes);
        }
        bytes.extend(checksum(&bytes));
        bytes
    }

    pub fn decode(bytes: &[u8], height: usize) -> Result<Self, Invalid> {
        if bytes.len() != proof_len(height) {
            return Err(Invalid::Format);
        }
        let (fields, stated) = bytes.split_at(bytes.len() - CHECKSUM_LEN);
        let mut reader = Reader(fields);
        let proof = Self {
            lambda: reader.full_vector()?,
            fragments: (0..height)
                .map(|_| Fragment::read(&mut reader))
                .collect::<Result<_, _>>()?,
        };
        if stated != checksum(fields) {
            return Err(Invalid::Format);
        }
        Ok(proof)
    }

    /// The root equation, then Algorithm 5.
    pub fn check(&self, root: &Root, message: &MessageDigest) -> Result<(), Invalid> {
        let top = self.fragments.last().map(|fragment| &fragment.parent);
        if top != Some(&(&self.lambda + &root.p_sum_shifted)) {
            return Err(Invalid::Challenge);
        }
        let m = signed_bytes(&root.digest, message);
        self.fragments.iter().try_for_each(|each| each.check(&m))
    }
}

impl Verifier for Root {
    fn verify(&self, batch: &[(Statement, &[u8])]) -> Result<Vec<Verdict>, Error> {
        let verdicts = batch.iter().map(|(Statement { scope, message }, bytes)| {
            let proof = Proof::decode(bytes, self.height)?;
            // No proof is made in any other scope.
            INFO.check_scope(scope).map_err(|_| Invalid::Challenge)?;
            proof.check(self, message)?;
            Ok(tag_of(&proof.lambda))
        });
        Ok(verdicts.collect())
    }
}
