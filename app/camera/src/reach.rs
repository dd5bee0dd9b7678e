//! Whether a thing is near enough to use.

use glam::DVec3;

use crate::declare::public_settings;
use crate::input::Input;

public_settings! {
    /// How near a thing must be to use it. It is measured from the eye, wherever the camera stands.
    Reach {
        /// How far from the eye a thing can be used. Raising it lets you use things from farther away.
        reach: f64 = 2.5, 0.0..=100.0 "m";
        /// Walking toward a thing holds the reach back by this much of the walk, since a predicted eye leads a
        /// server's. Raising it makes you get nearer first.
        lead_seconds: f64 = 0.12, 0.0..=1.0 "s";
    }
}

impl Reach {
    /// Whether the player can use `point`: where the ray from the eye along the aim meets the thing.
    pub fn includes(&self, input: &Input, point: [f64; 3]) -> bool {
        let (direction, distance) = (DVec3::from(point) - DVec3::from(input.eye)).normalize_and_length();
        let approach_speed = DVec3::from(input.velocity).dot(direction).max(0.0);
        distance + approach_speed * self.lead_seconds <= self.reach
    }
}
