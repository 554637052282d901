//! A ring of people: each key belongs to one person on a list, and each person has at most one key.
//!
//! [`People`] is the list. A [`Roll`] takes the keys as they were handed in, finds whose each is,
//! and builds the ring or checks one. Nothing here opens a file or reads the clock.
//!
//! ```
#![doc = include_str!("../../doc/people.rs")]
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
