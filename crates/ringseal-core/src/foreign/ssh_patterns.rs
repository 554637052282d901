//! OpenSSH's lists of patterns, as under PATTERNS in ssh_config(5).

use crate::error::{Error, Result};

/// Each negation is compared with each other pattern, so the cost is quadratic.
const MAX_NEGATING_LEN: usize = 1024;

/// Patterns between commas, in which `*` is any text, `?` any byte, and a leading `!` a veto.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Patterns(String);

impl Patterns {
    pub fn new(list: String) -> Result<Self> {
        let refusal = "a list of patterns with a `!` is longer than the limit of 1,024 bytes";
        match list.len() > MAX_NEGATING_LEN && list.contains('!') {
            true => Err(Error::Limit(refusal)),
            false => Ok(Self(list)),
        }
    }

    /// The patterns that no veto covers, in their order.
    pub fn admitted(&self) -> impl Iterator<Item = &str> {
        let vetoes: Vec<_> = self.vetoes().collect();
        let is_vetoed = move |word: &str| vetoes.iter().any(|veto| matches(veto, word));
        self.positive().filter(move |word| !is_vetoed(word))
    }

    #[cfg(any(feature = "people", test))]
    pub fn admits(&self, word: &str) -> bool {
        let is_match = |pattern| matches(pattern, word);
        self.positive().any(is_match) && !self.vetoes().any(is_match)
    }

    fn positive(&self) -> impl Iterator<Item = &str> {
        (self.0.split(',')).filter(|word| !word.is_empty() && !word.starts_with('!'))
    }

    fn vetoes(&self) -> impl Iterator<Item = &str> {
        self.0.split(',').filter_map(|word| word.strip_prefix('!'))
    }
}

/// The text between stars is matched at its first place, and the two ends at theirs.
fn matches(pattern: &str, word: &str) -> bool {
    let fits = |piece: &[u8], text: &[u8]| {
        piece.len() == text.len() && piece.iter().zip(text).all(|(a, b)| *a == b'?' || a == b)
    };
    let (mut pieces, mut rest) = (pattern.split('*').map(str::as_bytes), word.as_bytes());
    let first = pieces.next().unwrap_or_default();
    let Some(last) = pieces.next_back() else {
        return fits(first, rest);
    };
    let start = rest.split_off(..first.len());
    let end = (rest.len().checked_sub(last.len())).and_then(|at| rest.split_off(at..));
    start.is_some_and(|start| fits(first, start))
        && end.is_some_and(|end| fits(last, end))
        && pieces.filter(|piece| !piece.is_empty()).all(|piece| {
            let at = rest.windows(piece.len()).position(|text| fits(piece, text));
            at.and_then(|at| rest.split_off(..at + piece.len()))
                .is_some()
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_needs_a_match_and_no_veto() {
        for (list, expected) in [
            ("ringseal", true),
            ("git,r*", true),
            ("*", true),
            ("r?ng**e*l", true),
            ("*,!git", true),
            ("ringseal*ringseal", false),
            ("*s*n*", false),
            ("Ringseal", false),
            ("ring", false),
            ("git, ringseal", false),
            ("!git", false),
            ("ringseal,!r*", false),
            ("", false),
        ] {
            let patterns = Patterns::new(list.into()).unwrap();
            assert_eq!(patterns.admits("ringseal"), expected, "{list}");
        }
    }
}
