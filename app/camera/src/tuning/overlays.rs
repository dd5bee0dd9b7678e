//! What is laid over a mode's own numbers: the shots, and then aiming down the sights. Lock-on comes last.
//!
//! None of these is trailed by the rig's lag. So each arrives at the time that it was asked to, and a shot that is edited
//! in every frame is followed exactly.

use glam::{DVec2, FloatExt};

use super::Tuning;
use crate::aim::AimGoal;
use crate::ease::ramp;
use crate::input::Input;
use crate::lag::Lag;
use crate::settings::Settings;
use crate::shots::{Shot, ShotStack};
use crate::sights::Sights;
use crate::space::Space;
use crate::zoom::FARTHEST;

/// The share of the focus's lag that is kept down the sights.
const SIGHTED_LAG_SHARE: f64 = 0.3;
/// The share of the greatest lift that is kept where the player must see the way ahead.
pub(super) const LEVEL_VIEW_LIFT_SHARE: f64 = 1.0 / 3.0;

pub(crate) struct Overlays<'a> {
    pub shots: &'a ShotStack,
    pub space: &'a Space,
    pub sights: &'a Sights,
}

impl Overlays<'_> {
    /// What becomes of a mode's distance. Distances mix by their logarithms, so that the body grows evenly on screen.
    pub(super) fn distance(&self, own: f64, settings: &Settings) -> f64 {
        let of_shot = |shot: &Shot| shot.distance.unwrap_or(own).min(shot.max_distance.unwrap_or(f64::INFINITY));
        let shot = self.shots.mix(own.ln_1p(), |shot| Some(of_shot(shot).ln_1p()));
        let sighted = shot.lerp(shot.min(settings.aiming.distance.ln_1p()), self.sights.share());
        if sighted == own.ln_1p() { own } else { sighted.exp_m1().max(0.0) }
    }

    pub(super) fn apply_shots(&self, tuning: &mut Tuning, input: &Input, settings: &Settings) {
        let shots = self.shots;
        tuning.distance = self.distance(tuning.distance, settings);
        tuning.longest_distance = shots.mix(FARTHEST.ln_1p(), |shot| Some(shot.max_distance?.ln_1p())).exp_m1();
        tuning.fov = shots.mix(tuning.fov, |shot| shot.fov);
        tuning.shoulder = shots.mix(tuning.shoulder, |shot| shot.shoulder) * tuning.side;
        let own_height = tuning.pivot_height.unwrap_or(input.standing_eye_height);
        let height = shots.mix(own_height, |shot| shot.height);
        if height != own_height {
            tuning.pivot_height = Some(height);
            tuning.shot_lift = height - own_height;
        }
        tuning.focus_lag = self.mix_lag(tuning.focus_lag, |shot| shot.position_half_life);
        tuning.view_lag = self.mix_lag(tuning.view_lag, |shot| shot.rotation_half_life);

        let winner = shots.winner();
        if settings.allows(settings.shots.turn_aim) && !shots.is_mounted() {
            let yaw = winner.yaw.map(|yaw| self.space.local_yaw(yaw));
            tuning.aim_goal = AimGoal { yaw, pitch: winner.pitch, seconds: winner.blend_seconds };
        }
    }

    /// The camera moves in along its line of sight, so what is under a shoulder view's crosshair stays there.
    pub(super) fn apply_sights(&self, tuning: &mut Tuning, settings: &Settings) {
        let sights = self.sights.share();
        tuning.sights = sights;
        tuning.is_sighting = self.sights.is_in_use();
        tuning.has_crosshair |= tuning.is_sighting;
        tuning.holds_aim_point = tuning.has_crosshair && settings.aiming.hold_aim_point;
        if sights == 0.0 {
            return;
        }
        // First person has no shoulder to look over.
        let shoulder = settings.over_shoulder.right * tuning.side * ramp(tuning.distance, 0.0, 1.0);
        tuning.shoulder = tuning.shoulder.lerp(shoulder, sights);
        tuning.over_shoulder = tuning.over_shoulder.max(sights);
        tuning.rise *= 1.0 - sights;
        tuning.fov = tuning.fov.lerp(settings.aiming.fov.min(tuning.fov), sights);
        tuning.view_lag = tuning.view_lag.slowed(1.0 - sights);
        tuning.focus_lag = tuning.focus_lag.slowed(1.0.lerp(SIGHTED_LAG_SHARE, sights));
        tuning.hold_subject_still();
    }

    fn mix_lag(&self, own: Lag, half_life_of: impl Fn(&Shot) -> Option<f64>) -> Lag {
        let half_life = self.shots.mix(own.half_life_seconds(), half_life_of);
        if half_life == own.half_life_seconds() { own } else { Lag::half_life(half_life.max(0.0)) }
    }
}

impl Tuning {
    /// Turns off whatever would fight a lock-on, which steers the aim and frames the body itself.
    pub fn give_way_to_lock(&mut self, lag_share: f64) {
        self.view_lag = Lag::NONE;
        self.focus_lag = self.focus_lag.slowed(lag_share);
        self.swaps_shoulder = false;
        self.holds_aim_point = false;
        self.framing.ignores_jumps = false;
        self.hold_subject_still();
    }

    /// Turns off all that would move the view off what the player is looking at.
    fn hold_subject_still(&mut self) {
        self.follows = false;
        self.aim_goal = AimGoal::default();
        self.framing.dead_zone = DVec2::ZERO;
        self.framing.look_ahead_seconds = 0.0;
        if self.detour.slide > 0.0 {
            self.detour.slide = 0.0;
            self.detour.lift *= LEVEL_VIEW_LIFT_SHARE;
        }
    }
}
