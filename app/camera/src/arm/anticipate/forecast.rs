//! Casts the boom where it is expected to be at several moments ahead, and makes a deadline of each wall found.

use glam::{DVec2, DVec3};

use super::motion::{Motion, WIDEST_TURN};
use super::poles::Poles;
use crate::aim::{STEEPEST_DEGREES, forward};
use crate::arm::{Boom, BoomQuery};
use crate::world::{Queries, World};

/// How many moments are tried. They crowd toward the present by this power, since near deadlines must be exact.
const MOMENTS: usize = 10;
const CROWDING: f64 = 1.6;
/// At a slow walk the boom is also cast from this many metres on, so that the camera stays out of a gap between piers.
const STRIDES: [f64; 2] = [0.6, 1.2];
/// Slower than this, in metres a second, is not a walk.
const WALKING_SPEED: f64 = 0.3;
/// After this long at rest there is nothing to forecast.
const AT_REST_SECONDS: f64 = 0.15;
/// A fall gathers speed, so it is taken as this many times as fast as it is.
const FALL_FACTOR: f64 = 1.5;
/// How far short of a wall the camera and the pivot are put, in metres.
const MARGIN: f64 = 0.3;

/// A camera that peeks can stay behind a corner for a while, so the time to a deadline is multiplied by this.
const PEEKING_GRACE: f64 = 1.5;
/// For the same reason, this share of the speed that would meet a deadline is enough.
const ENOUGH_SPEED: f64 = 0.7;
/// A forecast is trusted for this many seconds. Each second beyond that puts off this many metres of the move.
const TRUSTED_SECONDS: f64 = 0.2;
const DOUBT_METRES_A_SECOND: f64 = 3.0;
/// A deadline that is sooner than this is taken as this soon, so that the acceleration stays finite.
const SOONEST_SECONDS: f64 = 0.08;

/// The arm must be no longer than `length` after `seconds`.
#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub length: f64,
    seconds: f64,
    /// How many metres of the move are put off, since the forecast may be wrong.
    doubt: f64,
}

impl Deadline {
    /// The speed inward with which an arm of `length` would meet it, `elapsed` seconds after the forecast.
    pub fn speed_needed(&self, length: f64, elapsed: f64) -> f64 {
        ENOUGH_SPEED * (length - self.length - self.doubt) / (self.seconds - elapsed).max(SOONEST_SECONDS / 2.0)
    }

    /// The acceleration with which the smoothest path that comes to rest there on time begins.
    pub fn acceleration(&self, length: f64, speed: f64, elapsed: f64) -> f64 {
        let seconds_left = (self.seconds - elapsed).max(SOONEST_SECONDS);
        (6.0 * (self.length + self.doubt - length) / seconds_left - 4.0 * speed) / seconds_left
    }
}

/// The deadlines of the next `horizon` seconds. Where there is no wall, a deadline has the boom's whole length.
pub(super) fn forecast(
    motion: &Motion,
    query: &BoomQuery,
    poles: &Poles,
    world: &impl World,
    horizon: f64,
) -> [Deadline; MOMENTS + STRIDES.len()] {
    let boom = &query.boom;
    let mut deadlines = [Deadline { length: boom.length, seconds: horizon, doubt: 0.0 }; MOMENTS + STRIDES.len()];
    if motion.seconds_still >= AT_REST_SECONDS || boom.length <= 0.0 {
        return deadlines;
    }

    let fall_factor = if motion.velocity.y < 0.0 { FALL_FACTOR } else { 1.0 };
    let (direction, speed) = (motion.velocity * DVec3::new(1.0, fall_factor, 1.0)).normalize_and_length();
    let open_travel = (speed * horizon).max(STRIDES[1]);
    // The body will stop at a wall, so the pivot is not carried through one.
    let wall_ahead = world.cast(boom.pivot, direction, open_travel + MARGIN, 0.0);
    let farthest_travel = wall_ahead.map_or(open_travel, |wall| (wall - MARGIN).max(0.0));
    let length_after = |travel: f64, turned: DVec2| {
        let angles = motion.angles + turned;
        let pitch = angles.y.min(query.highest_pitch.max(motion.angles.y)).max(-STEEPEST_DEGREES);
        let pivot = boom.pivot + direction * travel.min(farthest_travel);
        poles.length_by_ray(&Boom { pivot, back: -forward(angles.x, pitch), ..*boom }, MARGIN, world)
    };

    let turn_to_come = motion.turn_to_come();
    // A wide turn ends the forecast with it, so that the moments are spent on the turn. A small one does not.
    let is_wide_turn = turn_to_come >= WIDEST_TURN / 3.0;
    let span = if is_wide_turn { motion.seconds_to_turn(turn_to_come).min(horizon) } else { horizon };
    let mut moment_before = 0.0;
    for (index, deadline) in deadlines[..MOMENTS].iter_mut().enumerate() {
        let moment = span * ((index + 1) as f64 / MOMENTS as f64).powf(CROWDING);
        *deadline = Deadline {
            length: length_after(speed * moment, motion.turned_after(moment).clamp_length_max(turn_to_come)),
            // The wall may come at any time after the moment before.
            seconds: moment_before * PEEKING_GRACE,
            doubt: DOUBT_METRES_A_SECOND * (moment - TRUSTED_SECONDS).max(0.0),
        };
        moment_before = moment;
    }

    // These are wholly in doubt, so they never pull the camera in. They only keep it from going out.
    for (stride, deadline) in STRIDES.into_iter().zip(&mut deadlines[MOMENTS..]) {
        if speed > WALKING_SPEED && speed * span < stride {
            *deadline = Deadline { length: length_after(stride, DVec2::ZERO), seconds: horizon, doubt: boom.length };
        }
    }
    deadlines
}
