//! "Could not answer": the file, the cause, and what to do.

use std::{fmt, io};

use anyhow::Result;
use ringseal_core::{Error, SchemeError};
use ringseal_falcon::FileError;

use super::{
    advice::{advice, election_advice},
    label::Label,
};

/// A message quotes its input, which a hostile file can make as long as it likes.
const MAX_DETAIL_LEN: usize = 2000;

/// The `error` field of the JSON output, for the command's own refusals. These names are a promise
/// to scripts.
#[derive(Debug, Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    Usage,
    NotFound,
    Io,
    Malformed,
    WrongKind,
    Unsupported,
    Limit,
    Exists,
    OutputIsInput,
    Passphrase,
    InvalidSignature,
    Warning,
    System,
}

/// A refusal of the command's own, or any error as it is shown. Text from users must be escaped
/// before it goes into `detail` or `hint`.
#[derive(Debug, Clone, thiserror::Error)]
pub struct Failure {
    pub(super) code: &'static str,
    pub file: Option<Label>,
    pub detail: String,
    pub hint: Option<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Hint(String);

impl Failure {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        Self::coded(code.into(), &detail.into(), None)
    }

    fn coded(code: &'static str, error: &dyn fmt::Display, hint: Option<&str>) -> Self {
        Self {
            code,
            file: None,
            detail: error.to_string(),
            hint: hint.map(String::from),
        }
    }

    pub fn usage(detail: impl Into<String>) -> Self {
        Self::new(Code::Usage, detail)
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        let hint = Some(hint.into());
        Self { hint, ..self }
    }

    /// Names the file, unless one is named already.
    pub fn at(self, file: impl Into<Label>) -> Self {
        let file = self.file.or_else(|| Some(file.into()));
        Self { file, ..self }
    }

    /// What to show for an error and the context that was added to it. It is never empty.
    pub fn all_of(error: anyhow::Error) -> Vec<Self> {
        let label = error.downcast_ref::<Label>().cloned();
        let hint = error.downcast_ref::<Hint>().map(|hint| hint.0.clone());
        let mut failures = Vec::new();
        match typed(error) {
            Ok(error) => flatten(&error, None, "", &mut failures),
            Err(failure) => failures.push(failure),
        }
        for failure in &mut failures {
            failure.file = failure.file.take().or(label.clone());
            failure.hint = hint.clone().or(failure.hint.take());
            if let Some((end, _)) = failure.detail.char_indices().nth(MAX_DETAIL_LEN) {
                failure.detail.replace_range(end.., "…");
            }
        }
        failures
    }

    /// The last of [`Failure::all_of`], for an error that is kept or reworded.
    pub fn of(error: impl Into<anyhow::Error>) -> Self {
        Self::all_of(error.into()).pop().expect("it is never empty")
    }
}

fn typed(error: anyhow::Error) -> Result<Error, Failure> {
    let error = match error.downcast() {
        Ok(ringseal_election::Error::Core(error)) => return Ok(error),
        Ok(error) => {
            return Err(Failure::coded(
                error.code(),
                &error,
                election_advice(&error),
            ));
        }
        Err(other) => other,
    };
    let falcon = error
        .downcast::<ringseal_falcon::Error>()
        .map(FileError::from);
    let error = match falcon.or_else(anyhow::Error::downcast) {
        Ok(FileError::Core(error)) => return Ok(error),
        Ok(error) => return Err(Failure::coded(error.code(), &error, error.advice())),
        Err(other) => other,
    };
    (error.downcast::<Error>())
        .or_else(|error| error.downcast::<io::Error>().map(Error::from))
        .or_else(|error| error.downcast::<SchemeError>().map(Error::from))
        .map_err(|error| {
            let other =
                |error: anyhow::Error| Failure::new(Code::System, error.root_cause().to_string());
            error.downcast().unwrap_or_else(other)
        })
}

fn flatten(error: &Error, file: Option<&Label>, place: &str, failures: &mut Vec<Failure>) {
    match error {
        Error::Several(all) => all
            .iter()
            .for_each(|each| flatten(each, file, place, failures)),
        Error::InFile { file, cause } => {
            flatten(cause, Some(&Label::Path(file.clone())), place, failures)
        }
        Error::Within {
            place: within,
            cause,
        } => flatten(cause, file, &format!("{place}{within}: "), failures),
        _ => failures.push(Failure {
            code: error.code(),
            file: file.cloned(),
            detail: match error {
                Error::Io(cause) if cause.kind() == io::ErrorKind::NotFound => {
                    "no such file or directory".into()
                }
                _ => format!("{place}{error}"),
            },
            hint: advice(error),
        }),
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}: {}", self.detail),
            None => f.write_str(&self.detail),
        }
    }
}

/// The command's context for any error.
pub trait At<T> {
    /// Names the file, unless one is named already.
    fn at(self, file: impl Into<Label>) -> Result<T>;
    /// Says what to do, in place of any other advice.
    fn hint(self, hint: impl Into<String>) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> At<T> for Result<T, E> {
    fn at(self, file: impl Into<Label>) -> Result<T> {
        self.map_err(|cause| match cause.into() {
            named if named.is::<Label>() => named,
            error => error.context(file.into()),
        })
    }

    fn hint(self, hint: impl Into<String>) -> Result<T> {
        self.map_err(|cause| cause.into().context(Hint(hint.into())))
    }
}
