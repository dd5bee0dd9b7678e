//! The pause at the edge of the far zone, and its rubber band.

use crate::ease::ease;
use crate::error::HUGE;
use crate::settings;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Barrier {
    seconds_since_step: f64,
    /// Metres by which a held scroll has pushed the picture.
    pub nudge: f64,
}

impl Default for Barrier {
    fn default() -> Self {
        Self { seconds_since_step: HUGE, nudge: 0.0 }
    }
}

impl Barrier {
    pub fn advance(&mut self, settings: &settings::Zoom, dt: f64) {
        self.seconds_since_step += dt;
        self.nudge = ease(self.nudge, 0.0, settings.barrier_nudge_rate, dt);
    }

    /// Only a scroll that moves the camera restarts the pause, so a wheel that keeps turning gets through.
    pub fn restart_pause(&mut self) {
        self.seconds_since_step = 0.0;
    }

    pub fn charge(&self, settings: &settings::Zoom) -> f64 {
        let waited = self.seconds_since_step;
        if waited >= settings.barrier_pause - crate::ease::CLOCK_ROUNDING {
            1.0
        } else {
            waited / settings.barrier_pause
        }
    }

    pub fn push(&mut self, metres_to_next_detent: f64, settings: &settings::Zoom) {
        self.nudge = metres_to_next_detent * settings.barrier_nudge;
    }
}
