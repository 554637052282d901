//! Pasted text. Nothing panics, and no change to a block gives any content but its own.

use ringseal_core::{
    Kind, Source,
    extend::{MAGIC, OtherKind, define_kinds, read_binary, write_armored},
};

use super::changed;

const CONTENT: &[u8] = b"A hundred or so bytes, so that the block has several lines, and a short last line with padding on it.";

/// No seed holds a block of this kind, so any other content is a fault.
const NOTE: Kind = Kind::Other(&OtherKind {
    name: "note",
    noun: "note",
    codes: &[200],
    version: 1,
    max_file_len: 1 << 20,
    is_cast: false,
});

pub fn check(input: &[u8]) {
    define_kinds(&[NOTE]);
    let read = |text: &[u8]| read_binary(Source::bytes(text)?, NOTE, u64::MAX);
    let _ = read(input);
    let (binary, mut block) = ([&MAGIC[..], &[200, 1], CONTENT].concat(), Vec::new());
    write_armored(&binary, &mut block).unwrap();
    assert_eq!(*read(&block).unwrap(), binary);
    for text in [changed(&block, input), [input, &block, input].concat()] {
        // After a greeting it is neither a mail nor a binary file, which have no checksum.
        if let Ok(content) = read(&[b"Hello,\n", &text[..]].concat()) {
            assert_eq!(*content, binary);
        }
    }
}
