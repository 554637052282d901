//! Errors, as both languages raise them.

use std::fmt::Display;

use ringseal_core::{Error, Objection};
use serde::Serialize;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

#[derive(Debug, Serialize)]
pub struct Failure {
    /// The `error` field of the command's JSON.
    pub code: &'static str,
    pub message: String,
    /// Set only for the answer "no".
    pub reason: Option<String>,
}

impl Failure {
    pub fn new(code: &'static str, message: impl Display) -> Self {
        let (message, reason) = (message.to_string(), None);
        Self {
            code,
            message,
            reason,
        }
    }

    pub(crate) fn usage(message: impl Display) -> Self {
        Self::new("usage", message)
    }

    pub(crate) fn in_file(self, name: impl Display) -> Self {
        let message = format!("{name}: {}", self.message);
        Self { message, ..self }
    }

    pub fn to_json(&self) -> String {
        serde_json::json!(self).to_string()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let reason = match error.root() {
            Error::Invalid(reason) => Some(reason.name()),
            _ => None,
        };
        Self {
            reason,
            ..Self::new(error.code(), error)
        }
    }
}

impl From<Objection> for Failure {
    fn from(objection: Objection) -> Self {
        Self {
            message: format!("the signature is invalid: {objection}"),
            ..Error::from(objection).into()
        }
    }
}

impl From<ringseal_election::Error> for Failure {
    fn from(error: ringseal_election::Error) -> Self {
        Self::new(error.code(), error)
    }
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Error::from(error).into()
    }
}
