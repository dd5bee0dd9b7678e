//! What a side file or the `zone` command says of one zone.

use boomcam_scene::{Bounds, Zone, ZoneKeys};
use glam::DAffine3;

#[derive(Clone, Debug, PartialEq)]
pub struct ZoneEntry {
    pub name: String,
    /// A box along the world's axes, which takes the place of any zone of the same name. With `None`, the keys go to
    /// the zones of that name that the level itself marks.
    pub bounds: Option<Bounds>,
    pub keys: ZoneKeys,
}

impl ZoneEntry {
    /// An entry that says nothing. It leaves the level's own zone of that name as it is marked, and otherwise no zone.
    pub fn blank(name: &str) -> Self {
        Self { name: name.into(), bounds: None, keys: ZoneKeys::default() }
    }

    pub fn is_blank(&self) -> bool {
        self.bounds.is_none() && self.keys == ZoneKeys::default()
    }

    /// Puts it in the place of the entry of the same name, or else last.
    pub fn put_into(self, entries: &mut Vec<Self>) {
        match entries.iter_mut().find(|old| old.name == self.name) {
            Some(old) => *old = self,
            None => entries.push(self),
        }
    }

    /// The zones that result from a level's own, `marked`, and from entries with different names.
    pub fn resolve(marked: &[Zone], entries: &[Self]) -> Vec<Zone> {
        let mut zones = marked.to_vec();
        for entry in entries {
            if let Some(bounds) = entry.bounds {
                zones.retain(|zone| zone.name != entry.name);
                zones.push(Zone::filling(&entry.name, bounds, DAffine3::IDENTITY, entry.keys));
            }
            for zone in zones.iter_mut().filter(|zone| zone.name == entry.name) {
                zone.keys = entry.keys.over(zone.keys);
            }
        }
        zones
    }
}
