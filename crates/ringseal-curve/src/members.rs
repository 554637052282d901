//! A ring, checked and decoded.

use std::sync::Arc;

use curve25519_dalek::EdwardsPoint;
use ringseal_scheme::internal::{Ring, Scheme, declassified};
use subtle::{Choice, ConditionallySelectable, ConstantTimeEq};
use zeroize::Zeroizing;

use crate::{
    Error, RingDigest,
    group::{ENCODING_LEN, Encoding, decode_point_vartime, decompress_vartime},
    variant::Kind,
};

pub struct Members {
    pub kind: Kind,
    pub digest: RingDigest,
    /// `columns[j][i]` is point `j` of member `i`.
    pub columns: Vec<Vec<EdwardsPoint>>,
    /// The keys back to back.
    keys: Vec<u8>,
}

impl Members {
    /// The members of `ring`, decoded on first use.
    pub fn of(kind: Kind, ring: &Ring) -> Result<Arc<Self>, Error> {
        ring.check_scheme(kind.info())?;
        ring.decoded(|| Self::decode(kind, ring))
    }

    /// Makes the one pass over `ring`, and refuses any bad key.
    pub fn decode(kind: Kind, ring: &Ring) -> Result<Self, Error> {
        Self::read(kind, ring, decode_point_vartime)
    }

    /// A second copy of a ring that [`Members::decode`] has accepted, for the signer's own check.
    /// It skips the costly test of each point's order.
    pub fn decode_again(kind: Kind, ring: &Ring) -> Result<Self, Error> {
        let members = Self::read(kind, ring, decompress_vartime)?;
        ring.check_memory().map(|()| members)
    }

    fn read(
        kind: Kind,
        ring: &Ring,
        decode: fn(&Encoding) -> Result<EdwardsPoint, &'static str>,
    ) -> Result<Self, Error> {
        let (header, keys) = (ring.header(), ring.read_keys()?);

        let mut columns = vec![Vec::new(); kind.dimension(header.parameters)];
        for key in keys.chunks_exact(header.key_len()) {
            for (column, point) in columns.iter_mut().zip(key.as_chunks().0) {
                column.push(decode(point).map_err(Error::BadKey)?);
            }
        }
        Ok(Self {
            kind,
            digest: header.digest,
            columns,
            keys,
        })
    }

    pub fn count(&self) -> usize {
        self.columns[0].len()
    }

    pub fn dimension(&self) -> usize {
        self.columns.len()
    }

    fn keys(&self) -> impl Iterator<Item = &[u8]> {
        self.keys.chunks_exact(self.dimension() * ENCODING_LEN)
    }

    /// Each member's tag base in `scope`.
    pub fn tag_bases(&self, scope: &[u8]) -> Vec<EdwardsPoint> {
        let points = self.keys.as_chunks().0;
        let bases =
            (0..self.count()).map(|i| self.kind.tag_base(scope, &points[i * self.dimension()]));
        let bases = match self.kind {
            Kind::Clsag => bases.collect(),
            Kind::Lsag => bases.take(1).collect::<Vec<_>>().repeat(self.count()),
        };
        #[cfg(test)]
        let bases = ringseal_scheme::internal::testing::struck("tag bases", bases);
        bases
    }

    /// The place of `key`, found in constant time.
    pub fn position(&self, key: &[u8]) -> Result<Zeroizing<u32>, Error> {
        let mut position = Zeroizing::new(0);
        let mut found = Choice::from(0);
        for (index, member) in (0..).zip(self.keys()) {
            let here = member.ct_eq(key);
            position.conditional_assign(&index, here);
            found |= here;
        }
        // Public: a signature shows that its signer is a member, and the error that she is not.
        match declassified(found.unwrap_u8()) {
            0 => Err(Error::NotMember),
            _ => Ok(position),
        }
    }
}
