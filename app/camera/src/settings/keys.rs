//! The settings by key, for a game's console or options screen.

use std::sync::LazyLock;

use super::Settings;
use crate::declare::{self, Refusal, Setting};
use crate::error::Error;

/// What the viewer puts before each of the camera's keys.
pub(super) const VIEWER_PREFIX: &str = "client.camera.";

static CATALOG: LazyLock<Vec<Setting>> = LazyLock::new(|| declare::catalog::<Settings>(""));

impl Settings {
    /// Every key that [`get`](Self::get) and [`set`](Self::set) take, such as `zoom.easeRate`. They also take each with
    /// the viewer's `client.camera.` before it.
    pub fn keys() -> impl Iterator<Item = &'static str> {
        CATALOG.iter().map(|setting| setting.key.as_str())
    }

    /// A setting's value, as [`set`](Self::set) reads it. `None` if there is no such key.
    pub fn get(&self, key: &str) -> Option<String> {
        find(key).map(|setting| declare::values(self)[setting.index].to_string())
    }

    /// Changes one setting, reading `value` as the viewer's console does. Fails if there is no such key, or if the value
    /// is of the wrong kind or out of range.
    ///
    /// ```
    /// let mut settings = boomcam_camera::Settings::default();
    /// settings.set("rig.shoulder", "0.8")?;
    /// settings.set("zoom.invert", "on")?;
    /// assert!(settings.rig.shoulder == 0.8 && settings.zoom.invert);
    /// # Ok::<(), boomcam_camera::Error>(())
    /// ```
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), Error> {
        let setting = find(key).ok_or_else(|| Error::Unreadable { cause: format!("there is no setting {key}") })?;
        let parsed = setting.parse(value).map_err(|refusal| match refusal {
            Refusal::WrongKind => Error::Unreadable { cause: format!("{key} {}", setting.complaint(value)) },
            Refusal::OutOfRange { number, min, max } => {
                Error::OutOfRange { name: setting.rust_path, value: number, min, max }
            }
        })?;
        declare::set_values(self, [(setting, parsed)]);
        Ok(())
    }
}

fn find(key: &str) -> Option<&'static Setting> {
    let key = key.strip_prefix(VIEWER_PREFIX).unwrap_or(key);
    CATALOG.iter().find(|setting| setting.key == key)
}
