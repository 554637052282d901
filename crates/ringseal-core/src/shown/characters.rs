//! Which characters a reader sees for what they are.

use unicode_normalization::char::canonical_combining_class;

const ZERO_WIDTH_NON_JOINER: char = '\u{200c}';
const ZERO_WIDTH_JOINER: char = '\u{200d}';
const AS_TEXT: char = '\u{fe0e}';
const AS_EMOJI: char = '\u{fe0f}';
const KEYCAP: char = '\u{20e3}';
const VIRAMA_CLASS: u8 = 9;
/// England's, Scotland's and Wales's. Any other run of tag characters is hidden text.
const TAGGED_FLAGS: [&str; 3] = [
    "🏴\u{e0067}\u{e0062}\u{e0065}\u{e006e}\u{e0067}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}",
    "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
];

/// Whether `character`, which lies `at` this byte of `text`, is visible or shapes its neighbours.
pub fn is_honest(text: &str, at: usize, character: char) -> bool {
    if character.is_ascii() {
        return !character.is_ascii_control();
    }
    let before = text[..at].chars().next_back().unwrap_or_default();
    let after = text[at..].chars().nth(1).unwrap_or_default();
    match character {
        ZERO_WIDTH_NON_JOINER | ZERO_WIDTH_JOINER if is_shaped(before) => {
            let is_joining_form = character == ZERO_WIDTH_JOINER && is_cursive(before);
            is_shaped(after) || is_joining_form || canonical_combining_class(before) == VIRAMA_CLASS
        }
        ZERO_WIDTH_JOINER => (is_emoji(before) || before == AS_EMOJI) && is_emoji(after),
        AS_TEXT | AS_EMOJI => is_emoji(before) || before.is_ascii_graphic() && after == KEYCAP,
        '\u{fe00}'..='\u{fe02}' | '\u{e0100}'..='\u{e01ef}' => is_ideograph(before),
        '\u{180b}'..='\u{180f}' => matches!(before, '\u{1820}'..='\u{18aa}'),
        '\u{e0020}'..='\u{e007f}' => TAGGED_FLAGS.iter().any(|flag| {
            let mut starts = flag
                .char_indices()
                .filter_map(|(into, _)| at.checked_sub(into));
            starts.any(|start| text.as_bytes()[start..].starts_with(flag.as_bytes()))
        }),
        // Arabic's signs over numbers are format characters, but are seen.
        '\u{600}'..='\u{605}' | '\u{6dd}' => true,
        '\u{85}' | '\u{2028}' | '\u{2029}' => false,
        _ if character.is_whitespace() => true,
        _ => !is_blank(character) && is_printable(character, at > 0),
    }
}

/// As the standard library has it. A mark needs a character of the same text to sit on.
fn is_printable(character: char, follows_another: bool) -> bool {
    let after_space = || format!(" {character}").escape_debug().count() == 2;
    character.escape_debug().len() == 1 || follows_another && after_space()
}

/// Unicode's default-ignorable letters and marks, which Rust takes for printable, and blank Braille.
fn is_blank(character: char) -> bool {
    matches!(
        u32::from(character),
        0x34f | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xffa0
    )
}

/// Arabic, Syriac, N'Ko, Mongolian and their neighbours, whose letters join.
fn is_cursive(character: char) -> bool {
    matches!(u32::from(character), 0x620..=0x8ff | 0x1820..=0x18aa)
}

/// Those, and the scripts of India, Tibet, Myanmar and Cambodia, which form conjuncts.
fn is_shaped(character: char) -> bool {
    is_cursive(character)
        || matches!(u32::from(character), 0x900..=0xdff | 0xf00..=0x109f | 0x1780..=0x17d3)
}

/// The blocks that hold pictographs, and the few that lie elsewhere.
fn is_emoji(character: char) -> bool {
    matches!(
        u32::from(character),
        0xa9 | 0xae | 0x203c | 0x2049 | 0x2122 | 0x2139 | 0x2194..=0x21aa | 0x231a..=0x23ff | 0x24c2
            | 0x25aa..=0x27bf | 0x2934 | 0x2935 | 0x2b05..=0x2b55 | 0x3030 | 0x303d | 0x3297
            | 0x3299 | 0x1f000..=0x1faff
    )
}

fn is_ideograph(character: char) -> bool {
    matches!(
        u32::from(character),
        0x3400..=0x4dbf | 0x4e00..=0x9fff | 0xf900..=0xfaff | 0x20000..=0x3ffff
    )
}
