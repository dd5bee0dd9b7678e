//! Keeps what is under the crosshair there while the camera moves sideways, as it does in a swap of shoulders.
//!
//! The view is turned by the parallax of that point. The turn is kept apart from the aim, since movement is relative to
//! the aim and a swap must not change where the body walks. It is paid back a little with each look, where nobody sees
//! it, unless the aim takes it over.

use glam::{DVec2, DVec3};

use crate::aim::{Aimed, angles_through, forward, right};
use crate::ease::{ease, wrap_degrees};
use crate::input::Input;
use crate::tuning::Tuning;

/// A point that is nearer than this many metres is taken to be this far, or the turn would be violent.
const NEAREST_DEPTH: f64 = 2.5;
/// The share of a look that may go toward paying back the turn.
const REPAID_SHARE: f64 = 0.1;
/// How fast the turn is undone once there is no crosshair, in 1/s.
const UNDOING_RATE: f64 = 6.0;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Convergence {
    /// What is added to the view's yaw and pitch.
    pub angles: DVec2,
    /// How long a swap has yet to run.
    pub seconds_of_swap: f64,
    /// How far beyond the pivot the point under the crosshair was in the last frame.
    pub seen_depth: f64,
    /// The same for the point that is being held. Something nearer may pass in front of that as the camera moves.
    held_depth: Option<f64>,
    /// The camera's offset to the right and up in the last frame. `None` on a fresh start.
    offset: Option<DVec2>,
}

impl Convergence {
    pub fn repay(&mut self, aimed: &Aimed, tuning: &Tuning, dt: f64) {
        self.angles = if tuning.has_crosshair {
            self.angles.move_towards(DVec2::ZERO, REPAID_SHARE * (aimed.look + aimed.steady_turn).length())
        } else {
            self.angles.map(|angle| ease(angle, 0.0, UNDOING_RATE, dt))
        };
    }

    /// Returns the turn that this frame's `offset` adds to `view`. Both of those are a yaw and a pitch.
    pub fn update(&mut self, view: DVec2, offset: DVec2, input: &Input, tuning: &Tuning, dt: f64) -> DVec2 {
        let holds = tuning.holds_aim_point && (self.seconds_of_swap > 0.0 || tuning.is_sighting);
        self.seconds_of_swap = (self.seconds_of_swap - dt).max(0.0);
        let is_same_point = !input.has_look() && input.velocity == [0.0; 3];
        let held_depth = self.held_depth.take().filter(|_| is_same_point);
        let Some(last) = self.offset.replace(offset).filter(|&last| holds && last != offset) else {
            return DVec2::ZERO;
        };
        let ahead = forward(view.x, view.y);
        let depth = held_depth.unwrap_or(self.seen_depth).max(NEAREST_DEPTH);
        let point: DVec3 = right(view.x) * last.x + right(view.x).cross(ahead) * last.y + ahead * depth;
        let Some(turned) = angles_through(point, offset) else {
            return DVec2::ZERO;
        };
        self.held_depth = Some(point.dot(forward(turned.x, turned.y)));
        let turn = DVec2::new(wrap_degrees(turned.x - view.x), turned.y - view.y);
        self.angles += turn;
        turn
    }
}
