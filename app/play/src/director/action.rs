//! Lock-on, impulses, and the sample shots that one key steps through.

use boomcam_camera::declare::settings;
use boomcam_camera::{Impulse, Input, Shot, ShotId, Target, View, World};
use glam::DVec3;

use super::Director;

/// The sample rail runs this many metres to either side of where the camera was.
const RAIL_REACH: f64 = 40.0;
/// A sample shot that is mounted stands at least this many metres from the body, unless a wall is nearer.
const LEAST_MOUNT_DISTANCE: f64 = 4.0;

settings! {
    ImpulseSettings {
        /// How far the key's impulse throws the camera. Raising it makes the shake stronger.
        metres: f64 = 0.2, 0.0..=10.0 "m";
        /// How far it turns the view. Raising it makes the shake stronger.
        degrees: f64 = 2.5, 0.0..=45.0 "°";
        /// How long it lasts. Raising it makes the shake die away more slowly.
        seconds: f64 = 0.9, 0.0..=30.0 "s";
    }
}

/// What the camera is locked on to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lock {
    Ball(Target),
    /// An index into the level's targets.
    Marked(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sample {
    CloseUp,
    Tracking,
    Rail,
}

impl Director {
    /// Where the target is, given where the level's are.
    pub fn target(&self, marked: &[Target]) -> Option<Target> {
        match self.lock? {
            Lock::Ball(target) => Some(target),
            Lock::Marked(index) => marked.get(index).copied(),
        }
    }

    /// Locks on to the next of the level's targets, and returns its index. Once each one in sight has had its turn it
    /// lets go, so that one button of a gamepad is enough.
    pub fn lock_next(&mut self, marked: &[Target], input: &Input, world: &impl World) -> Option<usize> {
        let current = if let Some(Lock::Marked(index)) = self.lock { Some(index) } else { None };
        // The choice goes by the view as the commands since the last frame have left it.
        let mut camera = self.camera.clone();
        let next = camera.update(input, world, 0.0).ok().and_then(|_| camera.next_target(marked, current, world));
        match current {
            Some(current) => self.passed_targets.push(current),
            None => self.passed_targets.clear(),
        }
        let next = next.filter(|next| !self.passed_targets.contains(next));
        self.lock = next.map(Lock::Marked);
        next
    }

    pub fn recentre(&mut self) {
        self.lock = None;
        self.revise().recentre();
    }

    pub fn add_impulse(&mut self, impulse: Impulse) {
        drop(self.revise().add_impulse(impulse));
    }

    /// Counts the impulses that the key has given.
    pub fn count_impulse(&mut self) -> i64 {
        self.impulses_given += 1;
        self.impulses_given
    }

    /// Steps from the mode's own view through the sample shots and back. Returns what to call the new one.
    pub fn next_sample_shot(&mut self, view: &View, world: &impl World) -> &'static str {
        let last = self.drop_sample_shot();
        let pivot = DVec3::from(view.pivot);
        let back = (DVec3::from(view.direction_of(view.yaw + 180.0)) + DVec3::Y * 0.35).normalize();
        let wanted = view.from_eye.max(LEAST_MOUNT_DISTANCE);
        let lens = pivot + back * world.sweep(view.pivot, back.into(), wanted, 0.2).unwrap_or(wanted);
        let (sample, shot, name) = match last {
            None => (Sample::CloseUp, Ok(close_up()), "Shot: a close orbit"),
            Some(Sample::CloseUp) => (Sample::Tracking, Ok(Shot::tracking(lens.into())), "Shot: tracking"),
            Some(Sample::Tracking) => {
                let along = DVec3::from(view.direction_of(view.yaw - 90.0)) * RAIL_REACH;
                (Sample::Rail, Shot::rail(&[(lens - along).into(), (lens + along).into()]), "Shot: a rail")
            }
            Some(Sample::Rail) => return "No shot",
        };
        let id: Option<ShotId> = shot.and_then(|shot| self.revise().push_shot(shot)).ok();
        self.sample_shot = id.map(|id| (sample, id));
        name
    }

    pub(super) fn drop_sample_shot(&mut self) -> Option<Sample> {
        let (sample, id) = self.sample_shot.take()?;
        self.revise().pop_shot(id);
        Some(sample)
    }
}

fn close_up() -> Shot {
    let mut shot = Shot::orbit();
    shot.distance = Some(3.0);
    shot.fov = Some(38.0);
    shot.height = Some(1.3);
    shot.shoulder = Some(0.5);
    shot
}
