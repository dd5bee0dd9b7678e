//! A level's side file, such as `level.glb.boomcam.toml`. It gives zones to a level of any format without editing it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use boomcam_scene::{Bounds, Zone, ZoneKeys};
use glam::{DAffine3, DVec3};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::stored::{FileError, read};
use crate::suggest::did_you_mean;

const VERSION: i64 = 1;
/// No corner may be farther than this from the origin, in metres.
const FARTHEST: f64 = 1e7;

type Entry = BTreeMap<String, Spanned<Value>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct SideFile {
    version: Option<i64>,
    zones: Vec<Spanned<Entry>>,
}

/// A map inside an archive has its side file beside the archive, as in `pak.pk3.arena.bsp.boomcam.toml`.
pub(crate) fn path_beside(level: &Path) -> PathBuf {
    let archive = level.ancestors().skip(1).find(|ancestor| ancestor.is_file());
    let file = match archive.zip(level.file_name()) {
        Some((archive, map)) => archive.with_added_extension(map),
        None => level.into(),
    };
    file.with_added_extension("boomcam.toml")
}

/// Adds the file's zones to the level's own. One with no corners gives its keys to those of the same name.
pub(crate) fn add_zones(path: &Path, zones: &mut Vec<Zone>) -> Result<(), FileError> {
    let Some(text) = read(path)? else { return Ok(()) };
    let located = |error: toml::de::Error| FileError::at(path, &text, error.span(), &error.message());
    let version = text.parse::<toml::Table>().map_err(located)?.get("version").and_then(Value::as_integer);
    if version > Some(VERSION) {
        return Err(FileError::new(path, "it is from a newer boomcam"));
    }
    for entry in toml::from_str::<SideFile>(&text).map_err(located)?.zones {
        add_zone(&entry, zones).map_err(|cause| FileError::at(path, &text, Some(cause.span()), cause.get_ref()))?;
    }
    Ok(())
}

fn add_zone(entry: &Spanned<Entry>, zones: &mut Vec<Zone>) -> Result<(), Spanned<String>> {
    let fault = |cause: String| Spanned::new(entry.span(), cause);
    let fields = entry.get_ref();
    let name = fields.get("name").and_then(|name| name.get_ref().as_str());
    let name = name.ok_or_else(|| fault("a zone needs a name, in quotes".into()))?;
    match (fields.get("min").map(corner).transpose()?, fields.get("max").map(corner).transpose()?) {
        (Some(min), Some(max)) => {
            zones.retain(|zone| zone.name != name);
            zones.push(Zone::filling(name, Bounds::of([min, max]), DAffine3::IDENTITY, ZoneKeys::default()));
        }
        (None, None) if zones.iter().any(|zone| zone.name == name) => {}
        _ => {
            let hint = did_you_mean(name, zones.iter().map(|zone| zone.name.as_str()));
            let cause = format!("zone \"{name}\" needs min and max, or the name of one of the level's zones{hint}");
            return Err(fault(cause));
        }
    }
    for zone in zones.iter_mut().filter(|zone| zone.name == name) {
        for (key, value) in fields.iter().filter(|(key, _)| !["name", "min", "max"].contains(&key.as_str())) {
            let text = value
                .get_ref()
                .as_str()
                .map_or_else(|| value.get_ref().to_string().replace(['[', ']'], ""), String::from);
            zone.keys.set(key, &text).map_err(|cause| Spanned::new(value.span(), cause))?;
        }
    }
    Ok(())
}

fn corner(value: &Spanned<Value>) -> Result<DVec3, Spanned<String>> {
    let corner = value.get_ref().clone().try_into::<[f64; 3]>().ok().map(DVec3::from);
    let is_in_range = |corner: &DVec3| corner.abs().cmple(DVec3::splat(FARTHEST)).all();
    corner
        .filter(is_in_range)
        .ok_or_else(|| Spanned::new(value.span(), "a corner must be three numbers, [x, y, z]".into()))
}
