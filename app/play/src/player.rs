//! The player in fixed steps, and drawn between them.

use boomcam_physics::{Character, STEP_SECONDS};
use glam::{DVec3, FloatExt};

const MOST_STEPS_A_FRAME: u32 = 5;

/// Counts the steps that each frame owes.
///
/// The simulation runs up to a step ahead of the frame rather than a step behind it, so input is felt sooner, and
/// the pose at any moment is the same at every frame rate.
#[derive(Debug, Default)]
pub(crate) struct StepClock {
    seconds_ahead: f64,
}

impl StepClock {
    pub fn advance(&mut self, dt: f64) -> u32 {
        const ROUNDING: f64 = 1e-7;
        self.seconds_ahead -= dt;
        let owed = (-self.seconds_ahead / STEP_SECONDS - ROUNDING).ceil().max(0.0);
        let steps = owed.min(f64::from(MOST_STEPS_A_FRAME));
        // Time that a long frame cannot catch up is dropped.
        self.seconds_ahead = (self.seconds_ahead + steps * STEP_SECONDS).max(0.0);
        if self.seconds_ahead < ROUNDING * STEP_SECONDS {
            self.seconds_ahead = 0.0;
        }
        steps as u32
    }

    /// How far through the last step the frame ends, from 0 to 1.
    pub fn blend(&self) -> f64 {
        1.0 - self.seconds_ahead / STEP_SECONDS
    }
}

pub(crate) struct Player {
    pub character: Character,
    previous: Character,
}

impl Player {
    pub fn new(character: Character) -> Self {
        Self { previous: character.clone(), character }
    }

    /// The character, about to take a step.
    pub fn begin_step(&mut self) -> &mut Character {
        self.previous = self.character.clone();
        &mut self.character
    }

    /// The feet, and the eye's height above them.
    pub fn drawn(&self, blend: f64) -> (DVec3, f64) {
        let (from, to) = (&self.previous, &self.character);
        // Backward from the latest step, so that a blend of 1 and a body at rest are both exact.
        let feet = to.drawn_feet() + (from.drawn_feet() - to.drawn_feet()) * (1.0 - blend);
        (feet, to.eye_height().lerp(from.eye_height(), 1.0 - blend))
    }
}
