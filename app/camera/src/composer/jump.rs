//! Keeps the camera down during a jump: under a low ceiling, or always if the rig ignores jumps.
//!
//! A boom that rose with the head would meet the ceiling at once, and collapse. So the focus stays below the pivot by
//! the height of the jump. Under a high ceiling, or the sky, the camera rises with the body.

use glam::DVec3;

use crate::ease::{ease, ramp};
use crate::input::Input;
use crate::tuning::Tuning;
use crate::world::{Queries, World};

/// With this much headroom at take-off, in metres, the camera stays down. With the second it rises with all the jump.
const LOW_HEADROOM: f64 = 1.8;
const HIGH_HEADROOM: f64 = 2.8;
/// How fast that share follows the ceiling, and how fast the camera catches up after a landing on something higher.
const RATE: f64 = 10.0;
/// The focus is lowered by at most this share of the half screen's height, so that the head stays in view.
const SCREEN_SHARE: f64 = 0.6;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SteadyJump {
    /// The feet's height in the last frame. `None` on a fresh start.
    last_height: Option<f64>,
    /// How far the feet are above where they left the ground.
    risen: f64,
    /// The share of that which the camera does not follow.
    share: f64,
}

impl SteadyJump {
    /// How many metres below the pivot the focus is held.
    pub fn update(&mut self, input: &Input, tuning: &Tuning, world: &impl World, dt: f64) -> f64 {
        let height = input.feet[1];
        let climb = height - self.last_height.replace(height).unwrap_or(height);
        let was_down = self.risen == 0.0;
        let is_jumping = (tuning.steadies_jump || tuning.framing.ignores_jumps) && !input.grounded;
        let risen = if is_jumping { self.risen + climb } else { ease(self.risen + climb.min(0.0), 0.0, RATE, dt) };
        // Higher than the body is tall, it is no longer a jump.
        self.risen = risen.min(input.standing_eye_height).max(0.0);
        if self.risen == 0.0 {
            return 0.0;
        }

        let wanted_share = if tuning.framing.ignores_jumps {
            1.0
        } else {
            let above_eye = world.cast(input.eye.into(), DVec3::Y, HIGH_HEADROOM, 0.0).unwrap_or(HIGH_HEADROOM);
            1.0 - ramp(above_eye + self.risen, LOW_HEADROOM, HIGH_HEADROOM)
        };
        self.share = if was_down { wanted_share } else { ease(self.share, wanted_share, RATE, dt) };
        (self.share * self.risen).min(SCREEN_SHARE * tuning.distance * (tuning.fov / 2.0).to_radians().tan())
    }
}
