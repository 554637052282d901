//! Finding whose each key is: by its voucher, its cell, its sender or its file's name.

use std::collections::BTreeMap;

use super::{
    list::People,
    loose_ends::LooseEnds,
    parcel::{Offer, Parcel, inbox},
    person::{Origin, Person},
    seats::Seats,
    signers::Signers,
    voucher::{NAMESPACE, Voucher},
};
use crate::{
    error::{Breach, Error, Result},
    format::{MAX_SEARCHED_LEN, Source},
    keys::PublicKey,
    kind::Kind,
    mail::Place,
    memory::push,
    shown::{FileName, quote},
    warning::{Warning, WarningCode},
};

pub struct Intake {
    pub people: People,
    seats: Seats,
    loose_ends: LooseEnds,
    faults: Vec<Error>,
    /// Keys and vouchers that came as files, and are paired by name at the end.
    unvouched: Vec<(FileName, Offer)>,
    vouchers: BTreeMap<FileName, Vec<Voucher>>,
}

impl Intake {
    pub fn new(mut people: People) -> Result<Self> {
        let cells = std::mem::take(&mut people.key_cells);
        let mut intake = Self {
            seats: Seats::new(people.persons.len())?,
            people,
            loose_ends: LooseEnds::default(),
            faults: Vec::new(),
            unvouched: Vec::new(),
            vouchers: BTreeMap::new(),
        };
        for (person, cell) in cells {
            let origin = intake.people.persons[person].origin.clone();
            let parcel = intake.open(cell.as_bytes(), &origin, true)?;
            for offer in parcel.offers {
                intake.give(person, offer.key, &origin);
            }
        }
        Ok(intake)
    }

    pub fn add(&mut self, file: FileName, source: Source, must_hold: bool) -> Result<()> {
        if !source.is_mail() {
            return self.add_file(Origin::whole(file), source, must_hold);
        }
        for item in inbox().items(source) {
            let mut item = item?;
            let origin = match item.place {
                Place::Mail { number, .. } => Origin::at(&file, "mail", number),
                Place::File => Origin::whole(file.clone()),
            };
            let sender = item.sender.take();
            self.add_mail(&origin, sender.as_deref(), Parcel::of_item(item)?);
        }
        Ok(())
    }

    /// A key in a file that was not asked for stops the build, unless it is somebody's anyway.
    pub fn add_unasked(&mut self, file: &FileName, source: Source) -> Result<()> {
        for item in inbox().items(source) {
            for offer in Parcel::of_item(item?)?.offers {
                let fault = Error::StrayKey.in_file(file.clone());
                self.loose_ends.stray(offer.key.fingerprint(), fault);
            }
        }
        Ok(())
    }

    /// Takes a member of the ring that is being added to.
    pub fn add_member(&mut self, name: &str, key: PublicKey, weight: u64, origin: &Origin) {
        let refusal =
            |breach, why| origin.breach(breach, format!("its member {} {why}", quote(name)));
        match self.people.index.by_name(name) {
            Some(person) if self.people.persons[person].weight != weight => {
                self.faults
                    .push(refusal(Breach::Weight, "has another weight on the list"));
            }
            Some(person) => self.give(person, key, origin),
            None => {
                let fault = refusal(Breach::NoOwner, "is not on the list");
                self.loose_ends.stray(key.fingerprint(), fault);
            }
        }
    }

    /// Adds every breach to `faults`, and gives the list with each one's seat.
    pub fn finish(
        mut self,
        faults: &mut Vec<Error>,
        warn: &mut dyn FnMut(Warning),
    ) -> (Vec<Person>, Seats) {
        let mut paired = Vec::new();
        for (file, offer) in std::mem::take(&mut self.unvouched) {
            let beside = FileName::from(format!("{}.sig", file.as_str()));
            let owner = self.vouched_owner(&file, &beside, &offer);
            let origin = Origin::whole(file);
            match owner {
                Ok(person) => self.give(person, offer.key, &origin),
                Err(cause) => self.faults.push(origin.blame(cause)),
            }
            paired.extend([origin.file, beside]);
        }
        paired
            .iter()
            .for_each(|file| drop(self.vouchers.remove(file)));
        for file in self.vouchers.into_keys() {
            let detail = "left out: it is a voucher, and its key's file is not beside it";
            warn(Warning::new(WarningCode::LeftOut, detail).about(file));
        }
        faults.append(&mut self.faults);
        (self.loose_ends).settle(&self.people.persons, &self.seats, faults, warn);
        (self.people.persons, self.seats)
    }

    fn give(&mut self, person: usize, key: PublicKey, origin: &Origin) {
        let faults = self.seats.give(&self.people.persons, person, key, origin);
        self.faults.extend(faults);
    }

    /// What a file or a cell holds. All that is wrong with it is a fault, and so is holding nothing
    /// if it `must_hold` a key.
    fn open(&mut self, bytes: &[u8], origin: &Origin, must_hold: bool) -> Result<Parcel> {
        let mut parcel = Parcel::of_file(bytes)?;
        let is_empty = parcel.offers.is_empty() && parcel.vouchers.is_empty();
        let fault = match parcel.damage.take().or(parcel.unusable.take()) {
            _ if parcel.has_secret => Some(Error::WrongKind {
                found: Kind::SecretKey,
                wanted: Kind::PublicKey,
            }),
            None if is_empty && must_hold => PublicKey::from_bytes(bytes).err(),
            fault => fault,
        };
        self.faults.extend(fault.map(|cause| origin.blame(cause)));
        Ok(parcel)
    }

