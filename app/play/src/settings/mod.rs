//! The settings root. Each setting is declared once, on the typed struct that uses it; the panel, the console, the
//! file and the listing all derive from that through [`catalog`].

mod catalog;
mod file;
mod presets;
mod value;

use boomcam_camera::Reach;
use boomcam_physics::PlayerSettings;
use boomcam_scene::RenderSettings;
pub use catalog::{Kind, Setting, catalog, find};
pub use file::{Loaded, load, load_ours, save, save_over};
pub use presets::{PRESETS, Preset};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use smart_default::SmartDefault;
pub use value::show;

use crate::echo::EchoSettings;
use crate::hud::HudSettings;
use crate::input::InputSettings;
use crate::play::SecondRigSettings;
use crate::sounds::AudioSettings;
use crate::tuner::TunerSettings;

/// Every key is `client.` and then the path to a field here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct Settings {
    pub camera: boomcam_camera::Settings,
    pub player: PlayerSettings,
    pub input: InputSettings,
    pub interact: Reach,
    pub render: RenderSettings,
    pub window: WindowSettings,
    pub hud: HudSettings,
    pub audio: AudioSettings,
    pub capture: CaptureSettings,
    pub echo: EchoSettings,
    pub second_rig: SecondRigSettings,
    pub tuner: TunerSettings,
    pub editor: EditorSettings,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct CaptureSettings {
    /// A photograph's size, as a multiple of the window's.
    #[default(1)]
    #[schemars(range(min = 1, max = 4))]
    pub scale: u32,
    /// The frame rate of a video that the panel exports.
    #[default(60)]
    #[schemars(range(min = 1, max = 240), extend("unit" = "fps"))]
    pub video_fps: u32,
    /// How long a flight takes from one viewpoint to the next.
    #[default(3.0)]
    #[schemars(range(min = 0.1, max = 600.0), extend("unit" = "s"))]
    pub glide_seconds: f64,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct WindowSettings {
    /// Shows each frame when the display is ready for it. Off answers sooner, and may tear.
    #[default(true)]
    pub vsync: bool,
    /// The most frames a second. 0 is no limit.
    #[schemars(range(min = 0, max = 1000), extend("unit" = "fps"))]
    pub frame_cap: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct EditorSettings {
    pub outline: OutlinePassSettings,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct OutlinePassSettings {
    /// Draws rings at all: round a hidden body, and round a thing to use.
    #[default(true)]
    pub enabled: bool,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SettingError {
    #[error("there is no setting {key}; did you mean {nearest}?")]
    Unknown { key: String, nearest: &'static str, edits: usize },
    #[error("{key} {problem}")]
    Invalid { key: &'static str, problem: String },
}

/// A value that has been checked against its setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    setting: &'static Setting,
    value: Value,
}

impl Change {
    pub fn parse(key: &str, text: &str) -> Result<Self, SettingError> {
        Self::new(find(key)?, &Value::from(text))
    }

    pub fn new(setting: &'static Setting, value: &Value) -> Result<Self, SettingError> {
        let checked =
            value::check(setting, value).map_err(|problem| SettingError::Invalid { key: &setting.key, problem })?;
        Ok(Self { setting, value: checked })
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
}

impl Settings {
    /// False for a setting that only the other wall policy reads.
    pub fn reads(&self, setting: &Setting) -> bool {
        let is_reactive = self.camera.collision.policy == boomcam_camera::settings::Policy::Reactive;
        match setting.key.strip_prefix("client.camera.collision.") {
            Some("pullInSlackMeters" | "pullInRate" | "releaseHoldSeconds") => is_reactive,
            Some("lookAheadSeconds" | "returnRate" | "poleWidth") => !is_reactive || self.camera.rig.anticipate,
            _ => true,
        }
    }

    /// Every value, in the order of [`catalog`].
    pub fn values(&self) -> Vec<Value> {
        let tree = self.tree();
        catalog().iter().map(|setting| tree.pointer(&setting.pointer).cloned().unwrap_or_default()).collect()
    }

    pub fn get(&self, setting: &Setting) -> Value {
        self.tree().pointer(&setting.pointer).cloned().unwrap_or_default()
    }

    pub fn apply(&mut self, changes: &[Change]) {
        let mut tree = self.tree();
        for change in changes {
            *tree.pointer_mut(&change.setting.pointer).expect("the catalog lists these settings") =
                change.value.clone();
        }
        *self = serde_json::from_value(tree).expect("a change has its setting's type");
    }

    /// What turns any settings into these.
    pub fn as_changes(&self) -> Vec<Change> {
        catalog().iter().zip(self.values()).map(|(setting, value)| Change { setting, value }).collect()
    }

    /// What turns `earlier` into these settings.
    pub fn changes_from(&self, earlier: &Self) -> Vec<Change> {
        self.as_changes()
            .into_iter()
            .zip(earlier.values())
            .filter(|(now, then)| now.value != *then)
            .map(|(now, _)| now)
            .collect()
    }

    fn tree(&self) -> Value {
        serde_json::to_value(self).expect("settings are plain data")
    }
}
