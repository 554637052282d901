//! What a user should know, though the work went on.

use std::fmt;

use serde::Serialize;

use crate::shown::FileName;

/// Something that was left out, or that may not be what the user meant.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Warning {
    /// A name that later releases keep, such as `left-out`.
    #[serde(rename = "warning")]
    pub code: &'static str,
    /// The file that it is about.
    pub file: Option<FileName>,
    /// A sentence for people. Text from files is escaped in it.
    pub detail: String,
}

impl Warning {
    /// A warning about no file in particular.
    pub fn new(code: &'static str, detail: impl Into<String>) -> Self {
        Self {
            code,
            file: None,
            detail: detail.into(),
        }
    }

    /// Names its file.
    pub fn about(self, file: impl Into<FileName>) -> Self {
        Self {
            file: Some(file.into()),
            ..self
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}: {}", self.detail),
            None => f.write_str(&self.detail),
        }
    }
}
