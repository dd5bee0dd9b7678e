//! The focus: the point that the camera looks at, which trails the pivot.
//!
//! It heads for a point that leads the pivot by the look-ahead. Within the *dead zone* round that point it does not
//! move. Beyond that lies the *soft zone*, where it closes the gap with lag, each axis at its own pace. The *leash* is
//! the soft zone's outer edge, which the pivot never crosses.

use glam::{DMat3, DVec2, DVec3, FloatExt};

use crate::aim::{forward, right};
use crate::ease::ramp;
use crate::input::Input;
use crate::lag::Lag;
use crate::tuning::Tuning;

/// A frame that is longer than this many seconds may be longer than the game could simulate.
const HITCH_SECONDS: f64 = 0.05;
/// Lag may bring the pivot nearer the camera by at most this share of the distance.
const NEAREST_LAG_SHARE: f64 = 0.5;
/// The look-ahead follows the velocity with this half-life, in seconds, so that a sidestep does not swing the view.
const LEAD_HALF_LIFE: f64 = 0.3;
/// Where there is a crosshair, lag leaves the body at least this share of its way from the screen's centre.
const KEPT_SHOULDER_SHARE: f64 = 0.8;
/// That holds in full from a shoulder's offset of this many metres.
const FULL_SHOULDER: f64 = 0.6;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Focus {
    pivot: DVec3,
    /// From the pivot to the focus.
    pub offset: DVec3,
    /// The part of that which is the look-ahead.
    lead: DVec3,
    /// The part of that which the dead zone allows.
    slack: DVec3,
}

impl Focus {
    pub fn at(pivot: DVec3) -> Self {
        Self { pivot, offset: DVec3::ZERO, lead: DVec3::ZERO, slack: DVec3::ZERO }
    }

    /// The part of the offset that lag has yet to close.
    pub fn trailing(&self) -> DVec3 {
        self.offset - self.lead - self.slack
    }

    /// `view` is a yaw and a pitch.
    pub fn update(&mut self, pivot: DVec3, view: DVec2, input: &Input, tuning: &Tuning, dt: f64) {
        let travel = pivot - std::mem::replace(&mut self.pivot, pivot);
        // A game drops the time that it cannot catch up. Given that time, the lag would close, and the body would jerk.
        let velocity = DVec3::from(input.velocity);
        let is_hitch = dt > HITCH_SECONDS && travel != DVec3::ZERO && velocity.length() > 0.0;
        let seconds = if is_hitch { (travel.length() / velocity.length()).clamp(HITCH_SECONDS, dt) } else { dt };

        let gap = self.offset - self.lead;
        let wanted_lead = velocity.with_y(0.0) * tuning.framing.look_ahead_seconds;
        let lead = wanted_lead + Lag::half_life(LEAD_HALF_LIFE).trail(self.lead - wanted_lead, DVec3::ZERO, seconds);
        let half_screen = DVec2::new(input.aspect, 1.0) * (tuning.fov / 2.0).to_radians().tan();
        self.lead = lead;
        self.offset = lead + self.trail(gap, travel, view.x, half_screen, tuning, seconds);
        self.leash(view, half_screen, tuning);
        self.limit_stretch(view, tuning);
    }

    fn trail(&mut self, gap: DVec3, travel: DVec3, yaw: f64, half_screen: DVec2, tuning: &Tuning, dt: f64) -> DVec3 {
        let framing = &tuning.framing;
        let world_from_axes = DMat3::from_cols(right(yaw), DVec3::Y, -forward(yaw, 0.0));
        let dead_zone = (framing.dead_zone * half_screen * tuning.distance).extend(0.0);
        let within_dead_zone =
            |gap: DVec3| world_from_axes * (world_from_axes.transpose() * gap).clamp(-dead_zone, dead_zone);
        let old_slack = within_dead_zone(gap);
        self.slack = within_dead_zone(gap - travel);

        // Only the travel that the dead zone has not taken up is trailed.
        let soft_travel = travel + self.slack - old_slack;
        let trailed_by = |scale: f64| tuning.focus_lag.slowed(scale).trail(gap - old_slack, soft_travel, dt);
        if framing.lag_scales == DVec3::ONE {
            return self.slack + trailed_by(1.0);
        }
        let along = |axis: usize| trailed_by(framing.lag_scales[axis]).project_onto(world_from_axes.col(axis));
        self.slack + along(0) + along(1) + along(2)
    }

    /// Draws the focus toward the pivot as far as it takes to keep the pivot well within the screen.
    fn leash(&mut self, view: DVec2, half_screen: DVec2, tuning: &Tuning) {
        let ahead = forward(view.x, view.y);
        let sideways = right(view.x);
        let upward = sideways.cross(ahead);
        let nearer = self.offset.dot(ahead).min(NEAREST_LAG_SHARE * tuning.distance);
        let depth = tuning.distance - nearer;
        let reach = half_screen * tuning.leash * depth;
        // The camera's own offset has used some of the screen, but the leash never pulls against it.
        let own_offset = DVec2::new(tuning.shoulder, tuning.rise);
        let mut least = (-reach - own_offset).min(DVec2::ZERO);
        let mut most = (reach - own_offset).max(DVec2::ZERO);
        let kept_share = (KEPT_SHOULDER_SHARE * depth / tuning.distance.max(1e-3)).min(1.0);
        let spare = tuning.shoulder.abs() * (1.0 - kept_share);
        // The limit changes sides in a swap, so it lets go as the camera passes behind the body.
        let firmness = tuning.over_shoulder * ramp(tuning.shoulder.abs(), 0.0, FULL_SHOULDER);
        if tuning.shoulder > 0.0 {
            least.x = least.x.lerp(least.x.max(-spare), firmness);
        } else {
            most.x = most.x.lerp(most.x.min(spare), firmness);
        }
        let on_screen = DVec2::new(self.offset.dot(sideways), self.offset.dot(upward)).max(least).min(most);
        self.offset = ahead * nearer + sideways * on_screen.x + upward * on_screen.y;
    }

    /// Shortens the offset until the boom is no more than the greatest stretch longer than the distance.
    fn limit_stretch(&mut self, view: DVec2, tuning: &Tuning) {
        let back = -forward(view.x, view.y) * tuning.distance;
        let longest = tuning.distance + tuning.framing.max_stretch;
        if (self.offset + back).length() <= longest || self.offset == DVec3::ZERO {
            return;
        }
        let direction = self.offset.normalize_or_zero();
        let along = direction.dot(back);
        let length = (along.powi(2) + longest.powi(2) - tuning.distance.powi(2)).sqrt() - along;
        self.offset = self.offset.clamp_length_max(length.max(0.0));
    }
}
