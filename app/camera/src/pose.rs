//! A camera's place, aim and field of view, and what the stages say about them.

use glam::DVec3;

use crate::aim::{Aimed, forward};
use crate::arm::{Boom, Extension, Sight};
use crate::composer::Composition;
use crate::ease::ramp;
use crate::tuning::Tuning;
use crate::view::{Clearance, Cues};
use crate::zoom::Zoomed;

/// The farthest that a close camera leaves the boom for the eye, in metres.
const MOST_RISE: f64 = 0.2;

/// How much of the way to the eye a camera has gone, this far along the boom. The rig's pivot is below the eye, so from
/// very near the pivot the head would be above the picture.
fn closeness(length: f64) -> f64 {
    1.0 - ramp(length, 0.5, 1.2)
}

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
    pub sight: Sight,
    /// Whether the lens is straight behind the eye, so that its distance is known without rounding.
    pub is_on_aim_line: bool,
    /// The body's opacity when it is seen from close below.
    pub opacity_looking_up: f64,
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
        let &Composition { boom, yaw, pitch, distance, is_shoulder_cut, .. } = composed;
        let whole = Pose { lens: boom.at(boom.length), yaw, pitch, distance, fov };
        let mut pose = whole.shortened(&boom, extension.length);
        pose.lens +=
            composed.to_eye.clamp_length_max(MOST_RISE) * (closeness(extension.length) - closeness(boom.length));
        Self {
            pose,
            pivot: boom.pivot,
            clearance: match extension.clearance {
                Clearance::Clear if is_shoulder_cut => Clearance::Retracted,
                clearance => clearance,
            },
            walls_count: tuning.arm.rule.heeds_walls(),
            sight: tuning.sight,
            is_on_aim_line: tuning.pivot_height.is_none() && composed.is_centred,
            opacity_looking_up: tuning.opacity_looking_up,
            target: zoomed.target,
            settled: zoomed.settled.unwrap_or(distance),
            pitch_limit: aimed.pitch_limit.max(pitch),
            cues: zoomed.cues,
        }
    }
}
