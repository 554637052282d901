//! The kinds of scope.

use std::fmt;

/// The most bytes in the text of a [`LinkBy::Scope`].
pub const MAX_TEXT_LEN: usize = 1024;

/// The kind of a [`Scope`](crate::Scope).
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LinkBy {
    /// Within one ring.
    Ring,
    /// Within one named election, topic or day.
    Scope,
    /// All that a key signs this way, for ever.
    Key,
    /// On one message.
    Message,
    /// Nothing.
    None,
}

impl LinkBy {
    /// The name used in files and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ring => "ring",
            Self::Scope => "scope",
            Self::Key => "key",
            Self::Message => "message",
            Self::None => "none",
        }
    }
}

impl fmt::Display for LinkBy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
