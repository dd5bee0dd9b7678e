//! Finds where a camera with a given aim must stand to show some balls.
//!
//! Take one axis of the screen. A ball of radius `r` lies `u` along it and `z` along the view, both from the pivot. The
//! camera stands `d` behind the pivot and `c` along that axis, and may use the view out to the angle whose tangent is
//! `t`. The ball is inside if `|u - c| + r √(1 + t²) ≤ t (z + d)`. Over all the balls that gives
//!
//! ```text
//! A - t d ≤ c ≤ B + t d,   A = max(u + r √(1 + t²) - t z),   B = min(u - r √(1 + t²) + t z)
//! ```
//!
//! So the least distance that leaves any `c` is `(A - B) / 2t`.

use glam::{DVec2, DVec3};

use crate::aim::{forward, right};

/// Its centre is relative to the pivot.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub centre: DVec3,
    pub radius: f64,
}

/// Each pair is along the view's right, and then along its up.
pub(super) struct Fit {
    tangents: DVec2,
    /// `A` and `B`.
    lowest: DVec2,
    highest: DVec2,
}

impl Fit {
    /// `aim` is a yaw and a pitch.
    pub fn new(subjects: &[Subject], aim: DVec2, tangents: DVec2) -> Self {
        let mut fit = Self { tangents, lowest: DVec2::NEG_INFINITY, highest: DVec2::INFINITY };
        for subject in subjects {
            let in_view = in_view(subject.centre, aim);
            let reach = subject.radius * tangents.map(|tangent| tangent.hypot(1.0)) - tangents * in_view.z;
            fit.lowest = fit.lowest.max(in_view.truncate() + reach);
            fit.highest = fit.highest.min(in_view.truncate() - reach);
        }
        fit
    }

    pub fn least_distance(&self) -> f64 {
        ((self.lowest - self.highest) / (2.0 * self.tangents)).max_element()
    }

    /// The offset nearest `wanted` that shows every ball from `distance`. If none does, both sides lose as much.
    pub fn nearest_offset(&self, wanted: DVec2, distance: f64) -> DVec2 {
        let middle = self.lowest.midpoint(self.highest);
        let lowest = (self.lowest - self.tangents * distance).min(middle);
        let highest = (self.highest + self.tangents * distance).max(middle);
        wanted.max(lowest).min(highest)
    }
}

/// How far `offset` goes along the view's right, its up and its forward.
pub(super) fn in_view(offset: DVec3, aim: DVec2) -> DVec3 {
    let ahead = forward(aim.x, aim.y);
    let sideways = right(aim.x);
    DVec3::new(offset.dot(sideways), offset.dot(sideways.cross(ahead)), offset.dot(ahead))
}
