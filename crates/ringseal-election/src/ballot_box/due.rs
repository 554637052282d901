//! Who must do what next with a box.

use std::fmt;

use ringseal_core::{counted, quote};
use serde::Serialize;

use crate::names::quoted_list;

/// The step that a box waits for. `Display` gives a sentence, in which names are escaped.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Due {
    /// A trustee shuffles, or the others begin to skip her.
    Shuffle {
        /// Her name.
        trustee: String,
    },
    /// More trustees sign that one is skipped, unless she shuffles first.
    Skip {
        /// The name of the one who is to be skipped.
        trustee: String,
        /// How many more must sign.
        needed: usize,
        /// Those who can.
        by: Vec<String>,
    },
    /// Trustees give away their keys to the layer of one who was skipped.
    GiveKeys {
        /// The name of the one who was skipped.
        trustee: String,
        /// How many more must give a key.
        needed: usize,
        /// Those who can.
        by: Vec<String>,
    },
    /// Voters check their ballots, and then trustees release the box.
    Release {
        /// How many must release it.
        needed: usize,
        /// Those who can.
        by: Vec<String>,
    },
}

/// Such as `1 trustee (of "ann", "cat")`.
fn some_of(needed: usize, noun: &str, names: &[String]) -> String {
    format!("{} (of {})", counted(needed, noun), quoted_list(names))
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Shuffle { trustee } => {
                write!(f, "trustee {} must shuffle this box", quote(trustee))
            }
            Self::Skip {
                trustee,
                needed,
                by,
            } => write!(
                f,
                "{} must sign the skip of {}, unless she shuffles first",
                some_of(*needed, "more trustee", by),
                quote(trustee)
            ),
            Self::GiveKeys {
                trustee,
                needed,
                by,
            } => write!(
                f,
                "{} must skip {} a second time, which gives away a key to her layer",
                some_of(*needed, "trustee", by),
                quote(trustee)
            ),
            Self::Release { needed, by } => write!(
                f,
                "the voters check their ballots in this box, and after that {} must release it",
                some_of(*needed, "trustee", by)
            ),
        }
    }
}
