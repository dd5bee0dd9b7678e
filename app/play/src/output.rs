//! The one way in which boomcam writes files.
//!
//! Every output belongs to a [`FileKind`], which recognises its own files by their first bytes. An output replaces
//! only an empty file or a file of its own kind, so a mistyped argument cannot destroy a level or a document.
//!
//! A finished file is written as a [`Draft`] beside its destination and then renamed, so the destination is whole at
//! every moment. A [`Stream`] is written in place, because it must be readable while it grows.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::FileError;

/// How much of an existing file is read to recognise it. A recording that changes every setting has to fit.
const HEAD_BYTES: u64 = 128 * 1024;

/// A kind of file that boomcam writes.
#[derive(Clone, Copy)]
pub struct FileKind {
    /// Completes the sentence "it is not …" in an error.
    pub description: &'static str,
    /// Whether a file that starts with these bytes is of this kind, as written by this or any earlier release.
    pub recognises: fn(&[u8]) -> bool,
}

impl FileKind {
    /// Fails unless `path` is free, empty or of this kind. Every method that writes checks this itself, so call it
    /// only to fail before slow work begins.
    pub fn check(self, path: &Path) -> Result<(), FileError> {
        let refuse = |cause: &str| Err(FileError::new(path, format_args!("{cause}, so it is left as it is")));
        let metadata = match fs::metadata(path) {
            Ok(metadata) => metadata,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
            Err(error) => return Err(FileError::new(path, error)),
        };
        if metadata.is_dir() {
            return refuse("it is a folder");
        }
        if !metadata.is_file() {
            return refuse("it is not a regular file");
        }
        let head = read_head(path).map_err(|error| FileError::new(path, error))?;
        if !head.is_empty() && !(self.recognises)(&head) {
            return refuse(&format!("it is not {}", self.description));
        }
        // A rename would ignore the file's own permissions.
        if metadata.permissions().readonly() {
            return refuse("it is read-only");
        }
        Ok(())
    }

    /// Like [`Self::check`], but for a [`Stream`], which may also go to a pipe or a terminal.
    pub fn check_stream(self, path: &Path) -> Result<(), FileError> {
        let is_device = fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
        if is_device { Ok(()) } else { self.check(path) }
    }

    /// Writes a whole file, and makes its folder if need be.
    pub fn write(self, path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.draft_of(path, contents)?.commit()
    }

    /// Starts an empty draft, for another program or library to fill.
    pub fn draft(self, path: &Path) -> Result<Draft, FileError> {
        self.check(path)?;
        Draft::create(self, path).map_err(|error| FileError::new(path, error))
    }

    /// Starts a draft with these contents. Files that belong together are all drafted before any is committed.
    pub fn draft_of(self, path: &Path, contents: impl AsRef<[u8]>) -> Result<Draft, FileError> {
        let draft = self.draft(path)?;
        draft.file.as_file().write_all(contents.as_ref()).map_err(|error| FileError::new(path, error))?;
        Ok(draft)
    }

    /// Empties or creates the file, to be written as play goes on.
    pub fn stream(self, path: &Path) -> Result<Stream, FileError> {
        self.check_stream(path)?;
        let file = File::create(path).map_err(|error| FileError::new(path, error))?;
        Ok(Stream { path: path.into(), writer: BufWriter::new(file) })
    }

    /// Removes an earlier output of this kind. Any other file stays, even an empty one.
    pub fn remove(self, path: &Path) -> Result<(), FileError> {
        if path.is_file() && read_head(path).is_ok_and(|head| (self.recognises)(&head)) {
            fs::remove_file(path).map_err(|error| FileError::new(path, error))?;
        }
        Ok(())
    }
}

fn read_head(path: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(head)
}

/// A temporary file that takes its destination's place when it is committed. Dropping it removes it.
pub struct Draft {
    kind: FileKind,
    file: NamedTempFile,
    /// The destination as the user named it, for errors.
    name: PathBuf,
    /// The destination with its links followed, so that a file kept among someone's dotfiles stays there.
    destination: PathBuf,
}

impl Draft {
    fn create(kind: FileKind, path: &Path) -> io::Result<Self> {
        let destination = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = destination.parent().unwrap_or(&destination);
        fs::create_dir_all(folder)?;
        // The extension is kept because ffmpeg chooses a format by it.
        let mut suffix = OsString::from(".");
        suffix.push(path.extension().unwrap_or("tmp".as_ref()));
        // `File::create_new` gives the usual permissions, whereas a temporary file's would be private.
        let file = tempfile::Builder::new()
            .prefix(".boomcam-")
            .suffix(&suffix)
            .make_in(folder, |name| File::create_new(name))?;
        Ok(Self { kind, file, name: path.into(), destination })
    }

    /// Where the draft is until it is committed.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn commit(self) -> Result<(), FileError> {
        // Another file may have appeared there during a long render.
        self.kind.check(&self.name)?;
        let rename = || {
            if let Ok(old) = fs::metadata(&self.destination) {
                self.file.as_file().set_permissions(old.permissions())?;
            }
            self.file.as_file().sync_all()?;
            self.file.persist(&self.destination).map_err(|error| error.error)
        };
        rename().map(drop).map_err(|error| FileError::new(&self.name, error))
    }
}

/// A file of lines that is written in place, so that it can be followed live and survives a crash.
pub struct Stream {
    path: PathBuf,
    writer: BufWriter<File>,
}

impl Stream {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write_line(&mut self, line: impl Display) -> Result<(), FileError> {
        writeln!(self.writer, "{line}").map_err(|error| FileError::new(&self.path, error))
    }

    pub fn flush(&mut self) -> Result<(), FileError> {
        self.writer.flush().map_err(|error| FileError::new(&self.path, error))
    }
}

/// The first of `stem`, `stem-2`, `stem-3` and so on that names nothing in `folder` once `suffix` is added.
///
/// It is for outputs whose names the user did not choose, which may replace nothing at all.
pub fn free_path(folder: &Path, stem: &str, suffix: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}{suffix}"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}{suffix}"));
    }
    path
}
