//! What the viewer remembers of each level, in one TOML file. One that cannot be read whole is never written.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::Path;

use boomcam_scene::Place;
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::MapSource;
use crate::script::Waypoint;
use crate::stored::{FileError, read_versioned, write_atomically};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    pub name: String,
    pub lens: [f64; 3],
    pub yaw: f64,
    pub pitch: f64,
    /// How long a fly-through takes to get here from the viewpoint before. With `None` a setting says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

impl Viewpoint {
    pub const SECONDS: RangeInclusive<f64> = 0.1..=600.0;

    pub fn waypoint(&self) -> Waypoint {
        Waypoint { lens: self.lens.into(), yaw: self.yaw, pitch: self.pitch }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapNotes {
    pub scale: Option<f64>,
    #[serde(rename = "zUp")]
    pub z_up: Option<bool>,
    /// The feet, then the yaw.
    pub spawn: Option<[f64; 4]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub viewpoints: Vec<Viewpoint>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Book {
    version: u32,
    maps: BTreeMap<String, MapNotes>,
}

impl MapNotes {
    /// The viewpoints as a fly-through: each with the seconds that it takes to get there.
    pub fn flight(&self, default_seconds: f64) -> Vec<(Waypoint, f64)> {
        let seconds = |viewpoint: &Viewpoint| viewpoint.seconds.filter(|seconds| Viewpoint::SECONDS.contains(seconds));
        let leg = |viewpoint: &Viewpoint| (viewpoint.waypoint(), seconds(viewpoint).unwrap_or(default_seconds));
        self.viewpoints.iter().map(leg).collect()
    }

    /// `map`, put right as noted wherever it does not say otherwise.
    pub fn correct(&self, map: MapSource) -> MapSource {
        let scale = self.scale.filter(|scale| MapSource::SCALES.contains(scale));
        let map = map.or_as(&MapSource { scale, z_up: self.z_up, ..MapSource::new("") });
        let spawn = self.in_units_of(&map).spawn.filter(|numbers| numbers.iter().all(|number| number.abs() < 1e7));
        let spawn = spawn.map(|[x, y, z, yaw_degrees]| Place { feet: DVec3::new(x, y, z), yaw_degrees });
        MapSource { spawn: map.spawn.or(spawn), ..map }
    }

    /// The same places in the level, once it has `map`'s scale and up axis.
    pub fn in_units_of(&self, map: &MapSource) -> Self {
        let old = MapSource { scale: self.scale, z_up: self.z_up, ..MapSource::new("") }.options();
        let new = map.options();
        let moved = |point: [f64; 3]| match (old.scale, old.z_up) == (new.scale, new.z_up) {
            true => point,
            false => (new.world_from_file() * old.world_from_file().inverse()).transform_point3(point.into()).into(),
        };
        Self {
            scale: map.scale,
            z_up: map.z_up,
            // A floor is no longer one once the level is turned.
            spawn: self
                .spawn
                .filter(|_| old.z_up == new.z_up)
                .map(|[x, y, z, yaw]| DVec3::from(moved([x, y, z])).extend(yaw).into()),
            viewpoints: self
                .viewpoints
                .iter()
                .map(|view| Viewpoint { lens: moved(view.lens), ..view.clone() })
                .collect(),
        }
    }

    pub fn load(file: &Path, map: &MapSource) -> Result<Self, FileError> {
        Ok(read_versioned::<Book>(file, VERSION)?.maps.remove(&key(map)).unwrap_or_default())
    }

    /// The file is read again first, so that another window's notes on other levels stay.
    pub fn save(&self, file: &Path, map: &MapSource) -> Result<(), FileError> {
        let mut book = Book { version: VERSION, ..read_versioned::<Book>(file, VERSION)? };
        book.maps.insert(key(map), self.clone());
        book.maps.retain(|_, notes| *notes != Self::default());
        write_atomically(file, &toml::to_string(&book).map_err(|error| FileError::new(file, error))?)
    }
}

/// The same file by any path.
fn key(map: &MapSource) -> String {
    let real = map.builtin_name().is_none().then(|| map.path.canonicalize().ok()).flatten();
    real.as_ref().unwrap_or(&map.path).display().to_string()
}
