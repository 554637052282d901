//! Showing names, scopes, paths and messages, any of which an attacker may have chosen.

use std::{
    fmt::{self, Write},
    path::{MAIN_SEPARATOR, Path},
};

use ringseal_scheme::Scope;
use serde::{Deserialize, Serialize};

/// Escapes backslashes, and control, invisible and direction-changing characters.
pub fn escape(text: &str) -> String {
    // Every quotation mark comes out with one backslash before it, which plain text can do without.
    let mut escaped = String::new();
    for character in text.escape_debug() {
        match is_blank(character) {
            true => escaped.extend(character.escape_unicode()),
            false => escaped.push(character),
        }
    }
    escaped.replace("\\'", "'").replace("\\\"", "\"")
}

/// Unicode's default-ignorable letters and marks, which Rust takes for printable, and blank Braille.
fn is_blank(character: char) -> bool {
    matches!(
        u32::from(character),
        0x34f | 0x115f | 0x1160 | 0x17b4 | 0x17b5 | 0x180b..=0x180f | 0x2800 | 0x3164
            | 0xfe00..=0xfe0f | 0xffa0 | 0xe0100..=0xe01ef
    )
}

pub fn quote(text: &str) -> String {
    format!("\"{}\"", escape(text).replace('"', "\\\""))
}

/// "1 ballot", "2 ballots".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

pub fn describe_scope(scope: &Scope) -> String {
    match scope.as_text() {
        Some(text) => format!("scope {}", quote(text)),
        None => format!("link-by {}", scope.link_by()),
    }
}

/// A path as a string that no other path has. A byte that is not UTF-8 becomes NUL, which no path
/// holds, and two hex digits. `Display` escapes it, and shows such a byte as `\xNN`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct PathText(String);

impl PathText {
    pub fn new(path: &Path) -> Self {
        let mut text = String::new();
        for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
            text += chunk.valid();
            for byte in chunk.invalid() {
                write!(text, "\0{byte:02x}").expect("a string takes any text");
            }
        }
        Self(if cfg!(windows) {
            text.replace(MAIN_SEPARATOR, "/")
        } else {
            text
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for PathText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(
            &self
                .0
                .split('\0')
                .map(escape)
                .collect::<Vec<_>>()
                .join("\\x"),
        )
    }
}

/// How messages refer to a file.
#[derive(Debug, Clone)]
pub enum Label {
    Path(PathText),
    /// For a file whose path would name the signer.
    Role(&'static str),
}

impl<P: AsRef<Path> + ?Sized> From<&P> for Label {
    fn from(path: &P) -> Self {
        Self::Path(PathText::new(path.as_ref()))
    }
}

impl From<&Label> for Label {
    fn from(label: &Label) -> Self {
        label.clone()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.fmt(f),
            Self::Role(role) => f.pad(role),
        }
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
        assert_eq!(quote(r#"a" \"#), r#""a\" \\""#);
    }
}
