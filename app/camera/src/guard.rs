//! The lens guard: the last step of a frame, which keeps the promise whatever came before it.
//!
//! The promise: the ball that holds the near plane's corners touches no surface, and the lens can see the pivot, or
//! if it peeks, a point near that.

use glam::DVec3;

use crate::ease::ease;
use crate::pose::{Pose, Shot};
use crate::settings::Settings;
use crate::view::Clearance;
use crate::walls::{Boom, LONGEST_RETURN_SECONDS, NearPlane, RELEASED};
use crate::world::World;

/// A shake that would break the promise is halved this often before it is dropped.
const SHAKE_HALVINGS: i32 = 4;

/// What the guard is given.
pub(crate) struct Proposal<'a> {
    pub shot: &'a Shot,
    /// The shot's pose, after the blend.
    pub pose: Pose,
    pub shake: DVec3,
    pub aspect: f64,
    pub is_blending: bool,
    /// The camera has let go of its target, and stays where it is.
    pub is_frozen: bool,
}

pub(crate) struct Verdict {
    /// Unshaken.
    pub pose: Pose,
    pub lens: DVec3,
    pub near: f64,
    pub clearance: Clearance,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Guard {
    last_good: Option<(Pose, NearPlane)>,
    /// How far from the pivot the guard is holding the lens, so that it can let go gently.
    held: Option<f64>,
    /// Seconds since walls began to count again, while a blend is still bringing the lens back through them.
    returning: Option<f64>,
}

impl Guard {
    pub fn judge(&mut self, proposal: &Proposal<'_>, world: &impl World, settings: &Settings, dt: f64) -> Verdict {
        let &Proposal { shot, pose, shake, .. } = proposal;
        let configured =
            NearPlane::new(settings.near, pose.fov, proposal.aspect).peeking(shot.peeks.then_some(pose.yaw));
        self.returning = match self.returning.map(|seconds| seconds + dt) {
            _ if !shot.walls_count => Some(0.0),
            seconds => seconds.filter(|&seconds| proposal.is_blending && seconds < LONGEST_RETURN_SECONDS),
        };
        if self.returning.is_some() || shot.clearance == Clearance::Disabled {
            (self.last_good, self.held) = (None, None);
            return Verdict { pose, lens: pose.lens + shake, near: settings.near, clearance: Clearance::Disabled };
        }
        let near = configured.fit(shot.pivot, world);
        let Some(near) = near.filter(|near| !proposal.is_frozen || near.is_clear_at(pose.lens, world)) else {
            return self.hold_last_good(proposal, configured, world);
        };

        let pose = self.pull_in(pose, shot.pivot, near, world, settings, dt);
        self.last_good = Some((pose, near));
        let shaken = shake_within(pose.lens, shake, shot.pivot, near, world);
        let is_cut = self.held.is_some() || shaken != shake;
        let clearance =
            if is_cut || shot.clearance != Clearance::Clear { Clearance::Retracted } else { Clearance::Clear };
        Verdict { pose, lens: pose.lens + shaken, near: near.distance, clearance }
    }

    fn pull_in(
        &mut self,
        pose: Pose,
        pivot: DVec3,
        near: NearPlane,
        world: &impl World,
        settings: &Settings,
        dt: f64,
    ) -> Pose {
        let boom = Boom::between(pivot, pose.lens);
        let released = self.held.map(|held| ease(held, boom.length, settings.zoom.release_rate, dt));
        let wanted = released.filter(|released| boom.length - released >= RELEASED).unwrap_or(boom.length);
        self.held = Some(near.guard(wanted, &boom, world)).filter(|&length| length < boom.length);
        self.held.map_or(pose, |length| Pose {
            lens: boom.at(length),
            distance: pose.distance * length / boom.length,
            ..pose
        })
    }

    fn hold_last_good(&self, proposal: &Proposal<'_>, configured: NearPlane, world: &impl World) -> Verdict {
        let (held, near) =
            self.last_good.unwrap_or((Pose { lens: proposal.shot.pivot, distance: 0.0, ..proposal.pose }, configured));
        let is_clear = near.is_clear_at(held.lens, world);
        Verdict {
            pose: Pose { lens: held.lens, distance: held.distance, ..proposal.pose },
            lens: held.lens,
            near: near.distance,
            clearance: if is_clear { Clearance::AnchorOverlapped } else { Clearance::NoClearance },
        }
    }
}

/// As much of `shake` as keeps the promise. Less shake is gentler than a cut toward the pivot.
fn shake_within(lens: DVec3, shake: DVec3, pivot: DVec3, near: NearPlane, world: &impl World) -> DVec3 {
    if shake == DVec3::ZERO {
        return shake;
    }
    let boom = Boom::between(lens, lens + shake);
    let free = near.peeking(None).guard(boom.length, &boom, world);
    let swept = if free < boom.length { boom.back * free } else { shake };
    let mut halves = (0..SHAKE_HALVINGS).map(|halvings| swept * 0.5_f64.powi(halvings));
    halves.find(|&part| near.keeps_promise(lens + part, pivot, world)).unwrap_or(DVec3::ZERO)
}
