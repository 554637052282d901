//! Finding the PEM blocks in a text. Like ringseal's own armour they may be indented, quoted or on
//! one line, which `pem-rfc7468` refuses, so each is set straight for it.

use memchr::memmem;
use pem_rfc7468::Decoder;
use zeroize::Zeroizing;

use super::key::damaged;
use crate::{
    error::{Error, Result},
    format::text::squeezed,
};

const BEGIN: &[u8] = b"-----BEGIN";
const END: &[u8] = b"-----END";

pub type Der = Zeroizing<Vec<u8>>;

/// Each block, with its label without spaces.
pub fn blocks(bytes: &[u8]) -> Result<Vec<(String, Result<Der>)>> {
    let text = squeezed(bytes)?;
    let starts: Vec<_> = memmem::find_iter(&text, BEGIN).collect();
    if memmem::find_iter(&text, END).count() > starts.len() {
        return Err(Error::malformed("a key's BEGIN line is missing"));
    }
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    let blocks = starts.iter().zip(ends).map(|(start, end)| {
        let block = text.get(start + BEGIN.len()..end).unwrap_or_default();
        let label_len = block.iter().take(40).position(|byte| *byte == b'-');
        let (label, rest) = block.split_at(label_len.unwrap_or(0));
        (String::from_utf8_lossy(label).into(), content(rest))
    });
    Ok(blocks.collect())
}

fn content(after_label: &[u8]) -> Result<Der> {
    let end = memmem::find(after_label, END).ok_or_else(Error::truncated)?;
    let digits = (after_label[..end].strip_prefix(b"-----")).ok_or_else(|| damaged(()))?;
    let lines = [b"-----BEGIN KEY-----\n", digits, b"\n-----END KEY-----"];
    let pem = Zeroizing::new(lines.concat());
    let mut decoder = Decoder::new_detect_wrap(&pem).map_err(damaged)?;
    let mut der = Zeroizing::new(vec![0; decoder.remaining_len()]);
    decoder.decode(&mut der).map_err(damaged)?;
    Ok(der)
}

/// The one private key of a file, with its label.
pub fn only_private_block(bytes: &[u8]) -> Result<(String, Result<Der>)> {
    let mut found = blocks(bytes)?;
    found.retain(|(label, _)| label.ends_with("PRIVATEKEY"));
    found.dedup_by(|(_, a), (_, b)| matches!((a, b), (Ok(a), Ok(b)) if a == b));
    match found.pop() {
        Some(block) if found.is_empty() => Ok(block),
        Some(_) => Err(Error::malformed("it holds more than one private key")),
        None => Err(Error::malformed("the key's BEGIN line is missing")),
    }
}
