//! The `client.player` settings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smart_default::SmartDefault;

#[derive(Clone, Debug, PartialEq, SmartDefault, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub struct PlayerSettings {
    /// The eye's height above the feet. The top of the head is 0.2 m higher.
    #[default(1.6)]
    #[schemars(range(min = 0.2, max = 10.0), extend("unit" = "m"))]
    pub eye_height: f64,
    /// The eye's height when crouched.
    #[default(0.8)]
    #[schemars(range(min = 0.2, max = 10.0), extend("unit" = "m"))]
    pub crouch_eye_height: f64,
    /// Half the body's width.
    #[default(0.3)]
    #[schemars(range(min = 0.05, max = 3.0), extend("unit" = "m"))]
    pub radius: f64,
    /// The speed of a walk.
    #[default(4.0)]
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s"))]
    pub walk_speed: f64,
    /// The speed of a sprint.
    #[default(7.0)]
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s"))]
    pub sprint_speed: f64,
    /// The speed when crouched.
    #[default(2.0)]
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s"))]
    pub crouch_speed: f64,
    /// The speed of noclip flight. Sprinting trebles it.
    #[default(10.0)]
    #[schemars(range(min = 0.0, max = 1000.0), extend("unit" = "m/s"))]
    pub fly_speed: f64,
    /// How long it takes to reach full speed, or to stop, on the ground.
    #[default(0.06)]
    #[schemars(range(min = 0.0, max = 5.0), extend("unit" = "s"))]
    pub acceleration_seconds: f64,
    /// How well the body steers in the air, as a share of how it does on the ground.
    #[default(0.3)]
    #[schemars(range(min = 0.0, max = 1.0))]
    pub air_control: f64,
    /// The highest step that is climbed without a jump.
    #[default(0.5)]
    #[schemars(range(min = 0.0, max = 5.0), extend("unit" = "m"))]
    pub step_height: f64,
    /// The steepest slope that can be stood on.
    #[default(50.0)]
    #[schemars(range(min = 1.0, max = 85.0), extend("unit" = "°"))]
    pub max_slope_degrees: f64,
    /// How high a jump lifts the feet.
    #[default(1.0)]
    #[schemars(range(min = 0.0, max = 100.0), extend("unit" = "m"))]
    pub jump_height: f64,
    /// How fast a fall gathers speed. More than the Earth's makes a jump feel crisp.
    #[default(18.0)]
    #[schemars(range(min = 0.1, max = 200.0), extend("unit" = "m/s²"))]
    pub gravity: f64,
}

impl PlayerSettings {
    pub(crate) fn is_walkable(&self, normal: glam::DVec3) -> bool {
        normal.y >= self.max_slope_degrees.to_radians().cos() - 1e-6
    }
}
