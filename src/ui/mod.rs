//! All that reaches the user: results, diagnostics, prompts and progress.

mod console;
mod failure;
mod progress;
pub mod prompt;
mod text;

pub use console::{Console, Exit};
pub use failure::{At, Code, Failure, Result};
pub use progress::Progress;
pub use text::{Label, PathText, count, describe_scope, escape, quote};
