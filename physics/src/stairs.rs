//! Smooths the steps out of the drawn height.

use crate::STEP_SECONDS;

/// Of the critically damped spring, per second. Stiffer lets a flight of stairs ripple; softer lags it.
const STIFFNESS: f64 = 16.0;

/// The drawn feet's height above the real ones.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StairLag {
    pub offset: f64,
    speed: f64,
}

impl StairLag {
    /// Takes up a step's `rise`, and gives a little of the whole back. The offset stays within `lowest..=highest`.
    pub fn step(&mut self, rise: f64, lowest: f64, highest: f64) {
        let offset = self.offset - rise;
        let (decay, drift) = ((-STIFFNESS * STEP_SECONDS).exp(), (self.speed + STIFFNESS * offset) * STEP_SECONDS);
        self.offset = ((offset + drift) * decay).clamp(lowest, highest);
        self.speed = (self.speed - STIFFNESS * drift) * decay;
        if self.offset.abs() < 1e-6 && self.speed.abs() < 1e-4 {
            *self = Self::default();
        }
    }
}
