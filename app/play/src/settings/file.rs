//! The settings file: TOML that holds only what differs from the defaults.
//!
//! Saving edits the file in place, so its comments, layout and unknown keys survive, and replaces it atomically.
//! A file that cannot be read whole is never written.

use std::fmt::Display;
use std::path::Path;

use boomcam_camera::declare::{FORMAT_VERSION, SettingsFile, TYPO_EDITS};
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{Change, SettingError, Value, catalog};
use crate::stored::{FileError, read, with_line_endings_of, write_atomically};

#[derive(Debug, Default)]
pub struct Loaded {
    /// All that could be read.
    pub changes: Vec<Change>,
    /// What could not. Any of these makes the file broken.
    pub errors: Vec<FileError>,
    pub warnings: Vec<FileError>,
    /// [`load_ours`] found it to be another program's.
    pub is_foreign: bool,
    newer: bool,
    /// It has a `version` or a `client` section.
    marked: bool,
}

pub fn load(path: &Path) -> Loaded {
    match read(path) {
        Ok(Some(text)) => parse(path, &text),
        Ok(None) => Loaded { errors: vec![FileError::new(path, "no such file")], ..Loaded::default() },
        Err(error) => Loaded { errors: vec![error], ..Loaded::default() },
    }
}

/// [`load`] for a file that the user has picked. One with only other programs' keys in it is an error.
pub fn load_ours(path: &Path) -> Loaded {
    let mut loaded = load(path);
    loaded.is_foreign = !loaded.marked && loaded.changes.is_empty() && !loaded.warnings.is_empty();
    if loaded.is_foreign {
        loaded.errors.push(FileError::new(path, "it holds none of boomcam's settings"));
    }
    loaded
}

/// Writes `changes` into the file, making it if need be. A change to a default takes its key out.
pub fn save(path: &Path, changes: &[Change]) -> Result<(), FileError> {
    save_over(path, changes, &[])
}

/// [`save`] for a file that will be applied over the changes `beneath`. Their keys are written even at the default,
/// because a missing key would let the value beneath come back.
pub fn save_over(path: &Path, changes: &[Change], beneath: &[Change]) -> Result<(), FileError> {
    let text = read(path)?.unwrap_or_default();
    let loaded = parse(path, &text);
    if let Some(error) = loaded.errors.into_iter().next() {
        return Err(error);
    } else if loaded.newer {
        return Err(FileError::new(path, "it is from a newer boomcam, so it is left as it is"));
    }
    let mut document: DocumentMut = text.parse().map_err(|error| FileError::new(path, error))?;
    document.entry("version").or_insert(toml_edit::value(FORMAT_VERSION));
    for change in changes {
        let key = &change.setting.key;
        let is_default =
            change.value == change.setting.default && beneath.iter().all(|under| under.setting.key != *key);
        if !replace(document.as_table_mut(), key, &change.value, is_default) && !is_default {
            insert(document.as_table_mut(), key, &change.value);
        }
    }
    write_atomically(path, &with_line_endings_of(&text, document.to_string()))
}

fn parse(path: &Path, text: &str) -> Loaded {
    let at_line = |line: usize, cause: &dyn Display| FileError::new(path, format_args!("line {line}: {cause}"));
    let file = match SettingsFile::parse(text) {
        Ok(file) => file,
        Err(error) => return Loaded { errors: vec![at_line(error.line, &error.cause)], ..Loaded::default() },
    };
    let mut loaded = Loaded { newer: file.is_newer(), marked: file.is_marked, ..Loaded::default() };
    for entry in file.entries {
        match Change::parse(&entry.key, &entry.text) {
            Ok(change) => {
                loaded.warnings.extend(change.warning().map(|warning| at_line(entry.line, &warning)));
                loaded.changes.push(change);
            }
            Err(error) if is_foreign(&error) && !entry.key.starts_with("client.") => {
                let cause = format!("{} is not a setting, and is left alone", entry.key);
                loaded.warnings.push(at_line(entry.line, &cause));
            }
            Err(error) if loaded.newer || is_foreign(&error) => loaded.warnings.push(at_line(entry.line, &error)),
            Err(error) => loaded.errors.push(at_line(entry.line, &error)),
        }
    }
    loaded
}

/// Whether the error is about a key that looks like no mistyping of ours, and so is another program's.
fn is_foreign(error: &SettingError) -> bool {
    let names_a_group = |key: &str| catalog().iter().any(|setting| setting.key.starts_with(&format!("{key}.")));
    let extends_a_setting = |key: &str| catalog().iter().any(|setting| key.starts_with(&format!("{}.", setting.key)));
    let is_typo = |key: &str, edits: usize| edits <= TYPO_EDITS && key.contains('.');
    matches!(error, SettingError::Unknown { key, edits, .. } if !(is_typo(key, *edits) || names_a_group(key) || extends_a_setting(key)))
}

/// Changes a key wherever and however the file spells it, and returns whether it was there.
fn replace(table: &mut dyn TableLike, key: &str, value: &Value, is_default: bool) -> bool {
    if let Some((name, Item::Value(old))) = table.get_key_value_mut(key) {
        let decor = old.decor().clone();
        // Taking out a line would take its comment too, so such a line stays.
        if is_default && !has_comment(&decor) && !has_comment(name.leaf_decor()) {
            table.remove(key);
        } else {
            *old = to_toml(value);
            *old.decor_mut() = decor;
        }
        return true;
    }
    key.match_indices('.').any(|(dot, _)| {
        let Some(item) = table.get_mut(&key[..dot]) else { return false };
        let found = item.as_table_like_mut().is_some_and(|inner| replace(inner, &key[dot + 1..], value, is_default));
        if let Some(inner) = item.as_table_mut().filter(|inner| found && !has_comment(inner.decor())) {
            // An implicit table writes no header once it is empty.
            inner.set_implicit(true);
        }
        found
    })
}

fn insert(table: &mut dyn TableLike, key: &str, value: &Value) {
    let Some((group, rest)) = key.split_once('.') else {
        table.insert(key, Item::Value(to_toml(value)));
        return;
    };
    if !table.contains_key(group) {
        let mut inner = Table::new();
        inner.set_implicit(true);
        inner.set_dotted(table.is_dotted());
        table.insert(group, Item::Table(inner));
    }
    if let Some(inner) = table.get_mut(group).and_then(Item::as_table_like_mut) {
        insert(inner, rest, value);
    }
}

fn has_comment(decor: &toml_edit::Decor) -> bool {
    [decor.prefix(), decor.suffix()]
        .into_iter()
        .flatten()
        .any(|text| text.as_str().is_some_and(|text| text.contains('#')))
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Switch(on) => (*on).into(),
        Value::Whole(number) => (*number).into(),
        Value::Number(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::Color(channels) => channels.iter().map(|&channel| i64::from(channel)).collect(),
        Value::Numbers(numbers) => numbers.iter().copied().collect(),
    }
}
