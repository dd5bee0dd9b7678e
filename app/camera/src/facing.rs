//! The way the body is drawn facing.

use crate::ease::{ease_angle, wrap_degrees};
use crate::input::Input;
use crate::settings::{Facing, ThirdPerson};
use crate::zoom::Zoom;

pub(crate) fn turn_body(facing: f64, aim_yaw: f64, zoom: &Zoom, input: &Input, settings: &ThirdPerson, dt: f64) -> f64 {
    if zoom.settled() == 0.0 {
        return aim_yaw;
    }
    let [x, _, z] = input.velocity;
    // On the way back to first person the body turns early, so that it does not snap round on arrival.
    let wanted = if settings.facing == Facing::Camera || zoom.target() == 0.0 {
        aim_yaw
    } else if x.hypot(z) >= settings.facing_min_speed.max(f64::MIN_POSITIVE) {
        wrap_degrees((-x).atan2(-z).to_degrees())
    } else {
        return facing;
    };
    ease_angle(facing, wanted, settings.facing_turn_rate, dt)
}
