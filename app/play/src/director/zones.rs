//! The zones that the camera has: the level's, and those that commands have added.

use std::sync::Arc;

use boomcam_camera::Shot;
use boomcam_scene::{Zone, ZoneKeys};

use super::Director;
use crate::Level;
use crate::script::ZoneCommand;

#[derive(Default)]
pub(super) struct Zones {
    added: Vec<ZoneCommand>,
    /// The level whose zones are in use.
    level: Option<Arc<Level>>,
    /// In the camera's order.
    names: Vec<Arc<str>>,
}

impl Director {
    /// It takes the place of any zone of the same name.
    pub fn add_zone(&mut self, zone: ZoneCommand) {
        self.zones.added.retain(|old| old.name != zone.name);
        self.zones.added.push(zone);
        self.send_zones();
    }

    pub fn added_zones(&self) -> &[ZoneCommand] {
        &self.zones.added
    }

    pub(super) fn remove_added_zones(&mut self) {
        if !std::mem::take(&mut self.zones.added).is_empty() {
            self.send_zones();
        }
    }

    /// Uses this level's zones, or with `None` no level's. It costs nothing if that is no change.
    pub fn use_zones_of(&mut self, level: Option<&Arc<Level>>) {
        let level = level.filter(|level| !level.scene.zones.is_empty());
        if level.map(Arc::as_ptr) != self.zones.level.as_ref().map(Arc::as_ptr) {
            self.zones.level = level.cloned();
            self.send_zones();
        }
    }

    pub fn zone_name(&self, index: Option<usize>) -> Option<Arc<str>> {
        self.zones.names.get(index?).cloned()
    }

    fn send_zones(&mut self) {
        let added = &self.zones.added;
        let levels_own = self.zones.level.iter().flat_map(|level| &level.scene.zones);
        let kept = levels_own.filter(|zone| added.iter().all(|new| new.name != zone.name));
        let all: Vec<Zone> = kept.cloned().chain(added.iter().map(ZoneCommand::zone)).collect();
        self.zones.names = all.iter().map(|zone| zone.name.as_str().into()).collect();
        let for_camera = |zone: &Zone| {
            let half_edges = zone.world_from_box.matrix3.to_cols_array_2d();
            boomcam_camera::Zone::oriented(zone.world_from_box.translation.into(), half_edges, shot_of(&zone.keys))
        };
        let all: Vec<boomcam_camera::Zone> = all.iter().map(for_camera).collect();
        self.revise().set_zones(&all).expect("a zone's keys and corners are held to the camera's ranges");
    }
}

fn shot_of(keys: &ZoneKeys) -> Shot {
    let mut shot = match keys.camera {
        Some([x, y, z, ..]) if keys.track => Shot::tracking([x, y, z]),
        Some([x, y, z, yaw, pitch]) => Shot::fixed([x, y, z], yaw, pitch),
        None => Shot::orbit(),
    };
    shot.max_distance = keys.distance;
    shot.fov = keys.fov;
    shot.yaw = keys.yaw;
    shot.pitch = keys.pitch;
    shot.priority = keys.priority.unwrap_or(shot.priority);
    shot.blend_seconds = keys.blend.unwrap_or(shot.blend_seconds);
    shot
}
