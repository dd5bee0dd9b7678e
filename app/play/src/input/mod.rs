//! Keys, what they are bound to, and the input gathered for the next frame.

mod bindings;
mod controls;
mod key;

pub use bindings::{Action, ZoomBinding};
pub(crate) use controls::Controls;
pub use key::Key;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct InputSettings {
    pub mouse: MouseSettings,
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
