//! The text of a mail's HTML part.

use crate::error::Result;

/// The elements that start a new line.
const BLOCKS: [&str; 7] = ["br", "p", "div", "tr", "li", "pre", "blockquote"];
const MAX_ENTITY_LEN: usize = 10;

/// Its text, with `>` before each line of a `<blockquote>`.
pub fn text_of(html: &str) -> Result<String> {
    let mut text = String::new();
    text.try_reserve_exact(html.len())?;
    let (mut rest, mut quotes, mut is_preformatted) = (html, 0usize, false);
    while let Some(at) = memchr::memchr3(b'<', b'&', b'\n', rest.as_bytes()) {
        text.push_str(&rest[..at]);
        let (mark, after) = (rest.as_bytes()[at], &rest[at + 1..]);
        let character;
        (character, rest) = match mark {
            b'\n' if is_preformatted => (Some('\n'), after),
            b'\n' => (Some(' '), after),
            b'&' => entity(after).map_or((Some('&'), after), |(c, rest)| (Some(c), rest)),
            _ => {
                let (tag, rest) = after.split_once('>').unwrap_or((after, ""));
                let (opens, mut words) = (!tag.starts_with('/'), tag.split([' ', '/', '\r', '\n']));
                let name = words.find(|word| !word.is_empty()).unwrap_or_default();
                let block = BLOCKS.into_iter().find(|b| b.eq_ignore_ascii_case(name));
                match block {
                    Some("blockquote") if opens => quotes += 1,
                    Some("blockquote") => quotes = quotes.saturating_sub(1),
                    Some("pre") => is_preformatted = opens,
                    _ => {}
                }
                (block.map(|_| '\n'), rest)
            }
        };
        text.extend(character);
        text.extend((character == Some('\n') && quotes > 0).then_some('>'));
    }
    Ok(text + rest)
}

/// The character that follows an `&`, and the text after it. One that no file has becomes a space.
fn entity(text: &str) -> Option<(char, &str)> {
    let end = text.bytes().take(MAX_ENTITY_LEN).position(|b| b == b';')?;
    let character = match &text[..end] {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "quot" => '"',
        "plus" => '+',
        "sol" => '/',
        "equals" => '=',
        "ndash" | "mdash" => '-',
        name if let Some(number) = name.strip_prefix('#') => {
            let hex = number.strip_prefix(['x', 'X']);
            let code = u32::from_str_radix(hex.unwrap_or(number), hex.map_or(10, |_| 16));
            char::from_u32(code.ok()?)?
        }
        name if name.bytes().all(|byte| byte.is_ascii_alphanumeric()) => ' ',
        _ => return None,
    };
    Some((character, &text[end + 1..]))
}
