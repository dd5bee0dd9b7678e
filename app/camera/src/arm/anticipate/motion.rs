//! Estimates how the pivot is moving and how the boom is trailing, and says where both will be.
//!
//! In recorded play the keys change three times a second, but a walk that has already lasted tends to go on. So the
//! velocity is low-passed over a short time and over a long one. The *steady* part, on which both agree, is expected to
//! go on. The rest is *passing*, and is expected to die away.
//!
//! The boom turns with the player's [`Stroke`]. In the rig it also has lag to make up and a detour under way, and those
//! are known rather than guessed.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::stroke::Stroke;
use crate::arm::BoomQuery;
use crate::composer::Trailing;
use crate::ease::ramp;

/// The time constants of the two filters, and of the passing part's end, in seconds.
const VELOCITY_SECONDS: f64 = 0.017;
const STEADY_VELOCITY_SECONDS: f64 = 0.3;
const PASSING_WALK_SECONDS: f64 = 0.22;
/// A walk begins to count as steady when this share of it is.
const LEAST_STEADY_SHARE: f64 = 0.7;
/// A body that is gathering speed is expected to do so for this many seconds more.
const LEAD_SECONDS: f64 = 0.055;
/// A rise is a jump or a stair, and is over in about this many seconds.
const RISE_SECONDS: f64 = 0.08;
/// A body that sinks faster than this speed is expected to fall with this acceleration, until it meets the floor.
const FALLING_SPEED: f64 = 0.5;
const GRAVITY: f64 = 25.0;
/// A detour is expected to lose its speed with this time constant.
const DETOUR_SECONDS: f64 = 0.3;
/// A turn of this many degrees is a new course, and so is a change of velocity of this many metres a second.
const NEW_COURSE_DEGREES: f64 = 10.0;
const NEW_COURSE_SPEED: f64 = 2.0;

/// Faster than this, in metres a second, is a jump to somewhere else rather than a motion.
const TOP_SPEED: f64 = 50.0;
/// Slower than these is still. A hand that rests on the mouse trembles by a few degrees a second.
const STILL_SPEED: f64 = 0.02;
const STILL_TURN_RATE: f64 = 8.0;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Motion {
    /// The pivot in the last frame. `None` on a fresh start.
    pivot: Option<DVec3>,
    velocity: DVec3,
    long_velocity: DVec2,
    /// The level velocity that the body is heading for.
    pub coming_velocity: DVec2,
    stroke: Stroke,
    /// How much the walk and the aim changed in this frame. A sum of 1 is a new course.
    pub course_change: f64,
    pub seconds_still: f64,
}

impl Motion {
    pub fn observe(&mut self, query: &BoomQuery, dt: f64) {
        self.stroke.observe(query.trailing.aim, dt);
        let Some(last_pivot) = self.pivot.replace(query.boom.pivot).filter(|_| dt > 1e-6) else {
            return;
        };
        let velocity = ((query.boom.pivot - last_pivot) / dt).clamp_length_max(TOP_SPEED);
        let share = |time_constant: f64| -(-dt / time_constant).exp_m1();
        let change = (velocity - self.velocity) * share(VELOCITY_SECONDS);
        self.velocity += change;
        self.long_velocity = self.long_velocity.lerp(velocity.xz(), share(STEADY_VELOCITY_SECONDS));
        let coming = self.velocity.xz() + change.xz() / dt * LEAD_SECONDS;
        // A body that is slowing stops, rather than coming back.
        let goes_on = coming.dot(velocity.xz()) > 0.0 && velocity.xz().length() > STILL_SPEED;
        self.coming_velocity = if goes_on { coming } else { DVec2::ZERO };

        self.course_change = self.stroke.rate.length() * dt / NEW_COURSE_DEGREES + change.length() / NEW_COURSE_SPEED;
        let turn_rate = self.stroke.rate.length().max(self.turned_after(&query.trailing, 1.0).length());
        let is_still = velocity.length() < STILL_SPEED && turn_rate < STILL_TURN_RATE;
        self.seconds_still = if is_still { self.seconds_still + dt } else { 0.0 };
    }

    /// How far the pivot is expected to have gone along its level velocity after `seconds`.
    pub fn walked_after(&self, seconds: f64) -> f64 {
        let (direction, speed) = self.coming_velocity.normalize_and_length();
        let steady = self.long_velocity.dot(direction).clamp(0.0, speed);
        steady * seconds + (speed - steady) * dying_away(PASSING_WALK_SECONDS, seconds)
    }

    /// How far it is expected to have risen. A fall is negative.
    pub fn risen_after(&self, seconds: f64) -> f64 {
        if self.velocity.y < -FALLING_SPEED {
            return (self.velocity.y - GRAVITY * seconds / 2.0) * seconds;
        }
        self.velocity.y * dying_away(RISE_SECONDS, seconds)
    }

    /// From 0 to 1: how well the walk agrees with the walk of late. The forecast of a steady walk can be trusted.
    pub fn steadiness(&self) -> f64 {
        let (direction, speed) = self.coming_velocity.normalize_and_length();
        ramp(self.long_velocity.dot(direction) / speed.max(STILL_SPEED), LEAST_STEADY_SHARE, 1.0)
    }

    /// How far the view's yaw and pitch are expected to have turned.
    pub fn turned_after(&self, trailing: &Trailing, seconds: f64) -> DVec2 {
        let to_make_up = self.stroke.turned_after(seconds) - trailing.view_gap;
        let still_behind = trailing.view_lag.trail(to_make_up.extend(0.0), DVec3::ZERO, seconds).truncate();
        to_make_up - still_behind + trailing.detour_rate * dying_away(DETOUR_SECONDS, seconds)
    }
}

/// How far a motion of unit speed goes in `seconds` if it dies away with `time_constant`.
fn dying_away(time_constant: f64, seconds: f64) -> f64 {
    -time_constant * (-seconds / time_constant).exp_m1()
}
