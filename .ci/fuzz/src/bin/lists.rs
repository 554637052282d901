//! The other text that users hand in: tally parts, lists to aggregate, seeds and passphrases.
#![no_main]

use ringseal::{Part, format, parse_list};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = Part::parse(input);
    let _ = parse_list(input);
    let _ = format::parse_seed(input);
    let _ = format::Passphrase::parse(input);
});
