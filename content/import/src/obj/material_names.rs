//! Keeps materials apart whose names differ only in bytes that did not decode.
//!
//! Older exporters write names in the system's code page. In Cyrillic or Japanese, all names of one length then decode
//! to the same row of replacement characters, and a level would be left with one material in place of many.

use std::cell::OnceCell;

use super::statements::Statement;
use crate::names::UNDECODED;

pub(super) struct MaterialNames<'a> {
    bytes: &'a [u8],
    /// The file is split only if a name needs it.
    lines: OnceCell<Vec<&'a [u8]>>,
}

impl<'a> MaterialNames<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, lines: OnceCell::new() }
    }

    /// The name in a `newmtl` or a `usemtl`. If it did not decode, its bytes beyond ASCII follow it as escapes.
    pub fn of(&self, statement: &Statement<'_>) -> String {
        let name = statement.rest();
        if !name.contains(UNDECODED) {
            return name.into();
        }
        let line = self.lines.get_or_init(|| lines(self.bytes)).get(statement.line - 1).copied().unwrap_or_default();
        let comment = line.windows(3).position(|three| three == b" # ").unwrap_or(line.len());
        let beyond_ascii: Vec<u8> = line[..comment].iter().copied().filter(|byte| !byte.is_ascii()).collect();
        format!("{name} ({})", beyond_ascii.escape_ascii())
    }
}

/// Lines end as they do for [`statements`](super::statements::statements): in LF, CRLF or CR.
fn lines(bytes: &[u8]) -> Vec<&[u8]> {
    let without_crlf = bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    without_crlf.flat_map(|line| line.split(|&byte| byte == b'\r')).collect()
}
