//! Finds a setting by its key, and checks a new value for it.

use std::sync::LazyLock;

use boomcam_camera::declare;

use super::{Setting, Settings, Value};
use crate::input::check_binding;
use crate::suggest;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error("there is no setting {key}; did you mean {nearest}?")]
    Unknown { key: String, nearest: &'static str, edits: usize },
    #[error("{key} {problem}")]
    Invalid { key: &'static str, problem: String },
}

/// Every setting, in the order of declaration.
pub fn catalog() -> &'static [Setting] {
    static CATALOG: LazyLock<Vec<Setting>> = LazyLock::new(|| declare::catalog::<Settings>("client."));
    &CATALOG
}

pub fn find(key: &str) -> Result<&'static Setting, SettingError> {
    catalog().iter().find(|setting| setting.key == key).ok_or_else(|| {
        let known_keys = catalog().iter().map(|setting| setting.key.as_str());
        let (nearest, edits) = suggest::nearest(key, known_keys).unwrap_or_default();
        SettingError::Unknown { key: key.into(), nearest, edits }
    })
}

/// `key` with `client.camera.` before it if that has been left out, as a script or `--set` may do.
pub fn whole_key(key: &str) -> String {
    if key.starts_with("client.") { key.into() } else { format!("client.camera.{key}") }
}

/// A value that has been checked against its setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub(super) setting: &'static Setting,
    pub(super) value: Value,
}

impl Change {
    pub fn parse(key: &str, text: &str) -> Result<Self, SettingError> {
        let setting = find(key)?;
        let invalid = |problem: String| SettingError::Invalid { key: &setting.key, problem };
        check_binding(setting, text.trim()).map_err(invalid)?;
        let value = setting.parse(text).map_err(|_| invalid(setting.complaint(text)))?;
        Ok(Self { setting, value })
    }

    pub fn reset(setting: &'static Setting) -> Self {
        Self { setting, value: setting.default.clone() }
    }

    pub fn setting(&self) -> &'static Setting {
        self.setting
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    /// Names the parts of the value that the camera will leave out, if there are any.
    pub fn warning(&self) -> Option<String> {
        let key = &self.setting.key;
        let complaint = declare::unusable_entries(key.strip_prefix("client.camera.")?, &self.value.to_string())?;
        Some(format!("{key}: {complaint}"))
    }
}
