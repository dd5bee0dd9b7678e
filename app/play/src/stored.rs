//! Reads the user's own text files, and rewrites the ones that are edited in place.

use std::fmt::Display;
use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use boomcam_import::decode_text;

use crate::output::FileKind;

/// The settings and the notes on levels. Whoever rewrites one has just parsed all of it and keeps what it held, which
/// is a stricter test than any look at its first bytes.
const EDITED_TOML: FileKind = FileKind { description: "a file of settings", recognises: |_| true };

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: String,
}

impl FileError {
    pub fn new(path: &Path, cause: impl ToString) -> Self {
        Self { path: path.into(), cause: cause.to_string() }
    }

    /// At the line of `text` on which `span` starts.
    pub(crate) fn at(path: &Path, text: &str, span: Option<Range<usize>>, cause: &dyn Display) -> Self {
        let line = 1 + text.bytes().take(span.map_or(0, |span| span.start)).filter(|&byte| byte == b'\n').count();
        Self::new(path, format_args!("line {line}: {cause}"))
    }
}

/// `None` if there is no such file.
pub(crate) fn read(path: &Path) -> Result<Option<String>, FileError> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(decode_text(&bytes).into_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(FileError::new(path, error)),
    }
}

/// Replaces a file with an edited version of what [`read`] gave. The file is whole at every moment, old or new.
pub(crate) fn write_atomically(path: &Path, text: &str) -> Result<(), FileError> {
    EDITED_TOML.write(path, text)
}
