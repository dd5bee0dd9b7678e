//! Lag behind a moving target. Every kind closes its gap at `rate` times the gap, up to a top speed. That is solved
//! over the frame rather than stepped, so none overshoots or depends on the frame rate.

use glam::DVec3;

use crate::ease::{LANDED, rate_of_half_life};
use crate::settings::LagKind;

/// The share of its rate that the kind with a slow-down keeps, so that it starts braking four times as far out.
const SLOW_DOWN: f64 = 0.25;
/// A top speed and a moving target together have no closed form, so the frame is cut into slices this long.
const SLICE_SECONDS: f64 = 1.0 / 960.0;
const MOST_SLICES: f64 = 2048.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lag {
    /// Per second. Infinite is no lag.
    rate: f64,
    top_speed: f64,
}

impl Lag {
    pub const NONE: Self = Self { rate: f64::INFINITY, top_speed: f64::INFINITY };

    pub fn half_life(seconds: f64) -> Self {
        Self { rate: rate_of_half_life(seconds), top_speed: f64::INFINITY }
    }

    pub fn new(kind: LagKind, half_life: f64, rate: f64, top_speed: f64) -> Self {
        match kind {
            LagKind::HalfLife => Self::half_life(half_life),
            LagKind::Percentage => Self { rate, top_speed: f64::INFINITY },
            LagKind::SpeedLimit => Self { rate, top_speed },
            LagKind::SpeedLimitSlowDown => Self { rate: rate * SLOW_DOWN, top_speed },
        }
    }

    /// The same lag, taking `factor` times as long. 0 is no lag.
    pub fn slowed(self, factor: f64) -> Self {
        if factor > 0.0 { Self { rate: self.rate / factor, top_speed: self.top_speed / factor } } else { Self::NONE }
    }

    /// The time in which it closes half of a small gap. A lag that never closes counts as a very slow one.
    pub fn half_life_seconds(self) -> f64 {
        (std::f64::consts::LN_2 / self.rate).min(1000.0)
    }

    /// The gap from the target to its follower, after a frame in which the target went steadily by `travel`.
    pub fn trail(self, gap: DVec3, travel: DVec3, dt: f64) -> DVec3 {
        let closing = self.rate * dt;
        if travel == DVec3::ZERO || self.rate.is_infinite() || closing == 0.0 {
            return self.close(gap - travel, dt);
        }
        if self.top_speed.is_infinite() {
            return gap * (-closing).exp() + travel * ((-closing).exp_m1() / closing);
        }
        let slices = (dt / SLICE_SECONDS).round().clamp(1.0, MOST_SLICES);
        let half = travel / slices / 2.0;
        (0..slices as u32).fold(gap, |gap, _| self.close(gap - half, dt / slices) - half)
    }

    /// One number, after `dt` on its way to a target that holds still.
    pub fn toward(self, from: f64, to: f64, dt: f64) -> f64 {
        to + self.close(DVec3::X * (from - to), dt).x
    }

    fn close(self, gap: DVec3, dt: f64) -> DVec3 {
        let length = gap.length();
        if self.rate.is_infinite() || length < LANDED {
            return DVec3::ZERO;
        }
        let at_top_speed = ((length - self.top_speed / self.rate) / self.top_speed).max(0.0).min(dt);
        let left = if at_top_speed > 0.0 { length - self.top_speed * at_top_speed } else { length };
        gap * (left / length * (-self.rate * (dt - at_top_speed)).exp())
    }
}
