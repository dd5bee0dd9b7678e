//! Reading files, and finding the ones that a level refers to.

use std::borrow::Cow;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use crate::error::{Fault, Result, fail};
use crate::limits;

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    limits::check_bytes(regular_size(path)?)?;
    fs::read(path).map_err(describe)
}

/// Fails unless it is a regular file. A pipe or a device could block for ever or never end.
pub(crate) fn regular_size(path: &Path) -> Result<u64> {
    let metadata = fs::metadata(path).map_err(describe)?;
    if metadata.is_dir() {
        fail!("this is a folder, not a file");
    } else if !metadata.is_file() {
        fail!("this is not a regular file");
    }
    Ok(metadata.len())
}

fn describe(error: io::Error) -> Fault {
    if error.kind() == ErrorKind::NotFound { Fault::new("no such file") } else { Fault::new(error) }
}

/// Text as editors save it: UTF-8 with or without a byte-order mark, UTF-16 with one, or else Latin-1.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    match bytes {
        [0xEF, 0xBB, 0xBF, rest @ ..] => String::from_utf8_lossy(rest),
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Cow::Borrowed),
    }
}

/// The file that `reference` means, forgiving what Windows forgives (backslashes, letter case) and a path from the
/// author's own machine. Failing all that it is the path as written, so that an error names that.
///
/// A network path is looked for only under `folder`. On Windows, even asking whether one exists sends the user's
/// credentials to its host.
pub(crate) fn locate(folder: &Path, reference: &str) -> PathBuf {
    let reference = reference.replace('\\', "/");
    let is_network_path = reference.starts_with("//") || reference.starts_with("/??/");
    let as_written = folder.join(if is_network_path { reference.trim_start_matches('/') } else { &reference });
    if as_written.is_file() {
        return as_written;
    }
    let parts: Vec<&str> = reference.split('/').filter(|part| !part.is_empty()).collect();
    let mut tails = (0..parts.len()).filter_map(|skip| in_any_case(folder, parts[skip..].iter().copied()));
    tails.find(|path| path.is_file()).unwrap_or(as_written)
}

pub(crate) fn in_any_case<'a>(folder: &Path, parts: impl IntoIterator<Item = &'a str>) -> Option<PathBuf> {
    parts.into_iter().try_fold(folder.to_owned(), |at, part| child_in_any_case(&at, part))
}

fn child_in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    let exact = folder.join(name);
    if exact.exists() {
        return Some(exact);
    }
    let wanted = name.to_lowercase();
    let entries = fs::read_dir(folder.join(".")).ok()?.flatten();
    let matches =
        entries.map(|entry| entry.file_name()).filter(|found| found.to_string_lossy().to_lowercase() == wanted);
    matches.min().map(|found| folder.join(found))
}
