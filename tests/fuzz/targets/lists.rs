//! The other text that users hand in: tally files, lists to aggregate, members, seeds and passphrases.

use ringseal_core::{
    Passphrase, Scheme, SecretKey, Selector, Source,
    tally::{Count, Part},
};

use super::show;

pub fn check(input: &[u8]) {
    let source = || Source::bytes(input).unwrap();
    if let Ok(part) = Part::read(source()) {
        let merged = Part::merge([Ok::<_, ringseal_core::Error>(("part".into(), part))], true);
        let _ = merged.inspect(show).inspect_err(show);
    }
    let _ = Count::facts_of_report(source());
    let _ = ringseal_falcon::List::read(source(), "".as_ref()).inspect_err(show);
    let _ = Selector::parse(&String::from_utf8_lossy(input));
    let _ = SecretKey::from_seed_text(Scheme::default(), input);
    let _ = Passphrase::new(input);
}
