//! Tells the scripts that boomcam writes from those that people write.

use crate::decode_text;
use crate::output::FileKind;

/// A script that starts as [`Play::opening`](crate::Play::opening) does.
pub const RECORDING: FileKind =
    FileKind { description: "a recording", recognises: |head| first_line_after_opening(head).is_some() };

/// `None` unless the file starts with `version`, `preset default`, any number of `set`, `map` and `avatar`. The line is
/// empty if the file ends there.
pub fn first_line_after_opening(head: &[u8]) -> Option<String> {
    let text = decode_text(head);
    let mut lines = text.lines().filter(|line| !line.starts_with("set "));
    for start in ["version ", "preset default", "map ", "avatar "] {
        if !lines.next()?.starts_with(start) {
            return None;
        }
    }
    Some(lines.next().unwrap_or_default().into())
}
