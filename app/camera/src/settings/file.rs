//! Reads the camera's part of the viewer's settings file.

use super::Settings;
use super::keys::VIEWER_PREFIX;
use crate::declare::{Entry, SettingsFile, TYPO_EDITS};
use crate::error::Error;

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
        let file = SettingsFile::parse(text).map_err(|error| unreadable_at(error.line, &error.cause))?;
        let has_our_keys = file.entries.iter().any(|entry| entry.key.starts_with("client."));
        if file.version.is_none() && !file.entries.is_empty() && !has_our_keys {
            let cause = "it holds none of boomcam's settings, whose keys start with \"client.\"".into();
            return Err(Error::Unreadable { cause });
        }
        let known_keys: Vec<String> = Self::keys().map(|key| format!("{VIEWER_PREFIX}{key}")).collect();
        let mut settings = Self::default();
        for Entry { key, text, line } in &file.entries {
            if known_keys.contains(key) {
                settings.set(key, text).map_err(|error| match error {
                    Error::Unreadable { cause } => unreadable_at(*line, &cause),
                    other => other,
                })?;
            } else if !file.is_newer()
                && let Some(meant) = key_meant_by(key, &known_keys)
            {
                return Err(unreadable_at(*line, &format!("{key} is not a setting; did you mean {meant}?")));
            }
        }
        settings.validate()?;
        Ok(settings)
    }
}

fn unreadable_at(line: usize, cause: &str) -> Error {
    Error::Unreadable { cause: format!("line {line}: {cause}") }
}

/// The known key that `key` is a mistyping of, or the first key in the group that it names. Only whole keys are
/// compared, since a game may keep sections of its own in the same file.
fn key_meant_by<'a>(key: &str, known_keys: &'a [String]) -> Option<&'a String> {
    let edits = |known: &String| strsim::damerau_levenshtein(&key.to_lowercase(), &known.to_lowercase());
    let of_like_length = known_keys.iter().filter(|known| known.len().abs_diff(key.len()) <= TYPO_EDITS);
    let mistyped = of_like_length.min_by_key(|known| edits(known)).filter(|known| edits(known) <= TYPO_EDITS);
    let group = format!("{key}.");
    mistyped.or_else(|| known_keys.iter().find(|known| key.starts_with(VIEWER_PREFIX) && known.starts_with(&group)))
}
