//! The player in fixed steps, and drawn between them.

use boomcam_physics::{Character, Debris, PlayerSettings, STEP_SECONDS, StaticWorld};
use glam::{DAffine3, DVec3, FloatExt};

const MOST_STEPS_A_FRAME: u32 = 5;
/// A carrier that is faster than this, in metres a second, is starting its loop again, and throws nobody.
const FASTEST_THROW: f64 = 100.0;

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
    /// As it was before the latest step, but carried through that step too. So the two differ only by its own move.
    previous: Character,
    /// The moving node that carried it in the latest step, and how far.
    carrier: Option<usize>,
    carried_by: DVec3,
}

impl Player {
    /// At rest at `feet`. A moving node below carries it from the start, even if it has yet to land there.
    pub fn new(feet: DVec3, world: &StaticWorld, debris: &Debris, settings: &PlayerSettings) -> Self {
        let character = Character::new(feet, world, debris, settings);
        let carrier = character.carrier(true, world, debris, settings);
        Self { previous: character.clone(), character, carrier, carried_by: DVec3::ZERO }
    }

    pub fn carrier(&self) -> Option<usize> {
        self.carrier
    }

    /// Finds what carries it through the next step. Call it before the nodes move.
    pub fn find_carrier(&mut self, world: &StaticWorld, debris: &Debris, settings: &PlayerSettings) {
        let was_carried = self.carrier.is_some();
        self.carrier = self.character.carrier(was_carried, world, debris, settings);
        let velocity = std::mem::take(&mut self.carried_by) / STEP_SECONDS;
        let has_left_in_the_air = was_carried && self.carrier.is_none() && !self.character.is_grounded();
        if has_left_in_the_air && velocity.length() < FASTEST_THROW {
            self.character.throw(velocity);
        }
    }

    pub fn leave_carrier(&mut self) {
        self.carrier = None;
    }

    /// Moves it as its carrier has moved.
    pub fn carry(&mut self, motion: DAffine3, world: &StaticWorld, settings: &PlayerSettings) {
        if motion != DAffine3::IDENTITY {
            self.previous.move_with(motion);
            self.carried_by = self.character.carry(motion, world, settings);
        }
    }

    /// Call it before it is carried, if it is going to take a step of its own.
    pub fn begin_step(&mut self) {
        self.previous = self.character.clone();
    }

    /// The feet, and the eye's height above them. `carrier_blend` takes its carrier from the latest step to where that
    /// is drawn.
    pub fn drawn(&self, blend: f64, carrier_blend: DAffine3) -> (DVec3, f64) {
        let (from, to) = (&self.previous, &self.character);
        // Backward from the latest step, so that a blend of 1 and a body at rest are both exact.
        let feet = to.drawn_feet() + (from.drawn_feet() - to.drawn_feet()) * (1.0 - blend);
        (carrier_blend.transform_point3(feet), to.eye_height().lerp(from.eye_height(), 1.0 - blend))
    }
}
