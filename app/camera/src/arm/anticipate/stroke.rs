//! Says how much farther the player's hand will turn the aim.
//!
//! A hand turns in *strokes*, each of which gathers speed and then loses it, much as a minimum-jerk move does (Flash and
//! Hogan, 1985). Take a stroke that has covered the angle `x`, and has the rate `v` and the acceleration `a`. The angle
//! that remains is close to
//!
//! ```text
//! R = x / (1 - 2 a x / v²)
//! ```
//!
//! That is exact for half a cosine wave. At its fastest, where `a` is 0, a stroke is half done. A steady pan is a
//! stroke that stays at that point, so the longer it has lasted, the longer it is expected to go on.
//! A small correction has a small `x`, however quick it is.
//!
//! `v` and `a` come from two low-pass filters in a row, since a mouse reports in lumps.

use glam::DVec2;

use crate::ease::wrap_degrees;

/// The time constant of each filter, in seconds.
const FILTER_SECONDS: f64 = 0.0135;
/// The factor of `a x / v²` in the formula.
const STROKE_SHAPE: f64 = 2.0;
/// `x` counts no more than this many seconds at the present rate, so a pause ends a stroke.
const MEMORY_SECONDS: f64 = 0.8;
/// Early in a stroke the formula is unsure, so `R` is at most this many times `x`.
const MOST_TO_COME: f64 = 8.0;
/// A stroke that is gathering speed is expected to do so for this many seconds more.
const SURGE_SECONDS: f64 = 0.025;
/// No turn is expected to go on for more than this many degrees.
const WIDEST_TURN: f64 = 150.0;
/// Faster than this, in degrees a second, is a jump to another aim rather than a turn.
const TOP_RATE: f64 = 3000.0;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Stroke {
    /// The yaw and pitch in the last frame. `None` on a fresh start.
    aim: Option<DVec2>,
    /// In degrees a second, after the first filter and after both.
    rough_rate: DVec2,
    pub rate: DVec2,
    /// `x`, as a yaw and a pitch.
    covered: DVec2,
}

impl Stroke {
    pub fn observe(&mut self, aim: DVec2, dt: f64) {
        let Some(last) = self.aim.replace(aim).filter(|_| dt > 1e-6) else {
            return;
        };
        let turned = DVec2::new(wrap_degrees(aim.x - last.x), aim.y - last.y);
        let raw_rate = (turned / dt).clamp_length_max(TOP_RATE);

        // Both filters are solved over the frame, so that the frame rate does not change them.
        let time_constants = dt / FILTER_SECONDS;
        let left = (-time_constants).exp();
        let unseen_before = self.unseen();
        self.rate = raw_rate + (self.rate - raw_rate + (self.rough_rate - raw_rate) * time_constants) * left;
        self.rough_rate = raw_rate + (self.rough_rate - raw_rate) * left;

        let (direction, speed) = self.rate.normalize_and_length();
        let seen = raw_rate * dt + unseen_before - self.unseen();
        let covered = self.covered.dot(direction).max(0.0) + seen.dot(direction);
        self.covered = direction * covered.clamp(0.0, speed * MEMORY_SECONDS);
    }

    /// How far the yaw and the pitch are expected to have turned after `seconds`.
    pub fn turned_after(&self, seconds: f64) -> DVec2 {
        let (direction, speed) = self.rate.normalize_and_length();
        if speed < 1e-6 {
            return DVec2::ZERO;
        }
        let covered = self.covered.length();
        let acceleration = (self.rough_rate - self.rate).dot(direction) / FILTER_SECONDS;
        let remaining =
            covered / (1.0 - STROKE_SHAPE * acceleration * covered / speed.powi(2)).max(MOST_TO_COME.recip());
        let to_come = (remaining - self.unseen().dot(direction)).clamp(0.0, WIDEST_TURN);
        direction * to_come.min((speed + acceleration.max(0.0) * SURGE_SECONDS) * seconds)
    }

    /// The angle that has been turned, but is still on its way through the filters.
    fn unseen(&self) -> DVec2 {
        (self.rough_rate + self.rate) * FILTER_SECONDS
    }
}
