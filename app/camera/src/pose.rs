//! A camera's place, aim and field of view, and what the stages say about them.

use glam::DVec3;

use crate::aim::{Aimed, STEEPEST_DEGREES, forward};
use crate::arm::{Boom, Extension, Sight};
use crate::composer::Composition;
use crate::ease::{ramp, wrap_degrees};
use crate::guard::Guarded;
use crate::tuning::Tuning;
use crate::view::{Clearance, Cues};
use crate::zoom::Zoomed;

/// A pose blends as these numbers: the point swung round, the yaw, the pitch, and the logarithms of the distance and of
/// the view's height at 1 m. So a blend goes round the body rather than through it, and keeps it about the same size
/// between 650 m and 6 m.
pub(crate) const CHANNELS: usize = 7;
pub(crate) const YAW_CHANNEL: usize = 3;
pub(crate) const FOV_CHANNEL: usize = 6;

/// The farthest that a close camera leaves the boom for the eye, in metres.
const MOST_RISE: f64 = 0.2;

/// How much of the way to the eye a camera has gone, this far along the boom. The rig's pivot is below the eye, so from
/// very near the pivot the head would be above the picture.
fn closeness(length: f64) -> f64 {
    1.0 - ramp(length, 0.5, 1.2)
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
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

    pub fn channels(&self) -> [f64; CHANNELS] {
        let DVec3 { x, y, z } = self.lens + self.forward() * self.distance;
        [x, y, z, self.yaw, self.pitch, self.distance.ln_1p(), (self.fov / 2.0).to_radians().tan().ln()]
    }

    pub fn from_channels([x, y, z, yaw, pitch, distance, fov]: [f64; CHANNELS], longest_distance: f64) -> Self {
        let pose = Self {
            lens: DVec3::new(x, y, z),
            yaw: wrap_degrees(yaw),
            pitch: pitch.clamp(-STEEPEST_DEGREES, STEEPEST_DEGREES),
            distance: distance.exp_m1().min(longest_distance).max(0.0),
            fov: 2.0 * fov.clamp(-10.0, 3.0).exp().atan().to_degrees(),
        };
        Self { lens: pose.lens - pose.forward() * pose.distance, ..pose }
    }

    /// For a camera that swings round nothing: the same pose, to blend round the point of its view nearest `pivot`.
    pub fn swinging_near(self, pivot: DVec3) -> Self {
        Self { distance: (pivot - self.lens).dot(self.forward()).max(0.0), ..self }
    }

    /// This pose, which is at the end of `boom`, moved in to `length` along it.
    pub fn shortened(self, boom: &Boom, length: f64) -> Self {
        let distance = if length < boom.length { length * (self.distance / boom.length) } else { self.distance };
        Self { lens: boom.at(length), distance, ..self }
    }
}

/// Where the present mode puts the camera in one frame, before the blend, the shake and the guard.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Placement {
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
    /// Whether it looks over a shoulder or down the sights.
    pub has_crosshair: bool,
    /// The rest pass into the [`View`](crate::View)'s fields of the same names.
    pub target: f64,
    pub settled: f64,
    pub pitch_limit: f64,
    pub cues: Cues,
}

impl Placement {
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
            has_crosshair: tuning.has_crosshair,
            target: zoomed.target,
            settled: tuning.settled.unwrap_or(distance),
            pitch_limit: aimed.pitch_limit.max(pitch),
            cues: zoomed.cues,
        }
    }

    /// This placement, where the guard has left it.
    pub fn as_guarded(self, guarded: &Guarded) -> Self {
        let clearance = if guarded.clearance == Clearance::Disabled { Clearance::Disabled } else { self.clearance };
        Self { pose: guarded.pose, clearance, ..self }
    }
}
