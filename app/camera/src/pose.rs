//! A camera's place, aim and field of view, and what the stages say about them.

use glam::DVec3;

use crate::aim::{Aimed, forward};
use crate::arm::{Boom, Extension};
use crate::composer::Composition;
use crate::tuning::Tuning;
use crate::view::{Clearance, Cues};
use crate::zoom::Zoomed;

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

    /// This pose, which is at the end of `boom`, moved in to `length` along it.
    pub fn shortened(self, boom: &Boom, length: f64) -> Self {
        let distance = if length < boom.length { length * (self.distance / boom.length) } else { self.distance };
        Self { lens: boom.at(length), distance, ..self }
    }
}

/// Where the present mode puts the camera in one frame, before the blend, the shake and the guard.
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
    /// The rest pass into the [`View`](crate::View)'s fields of the same names.
    pub target: f64,
    pub settled: f64,
    pub pitch_limit: f64,
    pub cues: Cues,
}

impl Shot {
    /// Gathers what the stages have decided.
    pub fn new(
        zoomed: &Zoomed,
        tuning: &Tuning,
        aimed: &Aimed,
        composed: &Composition,
        extension: Extension,
        fov: f64,
    ) -> Self {
        let &Composition { boom, yaw, pitch, distance, is_shoulder_cut } = composed;
        let whole = Pose { lens: boom.at(boom.length), yaw, pitch, distance, fov };
        Self {
            pose: whole.shortened(&boom, extension.length),
            pivot: boom.pivot,
            clearance: match extension.clearance {
                Clearance::Clear if is_shoulder_cut => Clearance::Retracted,
                clearance => clearance,
            },
            walls_count: tuning.arm.rule.heeds_walls(),
            peeks: tuning.arm.rule.peeks(),
            target: zoomed.target,
            settled: zoomed.settled.unwrap_or(distance),
            pitch_limit: aimed.pitch_limit.max(pitch),
            cues: zoomed.cues,
        }
    }
}
