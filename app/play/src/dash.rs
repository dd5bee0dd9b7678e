//! A dash: the body gathers itself for a moment, and then darts a fixed distance. The camera is told all of it at once.

use boomcam_camera::ExpectedMove;
use boomcam_physics::{PlayerSettings, STEP_SECONDS};
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dash {
    velocity: DVec3,
    steps_to_wait: u32,
    steps_to_go: u32,
}

impl Dash {
    /// `direction` is a level unit vector.
    pub fn new(direction: DVec3, settings: &PlayerSettings) -> Self {
        let steps_to_go = (settings.dash_seconds / STEP_SECONDS).round().max(1.0);
        Self {
            velocity: direction * settings.dash_distance / (steps_to_go * STEP_SECONDS),
            steps_to_wait: (settings.dash_delay / STEP_SECONDS).round() as u32,
            steps_to_go: steps_to_go as u32,
        }
    }

    /// The body's level velocity in the next step. `None` once the dash is over.
    pub fn step(&mut self) -> Option<DVec3> {
        if self.steps_to_wait > 0 {
            self.steps_to_wait -= 1;
            return Some(DVec3::ZERO);
        }
        self.steps_to_go = self.steps_to_go.checked_sub(1)?;
        Some(self.velocity)
    }

    pub fn expected_move(&self) -> ExpectedMove {
        let seconds = f64::from(self.steps_to_go) * STEP_SECONDS;
        ExpectedMove::new((self.velocity * seconds).into(), f64::from(self.steps_to_wait) * STEP_SECONDS, seconds)
    }
}
