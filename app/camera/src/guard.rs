//! The guard: the last stage to move the camera, which keeps the promise whatever came before it.
//!
//! The promise has two halves. The ball that holds the near plane's corners touches no surface. And the camera can see
//! the pivot or, if it peeks, a point near the pivot.
//!
//! The arm keeps the promise for the mode's own shot, but a blend and a shake move the camera afterwards. So the guard:
//!
//! 1. Stands aside while walls do not count, and while a blend is bringing the camera back in through them.
//! 2. Holds the camera at its last good place while the pivot is embedded in a surface.
//! 3. Otherwise runs an arm of its own from the pivot to the blended place. That arm cuts in only where the promise
//!    would break, and eases back out.
//! 4. Adds as much of the shake as keeps the promise, since less shake is gentler than a cut toward the pivot.

use glam::DVec3;

use crate::arm::{Arm, ArmTuning, Boom, BoomQuery, LONGEST_REENTRY_SECONDS, NearPlane, Sight};
use crate::pose::{Pose, Shot};
use crate::settings::Settings;
use crate::view::Clearance;
use crate::world::World;

/// A shake that would break the promise is halved this often before it is dropped.
const SHAKE_HALVINGS: i32 = 4;

/// Where the earlier stages would put the camera.
pub(crate) struct Proposal {
    pub shot: Shot,
    /// The shot's pose, after the blend.
    pub pose: Pose,
    pub aspect: f64,
    pub is_blending: bool,
    /// The camera has let go of the body, and stays where it is.
    pub is_frozen: bool,
}

/// Where the camera is.
pub(crate) struct Guarded {
    /// Without the shake.
    pub pose: Pose,
    /// With the shake.
    pub lens: DVec3,
    pub near: f64,
    pub clearance: Clearance,
}

#[derive(Clone, Copy, Debug)]
struct GoodPlace {
    pose: Pose,
    near: NearPlane,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Guard {
    arm: Arm,
    last_good: Option<GoodPlace>,
    /// Seconds since walls last did not count, while a blend is still bringing the camera in through them.
    seconds_reentering: Option<f64>,
}

impl Guard {
    pub fn enforce(
        &mut self,
        proposal: &Proposal,
        shake: DVec3,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> Guarded {
        let &Proposal { shot, pose, .. } = proposal;
        if self.is_reentering(proposal, dt) || shot.clearance == Clearance::Disabled {
            self.arm.reset();
            self.last_good = None;
            return Guarded { pose, lens: pose.lens + shake, near: settings.near, clearance: Clearance::Disabled };
        }

        let configured = NearPlane::new(settings.near, pose.fov, proposal.aspect).with_sight(shot.sight, pose.yaw);
        let fitted = configured.fit(shot.pivot, world);
        let Some(near) = fitted.filter(|near| !proposal.is_frozen || near.is_clear_at(pose.lens, world)) else {
            return self.hold_last_good(proposal, configured, world);
        };

        let boom = Boom::along(shot.pivot, pose.lens - shot.pivot);
        let length = self.arm.update(&BoomQuery::bare(boom, configured), &ArmTuning::new(settings), world, dt).length;
        let pose = if length < boom.length { pose.shortened(&boom, length) } else { pose };
        self.last_good = Some(GoodPlace { pose, near });

        let allowed_shake = shake_within(pose.lens, shake, shot.pivot, near, world);
        let is_whole = length >= boom.length && allowed_shake == shake && shot.clearance == Clearance::Clear;
        let clearance = if is_whole { Clearance::Clear } else { Clearance::Retracted };
        Guarded { pose, lens: pose.lens + allowed_shake, near: near.distance, clearance }
    }

    fn is_reentering(&mut self, proposal: &Proposal, dt: f64) -> bool {
        self.seconds_reentering = if proposal.shot.walls_count {
            let seconds = self.seconds_reentering.map(|seconds| seconds + dt);
            seconds.filter(|&seconds| proposal.is_blending && seconds < LONGEST_REENTRY_SECONDS)
        } else {
            Some(0.0)
        };
        self.seconds_reentering.is_some()
    }

    /// The camera still turns, but stays where it last kept the promise. With no such place it stands at the pivot.
    fn hold_last_good(&self, proposal: &Proposal, configured: NearPlane, world: &impl World) -> Guarded {
        let at_pivot = Pose { lens: proposal.shot.pivot, distance: 0.0, ..proposal.pose };
        let held = self.last_good.unwrap_or(GoodPlace { pose: at_pivot, near: configured });
        let is_clear = held.near.is_clear_at(held.pose.lens, world);
        Guarded {
            pose: Pose { lens: held.pose.lens, distance: held.pose.distance, ..proposal.pose },
            lens: held.pose.lens,
            near: held.near.distance,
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
