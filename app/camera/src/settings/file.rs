//! Reads the viewer's settings file.

use toml::{Table, Value};

use super::Settings;
use crate::error::Error;

const PREFIX: &str = "client.camera.";
/// The file's format version, and how near a real key an unknown one must be to count as mistyped. Both are the viewer's.
const VERSION: i64 = 1;
const TYPO_EDITS: usize = 2;

impl Settings {
    /// The camera's part of a settings file that the viewer saved, or that was written for it. Other sections, and keys
    /// that this version does not know, are ignored. A mistyped key and another program's file are refused. It needs the
    /// `toml` feature.
    ///
    /// ```
    /// let settings = boomcam_camera::Settings::from_toml("[client.camera.rig]\nshoulder = 0.8")?;
    /// assert_eq!(settings.rig.shoulder, 0.8);
    /// # Ok::<(), boomcam_camera::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let unreadable = |cause: &dyn ToString| Error::Unreadable { cause: cause.to_string() };
        let file: Table = text.trim_start_matches('\u{feff}').parse().map_err(|error| unreadable(&error))?;
        let (version, entries) = (file.get("version").and_then(Value::as_integer), leaves(&file, ""));
        if version.is_none() && !entries.is_empty() && !entries.iter().any(|(key, _)| key.starts_with("client.")) {
            return Err(unreadable(&"it holds none of boomcam's settings, whose keys start with \"client.\""));
        }
        let defaults = Table::try_from(Self::default()).map_err(|error| unreadable(&error))?;
        let mut tree = Value::Table(defaults.clone());
        for (key, value) in entries {
            let path = key.strip_prefix(PREFIX).unwrap_or_default();
            let Some(slot) = path.split('.').try_fold(&mut tree, |table, name| table.get_mut(name)) else {
                match meant(&key, &defaults).filter(|_| version <= Some(VERSION)) {
                    Some(meant) => return Err(unreadable(&format!("{key} is not a setting; did you mean {meant}?"))),
                    None => continue,
                }
            };
            let wanted = slot.type_str();
            *slot =
                convert(value, slot).ok_or_else(|| unreadable(&format!("{key} is {value}, which is no {wanted}")))?;
        }
        let settings: Self = tree.try_into().map_err(|error| unreadable(&error))?;
        settings.validate().map(|()| settings)
    }
}

/// The key that an unknown one is a mistyping of.
fn meant(key: &str, defaults: &Table) -> Option<String> {
    let edits = |known: String| (strsim::damerau_levenshtein(&key.to_lowercase(), &known.to_lowercase()), known);
    let alike = leaves(defaults, PREFIX).into_iter().filter(|(known, _)| known.len().abs_diff(key.len()) <= TYPO_EDITS);
    alike.map(|(known, _)| edits(known)).min().filter(|&(edits, _)| edits <= TYPO_EDITS).map(|(_, known)| known)
}

/// Dotted, quoted and nested keys all come out the same.
fn leaves<'a>(table: &'a Table, prefix: &str) -> Vec<(String, &'a Value)> {
    let descend = |(name, value): (&String, &'a Value)| match value {
        Value::Table(inner) => leaves(inner, &format!("{prefix}{name}.")),
        _ => vec![(format!("{prefix}{name}"), value)],
    };
    table.iter().flat_map(descend).collect()
}

/// `value` as the type of `default`. Like the viewer, it reads `"on"` as true and a list of numbers as text.
fn convert(value: &Value, default: &Value) -> Option<Value> {
    let text = plain(value);
    let text = text.trim();
    match default {
        Value::Boolean(_) => match text.to_lowercase().as_str() {
            "true" | "on" | "1" => Some(true.into()),
            "false" | "off" | "0" => Some(false.into()),
            _ => None,
        },
        Value::Float(_) => text.parse::<f64>().ok().map(Value::from),
        Value::Integer(_) => {
            text.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| (number as i64).into())
        }
        Value::Array(_) => color(text).map(Value::from),
        Value::String(_) => Some(text.into()),
        _ => None,
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(plain).collect::<Vec<String>>().join(", "),
        other => other.to_string(),
    }
}

/// `255, 255, 255, 64` or `#ffffff40`. With no alpha it is opaque.
fn color(text: &str) -> Option<Vec<u8>> {
    let channels: Option<Vec<u8>> = match text.strip_prefix('#') {
        Some(hex) => (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(hex.get(at..at + 2)?, 16).ok()).collect(),
        None => {
            text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
        }
    };
    channels.map(|channels| if channels.len() == 3 { [channels, vec![u8::MAX]].concat() } else { channels })
}
