//! An election's file. No change passes its digest, and one with a new digest has one encoding.

use std::sync::LazyLock;

use ringseal_election::Election;

use super::{frozen, show};
use crate::targets::changed;

static FILES: LazyLock<[Vec<u8>; 2]> =
    LazyLock::new(|| ["1/sealed.election", "shuffled/election"].map(frozen));

fn renew_digest(file: &mut [u8]) -> Option<()> {
    let context = format!("ringseal-{} election", file.get(9)?);
    let (len, rest) = file.get_mut(10..)?.split_first_chunk_mut()?;
    let (terms, rest) = rest.split_at_mut_checked(u32::from_le_bytes(*len) as usize)?;
    *rest.first_chunk_mut()? = blake3::derive_key(&context, terms);
    Some(())
}

pub fn check(input: &[u8]) {
    for valid in &*FILES {
        let mut file = changed(valid, input);
        assert_eq!(Election::from_bytes(&file).is_ok(), file == *valid);
        renew_digest(&mut file);
        if let Ok(election) = Election::from_bytes(&file).inspect_err(show) {
            assert!(election.to_bytes().unwrap() == file);
            show(&election);
            election.warnings().iter().for_each(show);
        }
    }
}
