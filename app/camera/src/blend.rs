//! The blend between modes. It keeps the gap between the old view and the new mode's, and closes it, so the new mode
//! answers input from its first frame and a blend can start in the middle of another.

use glam::DVec3;

use crate::aim::STEEPEST_DEGREES;
use crate::ease::wrap_degrees;
use crate::pose::Pose;

/// The point swung round, the yaw, the pitch, and the logarithms of the distance and of the view's height at 1 m. So a blend
/// goes round the body rather than through it, and keeps it about the same size between 650 m and 6 m.
type Channels = [f64; 7];
const YAW: usize = 3;
const FOV: usize = 6;

#[derive(Clone, Debug, Default)]
pub(crate) struct Blend {
    gap: Channels,
    /// How fast the gap was changing at the start, per second.
    drift: Channels,
    start_distance: f64,
    elapsed: f64,
    seconds: f64,
}

impl Blend {
    pub fn is_running(&self) -> bool {
        self.elapsed < self.seconds
    }

    /// With `keep_pace`, a blend that is under way hands on its speed.
    pub fn start(&mut self, from: Pose, to: Pose, seconds: f64, keep_pace: bool) {
        let old = channels(from);
        let new = channels(to);
        let mut gap: Channels = std::array::from_fn(|index| old[index] - new[index]);
        gap[YAW] = wrap_degrees(gap[YAW]);
        let drift = if keep_pace && self.is_running() { self.pace() } else { Channels::default() };
        *self = Self { gap, drift, start_distance: from.distance, elapsed: 0.0, seconds };
    }

    /// Only the field of view goes on blending.
    pub fn arrive(&mut self) {
        self.gap[..FOV].fill(0.0);
        self.drift[..FOV].fill(0.0);
    }

    pub fn apply(&mut self, to: Pose, dt: f64) -> Pose {
        self.elapsed = (self.elapsed + dt).min(self.seconds);
        if !self.is_running() {
            return to;
        }
        // A cubic Hermite curve from the gap and its drift to rest at zero.
        let t = self.elapsed / self.seconds;
        let of_gap = (1.0 - t).powi(2) * (1.0 + 2.0 * t);
        let of_drift = (1.0 - t).powi(2) * self.elapsed;
        let own = channels(to);
        let [x, y, z, yaw, pitch, distance, fov] =
            std::array::from_fn(|index| own[index] + self.gap[index] * of_gap + self.drift[index] * of_drift);
        let pose = Pose {
            lens: DVec3::new(x, y, z),
            yaw: wrap_degrees(yaw),
            pitch: pitch.clamp(-STEEPEST_DEGREES, STEEPEST_DEGREES),
            // A zoom in mid-blend would otherwise multiply the gap.
            distance: distance.exp_m1().clamp(0.0, self.start_distance.max(to.distance)),
            fov: 2.0 * fov.clamp(-10.0, 3.0).exp().atan().to_degrees(),
        };
        Pose { lens: pose.lens - pose.forward() * pose.distance, ..pose }
    }

    /// How fast the gap is changing now: the derivative of the curve in [`Self::apply`].
    fn pace(&self) -> Channels {
        let t = self.elapsed / self.seconds;
        let of_gap = 6.0 * t * (t - 1.0) / self.seconds.max(0.1);
        let of_drift = (1.0 - t) * (1.0 - 3.0 * t);
        std::array::from_fn(|index| self.gap[index] * of_gap + self.drift[index] * of_drift)
    }
}

fn channels(pose: Pose) -> Channels {
    let DVec3 { x, y, z } = pose.lens + pose.forward() * pose.distance;
    [x, y, z, pose.yaw, pose.pitch, pose.distance.ln_1p(), (pose.fov / 2.0).to_radians().tan().ln()]
}
