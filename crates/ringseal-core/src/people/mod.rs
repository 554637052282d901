//! A ring of people: each key belongs to one person on a list, and each person has at most one key.
//!
//! [`People`] is the list. A [`Roll`] takes the keys as they were handed in, finds whose each is,
//! and builds the ring or checks one. Nothing here opens a file or reads the clock.
//!
//! ```
//! use std::time::SystemTime;
//!
//! use ringseal_core::people::{People, Roll};
//! use ringseal_core::{Form, Scheme, SecretKey, Source};
//!
//! let list = "name,email\nAnn,ann@example.org\nBen,ben@example.org\nCy,cy@example.org\n";
//! let people = People::read([("members.csv", list)], SystemTime::now())?;
//! let mut roll = Roll::new(people, None)?;
//! for file in ["ann.pub", "ben.pub"] {
//!     let key = SecretKey::generate(Scheme::default())?.public_key()?;
//!     roll.add(file, Source::bytes(&key.to_bytes(Form::Json)?)?)?;
//! }
//! let built = roll.build(|warning| eprintln!("{warning}"))?;
//! assert_eq!(built.ring.members(), 2);
//! assert_eq!(built.missing[0].name, "Cy");
//! # Ok::<_, ringseal_core::Error>(())
//! ```

mod columns;
mod index;
mod intake;
mod list;
mod loose_ends;
mod parcel;
mod person;
mod roll;
mod seats;
mod sheet;
mod signers;
mod table;
mod voucher;
mod weight;

pub use list::People;
pub use roll::{Built, Check, Missing, Roll};
