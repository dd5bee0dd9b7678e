//! Estimates how the pivot is moving and how the boom is turning, and carries the turn on into the future.
//!
//! The velocity, the rate of turn and that rate's change are low-passed differences between frames, since a mouse
//! reports in lumps and a stair is a jolt.

use glam::{DVec2, DVec3};

use crate::arm::Boom;
use crate::ease::wrap_degrees;

/// The time constants of the low-pass filters, in seconds.
const VELOCITY_SMOOTHING: f64 = 0.05;
const TURN_SMOOTHING: f64 = 0.01;
const TURN_CHANGE_SMOOTHING: f64 = 0.015;
/// Faster than these, in metres and in degrees a second, is a jump to somewhere else rather than a motion.
const TOP_SPEED: f64 = 50.0;
const TOP_TURN_RATE: f64 = 3000.0;
/// Slower than these, in metres and in degrees a second, is still.
const STILL_SPEED: f64 = 0.02;
const STILL_TURN_RATE: f64 = 0.2;

/// A small turn is a correction of aim rather than the start of a flick. So a turn is expected to go on for no more
/// than this many times what it has lately covered, where "lately" has this time constant in seconds.
const TURN_TO_COME: f64 = 4.0;
const LATELY_SECONDS: f64 = 0.3;
/// A turn that is faster than this many degrees a second, for more than one frame, is a flick. Its excess speed is
/// expected to go on for this many seconds.
const FLICK_RATE: f64 = 200.0;
const FLICK_SECONDS: f64 = 0.8;
/// No turn is expected to go on for more than this many degrees.
pub(super) const WIDEST_TURN: f64 = 150.0;
/// A turn that is slowing ends sooner than its rate of change says, and one that is quickening soon stops doing so. The
/// rate of change is multiplied by these.
const TRUST_IN_SLOWING: f64 = 2.0;
const TRUST_IN_QUICKENING: f64 = 0.7;

#[derive(Clone, Debug, Default)]
pub(super) struct Motion {
    /// The pivot in the last frame. `None` on a fresh start.
    pivot: Option<DVec3>,
    /// The yaw and pitch of a view from the camera along the boom.
    pub angles: DVec2,
    pub velocity: DVec3,
    /// In degrees a second.
    turn_rate: DVec2,
    turn_rate_change: DVec2,
    /// The degrees lately turned before this frame, and the degrees turned in it.
    turned_lately: f64,
    turned_this_frame: f64,
    pub seconds_still: f64,
}

impl Motion {
    pub fn observe(&mut self, boom: &Boom, dt: f64) {
        let yaw = boom.back.x.atan2(boom.back.z).to_degrees();
        let pitch = (-boom.back.y.clamp(-1.0, 1.0).asin()).to_degrees();
        let last_angles = std::mem::replace(&mut self.angles, DVec2::new(yaw, pitch));
        let Some(last_pivot) = self.pivot.replace(boom.pivot).filter(|_| dt > 1e-6) else {
            return;
        };
        let velocity = ((boom.pivot - last_pivot) / dt).clamp_length_max(TOP_SPEED);
        let turned = DVec2::new(wrap_degrees(yaw - last_angles.x), pitch - last_angles.y);
        let turn_rate = (turned / dt).clamp_length_max(TOP_TURN_RATE);

        let is_still = velocity.length() < STILL_SPEED && turn_rate.length() < STILL_TURN_RATE;
        self.seconds_still = if is_still { self.seconds_still + dt } else { 0.0 };
        self.turned_lately = (self.turned_lately + self.turned_this_frame) * (-dt / LATELY_SECONDS).exp();
        self.turned_this_frame = turn_rate.length() * dt;

        let share = |time_constant: f64| -(-dt / time_constant).exp_m1();
        self.velocity = self.velocity.lerp(velocity, share(VELOCITY_SMOOTHING));
        let change = (turn_rate - self.turn_rate) * share(TURN_SMOOTHING);
        self.turn_rate += change;
        self.turn_rate_change = self.turn_rate_change.lerp(change / dt, share(TURN_CHANGE_SMOOTHING));
    }

    /// The most degrees that the present turn is expected to go on for.
    pub fn turn_to_come(&self) -> f64 {
        let began_before_this_frame = self.turned_lately > 0.1 * self.turned_this_frame;
        let flick_rate = if began_before_this_frame { (self.turn_rate.length() - FLICK_RATE).max(0.0) } else { 0.0 };
        (TURN_TO_COME * self.turned_lately + flick_rate * FLICK_SECONDS).min(WIDEST_TURN)
    }

    /// The yaw and pitch turned after `seconds` at a steady change of rate. A turn that is slowing stops, rather than
    /// coming back.
    pub fn turned_after(&self, seconds: f64) -> DVec2 {
        let turned = |rate: f64, change: f64| {
            let change = trusted_change(rate, change);
            let seconds = if rate * change < 0.0 { seconds.min(-rate / change) } else { seconds };
            seconds * (rate + change * seconds / 2.0)
        };
        DVec2::new(turned(self.turn_rate.x, self.turn_rate_change.x), turned(self.turn_rate.y, self.turn_rate_change.y))
    }

    /// When the yaw will have turned by `degrees`. It is infinite if the turn stops short of that.
    pub fn seconds_to_turn(&self, degrees: f64) -> f64 {
        let rate = self.turn_rate.x.abs();
        let change = trusted_change(rate, self.turn_rate_change.x * self.turn_rate.x.signum());
        let final_rate_squared = rate * rate + 2.0 * change * degrees;
        if final_rate_squared > 0.0 { 2.0 * degrees / (rate + final_rate_squared.sqrt()) } else { f64::INFINITY }
    }
}

fn trusted_change(rate: f64, change: f64) -> f64 {
    change * if rate * change < 0.0 { TRUST_IN_SLOWING } else { TRUST_IN_QUICKENING }
}
