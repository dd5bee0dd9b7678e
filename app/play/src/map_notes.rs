//! What the viewer remembers of each level, in one TOML file. One that cannot be read whole is never written.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::MapSource;
use crate::script::Waypoint;
use crate::stored::{FileError, read, write_atomically};

const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    pub name: String,
    pub lens: [f64; 3],
    pub yaw: f64,
    pub pitch: f64,
}

impl Viewpoint {
    pub fn waypoint(&self) -> Waypoint {
        Waypoint { lens: self.lens.into(), yaw: self.yaw, pitch: self.pitch }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MapNotes {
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
    pub fn load(file: &Path, map: &MapSource) -> Result<Self, FileError> {
        Ok(open(file)?.maps.remove(&key(map)).unwrap_or_default())
    }

    /// The file is read again first, so that another window's notes on other levels stay.
    pub fn save(&self, file: &Path, map: &MapSource) -> Result<(), FileError> {
        let mut book = Book { version: VERSION, ..open(file)? };
        book.maps.insert(key(map), self.clone());
        book.maps.retain(|_, notes| *notes != Self::default());
        write_atomically(file, &toml::to_string(&book).map_err(|error| FileError::new(file, error))?)
    }
}

fn open(file: &Path) -> Result<Book, FileError> {
    let text = read(file)?.unwrap_or_default();
    let located = |error: toml::de::Error| FileError::at(file, &text, error.span(), &error.message());
    let version = text.parse::<toml::Table>().map_err(located)?.get("version").and_then(toml::Value::as_integer);
    if version > Some(VERSION.into()) {
        return Err(FileError::new(file, "it is from a newer boomcam, so it is left as it is"));
    }
    toml::from_str(&text).map_err(located)
}

/// The same file by any path.
fn key(map: &MapSource) -> String {
    let real = map.builtin_name().is_none().then(|| map.path.canonicalize().ok()).flatten();
    real.as_ref().unwrap_or(&map.path).display().to_string()
}
