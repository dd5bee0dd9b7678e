//! Reads the user's own text files, and rewrites the ones that are edited in place.

use std::fmt::Display;
use std::fs;
use std::io::ErrorKind;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use boomcam_import::decode_text;
use boomcam_import::decodes_with_losses;
use serde::de::DeserializeOwned;

use crate::output::{FileKind, free_path};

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

/// Replaces a file with an edited version of what [`read`] gave. The file is whole at every moment, old or new. If
/// reading it lost any bytes, a copy of the old file is kept.
pub(crate) fn write_atomically(path: &Path, text: &str) -> Result<(), FileError> {
    let draft = EDITED_TOML.draft_of(path, text)?;
    if let Ok(old) = fs::read(path)
        && decodes_with_losses(&old)
    {
        keep_copy(path, &old)?;
    }
    draft.commit()
}

/// The TOML editor writes bare line feeds, but a file that came from Windows keeps its carriage returns.
pub(crate) fn with_line_endings_of(old: &str, new: String) -> String {
    if old.contains("\r\n") { new.replace("\r\n", "\n").replace('\n', "\r\n") } else { new }
}

/// Reads a TOML file whose `version` must not be over `newest`. A missing file is read as an empty one.
pub(crate) fn read_versioned<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T, FileError> {
    parse_versioned(path, &read(path)?.unwrap_or_default(), newest)
}

/// [`read_versioned`] for a file that has been read already.
pub(crate) fn parse_versioned<T: DeserializeOwned>(path: &Path, text: &str, newest: u32) -> Result<T, FileError> {
    let located = |error: toml::de::Error| FileError::at(path, text, error.span(), &error.message());
    let version = text.parse::<toml::Table>().map_err(located)?.get("version").and_then(toml::Value::as_integer);
    if version > Some(newest.into()) {
        return Err(FileError::new(path, "it is from a newer boomcam, so it is left as it is"));
    }
    toml::from_str(text).map_err(located)
}

/// Saves a file's bytes beside it, under a free name such as `settings.toml.bak`.
fn keep_copy(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    // A save that fails is tried again and again, and must not make a copy each time.
    if fs::read(path.with_added_extension("bak")).is_ok_and(|copy| copy == bytes) {
        return Ok(());
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    EDITED_TOML.write(&free_path(path.parent().unwrap_or(Path::new("")), &name, ".bak"), bytes)
}
