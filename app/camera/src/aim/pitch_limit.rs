//! How far up the player may look in `player` mode.
//!
//! On the ground the limit depends only on the zoom, since looking up swings a long boom into the floor. In the air it
//! opens as far as there is room under the body, which is found by trying steeper and steeper pitches.

use glam::{DVec3, FloatExt};

use super::{STEEPEST_DEGREES, forward};
use crate::ease::{ease, ramp};
use crate::input::Input;
use crate::lag::Lag;
use crate::settings::{Pitch, Settings};
use crate::world::{Queries, World};

const PROBE_STEP_DEGREES: f64 = 5.0;
/// Halvings of the last step, so that the limit does not close in visible stairs.
const REFINEMENTS: u32 = 5;
/// A fall is looked ahead along for this many time constants of the limit's closing, up to the longest time.
const LAGS_AHEAD: f64 = 2.0;
const LONGEST_LOOK_AHEAD_SECONDS: f64 = 0.3;
/// The ground is looked for from just above the soles, which may rest exactly on it.
const SOLE_LIFT: f64 = 0.01;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct PitchLimit {
    /// Degrees allowed above the grounded limit, by the air or by noclip.
    opening: f64,
    leaving_noclip: bool,
    /// The last frame's limit on the ground. `None` on a fresh start.
    grounded: Option<f64>,
}

impl PitchLimit {
    pub fn skip_closing(&mut self) {
        self.grounded = None;
    }

    /// The limit on the ground. Where the zoom has brought `limit` below `pitch`, it comes down from there by `closing`.
    pub fn grounded(&mut self, limit: f64, pitch: f64, closing: Lag, dt: f64) -> f64 {
        let start = self.grounded.map_or(limit, |last| last.min(pitch).max(limit));
        *self.grounded.insert(closing.toward(start, limit, dt))
    }

    /// The limit in this frame, for a boom of `distance`.
    #[expect(clippy::too_many_arguments, reason = "each is a plain input, and no two belong together")]
    pub fn update(
        &mut self,
        input: &Input,
        yaw: f64,
        distance: f64,
        grounded: f64,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> f64 {
        if input.noclip && settings.noclip.free {
            self.opening = STEEPEST_DEGREES - grounded;
            self.leaving_noclip = true;
            return STEEPEST_DEGREES;
        }
        let air = &settings.pitch.air;
        let wanted = air_limit(input, yaw, distance, grounded, world, settings) - grounded;
        self.leaving_noclip &= self.opening > wanted + 0.01;
        let rate = match (self.leaving_noclip, wanted > self.opening) {
            (true, _) => settings.noclip.exit_rate,
            (false, true) => air.ease_rate,
            (false, false) => air.close_rate,
        };
        self.opening = ease(self.opening, wanted, rate, dt);
        (grounded + self.opening).min(STEEPEST_DEGREES)
    }
}

/// The limit on the ground at `distance`, on a ladder that ends at `far_end`.
pub(crate) fn grounded_limit(distance: f64, far_end: f64, pitch: &Pitch) -> f64 {
    if distance == 0.0 {
        return STEEPEST_DEGREES;
    }
    let locked = ramp(distance, pitch.unlock_meters, pitch.lock_meters);
    let far = if far_end > pitch.far_start_meters { ramp(distance, pitch.far_start_meters, far_end) } else { 0.0 };
    STEEPEST_DEGREES.lerp(pitch.up_limit_degrees, locked).lerp(pitch.far_limit_degrees, far)
}

/// The highest pitch at which the camera has room under an airborne player.
fn air_limit(input: &Input, yaw: f64, distance: f64, grounded: f64, world: &impl World, settings: &Settings) -> f64 {
    let air = &settings.pitch.air;
    let soles = DVec3::from(input.feet) + DVec3::Y * SOLE_LIFT;
    if !air.enabled
        || input.grounded
        || world.cast(soles, DVec3::NEG_Y, air.min_height_meters + SOLE_LIFT, 0.0).is_some()
    {
        return grounded;
    }
    let eye = DVec3::from(input.eye);
    // The limit lags the room as it eases, so a fall asks for the room that it will have by then.
    let fall = (-input.velocity[1]).max(0.0) * (LAGS_AHEAD / air.close_rate).min(LONGEST_LOOK_AHEAD_SECONDS);
    let has_room = |pitch: f64| {
        let sweep_end = eye - forward(yaw, pitch) * (distance + settings.collision.start_back);
        let needed = settings.collision.radius + air.margin_meters + fall;
        world.sees(eye, sweep_end) && world.cast(sweep_end, DVec3::NEG_Y, needed, 0.0).is_none()
    };
    let mut allowed = grounded;
    while allowed < STEEPEST_DEGREES {
        let mut refused = (allowed + PROBE_STEP_DEGREES).min(STEEPEST_DEGREES);
        if has_room(refused) {
            allowed = refused;
            continue;
        }
        for _ in 0..REFINEMENTS {
            let middle = allowed.midpoint(refused);
            if has_room(middle) {
                allowed = middle;
            } else {
                refused = middle;
            }
        }
        break;
    }
    allowed
}
