//! The zones that the user edits: where they are saved, and the commands that give them to the play.
//!
//! They go in the side file beside the level. If the level is built in, or its folder cannot be written, they go in a
//! file in the config folder, which is laid over any that is beside the level.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use boomcam_play::script::Command;
use boomcam_play::{FileError, Level, MapSource, Play, ZoneEntry, side_file};

const LEVELS_FOLDER: &str = "levels";

pub struct ZoneStore {
    config: Option<PathBuf>,
    level: MapSource,
    entries: Vec<ZoneEntry>,
    /// The names whose entries the play may not have from the level as it was loaded.
    overridden: BTreeSet<String>,
    unsaved: BTreeSet<String>,
    /// The last save failed. It is tried again after the next change.
    has_failed: bool,
    uses_config_folder: bool,
}

impl ZoneStore {
    pub(super) fn new(config: Option<PathBuf>) -> Self {
        Self {
            config,
            level: MapSource::new(""),
            entries: Vec::new(),
            overridden: BTreeSet::new(),
            unsaved: BTreeSet::new(),
            has_failed: false,
            uses_config_folder: false,
        }
    }

    pub(super) fn is_for(&self, level: &MapSource) -> bool {
        self.level.path == level.absolute().path
    }

    /// If it is the same level again, what could not be saved is kept.
    pub(super) fn open(&mut self, level: &Level) -> Result<(), FileError> {
        if !self.is_for(&level.source) {
            *self = Self { level: level.source.absolute(), ..Self::new(self.config.take()) };
        }
        let unsaved: Vec<ZoneEntry> = self.unsaved.iter().map(|name| self.entry(name)).collect();
        let path = self.path_in_config_folder().filter(|path| path.exists());
        self.uses_config_folder = path.is_some() || level.source.builtin_name().is_some();
        self.entries = level.side_zones.clone();
        let saved = path.map_or(Ok(Vec::new()), |path| side_file::load(&path, None));
        for entry in saved.iter().flatten().chain(&unsaved) {
            // The level may have lost the zone that an entry with no corners was for.
            let is_marked = level.scene.zones.iter().any(|zone| zone.name == entry.name);
            let entry = if entry.bounds.is_some() || is_marked { entry.clone() } else { ZoneEntry::blank(&entry.name) };
            self.overridden.insert(entry.name.clone());
            entry.put_into(&mut self.entries);
        }
        saved.map(drop)
    }

    pub fn entries(&self) -> &[ZoneEntry] {
        &self.entries
    }

    /// It is blank if there is none of that name.
    pub fn entry(&self, name: &str) -> ZoneEntry {
        self.entries.iter().find(|entry| entry.name == name).cloned().unwrap_or_else(|| ZoneEntry::blank(name))
    }

    /// Where changes are saved.
    pub fn path(&self) -> Option<PathBuf> {
        if self.uses_config_folder { self.path_in_config_folder() } else { side_file::path_beside(&self.level) }
    }

    /// Leaves the zone of this name to a command that the user has typed, until it is edited again.
    pub fn release(&mut self, name: &str) {
        self.overridden.remove(name);
    }

    /// What brings the play's zones in line with these. They go as commands, so that a recording has them too.
    pub fn commands(&self, play: &Play) -> Vec<Command> {
        let wanted =
            |name: &String| if play.settings().world.zones { self.entry(name) } else { ZoneEntry::blank(name) };
        let missing = self.overridden.iter().map(wanted).filter(|entry| !play.added_zones().contains(entry));
        missing.map(|entry| Command::Zone(Box::new(entry))).collect()
    }

    pub(super) fn put(&mut self, entry: ZoneEntry) {
        self.overridden.insert(entry.name.clone());
        self.unsaved.insert(entry.name.clone());
        self.has_failed = false;
        entry.put_into(&mut self.entries);
    }

    /// Returns the file, if there was anything to write.
    pub(super) fn save(&mut self) -> Result<Option<PathBuf>, FileError> {
        if self.unsaved.is_empty() || self.has_failed {
            return Ok(None);
        }
        self.has_failed = true;
        let beside = side_file::path_beside(&self.level);
        self.uses_config_folder |= beside.as_deref().is_none_or(|path| !has_writable_folder(path));
        let path = self.path().ok_or_else(|| FileError::new(&self.level.path, "there is no config folder"))?;
        let entries: Vec<ZoneEntry> = self.unsaved.iter().map(|name| self.entry(name)).collect();
        // It takes a blank entry to remove a zone of the file beneath.
        let has_file_beneath = self.uses_config_folder && beside.is_some_and(|path| path.exists());
        side_file::save(&path, &entries, has_file_beneath)?;
        self.unsaved.clear();
        self.has_failed = false;
        Ok(Some(path))
    }

    fn path_in_config_folder(&self) -> Option<PathBuf> {
        self.config.as_ref().map(|config| side_file::path_under(&config.join(LEVELS_FOLDER), &self.level))
    }
}

/// Permissions do not tell on a read-only drive, so it tries.
fn has_writable_folder(file: &Path) -> bool {
    file.parent().is_some_and(|folder| tempfile::tempfile_in(folder).is_ok())
}
