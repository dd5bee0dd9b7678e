//! The yaw that the stick is relative to. It is the aim's, less whatever `follow` has swung by itself while the stick
//! was held. Otherwise the swing would turn the walk, and the two would go round in circles.

use glam::DVec2;

/// A stick that turns farther than this has been given a new way.
const SAME_WAY_DEGREES: f64 = 10.0;

#[derive(Default)]
pub(crate) struct Course {
    /// The stick as it was first held, and the yaw that it was relative to.
    held: Option<(DVec2, f64)>,
}

impl Course {
    /// `turned` is this frame's look, which `aim` lacks. `swings` tells whether the camera may turn by itself.
    pub fn yaw(&mut self, aim: f64, turned: f64, stick: DVec2, swings: bool) -> f64 {
        let is_held = |&(first, _): &(DVec2, f64)| {
            swings && first.dot(stick) > 0.0 && first.angle_to(stick).abs() < SAME_WAY_DEGREES.to_radians()
        };
        let (first, yaw) = self.held.filter(is_held).unwrap_or((stick, aim));
        self.held.insert((first, yaw + turned)).1
    }
}
