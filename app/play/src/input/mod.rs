//! Keys, what they are bound to, and the input gathered for the next frame.

mod action;
mod controls;
mod key;
mod keymap;

pub use action::{Action, Bindings};
pub(crate) use controls::Controls;
pub use key::Key;
pub(crate) use keymap::check_binding;
pub use keymap::{Keymap, ZoomBinding};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct InputSettings {
    pub mouse: MouseSettings,
    pub gamepad: GamepadSettings,
    pub touch: TouchSettings,
    pub bindings: Bindings,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct MouseSettings {
    /// Look sensitivity: how far one raw count of the mouse turns the view.
    #[default(0.1)]
    #[schemars(range(min = 0.0, max = 10.0), extend("unit" = "°"))]
    pub degrees_per_count: f64,
    /// Moving the mouse right turns left.
    pub invert_x: bool,
    /// Moving the mouse forward looks down.
    pub invert_y: bool,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct GamepadSettings {
    /// The circle at a stick's centre in which it does nothing, as a share of its reach.
    #[default(0.15)]
    #[schemars(range(min = 0.0, max = 0.9))]
    pub dead_zone: f64,
    /// How fast the right stick turns the view at its fullest.
    #[default(2.5)]
    #[schemars(range(min = 0.0, max = 30.0), extend("unit" = "rad/s"))]
    pub look_speed: f64,
    /// Pushing the right stick right turns left.
    pub invert_x: bool,
    /// Pushing the right stick forward looks down.
    pub invert_y: bool,
}

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct TouchSettings {
    /// How far a drag of one logical pixel turns the view.
    #[default(0.25)]
    #[schemars(range(min = 0.0, max = 10.0), extend("unit" = "°"))]
    pub degrees_per_pixel: f64,
    /// How far the left thumb goes from where it landed for full speed.
    #[default(60.0)]
    #[schemars(range(min = 10.0, max = 400.0), extend("unit" = "px"))]
    pub stick_radius: f64,
}
