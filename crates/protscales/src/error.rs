//! What can go wrong. Every message names the cause and the remedy.
//!
//! A message names an option in backticks, as `names` or `preset=paper`, so that each front can
//! spell it in its own way.

use std::fmt::Display;

use protscales_numerics::progress::Interrupted;

/// The result of anything that can fail in this crate.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a job could not be done.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file's content cannot be used.
    #[error("{place}: {message}")]
    Input {
        /// The file, and the line if one is to blame.
        place: String,
        /// The cause and the remedy.
        message: String,
    },
    /// A file is well formed, but holds nothing that can be used.
    #[error("{place}: {message}")]
    Empty {
        /// The file.
        place: String,
        /// The cause and the remedy.
        message: String,
    },
    /// The system could not read or write a file.
    #[error("cannot {action} {path}: {source}")]
    File {
        /// What was tried.
        action: &'static str,
        /// The file.
        path: String,
        /// The system's reason.
        source: std::io::Error,
    },
    /// A stored model or classifier is damaged, foreign or too new, or does not fit its partner.
    #[error("{0}")]
    Stored(String),
    /// The query names no protein, several, or one that the model does not cover.
    #[error("{0}")]
    Query(String),
    /// A parameter is out of range or at odds with another.
    #[error("{0}")]
    Parameter(String),
    /// The inputs are well formed, but too few or too unlike for the job.
    #[error("{0}")]
    Data(String),
    /// The job is past a stated limit, or too large for this machine.
    #[error("{0}")]
    Limit(String),
    /// An outside program is missing, too old, or failed.
    #[error("{0}")]
    Program(String),
    /// The user stopped the job.
    #[error(transparent)]
    Interrupted(#[from] Interrupted),
}

impl Error {
    pub(crate) fn input(place: impl Display, message: impl Into<String>) -> Self {
        Self::Input { place: place.to_string(), message: message.into() }
    }

    pub(crate) fn empty(place: impl Display, message: impl Into<String>) -> Self {
        Self::Empty { place: place.to_string(), message: message.into() }
    }

    /// Wraps a system error with what was tried on which file.
    pub fn file(action: &'static str, path: impl Display) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::File { action, path: path.to_string(), source }
    }
}

/// Returns a parameter error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !{ let holds: bool = $condition; holds } {
            return Err($crate::Error::Parameter(format!($($message)+)));
        }
    };
}
pub(crate) use require;
