//! A camera's place, aim and field, and what a mode says about them.

use glam::DVec3;

use crate::aim::forward;
use crate::view::{Clearance, Cues};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub lens: DVec3,
    pub yaw: f64,
    pub pitch: f64,
    /// From the lens, along the view, to the point that it swings round.
    pub distance: f64,
    pub fov: f64,
}

impl Pose {
    pub fn forward(&self) -> DVec3 {
        forward(self.yaw, self.pitch)
    }
}

/// What a mode wants for one frame, before the blend, the shake and the guard.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shot {
    pub pose: Pose,
    /// What the lens must be able to see.
    pub pivot: DVec3,
    pub clearance: Clearance,
    /// False while the mode ignores walls outright, rather than being on its way back to them.
    pub walls_count: bool,
    /// Whether it is enough for the lens to see part of the body near the pivot.
    pub peeks: bool,
    pub target: f64,
    pub settled: f64,
    pub pitch_limit: f64,
    pub cues: Cues,
}
