//! The fourth stage: the aim. It is the yaw and pitch that the player asks for, within the pitch limits. The view may
//! lag behind the aim, but movement is relative to the aim itself.

mod follow;
mod move_yaw;
mod pitch_limit;

use follow::Follow;
use glam::{DVec2, DVec3};
pub(crate) use move_yaw::MoveYaw;
use pitch_limit::PitchLimit;

use crate::ease::{ease, wrap_degrees};
use crate::input::Input;
use crate::settings::Settings;
use crate::tuning::{PitchRange, Tuning};
use crate::world::World;
use crate::zoom::SteppedZoom;

/// The first-person limit, up and down.
pub(crate) const STEEPEST_DEGREES: f64 = 89.0;

/// The unit vector along a yaw and a pitch.
pub(crate) fn forward(yaw: f64, pitch: f64) -> DVec3 {
    let (sin_yaw, cos_yaw) = yaw.to_radians().sin_cos();
    let (sin_pitch, cos_pitch) = pitch.to_radians().sin_cos();
    DVec3::new(-sin_yaw * cos_pitch, sin_pitch, -cos_yaw * cos_pitch)
}

/// The level unit vector to the right of a yaw.
pub(crate) fn right(yaw: f64) -> DVec3 {
    forward(yaw - 90.0, 0.0)
}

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

    /// Applies all of a frame's look input, low-passed over `smoothing_seconds`.
    pub fn steer(&mut self, input: &Input, smoothing_seconds: f64, dt: f64) {
        self.turn(input.look.into(), smoothing_seconds, dt);
        self.turn_steadily(input.look_rate.into(), smoothing_seconds, dt);
    }

    pub fn clamp_pitch(&mut self, lowest: f64, highest: f64) {
        self.pitch = self.pitch.min(highest).max(lowest);
    }

    /// Applies a turn made at the frame's start. With no smoothing, whatever was held back arrives at once.
    fn turn(&mut self, degrees: DVec2, smoothing_seconds: f64, dt: f64) {
        let owed = self.pending + degrees;
        self.pending = owed.map(|angle| ease(angle, 0.0, smoothing_seconds.recip(), dt));
        self.add(owed - self.pending);
    }

    /// Applies a turn that is spread evenly over the frame.
    fn turn_steadily(&mut self, degrees_a_second: DVec2, smoothing_seconds: f64, dt: f64) {
        let held_seconds =
            if smoothing_seconds > 0.0 { -smoothing_seconds * (-dt / smoothing_seconds).exp_m1() } else { 0.0 };
        self.pending += degrees_a_second * held_seconds;
        self.add(degrees_a_second * (dt - held_seconds));
    }

    fn add(&mut self, degrees: DVec2) {
        self.yaw = wrap_degrees(self.yaw + degrees.x);
        self.pitch += degrees.y;
    }
}

/// The aim at the end of a frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aimed {
    /// Yaw and pitch.
    pub angles: DVec2,
    /// The part of the frame's turn that was spread over the frame, rather than made at its start. Lag needs it in
    /// order to be the same at any frame rate.
    pub steady_turn: DVec2,
    /// The part that was made at the start by the player, who may turn more than half way round in one flick.
    pub look: DVec2,
    /// The highest pitch allowed now.
    pub pitch_limit: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Aiming {
    player_aim: Aim,
    /// The aim of the modes that hold the body, so that the player's is as they left it afterwards.
    spectator_aim: Aim,
    follow: Follow,
    pitch_limit: PitchLimit,
}

impl Aiming {
    pub fn aim(&self, is_spectating: bool) -> &Aim {
        if is_spectating { &self.spectator_aim } else { &self.player_aim }
    }

    pub fn aim_mut(&mut self, is_spectating: bool) -> &mut Aim {
        if is_spectating { &mut self.spectator_aim } else { &mut self.player_aim }
    }

    /// Forgets the past, and keeps both aims.
    pub fn reset(&mut self) {
        self.follow = Follow::default();
        self.pitch_limit = PitchLimit::default();
    }

    /// Makes the next pitch limit take effect at once.
    pub fn skip_to_pitch_limit(&mut self) {
        self.pitch_limit.skip_closing();
    }

    pub fn drop_pending_look(&mut self) {
        self.player_aim = Aim::new(self.player_aim.yaw, self.player_aim.pitch);
        self.spectator_aim = Aim::new(self.spectator_aim.yaw, self.spectator_aim.pitch);
    }

    pub fn update(
        &mut self,
        input: &Input,
        tuning: &Tuning,
        zoom: &SteppedZoom,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> Aimed {
        let aim = if tuning.is_spectating { &mut self.spectator_aim } else { &mut self.player_aim };
        let pitch_before = aim.pitch;
        aim.turn(input.look.into(), tuning.look_smoothing_seconds, dt);
        if let PitchRange::Fixed { lowest, highest } = tuning.pitch_range {
            aim.clamp_pitch(lowest, highest);
        }
        let pitch_after_look = aim.pitch;

        let swing = self.follow.update(tuning.follows, aim.yaw, input, &settings.rig, dt);
        aim.turn_steadily(input.look_rate.into(), tuning.look_smoothing_seconds, dt);
        aim.add(DVec2::X * (swing.at_once + swing.steady));

        let (lowest, highest) = match tuning.pitch_range {
            PitchRange::Fixed { lowest, highest } => (lowest, highest),
            PitchRange::ByZoom { closing } => {
                let grounded = self.pitch_limit.grounded(zoom, pitch_before, closing, &settings.pitch, dt);
                (
                    -STEEPEST_DEGREES,
                    self.pitch_limit.update(input, aim.yaw, zoom.settled(), grounded, world, settings, dt),
                )
            }
        };
        aim.clamp_pitch(lowest, highest);
        Aimed {
            angles: DVec2::new(aim.yaw, aim.pitch),
            steady_turn: DVec2::new(input.look_rate[0] * dt + swing.steady, aim.pitch - pitch_after_look),
            look: input.look.into(),
            pitch_limit: highest,
        }
    }
}
