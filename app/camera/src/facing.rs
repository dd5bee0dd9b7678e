//! The way the body is drawn facing.

use crate::ease::{ease_angle, wrap_degrees};
use crate::input::Input;
use crate::mode::Mode;
use crate::settings::{Facing, Settings};

/// The yaw along which the body travels, if it is that fast.
pub(crate) fn travel_yaw(input: &Input, least_speed: f64) -> Option<f64> {
    let [x, _, z] = input.velocity;
    (x.hypot(z) >= least_speed.max(f64::MIN_POSITIVE)).then(|| wrap_degrees((-x).atan2(-z).to_degrees()))
}

/// How the camera sees the body, as far as that decides which way the body turns.
pub(crate) struct Seen {
    pub mode: Mode,
    /// The distance before walls.
    pub settled: f64,
    pub is_heading_for_first_person: bool,
    pub is_blending: bool,
    pub is_mounted: bool,
    pub is_sighting: bool,
    pub target_bearing: Option<f64>,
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
    /// Toward this yaw, which is that of a target.
    Toward(f64),
}

impl Turn {
    pub fn of(seen: &Seen, settings: &Settings) -> Self {
        if let Some(bearing) = seen.target_bearing.filter(|_| settings.lock_on.face_target) {
            return Self::Toward(bearing);
        }
        match seen.mode {
            mode if mode.holds_body() => Self::Nowhere,
            _ if seen.is_mounted => Self::TowardTravel,
            Mode::Player if seen.settled == 0.0 && !seen.is_blending => Self::WithAim,
            _ if seen.is_sighting => Self::TowardAim,
            // On the way back to first person the body turns early, so that it does not snap round on arrival.
            Mode::Player if seen.is_heading_for_first_person => Self::TowardAim,
            Mode::Shoulder if settings.over_shoulder.coupled => Self::TowardAim,
            Mode::Shoulder => Self::TowardTravel,
            _ if settings.third_person.facing == Facing::Camera => Self::TowardAim,
            _ => Self::TowardTravel,
        }
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct BodyFacing {
    /// `None` on a fresh start, when the body faces the aim.
    yaw: Option<f64>,
    /// The camera has gone over to another body. If the game steers that one, `yaw` is kept for the return.
    is_on_other_body: bool,
}

impl BodyFacing {
    pub fn retarget(&mut self) {
        self.is_on_other_body = true;
    }

    pub fn update(&mut self, turn: Turn, aim_yaw: f64, input: &Input, settings: &Settings, dt: f64) -> f64 {
        if let Some(heading) = input.heading {
            if !self.is_on_other_body {
                self.yaw = Some(wrap_degrees(heading));
            }
            return wrap_degrees(heading);
        }
        self.is_on_other_body = false;
        let third_person = &settings.third_person;
        let last = self.yaw.unwrap_or(aim_yaw);
        let toward = |wanted: f64| ease_angle(last, wanted, third_person.facing_turn_rate, dt);
        let yaw = match turn {
            Turn::Nowhere => last,
            Turn::WithAim => aim_yaw,
            Turn::TowardAim => toward(aim_yaw),
            Turn::Toward(yaw) => toward(yaw),
            Turn::TowardTravel => travel_yaw(input, third_person.facing_min_speed).map_or(last, toward),
        };
        *self.yaw.insert(yaw)
    }
}
