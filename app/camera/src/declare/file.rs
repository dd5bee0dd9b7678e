//! Reads a settings file into flat keys and the text of their values, for the viewer and the library alike.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike};

/// The version of the file's format that this release writes.
pub const FORMAT_VERSION: i64 = 1;
/// An unknown key this few edits from a real one is a typing mistake. One farther off is another program's.
pub const TYPO_EDITS: usize = 2;

#[derive(Debug)]
pub struct SettingsFile {
    pub version: Option<i64>,
    /// Every value but the version, in the order of the file's tables.
    pub entries: Vec<Entry>,
    /// Whether it has a `version` or a `client` section, and so is not merely some other TOML file.
    pub is_marked: bool,
}

#[derive(Debug)]
pub struct Entry {
    /// Dotted, quoted and nested keys all come out the same: `client.camera.fov`.
    pub key: String,
    /// The value, as [`Setting::parse`](super::Setting::parse) reads it.
    pub text: String,
    /// Counted from 1.
    pub line: usize,
}

#[derive(Debug)]
pub struct SyntaxError {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

impl SettingsFile {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        let document = Document::parse(text).map_err(|error| SyntaxError {
            line: line_of(error.span(), text),
            cause: error.message().replace('\n', "; "),
        })?;
        let mut entries = Vec::new();
        flatten(document.as_table(), "", text, &mut entries);
        entries.retain(|entry| entry.key != "version");
        let version = document.get("version").and_then(Item::as_integer);
        Ok(Self { version, entries, is_marked: version.is_some() || document.contains_key("client") })
    }

    /// Whether a later release wrote it, so that it may hold keys and values that this one does not know.
    pub fn is_newer(&self) -> bool {
        self.version > Some(FORMAT_VERSION)
    }
}

fn flatten(table: &dyn TableLike, prefix: &str, source: &str, entries: &mut Vec<Entry>) {
    for (name, item) in table.iter() {
        let key = format!("{prefix}{name}");
        if let Some(inner) = item.as_table_like() {
            flatten(inner, &format!("{key}."), source, entries);
        } else {
            let text = item.as_value().map_or_else(|| "an array of tables".into(), plain_text);
            entries.push(Entry { key, text, line: line_of(item.span(), source) });
        }
    }
}

fn plain_text(value: &toml_edit::Value) -> String {
    match value {
        toml_edit::Value::String(text) => text.value().clone(),
        toml_edit::Value::Integer(number) => number.value().to_string(),
        toml_edit::Value::Float(number) => number.value().to_string(),
        toml_edit::Value::Boolean(switch) => switch.value().to_string(),
        toml_edit::Value::Array(items) => items.iter().map(plain_text).collect::<Vec<String>>().join(", "),
        other => other.to_string(),
    }
}

fn line_of(span: Option<Range<usize>>, source: &str) -> usize {
    let start = span.map_or(0, |span| span.start);
    1 + source.bytes().take(start).filter(|&byte| byte == b'\n').count()
}
