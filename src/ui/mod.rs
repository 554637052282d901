//! All that reaches the user: results, diagnostics, prompts and progress.

mod advice;
mod console;
mod failure;
mod label;
mod progress;
pub mod prompt;
mod usage;

pub use console::{Console, Exit, OutputFlags};
pub use failure::{At, Code, Failure};
pub use label::Label;
pub use progress::Progress;
