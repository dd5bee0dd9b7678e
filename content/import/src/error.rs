//! Why a file did not load.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// One line: the file, and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct ImportError {
    path: PathBuf,
    cause: Fault,
}

impl ImportError {
    pub(crate) fn new(path: &Path, cause: Fault) -> Self {
        Self { path: path.to_owned(), cause }
    }
}

/// A cause, to which each caller adds the place that it was reading.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Fault(String);

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub fn within(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

/// Returns early with a formatted [`Fault`].
macro_rules! fail {
    ($($message:tt)*) => {
        return Err($crate::error::Fault::new(format_args!($($message)*)))
    };
}
pub(crate) use fail;
