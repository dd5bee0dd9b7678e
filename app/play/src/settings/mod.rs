//! The settings root. Each setting is declared once, on the typed struct that uses it; the panel, the console, the
//! file and the listing all derive from that through [`catalog`].

mod change;
mod file;
mod presets;

use boomcam_camera::Reach;
use boomcam_camera::declare::{self, settings};
pub use boomcam_camera::declare::{Kind, Setting, Value};
use boomcam_physics::PlayerSettings;
use boomcam_scene::RenderSettings;
pub use change::{Change, SettingError, catalog, find, whole_key};
pub use file::{Loaded, load, load_ours, save, save_over};
pub use presets::{PRESETS, Preset};

use crate::animation::WorldSettings;
use crate::animator::BodySettings;
use crate::director::{ImpulseSettings, SecondRigSettings, StartSettings};
use crate::echo::EchoSettings;
use crate::hud::HudSettings;
use crate::input::InputSettings;
use crate::sounds::AudioSettings;
use crate::tuner::TunerSettings;

settings! {
    /// Every key is `client.` and then the path to a field here.
    Settings {
        camera: boomcam_camera::Settings;
        start: StartSettings;
        player: PlayerSettings;
        body: BodySettings;
        world: WorldSettings;
        input: InputSettings;
        interact: Reach;
        render: RenderSettings;
        window: WindowSettings;
        hud: HudSettings;
        audio: AudioSettings;
        capture: CaptureSettings;
        impulse: ImpulseSettings;
        echo: EchoSettings;
        second_rig: SecondRigSettings;
        tuner: TunerSettings;
        editor: EditorSettings;
    }

    CaptureSettings {
        /// The width of the window's photographs and exported videos. With 0 they are as large as the view. Raising it
        /// makes them wider.
        width: u32 = 0, 0..=8192 "px";
        /// Their height. With 0 they are as large as the view. Raising it makes them taller.
        height: u32 = 0, 0..=8192 "px";
        /// The name of a new photograph, recording or video, in which `{level}` and `{date}` are filled in.
        file_name: String = "{level}-{date}".into();
        /// Multiplies a photograph's width and height. Raising it gives more detail and a larger file.
        scale: u32 = 1, 1..=4 "";
        /// The frame rate of a video that the panel exports. Raising it makes the video smoother, and slower to export.
        video_fps: u32 = 60, 1..=240 "fps";
        /// How long a flight takes from one viewpoint to the next, unless that leg has a time of its own. Raising it
        /// flies more slowly.
        glide_seconds: f64 = 3.0, 0.1..=600.0 "s";
    }

    WindowSettings {
        /// Shows each frame when the display is ready for it. Off answers sooner, and may tear.
        vsync: bool = true;
        /// The most frames a second. 0 is no limit. Raising it is smoother, and uses more power.
        frame_cap: u32 = 0, 0..=1000 "fps";
    }

    EditorSettings {
        outline: OutlinePassSettings;
    }

    OutlinePassSettings {
        /// Draws rings at all: round a hidden body, and round a thing to use.
        enabled: bool = true;
        /// Gives the body's ring a thin dark edge, so that it shows on pale walls.
        edge: bool = true;
    }
}

impl CaptureSettings {
    /// `None` if pictures are as large as the view.
    pub fn size(&self) -> Option<[u32; 2]> {
        Some([self.width, self.height]).filter(|size| !size.contains(&0))
    }
}

impl Settings {
    /// False for a setting that only the other wall policy reads.
    pub fn reads(&self, setting: &Setting) -> bool {
        let is_reactive = self.camera.collision.policy == boomcam_camera::settings::Policy::Reactive;
        match setting.key.strip_prefix("client.camera.collision.") {
            Some("pullInSlackMeters" | "pullInRate" | "releaseHoldSeconds") => is_reactive,
            Some("lookAheadSeconds" | "returnRate" | "poleWidth" | "seeThrough" | "doors" | "steadyJump") => {
                !is_reactive || self.camera.rig.anticipate
            }
            _ => true,
        }
    }

    /// Every value, in the order of [`catalog`].
    pub fn values(&self) -> Vec<Value> {
        declare::values(self)
    }

    pub fn get(&self, setting: &Setting) -> Value {
        self.values().swap_remove(setting.index)
    }

    pub fn apply(&mut self, changes: &[Change]) {
        declare::set_values(self, changes.iter().map(|change| (change.setting, change.value.clone())));
    }

    /// What turns any settings into these.
    pub fn as_changes(&self) -> Vec<Change> {
        catalog().iter().zip(self.values()).map(|(setting, value)| Change { setting, value }).collect()
    }

    /// What turns `earlier` into these settings.
    pub fn changes_from(&self, earlier: &Self) -> Vec<Change> {
        let earlier = earlier.values();
        let mut changes = self.as_changes();
        changes.retain(|change| change.value != earlier[change.setting.index]);
        changes
    }
}

/// A value as a person would type it.
pub fn show(value: &Value) -> String {
    value.to_string()
}
