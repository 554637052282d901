//! Whether one key made two signatures.

use ringseal_scheme::LinkBy;

use crate::{
    error::{Error, Result},
    pin::Pin,
    ring::Ring,
    scheme::Reliance,
    signature::Signature,
    verdict::Verified,
};

impl Ring {
    /// Verifies both proofs, which needs no messages, and says whether one key made them.
    ///
    /// An invalid signature, or two that cannot be compared, is an error and never `false`.
    pub fn link(&self, first: &Signature, second: &Signature, pin: &Pin) -> Result<bool> {
        self.check_sound(Reliance::Linking)?;
        let both = [first, second].map(|signature| (signature.message(), signature));
        let verdicts = self.verify_all(&both, pin)?.into_iter();
        let verified = verdicts.collect::<Result<Vec<_>, _>>();
        let verified = verified.map_err(Error::Invalid)?;
        verified[0].links_with(&verified[1])
    }
}

impl Verified {
    /// Whether one key made both, in the same ring or in two. Fails with [`Error::NotComparable`]
    /// unless they share a scheme and a scope.
    pub fn links_with(&self, other: &Self) -> Result<bool> {
        let tags = (self.sound_tag()?, other.sound_tag()?);
        let (a, b) = (self.scope(), other.scope());
        let bytes = |each: &Self| each.statement.scope_bytes(&each.ring());
        Err(Error::NotComparable(if self.scheme != other.scheme {
            "their schemes differ".into()
        } else if a.link_by() == LinkBy::None || b.link_by() == LinkBy::None {
            "a signature made with --link-by none links with nothing".into()
        } else if a != b {
            format!("one has {} and the other {}", Pin::from(a), Pin::from(b))
        } else if bytes(self) != bytes(other) {
            format!("they link by {0}, and their {0}s differ", a.link_by())
        } else {
            return Ok(tags.0 == tags.1);
        }))
    }
}
