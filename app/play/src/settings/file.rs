//! The settings file: TOML that holds only what differs from the defaults.
//!
//! Saving edits the file in place, so its comments, layout and unknown keys survive, and replaces it atomically.
//! A file that cannot be read whole is never written.

use std::path::Path;

use serde_json::Value;
use toml_edit::{Document, DocumentMut, Item, Table, TableLike};

use super::{Change, SettingError, catalog, find};
use crate::stored::{FileError, read, write_atomically};

const VERSION: i64 = 1;
/// An unknown key this few edits from a real one is a typing mistake. One farther off is somebody else's.
const TYPO_EDITS: usize = 2;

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
    document.entry("version").or_insert(toml_edit::value(VERSION));
    for change in changes {
        let (key, is_default) = (&change.setting.key, change.value == change.setting.default);
        let is_default = is_default && beneath.iter().all(|under| under.setting.key != *key);
        if !replace(document.as_table_mut(), key, &change.value, is_default) && !is_default {
            insert(document.as_table_mut(), key, &change.value);
        }
    }
    let saved = document.to_string();
    let saved = if text.contains("\r\n") { saved.replace("\r\n", "\n").replace('\n', "\r\n") } else { saved };
    write_atomically(path, &saved)
}

fn parse(path: &Path, text: &str) -> Loaded {
    let at =
        |span: Option<std::ops::Range<usize>>, cause: &dyn std::fmt::Display| FileError::at(path, text, span, cause);
    let mut loaded = Loaded::default();
    let document = match Document::parse(text) {
        Ok(document) => document,
        Err(error) => {
            loaded.errors.push(at(error.span(), &error.message().replace('\n', "; ")));
            return loaded;
        }
    };
    loaded.newer = document.get("version").and_then(Item::as_integer).is_some_and(|version| version > VERSION);
    loaded.marked = document.contains_key("client") || document.get("version").is_some_and(Item::is_integer);
    for (key, item) in leaves(document.as_table(), "").into_iter().filter(|(key, _)| key != "version") {
        match find(&key).and_then(|setting| Change::new(setting, &item.as_value().map(to_json).unwrap_or_default())) {
            Ok(change) => loaded.changes.push(change),
            Err(error) if is_foreign(&error) && !key.starts_with("client.") => {
                loaded.warnings.push(at(item.span(), &format_args!("{key} is not a setting, and is left alone")))
            }
            Err(error) if loaded.newer || is_foreign(&error) => loaded.warnings.push(at(item.span(), &error)),
            Err(error) => loaded.errors.push(at(item.span(), &error)),
        }
    }
    loaded
}

fn is_foreign(error: &SettingError) -> bool {
    let names_a_group = |key: &str| catalog().iter().any(|setting| setting.key.starts_with(&format!("{key}.")));
    let extends_a_setting = |key: &str| catalog().iter().any(|setting| key.starts_with(&format!("{}.", setting.key)));
    let is_typo = |key: &str, edits: usize| edits <= TYPO_EDITS && key.contains('.');
    matches!(error, SettingError::Unknown { key, edits, .. } if !(is_typo(key, *edits) || names_a_group(key) || extends_a_setting(key)))
}

fn leaves<'a>(table: &'a dyn TableLike, prefix: &str) -> Vec<(String, &'a Item)> {
    let descend = |(name, item): (&str, &'a Item)| match item.as_table_like() {
        Some(inner) => leaves(inner, &format!("{prefix}{name}.")),
        None => vec![(format!("{prefix}{name}"), item)],
    };
    table.iter().flat_map(descend).collect()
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

fn to_json(value: &toml_edit::Value) -> Value {
    match value {
        toml_edit::Value::String(text) => text.value().as_str().into(),
        toml_edit::Value::Integer(number) => (*number.value()).into(),
        // As text, since JSON has no NaN to be refused.
        toml_edit::Value::Float(number) => number.value().to_string().into(),
        toml_edit::Value::Boolean(switch) => (*switch.value()).into(),
        toml_edit::Value::Array(items) => items.iter().map(to_json).collect(),
        other => other.to_string().into(),
    }
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(switch) => (*switch).into(),
        Value::Number(number) => number.as_i64().map_or_else(|| number.as_f64().unwrap_or_default().into(), Into::into),
        Value::Array(items) => items.iter().map(to_toml).collect(),
        other => super::show(other).into(),
    }
}
