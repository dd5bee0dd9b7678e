//! Reads files, and decodes their text.

use std::borrow::Cow;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;

use encoding_rs::UTF_8;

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

/// Text in the encoding that its byte-order mark names, or else in UTF-8. Bytes that do not decode become U+FFFD.
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let (text, _encoding, _has_losses) = UTF_8.decode(bytes);
    text
}

/// Whether [`decode_text`] would lose any of these bytes.
pub fn decodes_with_losses(bytes: &[u8]) -> bool {
    let (_text, _encoding, has_losses) = UTF_8.decode(bytes);
    has_losses
}
