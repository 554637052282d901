//! Showing names, scopes, paths and messages, any of which an attacker may have chosen.

use std::{
    fmt::{self, Write},
    path::{MAIN_SEPARATOR, Path},
};

use serde::{Deserialize, Serialize};

use self::characters::is_honest;
pub use self::json::write_json_line;

mod characters;
mod json;

/// Escapes what could deceive: backslashes, and control, invisible and direction-changing characters.
/// Spaces of any width stay, and so do the joiners and selectors that a script or an emoji needs.
pub fn escape(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        match character {
            '\\' | '\0' | '\t' | '\n' | '\r' => shown.extend(character.escape_debug()),
            _ if is_honest(text, at, character) => shown.push(character),
            _ => shown.extend(character.escape_unicode()),
        }
    }
    shown
}

/// [`escape`] for a whole message: line ends and tabs stay, and a byte that is not UTF-8 is `\xNN`.
pub fn escape_lines(message: &[u8]) -> String {
    let mut shown = String::new();
    for chunk in message.utf8_chunks() {
        for piece in chunk.valid().split_inclusive(['\n', '\t']) {
            let line = piece.strip_suffix("\r\n");
            let line = line.or(piece.strip_suffix(['\n', '\t']));
            shown += &escape(line.unwrap_or(piece));
            shown.extend(line.and(piece.chars().next_back()));
        }
        for byte in chunk.invalid() {
            write!(shown, "\\x{byte:02x}").expect("a string takes any text");
        }
    }
    shown
}

/// [`escape`], within quotation marks.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text).replace('"', "\\\""))
}

/// "1 ballot", "2 ballots".
///
/// Internal to ringseal: this may change in any release.
#[doc(hidden)]
pub fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Quotes a word from a file, unless it is long, could be part of a seed or could upset a terminal.
pub(crate) fn quote_word(word: &str) -> String {
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_$ ".contains(c);
    let hex_runs = word.split(|c: char| !c.is_ascii_hexdigit());
    if word.len() <= 24 && word.chars().all(plain) && hex_runs.map(str::len).max() < Some(6) {
        format!("\"{word}\"")
    } else {
        "(name not shown)".into()
    }
}

/// What a caller calls a file or a ballot: a path, or any other text.
///
/// Of a path it makes a string that no other path has: a byte that is not UTF-8 becomes NUL, which
/// no path holds, and two hex digits. `Display` escapes the name, and shows such a byte as `\xNN`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FileName(Box<str>);

impl FileName {
    /// The name of `path`, with `/` between its parts on every system.
    pub fn new(path: impl AsRef<Path>) -> Self {
        if let Some(text) = path.as_ref().to_str().filter(|_| !cfg!(windows)) {
            return Self(text.into());
        }
        let (bytes, mut text) = (path.as_ref().as_os_str().as_encoded_bytes(), String::new());
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            for byte in chunk.invalid() {
                write!(text, "\0{byte:02x}").expect("a string takes any text");
            }
        }
        if cfg!(windows) {
            text = text.replace(MAIN_SEPARATOR, "/");
        }
        Self(text.into())
    }

    /// Undoes [`FileName::new`].
    #[cfg(feature = "folders")]
    pub(crate) fn to_path(&self) -> std::path::PathBuf {
        #[cfg(unix)]
        {
            use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
            let mut pieces = self.0.split('\0').map(str::as_bytes);
            let mut bytes = pieces.next().unwrap_or_default().to_vec();
            for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(2)) {
                bytes.extend(base16ct::mixed::decode_vec(digits).unwrap_or_default());
                bytes.extend(rest);
            }
            OsStr::from_bytes(&bytes).into()
        }
        #[cfg(not(unix))]
        self.as_str().into()
    }

    /// The name as JSON gives it, not escaped.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name as a ring's member has it, with `%NN` for a byte that is not UTF-8.
    ///
    /// Internal to ringseal: this may change in any release.
    #[doc(hidden)]
    pub fn as_member_name(&self) -> String {
        self.0.replace('\0', "%")
    }

    /// In any letter case.
    pub(crate) fn has_extension(&self, extension: &str) -> bool {
        let ending = &self.0.as_bytes()[self.0.len().saturating_sub(extension.len() + 1)..];
        matches!(ending, [b'.', found @ ..] if found.eq_ignore_ascii_case(extension.as_bytes()))
    }

    /// The member's name that a key file gives: its own, without folder and extension.
    pub(crate) fn stem(&self) -> String {
        let stem = Path::new(&*self.0).file_stem().unwrap_or_default();
        Self::new(stem).as_member_name()
    }
}

impl<P: AsRef<Path> + ?Sized> From<&P> for FileName {
    fn from(path: &P) -> Self {
        Self::new(path)
    }
}

impl From<String> for FileName {
    fn from(name: String) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces: Vec<_> = self.0.split('\0').map(escape).collect();
        f.pad(&pieces.join("\\x"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_could_mislead_is_escaped() {
        assert_eq!(escape("O'Neil \"Zoë\" 李 हिन्दी"), "O'Neil \"Zoë\" 李 हिन्दी");
        assert_eq!(
            escape("\x1b[2J\n\u{9b}\u{202e}\u{200b}"),
            r"\u{1b}[2J\n\u{9b}\u{202e}\u{200b}"
        );
        assert_eq!(escape(r#"\n \' \""#), r#"\\n \\' \\""#);
        assert_eq!(
            escape_lines(b"a\tb\r\nc\rd\x1b\xff\n"),
            "a\tb\nc\\rd\\u{1b}\\xff\n"
        );
        assert_eq!(quote(r#"a" \"#), r#""a\" \\""#);
    }

    #[test]
    fn spaces_joiners_and_selectors_print_as_they_are_where_they_belong() {
        for honest in [
            "Luc\u{a0}Ferrand\u{202f}! 山田\u{3000}花子",
            "علی\u{200c}رضا",
            "ه\u{200d}.ش",
            "ශ්\u{200d}රී",
            "അവന്\u{200d}",
            "र्\u{200c}य",
            "葛\u{e0100}城",
            "ᠮᠣᠩᠭ\u{180b}ᠣᠯ",
            "👩🏽\u{200d}🔬 ❤\u{fe0f} 🏳\u{fe0f}\u{200d}🌈 1\u{fe0f}\u{20e3}",
            "🏴\u{e0067}\u{e0062}\u{e0077}\u{e006c}\u{e0073}\u{e007f}",
        ] {
            assert_eq!(escape(honest), honest);
        }
    }

    #[test]
    fn the_same_characters_are_escaped_where_they_only_hide() {
        for (before, hidden, after) in [
            ("A", '\u{200c}', "da"),
            ("A", '\u{200d}', "da"),
            ("", '\u{200c}', "رضا"),
            ("رضا", '\u{200c}', ""),
            ("👩", '\u{200d}', "a"),
            ("a", '\u{fe0f}', ""),
            ("1", '\u{fe0f}', "0"),
            ("❤\u{fe0f}", '\u{fe0f}', ""),
            ("a", '\u{e0100}', ""),
            ("🏴", '\u{e0067}', ""),
            ("", '\u{301}', "a"),
            ("a", '\u{ad}', "b"),
            ("a", '\u{200f}', "b"),
            ("a", '\u{2028}', "b"),
            ("a", '\u{85}', "b"),
            ("a", '\u{3164}', "b"),
        ] {
            let expected = format!("{before}{}{after}", hidden.escape_unicode());
            assert_eq!(escape(&format!("{before}{hidden}{after}")), expected);
        }
    }
}
