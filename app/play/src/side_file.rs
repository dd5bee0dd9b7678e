//! A level's side file, such as `level.glb.boomcam.toml`. It gives zones to a level of any format without editing it,
//! names nodes that the camera ignores, and lists the places of an audit that have been dismissed.
//!
//! Saving edits the file in place, so its comments and the entries that have not changed stay as they are. A file that
//! cannot be read whole is never written.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use boomcam_scene::{Bounds, Zone, ZoneKeys};
use glam::DVec3;
use serde::Deserialize;
use toml::{Spanned, Value};
use toml_edit::{Array, ArrayOfTables, DocumentMut, Item, Table};

use crate::stored::{FileError, parse_versioned, read, with_line_endings_of, write_atomically};
use crate::suggest::did_you_mean;
use crate::{MapSource, ZoneEntry};

const VERSION: u32 = 1;
const EXTENSION: &str = "boomcam.toml";
/// No corner may be farther than this from the origin, in metres.
pub const FARTHEST_CORNER: f64 = 1e7;

type Fields = BTreeMap<String, Spanned<Value>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Stored {
    version: Option<i64>,
    zones: Vec<Spanned<Fields>>,
    ignore: Vec<String>,
    dismissed: Vec<Dismissal>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SideFile {
    /// One for each name.
    pub zones: Vec<ZoneEntry>,
    /// The names of the nodes that do not stop the camera, as if they were marked `-camignore`.
    pub ignored: Vec<String>,
    pub dismissed: Vec<Dismissal>,
}

/// A place that audits leave out, since the designer accepts it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dismissal {
    /// The point that the camera hit.
    pub at: [f64; 3],
    /// With a cause, a fault of another kind at the same point is still reported.
    pub cause: Option<String>,
}

/// An entry other than a zone.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Ignored(String),
    Dismissed(Dismissal),
}

impl SideFile {
    pub fn has(&self, mark: &Mark) -> bool {
        match mark {
            Mark::Ignored(node) => self.ignored.contains(node),
            Mark::Dismissed(dismissal) => self.dismissed.contains(dismissal),
        }
    }
}

/// `None` for a built-in level. A map inside an archive has its side file beside the archive, as in
/// `pak.pk3.arena.bsp.boomcam.toml`.
pub fn path_beside(level: &MapSource) -> Option<PathBuf> {
    let path = Some(&level.path).filter(|_| level.builtin_name().is_none())?;
    let archive = path.ancestors().skip(1).find(|ancestor| ancestor.is_file());
    let file = match archive.zip(path.file_name()) {
        Some((archive, map)) => archive.with_added_extension(map),
        None => path.clone(),
    };
    Some(file.with_added_extension(EXTENSION))
}

/// The side file of a level that can have none beside it. The level's own folders are mirrored under `folder`, so that
/// two levels of one name do not share a file.
pub fn path_under(folder: &Path, level: &MapSource) -> PathBuf {
    let mut path = folder.to_owned();
    if let Some(name) = level.builtin_name() {
        path.extend(["builtin", name]);
    } else {
        let real = level.path.canonicalize().unwrap_or_else(|_| level.absolute().path);
        for component in real.components() {
            match component {
                Component::Normal(name) => path.push(name),
                Component::Prefix(drive) => {
                    path.push(drive.as_os_str().to_string_lossy().replace([':', '\\', '?'], ""))
                }
                _ => {}
            }
        }
    }
    path.with_added_extension(EXTENSION)
}

/// It is empty if there is no file. If the zones that the level marks are given, an entry with no corners must name one
/// of them.
pub fn load(path: &Path, marked: Option<&[Zone]>) -> Result<SideFile, FileError> {
    parse(path, &read(path)?.unwrap_or_default(), marked)
}

/// Puts each entry in the place of the one of the same name, and makes the file if need be. A blank entry removes its
/// namesake, and is itself written only with `keeps_blanks`.
pub fn save(path: &Path, entries: &[ZoneEntry], keeps_blanks: bool) -> Result<(), FileError> {
    rewrite(path, |document, _| put_zones(document, entries, keeps_blanks))
}

/// Adds a mark if it `is_wanted`, and otherwise removes it. It makes the file if need be.
pub fn save_mark(path: &Path, mark: &Mark, is_wanted: bool) -> Result<(), FileError> {
    rewrite(path, |document, present| match mark {
        _ if present.has(mark) == is_wanted => {}
        Mark::Ignored(node) => {
            let names = document.entry("ignore").or_insert(toml_edit::value(Array::new()));
            match names.as_array_mut() {
                Some(names) if is_wanted => names.push(node),
                Some(names) => names.retain(|name| name.as_str() != Some(node)),
                None => {}
            }
        }
        Mark::Dismissed(dismissal) => {
            let mut tables = take_tables(document, "dismissed");
            let mut in_order = present.dismissed.iter();
            tables.retain(|_| in_order.next() != Some(dismissal));
            if is_wanted {
                let mut table = Table::from_iter([("at", toml_edit::Value::from_iter(dismissal.at))]);
                table.extend(dismissal.cause.as_deref().map(|cause| ("cause", cause)));
                tables.push(table);
            }
            document.insert("dismissed", Item::ArrayOfTables(tables));
        }
    })
}

