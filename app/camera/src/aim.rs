//! The aim: yaw and pitch, with look input smoothed in the far zone.

use glam::{DVec2, DVec3};

use crate::ease::{ease, wrap_degrees};
use crate::input::Input;
use crate::pitch::STEEPEST_DEGREES;

#[derive(Clone, Debug, Default)]
pub(crate) struct Aim {
    pub yaw: f64,
    pub pitch: f64,
    /// Look input that the smoothing has yet to deliver.
    pending: DVec2,
}

impl Aim {
    pub fn new(yaw: f64, pitch: f64) -> Self {
        let pitch = pitch.clamp(-STEEPEST_DEGREES, STEEPEST_DEGREES);
        Self { yaw: wrap_degrees(yaw), pitch, pending: DVec2::ZERO }
    }

    /// Applies `look`, low-passed over `smoothing_seconds`. With none, whatever was held back arrives at once.
    pub fn turn(&mut self, look: DVec2, smoothing_seconds: f64, dt: f64) {
        let owed = self.pending + look;
        let rate = smoothing_seconds.recip();
        self.pending = if rate.is_finite() { owed.map(|angle| ease(angle, 0.0, rate, dt)) } else { DVec2::ZERO };
        let turn = owed - self.pending;
        self.yaw = wrap_degrees(self.yaw + turn.x);
        self.pitch += turn.y;
    }

    /// [`Self::turn`] by a frame's input, with the steady part of it spread over `dt`.
    pub fn steer(&mut self, input: &Input, smoothing_seconds: f64, dt: f64) {
        self.turn(input.look.into(), smoothing_seconds, dt);
        let rate = DVec2::from(input.look_rate);
        let held_seconds =
            if smoothing_seconds > 0.0 { -smoothing_seconds * (-dt / smoothing_seconds).exp_m1() } else { 0.0 };
        self.pending += rate * held_seconds;
        self.yaw = wrap_degrees(self.yaw + rate.x * (dt - held_seconds));
        self.pitch += rate.y * (dt - held_seconds);
    }

    pub fn limit_pitch(&mut self, highest: f64) {
        self.pitch = self.pitch.min(highest).max(-STEEPEST_DEGREES);
    }
}

pub(crate) fn forward(yaw: f64, pitch: f64) -> DVec3 {
    let (sin_yaw, cos_yaw) = yaw.to_radians().sin_cos();
    let (sin_pitch, cos_pitch) = pitch.to_radians().sin_cos();
    DVec3::new(-sin_yaw * cos_pitch, sin_pitch, -cos_yaw * cos_pitch)
}
