//! The zones that the camera has: the level's, and those that commands have added.

use std::sync::Arc;

use boomcam_camera::Shot;
use boomcam_scene::{Zone, ZoneKeys};

use super::Director;
use crate::suggest::did_you_mean;
use crate::{Level, ZoneEntry};

#[derive(Default)]
pub(super) struct Zones {
    added: Vec<ZoneEntry>,
    skips_side_file: bool,
    /// The level whose zones are in use.
    level: Option<Arc<Level>>,
    /// In the camera's order.
    all: Arc<[Zone]>,
    boxes: Vec<boomcam_camera::Zone>,
}

impl Director {
    /// It takes the place of any earlier command or entry of the side file with the same name. Returns a complaint if it
    /// has keys and no zone to give them to.
    pub fn add_zone(&mut self, entry: ZoneEntry) -> Option<String> {
        let marked = self.zones.level.iter().flat_map(|level| &level.scene.zones).map(|zone| zone.name.as_str());
        if entry.bounds.is_none() && !entry.is_blank() && marked.clone().all(|name| name != entry.name) {
            let name = &entry.name;
            return Some(format!(
                "the level marks no zone \"{name}\", so it needs corners{}",
                did_you_mean(name, marked)
            ));
        }
        entry.put_into(&mut self.zones.added);
        self.send_zones();
        None
    }

    pub fn added_zones(&self) -> &[ZoneEntry] {
        &self.zones.added
    }

    pub fn zones(&self) -> &Arc<[Zone]> {
        &self.zones.all
    }

    /// The same, as the camera has them.
    pub fn zone_boxes(&self) -> &[boomcam_camera::Zone] {
        &self.zones.boxes
    }

    pub(super) fn remove_added_zones(&mut self) {
        if !std::mem::take(&mut self.zones.added).is_empty() {
            self.send_zones();
        }
        self.use_side_zones(true);
    }

    pub fn uses_side_zones(&self) -> bool {
        !self.zones.skips_side_file
    }

    pub fn use_side_zones(&mut self, on: bool) {
        if on != self.uses_side_zones() {
            self.zones.skips_side_file = !on;
            self.send_zones();
        }
    }

    /// Uses this level's zones, or with `None` no level's. It costs nothing if that is no change.
    pub fn use_zones_of(&mut self, level: Option<&Arc<Level>>) {
        let level = level.filter(|level| !level.scene.zones.is_empty() || !level.side.zones.is_empty());
        if level.map(Arc::as_ptr) != self.zones.level.as_ref().map(Arc::as_ptr) {
            self.zones.level = level.cloned();
            self.send_zones();
        }
    }

    pub fn zone_name(&self, index: Option<usize>) -> Option<Arc<str>> {
        self.zones.all.get(index?).map(|zone| zone.name.as_str().into())
    }

    fn send_zones(&mut self) {
        let level = self.zones.level.as_deref();
        let side_file = level.filter(|_| self.uses_side_zones()).map(|level| &level.side);
        let mut entries = side_file.map(|file| file.zones.clone()).unwrap_or_default();
        for entry in &self.zones.added {
            entry.clone().put_into(&mut entries);
        }
        let all = ZoneEntry::resolve(level.map_or(&[], |level| &level.scene.zones), &entries);
        let for_camera = |zone: &Zone| {
            let half_edges = zone.world_from_box.matrix3.to_cols_array_2d();
            boomcam_camera::Zone::oriented(zone.world_from_box.translation.into(), half_edges, shot_of(&zone.keys))
        };
        let boxes: Vec<boomcam_camera::Zone> = all.iter().map(for_camera).collect();
        self.revise().set_zones(&boxes).expect("a zone's keys and corners are held to the camera's ranges");
        self.zones.all = all.into();
        self.zones.boxes = boxes;
    }
}

fn shot_of(keys: &ZoneKeys) -> Shot {
    let mut shot = match keys.camera {
        Some([x, y, z, ..]) if keys.track == Some(true) => Shot::tracking([x, y, z]),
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
