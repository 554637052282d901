//! Comparing and showing the texts that an organiser chose.

use std::collections::BTreeMap;

use ringseal_core::{escape, quote};
use unicode_normalization::UnicodeNormalization;
use unicode_security::skeleton;

/// What is left of a name without its letter case, its spacing and its Unicode form.
pub fn folded(name: &str) -> String {
    let visible = name.nfkd().filter(|c| !is_unseen(*c));
    // Lower case joins ẞ with ß, and upper case then joins ß with ss, and both sigmas.
    let upper = visible
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase);
    // Word processors and phones curl quotation marks and lengthen hyphens unasked.
    let plain = upper.map(|c| match c {
        '\u{2018}' | '\u{2019}' | '\u{2bc}' => '\'',
        '\u{201c}' | '\u{201d}' => '"',
        '\u{2010}'..='\u{2015}' => '-',
        other => other,
    });
    plain.nfkc().collect()
}

/// The place of the name that the folded text `typed` means: as it was written, or else as it is
/// printed, with its escapes.
pub fn position_of<'a>(names: impl Iterator<Item = &'a str> + Clone, typed: &str) -> Option<usize> {
    let as_written = names.clone().position(|name| folded(name) == typed);
    as_written.or_else(|| names.map(escape).position(|name| folded(&name) == typed))
}

/// The place of each name that looks like an earlier one or is typed like it, after that one's.
pub fn alike_pairs(names: &[&str]) -> Vec<(usize, usize)> {
    let (mut looks, mut spellings) = (BTreeMap::new(), BTreeMap::new());
    let mut pairs = Vec::new();
    for (at, name) in names.iter().enumerate() {
        let firsts = [
            *looks.entry(look(name)).or_insert(at),
            *spellings.entry(folded(name)).or_insert(at),
            *spellings.entry(folded(&escape(name))).or_insert(at),
        ];
        let earlier = firsts.into_iter().find(|first| *first != at);
        pairs.extend(earlier.map(|earlier| (earlier, at)));
    }
    pairs
}

/// Equal for names whose letters Unicode lists as confusable. That list and the compatibility forms
/// each join letters that the other does not.
fn look(name: &str) -> String {
    let visible: String = skeleton(name).nfkc().filter(|c| !is_unseen(*c)).collect();
    skeleton(&visible).collect()
}

/// Names the first character in `text` that cannot be seen, or passes for a plain one.
pub fn hidden_in(text: &str) -> Option<String> {
    text.chars().find_map(|c| {
        let name = match c {
            ' ' | '\t' | '\n' => return None,
            '\u{a0}' | '\u{2007}' | '\u{202f}' => "a no-break space",
            '\u{2018}'..='\u{201f}' => "a curly quotation mark",
            '\u{2010}'..='\u{2015}' | '\u{2212}' => "a typographic dash",
            '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => "a zero-width character",
            _ if c.is_whitespace() => "an unusual space",
            _ if is_unseen(c) => "an invisible character",
            _ => return None,
        };
        Some(format!("{name}, U+{:04X}", u32::from(c)))
    })
}

/// White space, controls, and Unicode's default-ignorable characters.
fn is_unseen(c: char) -> bool {
    c.is_whitespace()
        || c.is_control()
        || matches!(
            u32::from(c),
            0xad | 0x34f | 0x61c | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f
                | 0x200b..=0x200f | 0x202a..=0x202e | 0x2060..=0x206f | 0x2800 | 0x3164
                | 0xfe00..=0xfe0f | 0xfeff | 0xffa0 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a
                | 0xe0000..=0xe0fff
        )
}

/// Whether Windows takes a file of this name for a device, whatever its extension.
pub fn is_device(name: &str) -> bool {
    matches!(
        folded(name).as_bytes(),
        b"CON"
            | b"PRN"
            | b"AUX"
            | b"NUL"
            | [b'C', b'O', b'M', b'0'..=b'9']
            | [b'L', b'P', b'T', b'0'..=b'9']
    )
}

/// A text as it is stored.
pub fn tidied(text: &str) -> String {
    text.trim().nfc().collect()
}

/// Such as `"ann", "cat"`.
pub fn quoted_list(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    let quoted: Vec<_> = names.into_iter().map(|name| quote(name.as_ref())).collect();
    quoted.join(", ")
}

/// A text on one line, in which nothing reorders what follows it. Unlike the escaping for a
/// terminal, this keeps the joiners that some scripts and emoji need.
pub fn on_one_line(text: &str) -> String {
    let mut line = String::new();
    for c in text.chars() {
        match c {
            _ if c.is_whitespace() && c.is_control() => line.push(' '),
            '\u{2028}' | '\u{2029}' => line.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => line.extend(c.escape_unicode()),
            _ if c.is_control() => line.extend(c.escape_unicode()),
            _ => line.push(c),
        }
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_form_are_folded_and_accents_are_not() {
        for (one, other) in [
            ("Zoë  Ng", "ZOE\u{308}\u{a0}ng"),
            ("Straße", "STRASSE"),
            ("STRAẞE", "strasse"),
            ("ΟΔΟΣ", "οδος"),
            ("Ａｄａ", "a\u{200b}da"),
            ("O\u{2019}Neil", "o'neil"),
        ] {
            assert_eq!(folded(one), folded(other));
        }
        assert_ne!(folded("Zoë"), folded("Zoe"));
    }
}
