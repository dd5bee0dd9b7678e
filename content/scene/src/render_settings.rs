//! The `client.render` settings.

use glam::DVec3;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct RenderSettings {
    /// Shows the finished picture, or one of the targets that it is made from.
    pub view: DebugView,
    /// The share of the window's width and height at which the world is drawn. The HUD and the panel stay sharp.
    #[default(1.0)]
    #[schemars(range(min = 0.25, max = 1.0))]
    pub scale: f64,
    /// Brightens or darkens the picture. Each stop doubles the light.
    #[schemars(range(min = -6.0, max = 6.0), extend("unit" = "stops"))]
    pub exposure: f64,
    /// How fast things beyond the player fade into the sky. At 1, about two thirds are gone after a kilometre.
    #[default(0.5)]
    #[schemars(range(min = 0.0, max = 50.0), extend("unit" = "1/km"))]
    pub haze: f64,
    /// The most samples taken to keep a slanting colour texture sharp. A software adapter takes 4 at most.
    #[default(16)]
    #[schemars(range(min = 1, max = 16))]
    pub anisotropy: u16,
    pub sun: SunSettings,
    pub headlamp: HeadlampSettings,
    pub shadows: ShadowSettings,
    pub ambient_occlusion: OcclusionSettings,
    pub taa: TaaSettings,
    pub motion_blur: BlurSettings,
}

impl RenderSettings {
    /// How many frames must be drawn before one for it to look as it would in play.
    pub fn frames_of_history(&self) -> usize {
        if self.taa.enabled && self.view.follows_resolve() { 16 } else { usize::from(self.motion_blur.enabled) }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum DebugView {
    #[default]
    Final,
    Albedo,
    Normal,
    Roughness,
    Metallic,
    Depth,
    /// The light before the blur, exposure and tone mapping.
    Light,
    /// The four shadow cascades.
    ShadowMap,
    /// The body's pixels that are left in the G-buffer.
    BodyMask,
    /// The whole body, unhidden and undithered.
    BodySilhouette,
    /// The world's depth with no cutaway and no body.
    UncutDepth,
    AmbientOcclusion,
    /// The blur's length across, in red, and down, in green.
    Motion,
}

impl DebugView {
    /// Whether it shows the light after the temporal resolve.
    pub fn follows_resolve(self) -> bool {
        matches!(self, Self::Final | Self::Light)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct SunSettings {
    /// The yaw at which the sun stands.
    #[default(-125.0)]
    #[schemars(range(min = -180.0, max = 180.0), extend("unit" = "°"))]
    pub azimuth: f64,
    /// The sun's height above the horizon. A low sun reddens, and the sky follows it.
    #[default(42.0)]
    #[schemars(range(min = 0.0, max = 90.0), extend("unit" = "°"))]
    pub elevation: f64,
}

impl SunSettings {
    /// The way to the sun on a level. The level's own sun counts until these settings are changed.
    pub fn direction_on(&self, levels_own: Option<DVec3>) -> DVec3 {
        levels_own.filter(|_| *self == Self::default()).unwrap_or(self.direction())
    }

    /// The unit vector toward the sun.
    pub fn direction(&self) -> DVec3 {
        let (sin_azimuth, cos_azimuth) = self.azimuth.to_radians().sin_cos();
        let (sin_elevation, cos_elevation) = self.elevation.to_radians().sin_cos();
        DVec3::new(-sin_azimuth * cos_elevation, sin_elevation, -cos_azimuth * cos_elevation)
    }
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct HeadlampSettings {
    /// Shines a lamp from the player's eye along the view. It casts no shadow.
    pub enabled: bool,
    /// The lamp's brightness. At 1, a wall three metres away is about as bright as in the sun.
    #[default(1.0)]
    #[schemars(range(min = 0.0, max = 20.0))]
    pub intensity: f64,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct ShadowSettings {
    /// Casts the sun's shadows.
    #[default(true)]
    pub enabled: bool,
    /// How far beyond the player shadows reach. It grows by itself as the camera pulls back.
    #[default(120.0)]
    #[schemars(range(min = 10.0, max = 2000.0), extend("unit" = "m"))]
    pub distance: f64,
    /// The side of each of the four cascades.
    #[default(2048)]
    #[schemars(range(min = 256, max = 4096), extend("unit" = "px"))]
    pub resolution: u32,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct OcclusionSettings {
    /// Darkens corners and the ground round things.
    #[default(true)]
    pub enabled: bool,
    /// How far a surface shades another. It grows by itself as the camera pulls far back.
    #[default(0.8)]
    #[schemars(range(min = 0.05, max = 10.0), extend("unit" = "m"))]
    pub radius: f64,
    /// How dark corners get.
    #[default(1.0)]
    #[schemars(range(min = 0.0, max = 3.0))]
    pub strength: f64,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TaaSettings {
    /// Blends each frame with those before it, which smooths edges and turns dither into a fade.
    #[default(true)]
    pub enabled: bool,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct BlurSettings {
    /// Blurs the world as the camera moves through it.
    #[default(true)]
    pub enabled: bool,
    /// How long the shutter is open. It is a fixed time, so the blur is the same at any frame rate.
    #[default(0.01)]
    #[schemars(range(min = 0.0, max = 0.1), extend("unit" = "s"))]
    pub shutter_seconds: f64,
    /// Keeps your own body sharp. Off, it smears as if it were part of the world.
    #[default(true)]
    pub sharp_body: bool,
    /// Leaves out the camera's swing and zoom on its boom, so that only your own travel and the turn blur.
    #[default(true)]
    pub ignore_boom: bool,
}
