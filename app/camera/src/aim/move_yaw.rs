//! The yaw that movement is relative to.
//!
//! It is the aim's yaw, less whatever the camera has swung by itself while the stick was held one way. Otherwise a
//! swing behind the body would turn the walk, the walk would turn the swing, and the two would go round in circles.

use glam::DVec2;

/// A stick that turns farther than this has been given a new direction.
const SAME_DIRECTION_DEGREES: f64 = 10.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct MoveYaw {
    /// The stick as it was first held.
    held_stick: DVec2,
    yaw: f64,
}

impl MoveYaw {
    /// `look` is this frame's turn to the left, which `aim_yaw` does not have yet.
    pub fn update(&mut self, stick: DVec2, aim_yaw: f64, look: f64, camera_swings: bool) -> f64 {
        let is_held = self.held_stick.dot(stick) > 0.0
            && self.held_stick.angle_to(stick).abs() < SAME_DIRECTION_DEGREES.to_radians();
        if !(is_held && camera_swings) {
            *self = Self { held_stick: stick, yaw: aim_yaw };
        }
        self.yaw += look;
        self.yaw
    }
}
