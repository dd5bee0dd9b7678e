//! The way the body is drawn facing.

use crate::ease::{ease_angle, wrap_degrees};
use crate::input::Input;
use crate::mode::Mode;
use crate::settings::{Facing, Settings};
use crate::zoom::SteppedZoom;

/// The yaw along which the body travels, if it is that fast.
pub(crate) fn travel_yaw(input: &Input, least_speed: f64) -> Option<f64> {
    let [x, _, z] = input.velocity;
    (x.hypot(z) >= least_speed.max(f64::MIN_POSITIVE)).then(|| wrap_degrees((-x).atan2(-z).to_degrees()))
}

/// What the body turns toward.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Turn {
    /// It is held still.
    Nowhere,
    /// It is seen from inside, so it faces the aim exactly.
    WithAim,
    TowardAim,
    TowardTravel,
}

impl Turn {
    pub fn of(mode: Mode, zoom: &SteppedZoom, is_blending: bool, settings: &Settings) -> Self {
        match mode {
            _ if mode.holds_body() => Self::Nowhere,
            Mode::Player if zoom.settled() == 0.0 && !is_blending => Self::WithAim,
            // On the way back to first person the body turns early, so that it does not snap round on arrival.
            Mode::Player if zoom.target() == 0.0 => Self::TowardAim,
            Mode::Shoulder if settings.over_shoulder.coupled => Self::TowardAim,
            Mode::Shoulder => Self::TowardTravel,
            _ if settings.third_person.facing == Facing::Camera => Self::TowardAim,
            _ => Self::TowardTravel,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BodyFacing {
    /// `None` on a fresh start, when the body faces the aim.
    yaw: Option<f64>,
}

impl BodyFacing {
    pub fn update(&mut self, turn: Turn, aim_yaw: f64, input: &Input, settings: &Settings, dt: f64) -> f64 {
        if let Some(heading) = input.heading {
            return wrap_degrees(heading);
        }
        let third_person = &settings.third_person;
        let last = self.yaw.unwrap_or(aim_yaw);
        let toward = |wanted: f64| ease_angle(last, wanted, third_person.facing_turn_rate, dt);
        let yaw = match turn {
            Turn::Nowhere => last,
            Turn::WithAim => aim_yaw,
            Turn::TowardAim => toward(aim_yaw),
            Turn::TowardTravel => travel_yaw(input, third_person.facing_min_speed).map_or(last, toward),
        };
        *self.yaw.insert(yaw)
    }
}
