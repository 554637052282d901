//! Lists of OpenSSH public keys, and private keys.
#![no_main]

use ringseal::format::{KeyList, OpenSshKey, detect_openssh};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = detect_openssh(input);
    let _ = OpenSshKey::parse(input);
    if let Ok(list) = KeyList::parse(input) {
        list.lines().for_each(drop);
    }
});
