//! Pasted text. Nothing panics, and no change to a block gives any content but its own.
#![no_main]

use ringseal_core::{Kind, internal::armor};
use ringseal_fuzz::changed;

const CONTENT: &[u8] = b"A hundred or so bytes, so that the block has several lines, and a short last line with padding on it.";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let _ = armor::read(input);
    let mut block = Vec::new();
    armor::write(Kind::SignedMessage, &mut block, |out| {
        Ok(out.write_all(CONTENT)?)
    })
    .unwrap();
    for text in [changed(&block, input), [input, &block, input].concat()] {
        if let Ok(Some(content)) = armor::read(&text) {
            assert_eq!(&*content, CONTENT);
        }
    }
});
