//! The way the body is drawn facing.

use crate::ease::{ease_angle, wrap_degrees};
use crate::input::Input;
use crate::settings::ThirdPerson;

/// The yaw along which the body travels, if it is that fast.
pub(crate) fn travel_yaw(input: &Input, least_speed: f64) -> Option<f64> {
    let [x, _, z] = input.velocity;
    (x.hypot(z) >= least_speed.max(f64::MIN_POSITIVE)).then(|| wrap_degrees((-x).atan2(-z).to_degrees()))
}

/// Turns toward `coupled_to` or, free of that, toward the way the body travels.
pub(crate) fn turn_body(facing: f64, coupled_to: Option<f64>, input: &Input, settings: &ThirdPerson, dt: f64) -> f64 {
    let wanted = coupled_to.or_else(|| travel_yaw(input, settings.facing_min_speed));
    wanted.map_or(facing, |wanted| ease_angle(facing, wanted, settings.facing_turn_rate, dt))
}