    fn add_file(&mut self, origin: Origin, source: Source, must_hold: bool) -> Result<()> {
        let Some(bytes) = source.at_most(MAX_SEARCHED_LEN)? else {
            let fault = Error::Limit("the file is larger than the limit of 16 MiB for a key");
            self.faults.extend(must_hold.then(|| origin.blame(fault)));
            return Ok(());
        };
        let parcel = self.open(&bytes, &origin, must_hold)?;
        if self.people.signers.is_some() {
            for offer in parcel.offers {
                push(&mut self.unvouched, (origin.file.clone(), offer))?;
            }
            if !parcel.vouchers.is_empty() {
                self.vouchers.insert(origin.file, parcel.vouchers);
            }
            return Ok(());
        }
        let owner = self.people.index.by_file(&origin.file);
        for offer in parcel.offers {
            // It may be a reply that was saved as text.
            if offer.is_quoted {
                self.loose_ends.quoted(offer.key.fingerprint(), &origin);
                continue;
            }
            self.give_or_stray(
                owner,
                offer.key,
                &origin,
                "its file is named after nobody on the list",
            );
        }
        Ok(())
    }

    fn give_or_stray(&mut self, owner: Option<usize>, key: PublicKey, origin: &Origin, why: &str) {
        match owner {
            Some(person) => self.give(person, key, origin),
            None => {
                let fault = origin.breach(Breach::NoOwner, format!("this key is nobody's: {why}"));
                self.loose_ends.stray(key.fingerprint(), fault);
            }
        }
    }

    /// The owner of the key in `file`, by the voucher `beside` it or in it.
    fn vouched_owner(&self, file: &FileName, beside: &FileName, offer: &Offer) -> Result<usize> {
        let vouchers = self.vouchers.get(beside).or(self.vouchers.get(file));
        let signers = self
            .people
            .signers
            .as_ref()
            .expect("only then are keys kept waiting");
        let person = owners(signers, offer, vouchers.map_or(&[], |found| found))?[0];
        match self.people.index.by_file(file) {
            Some(named) if named != person => {
                let [named, signer] = [named, person].map(|at| &self.people.persons[at]);
                let detail =
                    format!("it is named after {named}, but its voucher was made by {signer}");
                Err(Error::People(Breach::BadVoucher, detail))
            }
            _ => Ok(person),
        }
    }

    fn add_mail(&mut self, origin: &Origin, address: Option<&str>, parcel: Parcel) {
        let index = &self.people.index;
        // A mailbox may be named after its owner, who did not send all that is in it.
        let saved_as = || {
            index
                .by_file(&origin.file)
                .filter(|_| origin.place.is_none())
        };
        let sender = address
            .and_then(|address| index.by_address(address))
            .or_else(saved_as);
        if parcel.has_secret && (sender.is_some() || !parcel.offers.is_empty()) {
            let detail =
                "it holds a secret key, which is secret no more: its owner must make a new pair";
            self.faults
                .push(origin.breach(Breach::NoOwner, detail.into()));
        }
        let is_keyless = parcel.offers.iter().all(|offer| offer.is_quoted);
        let mut is_vouched = false;
        for offer in &parcel.offers {
            let (key, fingerprint) = (offer.key.clone(), offer.key.fingerprint());
            match (self.people.signers.as_ref())
                .map(|signers| owners(signers, offer, &parcel.vouchers))
            {
                // A voucher holds whoever passed it on.
                Some(Ok(owners)) => {
                    owners
                        .into_iter()
                        .for_each(|person| self.give(person, key.clone(), origin));
                    is_vouched = true;
                }
                _ if offer.is_quoted => self.loose_ends.quoted(fingerprint, origin),
                Some(Err(cause)) => self.loose_ends.stray(fingerprint, origin.blame(cause)),
                None => {
                    let why = format!(
                        "its sender {} is not on the list",
                        quote(address.unwrap_or_default())
                    );
                    self.give_or_stray(sender, key, origin, &why);
                }
            }
        }
        if is_keyless && !is_vouched {
            let why = match &parcel.unusable {
                Some(cause) => cause.to_string(),
                None if parcel.offers.is_empty() => "sent no key".into(),
                None => "only quoted or forwarded a key".into(),
            };
            self.loose_ends.keyless(origin, sender, why);
        }
        match parcel.damage {
            // A mail that is over a limit was not read, and could be anybody's.
            Some(cause) if address.is_none() => self.faults.push(origin.blame(cause)),
            Some(cause) => self.loose_ends.damaged(origin, sender, cause),
            None => {}
        }
    }
}

/// Everybody whose voucher holds for `offer`. If there is nobody, why the first does not hold.
fn owners(signers: &Signers, offer: &Offer, vouchers: &[Voucher]) -> Result<Vec<usize>> {
    let (mut owners, mut fault) = (Vec::new(), None);
    for voucher in vouchers {
        let verified = voucher.verify(&offer.key, &offer.file);
        match verified.and_then(|()| signers.person_of(&voucher.signer())) {
            Ok(person) => owners.push(person),
            Err(cause) => fault = fault.or(Some(cause)),
        }
    }
    let missing = || {
        let detail = format!(
            "it has no voucher, which its owner makes with `ssh-keygen -Y sign -n {NAMESPACE} -f SSH_KEY FILE`"
        );
        Error::People(Breach::BadVoucher, detail)
    };
    match owners.is_empty() {
        true => Err(fault.unwrap_or_else(missing)),
        false => Ok(owners),
    }
}
