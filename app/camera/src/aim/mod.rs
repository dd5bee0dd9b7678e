//! The aim: the yaw and pitch that the player asks for, within the pitch limits. The view may
//! lag behind the aim, but movement is relative to the aim itself.

mod follow;
mod move_yaw;
mod pitch_limit;
mod steering;

use follow::Follow;
use glam::{DVec2, DVec3};
pub(crate) use move_yaw::MoveYaw;
use pitch_limit::PitchLimit;
pub(crate) use pitch_limit::grounded_limit;
pub(crate) use steering::AimGoal;
use steering::Steering;

use crate::ease::{ease, wrap_degrees};
use crate::input::Input;
use crate::settings::Settings;
use crate::tuning::{PitchRange, Tuning};
use crate::world::World;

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

/// The yaw and the pitch along `direction`.
pub(crate) fn angles_of(direction: DVec3) -> DVec2 {
    DVec2::new((-direction.x).atan2(-direction.z), direction.y.atan2(direction.x.hypot(direction.z)))
        .map(f64::to_degrees)
}

/// The yaw and the pitch that put `point` in the middle of the screen, for a camera that stands `offset` to the right of
/// the pivot and above it. `point` is relative to the pivot. `None` if it is too near the body for that.
pub(crate) fn angles_through(point: DVec3, offset: DVec2) -> Option<DVec2> {
    let range = point.x.hypot(point.z);
    let ahead = (range.powi(2) - offset.x.powi(2)).sqrt();
    let depth = ahead.hypot(point.y);
    let is_far_enough = ahead > offset.x.abs() && depth > 2.0 * offset.y.abs();
    let yaw = angles_of(point).x + offset.x.atan2(ahead).to_degrees();
    let pitch = (point.y.atan2(ahead) - (offset.y / depth).asin()).to_degrees();
    is_far_enough.then_some(DVec2::new(yaw, pitch))
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    pub fn angles(&self) -> DVec2 {
        DVec2::new(self.yaw, self.pitch)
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

    pub fn add(&mut self, degrees: DVec2) {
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
    /// Whether a shot or a recentring has turned the yaw.
    pub was_steered: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Aiming {
    player_aim: Aim,
    /// The aim of the modes that hold the body, so that the player's is as they left it afterwards.
    spectator_aim: Aim,
    follow: Follow,
    steering: Steering,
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
        self.steering = Steering::default();
        self.pitch_limit = PitchLimit::default();
    }

    /// Makes a shot's turn set out afresh, because the shot or the aim has changed.
    pub fn restart_steering(&mut self) {
        self.steering.restart();
    }

    pub fn recentre(&mut self, yaw: f64) {
        self.steering.recentre(yaw);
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

        let steered = self.steering.update(aim.angles(), tuning.aim_goal, input.has_look(), &settings.shots, dt);
        aim.add(steered);
        let follows = tuning.follows && !self.steering.holds_yaw();
        let swing = self.follow.update(follows, aim.yaw, input, &settings.rig, dt);
        aim.turn_steadily(input.look_rate.into(), tuning.look_smoothing_seconds, dt);
        aim.add(DVec2::X * (swing.at_once + swing.steady));

        let (lowest, highest) = match tuning.pitch_range {
            PitchRange::Fixed { lowest, highest } => (lowest, highest),
            PitchRange::ByZoom { on_ground, closing } => {
                let grounded = self.pitch_limit.grounded(on_ground, pitch_before, closing, dt);
                let distance = tuning.settled.unwrap_or(tuning.distance);
                (-STEEPEST_DEGREES, self.pitch_limit.update(input, aim.yaw, distance, grounded, world, settings, dt))
            }
        };
        aim.clamp_pitch(lowest, highest);
        Aimed {
            angles: aim.angles(),
            steady_turn: DVec2::new(input.look_rate[0] * dt + swing.steady + steered.x, aim.pitch - pitch_after_look),
            look: input.look.into(),
            pitch_limit: highest,
            was_steered: steered.x != 0.0,
        }
    }
}
