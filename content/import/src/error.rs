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

/// One warning for all the files of a kind that could not be read.
pub(crate) fn summarise(kind: &str, losses: &[String]) -> Option<String> {
    const NAMED: usize = 3;
    let named = losses[..losses.len().min(NAMED)].join(", ");
    match losses.len() {
        0 => None,
        1 => Some(format!("a {kind} could not be read: {named}")),
        count if count <= NAMED => Some(format!("{count} {kind}s could not be read: {named}")),
        count => Some(format!("{count} {kind}s could not be read: {named} and {} more", count - NAMED)),
    }
}
