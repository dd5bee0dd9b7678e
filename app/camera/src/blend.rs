//! The blend between modes. It keeps the gap between the old view and the new mode's, and closes it, so the new mode
//! answers input from its first frame and a blend can start in the middle of another.

use crate::ease::wrap_degrees;
use crate::pose::{CHANNELS, FOV_CHANNEL, Pose, YAW_CHANNEL};
use crate::tween::Tween;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Blend {
    /// One for each of a pose's channels.
    gaps: [Tween; CHANNELS],
    start_distance: f64,
}

impl Blend {
    pub fn is_running(&self) -> bool {
        self.gaps[FOV_CHANNEL].is_running()
    }

    /// With `keep_pace`, a blend that is under way hands on its speed.
    pub fn start(&mut self, from: Pose, to: Pose, seconds: f64, keep_pace: bool) {
        let old = from.channels();
        let new = to.channels();
        for (channel, tween) in self.gaps.iter_mut().enumerate() {
            let gap = old[channel] - new[channel];
            let gap = if channel == YAW_CHANNEL { wrap_degrees(gap) } else { gap };
            *tween = Tween::new(gap, if keep_pace { tween.speed() } else { 0.0 }, seconds);
        }
        self.start_distance = from.distance;
    }

    /// Only the field of view goes on blending.
    pub fn arrive(&mut self) {
        self.gaps[..FOV_CHANNEL].fill(Tween::default());
    }

    pub fn apply(&mut self, to: Pose, dt: f64) -> Pose {
        for tween in &mut self.gaps {
            tween.advance(dt);
        }
        if !self.is_running() {
            return to;
        }
        let own = to.channels();
        let blended = std::array::from_fn(|channel| own[channel] + self.gaps[channel].gap());
        // A zoom in mid-blend would otherwise multiply the gap.
        Pose::from_channels(blended, self.start_distance.max(to.distance))
    }
}
