//! The yaw that movement is relative to.
//!
//! It is the view's own yaw, less whatever the camera has swung by itself while the stick was held one way. Otherwise a
//! swing behind the body would turn the walk, the walk would turn the swing, and the two would go round in circles. And
//! a change of shot at a door would send the body straight back through it.

use glam::DVec2;

/// A stick that turns farther than this has been given a new direction.
const SAME_DIRECTION_DEGREES: f64 = 10.0;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct MoveYaw {
    /// The stick as it was first held.
    held_stick: DVec2,
    yaw: f64,
    /// A shot or a recentring has turned the view since then.
    was_turned: bool,
}

impl MoveYaw {
    /// Makes the stick keep its course for as long as it is held, in any mode.
    pub fn keep_course(&mut self) {
        self.was_turned = true;
    }

    /// `look` is this frame's turn to the left, which `view_yaw` does not have yet.
    pub fn update(&mut self, stick: DVec2, view_yaw: f64, look: f64, camera_swings: bool) -> f64 {
        let is_held = self.held_stick.dot(stick) > 0.0
            && self.held_stick.angle_to(stick).abs() < SAME_DIRECTION_DEGREES.to_radians();
        if !(is_held && (camera_swings || self.was_turned)) {
            *self = Self { held_stick: stick, yaw: view_yaw, was_turned: false };
        }
        self.yaw += look;
        self.yaw
    }
}
