//! Saved mails and mailboxes. Nothing panics, and each item is found again at its place.

use ringseal_core::{
    Source,
    mail::{Found, Inbox},
};

pub fn check(input: &[u8]) {
    let (inbox, source) = (Inbox::new().with_other_keys(), || {
        Source::bytes(input).unwrap()
    });
    for item in inbox.items(source()).map(Result::unwrap) {
        let again = inbox.item_at(source(), item.place).unwrap();
        assert!((item.files.iter().map(Found::bytes)).eq(again.files.iter().map(Found::bytes)));
    }
}