fn rewrite(path: &Path, change: impl FnOnce(&mut DocumentMut, &SideFile)) -> Result<(), FileError> {
    let text = read(path)?.unwrap_or_default();
    let present = parse(path, &text, None)?;
    let mut document: DocumentMut = text.parse().map_err(|error| FileError::new(path, error))?;
    document.entry("version").or_insert(toml_edit::value(i64::from(VERSION)));
    change(&mut document, &present);
    write_atomically(path, &with_line_endings_of(&text, document.to_string()))
}

fn take_tables(document: &mut DocumentMut, key: &str) -> ArrayOfTables {
    document.remove(key).and_then(|item| item.into_array_of_tables().ok()).unwrap_or_default()
}

fn put_zones(document: &mut DocumentMut, entries: &[ZoneEntry], keeps_blanks: bool) {
    let mut tables = take_tables(document, "zones");
    for entry in entries {
        let is_namesake = |table: &Table| table.get("name").and_then(Item::as_str) == Some(&entry.name);
        let is_written = keeps_blanks || !entry.is_blank();
        let mut namesakes_to_keep = usize::from(is_written);
        tables.retain(|table| !is_namesake(table) || std::mem::take(&mut namesakes_to_keep) > 0);
        if is_written && !tables.iter().any(is_namesake) {
            tables.push(Table::from_iter([("name", entry.name.as_str())]));
        }
        for table in tables.iter_mut().filter(|table| is_namesake(table)) {
            fill(table, entry);
        }
    }
    document.insert("zones", Item::ArrayOfTables(tables));
}

fn fill(table: &mut Table, entry: &ZoneEntry) {
    let list = |numbers: &[f64]| toml_edit::Value::from_iter(numbers.iter().copied());
    let ZoneKeys { distance, fov, pitch, yaw, priority, blend, camera, track } = entry.keys;
    let fields: [(&str, Option<toml_edit::Value>); 10] = [
        ("min", entry.bounds.map(|bounds| list(&bounds.min.to_array()))),
        ("max", entry.bounds.map(|bounds| list(&bounds.max.to_array()))),
        ("distance", distance.map(Into::into)),
        ("fov", fov.map(Into::into)),
        ("pitch", pitch.map(Into::into)),
        ("yaw", yaw.map(Into::into)),
        ("priority", priority.map(Into::into)),
        ("blend", blend.map(Into::into)),
        ("camera", camera.map(|pose| list(&pose))),
        ("track", track.map(Into::into)),
    ];
    // Keys are read in any letter case, so another spelling must not stay behind.
    table.retain(|key, _| key == "name" || fields.iter().any(|(name, value)| *name == key && value.is_some()));
    for (name, value) in fields {
        let Some(mut value) = value else { continue };
        if let Some(old) = table.get(name).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        table[name] = Item::Value(value);
    }
}

fn parse(path: &Path, text: &str, marked: Option<&[Zone]>) -> Result<SideFile, FileError> {
    let stored = parse_versioned::<Stored>(path, text, VERSION)?;
    let mut entries = Vec::new();
    for fields in stored.zones {
        let entry = parse_entry(&fields, &entries, marked);
        entry.map_err(|cause| FileError::at(path, text, Some(cause.span()), cause.get_ref()))?.put_into(&mut entries);
    }
    Ok(SideFile { zones: entries, ignored: stored.ignore, dismissed: stored.dismissed })
}

/// An entry with no corners adds its keys to any `earlier` one of the same name.
fn parse_entry(
    fields: &Spanned<Fields>,
    earlier: &[ZoneEntry],
    marked: Option<&[Zone]>,
) -> Result<ZoneEntry, Spanned<String>> {
    let fault = |cause: String| Spanned::new(fields.span(), cause);
    let fields = fields.get_ref();
    let name = fields.get("name").and_then(|name| name.get_ref().as_str());
    let name = name.ok_or_else(|| fault("a zone needs a name, in quotes".into()))?;
    let namesake = earlier.iter().find(|entry| entry.name == name);
    let is_known = namesake.is_some() || marked.is_none_or(|zones| zones.iter().any(|zone| zone.name == name));
    let mut entry = match (fields.get("min").map(corner).transpose()?, fields.get("max").map(corner).transpose()?) {
        (Some(min), Some(max)) => ZoneEntry { bounds: Some(Bounds::of([min, max])), ..ZoneEntry::blank(name) },
        (None, None) if is_known => namesake.cloned().unwrap_or_else(|| ZoneEntry::blank(name)),
        _ => {
            let hint = did_you_mean(name, marked.unwrap_or_default().iter().map(|zone| zone.name.as_str()));
            return Err(fault(format!(
                "zone \"{name}\" needs min and max, or the name of one of the level's zones{hint}"
            )));
        }
    };
    for (key, value) in fields.iter().filter(|(key, _)| !["name", "min", "max"].contains(&key.as_str())) {
        let text = value.get_ref().as_str().map(String::from);
        let text = text.unwrap_or_else(|| value.get_ref().to_string().replace(['[', ']'], ""));
        entry.keys.set(key, &text).map_err(|cause| Spanned::new(value.span(), cause))?;
    }
    Ok(entry)
}

fn corner(value: &Spanned<Value>) -> Result<DVec3, Spanned<String>> {
    let corner = value.get_ref().clone().try_into::<[f64; 3]>().ok().map(DVec3::from);
    let is_in_range = |corner: &DVec3| corner.abs().cmple(DVec3::splat(FARTHEST_CORNER)).all();
    corner
        .filter(is_in_range)
        .ok_or_else(|| Spanned::new(value.span(), "a corner must be three numbers, [x, y, z]".into()))
}
