//! What an action game asks of the camera between updates: shots, zones, targets, impulses and warps.

use glam::DQuat;

use super::Camera;
use crate::error::{Error, check_finite};
use crate::lock::{self, Target};
use crate::mode::Mode;
use crate::shake::Impulse;
use crate::shots::{Shot, ShotId, Zone};
use crate::space::check_rotation;
use crate::world::World;

impl Camera {
    /// Adds a shot, which blends in if it outranks the others. Photo mode, free flight and a headset show no shots.
    /// Fails if a number is out of range, or if eight are pushed already.
    pub fn push_shot(&mut self, shot: Shot) -> Result<ShotId, Error> {
        self.shots.push(shot)
    }

    /// Changes a shot. Its new numbers hold from the next update, with no blend, so a game can animate one.
    pub fn edit_shot(&mut self, id: ShotId, shot: Shot) -> Result<(), Error> {
        self.shots.edit(id, shot)
    }

    /// Removes a shot, which blends out. Returns it, or `None` if it has been popped already.
    pub fn pop_shot(&mut self, id: ShotId) -> Option<Shot> {
        self.shots.pop(id)
    }

    /// Replaces the zones. [`View::zone`](crate::View::zone) is an index into these. To move a zone, call it again with
    /// the zone at the same index and its shot unchanged. It allocates only for a longer list than before.
    pub fn set_zones(&mut self, zones: &[Zone]) -> Result<(), Error> {
        self.shots.set_zones(zones)
    }

    /// Picks what to lock on to, as an index into `targets`, from those that are in front of the camera, not
    /// hidden, and within `lock_on.range`. With no `current` target it is the one nearest the middle of the last view.
    /// Otherwise it is the next one to the right, or else the leftmost. `None` if there is no other.
    pub fn next_target(&self, targets: &[Target], current: Option<usize>, world: &impl World) -> Option<usize> {
        lock::next_target(self.last_view.as_ref()?, targets, current, self.settings.lock_on.range, world)
    }

    /// Swings the camera round behind the body, over `shots.recentre_seconds`. A look stops it.
    pub fn recentre(&mut self) {
        if let Some(view) = self.last_view.filter(|_| self.mode() != Mode::Free) {
            self.aiming.recentre(self.space.local_yaw(view.facing));
        }
    }

    /// Adds a shake to those that are running. Beyond sixteen at once, the weakest is dropped.
    pub fn add_impulse(&mut self, impulse: Impulse) -> Result<(), Error> {
        impulse.check()?;
        self.shake.add(impulse, &self.space);
        Ok(())
    }

    /// Says that the feet have been moved from `from` to `to` and turned by the quaternion `rotation`, as by a portal or
    /// a shift of the world's origin. The camera goes with them and, unlike after a [`snap`](Self::snap), keeps its lag
    /// and its blends. Zones and fixed shots stay where they are.
    pub fn warp(&mut self, from: [f64; 3], to: [f64; 3], rotation: [f64; 4]) -> Result<(), Error> {
        check_finite("from", &from)?;
        check_finite("to", &to)?;
        check_rotation(rotation)?;
        self.space.warp(from.into(), to.into(), DQuat::from_array(rotation).normalize());
        Ok(())
    }
}
