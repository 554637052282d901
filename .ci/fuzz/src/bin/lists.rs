//! The other text that users hand in: tally files, lists to aggregate, members, seeds and passphrases.
#![no_main]

use ringseal_core::{
    Passphrase, Scheme, SecretKey, Selector, Source,
    tally::{Count, Part},
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let source = || Source::bytes(input).unwrap();
    if let Ok(part) = Part::read(source()) {
        let merged = Part::merge([Ok::<_, ringseal_core::Error>(("part".into(), part))], true);
        let _ = merged.map(|count| count.to_string());
    }
    let _ = Count::facts_of_report(source());
    let _ = ringseal_falcon::List::read(source(), "".as_ref());
    let _ = Selector::parse(&String::from_utf8_lossy(input));
    let _ = SecretKey::from_seed_text(Scheme::default(), input);
    let _ = Passphrase::new(input);
});
