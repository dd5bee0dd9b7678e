//! Reads and writes the user's own text files.

use std::fmt::Display;
use std::fs;
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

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
        Ok(bytes) => Ok(Some(boomcam_import::decode_text(&bytes).into_owned())),
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(FileError::new(path, error)),
    }
}

/// The file is whole at every moment, old or new.
pub(crate) fn write_atomically(path: &Path, text: &str) -> Result<(), FileError> {
    replace(path, text).map_err(|error| FileError::new(path, error))
}

fn replace(path: &Path, text: &str) -> std::io::Result<()> {
    // Through a link, so that a file kept with someone's dotfiles stays there.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path).map(drop).map_err(|error| error.error)
}
