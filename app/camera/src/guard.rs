//! The guard: the last stage to move the camera, which keeps the promise whatever came before it.
//!
//! The promise has two halves. The ball that holds the near plane's corners touches no surface. And the camera can see
//! the pivot or, if it peeks, a point near the pivot.
//!
//! The arm keeps the promise for the mode's own placement, but a blend and a shake move the camera afterwards. So the guard:
//!
//! 1. Stands aside while walls do not count, and while a blend is bringing the camera back in through them.
//! 2. Holds the camera at its last good place while the pivot is embedded in a surface.
//! 3. Otherwise runs an arm of its own from the pivot to the blended place. That arm cuts in only where the promise
//!    would break, and eases back out.
//! 4. Once any [mounted shot](crate::shots::mount) has had its share, adds as much of the shake as keeps the promise, since less shake is gentler than a cut toward the pivot.

use glam::DVec3;

use crate::arm::{Arm, ArmTuning, Boom, BoomQuery, LONGEST_REENTRY_SECONDS, NearPlane, Sight};
use crate::pose::{Placement, Pose};
use crate::settings::Settings;
use crate::shake::Jolt;
use crate::view::Clearance;
use crate::world::World;

/// A shake that would break the promise is halved this often before it is dropped.
const SHAKE_HALVINGS: i32 = 4;

/// Where the earlier stages would put the camera.
pub(crate) struct Proposal {
    pub placement: Placement,
    /// The placement's pose, after the blend.
    pub pose: Pose,
    pub aspect: f64,
    pub is_blending: bool,
    /// The camera has let go of the body, and stays where it is.
    pub is_frozen: bool,
}

/// Where the camera is, before the shake.
#[derive(Clone, Copy)]
pub(crate) struct Guarded {
    pub pose: Pose,
    pub near: NearPlane,
    /// What a shake must leave the camera able to see.
    pub in_sight_of: DVec3,
    pub clearance: Clearance,
}

/// Where the camera is, after the shake.
pub(crate) struct Shaken {
    pub lens: DVec3,
    /// What is added to the yaw, the pitch and the roll.
    pub angles: DVec3,
    pub clearance: Clearance,
}

impl Guarded {
    /// The near plane's ball is the same whichever way the camera turns, so only the move can break the promise.
    pub fn shake(&self, jolt: Jolt, world: &impl World) -> Shaken {
        let offset = match self.clearance {
            Clearance::Disabled => jolt.offset,
            Clearance::AnchorOverlapped | Clearance::NoClearance => DVec3::ZERO,
            _ => shake_within(self.pose.lens, jolt.offset, self.in_sight_of, self.near, world),
        };
        let is_lessened = self.clearance == Clearance::Clear && offset != jolt.offset;
        let clearance = if is_lessened { Clearance::Retracted } else { self.clearance };
        Shaken { lens: self.pose.lens + offset, angles: jolt.angles, clearance }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct GoodPlace {
    pose: Pose,
    near: NearPlane,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Guard {
    arm: Arm,
    last_good: Option<GoodPlace>,
    /// Seconds since walls last did not count, while a blend is still bringing the camera in through them.
    seconds_reentering: Option<f64>,
}

impl Guard {
    pub fn enforce(&mut self, proposal: &Proposal, world: &impl World, settings: &Settings, dt: f64) -> Guarded {
        let &Proposal { placement, pose, .. } = proposal;
        let in_sight_of = placement.pivot;
        let configured = NearPlane::new(settings.near, pose.fov, proposal.aspect).with_sight(placement.sight, pose.yaw);
        if self.is_reentering(proposal, dt) || placement.clearance == Clearance::Disabled {
            self.arm.reset();
            self.last_good = None;
            return Guarded { pose, near: configured, in_sight_of, clearance: Clearance::Disabled };
        }

        let fitted = configured.fit(placement.pivot, world);
        let Some(near) = fitted.filter(|near| !proposal.is_frozen || near.is_clear_at(pose.lens, world)) else {
            return self.hold_last_good(proposal, configured, world);
        };

        let boom = Boom::along(placement.pivot, pose.lens - placement.pivot);
        let length = self.arm.update(&BoomQuery::bare(boom, configured), &ArmTuning::new(settings), world, dt).length;
        let pose = if length < boom.length { pose.shortened(&boom, length) } else { pose };
        self.last_good = Some(GoodPlace { pose, near });

        let is_whole = length >= boom.length && placement.clearance == Clearance::Clear;
        let clearance = if is_whole { Clearance::Clear } else { Clearance::Retracted };
        Guarded { pose, near, in_sight_of, clearance }
    }

    fn is_reentering(&mut self, proposal: &Proposal, dt: f64) -> bool {
        self.seconds_reentering = if proposal.placement.walls_count {
            let seconds = self.seconds_reentering.map(|seconds| seconds + dt);
            seconds.filter(|&seconds| proposal.is_blending && seconds < LONGEST_REENTRY_SECONDS)
        } else {
            Some(0.0)
        };
        self.seconds_reentering.is_some()
    }

    /// The camera still turns, but stays where it last kept the promise. With no such place it stands at the pivot.
    fn hold_last_good(&self, proposal: &Proposal, configured: NearPlane, world: &impl World) -> Guarded {
        let at_pivot = Pose { lens: proposal.placement.pivot, distance: 0.0, ..proposal.pose };
        let held = self.last_good.unwrap_or(GoodPlace { pose: at_pivot, near: configured });
        let is_clear = held.near.is_clear_at(held.pose.lens, world);
        Guarded {
            pose: Pose { lens: held.pose.lens, distance: held.pose.distance, ..proposal.pose },
            near: held.near,
            in_sight_of: proposal.placement.pivot,
            clearance: if is_clear { Clearance::AnchorOverlapped } else { Clearance::NoClearance },
        }
    }
}

/// As much of `shake` as keeps the promise.
fn shake_within(lens: DVec3, shake: DVec3, pivot: DVec3, near: NearPlane, world: &impl World) -> DVec3 {
    if shake == DVec3::ZERO {
        return shake;
    }
    let path = Boom::along(lens, shake);
    let free = near.with_sight(Sight::default(), 0.0).longest_safe(path.length, &path, world);
    let swept = if free < path.length { path.back * free } else { shake };
    (0..SHAKE_HALVINGS)
        .map(|halvings| swept * 0.5_f64.powi(halvings))
        .find(|&part| near.keeps_promise(lens + part, pivot, world))
        .unwrap_or(DVec3::ZERO)
}
