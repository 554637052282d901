//! The keys and vouchers in one file, mail or cell.

use super::voucher::Voucher;
use crate::{
    error::{Error, Result},
    foreign::KeyList,
    format::{Source, sniff::shows_foreign_key},
    gather::among_prose,
    keys::PublicKey,
    kind::{ForeignFile, Kind},
    mail::{Found, Inbox, Item},
};

/// A public key that somebody handed in.
pub struct Offer {
    pub key: PublicKey,
    /// The file that it came as, which a voucher signs.
    pub file: Vec<u8>,
    /// It stood only in what a mail quotes or forwards, so the sender did not say that it is hers.
    pub is_quoted: bool,
}

#[derive(Default)]
pub struct Parcel {
    pub offers: Vec<Offer>,
    pub vouchers: Vec<Voucher>,
    /// Why a key or a voucher in it could not be read.
    pub damage: Option<Error>,
    /// Why another tool's key in it cannot join a ring.
    pub unusable: Option<Error>,
    pub has_secret: bool,
}

pub fn inbox() -> Inbox {
    Inbox::new().with_other_keys()
}

impl Parcel {
    pub fn of_file(bytes: &[u8]) -> Result<Self> {
        let mut parcel = Self::default();
        for item in inbox().items(Source::bytes(bytes)?) {
            parcel = Self::of_item(item?)?;
        }
        if let [only] = &mut parcel.offers[..] {
            only.file = bytes.into();
        }
        Ok(parcel)
    }

    pub fn of_item(item: Item) -> Result<Self> {
        let mut parcel = Self {
            damage: item.fault,
            ..Self::default()
        };
        for found in &item.files {
            match found.kind() {
                Some(Kind::SecretKey) => parcel.has_secret |= !found.is_quoted(),
                Some(Kind::PublicKey) | None => {
                    let fault = parcel.take_key(found, PublicKey::read(found.source()?))?;
                    parcel.damage = parcel.damage.or(fault);
                }
                Some(_) => {}
            }
        }
        // Beside a key of ours, an SSH key is the one that vouches for it, or part of a letterhead.
        let has_own = parcel.offers.iter().any(|offer| !offer.is_quoted);
        for found in &item.others {
            match Voucher::find(found.bytes()) {
                Ok(voucher) => parcel.vouchers.extend(voucher),
                Err(cause) if cause.is_system() => return Err(cause),
                Err(cause) => parcel.damage = Some(cause),
            }
            if (found.source()?.foreign_file()?).is_some_and(ForeignFile::is_secret) {
                parcel.has_secret |= !found.is_quoted();
            } else if !has_own && shows_foreign_key(found.bytes())? {
                let key = among_prose(found).and_then(KeyList::into_only_key);
                let fault = parcel.take_key(found, key.and_then(PublicKey::from_foreign))?;
                parcel.unusable = parcel.unusable.or(fault);
            }
        }
        Ok(parcel)
    }

    /// Gives the key's fault, and fails only if the machine does.
    fn take_key(&mut self, found: &Found, key: Result<PublicKey>) -> Result<Option<Error>> {
        match key {
            Ok(key) => self.offers.push(Offer {
                key,
                file: found.as_attached().unwrap_or(found.bytes()).into(),
                is_quoted: found.is_quoted(),
            }),
            Err(cause) if cause.is_system() => return Err(cause),
            Err(cause) => return Ok((!found.is_quoted()).then_some(cause)),
        }
        Ok(None)
    }
}
